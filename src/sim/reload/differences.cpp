#include "sim/reload/differences.hpp"

#include "wildkeep/grid/wilderness.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr Rect everywhere{-max_coordinate, -max_coordinate, max_coordinate, max_coordinate};

/// Round the patches in which two plans differ; empty if there are none.
std::optional<Rect> differing_patches(std::span<const Patch> before, std::span<const Patch> after) {
    // Beyond this, comparing cells would take longer than looking under every entity.
    std::int64_t cells_left = 1'000'000;
    const auto same = [&](const Patch& left, const Patch& right) {
        cells_left -= std::ssize(left.cells);
        return left.area == right.area && left.level == right.level && cells_left >= 0 && left.cells == right.cells;
    };
    while (!before.empty() && !after.empty() && same(before.front(), after.front())) {
        before = before.subspan(1);
        after = after.subspan(1);
    }
    while (!before.empty() && !after.empty() && same(before.back(), after.back())) {
        before = before.first(before.size() - 1);
        after = after.first(after.size() - 1);
    }
    std::optional<Rect> hull;
    for (const std::span<const Patch> patches : {before, after}) {
        for (const Patch& patch : patches) {
            const Rect so_far = hull.value_or(patch.area);
            hull = Rect{std::min(so_far.x1, patch.area.x1), std::min(so_far.y1, patch.area.y1),
                        std::max(so_far.x2, patch.area.x2), std::max(so_far.y2, patch.area.y2)};
        }
    }
    return hull;
}

std::optional<Rect> differing_ground(const SpaceDefinition& before, const SpaceDefinition& after) {
    const GridPlan& old_plan = before.grid->plan();
    const GridPlan& new_plan = after.grid->plan();
    const auto same_door = [](const Door& left, const Door& right) {
        return left.id == right.id && left.cell == right.cell && left.initial == right.initial;
    };
    if (old_plan.bounds != new_plan.bounds || old_plan.fill != new_plan.fill ||
        !std::ranges::equal(before.doors, after.doors, same_door)) {
        return everywhere;
    }
    return with_wilderness_changes(differing_patches(old_plan.patches, new_plan.patches), old_plan, new_plan);
}

} // namespace

Differences::Differences(const Catalog& before, const Catalog& after)
    : everything_(before.terrains != after.terrains || before.rules.player.swimming != after.rules.player.swimming) {
    // Records have their present ids by the time that they are looked at.
    const auto compare = [&](const auto& old_ones, const auto& new_ones, const FormerIds& former, auto same) {
        for (const auto& old : old_ones) {
            const auto* now = new_ones.find(old.id);
            if (now == nullptr || !same(old, *now)) {
                ids_.insert(former.follow(old.id));
            }
        }
    };
    const auto same_region = [](const SpawnRegion& left, const SpawnRegion& right) {
        return left.map == right.map && left.max == right.max && left.areas == right.areas;
    };
    compare(before.mobiles, after.mobiles, after.renames.mobiles,
            [](const MobileTemplate& left, const MobileTemplate& right) { return left.walker == right.walker; });
    compare(before.items, after.items, after.renames.items,
            [](const ItemTemplate&, const ItemTemplate&) { return true; });
    compare(before.npc_regions, after.npc_regions, after.renames.regions, same_region);
    compare(before.item_regions, after.item_regions, after.renames.regions, same_region);

    for (const SpaceDefinition& old : before.spaces) {
        if (const SpaceDefinition* now = after.spaces.find(old.id); now == nullptr) {
            ground_[after.renames.spaces.follow(old.id)] = everywhere;
        } else if (const std::optional<Rect> area = differing_ground(old, *now)) {
            ground_.emplace(old.id, *area);
        }
    }
}

void Differences::add_copy(ContentId copy, ContentId original) {
    if (const auto changed = ground_.find(original); changed != ground_.end()) {
        const Rect area = changed->second;
        ground_.emplace(copy, area);
    }
}

bool Differences::touch(const Place& place, ContentId kind, ContentId region) const {
    if (everything_ || ids_.contains(kind) || ids_.contains(region)) {
        return true;
    }
    const auto changed = ground_.find(place.space);
    return changed != ground_.end() && changed->second.contains(place.cell().x, place.cell().y);
}

} // namespace wildkeep::sim
