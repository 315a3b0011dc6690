#include "content/combat/ability_parts.hpp"

#include "wildkeep/core/trigonometry.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

constexpr double farthest_effect = 32;
constexpr double fastest_projectile = 300;
constexpr double earth_gravity = 9.81;

/// For a key that would do nothing where it stands, which is more likely a mistake than meant.
void refuse_idle_keys(Fields& fields, std::initializer_list<std::string_view> keys, std::string_view owner) {
    for (const std::string_view key : keys) {
        if (const Value value = fields[key]) {
            value.error("{} means nothing for {}", in_quotes(key), owner);
        }
    }
}

Vec3 read_effect_offset(const Value& table) {
    Fields fields{table};
    const auto part = [&](std::string_view key) {
        return read_effect_metres(fields[key], -farthest_effect, farthest_effect).value_or(0);
    };
    const Vec3 offset{part("x"), part("y"), part("z")};
    fields.finish();
    return offset;
}

AreaShape read_figure(Fields& fields) {
    using Shape = AreaShape::Shape;
    const std::optional<std::size_t> choice = fields.require("shape").choice({"cone", "arc", "sphere", "cylinder"});
    const std::optional<Length> range = read_effect_metres(fields["range"], 0.1, farthest_effect);
    const std::optional<Length> radius = read_effect_metres(fields["radius"], 0, farthest_effect);
    const std::optional<double> angle = fields["angle"].number(0, 360);
    AreaShape figure{.shape = static_cast<Shape>(choice.value_or(0)),
                     .height = read_effect_metres(fields["height"], 0, farthest_effect).value_or(2 * metre)};
    if (!choice) {
        return figure;
    }
    if (figure.shape == Shape::cone || figure.shape == Shape::arc) {
        const bool is_cone = figure.shape == Shape::cone;
        if (!fields["range"]) {
            fields.table().error(R"(a cone or an arc needs a "range")");
        }
        figure.range = range.value_or(metre);
        figure.angle = from_degrees(angle.value_or(is_cone ? 60 : 180));
        figure.thickness = radius.value_or(is_cone ? 0 : figure.range);
        if (range && figure.thickness > figure.range) {
            fields["radius"].error(R"("radius" is a thickness here, and cannot be more than "range")");
        }
        return figure;
    }
    refuse_idle_keys(fields, {"angle"}, "a sphere or a cylinder");
    if (figure.shape == Shape::sphere) {
        refuse_idle_keys(fields, {"height"}, "a sphere");
    }
    if (static_cast<bool>(fields["range"]) == static_cast<bool>(fields["radius"])) {
        fields.table().error(R"(a sphere or a cylinder needs its size as one of "radius" and "range")");
    }
    figure.range = radius.value_or(range.value_or(metre));
    return figure;
}

AreaDefinition read_area_effect(Fields& fields) {
    return {.figure = read_figure(fields),
            .offset = read_effect_offset(fields["local_offset"]),
            .at_target = fields["origin"].choice({"caster", "target"}) == 1,
            .duration = read_short_ticks(fields["effect_duration"]).value_or(Ticks{})};
}

std::int32_t fine_speed(double metres_a_second) {
    return static_cast<std::int32_t>(std::lround(metres_a_second * metre * fine_per_length / ticks_per_second));
}

std::int32_t fine_acceleration(double metres_a_second_squared) {
    return fine_speed(metres_a_second_squared / ticks_per_second);
}

Ballistics read_flight(Fields& fields) {
    using Behavior = Ballistics::Behavior;
    const Value behavior = fields["behavior"];
    const std::optional<std::size_t> choice = behavior.choice({"straight", "homing", "delayed_homing", "arc"});
    Ballistics flight{.behavior = static_cast<Behavior>(choice.value_or(0))};
    const std::optional<double> speed = fields["initial_speed"].number(0.1, fastest_projectile);
    const std::optional<double> cap = fields["max_speed"].number(0.1, fastest_projectile);
    if (speed && cap && *cap < *speed) {
        fields["max_speed"].error(R"("max_speed" is below "initial_speed", which is {})", *speed);
    }
    flight.max_speed = fine_speed(cap.value_or(fastest_projectile));
    flight.initial_speed = std::min(fine_speed(speed.value_or(12)), flight.max_speed);
    flight.acceleration = fine_acceleration(fields["acceleration"].number(-1000, 1000).value_or(0));
    const bool is_arc = flight.behavior == Behavior::arc;
    const double gravity_scale = fields["gravity_scale"].number(0, 20).value_or(is_arc ? 1 : 0);
    flight.gravity = fine_acceleration(gravity_scale * earth_gravity);
    flight.homing_acceleration =
        fine_acceleration(fields["homing_acceleration_magnitude"].number(0.1, 10000).value_or(0));
    flight.max_turn =
        from_degrees(fields["max_homing_angle_per_second"].number(0, 2700).value_or(180) / ticks_per_second);
    const bool hovers = flight.behavior == Behavior::delayed_homing;
    flight.hover = read_short_ticks(fields["hover_duration"]).value_or(Ticks{hovers ? ticks_per_second : 0});
    flight.lifetime = Ticks{fields["lifetime"].int32(1, 1800).value_or(3 * ticks_per_second)};
    flight.radius = read_effect_metres(fields["radius"], 0, 2).value_or(metre / 5);

    if (behavior && !choice) {
        return flight;
    }
    if (!flight.homes()) {
        refuse_idle_keys(fields, {"homing_acceleration_magnitude", "max_homing_angle_per_second"},
                         "a projectile that does not home");
    }
    if (!hovers) {
        refuse_idle_keys(fields, {"hover_duration"}, R"(a "behavior" other than "delayed_homing")");
    }
    if (is_arc) {
        refuse_idle_keys(fields, {"acceleration"}, "an arc, which only gravity acts on");
    }
    if (is_arc && flight.gravity == 0) {
        fields["gravity_scale"].error(R"(an arc needs a "gravity_scale" above 0, or it never comes down)");
    }
    return flight;
}

PatternEntry read_pattern_entry(const Value& table) {
    Fields fields{table};
    Fields rotation{fields["rotation_offset"]};
    const PatternEntry entry{.offset = read_effect_offset(fields["position_offset"]),
                             .yaw = from_degrees(rotation["yaw"].number(-360, 360).value_or(0)),
                             .pitch = from_degrees(rotation["pitch"].number(-90, 90).value_or(0)),
                             .delay = read_short_ticks(fields["spawn_delay"]).value_or(Ticks{})};
    rotation.finish();
    fields.finish();
    return entry;
}

std::vector<PatternEntry> read_listed_entries(Fields& fields, std::optional<std::int32_t> stated) {
    refuse_idle_keys(fields, {"radius", "height", "spacing", "cone_angle"}, R"(a pattern with no "generator")");
    const Value list = fields["pattern_entries"];
    const std::vector<Value> tables = list.list();
    const std::int32_t most = stated.value_or(max_pattern_size);
    if (std::ssize(tables) > most) {
        tables[most].error("this pattern has {} entries, but {} is {}", tables.size(),
                           stated ? R"(its "num_projectiles")" : "the limit", most);
    } else if (list.is(Node::Kind::list) && std::ssize(tables) < stated.value_or(1)) {
        list.error("this pattern has {} entries, but needs {}", tables.size(), stated.value_or(1));
    }
    std::vector<PatternEntry> entries(tables.size());
    std::ranges::transform(tables, entries.begin(), read_pattern_entry);
    entries.resize(std::min<std::size_t>(entries.size(), most));
    return entries;
}

std::vector<PatternEntry> read_pattern_entries(Fields& fields) {
    const Value generator = fields["generator"];
    const std::optional<std::size_t> choice = generator.choice({"circle", "line", "cone"});
    const std::optional<std::int32_t> count = fields["num_projectiles"].int32(1, max_pattern_size);
    const Length radius = read_effect_metres(fields["radius"], 0, farthest_effect).value_or(metre);
    const Length height = read_effect_metres(fields["height"], -farthest_effect, farthest_effect).value_or(0);
    const Length spacing = read_effect_metres(fields["spacing"], 0, farthest_effect).value_or(metre);
    const Yaw angle = from_degrees(fields["cone_angle"].number(0, 360).value_or(45));
    if (static_cast<bool>(generator) == static_cast<bool>(fields["pattern_entries"])) {
        fields.table().error(R"(a pattern needs one of "generator" and "pattern_entries")");
        return {};
    }
    if (!generator) {
        return read_listed_entries(fields, count);
    }
    if (!fields["num_projectiles"]) {
        generator.error(R"(a generator needs "num_projectiles")");
    }
    if (!choice || !count) {
        return {};
    }
    if (*choice == 0) {
        refuse_idle_keys(fields, {"spacing", "cone_angle"}, "a circle");
        return circle_pattern(*count, radius, height);
    }
    if (*choice == 1) {
        refuse_idle_keys(fields, {"radius", "cone_angle"}, "a line");
        if (spacing * (*count - 1) > from_metres(2 * farthest_effect)) {
            generator.error("this line is longer than the limit of {} m", 2 * farthest_effect);
        }
        return line_pattern(*count, spacing, height);
    }
    refuse_idle_keys(fields, {"radius", "spacing"}, "a cone");
    return cone_pattern(*count, angle, height);
}

ShotPattern read_shot_pattern(Fields& fields) {
    ShotPattern pattern{.entries = read_pattern_entries(fields),
                        .relative_to_caster = fields["relative_to_caster"].flag().value_or(true),
                        .share_homing_target = fields["share_homing_target"].flag().value_or(true)};
    const std::optional<Ticks> stagger = read_short_ticks(fields["stagger_delay"]);
    if (fields["use_staggered_spawn"].flag().value_or(stagger.has_value())) {
        for (std::int64_t i = 0; i < std::ssize(pattern.entries); ++i) {
            pattern.entries[i].delay += i * stagger.value_or(Ticks{3});
        }
    }
    const auto is_late = [](const PatternEntry& entry) { return entry.delay > std::chrono::minutes{1}; };
    if (std::ranges::any_of(pattern.entries, is_late)) {
        fields.table().error("this pattern takes longer than the limit of 1800 ticks");
    }
    return pattern;
}

template <typename Part>
void define_part(const Value& table, Names& names, Definitions<Part>& parts, auto read) {
    const ContentId id = names.declare(table);
    Fields fields{table};
    fields.require("id");
    Part part = table.is(Node::Kind::table) ? read(fields) : Part{};
    fields.finish();
    part.id = id;
    parts.add(std::move(part));
}

template <typename Part>
Part named_or_inline(const Value& value, Names& names, const Definitions<Part>& parts, auto read) {
    if (!value.is(Node::Kind::table)) {
        const ContentId id = names.resolve(value);
        return id ? *parts.find(id) : Part{};
    }
    Fields fields{value};
    Part part = read(fields);
    fields.finish();
    return part;
}

} // namespace

std::optional<Ticks> read_short_ticks(const Value& value) {
    const std::optional<std::int32_t> count = value.int32(0, 60 * ticks_per_second);
    return count ? std::optional{Ticks{*count}} : std::nullopt;
}

std::optional<Length> read_effect_metres(const Value& value, double min, double max) {
    const std::optional<double> metres = value.number(min, max);
    return metres ? std::optional{from_metres(*metres)} : std::nullopt;
}

void AbilityParts::doubt_everything() {
    area_names_.doubt_everything();
    projectile_names_.doubt_everything();
    pattern_names_.doubt_everything();
}

void AbilityParts::define_area(const Value& table) {
    define_part(table, area_names_, areas_, read_area_effect);
}

void AbilityParts::define_projectile(const Value& table) {
    define_part(table, projectile_names_, projectiles_, [&](Fields& fields) { return read_projectile(fields); });
}

void AbilityParts::define_pattern(const Value& table) {
    define_part(table, pattern_names_, patterns_, read_shot_pattern);
}

AreaDefinition AbilityParts::area(const Value& value) {
    return named_or_inline(value, area_names_, areas_, read_area_effect);
}

ProjectileDefinition AbilityParts::projectile(const Value& value) {
    return named_or_inline(value, projectile_names_, projectiles_,
                           [&](Fields& fields) { return read_projectile(fields); });
}

ShotPattern AbilityParts::pattern(const Value& value) {
    return named_or_inline(value, pattern_names_, patterns_, read_shot_pattern);
}

ProjectileDefinition AbilityParts::read_projectile(Fields& fields) {
    ProjectileDefinition projectile{.flight = read_flight(fields)};
    if (const Value burst = fields["burst"]) {
        projectile.burst = area(burst);
    }
    return projectile;
}

} // namespace wildkeep::content
