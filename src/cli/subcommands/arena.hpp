// Fights between new characters and one enemy on open ground, played through the real `step`.
#pragma once

#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/world/records.hpp"

namespace wildkeep::cli {

inline constexpr Ticks longest_fight = std::chrono::minutes{5};

struct SimulatedPlayers {
    std::int32_t count = 1;
    std::vector<ContentId> classes; ///< Dealt out in turn. Empty for that of a new character.
    std::optional<std::int32_t> level;
    std::vector<ContentId> gear; ///< Each wears what it may of this.
    std::vector<ContentId> effects;
};

struct SimulatedFight {
    ContentId mobile;
    Rank rank;
    SimulatedPlayers players;
    std::uint64_t seed = 0;
};

struct FightResult {
    enum class End : std::uint8_t { won, lost, timed_out };

    End end = End::timed_out;
    Ticks length{};
    double health_left = 0; ///< The players' share of their full health.
};

/// As a spawner would, but for its health.
void give_rank(Npc& npc, const Rank& rank);

/// The world's rules and templates, with one empty field in place of all its places and what lives there.
std::shared_ptr<const Catalog> arena_of(const Catalog& catalog);

/// The players walk up, attack, cast whatever is ready, and help whoever is worst off. They never dodge, and one who
/// dies is out.
Result<FightResult> simulate_fight(const std::shared_ptr<const Catalog>& arena, const SimulatedFight& setup);

} // namespace wildkeep::cli
