#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/content/folder.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <functional>

namespace {

/// Every step of a write ends in a sync, so the nth sync is where a test makes it crash or fail.
struct SyncTrap {
    int countdown = 0;
    bool crashes = false;
    std::function<void()> instead; ///< Of failing.
} sync_trap;

} // namespace

/// Stands in for the C library's, in this program. Nothing here needs a real one.
extern "C" int fsync(int /*descriptor*/) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    --sync_trap.countdown;
    if (sync_trap.countdown != 0) {
        return 0;
    }
    if (sync_trap.instead) {
        sync_trap.instead();
        return 0;
    }
    if (sync_trap.crashes) {
        _exit(1);
    }
    errno = ENOSPC;
    return -1;
}

namespace wildkeep::test {

namespace {

namespace fs = std::filesystem;
using content::Revision;
using content::SourceFiles;

const SourceFiles old_files{{"world.toml", "old"}, {"items/a.toml", "old a"}, {"items/b.toml", "old b"}};
const SourceFiles new_files{{"world.toml", "new"}, {"items/a.toml", "old a"}, {"spawns/map/c.toml", "new c"}};
const Revision three_changes{.who = "bob",
                             .files = {{"world.toml", "old", "new"},
                                       {"items/b.toml", "old b", std::nullopt},
                                       {"spawns/map/c.toml", std::nullopt, "new c"}}};

struct OldFolder : ScratchDir {
    OldFolder() {
        for (const auto& [name, bytes] : old_files) {
            write(name, bytes);
        }
    }

    /// As `check` and a starting server read it.
    [[nodiscard]] SourceFiles as_loaded() const {
        document::Diagnostics diagnostics;
        return content::read_world_files(path(), diagnostics).value();
    }

    /// As any other program does.
    [[nodiscard]] SourceFiles as_stored() const {
        SourceFiles files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator{path()}) {
            const std::string name = entry.path().lexically_relative(path()).string();
            if (entry.is_regular_file() && !name.starts_with(".wildkeep/")) {
                files[name] = read_bytes(entry.path());
            }
        }
        return files;
    }
};

/// False if it crashed before it was through.
bool survives_until_sync(int sync, const OldFolder& folder, bool takes_back) {
    const pid_t child = fork();
    if (child == 0) {
        sync_trap = {sync, true};
        const auto disk = content::folder_on_disk(folder.path());
        _exit(disk->write(three_changes) && (!takes_back || disk->take_back()) ? 0 : 2);
    }
    int status = 0;
    waitpid(child, &status, 0);
    REQUIRE(WEXITSTATUS(status) < 2);
    return WEXITSTATUS(status) == 0;
}

} // namespace

TEST_CASE("a crash at any step of a write leaves the world wholly old or wholly new") {
    const bool takes_back = GENERATE(false, true);
    int torn = 0;
    for (int sync = 1;; ++sync) {
        const OldFolder folder;
        const bool finished = survives_until_sync(sync, folder, takes_back);
        const SourceFiles loaded = folder.as_loaded();
        INFO("sync " << sync);
        CHECK((loaded == old_files || loaded == new_files));
        torn += folder.as_stored() != loaded ? 1 : 0;

        const auto restarted = content::folder_on_disk(folder.path());
        CHECK((folder.as_stored() == loaded));
        CHECK(restarted->last()->has_value() == (loaded == new_files));
        if (finished) {
            CHECK((loaded == (takes_back ? old_files : new_files)));
            break;
        }
    }
    CHECK(torn >= 3);
}

TEST_CASE("a write that the disk refuses at any step changes nothing") {
    for (int sync = 1;; ++sync) {
        const OldFolder folder;
        const auto disk = content::folder_on_disk(folder.path());
        sync_trap = {sync, false};
        const Result<> written = disk->write(three_changes);
        sync_trap = {};
        INFO("sync " << sync);
        CHECK((folder.as_stored() == (written ? new_files : old_files)));
        CHECK(disk->last()->has_value() == written.has_value());
        if (written) {
            CHECK(sync > 8);
            break;
        }
        CHECK_THAT(written.error().message, mentions("No space left"));
    }
}

TEST_CASE("a write keeps a file's mode, and gives way to an edit made meanwhile") {
    const OldFolder folder;
    const auto disk = content::folder_on_disk(folder.path());
    folder.write("items/b.toml", "by hand");
    CHECK(disk->write(three_changes).error().code == Code::locked);
    CHECK(read_bytes(folder.path() / "world.toml") == "old");

    folder.write("items/b.toml", "old b");
    fs::permissions(folder.path() / "world.toml", fs::perms{0640});
    CHECK(disk->write(three_changes));
    CHECK(fs::status(folder.path() / "world.toml").permissions() == fs::perms{0640});
}

TEST_CASE("a file that is saved by hand during a write is kept, and the write is undone") {
    const OldFolder folder;
    const auto disk = content::folder_on_disk(folder.path());
    sync_trap = {.countdown = 1, .instead = [&] { folder.write("items/b.toml", "by hand"); }};
    const Result<> written = disk->write(three_changes);
    sync_trap = {};
    CHECK(written.error().code == Code::locked);
    SourceFiles expected = old_files;
    expected["items/b.toml"] = "by hand";
    CHECK((folder.as_stored() == expected));
}

TEST_CASE("a write is undone if the folder could not be read after it") {
    const OldFolder folder;
    const auto disk = content::folder_on_disk(folder.path());
    CHECK_THAT(disk->write({.files = {{"world.toml", "old", std::nullopt}}}).error().message,
               mentions("could not be read afterwards"));
    CHECK((folder.as_stored() == old_files));
    CHECK_THAT(disk->read("items/a.toml/b.toml").error().message, mentions("a.toml is not a folder"));
}

TEST_CASE("a folder goes with its last file, also when a write fails") {
    const OldFolder folder;
    const auto disk = content::folder_on_disk(folder.path());
    CHECK_FALSE(
        disk->write({.files = {{"loots/a.toml/b.toml", std::nullopt, "b"}, {"loots/a.toml", std::nullopt, "a"}}}));
    CHECK_FALSE(fs::exists(folder.path() / "loots"));
    CHECK(disk->write({.files = {{"items/deep/c.toml", std::nullopt, "c"}}}));
    CHECK(disk->write({.files = {{"items/deep/c.toml", "c", std::nullopt}}}));
    CHECK_FALSE(fs::exists(folder.path() / "items/deep"));
    CHECK((folder.as_stored() == old_files));
}

TEST_CASE("no path leaves the content folder") {
    const OldFolder folder;
    const ScratchDir outside;
    outside.write("x.toml", "private");
    fs::create_directory_symlink(outside.path(), folder.path() / "loots");
    fs::create_symlink(outside.path() / "x.toml", folder.path() / "items/link.toml");
    fs::create_symlink(outside.path() / "y.toml", folder.path() / "items/dangling.toml");
    const auto disk = content::folder_on_disk(folder.path());
    for (const std::string& path : std::vector<std::string>{
             "../x.toml", "items/../../x.toml", (outside.path() / "y.toml").string(), "items/.hidden.toml",
             ".wildkeep/last", "items//a.toml", "items\\..\\a.toml", std::string{"items/a\0.toml", 13},
             "items/a.toml.bak", "scenarios/a.txt", "notes.toml", "", "loots/x.toml", "loots/y.toml", "items/link.toml",
             "items/dangling.toml"}) {
        INFO(path);
        CHECK_FALSE(disk->read(path));
        CHECK_FALSE(disk->write({.files = {{path, std::nullopt, "mine"}}}));
        CHECK_FALSE(disk->write({.files = {{path, "private", "mine"}}}));
    }
    CHECK(read_bytes(outside.path() / "x.toml") == "private");
    CHECK_FALSE(fs::exists(outside.path() / "y.toml"));
}

TEST_CASE("a read-only folder or file is refused by name") {
    const OldFolder folder;
    const auto disk = content::folder_on_disk(folder.path());
    fs::permissions(folder.path(), fs::perms{0555});
    CHECK_THAT(disk->write(three_changes).error().message, mentions("content folder is read-only"));
    fs::permissions(folder.path(), fs::perms{0755});
    fs::permissions(folder.path() / "world.toml", fs::perms{0444});
    CHECK_THAT(disk->write(three_changes).error().message, mentions("world.toml: it is read-only"));
    fs::permissions(folder.path() / "world.toml", fs::perms{0644});
    for (const char* locked : {"items/b.toml", "items"}) {
        const fs::perms usual = fs::status(folder.path() / locked).permissions();
        fs::permissions(folder.path() / locked, fs::perms{0555});
        CHECK_THAT(disk->write(three_changes).error().message, mentions("items/b.toml: it is read-only"));
        fs::permissions(folder.path() / locked, usual);
    }
    CHECK((folder.as_stored() == old_files));
}

} // namespace wildkeep::test
