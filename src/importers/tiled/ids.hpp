// The ids of the maps that an import is given. Saved state follows them, so a map that the world has keeps its own.
#pragma once

#include "importers/tiled/sources.hpp"

namespace wildkeep::importers {

/// A map of the world that is imported into.
struct ExistingMap {
    std::string id;
    std::string path; ///< Empty for one that world.toml declares.
    std::string_view bytes;
    bool stays = true; ///< False if the import replaces it.
};

/// Fills `sources.ids`, and takes out the maps that the world has and keeps. It is an error if several maps could
/// equally be the same existing one.
void assign_map_ids(TiledSources& sources, std::span<const ExistingMap> existing, document::Diagnostics& report);

} // namespace wildkeep::importers
