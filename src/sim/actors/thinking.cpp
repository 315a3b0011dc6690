// When an NPC next decides what to do. It sleeps while no player is near.
#include "sim/actors/actors.hpp"

#include "wildkeep/sim/scripts.hpp"

namespace wildkeep::sim {

namespace {

constexpr Ticks shortest_pause = std::chrono::seconds{2};
constexpr Ticks longest_pause = std::chrono::seconds{6};
constexpr Ticks shortest_leg = std::chrono::seconds{1};
constexpr Ticks longest_leg = std::chrono::seconds{4};
constexpr Ticks script_turn{15};

} // namespace

bool is_directed_by(const World& world, ContentId script) {
    return world.scripts && world.scripts->directs(script) && !is_set_aside(world, script);
}

bool is_directed(const World& world, const Npc& npc) {
    return npc.employer == EntityId::none && is_directed_by(world, world.catalog->mobiles.find(npc.mobile)->script);
}

void think_later(World& world, Npc& npc) {
    // A script's turns are spread over the ticks by id.
    const std::int64_t phase = (tick_number(world.now()) + static_cast<std::int64_t>(npc.id)) % script_turn.count();
    const auto between = [&](Ticks low, Ticks high) {
        return Ticks{world.random.wandering.between(low.count(), high.count())};
    };
    if (is_directed(world, npc)) {
        npc.thinks_at = world.now() + script_turn - Ticks{phase};
    } else if (world.catalog->mobiles.find(npc.mobile)->roams) {
        npc.thinks_at = world.now() + between(shortest_leg, longest_leg);
    } else {
        npc.thinks_at = world.now() + between(shortest_pause, longest_pause);
    }
    world.timers.schedule(*npc.thinks_at, {Timer::Kind::think, npc.id});
}

void wake_if_watched(World& world, Npc& npc) {
    if (!npc.thinks_at && world.entities.is_watched(npc.sector)) {
        think_later(world, npc);
    }
}

} // namespace wildkeep::sim
