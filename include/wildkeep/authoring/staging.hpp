// From a draft to the bytes that would be written and the content that they make. It runs off the tick.
#pragma once

#include "wildkeep/authoring/publishing.hpp"
#include "wildkeep/script/scripted_content.hpp"

namespace wildkeep::authoring {

struct Staged {
    Publication publication; ///< Its verdict is `ok` exactly when there is a catalog.
    ScriptedContent content;
    content::Revision revision;
    std::string summary;
    bool force = false;
    std::vector<ContentId> one_time_spawns; ///< To bring back if they were consumed.
};

/// Reads the folder, and changes nothing.
Staged stage_draft(Workspace& workspace, const Author& author, Drafter& drafter);

} // namespace wildkeep::authoring
