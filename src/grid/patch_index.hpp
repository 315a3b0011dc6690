// Finds the patches that touch a rectangle in logarithmic time, however large or many they are.
#pragma once

#include "wildkeep/grid/grid.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace wildkeep {

/// The cell that `patch` gives a position within its area.
inline const Cell& cell_in(const Patch& patch, std::int32_t x, std::int32_t y) {
    if (patch.cells.size() == 1) {
        return patch.cells.front();
    }
    return patch.cells[static_cast<std::size_t>(y - patch.area.y1) * patch.area.width() + (x - patch.area.x1)];
}

class PatchIndex {
public:
    /// `patches` must outlive the index.
    explicit PatchIndex(std::span<const Patch> patches);

    /// In the plan's order.
    [[nodiscard]] std::vector<const Patch*> touching(const Rect& area, std::int32_t level) const;

private:
    /// A tree laid out in place: the middle entry of a range is its root, and the two halves are its children.
    struct Entry {
        const Patch* patch = nullptr;
        Rect hull; ///< Of the whole range.
    };

    static void arrange(std::span<Entry> entries);
    static void collect(std::span<const Entry> entries, const Rect& area, std::vector<const Patch*>& found);

    std::vector<Entry> entries_;
};

} // namespace wildkeep
