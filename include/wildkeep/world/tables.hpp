// The one list of saved tables. Marking, snapshots, hashing, reading and writing all follow it.
#pragma once

#include "wildkeep/world/dungeon_records.hpp"

#include <boost/pfr/core.hpp>

#include <map>

namespace wildkeep {

template <std::size_t Size>
struct TableName {
    char text[Size]{};

    consteval TableName(const char (&literal)[Size]) { std::ranges::copy(literal, text); }
};

/// Records by their `id`, and which ids have changed since the last snapshot. `Name` is the table's in the database.
template <typename Record, TableName Name>
class Table : public std::map<decltype(Record::id), Record> {
public:
    using Id = decltype(Record::id);
    static constexpr std::string_view name = Name.text;

    /// The record goes into the next commit, or leaves the database then if it is no longer here.
    void save(const Id& id) { unsaved_.insert(id); }

    /// A table of copies of the records to save, which has the ids of those to delete as `unsaved`.
    Table take_unsaved() {
        Table taken;
        for (const Id& id : std::exchange(unsaved_, {})) {
            if (const auto found = this->find(id); found != this->end()) {
                taken.insert(taken.end(), *found);
            } else {
                taken.save(id);
            }
        }
        return taken;
    }

    [[nodiscard]] const std::set<Id>& unsaved() const { return unsaved_; }

private:
    std::set<Id> unsaved_;
};

/// A new table needs a line here, and a migration that creates it.
struct Tables {
    // These four also keep the state of what the content no longer has, in case it comes back.
    Table<SpawnState, "item_spawns"> spawns;
    Table<RegionState, "regions"> regions;
    Table<DoorRecord, "doors"> doors;
    Table<NodeState, "resource_nodes"> nodes;

    Table<DepletedSite, "wild_scars"> depleted_sites;
    Table<EncounterRoomState, "lairs"> encounter_rooms; ///< Those outside instances.
    Table<Instance, "instances"> instances;
    /// How far those got that closed to make room. Each owner is among the guests.
    Table<Instance, "evicted_instances"> evicted;
    Table<Party, "parties"> parties;
    Table<StoreEntry, "store_entries"> stores; ///< Only `put_in_store` changes it.
    Table<ScheduleState, "schedules"> schedules;
    Table<PendingCall, "pending_calls"> pending_calls;
    Table<ShopState, "shops"> shops;
};

void for_each_table(Is<Tables> auto& tables, auto visit) {
    boost::pfr::for_each_field(tables, [&](auto& table) { visit(table); });
}

/// Records as they stood at the end of one tick: all of them when loaded, the changed ones when saved. Entities are not
/// in `tables`, since `Entities` keeps those that are in the world.
struct Snapshot {
    Globals globals;
    std::vector<Character> characters; ///< Not loaded with the rest: each is read at login.
    std::vector<Npc> npcs;
    std::vector<GroundDrop> drops;
    std::vector<EntityId> ended; ///< NPCs and drops that are no more.
    Tables tables;
};

} // namespace wildkeep
