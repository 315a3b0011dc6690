#include "views/viewer.hpp"

#include "views/describe.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::views {

namespace {

// The gap between the two distances keeps a player who paces from taking and dropping a sector over and over.
constexpr Length aim_interval = metre;
constexpr Length subscribe_distance = 32 * metre + aim_interval;
constexpr Length unsubscribe_distance = 37 * metre;

constexpr Length sector_diagonal = (sector_size + 2 * sector_slack) * 1415 / 1000;
static_assert(unsubscribe_distance + aim_interval + sector_diagonal < 64 * metre, "a client sees nothing beyond 64 m");

bool holds(const std::vector<SectorKey>& sectors, const SectorKey& sector) {
    return std::ranges::find(sectors, sector) != sectors.end();
}

bool is_within(const SectorKey& sector, const Place& place, Length distance) {
    return sector.space == place.space && within(place.position, sector.nearest_to(place.position), distance);
}

} // namespace

bool Viewer::has(const SectorKey& sector) const {
    return holds(sectors, sector);
}

bool Viewer::had(const SectorKey& sector) const {
    return holds(lost, sector) || (has(sector) && !holds(gained, sector));
}

void Viewer::aim(const Place& place) {
    const bool same_space = aimed_at && aimed_at->space == place.space;
    if (same_space && within(aimed_at->position, place.position, aim_interval)) {
        return;
    }
    needs_space = needs_space || !same_space;
    aimed_at = place;
    std::erase_if(sectors, [&](const SectorKey& sector) {
        const bool keep = is_within(sector, place, unsubscribe_distance);
        if (!keep) {
            lost.push_back(sector);
        }
        return !keep;
    });
    for_sectors_around(place, subscribe_distance + 1, [&](const SectorKey& sector) {
        if (is_within(sector, place, subscribe_distance) && !has(sector)) {
            sectors.push_back(sector);
            gained.push_back(sector);
        }
    });
}

void Viewer::show(const World& world, const Body& body) {
    if (const auto* drop = Entities::as<GroundDrop>(body); drop != nullptr && drop->personal) {
        if (!may_see(world, *world.entities.find<Character>(id), body)) {
            return;
        }
        personal_drops.insert(body.id);
    }
    frame.enter(describe_entity(world, body));
}

void Viewer::hide(EntityId entity, bool personal) {
    if (!personal || personal_drops.erase(entity) > 0) {
        frame.leave(entity);
    }
}

} // namespace wildkeep::views
