// A frame's events, in both encodings.
#pragma once

#include "wildkeep/protocol/frame.hpp"

namespace wildkeep::protocol {

/// A projectile's course from one tick on.
struct Shot {
    std::uint32_t id = 0;
    std::string_view look;
    Tick tick;
    Ticks lasts{};
    std::array<Length, 3> position{};
    std::array<Length, 3> velocity{}; ///< In a second.
    Length gravity = 0;
    Length radius = 0;
    std::int32_t level = 0;
    bool by_player = false;
};

struct WindUp {
    EntityId source{};
    EntityId target{}; ///< May be none.
    std::string_view ability;
    std::string_view name;
    Yaw yaw{};
    Tick lands_at;
    Tick ends_at;
    Tick ready_at;
};

inline constexpr std::array<std::string_view, 4> shape_names{"cone", "arc", "sphere", "cylinder"};

struct AreaWarning {
    EntityId source{}; ///< May be none.
    std::string_view ability;
    std::size_t shape = 0; ///< In `shape_names`.
    std::array<Length, 3> origin{};
    std::int32_t level = 0;
    Yaw yaw{};
    Yaw angle{};
    std::array<Length, 3> size{}; ///< Its range, thickness and height.
    Tick lands_at;
    Tick ends_at;
    bool by_player = false;
};

std::string encode_hit(Encoding encoding, EntityId source, EntityId target, std::int32_t damage);
std::string encode_death(Encoding encoding, EntityId target);
std::string encode_shot(Encoding encoding, const Shot& shot);
std::string encode_shot_end(Encoding encoding, std::uint32_t id, std::array<Length, 3> position);
std::string encode_cast(Encoding encoding, const WindUp& cast);
std::string encode_area(Encoding encoding, const AreaWarning& area);

/// For an event that has no binary form of its own.
std::string encode_event(Encoding encoding, std::string json);

} // namespace wildkeep::protocol
