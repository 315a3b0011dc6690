// The edge of a wilderness, which no wall marks.
#include "sim/wilds/wilds.hpp"

#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/world/wildlife.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// The cell next to a player along each axis on which they steer and do not move.
CellPos cell_pushed_at(const Character& player, Vec steering) {
    const auto push = [](Length wish, Length pace) { return pace == 0 ? std::clamp(wish, -1, 1) : 0; };
    const CellPos cell = player.place.cell();
    return {cell.x + push(steering.x, player.velocity.x), cell.y + push(steering.y, player.velocity.y), cell.level};
}

} // namespace

void tell_of_edges(World& world) {
    const std::set<EntityId> told = std::exchange(world.wildlife->at_edge, {});
    if (world.catalog->wilds->maps.size() == 0) {
        return;
    }
    for (const auto& [account, id] : world.players) {
        const Motion* motion = world.activity.motions.find(id);
        if (motion == nullptr || motion->steering == Vec{} || motion->coasts > 0) {
            continue;
        }
        const Character& player = *world.entities.find<Character>(id);
        std::string text = edge_message(*world.catalog, player.place.space, cell_pushed_at(player, motion->steering));
        if (text.empty()) {
            continue;
        }
        world.wildlife->at_edge.insert(id);
        if (!told.contains(id)) {
            world.events.emplace_back(event::Notice{id, std::move(text)});
        }
    }
}

} // namespace wildkeep::sim
