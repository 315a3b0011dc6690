#include "sim/dungeons/dungeons.hpp"

#include "sim/dungeons/instances.hpp"
#include "sim/dungeons/lairs.hpp"
#include "sim/dungeons/parties.hpp"

namespace wildkeep::sim {

void run_dungeons(World& world) {
    // After a restart every instance comes due in one tick.
    constexpr int most_closings = 4;
    if (world.saving_paused) {
        return;
    }
    end_lapsed_parties(world);
    auto& agenda = world.delving->agenda;
    for (int closed = 0; !agenda.empty() && agenda.begin()->first <= world.now();) {
        const LairSite site = agenda.begin()->second;
        agenda.erase(agenda.begin());
        if (site.lair) {
            tend_lair(world, site);
        } else if (closed < most_closings) {
            closed += tend_instance(world, site.space) ? 1 : 0;
        } else {
            agenda.emplace(world.now() + Ticks{1 + closed++ / most_closings}, site);
        }
    }
    spawn_owed(world);
}

} // namespace wildkeep::sim
