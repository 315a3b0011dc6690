// What a publish brings along when it renames, moves or removes definitions.
#pragma once

#include "wildkeep/authoring/workspace.hpp"

namespace wildkeep::authoring {

struct Following {
    std::map<std::string, std::optional<std::string>> files; ///< Their new bytes; none for one that has moved away.
    document::Diagnostics warnings;                          ///< At each place that is left with an id that has gone.
};

/// `after` is the workspace's files as the draft leaves them. Sprites move, scenarios are rewritten, and an entry that
/// has gone to another file takes its comments along.
Result<Following> follow_definitions(Workspace& workspace, const content::SourceFiles& after);

} // namespace wildkeep::authoring
