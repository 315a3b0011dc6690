// A restore puts the world back, and lets in nobody who has been shut out since.
#include "storage/folders.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/storage/sqlite_backup.hpp"

namespace wildkeep::test::access {
namespace {

using namespace std::chrono_literals;

TokenUse token(std::string hash, std::chrono::seconds at = 0s) {
    return {std::move(hash), std::chrono::sys_seconds{at}, 100s};
}

/// A world with a backup, in which each of these is logged in with a token of their own name.
struct Realm {
    ScratchDir folder;
    ScratchDir recording_folder;
    std::unique_ptr<Store> store = open_store(folder);

    explicit Realm(std::string_view salt = "") {
        for (const char* name : {"robbed", "vandal", "pardoned", "sacked", "intruder", "leaver", "steady"}) {
            const Role role = name == std::string_view{"sacked"} ? Role::gm : Role::player;
            const Account account = store->add_account(name, fmt::format("old {}{}", name, salt), role).value();
            REQUIRE(store->admit(account.id, token(fmt::format("{}{}", name, salt))));
        }
        REQUIRE(store->admit_guest(token(fmt::format("guest{}", salt))));
        REQUIRE(store->set_ban("pardoned", "spam"));
        save_vandal(1, false);
        back_up_as("first");
    }

    void save_vandal(std::int64_t tick, bool restrained) const {
        Character vandal;
        vandal.id = EntityId{1};
        vandal.account = account("vandal").id;
        vandal.name = "vandal";
        vandal.level = static_cast<std::int32_t>(tick);
        vandal.muted = vandal.frozen = restrained;
        REQUIRE(store->commit({.globals = {.clock = {tick_at(tick)}, .ids = {2}}, .characters = {vandal}}));
    }

    void back_up_as(const char* name) const { REQUIRE(sqlite::back_up(folder.path(), recording_folder.path() / name)); }

    sqlite::Restored restore_from(const std::filesystem::path& file, sqlite::RollBack what = sqlite::RollBack::world) {
        store.reset();
        sqlite::Restored restored = sqlite::restore(recording_folder.path() / file, folder.path(), what).value();
        store = open_store(folder);
        return restored;
    }

    [[nodiscard]] Account account(std::string_view name) const { return store->find_account(name).value(); }

    [[nodiscard]] bool opens(const char* hash, std::chrono::seconds at = 0s) const {
        return store->find_token_holder(token(hash, at)).has_value();
    }
};

} // namespace

TEST_CASE("a restore keeps what has been taken from accounts since the backup, unless it is told to roll them back") {
    Realm realm;
    Store& store = *realm.store;
    REQUIRE(store.set_password("robbed", "new"));
    REQUIRE(store.set_ban("vandal", "vandalism"));
    REQUIRE(store.set_ban("pardoned", std::nullopt));
    REQUIRE(store.set_role("sacked", Role::builder));
    REQUIRE(store.set_role("intruder", Role::admin));
    REQUIRE(store.end_token("leaver"));
    REQUIRE(store.admit_by_token(token("guest", 90s)));
    REQUIRE(store.set_setting("maintenance", "restoring"));
    realm.save_vandal(50, true);

    const bool keeps = GENERATE(true, false);
    CHECK(realm.restore_from("first", keeps ? sqlite::RollBack::world : sqlite::RollBack::everything).kept_access ==
          keeps);
    CHECK(realm.account("robbed").password_hash == (keeps ? "new" : "old robbed"));
    CHECK(realm.account("vandal").ban.has_value() == keeps);
    CHECK(realm.account("pardoned").ban.has_value() != keeps);
    CHECK(realm.account("sacked").role == (keeps ? Role::builder : Role::gm));
    CHECK(realm.account("intruder").role == Role::player);
    for (const char* ended : {"robbed", "sacked", "leaver"}) {
        CHECK(realm.opens(ended) != keeps);
    }
    CHECK(realm.opens("steady"));
    CHECK(realm.opens("guest", 150s) == keeps);
    CHECK(realm.store->setting("maintenance").value().has_value() == keeps);
    const std::shared_ptr<const Character> vandal = realm.store->find_character("vandal").value().character;
    CHECK(std::tuple{vandal->level, vandal->muted, vandal->frozen} == std::tuple{1, keeps, keeps});
}

TEST_CASE("a restore revives no revoked key, lets no erased account in, and keeps a guest's upgrade") {
    Realm realm;
    Store& store = *realm.store;
    Character guest;
    guest.id = EntityId{2};
    guest.account = store.find_token_holder(token("guest")).value().id;
    REQUIRE(store.commit({.globals = {.clock = {tick_at(2)}, .ids = {3}}, .characters = {guest}}));
    REQUIRE(store.add_service_key({"leaked", "hash 1"}));
    REQUIRE(store.add_service_key({"site", "hash 2"}));
    realm.back_up_as("second");

    REQUIRE(store.remove_service_key("leaked"));
    REQUIRE(store.sign_in({.external_id = "steam:1", .name = "ada", .link = token("guest")}, token("minted")));
    REQUIRE(store.set_setting("maintenance", "restoring"));
    REQUIRE(
        store.commit({.globals = {.clock = {tick_at(3)}, .ids = {3}}}, {}, {.erased = {realm.account("leaver").id}}));

    const bool keeps = GENERATE(true, false);
    realm.restore_from("second", keeps ? sqlite::RollBack::world : sqlite::RollBack::everything);
    CHECK(realm.store->service_keys().value().size() == (keeps ? 1 : 2));
    CHECK(realm.account("leaver").ban.has_value() == keeps);
    CHECK(realm.opens("leaver") != keeps);
    CHECK(realm.store->setting("maintenance").value().has_value() == keeps);
    CHECK(realm.store->find_external("steam:1").value_or(LoadedAccount{}).account.name == (keeps ? "ada" : ""));
    REQUIRE(realm.opens("guest"));
    REQUIRE(realm.store->admit(guest.account, token("from the site")));
    CHECK(realm.opens("guest") != keeps);
}

TEST_CASE("whichever copy of an account was changed last stands, however backups are tried") {
    Realm realm;
    REQUIRE(realm.store->set_password("robbed", "second"));
    realm.save_vandal(50, true);
    realm.back_up_as("second");

    SECTION("an older backup, and then a newer one") {
        REQUIRE(realm.store->set_password("robbed", "third"));
        realm.restore_from("first");
        realm.restore_from("second");
        CHECK(realm.account("robbed").password_hash == "third");
    }
    SECTION("with an account that the older one lacks") {
        REQUIRE(realm.store->add_account("late", "hash", Role::player));
        REQUIRE(realm.store->set_role("steady", Role::gm));
        realm.back_up_as("third");
        REQUIRE(realm.store->set_ban("late", "spam"));
        REQUIRE(realm.store->set_setting("maintenance", "restoring"));
        realm.restore_from(GENERATE("first", "second"));
        CHECK(realm.restore_from("third").kept_access);
        CHECK(realm.account("late").ban == "spam");
        CHECK(realm.account("steady").role == Role::gm);
        CHECK(realm.store->setting("maintenance").value() == "restoring");
    }
    SECTION("an intruder's password that was rolled back stays so") {
        REQUIRE(realm.store->set_password("steady", "the intruder's"));
        realm.restore_from("first", sqlite::RollBack::everything);
        realm.restore_from("second");
        CHECK(realm.account("steady").password_hash == "old steady");
    }
    SECTION("over a stale copy") {
        realm.restore_from("first", sqlite::RollBack::everything);
        realm.restore_from("second");
        CHECK(realm.account("robbed").password_hash == "second");
        CHECK(realm.store->find_character("vandal").value().character->muted);
    }
}

TEST_CASE("a restore takes no password or token from another world") {
    const Realm ours;
    Realm other{" elsewhere"};
    REQUIRE(other.store->set_password("steady", "a stranger's"));
    CHECK_FALSE(other.restore_from(ours.recording_folder.path() / "first").kept_access);
    CHECK(other.account("steady").password_hash == "old steady");
    CHECK(other.opens("guest"));
    CHECK_FALSE(other.opens("guest elsewhere"));
}

TEST_CASE("a backup of any older schema gets the newer passwords too") {
    const std::int64_t version = GENERATE(range<std::int64_t>(1, sqlite::schema_version));
    const SavedFolder folder{version};
    REQUIRE(open_store(folder)->set_ban("ada", "for now"));
    CHECK(sqlite::restore(fixture(version), folder.path()).value().kept_access);
    CHECK(open_store(folder)->find_account("ada").value().ban == "for now");
}

TEST_CASE("a restore over a database that cannot be read goes ahead, and says why the accounts are the backup's") {
    Realm realm;
    realm.store.reset();
    realm.folder.write(sqlite::file_name, std::string(8192, 'x'));
    CHECK_THAT(realm.restore_from("first").unreadable, mentions("not a database"));
    CHECK(realm.opens("steady"));
}

} // namespace wildkeep::test::access
