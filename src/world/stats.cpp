#include "wildkeep/world/stats.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/modifiers.hpp"
#include "wildkeep/catalog/phrases/gear.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/world/conditions.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

void for_each_worn(const Catalog& catalog, const Character& character, auto visit) {
    for (const Stack& stack : character.pack) {
        if (const Wearable* wearable = stack.worn ? catalog.gear->wearable(stack.item) : nullptr) {
            visit(*wearable, stack.properties);
        }
    }
}

/// As for a player, one piece counts in each slot: the first.
void for_each_worn(const Catalog& catalog, const Npc& npc, auto visit) {
    std::array<bool, slot_names.size()> taken{};
    for (const ContentId item : *npc.outfit) {
        const Wearable* wearable = catalog.gear->wearable(item);
        if (wearable != nullptr && !std::exchange(taken.at(*wearable->slot), true)) {
            visit(*wearable, ItemProperties{});
        }
    }
}

void for_each_worn(const Catalog& catalog, const Actor& actor, auto visit) {
    if (const auto* character = Entities::as<Character>(actor)) {
        for_each_worn(catalog, *character, visit);
    } else {
        for_each_worn(catalog, static_cast<const Npc&>(actor), visit);
    }
}

Bonuses worn_bonuses(const Catalog& catalog, const auto& wearer) {
    Bonuses sum;
    for_each_worn(catalog, wearer, [&](const Wearable& wearable, const ItemProperties& properties) {
        const Bonuses piece = bonuses_of(wearable, properties);
        for (const BonusKind& kind : bonus_kinds) {
            sum.*kind.member += piece.*kind.member;
        }
    });
    return sum;
}

/// One stat, as it is being worked out.
struct StatSum {
    Stat stat{};
    std::int64_t total = 0;
    Scale scale = unit_scale;

    void count(const StatChanges& changes, std::int32_t times = 1) {
        total += std::int64_t{value_in(changes.add, stat).value_or(0)} * times;
        const std::optional<Scale> multiplier = value_in(changes.multiply, stat);
        for (std::int32_t i = 0; multiplier && i < times; ++i) {
            scale = times_scale(scale, *multiplier);
        }
    }

    [[nodiscard]] std::int32_t value() const {
        return total < 0 ? -times_scale(-total, scale) : times_scale(total, scale);
    }
};

/// What the keys that are older than `stats` give, or else the stat's own base.
std::int32_t usual_base(const Catalog& catalog, const Npc* npc, Stat stat) {
    const auto build = [&] {
        return npc != nullptr ? catalog.balance->build_of(npc->mobile) : catalog.balance->player;
    };
    switch (stat) {
    case Stat::max_health:
        return catalog.rules.player.health;
    case Stat::armour:
        return build().armour;
    case Stat::poise:
        return build().poise;
    case Stat::speed:
        return npc != nullptr ? catalog.mobiles.find(npc->mobile)->speed : catalog.rules.player.speed;
    default:
        return (*catalog.game)[stat].base;
    }
}

/// With what the level adds.
std::int64_t base_of(const Catalog& catalog, const Actor& actor, Stat stat) {
    const auto* npc = Entities::as<Npc>(actor);
    const ActorRules& rules = npc != nullptr ? catalog.game->of_mobile(npc->mobile) : catalog.game->player;
    const std::int32_t own = value_in(rules.stats, stat).value_or(usual_base(catalog, npc, stat));
    if (const CharacterClass* trade = class_of(catalog, actor)) {
        return value_in(trade->stats, stat).value_or(own) +
               std::int64_t{value_in(trade->per_level, stat).value_or(0)} * std::max(actor.level - 1, 0) / unit_scale;
    }
    const bool keeps_up_with_players = stat == Stat::speed && npc != nullptr && npc->employer != EntityId::none;
    return keeps_up_with_players ? std::max(own, catalog.rules.player.speed) : own;
}

void count_effects(const Catalog& catalog, const Actor& actor, std::span<StatSum> sums) {
    for_each_effect(catalog, actor, [&](const EffectDefinition& effect, const ActiveEffect& active) {
        for (StatSum& sum : effect.changes.empty() ? std::span<StatSum>{} : sums) {
            sum.count(effect.changes, active.stacks);
        }
    });
}

/// All but what gear gives with its older keys, which are `Bonuses`.
void count_base_and_gear(const Catalog& catalog, const Actor& actor, std::span<StatSum> sums) {
    for (StatSum& sum : sums) {
        sum.total += base_of(catalog, actor, sum.stat);
    }
    for_each_worn(catalog, actor, [&](const Wearable& wearable, const ItemProperties& /*properties*/) {
        for (StatSum& sum : sums) {
            sum.count(wearable.changes);
        }
    });
}

/// Without effects.
StatSum health_sum(const Catalog& catalog, const Actor& actor) {
    if (actor.kind == EntityKind::npc) { // Its gear was counted when it was made.
        return {Stat::max_health, actor.condition->own_max_health};
    }
    StatSum sum{Stat::max_health, worn_bonuses(catalog, actor).health};
    count_base_and_gear(catalog, actor, {&sum, 1});
    return sum;
}

std::int32_t full_health(const Catalog& catalog, const Actor& actor) {
    if (actor.kind == EntityKind::npc && actor.condition->own_max_health == 0) {
        return actor.max_health;
    }
    StatSum sum = health_sum(catalog, actor);
    count_effects(catalog, actor, {&sum, 1});
    return std::max(1, sum.value());
}

std::string joined(const std::vector<std::string>& parts) {
    return fmt::format("{}", fmt::join(parts, ", "));
}

void add_granted(const Catalog& catalog, const Wearable& wearable, const ItemProperties& properties,
                 std::vector<ContentId>& abilities) {
    const auto add = [&](const std::vector<ContentId>& more) {
        for (const ContentId ability : more) {
            if (std::ranges::count(abilities, ability) == 0) {
                abilities.push_back(ability);
            }
        }
    };
    add(wearable.abilities);
    for (const Modifier* modifier : modifiers_on(catalog, properties)) {
        add(modifier->abilities);
    }
}

} // namespace

Stats stats_of(const Catalog& catalog, const Actor& actor) {
    constexpr Scale one_percent = unit_scale / 100;
    const auto* npc = Entities::as<Npc>(actor);
    const Scales scales = npc != nullptr ? scales_of(*catalog.balance, rank_of(catalog, *npc)) : Scales{};
    const Bonuses worn = worn_bonuses(catalog, actor);
    std::array sums{
        StatSum{Stat::armour, worn.armour, scales.armour}, StatSum{Stat::poise, worn.poise, scales.poise},
        StatSum{Stat::damage, worn.damage, times_scale(unit_scale + worn.damage_percent * one_percent, scales.damage)}};
    count_base_and_gear(catalog, actor, sums);
    count_effects(catalog, actor, sums);
    const auto& [armour, poise, damage] = sums;
    return {.armour = std::max(0, armour.value()),
            .poise = std::max(0, poise.value()),
            .damage_bonus = static_cast<std::int32_t>(std::clamp<std::int64_t>(damage.total, -max_scaled, max_scaled)),
            .damage_scale = damage.scale};
}

std::int32_t stat_of(const Catalog& catalog, const Actor& actor, Stat stat) {
    if (stat == Stat::max_health) {
        return full_health(catalog, actor);
    }
    if (stat < Stat::speed) {
        const Stats stats = stats_of(catalog, actor);
        return stat == Stat::armour  ? stats.armour
               : stat == Stat::poise ? stats.poise
                                     : StatSum{stat, stats.damage_bonus, stats.damage_scale}.value();
    }
    std::array sums{StatSum{stat}};
    count_base_and_gear(catalog, actor, sums);
    count_effects(catalog, actor, sums);
    const bool may_be_negative = stat != Stat::speed && !catalog.game->is_maximum(stat);
    return may_be_negative ? sums[0].value() : std::max(0, sums[0].value());
}

std::int32_t usual_max_health(const Catalog& catalog, const Actor& actor) {
    return std::max(1, health_sum(catalog, actor).value());
}

Length speed_of(const Catalog& catalog, const Actor& actor) {
    return hindrances_of(catalog, actor).rooted ? 0 : stat_of(catalog, actor, Stat::speed);
}

const CharacterClass* class_of(const Catalog& catalog, const Actor& actor) {
    const auto* character = Entities::as<Character>(actor);
    const ContentId id = character != nullptr ? character->progress->character_class : ContentId{};
    return id ? catalog.game->classes.find(id) : nullptr;
}

std::vector<ContentId> granted_abilities(const World& world, const Actor& actor) {
    std::vector<ContentId> abilities;
    for_each_worn(*world.catalog, actor, [&](const Wearable& wearable, const ItemProperties& properties) {
        add_granted(*world.catalog, wearable, properties, abilities);
    });
    return abilities;
}

Rank rank_of(const Catalog& catalog, const Npc& npc) {
    const SpawnOrigin& origin = *npc.origin;
    return rank_of(catalog, npc.mobile, {npc.level, origin.tier, origin.archetype, static_cast<bool>(origin.spawner)});
}

std::int32_t scaled_health(const Catalog& catalog, const Npc& npc, std::int32_t rolled) {
    StatSum sum{Stat::max_health, std::int64_t{rolled} + worn_bonuses(catalog, npc).health,
                scales_of(*catalog.balance, rank_of(catalog, npc)).health};
    for_each_worn(catalog, npc,
                  [&](const Wearable& wearable, const ItemProperties& /*properties*/) { sum.count(wearable.changes); });
    // Dice may roll above max_scaled, and what is not scaled keeps all of it.
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(sum.scale == unit_scale ? sum.total : sum.value(), 1, INT32_MAX));
}

std::vector<const Stack*> worn_by(const Catalog& catalog, const Character& character) {
    std::vector<const Stack*> worn;
    for (const Stack& stack : character.pack) {
        if (stack.worn && catalog.gear->wearable(stack.item) != nullptr) {
            worn.push_back(&stack);
        }
    }
    std::ranges::sort(worn, {}, [&](const Stack* stack) { return *catalog.gear->wearable(stack->item)->slot; });
    return worn;
}

std::string_view slot_of(const Catalog& catalog, const Stack& stack) {
    const Wearable* wearable = catalog.gear->wearable(stack.item);
    return wearable != nullptr ? slot_names.at(*wearable->slot) : std::string_view{};
}

bool suits_class_and_level(const Character& character, const Requirements& requirements) {
    return character.level >= requirements.level &&
           (requirements.classes.empty() ||
            std::ranges::count(requirements.classes, character.progress->character_class) > 0);
}

bool may_wear(const Catalog& catalog, const Character& character, const Stack& stack) {
    const Requirements& requirements = catalog.gear->wearable(stack.item)->requirements;
    return suits_class_and_level(character, requirements) &&
           std::ranges::all_of(requirements.stats, [&](const StatValue& least) {
               return stat_of(catalog, character, least.stat) >= least.value;
           });
}

std::string describe_bonuses(const Catalog& catalog, const Stack& stack) {
    const Wearable* wearable = catalog.gear->wearable(stack.item);
    if (wearable == nullptr) {
        return {};
    }
    std::vector<std::string> parts;
    const auto add = [&](PhraseKey<1> key, std::int32_t bonus) {
        if (bonus != 0) {
            parts.push_back(phrase(catalog, key, fmt::format("{:+}", bonus)));
        }
    };
    const Bonuses bonuses = bonuses_of(*wearable, stack.properties);
    add({gear_phrases, "bonus_damage"}, bonuses.damage);
    add({gear_phrases, "bonus_damage_percent"}, bonuses.damage_percent);
    add({gear_phrases, "bonus_armour"}, bonuses.armour);
    add({gear_phrases, "bonus_poise"}, bonuses.poise);
    add({gear_phrases, "bonus_health"}, bonuses.health);
    for (const auto& [stat, value] : wearable->changes.add) {
        parts.push_back(fmt::format("{:+} {}", shown_value(stat, value), stat_name(catalog, stat)));
    }
    for (const auto& [stat, scale] : wearable->changes.multiply) {
        parts.push_back(fmt::format("{:+}% {}", (scale - unit_scale) / 10.0, stat_name(catalog, stat)));
    }
    std::vector<ContentId> abilities;
    add_granted(catalog, *wearable, stack.properties, abilities);
    for (const ContentId ability : abilities) {
        const Ability* known = catalog.abilities->all.find(ability);
        parts.push_back(
            phrase(catalog, {gear_phrases, "bonus_ability"}, known != nullptr ? known->name : ability.text()));
    }
    return joined(parts);
}

std::string describe_requirements(const Catalog& catalog, const Stack& stack) {
    const Wearable* wearable = catalog.gear->wearable(stack.item);
    if (wearable == nullptr) {
        return {};
    }
    std::vector<std::string> parts;
    for (const ContentId id : wearable->requirements.classes) {
        const std::string& name = catalog.game->classes.find(id)->name;
        parts = {parts.empty() ? name : phrase(catalog, {rules_phrases, "requires_either"}, parts.front(), name)};
    }
    if (wearable->requirements.level > 0) {
        parts.push_back(phrase(catalog, {rules_phrases, "requires_level"}, wearable->requirements.level));
    }
    for (const auto& [stat, least] : wearable->requirements.stats) {
        parts.push_back(fmt::format("{} {}", shown_value(stat, least), stat_name(catalog, stat)));
    }
    return joined(parts);
}

} // namespace wildkeep
