// What a client can ask, as typed values. docs/protocol.md gives the meaning of each.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/core/ids.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace wildkeep::protocol {

inline constexpr int version = 1;
inline constexpr std::string_view json_subprotocol = "wildkeep.json.v1";
inline constexpr std::string_view binary_subprotocol = "wildkeep.binary.v1";

/// How a connection's frames are written. Requests and all other messages are JSON in both.
enum class Encoding : std::uint8_t { json, binary };

struct Register {
    std::string name;
    std::string password;
};

struct Login {
    std::string name;
    std::string password;
};

struct Guest {};

struct Resume {
    std::string token;
};

struct Logout {};

struct ChangePassword {
    std::string old_password;
    std::string new_password;
};

struct Ping {};

struct Move {
    Vec to;
    std::optional<std::int32_t> level;
};

struct Steer {
    Vec direction; ///< A metre long, or zero.
};

struct Stop {};

struct Pickup {
    std::optional<EntityId> target;
};

struct Drop {
    ItemId item{};
    std::optional<std::int32_t> quantity;
};

struct Inventory {};

struct Enter {};

struct Exit {};

struct Go {
    std::string name;
};

struct Climb {
    std::optional<bool> upwards;
};

struct Door {
    enum class Action : std::uint8_t { open, close, lock, unlock };
    Action action = Action::open;
    std::optional<std::string> door;
};

struct Attack {
    EntityId target{};
};

struct Open {
    std::optional<EntityId> target;
};

/// `take` and `put`.
struct Transfer {
    EntityId target{};
    ItemId item{};
    std::optional<std::int32_t> quantity;
    bool into_container = false;
};

struct Use {
    ItemId item{};
};

struct Harvest {
    std::optional<EntityId> target;
};

struct Hire {
    EntityId target{};
};

struct Dismiss {
    std::optional<EntityId> target;
};

struct Say {
    std::string text;
};

struct Command {
    std::string text;
};

struct Cast {
    std::string ability;
    std::optional<EntityId> target;
    std::optional<Vec> point;
};

/// `equip` and `unequip`.
struct Wear {
    ItemId item{};
    bool on = true;
};

struct Give {
    EntityId target{};
    ItemId item{};
    std::optional<std::int32_t> quantity;
};

struct Party {
    enum class Action : std::uint8_t { invite, join, decline, leave, kick };
    Action action = Action::invite;
    std::optional<EntityId> target;
    std::string name;
};

struct Reclaim {
    std::optional<ItemId> item;
};

/// A message that is none of the above. It is answered with `bad_request`, in its turn.
struct Malformed {
    std::string reason;
};

using Op = std::variant<Malformed, Register, Login, Guest, Resume, Logout, Ping, Move, Steer, Stop, Pickup, Drop,
                        Inventory, Enter, Exit, Go, Climb, Door, Attack, Open, Transfer, Use, Harvest, Hire, Dismiss,
                        Say, Command, ChangePassword, Cast, Wear, Give, Party, Reclaim>;

enum class RequestId : std::int64_t {};

struct Request {
    std::optional<RequestId> id;
    Op op;
};

std::vector<std::string_view> op_names();

/// Never throws, whatever `json` holds.
Request decode_request(std::string_view json);

} // namespace wildkeep::protocol
