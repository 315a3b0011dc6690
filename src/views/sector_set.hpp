// The sectors around one place, as a bit each, since a view is asked about them for every change near it.
#pragma once

#include "wildkeep/catalog/sector.hpp"

#include <bit>

namespace wildkeep::views {

class SectorSet {
public:
    static constexpr std::int32_t radius = 3;

    SectorSet() = default;

    /// Those within `radius` sectors of `centre` for which `wanted` holds.
    SectorSet(const SectorKey& centre, auto wanted) : corner_{centre.space, centre.x - radius, centre.y - radius} {
        for (std::uint32_t bit = 0; bit < side * side; ++bit) {
            bits_ |= std::uint64_t{wanted(key_of(bit))} << bit;
        }
    }

    [[nodiscard]] bool contains(const SectorKey& key) const {
        const auto across = static_cast<std::uint32_t>(key.x - corner_.x);
        const auto down = static_cast<std::uint32_t>(key.y - corner_.y);
        return key.space == corner_.space && across < side && down < side &&
               ((bits_ >> (down * side + across)) & 1U) != 0;
    }

    /// Visits those that `other` lacks, row by row.
    void for_each_not_in(const SectorSet& other, auto visit) const {
        for (std::uint64_t left = *this == other ? 0 : bits_; left != 0; left &= left - 1) {
            if (const SectorKey key = key_of(std::countr_zero(left)); !other.contains(key)) {
                visit(key);
            }
        }
    }

    friend bool operator==(const SectorSet&, const SectorSet&) = default;

private:
    static constexpr std::uint32_t side = 2 * radius + 1;

    [[nodiscard]] SectorKey key_of(std::uint32_t bit) const {
        return {corner_.space, corner_.x + static_cast<std::int32_t>(bit % side),
                corner_.y + static_cast<std::int32_t>(bit / side)};
    }

    SectorKey corner_;
    std::uint64_t bits_ = 0;
};

} // namespace wildkeep::views
