#include "views/viewer.hpp"

#include "wildkeep/catalog/story.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::views {

namespace {

// The gap between the two distances keeps a player who paces from taking and dropping a sector over and over.
constexpr Length aim_interval = metre;
constexpr Length subscribe_distance = 32 * metre + aim_interval;
constexpr Length unsubscribe_distance = 37 * metre;

constexpr Length sector_diagonal = (sector_size + 2 * sector_slack) * 1415 / 1000;
static_assert(unsubscribe_distance + aim_interval + sector_diagonal < 64 * metre, "a client sees nothing beyond 64 m");
static_assert(unsubscribe_distance + sector_slack < SectorSet::radius * sector_size);

} // namespace

void Viewer::aim() {
    const Place& place = character->place;
    const bool same_space = aimed_at.space == place.space;
    if (same_space && within(aimed_at.position, place.position, aim_interval)) {
        return;
    }
    needs_space = needs_space || !same_space;
    aimed_at = place;
    has = SectorSet{sector_of(place.space, place.position), [&](const SectorKey& sector) {
                        const std::int64_t distance =
                            distance_squared(place.position, sector.nearest_to(place.position));
                        return distance <= squared(subscribe_distance) ||
                               (distance <= squared(unsubscribe_distance) && had.contains(sector));
                    }};
}

bool Viewer::admits(const World& world, const Body& body) {
    if (const auto* drop = Entities::as<GroundDrop>(body); drop != nullptr && drop->personal) {
        if (!may_see(world, *character, body)) {
            return false;
        }
        personal_drops.edit().emplace(body.id, body.handle);
    } else if (const auto* npc = Entities::as<Npc>(body);
               npc != nullptr && world.catalog->story->speakers.contains(npc->mobile)) {
        marks.edit().admit(world, *character, *npc);
        has_new_speakers = true;
    }
    return true;
}

Detail Viewer::detail_for(const World& world, const Body& body) {
    const auto* drop = Entities::as<GroundDrop>(body);
    if (drop == nullptr || drop->stack.properties.props.empty()) {
        return Detail::outward;
    }
    if (in_sight(world, character->place, drop->place)) {
        veiled_drops.edit().erase(body.id);
        return Detail::with_props;
    }
    veiled_drops.edit().insert(body.id);
    return Detail::outward;
}

void Viewer::unveil(const World& world) {
    std::erase_if(veiled_drops.edit(), [&](EntityId veiled) {
        const auto* drop = world.entities.find<GroundDrop>(veiled);
        if (drop == nullptr || !has.contains(drop->sector) || (drop->personal && !personal_drops->contains(veiled))) {
            return true;
        }
        // One that has only just entered cannot enter again in the same frame, nor is it in sight.
        if (!in_sight(world, character->place, drop->place)) {
            return false;
        }
        frame.leave(veiled, drop->handle);
        frame.enter(protocol::encode_entry(frame.encoding(), describe_entity(world, *drop, Detail::with_props)));
        return true;
    });
}

void Viewer::show_marks(const World& world) {
    has_new_speakers = false;
    const bool reviews = std::exchange(marks_are_stale, false);
    if (marks->empty()) {
        return;
    }
    if (reviews) {
        marks.edit().review(world, *character, has);
    }
    marks.edit().show(frame);
    if (marks->empty()) {
        marks.reset();
    }
}

void Viewer::hide_personal(EntityId drop) {
    if (const auto held = personal_drops.edit().extract(drop)) {
        frame.leave(drop, held.mapped());
    }
}

} // namespace wildkeep::views
