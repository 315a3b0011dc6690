// The pictures under sprites/.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Needs the ids of items, mobiles and terrain, to notice a misspelt name.
void read_sprite(Loading& loading, const std::string& bytes, const Report& report);

} // namespace wildkeep::content
