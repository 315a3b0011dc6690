#include "wildkeep/catalog/balance.hpp"

namespace wildkeep {

Rank rank_of(const Catalog& catalog, ContentId mobile, Rank own) {
    const Build build = catalog.balance->build_of(mobile);
    own.tier = own.tier ? own.tier : build.tier;
    own.archetype = own.archetype ? own.archetype : build.archetype;
    return own;
}

Scales scales_of(const Balance& balance, const Rank& rank) {
    Scales scales;
    if (!rank.is_scaled()) {
        return scales;
    }
    if (!balance.levels.empty()) {
        scales = balance.levels[std::clamp<std::ptrdiff_t>(rank.level, 1, std::ssize(balance.levels)) - 1];
    }
    for (const Grade* grade : {balance.tiers.find(rank.tier), balance.archetypes.find(rank.archetype)}) {
        if (grade == nullptr) {
            continue;
        }
        for (const auto member : {&Scales::health, &Scales::armour, &Scales::poise, &Scales::damage, &Scales::loot}) {
            scales.*member = times_scale(scales.*member, grade->scales.*member);
        }
    }
    return scales;
}

LootContext enemy_context(const Catalog& catalog, const Rank& rank, std::vector<std::string> tags) {
    const Balance& balance = *catalog.balance;
    LootContext context{.level = rank.level, .tags = std::move(tags), .quantity = scales_of(balance, rank).loot};
    const auto add = [&](std::string_view family, const Grade* grade) {
        if (grade != nullptr) {
            context.tags.push_back(fmt::format("{}.{}", family, grade->id));
            context.level += grade->loot_levels;
            context.modifier_chance = times_scale(context.modifier_chance, grade->modifier_chance);
        }
    };
    add("Tier", balance.tiers.find(rank.tier));
    add("Archetype", balance.archetypes.find(rank.archetype));
    return context;
}

} // namespace wildkeep
