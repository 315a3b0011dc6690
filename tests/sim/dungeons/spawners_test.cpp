#include "support/crypt.hpp"
#include "wildkeep/catalog/dungeons.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

const ContentId field{"field"};

/// A meadow of 30 x 30 at 20, 0 with these keys.
SourceFiles with_meadow(std::string_view keys, std::string_view rules = "") {
    return with_crypt(rules, {{"segments/meadow.yaml",
                               fmt::format("id: meadow\nmap: field\norigin: {{ x: 20, y: 0 }}\nwidth: 30\nheight: 30\n"
                                           "fill: grass\n{}\n",
                                           keys)}});
}

std::string points_in_a_row(int count) {
    std::vector<std::string> points;
    points.reserve(count);
    for (int i = 0; i < count; ++i) {
        points.push_back(fmt::format("{{ x: {}.5, y: 1.5 }}", i));
    }
    return fmt::format("spawn_points: [{}]", fmt::join(points, ", "));
}

std::multiset<std::string_view> mobiles_alive(Game& game) {
    std::multiset<std::string_view> mobiles;
    for (const Npc* npc : game.npcs()) {
        mobiles.insert(npc->mobile.text());
    }
    return mobiles;
}

} // namespace

TEST_CASE("enemies are picked by weight among those that fit, or among all if none does") {
    const Encounter encounter{.enemies = {{.weight = 6, .tags = {"Enemy.Role.Melee"}},
                                          {.weight = 3, .tags = {"Enemy.Role.Ranged.Bow"}},
                                          {.weight = 1, .tags = {"Enemy.Role.Ranged", "Enemy.Tier.Elite"}}}};
    const auto check_shares = [&](const TagQuery& filter, std::array<double, 3> expected, bool unfiltered) {
        constexpr int rolls = 4000;
        Random random{3};
        std::array<double, 3> shares{};
        for (int i = 0; i < rolls; ++i) {
            const EnemyChoice choice = choose_enemy(encounter, filter, random);
            shares.at(choice.entry - encounter.enemies.data()) += 1.0 / rolls;
            REQUIRE(choice.unfiltered == unfiltered);
        }
        for (std::size_t i = 0; i < shares.size(); ++i) {
            CHECK(std::abs(shares.at(i) - expected.at(i)) <= (expected.at(i) > 0 ? 0.03 : 0));
        }
    };
    check_shares({}, {0.6, 0.3, 0.1}, false);
    check_shares({.all = {"Enemy.Role.Ranged"}}, {0, 0.75, 0.25}, false);
    check_shares({.all = {"Enemy.Role.Ranged"}, .none = {"Enemy.Tier"}}, {0, 1, 0}, false);
    check_shares({.any = {"Enemy.Role.Melee", "Enemy.Tier.Elite"}}, {6.0 / 7, 0, 1.0 / 7}, false);
    check_shares({.all = {"Enemy.Role.Range"}}, {0.6, 0.3, 0.1}, true);
}

TEST_CASE("a spawner's encounter is its room type's, else the area's, else none") {
    const std::string keys = R"(
room_type_encounters: { Treasure: moles }
rooms: [{ id: hoard, room_type: treasure, x1: 0, y1: 0, x2: 5, y2: 5 }]
spawners:
  - { id: a, room_id: hoard, x: 1, y: 1 }
  - { id: b, room_type: treasure, x: 9, y: 9 }
  - { id: c, room_id: hoard, room_type: combat, spawn_filter: Enemy.Role.Ranged, x: 2, y: 2 }
)";
    const bool has_own = GENERATE(true, false);
    Game game{with_meadow(keys + (has_own ? "encounter: undead\narea_level: 7" : ""))};
    game->run(Ticks{2});
    CHECK(mobiles_alive(game) == (has_own ? std::multiset<std::string_view>{"archer", "mole", "mole"}
                                          : std::multiset<std::string_view>{"mole", "mole"}));
    CHECK(game.npcs().front()->level == (has_own ? 7 : 1));
}

TEST_CASE("the count covers its range, is clamped to the spawn points, and puts one enemy on each") {
    Game game{with_meadow(
        fmt::format("encounter: moles\nspawners: [{{ id: a, spawn_count_range: [2, 9], {} }}]", points_in_a_row(4)))};
    std::set<std::size_t> counts;
    for (int round = 0; round < 25; ++round) {
        game->run(Ticks{2});
        std::set<CellPos> cells;
        for (const Npc* npc : game.npcs()) {
            CHECK(cells.insert(npc->place.cell()).second);
        }
        counts.insert(cells.size());
        CHECK(game->console(".trigger a field").code == "forbidden");
        kill_npcs_in(game, field);
        REQUIRE(game->console(".trigger a field").ok);
    }
    CHECK(counts == std::set<std::size_t>{2, 3, 4});
}

TEST_CASE("no tick spawns more than the cap, and what is owed outlasts a restart") {
    Game game{with_meadow(fmt::format("encounter: undead\nspawners: [{{ id: a, spawn_count_range: 30, "
                                      "spawn_on_begin_play: false, spawn_filter: Enemy.Role.Flying, {} }}]",
                                      points_in_a_row(30)),
                          "spawns_per_tick = 2")};
    game->run(1s);
    REQUIRE(game.npcs().empty());
    std::size_t before = 0;
    game->after_tick = [&] {
        CHECK(game.npcs().size() <= before + 2);
        before = game.npcs().size();
    };
    REQUIRE(game->console(".trigger a field").ok);
    game->after_tick = {};
    REQUIRE(game.npcs().size() < 30);
    CHECK_THAT(game->console(".spawnstats").text, mentions("a: triggered 1, spawned "));
    CHECK(game.world().dungeons->tallies.begin()->second.unfiltered == std::ssize(game.npcs()));
    CHECK(game.world().dungeons->capped_ticks > 0);
    game.restart(GENERATE(Headless::Stop::clean, Headless::Stop::crash));
    game->run(1s);
    CHECK(game.npcs().size() == 30);
}

TEST_CASE("triggers set off waves, and a room is cleared when its last wave is") {
    Game game{with_meadow(R"(
encounter: moles
doors: [{ id: bar, x: 9, y: 9, state: locked }]
rooms:
  - { id: pit, x1: 0, y1: 0, x2: 5, y2: 5, on_cleared: { open_doors: [bar], message: Well fought. } }
spawners:
  - { id: first, room_id: pit, trigger: { enter: pit }, x: 4, y: 4 }
  - { id: second, room_id: pit, trigger: { defeated: first }, spawn_filter: Enemy.Role.Melee, encounter: undead, x: 4, y: 4 }
  - { id: after, trigger: { cleared: pit }, spawn_filter: Enemy.Role.Ranged, encounter: undead, x: 20, y: 20 }
)")};
    const auto bar = [&] {
        const std::vector<Door>& doors = game.world().definition(field).doors;
        return door_in(game, field, std::ranges::find(doors, ContentId{"bar"}, &Door::id) - doors.begin());
    };
    Client& ada = game.join("ada");
    game.walk(ada, 19.5, 5.5);
    CHECK(game.npcs().empty());
    CHECK_THAT(game.command(ada, ".spawners"), mentions("first: waits for a player to enter pit"));
    game.walk(ada, 20.5, 5.5);
    CHECK(mobiles_alive(game) == std::multiset<std::string_view>{"mole"});
    kill_npcs_in(game, field);
    CHECK(mobiles_alive(game) == std::multiset<std::string_view>{"ghoul"});
    CHECK((bar() == DoorState::locked && !has_heard(ada, "Well fought.")));

    // However an enemy goes, it counts.
    game.command(ada, fmt::format(".remove {}", std::to_underlying(game.npc_ids().front())));
    game->run(Ticks{2});
    CHECK((bar() == DoorState::open && has_heard(ada, "Well fought.")));
    CHECK(mobiles_alive(game) == std::multiset<std::string_view>{"archer"});
}

TEST_CASE("on a plain map enemies come back after their time, the door locks again, and chests do not pile up") {
    Game game{with_meadow(R"(
encounter: moles
doors: [{ id: bar, x: 9, y: 9, state: locked }]
rooms:
  - { id: pit, x1: 0, y1: 0, x2: 5, y2: 5,
      on_cleared: { open_doors: [bar], relock: true, chest: { item_template: chest, x: 1, y: 1 } } }
spawners: [{ id: a, room_id: pit, respawn_ticks: 150, x: 4, y: 4 }]
)")};
    for (int round = 0; round < 2; ++round) {
        game->run(Ticks{2});
        kill_npcs_in(game, field);
        game.restart(Headless::Stop::clean);
        game->run(4s);
        CHECK(game.npcs().empty());
        CHECK(game.world().tables.doors.at(ContentId{"bar"}).state == DoorState::open);
        game->run(1s);
        CHECK(game.npcs().size() == 1);
        CHECK(game.world().tables.doors.at(ContentId{"bar"}).state == DoorState::locked);
        CHECK(game.on_ground("chest") == 1);
    }
}

TEST_CASE("a reload keeps a spawner's enemies, replaces one whose mobile has gone, and ends a removed spawner's") {
    Game game{with_meadow("encounter: undead\nspawners: [{ id: a, spawn_filter: Enemy.Role.Ranged, x: 1, y: 1 }]")};
    game->run(Ticks{2});
    const std::vector<EntityId> before = game.npc_ids();
    game.reload();
    CHECK((before.size() == 1 && game.npc_ids() == before));

    change_file(game, "mobiles/ghouls.toml", "archer", "slinger");
    change_file(game, "encounters/undead.toml", "archer", "slinger");
    game.reload();
    CHECK(mobiles_alive(game) == std::multiset<std::string_view>{"slinger"});
    game->files().erase("segments/meadow.yaml");
    game.reload();
    game.restart(Headless::Stop::clean);
    CHECK((game.npcs().empty() && game.world().dormant_npcs.empty() && game.world().tables.encounter_rooms.empty()));
}

TEST_CASE("a renamed room of a segment stays cleared, and gives no second chest") {
    Game game{with_meadow(R"(
encounter: moles
rooms: [{ id: pit, x1: 0, y1: 0, x2: 5, y2: 5, on_cleared: { chest: { item_template: chest, x: 1, y: 1 } } }]
spawners: [{ id: a, room_id: pit, x: 4, y: 4 }]
)")};
    game->run(Ticks{2});
    kill_npcs_in(game, field);
    change_file(game, "segments/meadow.yaml", "{ id: pit", "{ renamed_from: pit, id: arena");
    change_file(game, "segments/meadow.yaml", "room_id: pit", "room_id: arena");
    game.reload();
    game.restart(Headless::Stop::clean);
    game->run(Ticks{2});
    CHECK((game.npcs().empty() && game.on_ground("chest") == 1));
}

TEST_CASE("the enemies of a segment that is moved far away spawn anew in it") {
    Game game{with_meadow("encounter: moles\nspawners: [{ id: a, x: 1, y: 1 }]")};
    game->run(Ticks{2});
    const std::vector<EntityId> before = game.npc_ids();
    change_file(game, "segments/meadow.yaml", "x: 20", "x: 22");
    game.reload();
    CHECK(game.npc_ids() == before);
    change_file(game, "segments/meadow.yaml", "x: 22", "x: 200");
    game.reload();
    REQUIRE(game.npcs().size() == 1);
    CHECK(game.npcs().front()->place.cell() == CellPos{201, 1});
}

TEST_CASE("scripts hear of spawns, entries and cleared rooms, and can trigger spawners and open dungeons") {
    Game game{with_crypt("", {{"scripts/rules/crypt.lua", R"(return {
        on_enemy_spawned = function(npc, spawner) npc:set_prop("from", spawner) end,
        on_enter_dungeon = function(player, dungeon, is_new)
          player:tell(("%s %s %d %s"):format(dungeon, is_new, world.area().level, world.is_cleared("hall")))
        end,
        on_room_cleared = function(player, room)
          player:tell(("%s %s %s %d"):format(room.id, world.is_cleared(room.id), world.trigger("keeper"),
                                             #world.party(player)))
          player:teleport { x = 3.5, y = 1.5, space = player.space }
        end,
        commands = { delve = { help = "Goes in.", run = function(player)
          return world.enter_dungeon(player, "crypt", { level = 9, encounter = "moles" })
        end } } })"}})};
    Client& ada = game.join("ada");
    form_party(game, ada, game.join("bob"));
    game.command(ada, "delve");
    CHECK(has_heard(ada, "crypt true 9 false"));
    CHECK(mobiles_alive(game) == std::multiset<std::string_view>{"mole", "mole", "mole"});
    CHECK(game.npcs().front()->level == 9);
    CHECK(game.npcs().front()->traits->props.at("from") == PropValue{std::string{"crypt::guards"}});
    kill_npcs_in(game, game.character(ada).place.space);
    CHECK(has_heard(ada, "crypt::hall true true 2"));
    CHECK(game.character(ada).place.cell() == CellPos{3, 1});
    CHECK(game.npcs().size() == 1);
}

TEST_CASE("a script can ask about an enemy that died in the tick in which its instance closed") {
    SourceFiles files = with_crypt("", {{"scripts/ghoul.lua", R"(return { on_death = function(self)
        local spawned = world.spawn("mole", self)
        world.find(self:prop("witness")):tell(("%s %s %d %s %s"):format(
          self.room, self:can_rest { x = 1, y = 1 }, #self:look(5), world.area(), not spawned))
    end })"}});
    files["mobiles/ghouls.toml"] = replaced(files["mobiles/ghouls.toml"], "hits = 8,", "script_id = 'ghoul',");
    Game game{files};
    Client& ada = game.join("ada");
    const ContentId space = enter_crypt(game, ada);
    const std::uint64_t ghoul = std::to_underlying(game.spawn(ada, "ghoul"));
    game.command(ada, fmt::format(".prop {} witness {}", ghoul, std::to_underlying(ada.self)));
    for (const std::string& text : {fmt::format(".kill {}", ghoul), fmt::format(".close_instance {}", space)}) {
        game->host().run_console_command("gm", text, [](const Result<std::string>& answer) { CHECK(answer); });
    }
    game->run(Ticks{5});
    CAPTURE(ada.heard);
    CHECK(has_heard(ada, "nil false 0 nil true"));
}

TEST_CASE("a script cannot spawn into a dungeon, but only into an instance of it") {
    Game game{with_crypt("", {{"scripts/rules/call.lua", R"(return { commands = { call = {
        usage = "SPACE", help = "Calls a mole.", run = function(player, space)
          local mole, reason = world.spawn("mole", { x = 2.5, y = 2.5, space = space })
          return mole and mole.space or reason
        end } } })"}})};
    Client& ada = game.join("ada");
    const ContentId space = enter_crypt(game, ada);
    CHECK_THAT(game.command(ada, "call crypt"), mentions("Name one of its instances"));
    CHECK(game.command(ada, fmt::format("call {}", space)) == space.text());
}
