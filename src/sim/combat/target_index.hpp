// Who stands where during one tick's combat. A sector's actors are copied into sorted arrays when something first
// comes near it, so that thousands of projectiles neither walk its list nor allocate.
#pragma once

#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/entities.hpp"

namespace wildkeep::sim {

class TargetIndex {
public:
    explicit TargetIndex(const Entities& entities) : entities_(&entities) {}

    /// Those within a square about `place`, on any level, whom `from` might hurt, by id. Some may have died or been
    /// moved since. The list is good until the next call.
    std::span<const EntityId> around(const Place& place, Length half_side, const Allegiance& from);

private:
    struct Spot {
        Vec position;
        EntityId id{};
    };

    /// A stretch of `spots_`, sorted by x.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t size = 0;
        std::uint64_t patches = 0; ///< Those in which anyone stands. Most searches end on this.
    };

    struct Runs {
        Run players; ///< With their workers.
        Run others;
    };

    const Runs& runs_of(const SectorKey& sector);
    Runs gather(const SectorKey& sector);

    const Entities* entities_;
    boost::unordered_flat_map<SectorKey, Runs> runs_;
    std::vector<Spot> spots_;
    std::vector<EntityId> found_;
};

} // namespace wildkeep::sim
