// `wildkeep map`: any part of any space, as a picture or as text. It reads the content and no saved world.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace wildkeep::cli {

struct MapOptions {
    std::filesystem::path content;
    std::string space; ///< Empty for the one that players start in.
    std::optional<Rect> area;
    std::int32_t level = 0;
    std::optional<std::int32_t> size; ///< Of the longer side, at most, in pixels or characters.
    std::optional<std::filesystem::path> out;
    bool regions = false;
    bool spawns = false;
    bool color = false;
};

inline constexpr std::int32_t largest_map_size = 4096;

int run_map(const MapOptions& options);

} // namespace wildkeep::cli
