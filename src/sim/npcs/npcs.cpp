#include "sim/npcs/npcs.hpp"

#include "sim/dungeons/dungeons.hpp"
#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "sim/movement/walking.hpp"
#include "sim/npcs/wandering.hpp"
#include "sim/scripting/hooks.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// How far an NPC that staff placed strays, in cells.
constexpr std::int32_t placed_home_radius = 3;

/// Picks one item for each piece of equipment. Where pieces are for one gender, an NPC that has none is given one.
void dress(Npc& npc, const MobileTemplate& mobile, Random& random) {
    const auto gender_in = [](const Props& props) {
        const auto found = props.find("gender");
        const auto* text = found != props.end() ? std::get_if<std::string>(&found->second) : nullptr;
        std::string gender = text != nullptr ? lower_case(*text) : "";
        return gender == "male" || gender == "female" ? gender : "";
    };
    std::string gender = gender_in(mobile.props);
    for (const Equipment& piece : mobile.equipment) {
        const std::string meant_for = gender_in(piece.props);
        if (!meant_for.empty() && gender.empty()) {
            gender = random.below(2) == 0 ? "female" : "male";
            npc.traits.edit().props["gender"] = gender;
        }
        if (meant_for.empty() || meant_for == gender) {
            npc.outfit.edit().push_back(piece.items[random.below(piece.items.size())]);
        }
    }
}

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
    if (world.saving_paused) {
        return cannot_save(world);
    }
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
    if (world.saving_paused) {
        return cannot_save(world);
    }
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

Npc& spawn_npc(World& world, const MobileTemplate& mobile, const Place& place, const Rect& home, ContentId region,
               const SpawnOptions& options) {
    Npc npc;
    npc.id = world.new_id<EntityId>();
    npc.place = place;
    npc.z = surface_at(world, place);
    npc.yaw = Yaw{world.random.regions.between(0, yaw_per_turn - 1)};
    const std::int32_t hits = mobile.hits.roll(world.random.regions);
    npc.level = options.level.value_or(mobile.level);
    if (!options.origin.empty()) {
        npc.origin.edit() = options.origin;
    }
    npc.mobile = mobile.id;
    npc.region = region;
    npc.home = home;
    dress(npc, mobile, world.random.regions);
    npc.max_health = scaled_health(*world.catalog, npc, hits);
    npc.health = npc.max_health;
    if (mobile.script) {
        world.events.emplace_back(event::Spawned{npc.id});
    }
    world.save(npc);
    return admit_npc(world, std::move(npc));
}

Npc& admit_npc(World& world, Npc npc) {
    npc.thinks_at.reset();
    Npc& admitted = world.entities.add(std::move(npc));
    count_in_region(world, admitted.region, +1);
    if (admitted.health < admitted.max_health) {
        world.activity.wounded.insert(admitted.id);
    }
    if (admitted.employer != EntityId::none) {
        world.undo.keep(world.workers, {admitted.employer, admitted.id});
        world.workers.emplace(admitted.employer, admitted.id);
    }
    schedule_script_timers(world, admitted);
    wake_if_watched(world, admitted);
    return admitted;
}

void remove_npc(World& world, const Npc& npc) {
    note_enemy_gone(world, npc);
    count_in_region(world, npc.region, -1);
    world.undo.keep(world.workers, {npc.employer, npc.id});
    world.workers.erase({npc.employer, npc.id});
    forget_activity(world, npc.id);
    world.save(npc);
    world.entities.remove(npc.id);
}

} // namespace wildkeep::sim
