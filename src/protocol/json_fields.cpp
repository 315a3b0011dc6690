#include "protocol/json_fields.hpp"

#include "wildkeep/protocol/units.hpp"

#include <array>

namespace wildkeep::protocol {

namespace {

constexpr std::array kind_names{"player", "npc", "drop", "node"};

void write_props(JsonWriter& json, const Props& props) {
    if (props.empty()) {
        return;
    }
    json.key("props").begin_object();
    for (const auto& prop : props) {
        std::visit([&](const auto& value) { json.field(prop.first, value); }, prop.second);
    }
    json.end_object();
}

} // namespace

void write_state(JsonWriter& json, const EntityUpdate& state) {
    json.field("id", std::to_underlying(state.id));
    json.field("x", wire_metres(state.position.x)).field("y", wire_metres(state.position.y));
    json.field("z", wire_metres(state.z)).field("level", state.level);
    json.field("vx", wire_speed(state.velocity.x)).field("vy", wire_speed(state.velocity.y));
    json.field("yaw", wire_radians(state.yaw));
    if (state.vitals) {
        json.field("health", state.vitals->health).field("max_health", state.vitals->max_health);
        json.field("character_level", state.vitals->level);
    }
    if (state.quantity) {
        json.field("quantity", *state.quantity);
    }
}

void write_essentials(JsonWriter& json, const EntityEntry& entry) {
    write_state(json, entry.state);
    json.field("kind", kind_names.at(std::to_underlying(entry.kind))).field("display_name", entry.display_name);
    if (entry.state.vitals) {
        json.field("name", entry.display_name);
    }
    if (entry.kind != EntityKind::player) {
        json.field("template_id", entry.template_id);
    }
}

void write_extras(JsonWriter& json, const EntityEntry& entry) {
    if (entry.owner != EntityId::none) {
        json.field("owner", std::to_underlying(entry.owner)).field("free_at", tick_number(entry.free_at));
    }
    if (entry.owner != EntityId::none && !entry.shared_with.empty()) {
        json.key("shared_with").begin_array();
        for (const EntityId member : entry.shared_with) {
            json.value(std::to_underlying(member));
        }
        json.end_array();
    }
    write_props(json, entry.props);
    if (entry.locked) {
        json.field("container", true).field("locked", *entry.locked);
    }
    if (!entry.equipment.empty()) {
        json.key("equipment").begin_array();
        for (const Worn& worn : entry.equipment) {
            json.begin_object()
                .field("template_id", worn.template_id)
                .field("display_name", worn.display_name)
                .end_object();
        }
        json.end_array();
    }
    if (!entry.stance.empty()) {
        json.field("stance", entry.stance);
    }
    if (!entry.tier.empty()) {
        json.field("tier", entry.tier);
    }
    if (entry.hire_cost) {
        json.field("hire_cost", *entry.hire_cost);
    }
    if (entry.employer != EntityId::none) {
        json.field("employer", std::to_underlying(entry.employer));
    }
}

void write_pack(JsonWriter& json, std::string_view key, std::span<const PackItem> items) {
    json.key(key).begin_array();
    for (const PackItem& item : items) {
        json.begin_object().field("id", std::to_underlying(item.id)).field("template_id", item.template_id);
        json.field("display_name", item.display_name).field("quantity", item.quantity);
        write_props(json, item.props);
        if (!item.slot.empty()) {
            json.field("slot", item.slot).field("worn", item.worn);
        }
        if (!item.bonuses.empty()) {
            json.field("bonuses", item.bonuses);
        }
        (item.usable ? json.field("usable", true) : json).end_object();
    }
    json.end_array();
}

} // namespace wildkeep::protocol
