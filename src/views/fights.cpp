#include "views/fights.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/protocol/events.hpp"

namespace wildkeep::views {

using protocol::Encoding;

namespace {

std::string fight_event(Encoding encoding, std::string_view kind, auto write_fields) {
    std::string text;
    JsonWriter json{text};
    write_fields(json.begin_object().field("kind", kind));
    json.end_object();
    return protocol::encode_event(encoding, std::move(text));
}

} // namespace

std::string encode_fight(Encoding encoding, const World& /*world*/, const event::Hit& hit) {
    return protocol::encode_hit(encoding, hit.source, hit.target, hit.damage);
}

std::string encode_fight(Encoding encoding, const World& /*world*/, const event::Death& death) {
    return protocol::encode_death(encoding, death.target);
}

std::string encode_fight(Encoding encoding, const World& world, const event::CastBegan& cast) {
    const Ability* ability = world.catalog->abilities->all.find(cast.ability);
    return protocol::encode_cast(encoding,
                                 {.source = cast.caster,
                                  .target = cast.target,
                                  .ability = cast.ability.text(),
                                  .name = ability != nullptr ? std::string_view{ability->name} : cast.ability.text(),
                                  .yaw = cast.yaw,
                                  .lands_at = cast.lands_at,
                                  .ends_at = cast.ends_at,
                                  .ready_at = cast.ready_at});
}

std::string encode_fight(Encoding encoding, const World& /*world*/, const event::CastInterrupted& cast) {
    return fight_event(encoding, "interrupt",
                       [&](JsonWriter& json) { json.field("source", std::to_underlying(cast.caster)); });
}

std::string encode_fight(Encoding encoding, const World& /*world*/, const event::Staggered& staggered) {
    return fight_event(encoding, "stagger", [&](JsonWriter& json) {
        json.field("target", std::to_underlying(staggered.target));
        json.field("ends_at", tick_number(staggered.until));
    });
}

std::string encode_fight(Encoding encoding, const World& /*world*/, const event::AreaPlaced& area) {
    const AreaShape& figure = area.figure;
    return protocol::encode_area(encoding, {.source = area.caster,
                                            .ability = area.ability.text(),
                                            .shape = std::to_underlying(figure.shape),
                                            .origin = {area.origin.x, area.origin.y, area.origin.z},
                                            .level = area.level,
                                            .yaw = area.yaw,
                                            .angle = figure.angle,
                                            .size = {figure.range, figure.thickness, figure.height},
                                            .lands_at = area.lands_at,
                                            .ends_at = area.ends_at,
                                            .by_player = area.by_player});
}

std::string encode_fight(Encoding encoding, const World& world, const event::ProjectileFlew& flew) {
    return protocol::encode_shot(encoding, {.id = flew.projectile,
                                            .look = flew.look.text(),
                                            .tick = world.now(),
                                            .lasts = std::max(Ticks{}, flew.ends_at - world.now()),
                                            .position = {flew.position.x, flew.position.y, flew.position.z},
                                            .velocity = {flew.velocity.x, flew.velocity.y, flew.velocity.z},
                                            .gravity = flew.gravity,
                                            .radius = flew.radius,
                                            .level = flew.level,
                                            .by_player = flew.by_player});
}

std::string encode_fight(Encoding encoding, const World& /*world*/, const event::ProjectileEnded& ended) {
    return protocol::encode_shot_end(encoding, ended.projectile,
                                     {ended.position.x, ended.position.y, ended.position.z});
}

std::string encode_batch(Encoding encoding, const World& world, std::span<const Event* const> events) {
    std::string joined;
    const auto add = [&](const BatchedEvent auto& happened) {
        if (encoding == Encoding::json && !joined.empty()) {
            joined += ',';
        }
        joined += encode_fight(encoding, world, happened);
    };
    for (const Event* event : events) {
        std::visit(Overloaded{add, [](const auto& /*no batched_events*/) {}}, *event);
    }
    return joined;
}

} // namespace wildkeep::views
