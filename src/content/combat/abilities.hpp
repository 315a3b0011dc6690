// The files of abilities/, and the keys about fighting that other files have.
#pragma once

#include "content/loading.hpp"
#include "wildkeep/catalog/tactics.hpp"

namespace wildkeep::content {

/// Before anything that names an ability.
void read_abilities(Loading& loading);

void read_player_abilities(Loading& loading, Fields& player);
void read_pvp(Loading& loading, Fields& map, ContentId id);

/// After the mobile's script and tags.
void read_tactics(Loading& loading, Fields& fields, const MobileTemplate& mobile, Tactics& tactics);

} // namespace wildkeep::content
