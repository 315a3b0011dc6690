#include "sim/dungeons/dungeons.hpp"

#include "sim/dungeons/closing.hpp"
#include "sim/dungeons/encounter_rooms.hpp"
#include "sim/dungeons/instances.hpp"
#include "sim/dungeons/progress.hpp"

namespace wildkeep::sim {

void run_dungeons(World& world) {
    if (world.saving_paused) {
        return;
    }
    make_room_for_instances(world);
    forget_old_progress(world);
    auto& agenda = world.dungeons->agenda;
    for (int closed = 0; !agenda.empty() && agenda.begin()->first <= world.now();) {
        const EncounterSite site = agenda.begin()->second;
        agenda.erase(agenda.begin());
        if (site.encounter_room) {
            tend_encounter_room(world, site);
        } else if (closed < most_closings_per_tick) {
            closed += tend_instance(world, site.space) ? 1 : 0;
        } else {
            agenda.emplace(world.now() + Ticks{1 + closed++ / most_closings_per_tick}, site);
        }
    }
    spawn_owed(world);
}

} // namespace wildkeep::sim
