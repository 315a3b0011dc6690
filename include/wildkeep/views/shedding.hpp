// How much the views leave out to spare an overloaded server. The world itself is never affected.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace wildkeep {

/// Each level includes those before it.
enum class Shedding : std::uint8_t { none, distant_detail, ten_frames, five_frames };

inline std::string_view describe(Shedding shedding) {
    constexpr std::array texts{"nothing is left out", "distant movement is sent once a second",
                               "distant movement is sent once a second, and at most 10 frames a second",
                               "distant movement is sent once a second, and 5 frames a second"};
    return texts.at(std::to_underlying(shedding));
}

/// The frame rates that a server can be set to.
inline constexpr std::array frame_rates{5, 6, 10, 15, 30};

} // namespace wildkeep
