#include "wildkeep/views/room_floor.hpp"

#include <algorithm>

namespace wildkeep {

RoomFloor::RoomFloor(const SpaceDefinition& space, const Room& room) : room_(&room) {
    for (const Room& other : space.rooms) {
        if (other.level == room.level && other.area.overlaps(room.area) &&
            std::pair{other.area.area(), &other} < std::pair{room.area.area(), &room}) {
            taken_.push_back(other.area);
        }
    }
}

bool RoomFloor::holds(CellPos cell) const {
    const auto covers = [&](const Rect& area) { return area.contains(cell.x, cell.y); };
    return cell.level == room_->level && covers(room_->area) && std::ranges::none_of(taken_, covers);
}

} // namespace wildkeep
