#include "grid/patch_index.hpp"

#include "grid/rects.hpp"

#include <algorithm>

namespace wildkeep {

PatchIndex::PatchIndex(std::span<const Patch> patches) {
    entries_.reserve(patches.size());
    for (const Patch& patch : patches) {
        entries_.push_back({.patch = &patch});
    }
    arrange(entries_);
}

void PatchIndex::arrange(std::span<Entry> entries) {
    if (entries.empty()) {
        return;
    }
    Rect hull = entries.front().patch->area;
    Rect corners{hull.x1, hull.y1, hull.x1, hull.y1};
    for (const Entry& entry : entries) {
        const Rect& area = entry.patch->area;
        hull = hull_of(hull, area);
        corners = hull_of(corners, rect_of({area.x1, area.y1}));
    }
    const bool wide = corners.width() >= corners.height();
    const std::size_t middle = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [wide](const Entry& entry) { return wide ? entry.patch->area.x1 : entry.patch->area.y1; });
    entries[middle].hull = hull;
    arrange(entries.first(middle));
    arrange(entries.subspan(middle + 1));
}

void PatchIndex::collect(std::span<const Entry> entries, const Rect& area, std::vector<const Patch*>& found) {
    const std::size_t middle = entries.size() / 2;
    if (entries.empty() || !entries[middle].hull.overlaps(area)) {
        return;
    }
    if (entries[middle].patch->area.overlaps(area)) {
        found.push_back(entries[middle].patch);
    }
    collect(entries.first(middle), area, found);
    collect(entries.subspan(middle + 1), area, found);
}

std::vector<const Patch*> PatchIndex::touching(const Rect& area, std::int32_t level) const {
    std::vector<const Patch*> found;
    collect(entries_, area, found);
    std::erase_if(found, [level](const Patch* patch) { return patch->level != level; });
    std::ranges::sort(found);
    return found;
}

} // namespace wildkeep
