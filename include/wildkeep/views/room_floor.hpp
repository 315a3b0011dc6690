// The cells that `room_at` gives to one room, for asking about many without going through every room each time.
#pragma once

#include "wildkeep/catalog/spaces.hpp"

#include <vector>

namespace wildkeep {

class RoomFloor {
public:
    /// `room` is one of the space's.
    RoomFloor(const SpaceDefinition& space, const Room& room);

    [[nodiscard]] bool holds(CellPos cell) const;

private:
    const Room* room_;
    std::vector<Rect> taken_; ///< By the rooms that overlap it and come before it.
};

} // namespace wildkeep
