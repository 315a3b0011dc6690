#include "content/worlds.hpp"
#include "support/files.hpp"
#include "support/tiled.hpp"
#include "wildkeep/catalog/art.hpp"

#include <fmt/ranges.h>

#include <random>

namespace wildkeep::content {
namespace {

using test::csv_layer, test::mentions, test::tmx;

const std::string sheet_of_eight =
    R"(<tileset firstgid="11" tilewidth="16" tileheight="8"><image source="../art/a.png"/></tileset>)";

Art art_of_glen(const std::string& map) {
    return *test::load_sound({{"maps/glen.tmx", map}, {"art/a.png", test::png_header(64, 16)}})
                ->spaces.find("glen")
                ->art;
}

std::string depths_of(std::initializer_list<std::string_view> names) {
    std::string layers = sheet_of_eight;
    for (const std::string_view name : names) {
        layers += name == "objects" ? test::object_layer("<object gid='11' y='8'/>") : csv_layer(name, "11");
    }
    std::string depths;
    for (const ArtLayer& layer : art_of_glen(tmx(1, 1, layers)).layers) {
        depths += name_of(layer.depth).front();
    }
    return depths;
}

TEST_CASE("Whatever a layer's tiles, flips and offset, the chunks hold each tile in its cell") {
    std::mt19937 random{GENERATE(1U, 2U, 3U, 4U, 5U, 6U)};
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    const int width = 1 + below(40);
    const int height = 1 + below(40);
    const CellPos shift{below(5) - 2, below(5) - 2};
    std::vector<std::uint32_t> gids;
    std::map<std::pair<int, int>, FlippedTile> wanted;
    for (int index = 0; index < width * height; ++index) {
        const int tile = below(3) == 0 ? 1 + below(8) : 0;
        const int flips = below(8);
        gids.push_back(tile == 0 ? 0 : (10 + tile) | (static_cast<std::uint32_t>(flips) << 29U));
        const int x = (index % width) + shift.x;
        const int y = (index / width) + shift.y;
        if (tile != 0 && x >= 0 && y >= 0 && x < (width + 15) / 16 * 16 && y < (height + 15) / 16 * 16) {
            wanted[{x, y}] = (tile * 8) + flips;
        }
    }
    const Art art =
        art_of_glen(tmx(width, height,
                        fmt::format("{}<layer offsetx='{}' offsety='{}'><data encoding='csv'>{}</data></layer>",
                                    sheet_of_eight, (shift.x * 16) + 3, shift.y * 8, fmt::join(gids, ","))));
    std::map<std::pair<int, int>, FlippedTile> found;
    for (const auto& [sector, chunk] : art.chunks) {
        const std::vector<std::int32_t>& runs = chunk.tiles.at(0).runs;
        for (int run = 0, cell = 0; run < std::ssize(runs); run += 2) {
            for (const int end = cell + runs[run + 1]; cell < end; ++cell) {
                if (runs[run] != 0) {
                    found[{(sector.first * 16) + (cell % 16), (sector.second * 16) + (cell / 16)}] = runs[run];
                }
            }
        }
    }
    CHECK(found == wanted);
    CHECK(art.layers.at(0).offset_x == 3);
}

TEST_CASE("A layer is drawn under, among or above the actors by its name, and never changes places with another") {
    CHECK(depths_of({"Ground1", "Overworld", "Fringe", "Over1", "Collision"}) == "uusa");
    CHECK(depths_of({"a", "Above Player", "b"}) == "uaa");
    CHECK(depths_of({"a", "objects", "b", "objects", "Roofs", "objects"}) == "uuusaa");
    CHECK(depths_of({"a", "fence-collisions", "Fringe", "objects", "b"}) == "uussa");
}

TEST_CASE("Art has groups' opacity and tint, animations, collections, tile objects and image layers") {
    const Art art = art_of_glen(tmx(20, 1, R"(
<tileset firstgid="1" tilewidth="16" tileheight="8" margin="2" spacing="1"><tileoffset x="1" y="-2"/>
  <image source="../art/a.png" trans="ff00ff" width="999" height="9"/>
  <tile id="0"><animation><frame tileid="2" duration="90"/></animation></tile></tileset>
<tileset firstgid="50" objectalignment="center"><tile id="7" x="4" y="0" width="20" height="16"><image source="../art/a.png"/></tile></tileset>
<group opacity="0.5" tintcolor="#ff8000"><layer opacity="0.5"><data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer></group>
<layer visible="0"><data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<imagelayer repeatx="1" offsetx="10"><image source="../art/a.png"/></imagelayer>
<objectgroup><object id="1" gid="57" x="256" y="4" width="40" height="16"/><object id="2" name="bone" type="item" gid="57" x="8" y="4"/></objectgroup>)"));
    REQUIRE(art.layers.size() == 3);
    CHECK(art.layers[0].opacity == 0.25);
    CHECK(art.layers[0].tint == "#ff8000");
    const ArtTileset& sheet = art.tilesets.at(0);
    CHECK(std::tuple{sheet.columns, sheet.count, sheet.x, sheet.offset_y, sheet.transparent} ==
          std::tuple{3, 3, 2, -2.0, "#ff00ff"});
    CHECK(art.animations.at(0).frames.at(0).tile == sheet.first + 2);

    const std::vector<Picture>& east = art.chunks.at({1, 0}).pictures;
    CHECK(std::ranges::count(art.chunks.at({0, 0}).pictures, 1, &Picture::layer) == 5);
    CHECK(std::ranges::count(art.chunks.at({0, 0}).pictures, 2, &Picture::layer) == 1);
    CHECK(std::tuple{east.back().x, east.back().y, east.back().width} == std::tuple{236.0, -4.0, 40.0});
    CHECK(std::tuple{art.tilesets.back().x, art.tilesets.back().width} == std::tuple{4, 20});
}

TEST_CASE("Only images that are inside the world and on a map are served, under names that change with their bytes") {
    const test::ScratchDir folder;
    folder.write("secret.png", test::png_header(16, 8));
    folder.write("w/world.toml", "");
    folder.write("w/.hidden/a.png", test::png_header(16, 8));
    folder.write("w/art/text.png", "password");
    folder.write("w/art/unused.png", test::png_header(16, 8));
    std::filesystem::create_symlink(folder.path() / "secret.png", folder.path() / "w/art/link.png");
    const auto load_with = [&](const std::string& image) {
        folder.write("w/maps/glen.tmx", tmx(1, 1,
                                            fmt::format("<tileset firstgid='1'><image source='{}'/></tileset>", image) +
                                                csv_layer("a", "1")));
        LoadResult loaded = load_world(folder.path() / "w");
        REQUIRE(loaded.catalog);
        return loaded;
    };
    for (const std::string& image : {std::string{"../../secret.png"},
                                     (folder.path() / "secret.png").string(),
                                     {"../art/link.png"},
                                     {"../.hidden/a.png"},
                                     {"../art/text.png"},
                                     {"../world.toml"},
                                     {"gone.png"}}) {
        CAPTURE(image);
        const LoadResult loaded = load_with(image);
        CHECK(loaded.catalog->art_images.empty());
        CHECK(loaded.catalog->spaces.find("glen")->art->tilesets.at(0).image.empty());
        CHECK_THAT(document::describe_all(loaded.diagnostics), mentions("maps/glen.tmx:2: warning: the image"));
    }
    std::set<std::string> paths;
    for (const int width : {16, 32}) {
        folder.write("w/art/a.png", test::png_header(width, 8));
        const LoadResult loaded = load_with("..\\art\\a.png");
        CHECK(loaded.diagnostics.empty());
        REQUIRE(loaded.catalog->art_images.size() == 1);
        paths.insert(loaded.catalog->art_images.begin()->first);
    }
    CHECK(paths.size() == 2);
}

} // namespace
} // namespace wildkeep::content
