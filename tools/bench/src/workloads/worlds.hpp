// The worlds that the workloads run in, written as content files.
#pragma once

#include "system/scratch.hpp"
#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/failure.hpp"

#include <filesystem>
#include <memory>
#include <stdexcept>

namespace wildkeep::bench {

/// Open grass with everything spread evenly over it. NPCs walk at 1.5 m/s and turn every 1 to 4 s.
struct Plain {
    int width = 0;
    int height = 0;
    int npcs = 0;
    int drops = 0;
    int coins = 0; ///< In each new character's pack.
};

/// As many regions as `count` needs, each over the whole map.
std::string regions_for(const Plain& plain, std::string_view pool, std::string_view id, int count);

/// Of a square that puts 100 entities within 32 m of any point.
int side_for(int entities);

/// 5 NPCs and 2 drops for each player, on such a square.
Plain field_for(int players);

void write_world(const std::filesystem::path& folder, const Plain& plain);

/// Copies a world, changing only that new characters appear anywhere on the map that it starts them on.
void copy_with_scattered_start(const std::filesystem::path& from, const std::filesystem::path& to);

/// Of `scratch / "world"`. It also turns this process's log off.
std::shared_ptr<const Catalog> load_catalog(const Scratch& scratch);

/// Fills every region and saves that in `scratch / "data"`, which a daemon would take ten seconds or more to get to.
/// Returns how many NPCs there are.
std::size_t fill_regions(const Scratch& scratch);

template <typename T>
T value_or_throw(Result<T> result) {
    if (!result) {
        throw std::runtime_error{result.error().message};
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

} // namespace wildkeep::bench
