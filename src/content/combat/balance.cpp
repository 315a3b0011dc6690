// Reading balance/, and the keys of mobiles and players that it scales.
#include "wildkeep/catalog/balance.hpp"
#include "content/decoders.hpp"
#include "content/loot/loot_settings.hpp"
#include "wildkeep/catalog/gear.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

constexpr std::int32_t max_scaled_level = 1000;
constexpr double max_grade_multiplier = 1000;

constexpr auto scaled_attributes = std::to_array<std::pair<std::string_view, Scale Scales::*>>({
    {"health", &Scales::health},
    {"armour", &Scales::armour},
    {"poise", &Scales::poise},
    {"damage", &Scales::damage},
    {"loot", &Scales::loot},
});

/// (1 + per_level * (level - 1)) * growth ^ (level - 1), worked in millionths so that rounding does not compound.
std::vector<Scale> formula_curve(double per_level, double growth, std::int32_t levels) {
    constexpr std::int64_t million = 1'000'000;
    constexpr std::int64_t finer = million / unit_scale;
    const auto to_scale = [](std::int64_t fine) { return static_cast<Scale>((fine + finer / 2) / finer); };
    const std::int64_t step = std::llround(per_level * million);
    const std::int64_t factor = std::llround(growth * million);
    std::vector<Scale> curve;
    curve.reserve(levels);
    std::int64_t compound = million;
    for (std::int32_t gained = 0; gained < levels; ++gained) {
        curve.push_back(times_scale(to_scale(million + step * gained), to_scale(compound)));
        compound = std::min((compound * factor + million / 2) / million, max_scaled * finer);
    }
    return curve;
}

/// Straight lines between the points, and level before the first and after the last.
std::vector<Scale> read_point_curve(const Value& list, std::int32_t levels) {
    std::vector<Scale> curve;
    for (const Value& point : list.list()) {
        Fields fields{point};
        const Value level_value = fields.require("level");
        const std::optional<std::int32_t> level = level_value.int32(1, max_scaled_level);
        const std::optional<Scale> scale =
            read_multiplier(fields.require("multiplier"), max_scaled / double{unit_scale});
        fields.finish();
        const std::int64_t known = std::ssize(curve);
        if (!level || !scale) {
            continue;
        }
        if (*level <= known) {
            level_value.error("the points must rise in level, but {} comes after {}", *level, known);
        }
        const std::int64_t from = curve.empty() ? *scale : curve.back();
        const std::int64_t span = *level - known;
        for (std::int64_t step = 1; step <= span; ++step) {
            curve.push_back(static_cast<Scale>((from * (span - step) + *scale * step + span / 2) / span));
        }
    }
    const Scale last = curve.empty() ? unit_scale : curve.back();
    curve.resize(levels, last);
    return curve;
}

std::vector<Scale> read_growth_curve(const Value& table, std::int32_t levels) {
    Fields fields{table};
    const Value per_level = fields["per_level"];
    const Value growth = fields["growth"];
    const Value points = fields["points"];
    fields.finish();
    if (points && (per_level || growth)) {
        points.error(R"(a curve has "points", or "per_level" and "growth", but not both)");
    }
    return points ? read_point_curve(points, levels)
                  : formula_curve(per_level.number(0, 100).value_or(0), growth.number(1, 2).value_or(1), levels);
}

void read_enemy_scaling(const ParsedFile& file, Balance& balance) {
    Fields fields{file.value()};
    const std::int32_t levels = fields["max_level"].int32(1, max_scaled_level).value_or(100);
    balance.levels.resize(levels);
    for (const auto& [key, member] : scaled_attributes) {
        const std::vector<Scale> curve = read_growth_curve(fields[key], levels);
        for (std::size_t index = 0; index < curve.size(); ++index) {
            balance.levels[index].*member = curve[index];
        }
    }
    fields.finish();
}

void read_grades(const ParsedFile& file, std::string_view list_key, Names& names, Definitions<Grade>& grades) {
    std::vector<Definition> definitions;
    declare_list(file, list_key, Severity::error, names, definitions);
    for (const Definition& definition : definitions) {
        Grade grade{.id = definition.id};
        Fields fields{definition.table};
        fields.require("id");
        for (const auto& [key, member] : scaled_attributes) {
            grade.scales.*member = read_multiplier(fields[key], max_grade_multiplier).value_or(unit_scale);
        }
        grade.loot_levels = fields["loot_levels"].int32(0, max_scaled_level).value_or(0);
        grade.modifier_chance = read_multiplier(fields["modifier_chance"], max_grade_multiplier).value_or(unit_scale);
        fields.finish();
        if (grade.id) {
            grades.add(grade);
        }
    }
}

void read_defences(Fields& fields, Build& build) {
    build.armour = fields["armour"].int32(0, max_bonus).value_or(build.armour);
    build.poise = fields["poise"].int32(0, max_bonus).value_or(build.poise);
}

} // namespace

void read_balance(Loading& loading) {
    constexpr std::array<std::string_view, 3> stems{"EnemyScaling", "ThreatTiers", "Archetypes"};
    Balance& balance = *loading.catalog.balance;
    std::map<std::string, std::string> seen;
    for (const ParsedFile* file : loading.files_of(FileKind::balance)) {
        const std::string_view written = stem_of(file->report.file());
        const std::string stem = lower_case(written);
        if (std::ranges::count(stems, stem, lower_case) == 0) {
            file->report.warning(1, "not loaded: balance/ holds only {}{}", fmt::join(stems, ", "),
                                 did_you_mean(written, stems));
        } else if (const auto [first, is_new] = seen.emplace(stem, file->report.file()); !is_new) {
            file->report.error(1, "{} already gives these settings; keep one of the two files", first->second);
        } else if (stem == "enemyscaling") {
            read_enemy_scaling(*file, balance);
        } else if (stem == "threattiers") {
            read_grades(*file, "tiers", loading.tiers, balance.tiers);
        } else {
            read_grades(*file, "archetypes", loading.archetypes, balance.archetypes);
        }
    }
}

void read_mobile_build(Loading& loading, Fields& fields, ContentId mobile) {
    Balance& balance = *loading.catalog.balance;
    Build build = balance.build_of(parent_template(fields));
    read_defences(fields, build);
    if (const Value tier = fields["tier"]) {
        build.tier = loading.tiers.resolve(tier);
    }
    if (const Value archetype = fields["archetype"]) {
        build.archetype = loading.archetypes.resolve(archetype);
    }
    if (mobile && (build.armour > 0 || build.poise > 0 || build.tier || build.archetype)) {
        balance.builds.emplace(mobile, build);
    }
}

void read_player_build(Loading& loading, Fields& fields) {
    read_defences(fields, loading.catalog.balance->player);
}

} // namespace wildkeep::content
