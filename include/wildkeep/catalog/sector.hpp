// The 16 m squares, spanning all levels, by which entities are indexed, woken and shown.
#pragma once

#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/core/random.hpp"

#include <algorithm>

namespace wildkeep {

inline constexpr std::int32_t sector_cells = 16;
inline constexpr Length sector_size = sector_cells * metre;

/// How far past its sector's edge an entity goes before it changes sector, so that pacing there flickers for nobody.
inline constexpr Length sector_slack = metre;

struct SectorKey {
    ContentId space;
    std::int32_t x = 0;
    std::int32_t y = 0;

    [[nodiscard]] Rect cells() const {
        return {x * sector_cells, y * sector_cells, (x + 1) * sector_cells - 1, (y + 1) * sector_cells - 1};
    }

    /// The point nearest to `position` that an entity of this sector can be at.
    [[nodiscard]] Vec nearest_to(Vec position) const {
        return {std::clamp(position.x, x * sector_size - sector_slack, (x + 1) * sector_size + sector_slack),
                std::clamp(position.y, y * sector_size - sector_slack, (y + 1) * sector_size + sector_slack)};
    }

    friend bool operator==(const SectorKey&, const SectorKey&) = default;

    friend std::size_t hash_value(const SectorKey& key) {
        const std::uint64_t square = (static_cast<std::uint64_t>(key.x) << 32U) ^ static_cast<std::uint32_t>(key.y);
        return mix_bits(square) ^ hash_value(key.space);
    }
};

inline SectorKey sector_of(ContentId space, Vec position) {
    return {space, floor_div(position.x, sector_size), floor_div(position.y, sector_size)};
}

/// Calls `visit` with every sector that could hold an entity within `range` of `place`, and with a few more.
template <typename Visit>
void for_sectors_around(const Place& place, Length range, Visit visit) {
    const Vec corner{range + sector_slack, range + sector_slack};
    const SectorKey first = sector_of(place.space, place.position - corner);
    const SectorKey last = sector_of(place.space, place.position + corner);
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            visit(SectorKey{place.space, x, y});
        }
    }
}

} // namespace wildkeep
