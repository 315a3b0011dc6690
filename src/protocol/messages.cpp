#include "wildkeep/protocol/messages.hpp"

#include "protocol/units.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/overloaded.hpp"

#include <array>

namespace wildkeep::protocol {

namespace {

using std::to_underlying;

constexpr std::array kind_names{"player", "npc", "drop", "node"};
constexpr std::array channel_names{"game", "announcement", "staff", "system"};
constexpr std::array closing_names{"shutdown", "replaced", "kicked", "banned", "logout", "timeout"};

void write_state(JsonWriter& json, const EntityUpdate& state) {
    json.field("id", to_underlying(state.id));
    json.field("x", wire_metres(state.position.x)).field("y", wire_metres(state.position.y));
    json.field("z", wire_metres(state.z)).field("level", state.level);
    json.field("vx", wire_speed(state.velocity.x)).field("vy", wire_speed(state.velocity.y));
    json.field("yaw", static_cast<double>(to_underlying(state.yaw)) / yaw_per_radian);
    if (state.vitals) {
        json.field("health", state.vitals->health).field("max_health", state.vitals->max_health);
        json.field("character_level", state.vitals->level);
    }
    if (state.quantity) {
        json.field("quantity", *state.quantity);
    }
}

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

/// What only some entities have.
void write_extras(JsonWriter& json, const EntityEntry& entry) {
    if (entry.owner != EntityId::none) {
        json.field("owner", to_underlying(entry.owner)).field("free_at", tick_number(entry.free_at));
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
    if (entry.hire_cost) {
        json.field("hire_cost", *entry.hire_cost);
    }
    if (entry.employer != EntityId::none) {
        json.field("employer", to_underlying(entry.employer));
    }
}

void write_pack(JsonWriter& json, std::string_view key, std::span<const PackItem> items) {
    json.key(key).begin_array();
    for (const PackItem& item : items) {
        json.begin_object().field("id", to_underlying(item.id)).field("template_id", item.template_id);
        json.field("display_name", item.display_name).field("quantity", item.quantity);
        write_props(json, item.props);
        (item.usable ? json.field("usable", true) : json).end_object();
    }
    json.end_array();
}

void write_listing(JsonWriter& json, const PackListing& listing) {
    write_pack(json, "items", listing.items);
    json.field("capacity", listing.capacity);
}

void write_welcome(JsonWriter& json, const Welcome& welcome) {
    json.field("entity", to_underlying(welcome.entity)).field("token", welcome.token);
    json.field("name", welcome.name).field("role", name_of(welcome.role));
    json.field("protocol", version).field("tick", tick_number(welcome.tick)).field("tick_rate", ticks_per_second);
    json.field("speed", wire_speed(welcome.speed)).field("space", welcome.space).field("world", welcome.world);
}

void write_body(JsonWriter& json, const ReplyBody& body) {
    std::visit(
        Overloaded{[](std::monostate) {}, //
                   [&](const Welcome& welcome) { write_welcome(json, welcome); },
                   [&](const Pong& pong) { json.field("tick", tick_number(pong.tick)); },
                   [&](const PickedUp& taken) {
                       json.field("template_id", taken.template_id).field("display_name", taken.display_name);
                       json.field("quantity", taken.quantity);
                   },
                   [&](const Dropped& dropped) { json.field("entity", to_underlying(dropped.entity)); },
                   [&](const PackListing& pack) { write_listing(json, pack); },
                   [&](const Opened& opened) {
                       json.field("entity", to_underlying(opened.entity)).field("display_name", opened.display_name);
                       write_listing(json, opened.contents);
                   },
                   [&](const Begun& begun) { json.field("ticks", begun.takes.count()); },
                   [&](const CommandOutput& output) { json.field("text", output.text); }},
        body);
}

JsonWriter begin_message(std::string& out, std::string_view channel, std::string_view text) {
    JsonWriter json{out};
    json.begin_object().field("type", "message").field("channel", channel).field("text", text);
    return json;
}

} // namespace

void FrameParts::leave(EntityId id) {
    JsonWriter{leave_}.value(to_underlying(id));
}

void FrameParts::enter(const EntityEntry& entry) {
    JsonWriter json{enter_};
    write_state(json.begin_object(), entry.state);
    json.field("kind", kind_names.at(to_underlying(entry.kind))).field("display_name", entry.display_name);
    if (entry.state.vitals) {
        json.field("name", entry.display_name);
    }
    if (entry.kind != EntityKind::player) {
        json.field("template_id", entry.template_id);
    }
    write_extras(json, entry);
    json.end_object();
}

void FrameParts::update(const EntityUpdate& update) {
    JsonWriter json{update_};
    write_state(json.begin_object(), update);
    json.end_object();
}

void FrameParts::hit(EntityId source, EntityId target, std::int32_t damage) {
    JsonWriter json{events_};
    json.begin_object().field("kind", "hit").field("source", to_underlying(source));
    json.field("target", to_underlying(target)).field("damage", damage).end_object();
}

void FrameParts::death(EntityId target) {
    JsonWriter{events_}.begin_object().field("kind", "death").field("target", to_underlying(target)).end_object();
}

void FrameParts::append_updates(const FrameParts& other) {
    JsonWriter{update_}.raw(other.update_);
}

void FrameParts::append_events(const FrameParts& other) {
    JsonWriter{events_}.raw(other.events_);
}

bool FrameParts::empty() const {
    return leave_.empty() && enter_.empty() && update_.empty() && events_.empty();
}

void FrameParts::clear() {
    leave_.clear();
    enter_.clear();
    update_.clear();
    events_.clear();
}

std::string FrameParts::encode(Tick tick, std::optional<RequestId> ack,
                               const std::optional<std::vector<PackItem>>& pack) const {
    constexpr std::size_t envelope = 128;
    std::string out;
    out.reserve(envelope + leave_.size() + enter_.size() + update_.size() + events_.size());
    JsonWriter json{out};
    const auto write_list = [&](std::string_view key, const std::string& list) {
        if (!list.empty()) {
            json.key(key).begin_array().raw(list).end_array();
        }
    };
    json.begin_object().field("type", "frame").field("tick", tick_number(tick));
    if (ack) {
        json.field("ack", to_underlying(*ack));
    }
    write_list("leave", leave_);
    write_list("enter", enter_);
    write_list("update", update_);
    write_list("events", events_);
    if (pack) {
        write_pack(json, "pack", *pack);
    }
    json.end_object();
    return out;
}

std::string encode_reply(std::optional<RequestId> id, const Result<ReplyBody>& result) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", "reply");
    if (id) {
        json.field("id", to_underlying(*id));
    }
    json.field("ok", result.has_value());
    if (result) {
        write_body(json, *result);
    } else {
        json.key("error").begin_object().field("code", name_of(result.error().code));
        json.field("message", result.error().message).end_object();
    }
    json.end_object();
    return out;
}

std::string_view name_of(Closing closing) {
    return closing_names.at(to_underlying(closing));
}

std::string encode_message(Channel channel, std::string_view text) {
    std::string out;
    begin_message(out, channel_names.at(to_underlying(channel)), text).end_object();
    return out;
}

std::string encode_speech(EntityId speaker, std::string_view text, std::string_view said) {
    std::string out;
    JsonWriter json = begin_message(out, "say", text);
    json.field("speaker", to_underlying(speaker)).field("said", said).end_object();
    return out;
}

std::string encode_container(EntityId container, std::span<const PackItem> items) {
    std::string out;
    JsonWriter json{out};
    write_pack(json.begin_object().field("type", "container").field("id", to_underlying(container)), "items", items);
    json.end_object();
    return out;
}

std::string encode_closing(Closing closing, std::string_view text) {
    std::string out;
    begin_message(out, "system", text).field("closing", name_of(closing)).end_object();
    return out;
}

} // namespace wildkeep::protocol
