// Telling which definitions of a later state of a world are which of an earlier one, whatever their ids are now.
#pragma once

#include "authoring/rewrite/matching.hpp"
#include "wildkeep/authoring/snapshot.hpp"

namespace wildkeep::authoring {

/// For each symbol of `before`, what it has become, unless it was removed. A rename is known by `renamed_from` for the
/// kinds that have it. For the others it is known by the definition's place and likeness, or by its references.
Origins find_successors(const Snapshot& before, const Snapshot& after);

} // namespace wildkeep::authoring
