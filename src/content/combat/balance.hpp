// Reading balance/, and the keys of mobiles and players that it scales.
#pragma once

#include "content/loading.hpp"

namespace wildkeep::content {

/// Declares the tiers and archetypes too.
void read_balance(Loading& loading);

/// A mobile template's keys. Its parent, if it has one, has been read.
void read_mobile_build(Loading& loading, Fields& fields, ContentId mobile);

/// The keys of [player] in the world file.
void read_player_build(Loading& loading, Fields& fields);

} // namespace wildkeep::content
