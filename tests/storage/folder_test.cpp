// What is done to a data folder from outside: its files go, are put back in time, or cannot be written.
#include "storage/folders.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/storage/sqlite_backup.hpp"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sys/wait.h>

namespace wildkeep::test::folders {
namespace {

namespace fs = std::filesystem;

/// An open store in which each save makes one more coin.
struct Mint {
    ScratchDir parent;
    fs::path data = parent.path() / "a 100% odd? #name";
    std::vector<std::string> warnings;
    std::unique_ptr<Store> store;
    std::int64_t coins = 0;

    Mint() {
        open();
        REQUIRE(save());
    }

    void open() {
        store.reset();
        store = sqlite::open(data, [this](const std::string& text) { warnings.push_back(text); }).value();
    }

    Result<> save() {
        const auto id = static_cast<std::uint64_t>(2 * (coins + 1));
        GroundDrop drop;
        drop.id = EntityId{id};
        drop.stack = {ItemId{id + 1}, ContentId{"coin"}, 1};
        const LedgerEntry made{
            .item = drop.stack.item, .quantity = 1, .to = {drop.stack.id, Holder::Kind::ground, 0, 1}};
        Result<> saved =
            store->commit({.globals = {.clock = {tick_at(coins + 1)}, .ids = {id + 2}}, .drops = {drop}}, {&made, 1});
        coins += saved ? 1 : 0;
        return saved;
    }

    /// What a start would find if the process were killed now.
    [[nodiscard]] std::int64_t coins_on_disk() const {
        const ScratchDir copy;
        fs::copy(data, copy.path());
        const Audit audit = open_store(copy)->audit().value();
        CHECK(audit.problems.empty());
        return audit.stacks;
    }

    AccountId add_guest() {
        return store->admit_guest({fmt::format("token {}", ++guests), {}, std::chrono::seconds{1}}).value().account.id;
    }

    [[nodiscard]] std::uint64_t next_id() const { return store->load_world().value()->globals.ids.next; }

    int guests = 0;
};

/// Takes away everyone's right to write below a folder, root's included.
class ReadOnly {
public:
    ReadOnly(fs::path folder, bool folder_too) : folder_(std::move(folder)) {
        for (const fs::directory_entry& entry : fs::directory_iterator{folder_}) {
            fs::permissions(entry.path(), fs::perms{0444});
        }
        fs::permissions(folder_, fs::perms{folder_too ? 0555U : 0777U});
        constexpr uid_t nobody = 65534;
        REQUIRE((user_ != 0 || seteuid(nobody) == 0));
    }

    ReadOnly(const ReadOnly&) = delete;
    ReadOnly& operator=(const ReadOnly&) = delete;

    ~ReadOnly() {
        CHECK(seteuid(user_) == 0);
        fs::permissions(folder_, fs::perms::owner_all);
    }

private:
    fs::path folder_;
    uid_t user_ = geteuid();
};

TEST_CASE("when a file goes or is changed under an open store, the next commit writes all anew") {
    Mint mint;
    const fs::path old = mint.parent.path() / "old.db";
    REQUIRE(sqlite::back_up(mint.data, old));
    REQUIRE(mint.save());
    const std::string name = GENERATE("world.db", "world.db-wal");
    const fs::path file = mint.data / name;
    std::string warning = name + " was ";
    bool keeps_the_stranger = false;
    SECTION("deleted") {
        fs::remove(file);
    }
    SECTION("renamed") {
        fs::rename(file, mint.data / "elsewhere");
    }
    SECTION("replaced") {
        fs::rename(old, file);
        keeps_the_stranger = true;
    }
    SECTION("overwritten in place") {
        std::ofstream{file, std::ios::binary} << (name == "world.db" ? read_bytes(old) : "");
        keeps_the_stranger = true;
    }
    SECTION("with the whole folder") {
        fs::remove_all(mint.data);
        warning = "world.db was deleted";
    }
    SECTION("the log's index") {
        fs::remove(mint.data / "world.db-shm");
        warning = "world.db-shm was deleted";
    }
    for (int commit = 0; commit < 2; ++commit) {
        REQUIRE(mint.save());
        CHECK(mint.coins_on_disk() == mint.coins);
    }
    REQUIRE(mint.warnings.size() == 1);
    CHECK_THAT(mint.warnings[0], mentions(warning));
    CHECK(sqlite::open(mint.data).error().code == Code::locked);
    CHECK(std::ranges::any_of(fs::directory_iterator{mint.data}, [](const fs::directory_entry& entry) {
              return entry.path().filename().native().starts_with("replaced-");
          }) == keeps_the_stranger);

    const std::uint64_t next_id = mint.next_id();
    mint.open();
    CHECK(mint.next_id() == next_id);
}

TEST_CASE("an account is not acknowledged into a log that has gone either") {
    Mint mint;
    fs::remove(mint.data / "world.db-wal");
    REQUIRE(mint.store->add_account("ada", "hash", Role::player));
    CHECK(sqlite::open_read_only(mint.data).value()->find_account("ada"));
}

TEST_CASE("a database that was overwritten beyond what is in memory takes no more commits") {
    Mint mint;
    REQUIRE(mint.store->set_setting("larger than the cache", std::string(std::size_t{8} << 20U, 'x')));
    fs::resize_file(mint.data / "world.db", 0);
    for (int attempt = 0; attempt < 2; ++attempt) {
        CHECK_THAT(mint.save().error().message, mentions("world.db was overwritten") && mentions("wildkeep restore"));
    }
}

TEST_CASE("checkpoints, readers and an operator's own SQL are not taken for harm") {
    Mint mint;
    for (int round = 0; round < 3; ++round) {
        REQUIRE(mint.store->set_setting("fills the log", std::string(std::size_t{5} << 20U, "abc"[round])));
        REQUIRE(sqlite::back_up(mint.data, mint.parent.path() / "copy.db", {.overwrite = true}));
        REQUIRE(mint.save());
        run_sql(mint.data, "INSERT INTO settings VALUES (random(), 'by hand')");
        REQUIRE(mint.save());
    }
    CHECK(mint.warnings.empty());
    CHECK(fs::file_size(mint.data / "world.db-wal") < std::size_t{12} << 20U);
}

TEST_CASE("while the data folder is elsewhere, nothing is committed and all can be read") {
    Mint mint;
    const fs::path moved = mint.parent.path() / "moved";
    fs::rename(mint.data, moved);
    if (GENERATE(false, true)) {
        fs::copy(moved, mint.data);
    }
    CHECK_THAT(mint.save().error().message, mentions("has been moved"));
    CHECK_FALSE(mint.store->add_account("ada", "hash", Role::player));
    CHECK(mint.store->audit().value().stacks == 1);

    fs::remove_all(mint.data);
    fs::rename(moved, mint.data);
    REQUIRE(mint.save());
    CHECK(mint.coins_on_disk() == 2);
}

TEST_CASE("a folder that has had a world begins no empty one, and takes a restore") {
    const ScratchDir folder;
    SECTION("of this version") {
        open_store(folder);
        fs::remove(folder.path() / sqlite::file_name);
    }
    SECTION("of an older one") {
        folder.write(GENERATE("backups/scheduled.db", "recording/1", "replaced-1/world.db"), read_bytes(fixture(4)));
    }
    CHECK_THAT(sqlite::open(folder.path()).error().message, mentions("has had a world") && mentions("restore"));
    CHECK_FALSE(exists(folder.path() / sqlite::file_name));
    REQUIRE(sqlite::restore(fixture(4), folder.path()));
    CHECK(open_store(folder)->audit().value().stacks > 0);
}

TEST_CASE("a database that is put back in time hands out no id or guest's name again") {
    Mint mint;
    mint.add_guest();
    const fs::path backup = mint.parent.path() / "backup.db";
    REQUIRE(sqlite::back_up(mint.data, backup));
    const std::string way = GENERATE("restored", "restored over nothing", "restored elsewhere",
                                     "restored over another world", "copied by hand", "copied by hand elsewhere");
    CAPTURE(way);
    for (int round = 0; round < 2; ++round) {
        Snapshot later = mint.store->load_world().value().value();
        later.globals.ids.next += 500;
        REQUIRE(mint.store->commit(later));
        const AccountId last_guest = mint.add_guest();
        mint.store.reset();

        if (way.ends_with("elsewhere") || way.ends_with("world")) {
            mint.data = mint.parent.path() / std::to_string(round);
            fs::create_directory(mint.data);
        }
        if (way.ends_with("world")) {
            REQUIRE(sqlite::open(mint.data).value()->commit({.globals = {.clock = {tick_at(9)}, .ids = {20}}}));
        } else if (way.ends_with("nothing")) {
            fs::remove(mint.data / sqlite::file_name);
        }
        if (way.starts_with("restored")) {
            REQUIRE(sqlite::restore(backup, mint.data));
        } else {
            fs::copy_file(backup, mint.data / sqlite::file_name, fs::copy_options::overwrite_existing);
        }
        mint.open();
        const AccountId next_guest = mint.add_guest();
        if (way.ends_with("elsewhere") || way.ends_with("world")) {
            // Only the clock knows, and it counts on more time between two restores than there is here.
            CHECK(mint.next_id() > 1'000'000'000'000);
            CHECK(mint.next_id() < std::uint64_t{1} << 53U);
            CHECK(std::to_underlying(next_guest) > 1'000'000'000);
            return;
        }
        CHECK(mint.next_id() > later.globals.ids.next);
        CHECK(next_guest > last_guest);
        CHECK(std::to_underlying(next_guest) < 1000);
    }
}

TEST_CASE("a backup from before the world's first start does not begin at its first id again") {
    const ScratchDir folder;
    const ScratchDir recording_folder;
    CHECK(open_store(folder)->first_id() == 1);
    REQUIRE(sqlite::back_up(folder.path(), recording_folder.path() / "early.db"));
    REQUIRE(open_store(folder)->commit({.globals = {.ids = {700}}}));
    REQUIRE(sqlite::restore(recording_folder.path() / "early.db", folder.path()));
    open_store(folder);
    CHECK(open_store(folder)->first_id() >= 700);
}

TEST_CASE("a log that is deleted just before a crash, or after it, is put back") {
    Mint mint;
    mint.store.reset();
    const std::int64_t coins = GENERATE(3, 400); // The second is past a checkpoint.
    if (const pid_t child = fork(); child == 0) {
        mint.open();
        while (mint.coins < coins && mint.save()) {
        }
        static_cast<void>(std::raise(SIGKILL));
    } else {
        REQUIRE(waitpid(child, nullptr, 0) == child);
    }
    REQUIRE(fs::remove(mint.data / "world.db-wal"));

    SECTION("at the next start") {
        CHECK_THAT(sqlite::back_up(mint.data, mint.parent.path() / "backup.db").error().message,
                   mentions("has been deleted"));
        mint.open();
        CHECK_THAT(mint.warnings.at(0), mentions("put back"));
        CHECK(mint.store->audit().value().stacks == coins);
    }
    SECTION("but never over another database") {
        fs::copy_file(fixture(sqlite::schema_version), mint.data / "world.db", fs::copy_options::overwrite_existing);
        mint.open();
        CHECK(mint.store->audit().value().stacks == SavedFolder{}.audit().stacks);
    }
    mint.store.reset();
    CHECK(std::ranges::distance(fs::directory_iterator{mint.data}) == 2);
}

TEST_CASE("a backup that is copied in beside the log of a crash is refused, and a restore mends that") {
    Mint mint;
    const fs::path backup = mint.parent.path() / "backup.db";
    REQUIRE(sqlite::back_up(mint.data, backup));
    REQUIRE(mint.save());
    const fs::path killed = mint.parent.path() / "killed";
    fs::copy(std::exchange(mint.data, killed), killed);
    fs::copy_file(backup, killed / sqlite::file_name, fs::copy_options::overwrite_existing);
    CHECK_THAT(sqlite::open(killed).error().message, mentions("it is a backup") && mentions("wildkeep restore"));
    REQUIRE(sqlite::restore(backup, killed));
    CHECK(mint.coins_on_disk() == 1);
}

TEST_CASE("a copy of a folder that lacks its log is noticed, and its ids are not used again") {
    Mint mint;
    mint.open();
    REQUIRE(mint.save());
    const std::uint64_t reached = mint.next_id();
    const fs::path killed = mint.parent.path() / "killed";
    fs::copy(std::exchange(mint.data, killed), killed);
    fs::remove(killed / "world.db-wal");
    mint.open();
    CHECK_THAT(mint.warnings.at(0), mentions("is at tick 1, and the folder had reached tick 2"));
    CHECK(mint.next_id() >= reached);
}

TEST_CASE("a copy of a data folder that cannot be written is read, backed up and restored, and left as it is") {
    Mint mint;
    REQUIRE(mint.save());
    const std::string left = GENERATE("stopped", "killed", "killed, with no index");
    CAPTURE(left);
    if (left == "stopped") {
        mint.store.reset();
    }
    const fs::path copy = mint.data.native() + " copied";
    fs::copy(mint.data, copy);
    if (left.ends_with("index")) {
        fs::remove(copy / "world.db-shm");
    }
    const auto files = std::distance(fs::directory_iterator{copy}, {});
    fs::permissions(mint.parent.path(), fs::perms::all);

    const ReadOnly read_only{copy, GENERATE(true, false)};
    CHECK(sqlite::open_read_only(copy).value()->audit().value().stacks == 2);
    CHECK(sqlite::open_read_only(copy).value()->load_world().value()->drops.size() == 2);
    CHECK(sqlite::back_up(copy, mint.parent.path() / "backup.db").value().stacks == 2);
    CHECK(sqlite::restore(copy / sqlite::file_name, mint.parent.path() / "restored").value().audit.stacks == 2);
    CHECK(std::distance(fs::directory_iterator{copy}, {}) == files);
}

} // namespace
} // namespace wildkeep::test::folders
