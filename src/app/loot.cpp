// `wildkeep loot`: exact odds, beside what real rolls give.
#include "wildkeep/app/load_content.hpp"
#include "wildkeep/app/subcommands.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/catalog/loot_sources.hpp"
#include "wildkeep/core/json_writer.hpp"

#include <algorithm>
#include <span>

namespace wildkeep::app {

namespace {

struct Row {
    ContentId item;
    ItemOdds odds;
    std::int64_t seen = 0;
};

std::vector<Row> roll_against(const std::map<ContentId, ItemOdds>& odds, const Catalog& catalog, const Loot& loot,
                              const LootOptions& options) {
    boost::unordered_flat_map<ContentId, std::int64_t> seen;
    Random random = Random::for_purpose(options.seed.value_or(catalog.rules.seed), "loot");
    for (std::int64_t roll = 0; roll < options.rolls; ++roll) {
        for (const ItemAmount& amount : roll_loot(catalog, loot, random)) {
            ++seen[amount.item];
        }
    }
    std::vector<Row> rows;
    rows.reserve(odds.size());
    for (const auto& [item, item_odds] : odds) {
        rows.push_back({item, item_odds, seen[item]});
    }
    std::ranges::sort(rows, {}, [](const Row& row) { return std::pair{-row.odds.chance, row.item}; });
    return rows;
}

void print_json(std::span<const Row> rows, std::int64_t rolls) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("rolls", rolls).key("items").begin_object();
    for (const Row& row : rows) {
        json.key(row.item.text()).begin_object();
        json.field("chance", row.odds.chance).field("mean", row.odds.mean).field("seen", row.seen).end_object();
    }
    json.end_object().end_object();
    fmt::print("{}\n", text);
}

void print_table(const Catalog& catalog, const LootSource& source, std::span<const Row> rows, std::int64_t rolls) {
    fmt::print("{} {}{}\n", source.kind, plain_text(source.id.text()), rows.empty() ? " gives nothing" : "");
    if (rows.empty()) {
        return;
    }
    std::size_t width = std::string_view{"item"}.size();
    for (const Row& row : rows) {
        width = std::max(width, row.item.text().size());
    }
    const std::string seen_heading = fmt::format("seen in {}", rolls);
    fmt::print("{:<{}}  {:>11}  {:>11}  {}  name\n", "item", width, "chance", "mean", seen_heading);
    for (const Row& row : rows) {
        const ItemTemplate* item = catalog.items.find(row.item);
        fmt::print("{:<{}}  {:>10.6g}%  {:>11.6g}  {:>{}}  {}\n", plain_text(row.item.text()), width,
                   row.odds.chance * 100, row.odds.mean, row.seen, seen_heading.size(),
                   item != nullptr ? plain_text(item->name) : "");
    }
}

} // namespace

int run_loot(const LootOptions& options) {
    const std::shared_ptr<const Catalog> catalog = load_or_report(options.content);
    if (!catalog) {
        return exit_failure;
    }
    const Result<std::vector<LootSource>> sources = find_loot_sources(*catalog, options.name);
    if (!sources) {
        fmt::print(stderr, "error: {}\n", sources.error().message);
        return exit_failure;
    }
    const LootSource& source = sources->front();
    for (const LootSource& other : std::span{*sources}.subspan(1)) {
        fmt::print(stderr, "note: this is the {0} \"{1}\"; for the {2} of that name, ask for {2}:{1}\n", source.kind,
                   plain_text(source.id.text()), other.kind);
    }
    const auto odds = loot_odds(*catalog, *source.loot);
    if (!odds) {
        fmt::print(stderr, "error: {} {}: {}\n", source.kind, plain_text(source.id.text()), odds.error().message);
        return exit_failure;
    }
    const std::vector<Row> rows = roll_against(*odds, *catalog, *source.loot, options);
    if (options.json) {
        print_json(rows, options.rolls);
    } else {
        print_table(*catalog, source, rows, options.rolls);
    }
    return exit_success;
}

} // namespace wildkeep::app
