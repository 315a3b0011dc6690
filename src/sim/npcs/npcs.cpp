#include "sim/npcs/npcs.hpp"

#include "sim/actors/actors.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/drops.hpp"
#include "wildkeep/catalog/dungeons.hpp"

namespace wildkeep::sim {

namespace {

/// How far an NPC that staff placed strays, in cells.
constexpr std::int32_t placed_home_radius = 3;

Outcome remove_drop(World& world, const GroundDrop& drop, const Reason& why) {
    if (drop.personal) {
        return fail(Code::forbidden, "That is the once-per-character spawn {}; take it out of the content instead.",
                    drop.spawn);
    }
    Done removed = done("Removed {}.", describe_stack(*world.catalog, drop.stack));
    if (drop.spawn) {
        end_or_return(world, drop, why);
        vacate_spawn(world, drop);
    } else {
        destroy(world, drop, why);
    }
    return removed;
}

} // namespace

Outcome execute(World& world, const order::Spawn& spawn) {
    const MobileTemplate* mobile = world.catalog->mobiles.find(spawn.mobile);
    if (mobile == nullptr || !world.spaces.contains(spawn.place.space)) {
        return fail(Code::not_found, "There is no mobile \"{}\" to place in {}.", spawn.mobile, spawn.place.space);
    }
    if (world.catalog->dungeons->instanced.find(spawn.place.space) != nullptr) {
        return fail(Code::bad_request, "{} is a dungeon. Name one of its instances.", spawn.place.space);
    }
    TRY(check_can_save(world));
    const CellPos cell = spawn.place.cell();
    if (!can_stand(world.ground(spawn.place.space), mobile->walker, cell)) {
        return fail(Code::unreachable, "{} could never move there{}.", sentence(mobile->name),
                    mobile->walker.movement == Movement::water ? ": it needs water" : "");
    }
    const Rect home{cell.x - placed_home_radius, cell.y - placed_home_radius, cell.x + placed_home_radius,
                    cell.y + placed_home_radius};
    const Npc& npc = spawn_npc(world, *mobile, spawn.place, home, {});
    return Done{.text = fmt::format("Spawned {} with the id {}.", mobile->name, std::to_underlying(npc.id)),
                .entity = npc.id};
}

Outcome execute(World& world, const order::Remove& remove) {
    TRY(check_can_save(world));
    if (const auto* drop = world.entities.find<GroundDrop>(remove.target)) {
        return remove_drop(world, *drop, {Cause::remove, remove.by});
    }
    const auto* npc = world.entities.find<Npc>(remove.target);
    if (npc == nullptr) {
        return no_such("NPC or drop", remove.target);
    }
    Done removed = done("Removed {}.", display_name(world, *npc));
    remove_npc(world, *npc);
    return removed;
}

} // namespace wildkeep::sim
