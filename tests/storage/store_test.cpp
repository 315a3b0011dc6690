#include "storage/folders.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/record_json.hpp"

#include <sys/resource.h>

#include <csignal>

using namespace wildkeep;
using namespace wildkeep::test;
using namespace std::chrono_literals;

namespace {

GroundDrop drop_of(std::uint64_t id) {
    GroundDrop drop;
    drop.id = EntityId{id};
    drop.place = {ContentId{"café"}, {-3, 4}, -1};
    drop.stack = {ItemId{id + 1}, ContentId{"it's \"odd\""}, max_coordinate};
    return drop;
}

TokenUse token_at(std::string hash, std::chrono::seconds time) {
    return {std::move(hash), std::chrono::sys_seconds{time}, 100s};
}

} // namespace

TEST_CASE("records come back as they were committed, and ended ones do not") {
    const ScratchDir folder;
    Character character;
    character.id = EntityId{5};
    character.pack = {drop_of(1).stack};
    character.traits.edit().props = {{"whole", std::int64_t{-2}}, {"real", 2.0},  {"huge", 1e300},
                                     {"third", 1.0 / 3},          {"flag", true}, {"text", std::string{"\n\"é"}}};
    Snapshot snapshot{.globals = Globals::seeded(9), .drops = {drop_of(10), drop_of(20)}};
    snapshot.drops[0].decays_at = tick_at(77);
    {
        const std::unique_ptr<Store> store = open_store(folder);
        CHECK_FALSE(store->load_world().value().has_value());
        character.account = store->add_account("ada", "hash", Role::gm).value().id;
        snapshot.characters = {character};
        REQUIRE(store->commit(snapshot));
        REQUIRE(store->commit({.globals = snapshot.globals, .ended = {EntityId{20}}}));
    }
    const std::unique_ptr<Store> store = open_store(folder);
    const Snapshot loaded = store->load_world().value().value();
    CHECK(to_json(loaded.globals) == to_json(snapshot.globals));
    REQUIRE(loaded.drops.size() == 1);
    CHECK(to_json(loaded.drops[0]) == to_json(snapshot.drops[0]));
    const LoadedAccount admission = store->admit(character.account, token_at("t", 0s)).value();
    CHECK(admission.account.role == Role::gm);
    CHECK(to_json(*admission.character) == to_json(character));
    CHECK(admission.character->traits->props == character.traits->props);
}

TEST_CASE("a commit that does not fit on the disk leaves the last one whole, and can be made later") {
    const ScratchDir folder;
    const std::unique_ptr<Store> store = open_store(folder);
    REQUIRE(store->commit({.drops = {drop_of(2)}}));
    Snapshot large{.ended = {EntityId{2}}};
    for (std::uint64_t id = 10; id < 5000; id += 2) {
        large.drops.push_back(drop_of(id));
    }

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{200'000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const Result<> refused = store->commit(large);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    REQUIRE_FALSE(refused);
    CHECK(refused.error().code == Code::unavailable);
    CHECK(store->load_world().value()->drops.size() == 1);
    REQUIRE(store->commit(large));
    CHECK(store->load_world().value()->drops.size() == large.drops.size());
}

TEST_CASE("a data folder has one owner at a time, and its database is private") {
    const ScratchDir folder;
    std::unique_ptr<Store> first = open_store(folder);
    CHECK(sqlite::open(folder.path()).error().code == Code::locked);
    first.reset();
    CHECK(sqlite::open(folder.path()));
    using std::filesystem::perms;
    CHECK(status(folder.path() / sqlite::file_name).permissions() == (perms::owner_read | perms::owner_write));
}

TEST_CASE("a database that is newer, foreign or no database at all is refused untouched") {
    const ScratchDir folder;
    std::string reason;
    SECTION("newer") {
        open_store(folder);
        run_sql(folder, "PRAGMA user_version = 999");
        reason = "newer version";
    }
    SECTION("foreign") {
        run_sql(folder, "CREATE TABLE recipes (name)");
        reason = "not a Wildkeep database";
    }
    SECTION("no database") {
        folder.write(sqlite::file_name, std::string(5000, 'x'));
        reason = "not a database";
    }
    const std::string before = read_bytes(folder.path() / sqlite::file_name);
    const auto files = std::distance(std::filesystem::directory_iterator{folder.path()}, {});
    CHECK_THAT(sqlite::open(folder.path()).error().message, mentions(reason));
    CHECK(read_bytes(folder.path() / sqlite::file_name) == before);
    CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == files);
}

TEST_CASE("a record with fields missing loads, and a damaged one is named") {
    const ScratchDir folder;
    REQUIRE(open_store(folder)->commit({}));
    run_sql(folder, R"(INSERT INTO npcs VALUES (7, '{"id": 7, "mobile": "rat"}'))");
    CHECK(open_store(folder)->load_world().value()->npcs.at(0).level == 1);
    run_sql(folder, R"(INSERT INTO drops VALUES (8, '{"id": "eight"}'))");
    CHECK_THAT(open_store(folder)->load_world().error().message, mentions("row 8 of drops is damaged"));
}

TEST_CASE("a token lapses when it is not used, and an account keeps only its latest") {
    const std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    const AccountId account = store->admit_guest(token_at("first", 0s)).value().account.id;
    CHECK(store->admit_by_token(token_at("first", 100s)));
    CHECK(store->admit_by_token(token_at("first", 200s)));
    CHECK(store->admit_by_token(token_at("first", 301s)).error().code == Code::unauthorized);
    for (int i = 0; i <= 16; ++i) {
        REQUIRE(store->admit(account, token_at(std::to_string(i), 0s)));
    }
    CHECK_FALSE(store->admit_by_token(token_at("0", 0s)));
    CHECK(store->admit_by_token(token_at("1", 0s)));
}
