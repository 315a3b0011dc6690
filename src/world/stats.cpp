#include "wildkeep/world/stats.hpp"

#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/modifiers.hpp"
#include "wildkeep/catalog/phrases/gear.hpp"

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

Stats combined_stats(const Build& build, const Bonuses& worn, const Scales& scales) {
    constexpr Scale one_percent = unit_scale / 100;
    return {.armour = times_scale(build.armour + worn.armour, scales.armour),
            .poise = times_scale(build.poise + worn.poise, scales.poise),
            .damage_bonus = worn.damage,
            .damage_scale = times_scale(unit_scale + worn.damage_percent * one_percent, scales.damage)};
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

Stats stats_of(const Catalog& catalog, const Npc& npc) {
    return combined_stats(catalog.balance->build_of(npc.mobile), worn_bonuses(catalog, npc),
                          scales_of(*catalog.balance, rank_of(catalog, npc)));
}

Stats stats_of(const World& world, const Actor& actor) {
    const Catalog& catalog = *world.catalog;
    if (const auto* character = Entities::as<Character>(actor)) {
        return combined_stats(catalog.balance->player, worn_bonuses(catalog, *character), {});
    }
    return stats_of(catalog, static_cast<const Npc&>(actor));
}

std::vector<ContentId> granted_abilities(const World& world, const Actor& actor) {
    std::vector<ContentId> abilities;
    const auto add = [&](const Wearable& wearable, const ItemProperties& properties) {
        add_granted(*world.catalog, wearable, properties, abilities);
    };
    if (const auto* character = Entities::as<Character>(actor)) {
        for_each_worn(*world.catalog, *character, add);
    } else {
        for_each_worn(*world.catalog, static_cast<const Npc&>(actor), add);
    }
    return abilities;
}

Rank rank_of(const Catalog& catalog, const Npc& npc) {
    const SpawnOrigin& origin = *npc.origin;
    return rank_of(catalog, npc.mobile, {npc.level, origin.tier, origin.archetype, static_cast<bool>(origin.spawner)});
}

std::int32_t scaled_health(const Catalog& catalog, const Npc& npc, std::int32_t rolled) {
    const std::int64_t health = std::int64_t{rolled} + worn_bonuses(catalog, npc).health;
    const Scale scale = scales_of(*catalog.balance, rank_of(catalog, npc)).health;
    // Dice may roll above max_scaled, and what is not scaled keeps all of it.
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(scale == unit_scale ? health : times_scale(health, scale), 1, INT32_MAX));
}

std::int32_t full_health(const Catalog& catalog, const Character& character) {
    return std::max(1, catalog.rules.player.health + worn_bonuses(catalog, character).health);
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
    std::vector<ContentId> abilities;
    add_granted(catalog, *wearable, stack.properties, abilities);
    for (const ContentId ability : abilities) {
        parts.push_back(phrase(catalog, {gear_phrases, "bonus_ability"}, ability));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace wildkeep
