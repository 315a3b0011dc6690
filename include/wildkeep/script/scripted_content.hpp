// Content with its scripts compiled. Start-up, reload and `check` all go through here, so they find the same faults.
#pragma once

#include "wildkeep/content/load.hpp"

namespace wildkeep {

class Scripts;

struct ScriptedContent : content::LoadResult {
    std::shared_ptr<Scripts> scripts; ///< Null whenever the catalog is.
};

/// Compiles the scripts of content that has loaded. An error in one is an error in the content.
ScriptedContent with_scripts(content::LoadResult loaded);

} // namespace wildkeep
