// Maps of the Tiled editor. They stay the source, so an import copies them, and adds what they need in order to load.
#pragma once

#include "wildkeep/importers/world_folder.hpp"

namespace wildkeep::importers {

struct TiledImportOptions {
    std::vector<std::filesystem::path> sources; ///< Maps, folders and `.world` files.
    std::filesystem::path world;                ///< The folder that the files are for. It is only read.
    Writing writing = Writing::fresh;
    std::string encoding = "UTF-8";
};

Import import_tiled(const TiledImportOptions& options);

} // namespace wildkeep::importers
