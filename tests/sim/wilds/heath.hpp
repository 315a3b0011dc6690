// The yard, in a wilderness of one flat biome that is rich in nodes and NPCs.
#pragma once

#include "support/game.hpp"
#include "wildkeep/catalog/wild_sites.hpp"
#include "wildkeep/world/wildlife.hpp"

namespace wildkeep::test {

/// `wilderness` holds more keys of that table. Drops last two minutes, and what is taken is back in one.
inline SourceFiles heath_world(std::string_view wilderness = "", std::string_view mobile = "mole") {
    return {{"world.toml", fmt::format(R"(start = {{ map = "field", x = 5.5, y = 5.5 }}
player = {{ damage = 4, speed = 20 }}
drops = {{ decay_minutes = 2 }}
[[map]]
id = "cellar"
width = 8
height = 8
[[map]]
id = "field"
[map.wilderness]
relief = 0
cleanup_interval_seconds = 2
room_max_age_seconds = 4
{}
)",
                                       wilderness)},
            {"biomes/heath.toml", fmt::format(R"([[biome]]
id = "heath"
terrain = "grass"
resource_types = [{{ item_template = "pear", label = "Pear Tree", harvest_ticks = 3, respawn_ticks = 1800 }}]
encounter_types = [{{ mobile_id = "{}", respawn_ticks = 1800 }}]
)",
                                              mobile)}};
}

} // namespace wildkeep::test
