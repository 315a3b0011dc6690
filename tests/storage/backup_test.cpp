#include "storage/folders.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/storage/sqlite_backup.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

namespace fs = std::filesystem;

/// By name, but for SQLite's shared memory, which holds no data, and an empty log.
std::map<std::string, std::uint64_t> files_in(const fs::path& folder) {
    std::map<std::string, std::uint64_t> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        const std::string name = entry.path().lexically_relative(folder);
        if (entry.is_regular_file() && !name.ends_with("-shm") && !(name.ends_with("-wal") && entry.file_size() == 0)) {
            files[name] = stable_hash(read_bytes(entry.path()));
        }
    }
    return files;
}

constexpr Tick later_tick = tick_at(9000);

/// As SIGKILL leaves one: its last commit, of `later_tick`, is only in its log.
struct KilledFolder : SavedFolder {
    KilledFolder() {
        const SavedFolder live;
        const std::unique_ptr<Store> store = open_store(live);
        Globals globals = store->load_world().value()->globals;
        globals.clock.now = later_tick;
        REQUIRE(store->commit({globals}));
        write("world.db-wal", read_bytes(live.path() / "world.db-wal"));
    }
};

Tick tick_of(const fs::path& folder) {
    return sqlite::open(folder).value()->audit().value().tick;
}

void spoil_page(const SavedFolder& folder, std::size_t page) {
    constexpr std::size_t page_size = 4096;
    folder.write(sqlite::file_name, read_bytes(folder.database()).replace(page * page_size, page_size, page_size, 'x'));
}

} // namespace

TEST_CASE("a backup is one private file with the last commit, even if that is only in the log") {
    const KilledFolder folder;
    const ScratchDir recording_folder;
    const fs::path file = recording_folder.path() / "world.db";
    CHECK(sqlite::back_up(folder.path(), file).value().tick == later_tick);
    CHECK(std::distance(fs::directory_iterator{recording_folder.path()}, {}) == 1);
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

    CHECK_THAT(sqlite::back_up(folder.path(), file).error().message, mentions("exists already"));
    CHECK(sqlite::back_up(folder.path(), file, {.overwrite = true}));
    CHECK(tick_of(recording_folder.path()) == later_tick);
}

TEST_CASE("a backup that fails leaves no file, and harms none") {
    const SavedFolder folder;
    const ScratchDir recording_folder;
    fs::path file = recording_folder.write("old.db", "an earlier backup");
    sqlite::BackupOptions options{.overwrite = true};
    std::string reason;
    SECTION("of a damaged database") {
        spoil_page(folder, 9);
        reason = "is damaged";
    }
    SECTION("that is cancelled") {
        options.cancelled = [] { return true; };
        reason = "interrupted";
    }
    SECTION("into no folder") {
        file = recording_folder.path() / "nowhere/new.db";
        reason = "No such file";
    }
    SECTION("onto a folder") {
        file = recording_folder.path();
        reason = "not a plain file";
    }
    SECTION("onto the database") {
        file = folder.path() / "." / GENERATE("world.db", "world.db-wal", "world.db.restored");
        reason = "choose another name";
    }
    const auto before = std::pair{files_in(folder.path()), files_in(recording_folder.path())};
    CHECK_THAT(sqlite::back_up(folder.path(), file, options).error().message, mentions(reason));
    CHECK(std::pair{files_in(folder.path()), files_in(recording_folder.path())} == before);
}

TEST_CASE("a restore keeps what it replaces, log and all, and that log does not touch the restored world") {
    const KilledFolder folder;
    const sqlite::Restored restored = sqlite::restore(fixture(2), folder.path()).value();
    CHECK(tick_of(folder.path()) == restored.audit.tick);
    CHECK(restored.audit.tick < later_tick);
    CHECK(tick_of(restored.replaced.value()) == later_tick);

    const ScratchDir empty;
    CHECK_FALSE(sqlite::restore(fixture(2), empty.path() / "new/data").value().replaced);
    CHECK(tick_of(empty.path() / "new/data") == restored.audit.tick);
}

TEST_CASE("a restore changes nothing while a daemon runs, or if the backup is no good") {
    const SavedFolder folder;
    const SavedFolder backup;
    std::unique_ptr<Store> daemon;
    std::string reason;
    SECTION("running") {
        daemon = open_store(folder);
        reason = "Stop the server first";
    }
    SECTION("damaged") {
        spoil_page(backup, 9);
        reason = "try an older backup";
    }
    SECTION("cut short") {
        fs::resize_file(backup.database(), GENERATE(0, 50, 8192));
        reason = "is damaged";
    }
    SECTION("newer") {
        run_sql(backup, "PRAGMA user_version = 999");
        reason = "newer version";
    }
    SECTION("missing") {
        fs::remove(backup.database());
        reason = "There is no file";
    }
    const auto before = files_in(folder.path());
    CHECK_THAT(sqlite::restore(backup.database(), folder.path()).error().message, mentions(reason));
    CHECK(files_in(folder.path()) == before);
}

TEST_CASE("a restore that was killed leaves the old world whole, or is finished by the next start") {
    const KilledFolder folder;
    SECTION("while copying") {
        folder.write(".wildkeep-draft-abcdef", "half a copy");
        CHECK(tick_of(folder.path()) == later_tick);
    }
    SECTION("once the copy is verified") {
        folder.write("world.db.restored", read_bytes(fixture(2)));
        if (GENERATE(false, true)) {
            fs::remove(folder.path() / "world.db-wal");
        }
        CHECK_THAT(sqlite::open_read_only(folder.path()).error().message, mentions("unfinished"));
        CHECK(tick_of(folder.path()) == SavedFolder{2}.audit().tick);
    }
}

TEST_CASE("a damaged database is refused with advice and left as it is, and a restore mends it") {
    const KilledFolder folder;
    const bool has_log = GENERATE(false, true);
    if (!has_log) {
        fs::remove(folder.path() / "world.db-wal");
    }
    const std::uintmax_t size = fs::file_size(folder.database());
    SECTION("a page is spoilt") {
        spoil_page(folder, GENERATE(0, 1, 9, 20));
    }
    SECTION("cut short") {
        fs::resize_file(folder.database(), size * GENERATE(0, 1, 50, 90) / 100);
    }
    SECTION("gone, with its log left") {
        folder.write("world.db-wal", std::string(5000, 'x'));
        fs::remove(folder.database());
    }
    const auto before = files_in(folder.path());
    const Result<std::unique_ptr<Store>> refused = sqlite::open(folder.path());
    REQUIRE_FALSE(refused);
    CHECK_THAT(refused.error().message, mentions("is damaged") && mentions("wildkeep restore"));
    CHECK(files_in(folder.path()) == before);

    CHECK(files_in(sqlite::restore(fixture(sqlite::schema_version), folder.path()).value().replaced.value()) == before);
    CHECK(open_store(folder)->audit().value().problems.empty());
}

TEST_CASE("a world whose clockwork has gone is not begun anew over its records") {
    const SavedFolder folder;
    run_sql(folder, "DELETE FROM clockwork");
    CHECK_THAT(open_store(folder)->load_world().error().message, mentions("is damaged"));
}
