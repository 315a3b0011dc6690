// `wildkeep loot`: exact odds, beside what real rolls give.
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/catalog/loot_sources.hpp"
#include "wildkeep/catalog/modifiers.hpp"
#include "wildkeep/cli/balancing.hpp"
#include "wildkeep/cli/load_content.hpp"
#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"

#include <algorithm>
#include <span>

namespace wildkeep::cli {

namespace {

struct Row {
    ContentId item;
    ItemOdds odds;
    std::map<ContentId, double> modifiers; ///< The chance for each piece.

    std::int64_t seen = 0;
    std::int64_t pieces = 0; ///< Those that had their chance of a modifier.
    std::map<ContentId, std::int64_t> modified;
    std::int64_t last_seen_in = -1;
    std::int32_t pieces_in_last = 0;
};

Result<LootContext> context_from_flags(const Catalog& catalog, const LootSource& source, const LootOptions& options) {
    const Balance& balance = *catalog.balance;
    for (const auto& [id, noun, grades] : {std::tuple{options.tier, "threat tier", &balance.tiers},
                                           std::tuple{options.archetype, "archetype", &balance.archetypes}}) {
        if (!id.empty() && grades->find(id) == nullptr) {
            return fail(Code::not_found, "there is no {} \"{}\"{}", noun, id, grades->suggestion(id));
        }
    }
    LootContext context = usual_context(catalog, source);
    Rank rank{options.level.value_or(context.level), ContentId::find(options.tier), ContentId::find(options.archetype)};
    if (source.kind == "mobile") {
        const MobileTemplate& mobile = *catalog.mobiles.find(source.id);
        rank.level = options.level.value_or(mobile.level);
        rank.from_spawner = options.level.has_value();
        context = enemy_context(catalog, rank_of(catalog, mobile.id, rank), mobile.tags);
    } else {
        context = enemy_context(catalog, rank, context.tags);
    }
    context.tags.insert(context.tags.end(), options.tags.begin(), options.tags.end());
    context.quantity = times_scale(context.quantity, options.multiplier);
    return context;
}

std::vector<Row> roll_against(const std::map<ContentId, ItemOdds>& odds, const Catalog& catalog, const Loot& loot,
                              const LootContext& context, const LootOptions& options) {
    std::vector<Row> rows;
    rows.reserve(odds.size());
    for (const auto& [item, item_odds] : odds) {
        rows.push_back({item, item_odds, modifier_odds(catalog, loot, item, context)});
    }
    std::ranges::sort(rows, {}, [](const Row& row) { return std::pair{-row.odds.chance, row.item}; });
    boost::unordered_flat_map<ContentId, Row*> by_item;
    for (Row& row : rows) {
        by_item.emplace(row.item, &row);
    }
    Random random = Random::for_purpose(options.seed.value_or(catalog.rules.seed), "loot");
    for (std::int64_t roll = 0; roll < options.rolls; ++roll) {
        for (const RolledItem& rolled : roll_items(catalog, loot, random, context)) {
            Row& row = *by_item.at(rolled.amount.item);
            if (std::exchange(row.last_seen_in, roll) != roll) {
                ++row.seen;
                row.pieces_in_last = 0;
            }
            const std::int32_t tried = std::min(rolled.amount.quantity, max_modified_pieces - row.pieces_in_last);
            row.pieces_in_last += tried;
            row.pieces += tried;
            for (const Modifier* modifier : modifiers_on(catalog, rolled.properties)) {
                ++row.modified[modifier->id];
            }
        }
    }
    return rows;
}

std::int64_t times_modified(const Row& row, ContentId modifier) {
    const auto found = row.modified.find(modifier);
    return found != row.modified.end() ? found->second : 0;
}

void print_json(std::span<const Row> rows, const LootContext& context, std::int64_t rolls) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("rolls", rolls).key("items").begin_object();
    for (const Row& row : rows) {
        json.key(row.item.text()).begin_object();
        json.field("chance", row.odds.chance).field("mean", row.odds.mean).field("seen", row.seen);
        if (!row.modifiers.empty()) {
            json.field("pieces", row.pieces).key("modifiers").begin_object();
            for (const auto& [id, chance] : row.modifiers) {
                json.key(id.text()).begin_object();
                json.field("chance", chance).field("seen", times_modified(row, id)).end_object();
            }
            json.end_object();
        }
        json.end_object();
    }
    json.end_object().key("context").begin_object().field("level", context.level);
    json.field("multiplier", static_cast<double>(context.quantity) / unit_scale).key("tags").begin_array();
    for (const std::string& tag : context.tags) {
        json.value(plain_text(tag));
    }
    json.end_array().end_object().end_object();
    fmt::print("{}\n", text);
}

/// Empty for the plainest of contexts.
std::string describe_loot_context(const LootContext& context) {
    std::string text = context.level != 1 ? fmt::format(", level {}", context.level) : "";
    if (context.quantity != unit_scale) {
        text += fmt::format(", rolled {} times", static_cast<double>(context.quantity) / unit_scale);
    }
    return context.tags.empty() ? text : plain_text(fmt::format("{}, tagged {}", text, fmt::join(context.tags, " ")));
}

void print_table(const Catalog& catalog, std::span<const Row> rows, std::int64_t rolls) {
    std::size_t width = std::string_view{"item"}.size();
    for (const Row& row : rows) {
        width = std::max(width, row.item.text().size());
        for (const auto& modifier : row.modifiers) {
            width = std::max(width, modifier.first.text().size() + 2);
        }
    }
    const std::string seen_heading = fmt::format("seen in {}", rolls);
    fmt::print("{:<{}}  {:>11}  {:>11}  {}  name\n", "item", width, "chance", "mean", seen_heading);
    for (const Row& row : rows) {
        const ItemTemplate* item = catalog.items.find(row.item);
        fmt::print("{:<{}}  {:>10.6g}%  {:>11.6g}  {:>{}}  {}\n", plain_text(row.item.text()), width,
                   row.odds.chance * 100, row.odds.mean, row.seen, seen_heading.size(),
                   item != nullptr ? plain_text(item->name) : "");
        for (const auto& [id, chance] : row.modifiers) {
            fmt::print("  {:<{}}  {:>10.6g}%  {:>11}  {:>{}}  of {} pieces\n", plain_text(id.text()), width - 2,
                       chance * 100, "", times_modified(row, id), seen_heading.size(), row.pieces);
        }
    }
}

void print_loot_notes(std::span<const LootSource> sources, const LootContext& context, const LootOptions& options) {
    const LootSource& source = sources.front();
    for (const LootSource& other : sources.subspan(1)) {
        fmt::print(stderr, "note: this is the {0} \"{1}\"; for the {2} of that name, ask for {2}:{1}\n", source.kind,
                   plain_text(source.id.text()), other.kind);
    }
    if (options.level && source.loot->level_override) {
        fmt::print(stderr, "note: its level_override of {} decides what can drop, not --level\n",
                   *source.loot->level_override);
    }
    if (times_scale(context.quantity, source.loot->quantity_multiplier) > max_loot_multiplier) {
        fmt::print(stderr, "note: the multipliers come to more than the limit of {} rolls, which is used instead\n",
                   max_loot_multiplier / unit_scale);
    }
}

} // namespace

int run_loot(const LootOptions& options) {
    const std::shared_ptr<const Catalog> catalog = load_or_report(options.content);
    if (!catalog) {
        return exit_failure;
    }
    const Result<std::vector<LootSource>> sources = find_loot_sources(*catalog, options.name);
    const Result<LootContext> context =
        sources ? context_from_flags(*catalog, sources->front(), options) : std::unexpected{sources.error()};
    if (!context) {
        fmt::print(stderr, "error: {}\n", plain_text(context.error().message));
        return exit_failure;
    }
    print_loot_notes(*sources, *context, options);
    const LootSource& source = sources->front();
    const auto odds = loot_odds(*catalog, *source.loot, *context);
    if (!odds) {
        fmt::print(stderr, "error: {} {}: {}\n", source.kind, plain_text(source.id.text()), odds.error().message);
        return exit_failure;
    }
    const std::vector<Row> rows = roll_against(*odds, *catalog, *source.loot, *context, options);
    const LootContext settled = with_settings_of(*source.loot, *context);
    if (options.json) {
        print_json(rows, settled, options.rolls);
        return exit_success;
    }
    fmt::print("{} {}{}{}\n", source.kind, plain_text(source.id.text()), rows.empty() ? " gives nothing" : "",
               describe_loot_context(settled));
    if (!rows.empty()) {
        print_table(*catalog, rows, options.rolls);
    }
    return exit_success;
}

} // namespace wildkeep::cli
