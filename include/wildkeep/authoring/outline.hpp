// Where a segment lies, from its tree alone, for tools that edit one without loading a world.
#pragma once

#include "wildkeep/core/geometry.hpp"
#include "wildkeep/document/document.hpp"

namespace wildkeep::authoring {

/// Of a segment, a blueprint or an entry of `levels`: its tiles or its filled rectangle, at its origin.
Rect outline_of(const document::Node& table);

} // namespace wildkeep::authoring
