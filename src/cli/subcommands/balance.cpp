// `wildkeep balance`: the multipliers, what they make of mobiles, and how fights with those go.
#include "cli/subcommands/arena.hpp"
#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/cli/balancing.hpp"
#include "wildkeep/cli/load_content.hpp"
#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/to_vector.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep::cli {

namespace {

/// What the flags ask for, as the catalog's ids.
struct BalanceQuestion {
    std::vector<ContentId> mobiles;
    std::vector<std::int32_t> levels;
    std::vector<ContentId> tiers;
    std::vector<ContentId> archetypes;
    SimulatedPlayers players;
};

struct EnemyRow {
    ContentId mobile;
    Rank rank;
    Range health;
    Stats stats;
    Range damage;
    Scale loot = unit_scale;

    std::int32_t fights = 0;
    std::int32_t wins = 0;
    std::int32_t timeouts = 0;
    Ticks winning_time{}; ///< These two are sums over the wins.
    double health_left = 0;

    [[nodiscard]] double win_rate() const { return static_cast<double>(wins) / fights; }
    [[nodiscard]] double seconds_to_kill() const { return std::chrono::duration<double>{winning_time}.count() / wins; }
};

double as_number(Scale scale) {
    return static_cast<double>(scale) / unit_scale;
}

template <typename Definition>
std::vector<ContentId> every_id(const Definitions<Definition>& definitions) {
    return to_vector<ContentId>(definitions, [](const Definition& definition) { return definition.id; });
}

template <typename Definition>
Result<> find_ids(const Definitions<Definition>& definitions, std::string_view noun,
                  const std::vector<std::string>& names, std::vector<ContentId>& ids) {
    for (const std::string& name : names) {
        if (const Definition* found = definitions.find(name)) {
            ids.push_back(found->id);
        } else if (name == "all" && noun != "item") {
            ids = every_id(definitions);
        } else {
            return fail(Code::not_found, "there is no {} \"{}\"{}", noun, name, definitions.suggestion(name));
        }
    }
    return {};
}

Result<> check_gear(const Catalog& catalog, std::span<const ContentId> gear) {
    std::map<GearSlot, ContentId> worn;
    for (const ContentId item : gear) {
        const Wearable* wearable = catalog.gear->wearable(item);
        if (wearable == nullptr) {
            return fail(Code::bad_request, "the item \"{}\" has no slot, so it cannot be worn", item);
        }
        if (const auto [other, is_new] = worn.emplace(*wearable->slot, item); !is_new) {
            return fail(Code::bad_request, "\"{}\" and \"{}\" both go in the slot {}", other->second, item,
                        slot_names.at(*wearable->slot));
        }
    }
    return {};
}

Result<BalanceQuestion> question_of(const Catalog& catalog, const BalanceOptions& options) {
    const Balance& balance = *catalog.balance;
    BalanceQuestion question{.levels = options.levels};
    TRY(find_ids(catalog.mobiles, "mobile", options.mobiles, question.mobiles));
    TRY(find_ids(balance.tiers, "threat tier", options.tiers, question.tiers));
    TRY(find_ids(balance.archetypes, "archetype", options.archetypes, question.archetypes));
    SimulatedPlayers& players = question.players;
    TRY(find_ids(catalog.items, "item", options.gear, players.gear));
    TRY(find_ids(catalog.game->classes, "class", options.classes, players.classes));
    TRY(find_ids(catalog.game->effects, "effect", options.effects, players.effects));
    TRY(check_gear(catalog, players.gear));
    players.count =
        options.players.value_or(std::max<std::int32_t>(1, static_cast<std::int32_t>(players.classes.size())));
    players.level = options.player_level;
    if (question.levels.empty()) {
        question.levels = {1, 5, 10, 20};
        std::erase_if(question.levels,
                      [&](std::int32_t level) { return level > 1 && level > std::ssize(balance.levels); });
    }
    for (const MobileTemplate& mobile : catalog.mobiles) {
        const bool is_enemy = rank_of(catalog, mobile.id, {}).is_scaled() || !mobile.tactics.abilities.empty();
        if (options.mobiles.empty() && is_enemy && !mobile.tactics.friendly) {
            question.mobiles.push_back(mobile.id);
        }
    }
    return question;
}

/// An empty list of tiers or archetypes counts as one that is not set.
std::vector<Rank> ranks_among(std::span<const std::int32_t> levels, std::vector<ContentId> tiers,
                              std::vector<ContentId> archetypes) {
    tiers.resize(std::max<std::size_t>(tiers.size(), 1));
    archetypes.resize(std::max<std::size_t>(archetypes.size(), 1));
    std::vector<Rank> ranks;
    ranks.reserve(levels.size() * tiers.size() * archetypes.size());
    for (const std::int32_t level : levels) {
        for (const ContentId tier : tiers) {
            for (const ContentId archetype : archetypes) {
                ranks.push_back({level, tier, archetype, /*from_spawner=*/true});
            }
        }
    }
    return ranks;
}

/// Where its outfit is a matter of chance, with the first choice of each piece.
EnemyRow scaled_enemy(const Catalog& catalog, const MobileTemplate& mobile, const Rank& rank) {
    Npc npc;
    npc.mobile = mobile.id;
    give_rank(npc, rank);
    for (const Equipment& piece : mobile.equipment) {
        npc.outfit.edit().push_back(piece.items.front());
    }
    const Stats stats = stats_of(catalog, npc);
    return {.mobile = mobile.id,
            .rank = rank,
            .health = {scaled_health(catalog, npc, mobile.hits.min()), scaled_health(catalog, npc, mobile.hits.max())},
            .stats = stats,
            .damage = {stats.damage(mobile.damage.min()), stats.damage(mobile.damage.max())},
            .loot = with_settings_of(mobile.loot, enemy_context(catalog, rank, {})).quantity};
}

Result<std::vector<EnemyRow>> try_enemies(const Catalog& catalog, const BalanceQuestion& question,
                                          const BalanceOptions& options) {
    const std::shared_ptr<const Catalog> arena = arena_of(catalog);
    std::vector<EnemyRow> rows;
    for (const ContentId mobile : question.mobiles) {
        for (const Rank& asked : ranks_among(question.levels, question.tiers, question.archetypes)) {
            const Rank rank = rank_of(catalog, mobile, asked);
            EnemyRow& row = rows.emplace_back(scaled_enemy(catalog, *catalog.mobiles.find(mobile), rank));
            // Each row has the same seeds, so that it does not depend on which others were asked for.
            Random seeds = Random::for_purpose(options.seed.value_or(catalog.rules.seed), "balance");
            for (; row.fights < options.fights && !catalog.mobiles.find(mobile)->tactics.friendly; ++row.fights) {
                const Result<FightResult> setup = simulate_fight(arena, {mobile, rank, question.players, seeds.next()});
                if (!setup) {
                    return fail(setup.error().code, "cannot stage a fight with {}: {}", mobile, setup.error().message);
                }
                row.timeouts += setup->end == FightResult::End::timed_out ? 1 : 0;
                if (setup->end == FightResult::End::won) {
                    ++row.wins;
                    row.winning_time += setup->length;
                    row.health_left += setup->health_left;
                }
            }
        }
    }
    return rows;
}

void write_rank(JsonWriter& json, const Rank& rank) {
    json.field("level", rank.level);
    for (const auto& [key, id] : {std::pair{"tier", rank.tier}, std::pair{"archetype", rank.archetype}}) {
        id ? json.field(key, id.text()) : json.key(key).raw("null");
    }
}

void print_balance_json(const Balance& balance, std::span<const Rank> ranks, std::span<const EnemyRow> rows,
                        std::int32_t players) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("players", players).key("multipliers").begin_array();
    for (const Rank& rank : ranks) {
        const Scales scales = scales_of(balance, rank);
        write_rank(json.begin_object(), rank);
        json.field("health", as_number(scales.health)).field("armour", as_number(scales.armour));
        json.field("poise", as_number(scales.poise)).field("damage", as_number(scales.damage));
        json.field("loot", as_number(scales.loot)).end_object();
    }
    json.end_array().key("enemies").begin_array();
    for (const EnemyRow& row : rows) {
        write_rank(json.begin_object().field("mobile", row.mobile.text()), row.rank);
        json.field("min_health", row.health.min).field("max_health", row.health.max);
        json.field("armour", row.stats.armour).field("poise", row.stats.poise);
        json.field("min_damage", row.damage.min).field("max_damage", row.damage.max).field("loot", as_number(row.loot));
        json.field("fights", row.fights).field("wins", row.wins).field("timeouts", row.timeouts);
        row.fights > 0 ? json.field("win_rate", row.win_rate()) : json.key("win_rate").raw("null");
        row.wins > 0 ? json.field("seconds_to_kill", row.seconds_to_kill()) : json.key("seconds_to_kill").raw("null");
        row.wins > 0 ? json.field("health_left", row.health_left / row.wins) : json.key("health_left").raw("null");
        json.end_object();
    }
    json.end_array().end_object();
    fmt::print("{}\n", text);
}

using TextRow = std::vector<std::string>;

/// The first `names` columns are set to the left, and the numbers after them to the right.
void print_columns(const std::vector<TextRow>& rows, std::size_t names) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const TextRow& row : rows) {
        std::ranges::transform(row, widths, widths.begin(),
                               [](const std::string& cell, std::size_t width) { return std::max(cell.size(), width); });
    }
    for (const TextRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            fmt::print(fmt::runtime(column < names ? "{}{:<{}}" : "{}{:>{}}"), column > 0 ? "  " : "", row[column],
                       widths[column]);
        }
        fmt::print("\n");
    }
}

std::string id_cell(ContentId id) {
    return id ? plain_text(id.text()) : "-";
}

void print_multipliers(const Balance& balance, std::span<const Rank> ranks) {
    const auto cell = [](Scale scale) { return fmt::format("{:.3f}", as_number(scale)); };
    std::vector<TextRow> table{{"tier", "archetype", "level", "health", "armour", "poise", "damage", "loot"}};
    for (const Rank& rank : ranks) {
        const Scales scales = scales_of(balance, rank);
        table.push_back({id_cell(rank.tier), id_cell(rank.archetype), std::to_string(rank.level), cell(scales.health),
                         cell(scales.armour), cell(scales.poise), cell(scales.damage), cell(scales.loot)});
    }
    print_columns(table, 2);
}

void print_enemies(std::span<const EnemyRow> rows) {
    const auto cell = [](Range range) {
        return range.min == range.max ? std::to_string(range.min) : fmt::format("{}-{}", range.min, range.max);
    };
    std::vector<TextRow> table{{"mobile", "tier", "archetype", "level", "health", "armour", "poise", "damage", "loot",
                                "won", "to kill", "health left", "timed out"}};
    for (const EnemyRow& row : rows) {
        table.push_back({id_cell(row.mobile), id_cell(row.rank.tier), id_cell(row.rank.archetype),
                         std::to_string(row.rank.level), cell(row.health), std::to_string(row.stats.armour),
                         std::to_string(row.stats.poise), cell(row.damage), fmt::format("{:.2f}", as_number(row.loot)),
                         row.fights > 0 ? fmt::format("{:.0f}%", 100 * row.win_rate()) : "-",
                         row.wins > 0 ? fmt::format("{:.1f} s", row.seconds_to_kill()) : "-",
                         row.wins > 0 ? fmt::format("{:.0f}%", 100 * row.health_left / row.wins) : "-",
                         std::to_string(row.timeouts)});
    }
    print_columns(table, 3);
}

} // namespace

int run_balance(const BalanceOptions& options) {
    const std::shared_ptr<const Catalog> catalog = load_or_report(options.content);
    if (!catalog) {
        return exit_failure;
    }
    const Result<BalanceQuestion> question = question_of(*catalog, options);
    const Result<std::vector<EnemyRow>> rows =
        question ? try_enemies(*catalog, *question, options) : std::unexpected{question.error()};
    if (!rows) {
        fmt::print(stderr, "error: {}\n", plain_text(rows.error().message));
        return exit_failure;
    }
    const Balance& balance = *catalog->balance;
    const std::vector<Rank> ranks =
        ranks_among(question->levels, question->tiers.empty() ? every_id(balance.tiers) : question->tiers,
                    question->archetypes.empty() ? every_id(balance.archetypes) : question->archetypes);
    if (options.json) {
        print_balance_json(balance, ranks, *rows, question->players.count);
        return exit_success;
    }
    if (options.mobiles.empty()) {
        fmt::print("Multipliers\n");
        print_multipliers(balance, ranks);
        fmt::print("\n");
    }
    if (rows->empty()) {
        fmt::print("No mobile has a tier, an archetype or abilities. Name some to see their fights.\n");
    } else {
        fmt::print("Enemies, in {} fights each against {} player{}\n", options.fights, question->players.count,
                   question->players.count == 1 ? "" : "s");
        print_enemies(*rows);
    }
    return exit_success;
}

} // namespace wildkeep::cli
