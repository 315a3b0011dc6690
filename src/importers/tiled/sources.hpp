// Finding the maps that an import is given, and all that they are made of.
#pragma once

#include "wildkeep/importers/tiled.hpp"

namespace wildkeep::importers {

struct TiledSources {
    content::SourceFiles files;    ///< By path from the folder that holds them all.
    std::vector<std::string> maps; ///< Those of them that are maps, in the order in which they were given.
    std::string folder_name;
    std::map<std::string, std::string> ids; ///< Of the maps that cannot have their own.
};

/// A map gets the extension that a world looks for.
TiledSources gather_tiled_sources(const TiledImportOptions& options, document::Diagnostics& report);

/// The maps with only the files that they name, and the mappings.
content::SourceFiles files_needed(const TiledSources& sources);

} // namespace wildkeep::importers
