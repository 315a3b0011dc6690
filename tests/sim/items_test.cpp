#include "support/game.hpp"
#include "wildkeep/grid/queries.hpp"

#include <algorithm>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

const SpawnState& spawn_state(Game& game, std::string_view id) {
    return game.world().tables.spawns.at(ContentId{id});
}

SourceFiles yard_with(Game& game, std::string_view from, std::string_view to) {
    return {{"segments/yard.yaml", replaced(game->files().at("segments/yard.yaml"), from, to)}};
}

} // namespace

TEST_CASE("a sword that changes hands exists exactly once after a crash at any tick") {
    for (int ticks_before_crash = 0; ticks_before_crash < 8; ++ticks_before_crash) {
        Game game;
        Client& giver = game.join("giver");
        Client& taker = game.join("taker");
        game.teleport(giver, 20.5, 20.5);
        game.teleport(taker, 20.5, 20.5);
        game.command(giver, ".give anvil");
        const std::int64_t dropping = game->send(giver, Game::drop(giver, "anvil"));
        std::int64_t taking = 0;
        for (int tick = 0; tick < ticks_before_crash; ++tick) {
            taking = tick == 3 ? game->send(taker, R"({"op": "pickup"})") : taking;
            game->tick();
        }
        game.restart(Headless::Stop::crash);

        const std::int64_t with_giver = game.join("giver").carries("anvil");
        const std::int64_t with_taker = game.join("taker").carries("anvil");
        CHECK(with_giver + with_taker + game.on_ground("anvil") == 1);
        CHECK((with_giver == 0 || !giver.replies.contains(dropping)));
        CHECK((with_taker == 1 || !taker.replies.contains(taking)));
        CHECK((with_taker == 1 || ticks_before_crash < 7));
    }
}

TEST_CASE("of two players who take one pile in the same tick, one gets all and the other none") {
    Game game;
    Client& first = game.join("first");
    Client& second = game.join("second");
    game->send(first, game.pickup(first, "pear"));
    const Reply late = game->ask(second, game.pickup(second, "pear"));
    game->run(1s);
    CHECK(late.code == "not_found");
    CHECK(first.carries("pear") == 5);
    CHECK(second.carries("pear") == 0);
}

TEST_CASE("a pickup with a full pack is refused and changes nothing") {
    Game game;
    Client& player = game.join("player");
    game.command(player, ".give lamp 4");
    CHECK(player.pack.size() == 4);
    for (const char* item : {"pear", "sword", "ring"}) {
        CHECK(game.code(player, game.pickup(player, item)) == "pack_full");
        CHECK(game.seen(player, item) == 1);
    }
    CHECK(spawn_state(game, "pears").phase == SpawnState::Phase::spawned);
    CHECK(spawn_state(game, "ring").collectors == 0);
    CHECK(game->command(player, ".give lamp").code == "pack_full");
}

TEST_CASE("stacks merge in a full pack, split when part is dropped, and keep their id when whole") {
    Game game;
    Client& player = game.join("player");
    game.command(player, ".give pear 2");
    game.command(player, ".give lamp 3");
    game.ok(player, game.pickup(player, "pear"));
    CHECK(player.carries("pear") == 7);

    game.teleport(player, 30.5, 30.5);
    game.ok(player, Game::drop(player, "pear", 3));
    CHECK(player.carries("pear") == 4);
    CHECK(player.sees("pear", game->now()).front().quantity == 3);
    CHECK(game.code(player, Game::drop(player, "pear", 5)) == "bad_request");
    CHECK(game.code(player, R"({"op": "drop", "item": 999999})") == "not_found");

    const ItemId lamp = player.pack.back().id;
    game.ok(player, fmt::format(R"({{"op": "drop", "item": {}}})", std::to_underlying(lamp)));
    game.ok(player, game.pickup(player, "lamp"));
    CHECK(player.pack.back().id == lamp);
}

TEST_CASE("a pile that does not stack is taken as far as it fits") {
    Game game{{{"mobiles/smith.toml", "[drop_table]\ndrops = [['any', 'lamp, 100, 6-6']]"}}};
    Client& player = game.join("player");
    game.teleport(player, 30.5, 30.5);
    game.command(player, fmt::format(".kill {}", std::to_underlying(game.spawn(player, "smith"))));
    game.ok(player, R"({"op": "pickup"})");
    CHECK(player.pack.size() == 4);
    CHECK(player.sees("lamp", game->now()).front().quantity == 2);
}

TEST_CASE("a drop out of reach, behind a wall or too heavy stays where it is") {
    Game game;
    Client& player = game.join("player");
    CHECK(game.code(player, game.pickup(player, "key")) == "too_far");
    game.teleport(player, 7.6, 7.5);
    CHECK(game.code(player, game.pickup(player, "key")) == "unreachable");
    CHECK(game.code(player, R"({"op": "pickup"})") == "not_found");

    game.command(player, ".give anvil");
    game.ok(player, Game::drop(player, "anvil"));
    CHECK(game.code(game.join("player", Role::player), R"({"op": "pickup"})") == "forbidden");
}

TEST_CASE("an item taken at tick 1000 with 1800 respawn ticks is back at 2800, across a restart at 1600") {
    Game game;
    Client& player = game.join("player");
    game->run(Ticks{999 - game->now()});
    game.ok(player, game.pickup(player, "pear"));
    game->run(Ticks{1600 - game->now()});
    game.restart(GENERATE(Headless::Stop::clean, Headless::Stop::crash));
    game->run_until([&] { return game.on_ground("pear") == 5; }, 2min);
    CHECK(game->now() == 2800);
}

TEST_CASE("a one-time item stays gone through reloads and restarts until it is reset") {
    Game game;
    Client& player = game.join("player");
    CHECK(game.world().entities.find(player.sees("sword", 0).front().id)->yaw == Yaw{15'000});
    game.ok(player, game.pickup(player, "sword"));
    game.reload(yard_with(game, "yaw: 1.5", "once_per_character: true"));
    game.restart(Headless::Stop::crash);
    game->run(5min);
    CHECK(game.on_ground("sword") == 0);
    CHECK_THAT(game->console(".itemspawns sword").text, mentions("sword: consumed"));
    CHECK(game->console(".reset sword").ok);
    CHECK(game->console(".reset sword").ok);
    CHECK(game.on_ground("sword") == 1);
}

TEST_CASE("each character takes a once-per-character item once, until it is reset") {
    Game game;
    Client& first = game.join("first");
    Client& second = game.join("second");
    const std::string request = game.pickup(first, "ring");
    game.ok(first, request);
    CHECK(game.seen(first, "ring") == 0);
    CHECK(game.seen(second, "ring") == 1);
    CHECK(game.code(first, request) == "not_found");

    game.reload(yard_with(game, "x: 6.5, y: 5.5, once", "x: 6.4, y: 5.5, once"));
    game.restart(Headless::Stop::crash);
    Client& again = game.join("first");
    Client& other = game.join("second");
    CHECK(game.seen(again, "ring") == 0);
    game.ok(other, game.pickup(other, "ring"));
    CHECK_THAT(game.command(other, ".itemspawns ring"), mentions("taken by 2"));

    game.command(other, ".reset ring");
    game.ok(again, game.pickup(again, "ring"));
    CHECK(again.carries("ring") == 2);
}

TEST_CASE("each building has its own copy of its blueprint's items") {
    Game game;
    Client& player = game.join("player");
    game.ok(player, R"({"op": "enter"})");
    CHECK(player.space == "barn");
    game.ok(player, R"({"op": "pickup"})");
    CHECK(spawn_state(game, "barn::lamp").phase == SpawnState::Phase::consumed);
    CHECK(spawn_state(game, "stable::lamp").phase == SpawnState::Phase::spawned);
}

TEST_CASE("a reload keeps an unchanged spawn's drop, replaces a changed one's and removes a removed one's") {
    Game game;
    const EntityId pears = spawn_state(game, "pears").drop;
    game.reload();
    game.restart(Headless::Stop::clean);
    CHECK(spawn_state(game, "pears").drop == pears);

    game.reload(yard_with(game, "quantity: 5", "quantity: 9"));
    CHECK(game.on_ground("pear") == 9);
    game.reload(yard_with(game, "  - { id: pears", "  # { id: pears"));
    CHECK(game.on_ground("pear") == 0);
    game.reload(yard_with(game, "  # { id: pears", "  - { id: pears"));
    CHECK(game.on_ground("pear") == 9);
}

TEST_CASE("scatter stays within its radius and out of walls") {
    Game game;
    game.reload(yard_with(game, "x: 9.5, y: 7.5, scatter_m: 0", "x: 9.1, y: 7.5, scatter_m: 1.5"));
    std::set<Length> spots;
    for (int i = 0; i < 200; ++i) {
        game->console(".reset hidden");
        const Vec spot = game.world().entities.find(spawn_state(game, "hidden").drop)->place.position;
        CHECK((within(spot, {from_metres(9.1), from_metres(7.5)}, from_metres(1.5)) && spot.x >= 9 * metre));
        spots.insert(spot.y);
    }
    CHECK(spots.size() > 100);
}

TEST_CASE("nobody can heap up more than 500 piles in one place") {
    Game game;
    Client& player = game.join("player");
    game.command(player, ".give gold 600");
    for (int pile = 0; pile < 500; ++pile) {
        game.ok(player, Game::drop(player, "gold", 1));
    }
    CHECK(game.code(player, Game::drop(player, "gold", 1)) == "forbidden");
    game.teleport(player, 40, 40);
    game.ok(player, Game::drop(player, "gold"));
}

TEST_CASE("a drop decays on its tick, restart or not, unless its template never does") {
    Game game;
    Client& player = game.join("player");
    game.command(player, ".give bone");
    game.command(player, ".give anvil");
    game.ok(player, Game::drop(player, "anvil"));
    const std::int64_t dropped_at = game->now() + 1;
    game.ok(player, Game::drop(player, "bone"));
    game->run(1min);
    game.restart(Headless::Stop::crash);
    game->run_until([&] { return game.on_ground("bone") == 0; }, 5min);
    CHECK(game->now() == dropped_at + Ticks{2min}.count());
    game->run(5min);
    CHECK(game.on_ground("anvil") == 1);
    CHECK(game.on_ground("sword") == 1);
}

TEST_CASE("loot is its killer's for a time, and then anyone's") {
    Game game;
    Client& killer = game.join("killer");
    Client& other = game.join("other");
    game.ok(killer, targeted("attack", game.spawn(killer, "mole")));
    REQUIRE(game->run_until([&] { return game.on_ground("bone") == 1; }, 5s));
    const scenario::Sighting bone = other.sees("bone", 0).front();
    game.teleport(other, bone.x, bone.y);
    game.teleport(killer, bone.x, bone.y);
    CHECK(game.code(other, game.pickup(other, "bone")) == "forbidden");
    game.ok(killer, game.pickup(killer, "gold"));
    game->run(5s);
    game.ok(other, game.pickup(other, "bone"));
}

TEST_CASE("the loot of a thousand kills beside a wall can all be walked to, and lies apart") {
    Game game{{}, {.limits = {.requests_per_second = 1000}}};
    Client& player = game.join("player");
    // Against the sealed pocket, the long wall, the pond and the stepped-on exit.
    const std::vector<std::pair<double, double>> spots{{2.5, 4.01}, {7.99, 7.5}, {9.99, 2.5}, {9.1, 6.5}, {0.1, 2.5}};
    for (int kill = 0; kill < 1000; ++kill) {
        const auto [x, y] = spots[kill % spots.size()];
        game.teleport(player, x, y);
        game.command(player, fmt::format(".kill {}", std::to_underlying(game.spawn(player, "mole"))));

        const Place here = game.character(player).place;
        const std::vector<CellPos> walkable = reachable_cells(game.world().ground(here.space), {}, here.cell(), 3);
        std::vector<const GroundDrop*> loot = game.world().entities.all<GroundDrop>();
        std::erase_if(loot, [](const GroundDrop* drop) { return static_cast<bool>(drop->spawn); });
        REQUIRE(loot.size() == 2);
        REQUIRE_FALSE(within(loot[0]->place.position, loot[1]->place.position, metre / 2 - 1));
        for (const GroundDrop* drop : loot) {
            REQUIRE(std::ranges::count(walkable, drop->place.cell()) == 1);
            REQUIRE(drop->place.cell() != CellPos{10, 7});
        }
        for (const EntityId id : {loot[0]->id, loot[1]->id}) {
            game->console(fmt::format(".remove {}", std::to_underlying(id)));
        }
    }
}

TEST_CASE("the loot of a water creature lands on the shore") {
    Game game{{den("mobile_ids = ['eel']\nmax = 1", {10, 2, 10, 2})}};
    Client& player = game.join("player");
    game->run(10s);
    game.teleport(player, 9.5, 2.5);
    game.ok(player, targeted("attack", game.npcs().front()->id));
    REQUIRE(game->run_until([&] { return game.on_ground("bone") == 1; }, 5s));
    game.ok(player, game.pickup(player, "bone"));
}

TEST_CASE("one certain bone is still one bone after three reloads") {
    Game game;
    Client& player = game.join("player");
    const EntityId mole = game.spawn(player, "mole");
    for (int i = 0; i < 3; ++i) {
        game.reload();
    }
    game.command(player, fmt::format(".kill {}", std::to_underlying(mole)));
    CHECK(game.on_ground("bone") == 1);
}

TEST_CASE("loot rolls go on after a restart just as they would have without one") {
    const auto gold_after_each_kill = [](bool restarts) {
        Game game;
        std::vector<std::int64_t> totals;
        for (int kill = 0; kill < 3; ++kill) {
            Client& player = game.join("player");
            game.command(player, fmt::format(".kill {}", std::to_underlying(game.spawn(player, "mole"))));
            totals.push_back(game.on_ground("gold"));
            if (restarts) {
                game.restart(Headless::Stop::crash);
            }
        }
        return totals;
    };
    const std::vector<std::int64_t> totals = gold_after_each_kill(true);
    CHECK(totals == gold_after_each_kill(false));
    CHECK(totals[1] != 2 * totals[0]);
}

TEST_CASE("items whose template has gone lie dormant, and come back with it") {
    const SourceFiles::value_type gem{"items/gem.toml", "[[item]]\nid = 'gem'\nstackable = true"};
    Game game{{gem}};
    Client& player = game.join("player");
    game.command(player, ".give gem 5");
    game.ok(player, Game::drop(player, "gem", 2));

    game->files().erase(gem.first);
    CHECK_THAT(game.command(player, ".reload --force"),
               mentions("carried stacks of item gem (1), drops of item gem (1)"));
    CHECK(player.pack.empty());
    CHECK(game.seen(player, "gem") == 0);
    game.restart(Headless::Stop::crash);

    Client& back = game.join("player");
    CHECK(has_heard(back, "put aside"));
    game->run(3min);
    game.reload({gem});
    CHECK(back.carries("gem") == 3);
    CHECK(game.on_ground("gem") == 2);
}

TEST_CASE("a wall built by a reload moves the player and the drop under it") {
    Game game;
    Client& player = game.join("player");
    game.teleport(player, 40.5, 40.5);
    game.command(player, ".give bone");
    game.ok(player, Game::drop(player, "bone"));
    game.reload({{"segments/rock.yaml",
                  "{ id: rock, map: field, origin: { x: 39, y: 39 }, width: 3, height: 3, fill: wall }"}});
    CHECK(can_stand(game.world().ground(ContentId{"field"}), {}, game.character(player).place.cell()));
    game.ok(player, game.pickup(player, "bone"));
}

TEST_CASE("a new character gets the starting items once") {
    Game game{
        {{"world.toml", replaced(yard_world().at("world.toml"), "[player]",
                                 "[player]\nlevel = 3\nstarting_items = [{ item = 'pear', quantity = 2 }, 'key']")}}};
    game.join("player");
    game.restart(Headless::Stop::crash);
    const Client& player = game.join("player");
    CHECK(player.carries("pear") == 2);
    CHECK(player.carries("key") == 1);
    CHECK(game.character(player).level == 3);
}
