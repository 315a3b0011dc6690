// One seeded life of a whole server: players, staff and reloads against the real Host and Store, on a disk that fails.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace wildkeep::test {

/// Ways to break the commit rule on purpose, to show that the simulation notices.
enum class Sabotage : std::uint8_t {
    none,
    no_syncs,     ///< The disk ignores them.
    early_replies ///< An action counts as acknowledged once it is applied.
};

using Counts = std::map<std::string, std::int64_t>;

struct Life {
    std::string failure;          ///< Empty if every check held.
    std::uint64_t transcript = 0; ///< A hash of every tick's facts and the disk's work.
    Counts counts;                ///< Of what happened, and of ledger entries by cause.
};

Life simulate(std::uint64_t seed, Sabotage sabotage = Sabotage::none);

} // namespace wildkeep::test
