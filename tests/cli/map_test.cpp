// `wildkeep map`.
#include "support/process.hpp"
#include "support/test.hpp"

namespace wildkeep::test {
namespace {

struct MappedWorld : ScratchDir {
    MappedWorld() {
        write("world/world.toml", "map = [{ id = 'fen', wilderness = {} }]");
        write("world/biomes/bog.toml", "biome = [{ id = 'bog', terrain = 'mud' }]");
        write("world/landmarks/all.toml", "landmark = [{ id = 'tor', map = 'fen', x = -3, y = 0 }]");
        write("world/items/bone.toml", "name = 'Bone'");
        write("world/spawns/fen/a.toml",
              "spawn = [{id = 'pit', item_ids = ['bone'], areas = [{x1=3,y1=-1,x2=9,y2=9}]}]");
        write("world/segments/hut.yaml", "{id: hut, map: fen, width: 2, height: 2, fill: floor,"
                                         " world_item_spawns: [{id: a, item_template: bone, x: 1, y: 1}]}");
    }

    [[nodiscard]] Outcome draw(Words flags) const {
        flags.insert(flags.begin(), {"map", "--content", "world"});
        return run({.arguments = flags, .folder = path()});
    }
};

TEST_CASE("map draws an area as text, with regions and spawns only on request") {
    const MappedWorld world;
    const Outcome plain = world.draw({"--area", "-4,-1,4,1"});
    CHECK(plain.status == 0);
    CHECK(plain.out.starts_with(",,,,,,,,,\n,!,,__,,,\n,,,,__,,,\n"));
    const Outcome marked = world.draw({"fen", "--area", "-4,-1,4,1", "--regions", "--spawns"});
    CHECK(marked.out.starts_with(",,,,,,,aa\n,!,,__,a,\n,,,,_*,a,\n"));
    CHECK_THAT(marked.out, mentions("a item region pit"));
    CHECK_THAT(world.draw({"--area", "-1200000,-1200000,1200000,1200000"}).out, mentions("sampled every 30000 m"));
    CHECK(std::distance(std::filesystem::directory_iterator{world.path()}, {}) == 1);
}

TEST_CASE("map writes a PNG of the size asked for") {
    const MappedWorld world;
    CHECK(world.draw({"--area", "0,0,19,9", "--size", "100", "--out", "a.png", "--regions"}).status == 0);
    const std::string png = read_bytes(world.path() / "a.png");
    CHECK(png.starts_with("\x89PNG"));
    CHECK(png.substr(16, 8) == std::string{0, 0, 0, 100, 0, 0, 0, 50});
}

TEST_CASE("map says what is wrong with a request") {
    const MappedWorld world;
    CHECK_THAT(world.draw({"fenn"}).err, mentions("did you mean \"fen\""));
    CHECK_THAT(world.draw({"--level", "2"}).err, mentions("has no level 2"));
    CHECK(world.draw({"--area", "1,2,3"}).status == 2);
    const Outcome unwritable = world.draw({"--size", "8", "--out", "nowhere/a.png"});
    CHECK(unwritable.status == 1);
    CHECK_THAT(unwritable.err, mentions("Cannot write nowhere/a.png"));
}

} // namespace
} // namespace wildkeep::test
