// What a map's objects become.
#pragma once

#include "importers/tiled/land.hpp"

namespace wildkeep::importers::tiled {

struct Fixtures {
    std::map<std::string_view, std::vector<std::string>> lists; ///< A segment's, with each entry as a YAML table.
    content::SourceFiles files;                                 ///< Regions, and stand-ins for what objects name.
    std::optional<CellPos> start;
    std::set<CellPos> taken; ///< By doors and warps, so that nobody should arrive there.
    std::size_t objects_used = 0;
};

/// For a map whose objects have been moved to the land's coordinates.
Fixtures place_objects(const Map& map, const Land& land, const std::string& map_id, const std::string& file,
                       document::Diagnostics& report);

} // namespace wildkeep::importers::tiled
