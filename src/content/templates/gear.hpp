// Reading what makes an item equipment, and modifiers/.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// An item template's keys. Its parent, if it has one, has been read.
void read_wearable(Loading& loading, Fields& fields, ContentId item);

/// Needs the ids of abilities.
void read_modifiers(Loading& loading);

} // namespace wildkeep::content
