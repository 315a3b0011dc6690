#include "host/text/gmcp.hpp"

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/text.hpp"
#include "wildkeep/views/sheet.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/known_abilities.hpp"

namespace wildkeep::host {

namespace {

std::string gmcp_vitals(const World& world, const Character& self) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("hp", self.health).field("maxhp", self.max_health).field("level", self.level);
    for (const protocol::ResourceState& resource : resource_states(world, self)) {
        json.field(resource.id.text(), static_cast<std::int32_t>(resource.value))
            .field(fmt::format("max{}", resource.id), resource.max);
    }
    json.end_object();
    return protocol::encode(protocol::Facts{"Char.Vitals", std::move(out)});
}

/// Whether the tick has changed its gear, its level or anything else on its sheet.
bool has_new_sheet(const World& world, const Character& self) {
    const Change* change = world.entities.change_of(self);
    return change != nullptr && (change->aspects & (Change::sheet | Change::pack)) != 0;
}

std::string gmcp_items(const World& world, const Character& self) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("location", "inv").key("items").begin_array();
    for (const protocol::PackItem& item : pack_items(*world.catalog, self.pack)) {
        json.begin_object().field("id", std::to_underlying(item.id)).field("name", plain_text(item.display_name));
        json.field("template", plain_text(item.template_id)).field("quantity", item.quantity).end_object();
    }
    json.end_array().end_object();
    return protocol::encode(protocol::Facts{"Char.Items.List", std::move(out)});
}

/// A MUD client has no ticks, so each has its `seconds` left in place of `ends_at`.
std::string gmcp_effects(const World& world, const Character& self) {
    std::string out;
    JsonWriter json{out};
    json.begin_array();
    for (protocol::EffectState effect : effect_states(*world.catalog, self, /*in_detail=*/true)) {
        const std::optional<Tick> ends_at = std::exchange(effect.ends_at, {});
        protocol::write_fields(json.begin_object(), effect);
        if (ends_at) {
            json.field("seconds", seconds_to_wait(world, *ends_at));
        }
        json.end_object();
    }
    json.end_array();
    return out;
}

std::string gmcp_room(const World& world, const Character& self) {
    const RoomFacts room = room_facts(world, self);
    const CellPos cell = self.place.cell();
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("num", room.number).field("id", plain_text(room.id)).field("name", plain_text(room.name));
    json.field("area", plain_text(room.area)).field("environment", plain_text(room.terrain));
    json.key("coord").begin_object().field("x", cell.x).field("y", cell.y).field("z", cell.level).end_object();
    json.key("exits").begin_object();
    for (const RoomFacts::Way& way : room.exits) {
        json.field(plain_text(way.abbreviation), way.leads_to);
    }
    json.end_object().end_object();
    return protocol::encode(protocol::Facts{"Room.Info", std::move(out)});
}

} // namespace

void add_gmcp_updates(const World& world, const Session& session, const Character& self, bool at_rest,
                      std::vector<std::string>& messages) {
    TextClient& client = *session.text;
    std::vector vitals{self.health, self.max_health, self.level};
    for (const protocol::ResourceState& resource : resource_states(world, self)) {
        vitals.insert(vitals.end(), {static_cast<std::int32_t>(resource.value), resource.max});
    }
    if (std::exchange(client.vitals, vitals) != vitals) {
        messages.push_back(gmcp_vitals(world, self));
    }
    const auto tell_if_new = [&](std::string_view package, const std::string& json) {
        if (std::exchange(client.status[package], json) != json) {
            messages.push_back(protocol::encode(protocol::Facts{std::string{package}, json}));
        }
    };
    if (client.status.empty() || has_new_sheet(world, self)) {
        tell_if_new("Char.Status", protocol::json_of(character_sheet(*world.catalog, self)));
        tell_if_new("Char.Effects", gmcp_effects(world, self));
    }
    if (std::exchange(client.pack_changed_at, session.pack_changed_at) != session.pack_changed_at) {
        messages.push_back(gmcp_items(world, self));
    }
    if (at_rest && std::exchange(client.room_told_at, self.place) != self.place) {
        messages.push_back(gmcp_room(world, self));
    }
}

} // namespace wildkeep::host
