#include "storage/folders.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/storage/sqlite_backup.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/record_json.hpp"

#include <fmt/format.h>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::int64_t existing(const Audit& audit, std::string_view item) {
    const auto found = std::ranges::find(audit.balances, item, &Audit::Balance::item);
    return found != audit.balances.end() ? found->existing : 0;
}

/// A coin that is made on the ground, or ends there.
LedgerEntry coin_entry(std::uint64_t id, Tick tick, bool made) {
    LedgerEntry entry{
        .tick = tick, .item = ContentId{"coin"}, .quantity = 1, .why = {made ? Cause::loot : Cause::decay}};
    (made ? entry.to : entry.from) = {ItemId{id}, Holder::Kind::ground, 0, made ? 1 : 0};
    return entry;
}

/// Commits one coin that stays, with the id 1, and then as many as `transient` that come and go.
void commit_coins(Store& store, std::uint64_t transient) {
    GroundDrop drop;
    drop.id = EntityId{2};
    drop.stack = {ItemId{1}, ContentId{"coin"}, 1};
    std::vector<LedgerEntry> entries{coin_entry(1, {}, true)};
    for (const bool made : {true, false}) {
        for (std::uint64_t id = 10; id < 10 + transient; ++id) {
            entries.push_back(coin_entry(id, {}, made));
        }
    }
    REQUIRE(store.commit({.globals = {.ids = {1'000'000}}, .drops = {drop}}, entries));
}

template <typename Record>
void check_blank_defaults() {
    const Record record{};
    fields(record, []<typename Field>(std::string_view name, const Field& field) {
        CAPTURE(name);
        if constexpr (std::same_as<Field, bool> || !std::is_arithmetic_v<Field>) {
            CHECK(to_json(field) == to_json(Field{}));
        }
    });
}

} // namespace

TEST_CASE("each schema version has a fixture, which migrates with a backup and keeps every item") {
    const std::int64_t version = GENERATE(range<std::int64_t>(1, sqlite::schema_version + 1));
    INFO("A new schema version needs a fixture: run tests/storage/fixtures/make.py. This is version " << version);
    REQUIRE(exists(fixture(version)));
    const SavedFolder folder{version};
    const Audit before = folder.audit();
    CHECK(before.schema == version);
    CHECK(before.has_ledger == (version >= 3));
    CHECK((before.entries > 0) == before.has_ledger);
    CHECK(sqlite::open_read_only(folder.path()).value()->trace({.character = "ada"}).has_value() == before.has_ledger);
    CHECK(before.problems.empty());
    CHECK(read_bytes(folder.database()) == read_bytes(fixture(version)));

    std::optional<std::filesystem::path> backup;
    const std::unique_ptr<Store> store =
        sqlite::open(folder.path(), {}, [&](const auto& file) { backup = file; }).value();
    const Audit after = store->audit().value();
    CHECK(after.schema == sqlite::schema_version);
    CAPTURE(after.problems);
    CHECK(after.problems.empty());
    CHECK(after.stacks == before.stacks);
    CHECK(existing(after, "ruby") >= 2);
    CHECK(
        std::ranges::equal(after.balances, before.balances, {}, &Audit::Balance::existing, &Audit::Balance::existing));
    const Snapshot saved = store->load_world().value().value();
    CHECK(saved.npcs.size() > 30);

    // What ada stored is hers, if there was a ledger to say so, and the crate's own loot is nobody's deposit.
    const EntityId ada = store->find_character("ada").value().character->id;
    const Stack& crate = std::ranges::find(saved.drops, "parish_crate", [](const GroundDrop& drop) {
                             return drop.stack.item.text();
                         })->stack;
    const Stack& rubies = *std::ranges::find(crate.contents, ContentId{"ruby"}, &Stack::item);
    REQUIRE(rubies.deposits.size() == 1);
    CHECK(rubies.deposits.front().quantity == 2);
    CHECK(rubies.deposits.front().by == (version >= 3 ? ada : EntityId::none));
    if (version >= 3) {
        CHECK(std::ranges::any_of(crate.contents, [](const Stack& held) { return held.deposits.empty(); }));
        CHECK(std::ranges::count(saved.drops, ada, &GroundDrop::dropped_by) == 2);
    }
    if (version >= 4) {
        const Instance& instance = saved.tables.instances.begin()->second;
        CHECK(instance.party == saved.tables.parties.begin()->second.id);
        CHECK(instance.player == ada);
        CHECK((instance.doors.size() == 1 && !instance.encounter_rooms.empty() && !instance.spawns.empty()));
        CHECK(saved.tables.parties.begin()->second.members.at(1).name == "bob");
        CHECK(saved.tables.depleted_sites.size() == 1);
    }
    if (version >= 7) {
        const std::shared_ptr<const Character> cleric = store->find_character("ada").value().character;
        CHECK((cleric->progress->character_class.text() == "cleric" && cleric->progress->experience == 25));
        CHECK((cleric->condition->effects.size() == 1 && cleric->condition->resources.size() == 1));
        CHECK(saved.tables.stores.at({ContentId{"old_gnarl_kills"}, "ada"}).value == "2");
        CHECK(saved.tables.schedules.contains(ContentId{"old_gnarl"}));
    }
    if (version >= 8) {
        const std::shared_ptr<const Character> trader = store->find_character("ada").value().character;
        CHECK(trader->journal->active.size() == 1);
        CHECK((trader->sales->size() == 1 && trader->channels->joined.size() == 1));
        CHECK(saved.tables.shops.at(ContentId{"pedlar"}).shortfalls.size() == 1);
    }
    if (version >= 10) {
        CHECK_FALSE(store->add_account("dee", "hash", Role::player));
    }
    CHECK_THAT(store->trace({.character = "ADA", .narrow = "Spear"}).value().lines().at(1), mentions("1 spear"));

    REQUIRE(backup.has_value() == (version < sqlite::schema_version));
    if (backup) {
        const SavedFolder copy;
        copy.write(sqlite::file_name, read_bytes(*backup));
        CHECK(copy.audit().schema == version);
        CHECK(copy.audit().stacks == before.stacks);
    }
}

TEST_CASE("a database of any schema with a record that cannot be read is still backed up and restored") {
    const SavedFolder folder{GENERATE(range<std::int64_t>(1, sqlite::schema_version + 1))};
    run_sql(folder, "UPDATE characters SET record = '{oops'");
    const SavedFolder other;
    const std::filesystem::path file = other.path() / "copy.bak";
    CHECK_FALSE(sqlite::back_up(folder.path(), file, {}).value().problems.empty());
    CHECK_FALSE(sqlite::restore(file, other.path(), sqlite::RollBack::world).value().audit.problems.empty());
}

TEST_CASE("a migration that cannot back up first does not happen") {
    const SavedFolder folder{2};
    folder.write("backups", "a file where the folder would go");
    CHECK_THAT(sqlite::open(folder.path()).error().message, mentions("backups"));
    CHECK(read_bytes(folder.database()) == read_bytes(fixture(2)));
}

TEST_CASE("the audit names an item that was lost, doubled, changed, moved or made up") {
    const auto [sql, finding] = GENERATE(table<const char*, const char*>({
        {"DELETE FROM drops WHERE record LIKE '%hatchet%discarded%'", "1 too few"},
        {"DELETE FROM drops WHERE record LIKE '%parish_crate%'", "is missing: the ledger has 2 ruby in the container"},
        {"INSERT INTO drops SELECT 5000, record FROM drops WHERE record LIKE '%hatchet%' LIMIT 1", "exists twice"},
        {"UPDATE characters SET record = json_set(record, '$.pack[0].quantity', 3)",
         "is 3 bread in the pack of ada, but"},
        {"UPDATE characters SET record = json_set(record, '$.id', 9)", "in the pack of character 9"},
        {"UPDATE characters SET record = json_set(record, '$.pack[0].id', 1)", "Item #1 "},
        {"UPDATE characters SET record = substr(record, 1, 20)", "A character cannot be read: row"},
        {"UPDATE clockwork SET record = json_set(record, '$.next_id', 2)", "that cannot be"},
        {"DELETE FROM ledger WHERE cause = 'drop'", "The ledger lacks 2 of its entries"},
        {"INSERT INTO ledger_balances VALUES ('crown', 1, 0)", "crown: 1 made less 0 ended is 1, but 0 exist"},
    }));
    const SavedFolder folder;
    REQUIRE(folder.audit().problems.empty());
    run_sql(folder, sql);
    CHECK_THAT(fmt::format("{}", fmt::join(folder.audit().problems, "\n")), mentions(finding));
}

TEST_CASE("the ledger is pruned a little at a time, by count or by age, and its balances carry forward") {
    const bool by_age = GENERATE(false, true);
    const std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    commit_coins(*store, 1000);
    store->keep_ledger(by_age ? LedgerRetention{.days = 1} : LedgerRetention{.entries = 100});
    Snapshot later{.globals = {.clock = {Tick{} + std::chrono::days{1}}, .ids = {1'000'000}}};
    if (by_age) {
        REQUIRE(store->commit(later));
        CHECK(store->audit().value().entries == 2001);
        later.globals.clock.now += Ticks{1};
    }
    std::vector<std::int64_t> left;
    for (int commit = 0; commit < 5; ++commit) {
        REQUIRE(store->commit(later));
        const Audit audit = store->audit().value();
        CHECK(audit.problems.empty());
        CHECK((audit.balances.at(0).made == 1001 && audit.balances.at(0).ended == 1000));
        left.push_back(audit.entries);
    }
    CHECK(left.front() > 1000);
    CHECK(left.back() == (by_age ? 0 : 100));
    CHECK_THAT(store->trace({.item = ItemId{1}}).error().message, mentions("expired"));

    later.ended = {EntityId{2}};
    REQUIRE(store->commit(later));
    CHECK_THAT(store->audit().value().problems.at(0), mentions("coin: 1001 made less 1000 ended is 1, but 0 exist"));
}

TEST_CASE("a story is found however far apart its entries are") {
    const std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    commit_coins(*store, 9000);
    for (const std::uint64_t id : {10, 4104, 4105, 9009}) {
        CHECK(store->trace({.item = ItemId{id}}).value().steps.size() == 2);
        CHECK(store->find_lost(ItemId{id}).value().quantity == 1);
    }
    CHECK(store->find_lost(ItemId{1}).error().code == Code::forbidden);
    CHECK(store->find_lost(ItemId{5}).error().code == Code::not_found);
}

TEST_CASE("no saved field but a number has a default, since a blank one is left out of its row") {
    check_blank_defaults<Stack>();
    check_blank_defaults<ScriptTimer>();
    check_blank_defaults<Claim>();
    check_blank_defaults<Character>();
    check_blank_defaults<Npc>();
    check_blank_defaults<GroundDrop>();
    check_blank_defaults<NodeState>();
    check_blank_defaults<SpawnState>();
    check_blank_defaults<RegionState>();
    check_blank_defaults<DoorRecord>();
    check_blank_defaults<Globals>();
}
