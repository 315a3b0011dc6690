// The live state of one world. The simulation changes it, and everything else only reads it.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/boxed.hpp"
#include "wildkeep/core/timer_wheel.hpp"
#include "wildkeep/core/undo_log.hpp"
#include "wildkeep/world/activity.hpp"
#include "wildkeep/world/entities.hpp"
#include "wildkeep/world/event.hpp"
#include "wildkeep/world/tables.hpp"

#include <deque>
#include <map>
#include <memory>
#include <set>

namespace wildkeep {

class Scripts;
struct Battle;
struct Dungeons;
struct Parties;
struct Wildlife;
struct AutoWalks;
struct StoreIndex;
struct Dealings;
extern template class Boxed<Battle>;
extern template class Boxed<Dungeons>;
extern template class Boxed<Parties>;
extern template class Boxed<Wildlife>;
extern template class Boxed<AutoWalks>;
extern template class Boxed<StoreIndex>;
extern template class Boxed<Dealings>;

/// When a timer is due is saved in the record that it is about, and the wheel is filled from those at start-up.
struct Timer {
    enum class Kind : std::uint8_t { respawn, regrow, decay, think, script_timer };

    Kind kind{};
    EntityId entity{};
    ContentId site; ///< An item spawn or a resource node.

    friend auto operator<=>(const Timer&, const Timer&) = default;
};

struct SpaceState {
    const SpaceDefinition* definition = nullptr;
    std::vector<DoorState> doors;
    PathCache paths;
    std::shared_ptr<const SpaceDefinition> own; ///< An instance's definition, which no catalog holds.
};

/// What one character has lying in the world, for the limits on that.
struct Belongings {
    std::int32_t litter = 0;   ///< Piles that it dropped, and that will decay.
    std::int32_t deposits = 0; ///< Stacks in containers of which some is its own.
};

/// How a script has fared since the server started.
struct ScriptRecord {
    std::int64_t errors = 0;
    Tick failed_at;
    std::string report; ///< Of the last error.
    std::vector<std::string> traceback;

    // Since the last reload. These three counts halve each minute.
    Usage reports;
    Usage log_lines;
    Usage overruns; ///< Of its budget.
    EntityId last_overrun_for{};
    std::int32_t times_set_aside = 0;
    Tick set_aside_until;
};

/// The entities that have changed since the last snapshot was taken.
struct Unsaved {
    struct Drift {
        EntityId entity{};
        Tick since;
    };

    std::set<EntityId> entities;
    std::deque<Drift> drift; ///< Oldest first.
    Snapshot drifted;        ///< Copies of the records whose drift has come due.
};

class World {
public:
    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    std::shared_ptr<const Catalog> catalog;
    std::shared_ptr<Scripts> scripts; ///< May be null.
    Clock clock;
    IdAllocator ids;
    RandomStreams random;
    Entities entities;
    std::map<AccountId, EntityId> players;
    std::set<std::pair<EntityId, EntityId>> workers; ///< Each employer with each of its workers.
    boost::unordered_flat_map<ContentId, SpaceState> spaces;

    Tables tables;

    /// Out of the world because a definition that they need has gone, until it is back.
    std::map<EntityId, Npc> dormant_npcs;
    std::map<EntityId, GroundDrop> dormant_drops;

    std::map<EntityId, GroundDrop> undelivered; ///< For the lost and found of characters who are away.
    std::map<EntityId, Belongings> belongings;  ///< By character. Counted from the drops that are in the world.
    std::map<ContentId, ScriptRecord> script_records;

    Activity activity;
    Boxed<Battle> battle;
    Boxed<Dungeons> dungeons;
    Boxed<Parties> parties;
    Boxed<Wildlife> wildlife;
    Boxed<AutoWalks> auto_walks;
    Boxed<StoreIndex> store_index;
    Boxed<Dealings> dealings;
    TimerWheel<Timer> timers;
    bool saving_paused = false; ///< While set, no item is made, moved or ended.
    Unsaved unsaved;
    std::vector<Event> events;
    UndoLog undo; ///< Empty but inside a Transaction.

    [[nodiscard]] Tick now() const { return clock.now; }
    [[nodiscard]] Globals globals() const { return {clock, ids, random}; }
    void set_globals(const Globals& globals) {
        clock = globals.clock;
        ids = globals.ids;
        random = globals.random;
    }

    template <typename Id>
    Id new_id() {
        return Id{ids.next++};
    }

    /// For a space that the catalog has, as every live entity's is.
    [[nodiscard]] const SpaceDefinition& definition(ContentId space) const;
    [[nodiscard]] Ground ground(ContentId space) const;

    /// The record goes into the next commit, with every other fact of the same tick.
    void save(const Body& body) { unsaved.entities.insert(body.id); }

    /// The record is saved within a few seconds. For position and health, which change too often to commit each time.
    void save_soon(Body& body) {
        if (!std::exchange(body.drifting, true)) {
            unsaved.drift.push_back({body.id, now()});
        }
    }

    /// Call once the changes and events of a tick have been read.
    void finish_tick();
};

} // namespace wildkeep
