// A world's own rules: its stats, resources, levels, classes and effects.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/stat_changes.hpp"
#include "wildkeep/core/dice.hpp"
#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/core/tick.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wildkeep {

struct StatDefinition {
    ContentId id;
    std::string name; ///< Empty for a built-in one, which has a phrase.
    std::int32_t base = 0;
};

struct ResourceDefinition {
    ContentId id;
    std::string name;
    Stat max{};
    Scale per_second = 0;              ///< In thousandths.
    std::optional<std::int32_t> start; ///< Empty for the maximum.
    std::string color;
};

struct CharacterClass {
    struct Lesson {
        ContentId ability;
        std::int32_t level = 0;
    };

    ContentId id;
    std::string name;
    std::string description;
    StatValues stats;
    StatValues per_level; ///< In thousandths.
    std::vector<Lesson> abilities;
};

struct EffectDefinition {
    enum class Stacking : std::uint8_t { refresh, extend, stack, per_source, ignore };

    ContentId id;
    std::string name;
    std::string description;
    std::optional<Ticks> duration;
    StatChanges changes;
    Ticks every{}; ///< Zero: the next three act once, at the start.
    Dice damage;
    Dice heal;
    std::vector<ResourceAmount> restore;
    std::string dispel; ///< A tag.
    std::int32_t absorb = 0;
    bool stun = false;
    bool root = false;
    bool silence = false;
    Stacking stacking = Stacking::refresh;
    std::int32_t max_stacks = 1;
    std::vector<std::string> tags;
    bool harmful = false;
    bool survives_death = false;
    ContentId script; ///< Need not exist.

    [[nodiscard]] bool acts() const { return damage.max() > 0 || heal.max() > 0 || !restore.empty(); }
    /// All that it does is act once, so no actor ever has it.
    [[nodiscard]] bool is_instant() const {
        return (acts() || !dispel.empty()) && !duration && every == Ticks{} && changes.empty() && absorb == 0 &&
               !stun && !root && !silence;
    }
};

/// What a mobile's template, or [player], says beyond its older keys.
struct ActorRules {
    StatValues stats;
    std::int32_t experience = 0;
    std::vector<std::string> immune;
};

struct GameRules {
    GameRules();

    Definitions<StatDefinition> stats; ///< By Stat: the built-in ones, the world's own, then the resources' maxima.
    Definitions<ResourceDefinition> resources;
    std::vector<std::int64_t> level_totals; ///< The experience that reaches level 2, 3 and so on.
    Definitions<CharacterClass> classes;
    Definitions<EffectDefinition> effects;
    ContentId starting_class;
    ActorRules player;
    boost::unordered_flat_map<ContentId, ActorRules> mobiles; ///< Those that have any of it.
    std::string time_zone = "UTC";

    [[nodiscard]] const StatDefinition& operator[](Stat stat) const { return stats.begin()[std::to_underlying(stat)]; }
    [[nodiscard]] Stat index_of(const StatDefinition& stat) const { return static_cast<Stat>(&stat - &*stats.begin()); }
    /// Of a resource.
    [[nodiscard]] bool is_maximum(Stat stat) const {
        return std::to_underlying(stat) >= stats.size() - resources.size();
    }
    [[nodiscard]] const ActorRules& of_mobile(ContentId mobile) const;

    [[nodiscard]] std::int32_t level_for(std::int64_t experience) const;
    /// The experience at which a level begins; empty for one past the last.
    [[nodiscard]] std::optional<std::int64_t> total_for(std::int64_t level) const;
};

struct Catalog;

/// In the world's language.
std::string stat_name(const Catalog& catalog, Stat stat);
/// As files, scripts and players have it, which for speed is metres a second.
double shown_value(Stat stat, std::int64_t value);

} // namespace wildkeep
