// Reads messages/: every language is checked, and the world's own goes into the catalog.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Needs the world file.
void read_messages(Loading& loading);

} // namespace wildkeep::content
