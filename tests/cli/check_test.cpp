// `wildkeep check` as a script sees it.
#include "support/process.hpp"
#include "support/test.hpp"

namespace wildkeep::test {
namespace {

struct CheckedWorld : ScratchDir {
    CheckedWorld() {
        write("world.toml", "map = [{ id = 'town', width = 9, height = 9 }]");
        write("items/bone.toml", "name = 'Bone'");
        write("mobiles/rat.toml", "hits = 3");
        write("spawns/town/a.toml", "spawn = [{id = 1, mobile_ids = ['rat'], max = 4, areas = [{x1=0,y1=0,x2=1,y2=1}]},"
                                    "{id = 2, item_ids = ['bone'], max = 7, areas = [{x1=0,y1=0,x2=1,y2=1}]}]");
        write("interiors/hut.yaml", "{id: hut, width: 2, height: 2, fill: floor, entrance: {x: 0, y: 0},"
                                    " world_item_spawns: [{id: a, item_template: bone, x: 1, y: 1}]}");
        write("segments/lane.yaml", "{id: lane, map: town, width: 2, height: 2, fill: mud,"
                                    " buildings: [{id: inn, blueprint: hut}, {id: mill, blueprint: hut}]}");
    }

    [[nodiscard]] Outcome check(const Words& flags) const {
        Words arguments{"check", path().string()};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return run({.arguments = arguments});
    }
};

TEST_CASE("check counts each building's item spawns, and adds up the regions' capacity") {
    const Outcome outcome = CheckedWorld{}.check({"--json", "--strict"});
    CHECK(outcome.status == 0);
    CHECK(outcome.out == R"({"ok":true,"counts":{"items":1,"mobiles":1,"npc_lists":0,"item_spawns":2,"npc_regions":1,)"
                         R"("npc_capacity":4,"item_regions":1,"item_capacity":7},"diagnostics":[]})"
                         "\n");
}

TEST_CASE("check fails on an error, and on a warning only when it is strict") {
    const CheckedWorld world;
    world.write("items/later.toml", "");
    CHECK(world.check({}).status == 0);
    CHECK(world.check({"--strict"}).status == 1);

    world.write("mobiles/rat.toml", "\nloot = ['junk']");
    const Outcome text = world.check({});
    CHECK(text.status == 1);
    CHECK(text.out == "items/later.toml:1: warning: the file defines nothing\n"
                      "mobiles/rat.toml:2: error: unknown loot table \"junk\"\n"
                      "failed: 1 error, 1 warning\n");
    CHECK_THAT(world.check({"--json"}).out,
               mentions(R"({"severity":"error","file":"mobiles/rat.toml","line":2,"message":"unknown loot table)"));
}

} // namespace
} // namespace wildkeep::test
