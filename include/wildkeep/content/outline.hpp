// Where a segment lies, from its tree alone, for tools that edit one without loading a world.
#pragma once

#include "wildkeep/content/document.hpp"
#include "wildkeep/core/geometry.hpp"

namespace wildkeep::content {

/// Of a segment, a blueprint or an entry of `levels`: its tiles or its filled rectangle, at its origin.
Rect outline_of(const Node& table);

} // namespace wildkeep::content
