// What the tests of views ask about a client.
#pragma once

#include "support/game.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::test {

using Json = nlohmann::json;

inline std::vector<Json> received(const Client& client, std::string_view type) {
    std::vector<Json> messages;
    for (const std::string& text : client.traffic) {
        if (Json message = Json::parse(text); message["type"] == type) {
            messages.push_back(std::move(message));
        }
    }
    return messages;
}

/// The ticks of the frames whose `list` names an entity.
inline std::vector<std::int64_t> ticks_naming(const Client& client, const char* list, EntityId id) {
    std::vector<std::int64_t> ticks;
    for (const Json& frame : received(client, "frame")) {
        for (const Json& entry : frame.value(list, Json::array())) {
            if ((entry.is_object() ? entry["id"] : entry) == id) {
                ticks.push_back(frame["tick"]);
            }
        }
    }
    return ticks;
}

/// What is wrong with what a client holds, or nothing.
inline std::string audit_view(const World& world, const Client& client) {
    const Character& self = *world.entities.find<Character>(client.self);
    for (const Body* body : world.entities.near(self.place, 32 * metre)) {
        if (may_see(world, self, *body) && !client.seen.contains(body->id)) {
            return fmt::format("lacks {}", std::to_underlying(body->id));
        }
    }
    for (const auto& [id, held] : client.seen) {
        const Body* body = world.entities.find(id);
        if (body == nullptr || body->place.space != self.place.space || !may_see(world, self, *body) ||
            !within(body->place.position, self.place.position, 64 * metre)) {
            return fmt::format("should not hold {}", std::to_underlying(id));
        }
        const scenario::Sighting now = held.at(tick_number(world.now()));
        const auto* actor = Entities::as<Actor>(*body);
        const auto* drop = Entities::as<GroundDrop>(*body);
        if (std::abs(now.x - to_metres(body->place.position.x)) > 0.001 ||
            std::abs(now.y - to_metres(body->place.position.y)) > 0.001 || now.level != body->place.level ||
            now.name != display_name(world, *body) || (actor != nullptr && now.health != actor->health) ||
            (drop != nullptr && now.quantity != drop->stack.quantity)) {
            return fmt::format("is wrong about {}", std::to_underlying(id));
        }
    }
    const bool same_pack =
        std::ranges::equal(client.pack, self.pack, [](const scenario::Carried& held, const Stack& stack) {
            return held.id == stack.id && held.quantity == stack.quantity;
        });
    if (!same_pack || client.space != self.place.space.text()) {
        return "has the wrong pack or space";
    }
    return client.violations.empty() ? "" : client.violations.front();
}

} // namespace wildkeep::test
