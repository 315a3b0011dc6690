// What clients are told of a world's own rules: stats, resources, experience and effects.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/declaration.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wildkeep::protocol {

struct CharacterSheet {
    static constexpr Declaration about{.doc = "Your class, experience and stats.", .type = "CharacterSheet"};

    struct Class {
        ContentId id;
        std::string_view name;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
        }
    };

    struct Stat {
        ContentId id;
        std::string name;
        double value = 0;

        static void fields(auto& self, auto&& visit) {
            visit("id", self.id);
            visit("name", self.name);
            visit("value", self.value);
        }
    };

    std::optional<Class> character_class;
    std::int32_t level = 0;
    std::int64_t experience = 0;
    std::optional<std::int64_t> level_from;
    std::optional<std::int64_t> next_level_at;
    std::vector<Stat> stats;

    static void fields(auto& self, auto&& visit) {
        visit("class", self.character_class);
        visit("level", self.level);
        visit("experience", self.experience);
        visit("level_from", self.level_from, {"The experience at which this level began, in a world with levels."});
        visit("next_level_at", self.next_level_at, {"That at which the next begins, if there is one."});
        visit("stats", self.stats, {"With gear and effects counted. `speed` is in metres a second."});
    }
};

struct ResourceState {
    static constexpr Declaration about{.doc = "Mana, or another of a world's resources.", .type = "Resource"};

    ContentId id;
    std::string_view name;
    double value = 0;
    std::int32_t max = 0;
    double per_second = 0;
    std::string_view color;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
        visit("value", self.value, {"At the frame's tick. Only whole units can be spent."});
        visit("max", self.max);
        visit("per_second", self.per_second, {"It goes on changing by this, between 0 and `max`, with no more news."});
        visit("color", self.color, {.pattern = color_pattern});
    }
};

struct EffectState {
    static constexpr Declaration about{.doc = "An effect on a player or an NPC.", .type = "Effect"};

    ContentId id;
    std::string name;
    std::int32_t stacks = 0;
    std::optional<Tick> ends_at;
    bool harmful = false;
    std::string description;
    std::int32_t shield = 0;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
        visit("stacks", self.stacks);
        visit("ends_at", self.ends_at, {"Left out if it lasts until it is removed."});
        visit("harmful", self.harmful, optional);
        visit("description", self.description, {"Only in a frame's own `effects`, as is `shield`.", true});
        visit("shield", self.shield, {"How much more damage it will absorb.", true});
    }
};

struct CostState {
    ContentId resource;
    std::int32_t amount = 0;

    static void fields(auto& self, auto&& visit) {
        visit("resource", self.resource);
        visit("amount", self.amount);
    }
};

} // namespace wildkeep::protocol
