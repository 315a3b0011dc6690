#include "wildkeep/protocol/events.hpp"

#include "protocol/binary_layout.hpp"
#include "protocol/binary_writer.hpp"
#include "protocol/json_fields.hpp"
#include "wildkeep/protocol/units.hpp"

namespace wildkeep::protocol {

namespace {

constexpr std::size_t ample_for_numbers = 48;

void put_triple(std::string& out, const std::array<Length, 3>& lengths) {
    for (const Length length : lengths) {
        put_int(out, length);
    }
}

void write_triple(JsonWriter& json, const std::array<const char*, 3>& keys, const std::array<Length, 3>& lengths) {
    for (std::size_t axis = 0; axis < keys.size(); ++axis) {
        json.field(keys.at(axis), wire_metres(lengths.at(axis)));
    }
}

void write_id_if_any(JsonWriter& json, std::string_view key, EntityId entity) {
    if (entity != EntityId::none) {
        json.field(key, std::to_underlying(entity));
    }
}

} // namespace

std::string encode_hit(Encoding encoding, EntityId source, EntityId target, std::int32_t damage) {
    std::string out;
    if (encoding == Encoding::json) {
        JsonWriter json{out};
        json.begin_object().field("kind", "hit").field("source", std::to_underlying(source));
        json.field("target", std::to_underlying(target)).field("damage", damage).end_object();
    } else {
        put_byte(out, std::to_underlying(layout::EventForm::hit));
        put_uint(out, std::to_underlying(source));
        put_uint(out, std::to_underlying(target));
        put_int(out, damage);
    }
    return out;
}

std::string encode_death(Encoding encoding, EntityId target) {
    std::string out;
    if (encoding == Encoding::json) {
        JsonWriter{out}.begin_object().field("kind", "death").field("target", std::to_underlying(target)).end_object();
    } else {
        put_byte(out, std::to_underlying(layout::EventForm::death));
        put_uint(out, std::to_underlying(target));
    }
    return out;
}

std::string encode_shot(Encoding encoding, const Shot& shot) {
    std::string out;
    if (encoding == Encoding::json) {
        JsonWriter json{out};
        json.begin_object().field("kind", "shot").field("id", shot.id).field("look", shot.look);
        json.field("tick", tick_number(shot.tick)).field("ends_at", tick_number(shot.tick + shot.lasts));
        write_triple(json, {"x", "y", "z"}, shot.position);
        write_triple(json, {"vx", "vy", "vz"}, shot.velocity);
        json.field("gravity", wire_metres(shot.gravity)).field("radius", wire_metres(shot.radius));
        json.field("level", shot.level).field("by_player", shot.by_player).end_object();
        return out;
    }
    out.reserve(ample_for_numbers + shot.look.size());
    put_byte(out, std::to_underlying(layout::EventForm::shot));
    put_uint(out, shot.id);
    put_text(out, shot.look);
    put_uint(out, tick_number(shot.tick));
    put_uint(out, shot.lasts.count());
    put_triple(out, shot.position);
    put_triple(out, shot.velocity);
    put_triple(out, {shot.gravity, shot.radius, shot.level});
    put_byte(out, shot.by_player ? 1 : 0);
    return out;
}

std::string encode_shot_end(Encoding encoding, std::uint32_t id, std::array<Length, 3> position) {
    std::string out;
    if (encoding == Encoding::json) {
        JsonWriter json{out};
        write_triple(json.begin_object().field("kind", "shot_end").field("id", id), {"x", "y", "z"}, position);
        json.end_object();
    } else {
        put_byte(out, std::to_underlying(layout::EventForm::shot_end));
        put_uint(out, id);
        put_triple(out, position);
    }
    return out;
}

std::string encode_cast(Encoding encoding, const WindUp& cast) {
    std::string out;
    if (encoding == Encoding::json) {
        JsonWriter json{out};
        write_id_if_any(json.begin_object().field("kind", "cast"), "source", cast.source);
        write_id_if_any(json, "target", cast.target);
        json.field("ability", cast.ability).field("name", cast.name).field("yaw", wire_radians(cast.yaw));
        json.field("lands_at", tick_number(cast.lands_at)).field("ends_at", tick_number(cast.ends_at));
        json.field("ready_at", tick_number(cast.ready_at)).end_object();
        return out;
    }
    out.reserve(ample_for_numbers + cast.ability.size() + cast.name.size());
    put_byte(out, std::to_underlying(layout::EventForm::cast));
    put_uint(out, std::to_underlying(cast.source));
    put_uint(out, std::to_underlying(cast.target));
    put_text(out, cast.ability);
    put_text(out, cast.name);
    put_int(out, std::to_underlying(cast.yaw));
    for (const Tick tick : {cast.lands_at, cast.ends_at, cast.ready_at}) {
        put_uint(out, tick_number(tick));
    }
    return out;
}

std::string encode_area(Encoding encoding, const AreaWarning& area) {
    std::string out;
    if (encoding == Encoding::json) {
        JsonWriter json{out};
        write_id_if_any(json.begin_object().field("kind", "area"), "source", area.source);
        json.field("ability", area.ability).field("shape", shape_names.at(area.shape));
        write_triple(json, {"x", "y", "z"}, area.origin);
        json.field("level", area.level).field("yaw", wire_radians(area.yaw)).field("angle", wire_radians(area.angle));
        write_triple(json, {"range", "thickness", "height"}, area.size);
        json.field("lands_at", tick_number(area.lands_at)).field("ends_at", tick_number(area.ends_at));
        json.field("by_player", area.by_player).end_object();
        return out;
    }
    out.reserve(ample_for_numbers + area.ability.size());
    put_byte(out, std::to_underlying(layout::EventForm::area));
    put_uint(out, std::to_underlying(area.source));
    put_text(out, area.ability);
    put_uint(out, area.shape);
    put_triple(out, area.origin);
    put_triple(out, {area.level, std::to_underlying(area.yaw), std::to_underlying(area.angle)});
    put_triple(out, area.size);
    put_uint(out, tick_number(area.lands_at));
    put_uint(out, tick_number(area.ends_at));
    put_byte(out, area.by_player ? 1 : 0);
    return out;
}

std::string encode_event(Encoding encoding, std::string json) {
    if (encoding == Encoding::json) {
        return json;
    }
    std::string out;
    put_byte(out, std::to_underlying(layout::EventForm::json));
    put_text(out, json);
    return out;
}

} // namespace wildkeep::protocol
