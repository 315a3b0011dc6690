// How classes, gear and effects name stats and change them.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/scale.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace wildkeep {

/// A position in one catalog's list of stats, so it is never saved. Speed is in Lengths a tick.
enum class Stat : std::uint8_t { max_health, damage, armour, poise, speed };

struct StatValue {
    Stat stat{};
    std::int32_t value = 0;
};

using StatValues = std::vector<StatValue>;

inline std::optional<std::int32_t> value_in(const StatValues& values, Stat stat) {
    const auto found = std::ranges::find(values, stat, &StatValue::stat);
    return found != values.end() ? std::optional{found->value} : std::nullopt;
}

struct StatChanges {
    StatValues add;
    StatValues multiply; ///< Each is a Scale.

    [[nodiscard]] bool empty() const { return add.empty() && multiply.empty(); }
};

struct ResourceAmount {
    ContentId resource;
    std::int32_t amount = 0;
};

} // namespace wildkeep
