#include "content/worlds.hpp"
#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/document/document.hpp"

#include <sys/stat.h>
#include <unistd.h>

namespace wildkeep::content {
namespace {

using namespace document;
namespace fs = std::filesystem;
using test::check_only;
using test::small_world;

struct WorldFolder : test::ScratchDir {
    explicit WorldFolder(const SourceFiles& changes = {}) {
        for (const auto& [name, bytes] : small_world(changes)) {
            write(name, bytes);
        }
    }

    [[nodiscard]] Diagnostics diagnostics() const { return load_world(path()).diagnostics; }
};

SourceFiles sample_world() {
    SourceFiles files;
    const fs::path root = test::source_dir() / "content";
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{root}) {
        const fs::path name = entry.path().lexically_relative(root);
        if (format_of(name.generic_string()) || name.extension() == ".lua" || name.stem() == "mobile.rat" ||
            *name.begin() == "maps") {
            files[name.generic_string()] = test::read_bytes(entry.path());
        }
    }
    return files;
}

TEST_CASE("Folders are read recursively, in order, past hidden files, backups and notes") {
    const WorldFolder folder{{{"items/z/deep/b.YAML", "name: B"},
                              {"items/a.json", "{\"name\": \"A\"}"},
                              {"items/.hidden.toml", "junk"},
                              {"items/.git/x.toml", "junk"},
                              {"items/base.toml~", "junk"},
                              {"items/#base.toml#", "junk"},
                              {"items/base.toml.bak", "junk"},
                              {"items/README.md", "junk"},
                              {"scenarios/a.yaml", "junk"},
                              {"art/a.png", "junk"},
                              {"notes.txt", "junk"}}};
    const LoadResult result = load_world(folder.path());
    REQUIRE(describe_all(result.diagnostics).empty());
    std::string ids;
    for (const ItemTemplate& item : result.catalog->items) {
        ids += std::string{item.id.text()} + ' ';
    }
    CHECK(ids == "a gold bone key b ");
}

TEST_CASE("A file that looks like content is never passed over in silence") {
    const auto check_warned = [](const std::string& path, const std::string& place, std::string_view part) {
        const SourceFiles files{{path, "# empty"}};
        check_only(WorldFolder{files}.diagnostics(), place + ":1: warning", part);
        check_only(load_world(small_world(files)).diagnostics, place + ":1: warning", part);
    };
    check_warned("items/a.toml.txt", "items/a.toml.txt", "must end in .toml");
    check_warned("items/a.toml", "items/a.toml", "defines nothing");
    check_warned("Mobiles/a.toml", "Mobiles", "did you mean \"mobiles\"?");
    check_warned("segmnets/deep/a.yaml", "segmnets", "did you mean \"segments\"?");
    check_warned("templates/items/a.toml", "templates", "move the folders");
    check_warned("terain.toml", "terain.toml", "did you mean \"terrain.toml\"?");
    check_warned("sprites/item.bone.gif", "sprites/item.bone.gif", ".svg or .png");
}

TEST_CASE("What cannot be read is an error that names it") {
    const WorldFolder folder{{{"drops/a.toml", "drops = ['bone, 1']"}}};
    const fs::path items = folder.path() / "items";
    SECTION("a missing folder") {
        check_only(load_world(folder.path() / "nowhere").diagnostics, "world.toml:1: error", "No such file");
    }
    SECTION("a missing world file") {
        fs::remove(folder.path() / "world.toml");
        check_only(folder.diagnostics(), "world.toml:1: error", "there is no world.toml");
    }
    SECTION("a second world file") {
        folder.write("world.yaml", "name: x");
        check_only(folder.diagnostics(), "world.yaml:1: error", "more than one");
    }
    SECTION("a loop of links") {
        fs::create_directory_symlink("..", items / "up");
        check_only(folder.diagnostics(), "items/up:1: error", "loop");
    }
    SECTION("a link to nothing") {
        fs::create_symlink("gone.toml", items / "link.toml");
        check_only(folder.diagnostics(), "items/link.toml:1: error", "No such file");
    }
    SECTION("a pipe, in place of a file that others depend on") {
        fs::remove(items / "base.toml");
        REQUIRE(mkfifo((items / "base.toml").c_str(), S_IRWXU) == 0);
        check_only(folder.diagnostics(), "items/base.toml:1: error", "not a regular file");
    }
    SECTION("a file past the size limit") {
        fs::resize_file(items / "base.toml", std::uintmax_t{1} << 32U);
        check_only(folder.diagnostics(), "items/base.toml:1: error", "limit of 16 MiB");
    }
    if (geteuid() != 0) {
        SECTION("a file without read permission") {
            fs::permissions(items / "base.toml", fs::perms::none);
            check_only(folder.diagnostics(), "items/base.toml:1: error", "Permission denied");
        }
    }
}

TEST_CASE("Sprites are kept by name, and must be what they say") {
    const auto catalog =
        test::load_sound({{"sprites/item.bone.svg", "<svg/>"}, {"sprites/a/player.PNG", "\x89PNG\r\n\x1a\n"}});
    CHECK(catalog->sprites.at("item.bone").media_type == "image/svg+xml");
    CHECK(catalog->sprites.at("player").media_type == "image/png");
    test::check_mistakes("sprites/a.png", {{"GIF89a", 1, "not a PNG"}, {std::string(2'000'000, 'x'), 1, "1 MiB"}});
    test::check_mistakes("sprites/b/a.svg", {{"<svg/>", 1, "duplicate sprite"}}, {{"sprites/a.svg", "<svg/>"}});
    check_only(load_world(small_world({{"sprites/item.boen.svg", "<svg/>"}})).diagnostics,
               "sprites/item.boen.svg:1: warning", "did you mean \"bone\"?");
}

/// The names, texts and cells of a world: whatever a stray mark or carriage return could get into.
std::string digest(const Catalog& catalog) {
    std::string text = catalog.rules.name;
    for (const ItemTemplate& item : catalog.items) {
        text += item.name;
    }
    for (const SpaceDefinition& space : catalog.spaces) {
        for (const Room& room : space.rooms) {
            text += room.name + room.description;
        }
        for (std::int32_t cell = 0; cell < 64 * 64; ++cell) {
            text += std::to_string(space.grid->at({cell % 64, cell / 64}).terrain);
        }
    }
    return text + fmt::format("{} {}", catalog.item_spawns.size(), catalog.npc_regions.size());
}

TEST_CASE("The same files with a BOM and CRLF give the same world") {
    SourceFiles windows;
    for (const auto& [name, text] : sample_world()) {
        if (name.ends_with(".png")) {
            windows[name] = text;
            continue;
        }
        windows[name] = "\xef\xbb\xbf";
        for (const char letter : text) {
            windows[name] += letter == '\n' ? "\r\n" : std::string(1, letter);
        }
    }
    const LoadResult plain = load_world(sample_world());
    const LoadResult other = load_world(windows);
    INFO(describe_all(plain.diagnostics) << describe_all(other.diagnostics));
    REQUIRE(plain.diagnostics.empty());
    REQUIRE(other.diagnostics.empty());
    CHECK(digest(*plain.catalog) == digest(*other.catalog));
}

TEST_CASE("A damaged world gives a catalog or an error with a place, and never both") {
    const SourceFiles sound = sample_world();
    constexpr std::string_view marks = "\"'[]{}:,=-#&*!.09 \n";
    Random random{1};
    for (int round = 0; round < 100; ++round) {
        SourceFiles files = sound;
        std::string& text = std::next(files.begin(), random.between(std::ptrdiff_t{0}, std::ssize(files) - 1))->second;
        const auto at = random.between(std::ptrdiff_t{0}, std::ssize(text) - 1);
        const auto cut = random.between(0, 3);
        text.replace(at, cut, 1, marks[random.between(std::ptrdiff_t{0}, std::ssize(marks) - 1)]);

        const LoadResult result = load_world(files);
        REQUIRE(has_errors(result.diagnostics) == (result.catalog == nullptr));
        for (const Diagnostic& diagnostic : result.diagnostics) {
            REQUIRE(diagnostic.line <= std::ranges::count(files.at(diagnostic.file), '\n') + 1);
        }
    }
}

TEST_CASE("The tiny world loads as it is", "[external]") {
    const LoadResult result = load_world(test::external_path("worlds/tiny"));
    REQUIRE(describe_all(result.diagnostics).empty());
    CHECK(result.catalog->items.size() == 10);
    CHECK(result.catalog->mobiles.size() == 4);
    CHECK(result.catalog->npc_regions.size() == 3);
    CHECK(result.catalog->item_spawns.size() == 6);
    CHECK(result.catalog->item_spawns.find("mill::candle") != nullptr);
    CHECK(result.catalog->mobiles.find("rat_king")->loot.groups.at(1).entries.size() == 3);
}

} // namespace
} // namespace wildkeep::content
