// Pushing an actor away from a point.
#include "sim/actors/actors.hpp"
#include "wildkeep/core/trigonometry.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::script_api {

bool knock_back(World& world, EntityId actor, Vec from, Length distance) {
    // Short enough to jump over nothing, and as far as a walker keeps from a wall.
    constexpr Length stride = metre / 4;
    auto* pushed = world.entities.find<Actor>(actor);
    if (pushed == nullptr || is_immune(*world.catalog, *pushed, "knockback")) {
        return false;
    }
    const Place start = pushed->place;
    const Vec away{start.position.x / 2 - from.x / 2, start.position.y / 2 - from.y / 2}; // Halved, or it may overflow.
    const auto after = [&](Length gone) {
        return Place{start.space,
                     start.position + (away != Vec{} ? scaled_to(away, gone) : heading(pushed->yaw, -gone)),
                     start.level};
    };
    const Ground ground = world.ground(start.space);
    Walker walker = walker_of(world, *pushed);
    walker.opens_doors = false;
    const auto passes = [&](Length begin, Length end) {
        const CellPos here = after(begin).cell();
        const CellPos next = after(end).cell();
        return here == next || (can_step(ground, walker, here, next) && !ground.grid->at(next).has(Cell::warp));
    };

    Length clear = 0;
    while (clear < distance + stride && passes(clear, clear + stride)) {
        clear += stride;
    }
    // A last part of a stride may cut the corner of a cell that the whole stride passed by.
    Length gone = std::min(distance, clear - stride);
    gone -= passes(gone - gone % stride, gone) ? 0 : gone % stride;
    // A player sets off the triggers on the way, as one who walks does.
    if (pushed->kind == EntityKind::player && !world.definition(start.space).triggers.empty()) {
        for (Length part = stride; part < gone; part += stride) {
            if (after(part).cell() != pushed->place.cell()) {
                sim::pass_through(world, *pushed, after(part));
            }
        }
    }
    if (gone > 0) {
        sim::pass_through(world, *pushed, after(gone));
    }
    return true;
}

} // namespace wildkeep::script_api
