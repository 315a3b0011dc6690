// One search cannot cross much of a large map, so a far walk goes in legs.
#include "sim/movement/routes.hpp"

#include <array>

namespace wildkeep::sim {

Place next_leg_end(const World& world, const Place& from, const Place& to, bool is_first_leg, std::int32_t& tried) {
    // The shortest is found at once, and is only for setting off.
    constexpr std::array<Length, 4> lengths{24 * metre, 200 * metre, 400 * metre, 600 * metre};
    constexpr std::array<std::int32_t, 5> quarters_aside{0, 1, -1, 3, -3};
    constexpr auto fan = static_cast<std::int32_t>(quarters_aside.size());

    const Ground ground = world.ground(to.space);
    // A drawn map may be a maze, in which only the whole search finds the way.
    if (within(from.position, to.position, ground.grid->plan().wilderness ? 400 * metre : 2000 * metre)) {
        return to;
    }
    for (tried = std::max(tried, is_first_leg ? 0 : fan); tried < fan * std::ssize(lengths);) {
        const Length length = lengths.at(tried / fan);
        const std::int32_t aside = quarters_aside.at(tried++ % fan);
        if (within(from.position, to.position, length + lengths[1])) {
            break;
        }
        // Halved, since the two ends of a map may be further apart than a Length goes.
        const Vec ahead =
            scaled_to({to.position.x / 2 - from.position.x / 2, to.position.y / 2 - from.position.y / 2}, length);
        const Vec offset{ahead.x - aside * ahead.y / 4, ahead.y + aside * ahead.x / 4};
        const CellPos cell = cell_of(from.position + offset, 0);
        if (can_stand(ground, player_walker(*world.catalog), cell) && !ground.grid->at(cell).has(Cell::warp)) {
            return centre_place(to.space, cell);
        }
    }
    return to;
}

} // namespace wildkeep::sim
