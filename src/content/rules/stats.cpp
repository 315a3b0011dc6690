// The stats, resources and levels of world.toml, and the keys about them that [player] and mobiles have.
#include "content/rules/stats.hpp"

#include "content/decoders.hpp"
#include "content/loot/loot_settings.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/core/cron.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

constexpr std::size_t max_own_stats = 64;
constexpr std::size_t max_resources = 16;
constexpr std::size_t max_level_totals = 999;
constexpr std::int64_t max_level_total = 1'000'000'000'000'000;
constexpr double fastest_speed = 20;

/// Empty, after an error, for one that cannot be a stat's or a resource's.
ContentId declare_plain_id(Names& names, const Value& table) {
    const ContentId id = names.declare(table);
    const std::string_view text = id.text();
    if (text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
        table.peek("id").must_be("lower-case letters, digits and _");
    } else if (text == "class" || text == "level" || text == "health" || text == "hp") {
        table.peek("id").error("the id {} is reserved", in_quotes(text));
    }
    return id;
}

std::vector<Value> at_most(const Value& list, std::size_t limit, std::string_view what) {
    std::vector<Value> values = list.list();
    if (values.size() > limit) {
        values[limit].error("there are more than the limit of {} {}", limit, what);
        values.erase(values.begin() + static_cast<std::ptrdiff_t>(limit), values.end());
    }
    return values;
}

void read_stat(Loading& loading, const Value& table) {
    Fields fields{table};
    fields.require("id");
    const ContentId id = declare_plain_id(loading.stats, table);
    StatDefinition stat{id, fields["name"].text().value_or(std::string{id.text()}),
                        fields["base"].int32(-max_stat, max_stat).value_or(0)};
    fields.finish();
    if (id) {
        loading.catalog.game->stats.add(std::move(stat));
    }
}

void read_resource(Loading& loading, const Value& table) {
    GameRules& game = *loading.catalog.game;
    Fields fields{table};
    fields.require("id");
    ResourceDefinition resource{.id = declare_plain_id(loading.resources, table),
                                .max = static_cast<Stat>(game.stats.size())};
    resource.name = fields["name"].text().value_or(std::string{resource.id.text()});
    const std::int32_t max = fields.require("max").int32(0, max_stat).value_or(0);
    resource.per_second =
        static_cast<Scale>(std::lround(fields["per_second"].number(-max_stat, max_stat).value_or(0) * unit_scale));
    resource.start = fields["start"].int32(0, max_stat);
    if (!resource.start && resource.per_second < 0) {
        resource.start = 0;
    }
    resource.color = read_color(fields["color"]).value_or("#4f7fe0");
    fields.finish();
    if (const ContentId stat =
            resource.id ? loading.stats.declare(fmt::format("max_{}", resource.id), table) : ContentId{}) {
        game.stats.add({stat, resource.name, max});
        game.resources.add(std::move(resource));
    }
}

void read_levels(GameRules& game, const Value& table) {
    Fields fields{table};
    for (const Value& entry : at_most(fields.require("experience"), max_level_totals, "totals of experience")) {
        const std::optional<std::int64_t> total = entry.integer(1, max_level_total);
        if (total && !game.level_totals.empty() && *total <= game.level_totals.back()) {
            entry.error("these are totals, so each is above the one before, but {} comes after {}", *total,
                        game.level_totals.back());
        } else if (total) {
            game.level_totals.push_back(*total);
        }
    }
    fields.finish();
}

/// `read` gives each member's value, or nothing after an error.
StatValues read_by_stat(Loading& loading, const Value& table, auto read,
                        std::initializer_list<std::string_view> beside = {}) {
    StatValues values;
    for (const Value& member : table.members()) {
        if (const ContentId id =
                std::ranges::count(beside, member.key()) == 0 ? loading.stats.resolve_key(member) : ContentId{}) {
            const auto stat = static_cast<Stat>(loading.stats.index_of(id));
            if (const std::optional<std::int32_t> value = read(stat, member)) {
                values.push_back({stat, *value});
            }
        }
    }
    return values;
}

std::optional<std::int32_t> scaled_number(const Value& value, double min, double max, double factor) {
    return value.number(min, max).transform(
        [&](double number) { return static_cast<std::int32_t>(std::lround(number * factor)); });
}

void read_actor_stats(Loading& loading, const Value& table, StatValues& stats) {
    for (const StatValue& own : read_stat_values(loading, table)) {
        std::erase_if(stats, [&](const StatValue& inherited) { return inherited.stat == own.stat; });
        stats.push_back(own);
    }
}

} // namespace

StatValues read_stat_values(Loading& loading, const Value& table, std::initializer_list<std::string_view> beside) {
    const auto read = [](Stat stat, const Value& value) {
        return stat == Stat::speed ? scaled_number(value, -fastest_speed, fastest_speed, 1 / shown_value(stat, 1))
                                   : value.int32(-max_stat, max_stat);
    };
    return read_by_stat(loading, table, read, beside);
}

StatValues read_stat_scales(Loading& loading, const Value& table, double min, double max) {
    return read_by_stat(loading, table,
                        [&](Stat /*stat*/, const Value& value) { return scaled_number(value, min, max, unit_scale); });
}

StatValues read_growth(Loading& loading, const Value& table) {
    return read_by_stat(loading, table, [](Stat stat, const Value& value) {
        const double most = stat == Stat::speed ? fastest_speed : max_stat;
        return scaled_number(value, -most, most, unit_scale / shown_value(stat, 1));
    });
}

void read_stat_changes(Loading& loading, Fields& fields, StatChanges& changes) {
    constexpr double max_multiplier = 1000;
    if (const Value add = fields["add"]) {
        changes.add = read_stat_values(loading, add);
    }
    if (const Value multiply = fields["multiply"]) {
        changes.multiply = read_stat_scales(loading, multiply, 0, max_multiplier);
    }
}

std::vector<ResourceAmount> read_resource_amounts(Loading& loading, const Value& table, std::int32_t min) {
    std::vector<ResourceAmount> amounts;
    for (const Value& member : table.members()) {
        const ResourceAmount amount{loading.resources.resolve_key(member), member.int32(min, max_stat).value_or(0)};
        if (amount.resource && amount.amount != 0) {
            amounts.push_back(amount);
        }
    }
    return amounts;
}

void read_stats_and_levels(Loading& loading) {
    GameRules& game = *loading.catalog.game;
    for (const StatDefinition& stat : game.stats) {
        loading.stats.declare_built_in(stat.id);
    }
    const std::vector<const ParsedFile*> files = loading.files_of(FileKind::world);
    if (files.empty()) {
        loading.stats.doubt_everything();
        loading.resources.doubt_everything();
        return;
    }
    const Value world = files.front()->value();
    for (const Value& table : at_most(world.peek("stat"), max_own_stats, "stats")) {
        read_stat(loading, table);
    }
    for (const Value& table : at_most(world.peek("resource"), max_resources, "resources")) {
        read_resource(loading, table);
    }
    read_levels(game, world.peek("levels"));
    game.time_zone = world.peek("time_zone").text().value_or(game.time_zone);
    if (!is_time_zone(game.time_zone)) {
        world.peek("time_zone").must_be("a zone of the system's tzdata, such as \"Europe/Paris\"");
    }
}

void read_player_rules(Loading& loading, Fields& player) {
    loading.catalog.game->starting_class = loading.classes.resolve(player["class"]);
    read_actor_stats(loading, player["stats"], loading.catalog.game->player.stats);
}

void read_mobile_rules(Loading& loading, Fields& fields, ContentId mobile) {
    ActorRules rules = loading.catalog.game->of_mobile(parent_template(fields));
    read_actor_stats(loading, fields["stats"], rules.stats);
    if (const Value health = fields["stats"].peek("max_health")) {
        health.error(R"(a mobile's health comes from its "hits")");
    }
    rules.experience = fields["experience"].int32(0, max_quantity).value_or(rules.experience);
    if (const Value immune = fields["immune"]) {
        rules.immune = read_words(immune);
    }
    if (mobile && (!rules.stats.empty() || rules.experience > 0 || !rules.immune.empty())) {
        loading.catalog.game->mobiles.emplace(mobile, std::move(rules));
    }
}

} // namespace wildkeep::content
