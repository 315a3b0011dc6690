// Telling which definitions of a later state of a world are which of an earlier one, whatever their ids are now.
#pragma once

#include "authoring/references/id_changes.hpp"
#include "authoring/rewrite/matching.hpp"
#include "wildkeep/authoring/snapshot.hpp"

namespace wildkeep::authoring {

/// For each symbol of `before`, what it has become, unless it was removed. A rename is known by `renamed_from` for the
/// kinds that have it. For the others, the definition must be the same but for its id, or keep its place and a
/// reference.
Origins find_successors(const Snapshot& before, const Snapshot& after);

/// The renames among `successors`.
IdChanges id_changes_of(const Snapshot& before, const Snapshot& after, const Origins& successors);

} // namespace wildkeep::authoring
