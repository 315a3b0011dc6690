#include "wildkeep/scenario/client.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/core/tick.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace wildkeep::scenario {

namespace {

using Json = nlohmann::json;

const Json& list_in(const Json& message, const char* key) {
    static const Json empty = Json::array();
    return message.contains(key) ? message[key] : empty;
}

void apply_state(Sighting& sighting, const Json& state, std::int64_t tick) {
    sighting.tick = tick;
    sighting.x = state.at("x");
    sighting.y = state.at("y");
    sighting.vx = state.at("vx");
    sighting.vy = state.at("vy");
    sighting.level = state.at("level");
    sighting.health = state.value("health", sighting.health);
    sighting.quantity = state.value("quantity", sighting.quantity);
}

std::vector<Carried> read_stacks(const Json& items) {
    std::vector<Carried> stacks;
    for (const Json& item : items) {
        stacks.push_back({item.at("id"), item.at("template_id"), item.at("quantity"), item.at("display_name")});
    }
    return stacks;
}

void apply_frame(Client& client, const Json& frame) {
    const std::int64_t tick = frame.at("tick");
    ++client.frames;
    client.frame_tick = tick;
    const auto violation = [&](std::string_view what, EntityId id) {
        client.violations.push_back(fmt::format("tick {}: {} {}", tick, what, std::to_underlying(id)));
    };
    for (const Json& id : list_in(frame, "leave")) {
        if (client.seen.erase(id.get<EntityId>()) == 0) {
            violation("leave of unknown", id.get<EntityId>());
        }
    }
    for (const Json& entry : list_in(frame, "enter")) {
        Sighting sighting{entry.at("id"), entry.at("kind"), entry.value("template_id", ""), entry.at("display_name")};
        apply_state(sighting, entry, tick);
        if (!client.seen.insert_or_assign(sighting.id, sighting).second) {
            violation("second enter of", sighting.id);
        }
    }
    for (const Json& update : list_in(frame, "update")) {
        const EntityId id = update.at("id");
        if (const auto found = client.seen.find(id); found != client.seen.end()) {
            apply_state(found->second, update, tick);
        } else {
            violation("update of unknown", id);
        }
    }
    if (frame.contains("marks")) {
        client.marks.clear();
        for (const Json& mark : frame["marks"]) {
            client.marks[mark.at("id")] = mark.at("mark");
        }
    }
    if (frame.contains("pack")) {
        client.pack = read_stacks(frame["pack"]);
    }
}

void apply_dialogue(Client& client, const Json& json) {
    client.dialogue_offer = json.value("offer", std::int64_t{0});
    client.dialogue = json.value("text", "");
    client.choices.clear();
    for (const Json& choice : json.at("choices")) {
        client.choices.push_back(choice.at("text"));
    }
}

void apply_reply(Client& client, const Json& json, const std::string& message) {
    Reply reply{.ok = json.at("ok"), .text = json.value("text", ""), .json = message};
    if (!reply.ok) {
        reply.code = json.at("error").at("code");
        reply.text = json.at("error").at("message");
    }
    if (json.contains("items") && json.contains("entity")) {
        client.containers[json["entity"]] = read_stacks(json["items"]);
    }
    if (json.contains("token")) {
        client.self = json.value("entity", client.self);
        client.token = json.at("token");
    }
    if (json.contains("id") && !client.replies.emplace(json["id"], std::move(reply)).second) {
        client.violations.push_back("second reply: " + message);
    }
}

} // namespace

Sighting Sighting::at(std::int64_t later) const {
    const double seconds = static_cast<double>(later - tick) / ticks_per_second;
    Sighting moved = *this;
    moved.tick = later;
    moved.x += vx * seconds;
    moved.y += vy * seconds;
    return moved;
}

void Client::receive(const std::string& bytes) {
    bytes_received += bytes.size();
    const Result<std::string> text = binary ? binary->to_json(bytes) : bytes;
    if (!text) {
        violations.push_back("unreadable frame: " + text.error().message);
        return;
    }
    const std::string& message = *text;
    if (records) {
        traffic.push_back(message);
    }
    const Json json = Json::parse(message);
    const std::string type = json.at("type");
    if (type == "frame") {
        apply_frame(*this, json);
    } else if (type == "reply") {
        apply_reply(*this, json, message);
    } else if (type == "message") {
        heard.push_back(json.at("text"));
    } else if (type == "custom") {
        received.emplace(json.at("name"), json.at("data").dump());
    } else if (type == "container") {
        containers[json.at("id")] = read_stacks(json.at("items"));
    } else if (type == "dialogue") {
        apply_dialogue(*this, json);
    } else if (type == "trade") {
        trade_offer = json.value("offer", std::int64_t{0});
    } else if (type == "space") {
        space = json.at("id");
    }
}

std::int64_t Client::carries(std::string_view template_id) const {
    std::int64_t quantity = 0;
    for (const Carried& item : pack) {
        quantity += item.template_id == template_id ? item.quantity : 0;
    }
    return quantity;
}

std::vector<Sighting> Client::sees(std::string_view what, std::int64_t tick) const {
    std::vector<Sighting> found;
    for (const auto& [id, sighting] : seen) {
        if (sighting.kind == "player" ? lower_case(sighting.name) == lower_case(what) : sighting.template_id == what) {
            found.push_back(sighting.at(tick));
        }
    }
    if (const auto own = seen.find(self); own != seen.end()) {
        const Sighting here = own->second.at(tick);
        std::ranges::sort(found, {}, [&](const Sighting& other) {
            return std::tuple{other.level != here.level, other.distance_to(here), other.id};
        });
    }
    return found;
}

} // namespace wildkeep::scenario
