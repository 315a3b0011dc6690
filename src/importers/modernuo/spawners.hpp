// ModernUO's spawners, as its JSON files have them now and had them before.
#pragma once

#include "importers/conversion/conversion.hpp"

#include <string>
#include <vector>

namespace wildkeep::importers::modernuo {

struct Entry {
    std::string name;
    std::int64_t cap = 0;
    std::int64_t weight = 0;
    Origin origin;
    bool is_uncapped = false; ///< One line of the source lets it take the whole count.
};

struct Spawner {
    Origin origin;
    std::string group; ///< Its file, as part of an id.
    int number = 0;    ///< In that file, from 1.
    std::string name;  ///< Empty if it has only the stock one.
    const MapSize* map = nullptr;
    Rect area;
    std::int64_t count = 0;
    double min_minutes = 0;
    double max_minutes = 0;
    std::vector<Entry> entries; ///< At least one. Each has a name of its own, and a cap and a weight above 0.
};

struct Spawners {
    std::vector<Spawner> usable;
    std::size_t found = 0; ///< The others have been reported.
};

/// Fails if there is no such era, or no spawner at all.
Result<Spawners> read_spawners(const std::filesystem::path& source, std::string_view era, Conversion& conversion);

} // namespace wildkeep::importers::modernuo
