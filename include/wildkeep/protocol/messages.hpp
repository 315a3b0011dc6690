// What the server sends, as typed values and their JSON. docs/protocol.md gives the meaning of each field.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/prose.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/request.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace wildkeep::protocol {

struct PackItem {
    ItemId id{};
    std::string template_id;
    std::string display_name;
    std::int32_t quantity = 0;
    Props props;
    bool usable = false;
    std::string slot; ///< Empty for what cannot be worn.
    bool worn = false;
    std::string bonuses;
};

struct Welcome {
    EntityId entity{};
    std::string token;
    std::string name;
    Role role{};
    Tick tick;
    Length speed = 0;
    std::string space;
    std::string world;
};

struct Pong {
    Tick tick;
};

struct PickedUp {
    std::string template_id;
    std::string display_name;
    std::int32_t quantity = 0;
};

struct Dropped {
    EntityId entity{};
};

struct PackListing {
    std::vector<PackItem> items;
    std::int32_t capacity = 0;
};

struct Opened {
    EntityId entity{};
    std::string display_name;
    PackListing contents;
};

struct Begun {
    Ticks takes{};
};

struct CommandOutput {
    std::string text;
    std::vector<Span> spans; ///< The same text with its styles and links, if it has any.
};

struct NewToken {
    std::string token;
};

using ReplyBody =
    std::variant<std::monostate, Welcome, Pong, PickedUp, Dropped, PackListing, Opened, Begun, CommandOutput, NewToken>;

std::string encode_reply(std::optional<RequestId> id, const Result<ReplyBody>& result);

enum class Channel : std::uint8_t { game, announcement, staff, system };

/// Why the server ends a connection.
enum class Closing : std::uint8_t { shutdown, replaced, kicked, banned, logout, timeout, maintenance, revoked };

std::string_view name_of(Closing closing);

std::string encode_message(Channel channel, std::string_view text);
std::string encode_message(Channel channel, const Prose& prose);
std::string encode_speech(EntityId speaker, std::string_view text, std::string_view said);
std::string encode_container(EntityId container, std::span<const PackItem> items);
std::string encode_storage(std::string_view name, std::span<const PackItem> items);
std::string encode_closing(Closing closing, std::string_view text);

} // namespace wildkeep::protocol
