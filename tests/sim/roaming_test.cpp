#include "support/game.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("roamers keep walking near home, never stand in a wall, and sleep when nobody is near") {
    Game game{{den("mobile_ids = ['deer']\nmax = 30\ncall = 30", {0, 0, 39, 39}),
               {"mobiles/deer.toml", "mobile = [{ id = 'deer', roams = true }]"}}};
    Client& watcher = game.join("watcher");
    game.teleport(watcher, 20.5, 20.5);
    game.command(watcher, ".initial_spawn");
    REQUIRE(game->run_until([&] { return game.npcs().size() == 30; }, 1min));
    game->run(5s);
    std::size_t steps = 0;
    std::size_t turns = 0;
    constexpr int seconds = 40;
    game->after_tick = [&] {
        for (const Npc* npc : game.npcs()) {
            steps += npc->velocity != Vec{} ? 1 : 0;
            if (!can_stand(game.world().ground(npc->place.space), {}, npc->place.cell()) ||
                !Rect{0, 0, 45, 45}.contains(npc->place.cell().x, npc->place.cell().y)) {
                FAIL("a deer is at " << to_metres(npc->place.position.x) << ", " << to_metres(npc->place.position.y));
            }
        }
        turns += game.world().entities.changes().size();
    };
    game->run(std::chrono::seconds{seconds});
    game->after_tick = {};
    CHECK(steps > std::size_t{30} * seconds * ticks_per_second * 9 / 10);
    CHECK(turns > std::size_t{30} * seconds / 4);

    game.teleport(watcher, 250.5, 250.5);
    game->run(15s);
    CHECK(game.world().activity.motions.empty());
    CHECK(std::ranges::none_of(game.npcs(), [](const Npc* npc) { return npc->thinks_at.has_value(); }));
}

TEST_CASE("with a spread start, new characters appear apart and on their feet") {
    Game game{{{"world.toml", replaced(yard_world().at("world.toml"), "[player]", "[player]\nstart_spread = 9")}}};
    std::set<CellPos> cells;
    for (int i = 0; i < 30; ++i) {
        const Place place = game.character(game.join(fmt::format("player{}", i))).place;
        CHECK(can_stand(game.world().ground(place.space), {}, place.cell()));
        CHECK(Rect{0, 0, 14, 14}.contains(place.cell().x, place.cell().y));
        cells.insert(place.cell());
    }
    CHECK(cells.size() > 20);
}

TEST_CASE("an NPC that crosses open ground unchecked stops at every wall, and stays in the sector that lists it") {
    Game game{
        {den("mobile_ids = ['deer', 'hare']\nmax = 60\ncall = 60", {32, 32, 127, 127}),
         {"mobiles/deer.toml", "mobile = [{ id = 'deer', roams = true }, { id = 'hare', roams = true, speed = 9 }]"},
         {"segments/rock.yaml",
          "{ id: rock, map: field, origin: { x: 64, y: 64 }, width: 32, height: 32, fill: wall }"}}};
    Client& watcher = game.join("watcher");
    game.teleport(watcher, 62.5, 80.5);
    REQUIRE(game->run_until([&] { return game.npcs().size() == 60; }, 1min));
    std::int32_t longest_coast = 0;
    game->after_tick = [&] {
        for (const auto& [id, actor, motion] : game.world().activity.motions.entries()) {
            longest_coast = std::max(longest_coast, motion.coasts);
            if (Rect{64, 64, 95, 95}.contains(actor->place.cell().x, actor->place.cell().y) ||
                actor->sector.nearest_to(actor->place.position) != actor->place.position) {
                FAIL("one is at " << to_metres(actor->place.position.x) << ", " << to_metres(actor->place.position.y));
            }
        }
    };
    game->run(90s);
    CHECK(longest_coast > 100);
}
