// The world's records as the protocol describes them.
#pragma once

#include "wildkeep/protocol/frame.hpp"
#include "wildkeep/world/world.hpp"

#include <string>

namespace wildkeep::views {

/// A drop's props are only for those who have it in sight.
enum class Detail : bool { outward, with_props };

protocol::EntityEntry describe_entity(const World& world, const Body& body, Detail detail = Detail::outward);

/// Its motion, and whichever other aspects have changed.
protocol::EntityUpdate describe_change(const Body& body, std::uint8_t aspects);

std::string describe_space(const World& world, ContentId space);

/// An encoded chunk, or nothing for a sector with no cells.
std::string describe_sector(const World& world, const SectorKey& sector);

} // namespace wildkeep::views
