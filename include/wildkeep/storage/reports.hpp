// What can be asked of a world's ledger, and the answers.
#pragma once

#include "wildkeep/world/ledger.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wildkeep {

struct Audit {
    struct Balance {
        std::string item;
        std::int64_t made = 0;
        std::int64_t ended = 0;
        std::int64_t existing = 0;
    };

    std::int64_t schema = 0;
    bool has_ledger = true; ///< Without one, nothing is known of what was made and ended.
    bool is_counted = true; ///< Not so if a record of an older schema cannot be migrated.
    Tick tick;
    std::int64_t stacks = 0;
    std::int64_t entries = 0;
    std::vector<Balance> balances;     ///< By template, in alphabetical order.
    std::vector<std::string> problems; ///< A sentence each. None means that it passed.
};

/// With both an item and a character, the character is traced if the ledger does not know the item.
struct TraceQuery {
    ItemId item{};
    std::string character;
    std::string narrow;          ///< For a character: only templates whose id holds this, in any case...
    std::vector<ContentId> also; ///< ...and these.
    std::size_t limit = 40;      ///< Of entries; the newest are kept.
};

struct Trace {
    struct Step {
        LedgerEntry entry;
        std::string text;
    };

    std::string heading;
    std::vector<Step> steps;          ///< Oldest first.
    std::vector<std::string> outcome; ///< Where things are now, and what is left out.

    [[nodiscard]] std::vector<std::string> lines() const;
};

} // namespace wildkeep
