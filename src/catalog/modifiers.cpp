#include "wildkeep/catalog/modifiers.hpp"

#include "wildkeep/catalog/loot_rolls.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

constexpr std::array<std::string_view, 2> affix_props{"modifier.prefix", "modifier.suffix"};

/// The prefixes, or the suffixes, that one item can get. As in a `one` group, chances past certainty act as weights.
struct AffixPool {
    std::vector<std::pair<const Modifier*, std::uint64_t>> weighted;
    std::uint64_t total = 0;

    [[nodiscard]] std::uint64_t out_of() const { return std::max(total, Modifier::certain); }

    const Modifier* pick(Random& random) const {
        if (total == 0) {
            return nullptr;
        }
        std::uint64_t ticket = random.below(out_of());
        for (const auto& [modifier, weight] : weighted) {
            if (ticket < weight) {
                return modifier;
            }
            ticket -= weight;
        }
        return nullptr;
    }
};

using AffixPools = std::array<AffixPool, affix_props.size()>;

AffixPools affix_pools(const Catalog& catalog, ContentId item, const LootContext& context) {
    AffixPools pools;
    const Wearable* wearable = catalog.gear->wearable(item);
    if (wearable == nullptr) {
        return pools;
    }
    const std::vector<std::string>& tags = catalog.items.find(item)->tags;
    for (const Modifier& modifier : catalog.gear->modifiers) {
        const bool fits = modifier.slots.empty() || std::ranges::count(modifier.slots, *wearable->slot) > 0;
        const std::uint64_t weight = modifier.chance * static_cast<std::uint64_t>(context.modifier_chance) / unit_scale;
        if (fits && weight > 0 && modifier.item_tags.matches(tags) && modifier.condition.holds(context)) {
            AffixPool& pool = pools.at(modifier.is_suffix ? 1 : 0);
            pool.weighted.emplace_back(&modifier, weight);
            pool.total += weight;
        }
    }
    return pools;
}

ItemProperties roll_affixes(const AffixPools& pools, const std::string& plain_name, Random& random) {
    ItemProperties made;
    Bonuses sum;
    for (std::size_t affix = 0; affix < pools.size(); ++affix) {
        const Modifier* modifier = pools.at(affix).pick(random);
        if (modifier == nullptr) {
            continue;
        }
        const std::string name = made.name.empty() ? plain_name : made.name;
        made.name = modifier->is_suffix ? fmt::format("{} {}", name, modifier->words)
                                        : fmt::format("{} {}", modifier->words, name);
        made.props.emplace(affix_props.at(affix), std::string{modifier->id.text()});
        for (std::size_t kind = 0; kind < bonus_kinds.size(); ++kind) {
            sum.*bonus_kinds.at(kind).member += modifier->bonuses.at(kind).roll(random);
        }
    }
    for (const BonusKind& kind : bonus_kinds) {
        if (sum.*kind.member != 0) {
            made.props.emplace(kind.prop, std::int64_t{sum.*kind.member});
        }
    }
    return made;
}

} // namespace

std::vector<RolledItem> roll_items(const Catalog& catalog, const Loot& loot, Random& random,
                                   const LootContext& context) {
    const LootContext settled = with_settings_of(loot, context);
    std::vector<RolledItem> items;
    for (ItemAmount amount : roll_loot(catalog, loot, random, context)) {
        const AffixPools pools = affix_pools(catalog, amount.item, settled);
        const bool modifiable = pools.front().total > 0 || pools.back().total > 0;
        for (std::int32_t left = modifiable ? std::min(amount.quantity, max_modified_pieces) : 0; left > 0; --left) {
            if (ItemProperties made = roll_affixes(pools, catalog.items.find(amount.item)->name, random);
                !made.empty()) {
                items.push_back({{amount.item, 1}, std::move(made)});
                --amount.quantity;
            }
        }
        if (amount.quantity > 0) {
            items.push_back({.amount = amount});
        }
    }
    return items;
}

std::map<ContentId, double> modifier_odds(const Catalog& catalog, const Loot& loot, ContentId item,
                                          const LootContext& context) {
    std::map<ContentId, double> odds;
    for (const AffixPool& pool : affix_pools(catalog, item, with_settings_of(loot, context))) {
        for (const auto& [modifier, weight] : pool.weighted) {
            odds.emplace(modifier->id, static_cast<double>(weight) / static_cast<double>(pool.out_of()));
        }
    }
    return odds;
}

std::vector<const Modifier*> modifiers_on(const Catalog& catalog, const ItemProperties& properties) {
    std::vector<const Modifier*> found;
    for (const std::string_view name : affix_props) {
        const auto prop = properties.props.find(name);
        const auto* id = prop != properties.props.end() ? std::get_if<std::string>(&prop->second) : nullptr;
        if (const Modifier* modifier = id != nullptr ? catalog.gear->modifiers.find(*id) : nullptr) {
            found.push_back(modifier);
        }
    }
    return found;
}

Bonuses bonuses_of(const Wearable& wearable, const ItemProperties& properties) {
    Bonuses sum = wearable.bonuses;
    for (const BonusKind& kind : bonus_kinds) {
        const auto prop = properties.props.find(kind.prop);
        if (const auto* more = prop != properties.props.end() ? std::get_if<std::int64_t>(&prop->second) : nullptr) {
            sum.*kind.member += static_cast<std::int32_t>(std::clamp<std::int64_t>(*more, -max_bonus, max_bonus));
        }
    }
    return sum;
}

} // namespace wildkeep
