// The maps (.map) and path problems (.scen) of the Moving AI grid benchmarks.
#pragma once

#include "wildkeep/grid/grid.hpp"
#include "wildkeep/importers/world_folder.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wildkeep::importers::movingai {

inline constexpr std::int32_t max_side = 16'384;
inline constexpr std::int64_t max_cells = std::int64_t{4096} * 4096;
inline constexpr std::size_t max_source_size = std::size_t{40} << 20U;

struct Map {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::string tiles;          ///< Row by row, each one of `.GS@OTW`.
    std::vector<int> row_lines; ///< Where each row is in the file.
};

struct Problem {
    CellPos from;
    CellPos to;
    double optimal_length = 0; ///< As the file states it.
    int line = 0;
};

// Each of these three gives nothing exactly when it has reported an error.

std::optional<Map> read_map(const std::filesystem::path& file, const document::Report& report,
                            const std::string& encoding = "UTF-8");

std::optional<std::vector<Problem>> read_problems(const std::filesystem::path& file, const Map& map,
                                                  const document::Report& report);

/// The grid that the daemon gets by loading the imported world.
std::shared_ptr<const Grid> load_grid(const Map& map, const document::Report& report);

/// The cell of the largest connected area that is nearest the middle, if any tile is passable.
std::optional<CellPos> central_start(const Map& map);

/// A world of one map, whose id is the file's stem in lower case.
Import import_map(const std::filesystem::path& file, const std::string& encoding = "UTF-8");

/// The length of the best path for each problem, for a walker that does not swim. One with no path is reported as an
/// error, and a length that is not the stated one as a warning.
std::vector<std::optional<double>> solve(const Grid& grid, std::span<const Problem> problems,
                                         const document::Report& report);

} // namespace wildkeep::importers::movingai
