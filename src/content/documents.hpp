// Nearly every line of this module handles documents, so their names need no prefix here.
#pragma once

#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::content {

using namespace document;

} // namespace wildkeep::content
