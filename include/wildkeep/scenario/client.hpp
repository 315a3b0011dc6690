// A game client with no socket. It knows only what the server has sent it, so what it holds is what a player would see.
#pragma once

#include "wildkeep/core/ids.hpp"
#include "wildkeep/protocol/binary_reader.hpp"

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::scenario {

struct Reply {
    bool ok = false;
    std::string code; ///< Of an error.
    std::string text; ///< A command's output, or an error's message.
    std::string json;
};

struct Sighting {
    EntityId id{};
    std::string kind;
    std::string template_id;
    std::string name;
    std::int64_t tick = 0; ///< That x and y are for.
    double x = 0;
    double y = 0;
    double vx = 0;
    double vy = 0;
    std::int32_t level = 0;
    std::int32_t health = 0;
    std::int32_t quantity = 1;

    /// Moved on to a later tick at its last velocity.
    [[nodiscard]] Sighting at(std::int64_t later) const;
    [[nodiscard]] double distance_to(const Sighting& other) const { return std::hypot(x - other.x, y - other.y); }
};

struct Carried {
    ItemId id{};
    std::string template_id;
    std::int32_t quantity = 0;
    std::string name;
};

struct Client {
    ConnectionId connection{};
    EntityId self{};
    std::string token;
    std::string space;
    std::int64_t frames = 0;
    std::int64_t frame_tick = 0; ///< Of the newest frame.
    std::map<EntityId, Sighting> seen;
    std::vector<Carried> pack;
    std::map<EntityId, std::vector<Carried>> containers; ///< As it last heard of each.
    std::vector<std::string> heard;
    std::multimap<std::string, std::string> received; ///< Custom messages: the data of each as JSON, by name.
    std::map<std::int64_t, Reply> replies;
    std::int64_t dialogue_offer = 0; ///< 0 with no dialogue open.
    std::string dialogue;
    std::vector<std::string> choices;
    std::int64_t trade_offer = 0; ///< 0 with no trade open.
    std::map<EntityId, std::string> marks;
    std::optional<std::string> closed; ///< Why the server ended the connection.

    /// Frames that broke the protocol: an `enter` for what it held, or a `leave` or `update` for what it did not.
    std::vector<std::string> violations;

    bool records = false;
    std::vector<std::string> traffic; ///< Every message as JSON, while `records` is set.

    std::optional<protocol::BinaryReader> binary; ///< If the connection asked for binary frames.
    std::size_t bytes_received = 0;

    void receive(const std::string& bytes);

    [[nodiscard]] std::int64_t carries(std::string_view template_id) const;

    /// What it sees of a template, or the player of that name, nearest first.
    [[nodiscard]] std::vector<Sighting> sees(std::string_view what, std::int64_t tick) const;
};

} // namespace wildkeep::scenario
