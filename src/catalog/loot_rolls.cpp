#include "wildkeep/catalog/loot_rolls.hpp"

#include "wildkeep/core/assert.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep {

namespace {

const Loot& loot_of_table(const Catalog& catalog, ContentId id) {
    const LootTable* table = catalog.loot_tables.find(id);
    WILDKEEP_ASSERT(table != nullptr);
    return table->loot;
}

bool takes_part(const LootEntry& entry, const LootContext& context) {
    return std::ranges::all_of(entry.conditions, [&](const auto& condition) { return condition->holds(context); });
}

std::uint64_t out_of_in(const LootGroup& group, const LootContext& context) {
    if (group.least_out_of == 0) {
        return group.out_of;
    }
    std::uint64_t total = 0;
    for (const LootEntry& entry : group.entries) {
        total += takes_part(entry, context) ? entry.weight : 0;
    }
    return std::max(total, group.least_out_of);
}

/// One roll in progress, with what it has given so far.
struct Roll {
    const Catalog& catalog;
    Random& random;
    LootContext context;
    std::vector<ItemAmount> haul;

    void give(ContentId item, std::int64_t quantity) {
        if (quantity < 1) {
            return;
        }
        auto held = std::ranges::find(haul, item, &ItemAmount::item);
        if (held == haul.end()) {
            held = haul.insert(held, {.item = item, .quantity = 0});
        }
        held->quantity = static_cast<std::int32_t>(std::min<std::int64_t>(held->quantity + quantity, max_quantity));
    }

    void take(const LootEntry& entry) {
        const std::int32_t amount = random.between(entry.amount.min, entry.amount.max);
        if (entry.item) {
            give(entry.item, amount);
        } else if (entry.table) {
            const Loot& nested = loot_of_table(catalog, entry.table);
            for (std::int32_t i = 0; i < amount; ++i) {
                roll(nested);
            }
        }
    }

    void pick_one(const LootGroup& group) {
        std::uint64_t ticket = random.below(out_of_in(group, context));
        for (const LootEntry& entry : group.entries) {
            if (!takes_part(entry, context)) {
                continue;
            }
            if (ticket < entry.weight) {
                take(entry);
                return;
            }
            ticket -= entry.weight;
        }
    }

    void roll(const Loot& loot) {
        for (const LootGroup& group : loot.groups) {
            if (group.kind == LootGroup::Kind::one) {
                pick_one(group);
                continue;
            }
            for (const LootEntry& entry : group.entries) {
                if (takes_part(entry, context) && random.below(group.out_of) < entry.weight) {
                    take(entry);
                }
            }
        }
        give(catalog.rules.currency, loot.gold.roll(random));
    }
};

using Odds = std::map<ContentId, ItemOdds>;

/// Adds a source that is rolled independently of those already in `odds`.
void add_independent(ItemOdds& odds, ItemOdds source) {
    odds.chance += (1 - odds.chance) * source.chance;
    odds.mean += source.mean;
}

/// The odds of something with odds `once`, tried a number of times that is uniform in `times`.
ItemOdds repeated(ItemOdds once, Range times) {
    const double choices = static_cast<double>(times.max) - times.min + 1;
    ItemOdds odds{.mean = once.mean * (static_cast<double>(times.min) + times.max) / 2};
    if (once.chance >= 1) {
        odds.chance = times.min > 0 ? 1 : (choices - 1) / choices;
    } else if (times.min == 1 && times.max == 1) {
        odds.chance = once.chance;
    } else if (once.chance * times.max < 1e-7) {
        // The series below would lose so small a chance to rounding; here two hits are too rare to matter.
        odds.chance = once.chance * (static_cast<double>(times.min) + times.max) / 2;
    } else {
        // The mean of miss^n over the range is a geometric series.
        const double log_miss = std::log1p(-once.chance);
        const double misses = std::exp(times.min * log_miss) * -std::expm1(choices * log_miss) / once.chance;
        odds.chance = 1 - misses / choices;
    }
    return odds;
}

/// The same for a multiplier: its whole part, and once more with the chance of its fraction.
ItemOdds multiplied(ItemOdds once, Scale multiplier) {
    const std::int32_t whole = multiplier / unit_scale;
    const double fraction = static_cast<double>(multiplier % unit_scale) / unit_scale;
    ItemOdds odds = whole > 0 ? repeated(once, {whole, whole}) : ItemOdds{};
    add_independent(odds, {once.chance * fraction, once.mean * fraction});
    return odds;
}

/// Works out each table once, however many entries name it.
class OddsWorksheet {
public:
    OddsWorksheet(const Catalog& catalog, const LootContext& context) : catalog_(&catalog), context_(&context) {}

    Odds of_loot(const Loot& loot) {
        Odds odds;
        for (const LootGroup& group : loot.groups) {
            for (const auto& [item, item_odds] : of_group(group)) {
                add_independent(odds[item], item_odds);
            }
        }
        if (loot.gold.max() >= 1) {
            const std::optional<Dice::Yield> gold = loot.gold.yield();
            uncountable_ = uncountable_ || !gold;
            if (gold) {
                add_independent(odds[catalog_->rules.currency], {gold->chance, gold->mean});
            }
        }
        return odds;
    }

    [[nodiscard]] bool met_uncountable_gold() const { return uncountable_; }

private:
    Odds of_group(const LootGroup& group) {
        // Dividing by `out_of` last keeps the shares of a `one` group exact: ten tenths are 1.
        const auto out_of = static_cast<double>(out_of_in(group, *context_));
        const bool exclusive = group.kind == LootGroup::Kind::one;
        Odds odds;
        for (const LootEntry& entry : group.entries) {
            if (!takes_part(entry, *context_)) {
                continue;
            }
            const auto weight = static_cast<double>(std::min(entry.weight, group.out_of));
            for (const auto& [item, given] : of_entry(entry)) {
                ItemOdds& sum = odds[item];
                if (exclusive) {
                    sum = {sum.chance + weight * given.chance, sum.mean + weight * given.mean};
                } else {
                    add_independent(sum, {weight * given.chance / out_of, weight * given.mean / out_of});
                }
            }
        }
        if (exclusive) {
            for (auto& [item, sum] : odds) {
                sum = {std::min(sum.chance / out_of, 1.0), sum.mean / out_of};
            }
        }
        return odds;
    }

    Odds of_entry(const LootEntry& entry) {
        Odds odds;
        if (entry.item) {
            odds[entry.item] = {.chance = 1, .mean = 1};
        } else if (entry.table) {
            if (!tables_.contains(entry.table)) {
                tables_.emplace(entry.table, of_loot(loot_of_table(*catalog_, entry.table)));
            }
            odds = tables_.at(entry.table);
        }
        for (auto& [item, once] : odds) {
            once = repeated(once, entry.amount);
        }
        return odds;
    }

    const Catalog* catalog_;
    const LootContext* context_;
    std::map<ContentId, Odds> tables_;
    bool uncountable_ = false;
};

} // namespace

std::vector<ItemAmount> roll_loot(const Catalog& catalog, const Loot& loot, Random& random,
                                  const LootContext& context) {
    Roll roll{.catalog = catalog, .random = random, .context = with_settings_of(loot, context)};
    // First, so that it is not what a full chest has no room for.
    if (loot.guaranteed()) {
        roll.give(loot.guaranteed(), 1);
    }
    const Scale fraction = roll.context.quantity % unit_scale;
    const bool once_more = fraction > 0 && random.between(1, unit_scale) <= fraction;
    for (std::int32_t left = roll.context.quantity / unit_scale + int{once_more}; left > 0; --left) {
        roll.roll(loot);
    }
    return std::move(roll.haul);
}

Result<std::map<ContentId, ItemOdds>> loot_odds(const Catalog& catalog, const Loot& loot, const LootContext& context) {
    const LootContext settled = with_settings_of(loot, context);
    OddsWorksheet worksheet{catalog, settled};
    Odds odds = worksheet.of_loot(loot);
    for (auto& [item, once] : odds) {
        once = multiplied(once, settled.quantity);
    }
    if (loot.guaranteed()) {
        ItemOdds& sure = odds[loot.guaranteed()];
        sure = {.chance = 1, .mean = sure.mean + 1};
    }
    if (worksheet.met_uncountable_gold()) {
        return fail(Code::bad_request, "the gold dice have too many outcomes to work out exact odds");
    }
    return odds;
}

} // namespace wildkeep
