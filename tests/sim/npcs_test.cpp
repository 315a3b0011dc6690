#include "support/game.hpp"

#include <algorithm>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr Rect meadow{40, 40, 49, 49};

const RegionState& den_state(Game& game) {
    return game.world().tables.regions.at(ContentId{"den"});
}

SourceFiles::value_type rules_with(std::string_view from, std::string_view to) {
    return {"world.toml", replaced(yard_world().at("world.toml"), from, to)};
}

/// Where the NPCs of a region stand after its first check.
std::set<CellPos> cells_filled(std::string_view keys, Rect area, SourceFiles files = {}) {
    files.insert(den(keys, area));
    Game game{files};
    game->run(10s);
    std::set<CellPos> cells;
    for (const Npc* npc : game.npcs()) {
        cells.insert(npc->place.cell());
    }
    return cells;
}

} // namespace

TEST_CASE("a region fills at its first check, and replaces its dead a call at a time") {
    Game game{{den("mobile_ids = ['mole']\nmax = 5\ncall = 2", meadow)}};
    game->run(Ticks{299});
    CHECK(game.npcs().empty());
    game->tick();
    REQUIRE(game.npcs().size() == 5);
    const std::vector<EntityId> ids = game.npc_ids();
    for (std::size_t i = 0; i < 3; ++i) {
        game->console(fmt::format("{} {}", i == 0 ? ".remove" : ".kill", std::to_underlying(ids[i])));
    }
    CHECK(game.on_ground("bone") == 2);
    game->run(10s);
    CHECK(den_state(game).live == 4);
    game->run(1min);
    CHECK(den_state(game).live == 5);
}

TEST_CASE("without initial_fill a region grows by its call, until .initial_spawn fills it") {
    Game game{
        {den("mobile_ids = ['mole']\nmax = 20\ncall = 2", meadow), rules_with("seed = 5", "initial_fill = false")}};
    game->run(20s);
    CHECK(den_state(game).live == 4);
    game->console(".initial_spawn");
    game->run(10s);
    CHECK(den_state(game).live == 20);
}

TEST_CASE("first spawns are spread over at most ten minutes, and later ones keep to the region's times") {
    std::string regions;
    for (int i = 0; i < 60; ++i) {
        regions += fmt::format("[[spawn]]\nid = 'r{}'\nmobile_ids = ['mole']\nmax = 1\nmin_minutes = 30\n"
                               "max_minutes = 40\nareas = [{{ x1 = 40, y1 = 40, x2 = 49, y2 = 49 }}]\n",
                               i);
    }
    Game game{{{"spawns/field/many.toml", regions}}};
    game->run(5min);
    CHECK((game.npcs().size() > 15 && game.npcs().size() < 45));
    game->run(5min);
    CHECK(game.npcs().size() == 60);
    for (const auto& [id, state] : game.world().tables.regions) {
        CHECK((state.spawns_at >= Tick{30min} && state.spawns_at <= Tick{50min}));
    }
}

TEST_CASE("a full region has the same NPCs after ten reloads and after restarts") {
    Game game{{den("mobile_ids = ['mole']\nmax = 5\ncall = 5", meadow)}};
    game->run(11s);
    const std::vector<EntityId> ids = game.npc_ids();
    REQUIRE(ids.size() == 5);
    for (int i = 0; i < 10; ++i) {
        game.reload();
        game->run(10s);
    }
    CHECK(game.npc_ids() == ids);
    for (const Headless::Stop stop : {Headless::Stop::crash, Headless::Stop::clean}) {
        game.restart(stop);
        game->run(1min);
        CHECK(game.npc_ids() == ids);
    }
}

TEST_CASE("a region that shrinks, moves or goes takes its NPCs with it") {
    Game game{{den("mobile_ids = ['mole']\nmax = 5\ncall = 5", meadow)}};
    game->run(10s);
    std::vector<EntityId> ids = game.npc_ids();
    game.reload({den("mobile_ids = ['mole']\nmax = 2\ncall = 5", meadow)});
    ids.resize(2);
    CHECK(game.npc_ids() == ids);

    game.reload({{"spawns/field/den.toml", ""}});
    game.restart(Headless::Stop::crash);
    CHECK(game.npcs().empty());
    CHECK_THAT(game->console(".dormant").text, mentions("NPCs of region den (2)"));
    game.reload({den("mobile_ids = ['mole']\nmax = 2\ncall = 5", meadow)});
    CHECK(game.npc_ids() == ids);

    game.reload({den("mobile_ids = ['mole']\nmax = 2\ncall = 5", {90, 90, 90, 90})});
    game->run(10s);
    REQUIRE(game.npcs().size() == 2);
    CHECK(game.npcs().front()->place.cell() == CellPos{90, 90});
}

TEST_CASE("ten thousand land spawns are on every land cell of the area, and none in a wall, in water or excluded") {
    const std::set<CellPos> cells = cells_filled(
        "mobile_ids = ['mole']\nmax = 10000\nexclude = [{ x1 = 5, y1 = 0, x2 = 6, y2 = 4 }]", {0, 0, 14, 4});
    std::set<CellPos> land;
    for (std::int32_t y = 0; y <= 4; ++y) {
        for (std::int32_t x = 0; x <= 14; ++x) {
            const bool wall = Rect{1, 1, 3, 3}.contains(x, y) && !(x == 2 && y == 2);
            if (!wall && !Rect{10, 1, 13, 3}.contains(x, y) && !Rect{5, 0, 6, 4}.contains(x, y)) {
                land.insert({x, y});
            }
        }
    }
    CHECK(cells == land);
}

TEST_CASE("water creatures spawn on water that allows it, and amphibious ones on either") {
    constexpr Rect shore{9, 2, 10, 2};
    CHECK(cells_filled("mobile_ids = ['eel']\nmax = 50", shore) == std::set<CellPos>{{10, 2}});
    CHECK(cells_filled("mobile_ids = ['newt']\nmax = 50", shore) == std::set<CellPos>{{9, 2}, {10, 2}});
    CHECK(cells_filled("mobile_ids = ['eel']\nmax = 50", shore,
                       {{"terrain.toml", "[[terrain]]\nid = 'water'\nmovement = 'water'\nspawnable = false"}})
              .empty());
}

TEST_CASE("a spot is the highest surface that the region allows, and not under a roof if it says so") {
    constexpr Rect under_the_edge{14, 11, 15, 11};
    const auto cells = [&](std::string_view key) {
        return cells_filled(fmt::format("mobile_ids = ['mole']\nmax = 50\n{}", key), under_the_edge);
    };
    CHECK(cells("") == std::set<CellPos>{{14, 11, 0}, {15, 11, 0}});
    CHECK(cells("pref_z = 20") == std::set<CellPos>{{14, 11, 1}, {15, 11, 0}});
    CHECK(cells("pref_z = 20\nz = 19") == std::set<CellPos>{{14, 11, 0}, {15, 11, 0}});
    CHECK(cells("only_outside = true") == std::set<CellPos>{{15, 11, 0}});
    CHECK(cells("z = -1").empty());
}

TEST_CASE("NPCs are picked by weight, and a nested list by its own") {
    Game game{{den("npc_list_ids = ['mix']\nmax = 10000", meadow),
               {"npc_lists/mix.toml",
                "[[npc_list]]\nid = 'mix'\n"
                "entries = [{ mobile_id = 'mole', weight = 20 }, { npc_list_id = 'rare', weight = 7 }]\n"
                "[[npc_list]]\nid = 'rare'\n"
                "entries = [{ mobile_id = 'newt', weight = 900 }, { mobile_id = 'ogre', weight = 100 }]"}}};
    game->run(10s);
    const auto count = [&](std::string_view mobile) {
        return static_cast<double>(std::ranges::count(game.npcs(), ContentId{mobile}, &Npc::mobile));
    };
    // Four standard deviations.
    CHECK(count("mole") == Approx(7407).margin(176));
    CHECK(count("ogre") == Approx(259).margin(64));
}

TEST_CASE("a region with no spot at all turns off, and one whose spots are rare keeps trying") {
    Game drowned{{den("mobile_ids = ['mole']\nmax = 2", {10, 1, 13, 3})}};
    drowned->run(10s);
    CHECK(den_state(drowned).off);
    CHECK_THAT(drowned->console(".spawns").text, mentions("Den (den): 0/2 NPCs, off"));
    drowned->console(".initial_spawn");
    CHECK_FALSE(den_state(drowned).off);

    Game dry{{den("mobile_ids = ['eel']\nmax = 1", {13, 3, 250, 250})}};
    dry->run(10s);
    CHECK_FALSE(den_state(dry).off);
    CHECK(den_state(dry).spawns_at == Tick{70s});
    CHECK_THAT(dry->console(".spawns").text, mentions("no spot found, retrying"));
}

TEST_CASE("NPCs wander within their home while a player is near, and sleep when none is") {
    Game game{{den("mobile_ids = ['mole']\nmax = 8\nexclude = [{ x1 = 204, y1 = 204, x2 = 205, y2 = 205 }]",
                   {200, 200, 209, 209})}};
    Client& player = game.join("player");
    const auto places = [&] {
        std::vector<Place> all;
        std::ranges::transform(game.npcs(), std::back_inserter(all), &Npc::place);
        return all;
    };
    game->run(10s);
    const std::vector<Place> spawned = places();
    game->run(1min);
    CHECK(places() == spawned);

    game.teleport(player, 180.5, 200.5);
    for (int second = 0; second < 120; ++second) {
        game->run(1s);
        for (const Npc* npc : game.npcs()) {
            REQUIRE(npc->home.contains(npc->place.cell().x, npc->place.cell().y));
        }
    }
    for (std::size_t i = 0; i < spawned.size(); ++i) {
        CHECK(places()[i] != spawned[i]);
    }

    game.teleport(player, 5.5, 5.5);
    game->run(20s);
    CHECK(std::ranges::none_of(game.npcs(), [](const Npc* npc) { return npc->thinks_at.has_value(); }));
    CHECK(game.world().activity.motions.empty());
}

TEST_CASE("a fight is a blow a second each way, and ends in loot") {
    Game game;
    Client& player = game.join("player");
    const EntityId mole = game.spawn(player, "mole");
    for (int i = 0; i < 5; ++i) {
        game.ok(player, targeted("attack", mole));
    }
    CHECK(player.seen.at(mole).health == 6);
    game->run(2s);
    CHECK_FALSE(player.seen.contains(mole));
    CHECK(has_heard(player, "You kill a mole."));
    CHECK(game.seen(player, "bone") == 1);
    CHECK(player.seen.at(player.self).health == 48);
    CHECK(game.code(player, targeted("attack", mole)) == "not_found");
    game->run(15s);
    CHECK(player.seen.at(player.self).health == 50);
}

TEST_CASE("nobody attacks a player, a drop, or through a wall") {
    Game game;
    Client& player = game.join("player");
    const Client& other = game.join("other");
    CHECK(game.code(player, targeted("attack", other.self)) == "forbidden");
    CHECK(game.code(player, targeted("attack", player.sees("sword", 0).front().id)) == "not_found");
    game.teleport(player, 7.9, 7.5);
    const EntityId mole = game.spawn(player, "mole");
    game.teleport(player, 9.1, 7.5);
    CHECK(game.code(player, targeted("attack", mole)) == "unreachable");
    game.teleport(player, 20, 7.5);
    CHECK(game.code(player, targeted("attack", mole)) == "too_far");
}

TEST_CASE("an NPC chases whoever hit it, then gives up and walks home") {
    Game game{{den("mobile_ids = ['mole']\nmax = 1", {40, 40, 40, 40})}};
    Client& player = game.join("player");
    game.teleport(player, 41.5, 40.5);
    game->run(10s);
    const Npc& mole = *game.npcs().front();
    game.ok(player, targeted("attack", mole.id));
    game.ok(player, R"({"op": "stop"})");
    game.teleport(player, 47.5, 40.5);
    game->run(5s);
    CHECK(mole.place.cell().x >= 45);
    game.teleport(player, 70.5, 40.5);
    game->run(30s);
    CHECK(mole.place.cell() == CellPos{40, 40});
}

TEST_CASE("a player who dies wakes at the start with everything") {
    Game game;
    Client& player = game.join("player");
    game.command(player, ".give pear 2");
    game.teleport(player, 40.5, 40.5);
    game.ok(player, targeted("attack", game.spawn(player, "ogre")));
    game->run(3s);
    CHECK(game.character(player).place == game.world().catalog->rules.start);
    CHECK(game.character(player).health == 50);
    CHECK(player.carries("pear") == 2);
    CHECK(game.world().activity.fights.empty());
}
