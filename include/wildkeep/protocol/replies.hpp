// What a reply may hold beside its `ok`. Each op names its own as `Reply`.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/prose.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/declaration.hpp"

namespace wildkeep::protocol {

template <>
struct Declared<Span> {
    static constexpr Declaration about{.doc = "Part of a text.", .type = "Span"};

    static void fields(auto& self, auto&& visit) {
        visit("text", self.text);
        visit("style", self.style, optional);
        visit("command", self.command, {.doc = "What a click on it types.", .optional = true});
        visit("color", self.color, {.optional = true, .pattern = color_pattern});
    }
};

struct PackItem {
    static constexpr Declaration about{.doc = "A stack of items in a pack, a container or a storage.", .type = "Stack"};

    ItemId id{};
    std::string template_id;
    std::string display_name;
    std::int32_t quantity = 0;
    Props props;
    bool usable = false;
    std::string slot;
    std::optional<bool> worn;
    std::string bonuses;
    std::string requirements;
    std::optional<std::int32_t> capacity;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id, {"What an op's `item` names."});
        visit("template_id", self.template_id, {"What it is, and how many."});
        visit("display_name", self.display_name);
        visit("quantity", self.quantity, positive);
        visit("props", self.props, {.doc = "Only a unique item has any.", .optional = true});
        visit("slot", self.slot, {.doc = "For what can be worn: where, and whether it is.", .optional = true});
        visit("worn", self.worn);
        visit("bonuses", self.bonuses, {.doc = "What wearing it gives, in words.", .optional = true});
        visit("requires", self.requirements, {.doc = "What its wearer must be, in words.", .optional = true});
        visit("usable", self.usable, {.doc = "True if it has an effect or a script for `use`.", .optional = true});
        visit("capacity", self.capacity, {"Of a bag, in stacks. `open_bag` shows what it holds."});
    }
};

struct NoReply {};

struct Welcome {
    static constexpr Declaration about{.doc = "The reply to an op that enters the world.", .type = "Welcome"};

    EntityId entity{};
    std::string token;
    std::string name;
    Role role{};
    Tick tick;
    Length speed = 0;
    std::string space;
    std::string world;

    static void fields(auto& self, auto&& visit) {
        visit("entity", self.entity, {"Your character's id."});
        visit("token", self.token, {"For `resume`. Keep it secret."});
        visit("name", self.name, {"The account's name and role."});
        visit("role", self.role);
        visit("protocol", version, {"The protocol's version, which is 1."});
        visit("tick", self.tick, {"The current tick."});
        visit("tick_rate", ticks_per_second, {"Ticks a second, which is 30."});
        visit("speed", self.speed, {.doc = "Your speed over plain ground.", .unit = Unit::speed});
        visit("space", self.space, {"The id of the space that you are in."});
        visit("world", self.world, {"The world's name."});
    }
};

struct NewToken {
    std::string token;

    static void fields(auto& self, auto&& visit) { visit("token", self.token); }
};

struct Pong {
    Tick tick;

    static void fields(auto& self, auto&& visit) { visit("tick", self.tick); }
};

struct PickedUp {
    std::string template_id;
    std::string display_name;
    std::int32_t quantity = 0;

    static void fields(auto& self, auto&& visit) {
        visit("template_id", self.template_id);
        visit("display_name", self.display_name);
        visit("quantity", self.quantity, positive);
    }
};

struct Dropped {
    EntityId entity{};

    static void fields(auto& self, auto&& visit) { visit("entity", self.entity); }
};

struct PackListing {
    std::vector<PackItem> items;
    std::int32_t capacity = 0;

    static void fields(auto& self, auto&& visit) {
        visit("items", self.items);
        visit("capacity", self.capacity, {"In stacks."});
    }
};

struct Opened {
    EntityId entity{};
    std::string display_name;
    PackListing contents;

    static void fields(auto& self, auto&& visit) {
        visit("entity", self.entity);
        visit("display_name", self.display_name);
        visit("", self.contents);
    }
};

struct Begun {
    Ticks takes{};

    static void fields(auto& self, auto&& visit) { visit("ticks", self.takes); }
};

struct CallResult {
    std::optional<JsonText> data;

    static void fields(auto& self, auto&& visit) { visit("data", self.data); }
};

struct CommandOutput {
    std::string text;
    std::vector<Span> spans; ///< The same text with its styles and links, if it has any.

    static void fields(auto& self, auto&& visit) {
        visit("text", self.text);
        visit("spans", self.spans, optional);
    }
};

} // namespace wildkeep::protocol
