// Which of a world's files hold what, and reading them from its folder.
#pragma once

#include "content/documents.hpp"
#include "wildkeep/content/load.hpp"

#include <optional>
#include <string_view>

namespace wildkeep::content {

enum class FileKind : std::uint8_t {
    world,
    terrain,
    segment,
    interior,
    item,
    mobile,
    loot,
    drops,
    npc_list,
    spawn,
    sprite,
    script,
    messages,
    ability,
    encounter,
    balance,
    biome,
    landmark,
    modifier,
    effect,
    character_class,
    dialogue,
    quest,
    shop,
    recipe,
    tiled_map,
    tiled_mapping,
};

/// Nothing for a file that is not to be loaded, with a warning if it looks as though it was meant to be.
std::optional<FileKind> kind_of(std::string_view path, Diagnostics& diagnostics);

/// A file's name without its folders and its last extension.
std::string_view stem_of(std::string_view path);

struct Sources {
    SourceFiles files;                   ///< One that will only be warned about has no bytes.
    std::vector<std::string> unreadable; ///< Files, and folders with a slash at the end. Each has had its error.
};

/// Nothing, after an error, if the folder holds no world or more than the limits allow.
std::optional<Sources> read_sources(const std::filesystem::path& folder, Diagnostics& diagnostics);

/// What a folder's files are, for the top folder of `path`.
std::optional<FileKind> kind_of_folder(std::string_view path);

} // namespace wildkeep::content
