#include "views/text/local_area.hpp"

#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::views {

LocalArea::LocalArea(const World& world, const Place& from)
    : space_(&world.definition(from.space)),
      ground_(world.ground(from.space)),
      origin_(from.cell()),
      square_{origin_.x - radius, origin_.y - radius, origin_.x + radius, origin_.y + radius},
      spots_(static_cast<std::size_t>(square_.area())) {
    constexpr std::int16_t most_steps = 32;
    mark_rooms();
    Spot& start = spots_[index_of(origin_)];
    start.steps = 0;
    start.is_home = true;
    cells_.reserve(spots_.size());
    cells_.push_back(origin_);
    const Walker walker = player_walker(*world.catalog);
    std::size_t next = 0;
    while (next < cells_.size() && spots_[index_of(cells_[next])].steps < most_steps) {
        spread(walker, cells_[next++]);
    }
}

const LocalArea::Spot* LocalArea::at(CellPos cell) const {
    if (cell.level != origin_.level || !square_.contains(cell.x, cell.y)) {
        return nullptr;
    }
    const Spot& spot = spots_[index_of(cell)];
    return spot.steps >= 0 ? &spot : nullptr;
}

void LocalArea::mark_rooms() {
    for (const Room& room : space_->rooms) {
        if (room.level != origin_.level || !room.area.overlaps(square_)) {
            continue;
        }
        const Rect seen = overlap_of(room.area, square_);
        for (std::int32_t y = seen.y1; y <= seen.y2; ++y) {
            for (std::int32_t x = seen.x1; x <= seen.x2; ++x) {
                const Room*& smallest = spots_[index_of({x, y})].room;
                smallest = smallest == nullptr || room.area.area() < smallest->area.area() ? &room : smallest;
            }
        }
    }
}

void LocalArea::spread(const Walker& walker, CellPos from) {
    if (from != origin_ && ground_.grid->at(from).has(Cell::warp)) {
        return;
    }
    const Spot here = spots_[index_of(from)];
    for (const Direction direction : {Direction::north, Direction::east, Direction::south, Direction::west}) {
        const CellPos to = neighbour(from, direction);
        if (!square_.contains(to.x, to.y) || spots_[index_of(to)].steps >= 0) {
            continue;
        }
        const Cell cell = ground_.grid->at(to);
        const std::optional<std::size_t> index = cell.has(Cell::door) ? ground_.grid->door_at(to) : std::nullopt;
        const Door* door = index ? &space_->doors[*index] : nullptr;
        if (!can_step(ground_, walker, from, to)) {
            if (here.is_home && index && ground_.doors[*index] == DoorState::locked) {
                crossings_.push_back({to, direction, door});
            }
            continue;
        }
        Spot& there = spots_[index_of(to)];
        there.steps = static_cast<std::int16_t>(here.steps + 1);
        there.is_home = here.is_home && door == nullptr && there.room == here.room && !cell.has(Cell::warp);
        there.is_beyond = here.is_beyond || (here.room != nullptr && there.room != here.room &&
                                             here.room != spots_[index_of(origin_)].room);
        there.left_by = here.is_home ? direction : here.left_by;
        there.door = here.door != nullptr ? here.door : door;
        cells_.push_back(to);
        if (here.is_home && !there.is_home) {
            crossings_.push_back({to, direction});
        }
    }
}

std::size_t LocalArea::index_of(CellPos cell) const {
    return static_cast<std::size_t>(cell.y - square_.y1) * square_.width() + (cell.x - square_.x1);
}

} // namespace wildkeep::views
