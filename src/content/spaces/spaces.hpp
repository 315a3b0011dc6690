// Joins segments into maps and blueprints into buildings, and checks every way that leads from one to another.
#pragma once

#include "content/spaces/segment.hpp"

namespace wildkeep::content {

struct Spaces {
    std::vector<Segment> segments;
    std::vector<Segment> blueprints; ///< By Names::index_of.
};

/// Reads segments/ and interiors/, aims their exits, and sets the world's start.
Spaces read_spaces(Loading& loading);

/// Adds the enabled maps, their buildings and their item spawns to the catalog. Only for a world with no errors.
void add_spaces(Loading& loading, Spaces spaces);

} // namespace wildkeep::content
