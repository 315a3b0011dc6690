#include "wildkeep/world/battle.hpp"

#include "wildkeep/world/world.hpp"

namespace wildkeep {

bool allows_pvp(const World& world, ContentId space) {
    const std::set<ContentId>& maps = world.catalog->abilities->pvp_maps;
    if (maps.empty()) {
        return false;
    }
    const std::optional<Place>& outside = world.definition(space).outside;
    return maps.contains(outside ? outside->space : space);
}

} // namespace wildkeep
