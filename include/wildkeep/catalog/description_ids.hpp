// How a definition names its texts, which catalog/descriptions.hpp defines.
#pragma once

#include <cstdint>

namespace wildkeep {

/// Of a room, a biome or a landmark. It means nothing in another catalog.
enum class DescriptionId : std::uint32_t { none };

/// Of a door, an exit or a building's doorway.
enum class PassageId : std::uint32_t { none };

} // namespace wildkeep
