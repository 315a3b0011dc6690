// How an op, a message or an event is declared: as a struct with an `about` and, if it has any, a list of `fields`. The
// decoder, both encoders, scenario steps, JSON Schemas, the SDK and the tables of docs/protocol.md all follow from
// that.
#pragma once

#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/core/json_text.hpp"

#include <string_view>
#include <vector>

namespace wildkeep::protocol {

inline constexpr int version = 1;
inline constexpr std::string_view json_subprotocol = "wildkeep.json.v1";
inline constexpr std::string_view binary_subprotocol = "wildkeep.binary.v1";

/// How a connection's frames are written. Requests and all other messages are JSON in both.
enum class Encoding : std::uint8_t { json, binary };

enum class RequestId : std::int64_t {};

/// The largest integer that every JSON library reads exactly.
inline constexpr std::int64_t largest_id = (std::int64_t{1} << 53) - 1;

struct Declaration {
    std::string_view name; ///< Its `op`, `type` or `kind` on the wire.
    std::string_view doc;  ///< Markdown, with links as from docs/.
    std::string_view type; ///< What SDKs call it. An op or an event needs none.

    bool transient =
        false; ///< An action whose effect need not survive a crash, so its reply does not wait for the disk.
    bool while_frozen = false;  ///< An action that a frozen player may still take.
    bool while_stunned = false; ///< The same for one who is stunned.
    bool travels = false;       ///< An action that takes a player elsewhere at once, so one who is rooted may not.

    std::uint8_t binary_code = 0; ///< An event's first byte in a binary frame. With 0 it is sent as JSON.
    bool batched = false; ///< An event whose order does not matter, so that a sector's go to its viewers as one piece.
};

/// How a number of the simulation's is given on the wire.
enum class Unit : std::uint8_t {
    plain,
    metres,     ///< A Length, to the millimetre.
    speed,      ///< Lengths a tick, as metres a second.
    radians,    ///< Every Yaw.
    later_tick, ///< A Tick that binary frames count from the field before it.
};

/// Where the thing that an id names is found, so that a scenario can name it by its template.
enum class Among : std::uint8_t {
    usual,
    nodes,
    workers,
    containers,
    contents,
    lost_and_found,
    bank,
    sold,
    bagged,
    choices,
    offers
};

/// What `fields` may say after a field's name and value. A field with an empty name is a struct whose own fields stand
/// in its place.
struct Field {
    std::string_view doc;
    bool optional = false; ///< May be left out, and is if it is empty, zero or false. A std::optional needs no flag.
    Unit unit = Unit::plain;
    std::optional<std::int64_t> min;
    std::optional<std::int64_t> max;
    std::string_view pattern; ///< For schemas alone.
    Among among = Among::usual;
};

inline constexpr Field optional{.optional = true};
inline constexpr Field metres{.unit = Unit::metres};
inline constexpr Field positive{.min = 1};
inline constexpr std::string_view color_pattern = "^#[0-9a-fA-F]{6}$";

/// Specialised to declare a struct that belongs to another module.
template <typename T>
struct Declared : T {};

/// Calls `visit` with the name, the value and the Field of each.
template <typename T>
void for_each_field(T& record, auto&& visit) {
    const auto with_default = [&](std::string_view name, auto& value, const Field& field = {}) {
        visit(name, value, field);
    };
    if constexpr (requires { Declared<std::remove_const_t<T>>::fields(record, with_default); }) {
        Declared<std::remove_const_t<T>>::fields(record, with_default);
    }
}

/// A list of T whose elements are JSON already, with commas between. What many clients see is encoded only once.
template <typename T>
struct EncodedList {
    std::string_view json;

    [[nodiscard]] bool empty() const { return json.empty(); }
};

/// The same for the fields of a T, without braces.
template <typename T>
struct EncodedFields {
    std::string_view json;
};

/// Numbers that are sent as pairs of a value and how often it repeats.
struct RunLengths {
    std::vector<std::int32_t> values;
};

template <typename T, template <typename...> class Template>
inline constexpr bool is_a = false;

template <template <typename...> class Template, typename... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

} // namespace wildkeep::protocol
