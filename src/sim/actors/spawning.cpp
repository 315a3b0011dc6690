// NPCs coming into the world and going out of it, with their regions' counts kept right.

#include "sim/actors/actors.hpp"
#include "sim/actors/condition.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::sim {

namespace {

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

} // namespace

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
    schedule_condition(world, admitted);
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
