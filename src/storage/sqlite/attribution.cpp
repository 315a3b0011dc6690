// The part of the migration to schema 5 that works out whose things are whose, which older records do not say.
#include "storage/sqlite/schema.hpp"

#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/records.hpp"
#include "wildkeep/world/dungeons.hpp"

#include <algorithm>
#include <set>

namespace wildkeep::sqlite {

namespace {

Entries story_of(Database& database, const Stack& stack) {
    constexpr std::size_t most_entries = 10'000;
    return entries_of_stack(database, stack.id, whole_ledger(database), most_entries);
}

/// Each has what they put in less what they took out. The rest is loot if any was rolled, and else someone's unknown.
std::vector<Deposit> deposits_in(Database& database, const Stack& stack) {
    std::map<std::uint64_t, std::int64_t> net;
    bool has_loot = false;
    for (const auto& [seq, entry] : story_of(database, stack)) {
        has_loot = has_loot || entry.why.cause == Cause::fill;
        if (entry.why.cause == Cause::put && entry.to.stack == stack.id) {
            net[entry.from.holder] += entry.quantity;
        } else if (entry.why.cause == Cause::withdraw && entry.from.stack == stack.id) {
            net[entry.to.holder] = std::max<std::int64_t>(0, net[entry.to.holder] - entry.quantity);
        }
    }
    std::vector<Deposit> deposits;
    std::int32_t left = stack.quantity;
    for (const auto& [character, quantity] : net) {
        if (const auto own = static_cast<std::int32_t>(std::min<std::int64_t>(left, quantity)); own > 0) {
            deposits.push_back({EntityId{character}, own});
            left -= own;
        }
    }
    if (left > 0 && !has_loot) {
        deposits.push_back({EntityId::none, left});
    }
    return deposits;
}

EntityId dropper_of(Database& database, const Stack& stack) {
    EntityId dropper{};
    for (const auto& [seq, entry] : story_of(database, stack)) {
        dropper = entry.why.cause == Cause::drop && entry.to.stack == stack.id ? EntityId{entry.from.holder} : dropper;
    }
    return dropper;
}

} // namespace

void attribute_belongings(Database& database) {
    std::optional<Snapshot> world = read_world(database);
    if (!world) {
        return;
    }
    std::set<EntityId> stocked;
    for (Rows rows = database.query(R"(SELECT id FROM drops WHERE record LIKE '%"has_deposits":true%')");
         rows.next();) {
        stocked.insert(static_cast<EntityId>(rows.integer(0)));
    }

    Snapshot changed{.globals = world->globals};
    for (GroundDrop& drop : world->drops) {
        drop.dropped_by = drop.discarded ? dropper_of(database, drop.stack) : EntityId::none;
        for (Stack& held : stocked.contains(drop.id) ? std::span{drop.stack.contents} : std::span<Stack>{}) {
            held.deposits = deposits_in(database, held);
        }
        if (drop.discarded || stocked.contains(drop.id)) {
            changed.drops.push_back(std::move(drop));
        }
    }
    const auto& parties = world->tables.parties;
    changed.tables.instances = std::move(world->tables.instances);
    for (auto& [id, instance] : changed.tables.instances) {
        if (const auto party = parties.find(instance.party); party != parties.end()) {
            instance.player = party->second.members.front().character;
        }
        instance.entered_at = world->globals.clock.now;
    }
    write_snapshot(database, changed);
}

} // namespace wildkeep::sqlite
