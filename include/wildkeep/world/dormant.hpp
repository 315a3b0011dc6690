// Counts the saved state that a catalog has no definition for, and so would keep dormant.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/world/records.hpp"
#include "wildkeep/world/tables.hpp"

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace wildkeep {

/// All the records of one sort that lack one definition.
struct DormantGroup {
    static constexpr std::size_t most_carriers_named = 5;

    std::string_view what; ///< Such as "NPCs" or "carried stacks".
    std::string_view kind; ///< Of the definition, such as "item" or "space".
    ContentId id;
    std::int64_t count = 0;
    std::int64_t players = 0;       ///< How many of them players carry, dropped or stored.
    std::set<std::string> carriers; ///< The first few, by name.
};

/// "carried stacks of item sword (3)", and with `in_detail` whose they are.
std::string describe(const DormantGroup& group, bool in_detail);

/// Follows `renamed_from`, and changes no record.
class DormantCensus {
public:
    /// With `before`, leaves out what that catalog keeps dormant already. Both must outlive this.
    explicit DormantCensus(const Catalog& catalog, const Catalog* before = nullptr)
        : catalog_(&catalog), before_(before) {}

    void add(const Character& character);
    void add(const GroundDrop& drop);

    /// `is_dormant` also counts one that has its definitions but nowhere to stand.
    void add(const Npc& npc, bool is_dormant = false);
    void add(const SpawnState& spawn);

    /// With the states of regions, doors and resource nodes too.
    void add(const Snapshot& saved);

    [[nodiscard]] std::vector<DormantGroup> groups() const;

private:
    DormantGroup& count(std::string_view what, std::string_view kind, ContentId id, bool of_players = false);
    void add_timers(const Actor& actor);
    void add_stacks(const std::vector<Stack>& stacks, const Character* carrier, bool of_players);

    const Catalog* catalog_;
    const Catalog* before_;
    std::map<std::tuple<std::string_view, std::string_view, ContentId>, DormantGroup> groups_;
};

/// The ids that `before` knew, as present or former ones, and `after` does not: those that can strand a player's item.
struct GoneDefinitions {
    std::vector<ContentId> items;
    bool places = false; ///< A space, a region of items, or the spawn of a container.

    GoneDefinitions() = default;
    GoneDefinitions(const Catalog& before, const Catalog& after);

    [[nodiscard]] bool any() const { return places || !items.empty(); }
};

} // namespace wildkeep
