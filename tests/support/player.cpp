#include "support/player.hpp"

#include <chrono>
#include <cmath>

namespace wildkeep::test {

Player::Player(std::uint16_t port, Json request) : socket(open_websocket(port)) {
    welcome = act(std::move(request));
}

Json Player::attempt(Json request) {
    request["id"] = ++last_request_;
    socket.send(request.dump());
    while (true) {
        Json message = read_message();
        if (message.at("type") == "reply" && message.value("id", 0) == last_request_) {
            return message;
        }
    }
}

Json Player::act(Json request) {
    const std::string op = request.at("op");
    Json reply = attempt(std::move(request));
    if (reply.at("ok") != true) {
        throw std::runtime_error(op + " failed: " + reply.dump());
    }
    return reply;
}

void Player::read_until(const std::function<bool()>& happened) {
    // Pings and wandering NPCs keep a connection busy for ever, so the socket's own patience is not enough.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!happened()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("what the player waited for did not happen in a minute");
        }
        act({{"op", "ping"}});
    }
}

void Player::walk_to(double x, double y) {
    act({{"op", "move"}, {"x", x}, {"y", y}});
    read_until([&] {
        const Json& self = seen.at(welcome.at("entity"));
        const bool still = self.at("vx") == 0 && self.at("vy") == 0;
        return still && std::hypot(self.at("x").get<double>() - x, self.at("y").get<double>() - y) < 0.01;
    });
}

std::string Player::farewell() {
    try {
        while (true) {
            read_message();
        }
    } catch (const Disconnected&) {
        return closing_;
    }
}

const Json* Player::drop_of(std::string_view template_id) const {
    for (const auto& [id, entity] : seen) {
        if (entity.at("kind") == "drop" && entity.at("template_id").get<std::string>() == template_id) {
            return &entity;
        }
    }
    return nullptr;
}

Holdings Player::holdings() const {
    Holdings totals;
    for (const Json& stack : pack) {
        totals[stack.at("template_id")] += stack.at("quantity").get<std::int64_t>();
    }
    return totals;
}

Json Player::read_message() {
    const std::optional<std::string> text = socket.receive();
    if (!text) {
        throw Disconnected{};
    }
    Json message = Json::parse(*text);
    if (message.at("type") == "frame") {
        apply_frame(message);
    } else if (message.at("type") == "space") {
        space = message.at("id");
    } else if (message.contains("closing")) {
        closing_ = message.at("closing");
    }
    return message;
}

void Player::apply_frame(const Json& frame) {
    tick = frame.at("tick");
    pack = frame.value("pack", pack);
    for (const Json& id : frame.value("leave", Json::array())) {
        seen.erase(id.get<std::int64_t>());
    }
    for (Json& entity : frame.value("enter", Json::array())) {
        entity["since"] = tick;
        seen[entity.at("id")] = entity;
    }
    for (const Json& change : frame.value("update", Json::array())) {
        seen.at(change.at("id")).update(change);
    }
}

Json login_request(const std::string& name, const std::string& password) {
    return {{"op", "login"}, {"name", name}, {"password", password}};
}

} // namespace wildkeep::test
