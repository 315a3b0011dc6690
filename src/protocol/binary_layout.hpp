// The numbers of docs/binary-protocol.md, for its writer and its reader.
#pragma once

#include "wildkeep/protocol/frame.hpp"

namespace wildkeep::protocol::layout {

namespace frame {
inline constexpr unsigned ack = 0x01;
inline constexpr unsigned leave = 0x02;
inline constexpr unsigned enter = 0x04;
inline constexpr unsigned events = 0x08;
inline constexpr unsigned more = 0x10;
inline constexpr unsigned always = 0x80;
} // namespace frame

namespace state {
inline constexpr unsigned height = 0x01;
inline constexpr unsigned velocity = 0x02;
inline constexpr unsigned yaw = 0x04;
inline constexpr unsigned vitals = 0x08;
inline constexpr unsigned quantity = 0x10;
} // namespace state

enum class UpdateForm : std::uint8_t { turn, halt, whole };

/// Some bits of a short update's word.
struct Bits {
    unsigned first = 0;
    unsigned count = 0;

    [[nodiscard]] constexpr std::uint64_t mask() const { return (std::uint64_t{1} << count) - 1; }
    [[nodiscard]] constexpr std::uint64_t put(std::int64_t value) const { return (value & mask()) << first; }
    [[nodiscard]] constexpr std::int32_t get(std::uint64_t word) const {
        return static_cast<std::int32_t>((word >> first) & mask());
    }

    /// The number nearest to `expected` that has these bits.
    [[nodiscard]] constexpr std::int64_t get_near(std::uint64_t word, std::int64_t expected) const {
        const std::int64_t half = std::int64_t{1} << (count - 1);
        return expected + static_cast<std::int64_t>((get(word) - expected + half) & mask()) - half;
    }
};

inline constexpr Bits form{0, 2};
inline constexpr Bits handle{2, 18};
inline constexpr Bits x{20, 13};
inline constexpr Bits y{33, 13};
inline constexpr Bits vx{46, 9};
inline constexpr Bits vy{55, 9};
inline constexpr Bits yaw{46, 18};

static_assert(turn_reach == x.mask() / 2);

} // namespace wildkeep::protocol::layout
