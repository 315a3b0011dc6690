// What the server sends, as typed values and their JSON. docs/protocol.md gives the meaning of each field.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/props.hpp"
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

struct Vitals {
    std::int32_t health = 0;
    std::int32_t max_health = 0;
    std::int32_t level = 0;
};

struct EntityUpdate {
    EntityId id{};
    Vec position;
    Length z = 0;
    std::int32_t level = 0;
    Vec velocity;
    Yaw yaw{};
    std::optional<Vitals> vitals;
    std::optional<std::int32_t> quantity;
};

struct Worn {
    std::string_view template_id;
    std::string_view display_name;
};

struct EntityEntry {
    EntityUpdate state;
    EntityKind kind{};
    std::string_view display_name;
    std::string_view template_id;
    EntityId owner{};
    Tick free_at;
    Props props;
    std::optional<bool> locked; ///< For a container alone.
    std::vector<Worn> equipment;
    std::optional<std::int32_t> hire_cost;
    EntityId employer{};
};

struct PackItem {
    ItemId id{};
    std::string template_id;
    std::string display_name;
    std::int32_t quantity = 0;
    Props props;
    bool usable = false;
};

/// A frame's lists, already encoded, so that what many clients see is encoded once and then only copied.
class FrameParts {
public:
    void leave(EntityId id);
    void enter(const EntityEntry& entry);
    void update(const EntityUpdate& update);
    void hit(EntityId source, EntityId target, std::int32_t damage);
    void death(EntityId target);

    void append_updates(const FrameParts& other);
    void append_events(const FrameParts& other);

    [[nodiscard]] bool empty() const;
    void clear();

    [[nodiscard]] std::string encode(Tick tick, std::optional<RequestId> ack,
                                     const std::optional<std::vector<PackItem>>& pack) const;

private:
    std::string leave_;
    std::string enter_;
    std::string update_;
    std::string events_;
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
};

using ReplyBody =
    std::variant<std::monostate, Welcome, Pong, PickedUp, Dropped, PackListing, Opened, Begun, CommandOutput>;

std::string encode_reply(std::optional<RequestId> id, const Result<ReplyBody>& result);

enum class Channel : std::uint8_t { game, announcement, staff, system };

/// Why the server ends a connection.
enum class Closing : std::uint8_t { shutdown, replaced, kicked, banned, logout, timeout };

std::string_view name_of(Closing closing);

std::string encode_message(Channel channel, std::string_view text);
std::string encode_speech(EntityId speaker, std::string_view text, std::string_view said);
std::string encode_container(EntityId container, std::span<const PackItem> items);
std::string encode_closing(Closing closing, std::string_view text);

} // namespace wildkeep::protocol
