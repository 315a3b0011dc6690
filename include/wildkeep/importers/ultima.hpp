// Worlds from the spawn data of three Ultima Online servers. None comes with terrain, so each map gets its real size,
// open ground, and water where only swimmers spawn.
#pragma once

#include "wildkeep/importers/world_folder.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::importers {

/// Is told of each stage as it begins. It may be empty.
using Progress = std::function<void(std::string_view stage)>;

struct ConversionOptions {
    std::string encoding = "UTF-8"; ///< Of the files that have no byte order mark.
    Progress progress;
};

/// `source` is dfndata/, a folder that holds it, or a UOX3 checkout.
Import import_uox3(const std::filesystem::path& source, const ConversionOptions& how = {});

struct ModernUoOptions {
    std::string era;  ///< The folder to take beside shared/. Empty for post-uoml, or else the first there is.
    std::string only; ///< A pattern for the names of the entries to take. Empty for all.
    std::optional<std::filesystem::path> templates; ///< A world whose creatures and items the entries name.
};

/// `source` is Spawns/, a folder that holds it, a ModernUO checkout, any folder of spawner files, or one such file.
Import import_modernuo(const std::filesystem::path& source, const ModernUoOptions& options = {},
                       const ConversionOptions& how = {});

/// `source` is a Moongate root, or its templates/.
Import import_moongate(const std::filesystem::path& source, const ConversionOptions& how = {});

} // namespace wildkeep::importers
