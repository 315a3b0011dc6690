#include "support/crypt.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr std::size_t flap = 0;
constexpr std::size_t gate = 1;

bool is_at_crypt_door(Game& game, const Client& client) {
    const Place& place = game.character(client).place;
    return place.space.text() == "field" && place.cell() == CellPos{4, 4};
}

std::size_t count_instances(Game& game) {
    return game.world().tables.instances.size();
}

} // namespace

TEST_CASE("five players who enter a dungeon of three NPCs find three NPCs") {
    Game game{with_crypt()};
    std::vector<Client*> party{&game.join("p0")};
    for (int i = 1; i < 5; ++i) {
        party.push_back(&game.join(fmt::format("p{}", i)));
        form_party(game, *party.front(), *party.back());
    }
    for (Client* member : party) {
        game.teleport(*member, 4.5, 4.5);
    }
    const bool in_one_tick = GENERATE(true, false);
    for (Client* member : party) {
        game->send(*member, R"({"op": "enter"})");
        game->run(Ticks{in_one_tick ? 0 : 5});
    }
    game->run(1s);
    CHECK(count_instances(game) == 1);
    CHECK(game.npcs().size() == 3);
    for (const Client* member : party) {
        CHECK(game.seen(*member, "ghoul") + game.seen(*member, "archer") == 3);
        CHECK(member->space == party.front()->space);
    }
}

TEST_CASE("after an instance is destroyed and the server restarts, the next has a new id and fresh state") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    const ContentId first = enter_crypt(game, ada);
    kill_npcs_in(game, first);
    game.command(ada, "exit");
    game->run(8s);
    REQUIRE(count_instances(game) == 0);
    game.restart(GENERATE(Headless::Stop::clean, Headless::Stop::crash));
    REQUIRE(count_instances(game) == 0);

    const ContentId second = enter_crypt(game, game.join("ada"));
    CHECK(second != first);
    CHECK(npcs_in(game, second).size() == 3);
    CHECK(door_in(game, second, gate) == DoorState::locked);
    CHECK(game.on_ground("chest") == 1);
    CHECK(game.on_ground("bone") == 0);
}

TEST_CASE("strangers get instances of their own, which share a grid and nothing else") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    const ContentId hers = enter_crypt(game, ada);
    const ContentId his = enter_crypt(game, bob);
    REQUIRE(hers != his);
    CHECK(ada.space == hers.text());
    CHECK(game.world().ground(hers).grid == game.world().ground(his).grid);
    CHECK(game.seen(ada, "bob") == 0);

    game.ok(ada, game.pickup(ada, "pear"));
    CHECK((game.seen(ada, "pear") == 0 && game.seen(bob, "pear") == 1));
    game.command(ada, "open chest");
    game.command(ada, "loot gold");
    CHECK_THAT(game.command(bob, "open chest"), mentions("Gold"));
    game.walk(ada, 3.5, 2.5);
    ada.records = bob.records = true;
    game.ok(ada, R"({"op": "door", "action": "open"})");
    CHECK((door_in(game, hers, flap) == DoorState::open && door_in(game, his, flap) == DoorState::closed));
    const auto is_door = [](const std::string& message) { return message.contains("crypt::flap"); };
    CHECK((std::ranges::any_of(ada.traffic, is_door) && std::ranges::none_of(bob.traffic, is_door)));

    game.command(bob, "go chute");
    CHECK(game.character(bob).place.space == his);
    kill_npcs_in(game, his);
    CHECK((door_in(game, hers, gate) == DoorState::locked && door_in(game, his, gate) == DoorState::open));
    game->run(3s);
    CHECK(game.seen(ada, "pear") == 1);
    CHECK((ada.violations.empty() && bob.violations.empty()));
}

TEST_CASE("a new instance gives nobody a second once-per-character item, until staff reset it") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    enter_crypt(game, ada);
    game.ok(ada, game.pickup(ada, "ring"));
    game.command(ada, ".close_instance");
    enter_crypt(game, ada);
    CHECK(game.seen(ada, "ring") == 0);
    CHECK(game.seen(ada, "pear") == 1);

    Client& bob = game.join("bob");
    enter_crypt(game, bob);
    CHECK(game.seen(bob, "ring") == 1);
    game.command(ada, ".reset crypt::relic");
    CHECK((game.seen(ada, "ring") == 1 && game.seen(bob, "ring") == 1));
}

TEST_CASE("a once-per-character item leaves the view of who took it under the id that it is renamed to") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    enter_crypt(game, ada);
    game.ok(ada, game.pickup(ada, "ring"));
    change_file(game, "interiors/crypt.yaml", "id: relic", "id: trinket");
    game.reload();
    REQUIRE(game.seen(ada, "ring") == 1);
    change_file(game, "interiors/crypt.yaml", "id: trinket", "id: relic, renamed_from: trinket");
    game.reload();
    CHECK((game.seen(ada, "ring") == 0 && ada.violations.empty()));
}

TEST_CASE("an instance is as it was after a restart") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    const ContentId space = enter_crypt(game, ada);
    const bool cleared = GENERATE(false, true);
    kill_npcs_in(game, space, cleared ? 0 : 1);
    game.ok(ada, game.pickup(ada, "pear"));
    const std::vector<EntityId> before = game.npc_ids();
    game.restart(GENERATE(Headless::Stop::clean, Headless::Stop::crash));

    Client& back = game.join("ada");
    CHECK(back.space == space.text());
    CHECK(game.npc_ids() == before);
    CHECK(game.seen(back, "pear") == 0);
    CHECK(door_in(game, space, gate) == (cleared ? DoorState::open : DoorState::locked));
    kill_npcs_in(game, space);
    game->run(8s);
    CHECK(door_in(game, space, gate) == DoorState::open);
    CHECK(game.seen(back, "chest") == 2);
    CHECK(game.seen(back, "pear") == 1);
}

TEST_CASE("an instance closes its time after the last player has left, and ends what lies in it") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    const ContentId space = enter_crypt(game, ada);
    for (const char* text : {".give sword", "drop sword", ".give lamp", "put lamp", "exit"}) {
        game.command(ada, text);
    }
    game->run(5s);
    REQUIRE(enter_crypt(game, ada) == space);
    game->run(10s);
    game->disconnect(ada);
    std::multiset<std::string_view> ended;
    game->after_tick = [&] {
        for (const Event& event : game.world().events) {
            if (const auto* entry = std::get_if<LedgerEntry>(&event); entry != nullptr && entry->supply() < 0) {
                CHECK(entry->why.cause == Cause::instance);
                ended.insert(entry->item.text());
            }
        }
    };
    game->run(Ticks{175});
    CHECK(count_instances(game) == 1);
    game->run(Ticks{10});
    CHECK(ended == std::multiset<std::string_view>{"chest", "pear", "ring", "sword"});
    CHECK((game.npcs().empty() && !game.world().spaces.contains(space)));

    const Client& back = game.join("ada");
    CHECK(is_at_crypt_door(game, back));
    CHECK(has_heard(back, "has closed"));
}

TEST_CASE("no instance is made or closed while saving is paused") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    enter_crypt(game, ada);
    game.command(ada, "exit");
    game.teleport(bob, 4.5, 4.5);
    game->executor().stall(JobQueue::storage, true);
    game->run(10s);
    REQUIRE(game.world().saving_paused);
    CHECK(game.code(bob, R"({"op": "enter"})") == "unavailable");
    CHECK(count_instances(game) == 1);
    game->executor().stall(JobQueue::storage, false);
    game->run(2s);
    CHECK(count_instances(game) == 0);
}

TEST_CASE("past the cap, every way in is refused with the reason") {
    SourceFiles files = with_crypt("max_instances = 1\nlinger_minutes = 0.1");
    files["segments/yard.yaml"] = replaced(files["segments/yard.yaml"], "exits:\n",
                                           "exits:\n  - { x: 0, y: 9, to: { building: crypt } }\n"
                                           "  - { name: hole, x: 5, y: 4, to: { building: crypt } }\n");
    Game game{files};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    enter_crypt(game, ada);
    game.teleport(bob, 4.5, 4.5);
    for (const char* text : {"enter", "go hole", ".tp 1.5 2.5 crypt", ".dungeon crypt"}) {
        CHECK_THAT(describe(game->command(bob, text)),
                   mentions("unavailable: The Crypt cannot be entered now: all 1 "));
    }
    game.walk(bob, 0.5, 9.5);
    CHECK(has_heard(bob, "cannot be entered now"));

    game.command(ada, ".close_instance");
    CHECK(is_at_crypt_door(game, ada));
    game.walk(bob, 0.5, 8.5);
    game.walk(bob, 0.5, 9.5);
    CHECK(bob.space.starts_with("crypt#"));
}

TEST_CASE("a player who dies in an instance wakes where the dungeon says") {
    const auto [wake, space] = GENERATE(std::pair{"entrance", "crypt#"}, std::pair{"door", "field"});
    Game game{with_crypt("", {{"interiors/crypt.yaml", fmt::format("{}wake_at: {}\n", crypt_yaml, wake)}})};
    Client& ada = game.join("ada");
    enter_crypt(game, ada);
    game.command(ada, "go chute");
    game.command(ada, fmt::format(".kill {}", std::to_underlying(ada.self)));
    CHECK(ada.space.starts_with(space));
    CHECK(game.character(ada).place.cell() == (ada.space == "field" ? CellPos{4, 4} : CellPos{1, 2}));
}

TEST_CASE("a worker outlasts the instance that it was left in") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    enter_crypt(game, ada);
    const EntityId porter = game.spawn(ada, "porter");
    game.command(ada, ".give gold 3");
    game.command(ada, "hire porter");
    game->disconnect(ada);
    game->run(8s);
    CHECK(game.npc_ids() == std::vector{porter});
    CHECK(game.npcs().front()->place.space.text() == "field");
}

TEST_CASE("a reload refits each instance, and keeps what has been done in it") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    const ContentId space = enter_crypt(game, ada);
    kill_npcs_in(game, space);
    game.command(ada, ".give sword");
    game.command(ada, "put sword");
    const std::string file = "interiors/crypt.yaml";
    change_file(game, file, "\"#______________#\"", "\"##_____________#\"");
    change_file(game, file, "x: 1.5, y: 2.5 }", "x: 3.5, y: 2.5 }");
    change_file(game, file, "id: urn, item_template: chest, x: 1.5, y: 1.5",
                "id: jar, renamed_from: urn, item_template: chest, x: 3.5, y: 1.5");
    change_file(game, file, "spawners:\n", "spawners:\n  - { id: pest, encounter: moles, x: 2.5, y: 3.5 }\n");
    change_file(game, "segments/yard.yaml", "id: crypt,", "id: tomb, renamed_from: crypt,");
    if (GENERATE(true, false)) {
        REQUIRE(game->console(".reload").ok);
        game->run(2s);
    }
    game.restart(Headless::Stop::clean);

    Client& back = game.join("ada");
    CHECK(back.space == space.text());
    CHECK(game.character(back).place.cell() != CellPos{1, 2});
    CHECK(door_in(game, space, gate) == DoorState::open);
    CHECK((game.npcs().size() == 1 && game.seen(back, "mole") == 1));
    game.teleport(back, 3.5, 2.5);
    CHECK_THAT(game.command(back, "open chest"), mentions("Sword"));
    CHECK(game->console(".dormant").text == "Nothing is dormant.");
}

TEST_CASE("an instance whose dungeon has gone, or is instanced no longer, closes") {
    Game game{with_crypt()};
    enter_crypt(game, game.join("ada"));
    const bool removed = GENERATE(true, false);
    change_file(game, "segments/yard.yaml", "{ id: crypt,",
                removed ? "{ id: other," : "{ instanced: false, id: crypt,");
    if (GENERATE(true, false)) {
        game.reload();
        CHECK(count_instances(game) == 0);
    }
    game.restart(Headless::Stop::clean);
    const Client& back = game.join("ada");
    CHECK(count_instances(game) == 0);
    CHECK(back.space == "field");
    CHECK(is_at_crypt_door(game, back) == !removed);
    CHECK(game.npcs().size() == (removed ? 0 : 3));
    CHECK((game.world().dormant_drops.empty() && game.world().dormant_npcs.empty()));
}

TEST_CASE("what players dropped or stored in an instance can be reclaimed when an edit closes it") {
    Game game{with_crypt("", {{"items/plum.toml", "name = 'Plum'"}})};
    Client& ada = game.join("ada");
    enter_crypt(game, ada);
    for (const char* text : {".give bone", "drop bone", ".give anvil", "put anvil", ".give plum", "drop plum"}) {
        game.command(ada, text);
    }
    game->files().erase("items/plum.toml");
    change_file(game, "segments/yard.yaml", "{ id: crypt,", "{ instanced: false, id: crypt,");
    if (GENERATE(true, false)) {
        game.reload();
    }
    game.restart(Headless::Stop::clean);
    Client& back = game.join("ada");
    game.reload({{"items/plum.toml", "name = 'Plum'"}});
    game.command(back, "reclaim all");
    REQUIRE(is_at_crypt_door(game, back));
    for (const char* item : {"bone", "anvil", "plum"}) {
        CAPTURE(item);
        CHECK(back.carries(item) == 1);
    }
    CHECK(game.seen(back, "chest") == 0);
}

TEST_CASE("an instance that has closed leaves nothing to come due") {
    Game game{with_crypt("", {{"interiors/crypt.yaml", replaced(std::string{crypt_yaml}, "spawn_count_range: 3",
                                                                "respawn_ticks: 1000000000")}})};
    Client& ada = game.join("ada");
    kill_npcs_in(game, enter_crypt(game, ada));
    REQUIRE_FALSE(game.world().dungeons->agenda.empty());
    game.command(ada, ".close_instance");
    CHECK(game.world().dungeons->agenda.empty());
}

TEST_CASE("a door that a cleared room gains in a reload is open") {
    const bool instanced = GENERATE(true, false);
    const std::string whole = replaced(std::string{crypt_yaml}, "true", instanced ? "true" : "false");
    Game game{with_crypt("", {{"interiors/crypt.yaml", replaced(whole, "open_doors: [gate], ", "")}})};
    const ContentId space = enter_crypt(game, game.join("ada"));
    kill_npcs_in(game, space);
    REQUIRE(door_in(game, space, gate) == DoorState::locked);
    game.reload({{"interiors/crypt.yaml", whole}});
    CHECK(door_in(game, space, gate) == DoorState::open);
    CHECK(game.on_ground("chest") == 2);
}

TEST_CASE("when a shared building becomes instanced, who and what was in it goes to its door") {
    Game game{with_crypt(
        "", {{"interiors/crypt.yaml", replaced(std::string{crypt_yaml}, "instanced: true", "instanced: false")}})};
    Client& ada = game.join("ada");
    REQUIRE(enter_crypt(game, ada).text() == "crypt");
    game.command(ada, ".give key");
    game.command(ada, "put key");
    game.command(ada, ".give sword");
    game.command(ada, "drop sword");
    game.reload({{"interiors/crypt.yaml", std::string{crypt_yaml}}});
    CHECK(is_at_crypt_door(game, ada));
    CHECK(game.npcs().empty());
    CHECK(game.seen(ada, "sword") == 2);
    game.command(ada, "reclaim key");
    CHECK(ada.carries("key") == 1);
}

TEST_CASE("an idle instance has nothing to do in a tick, and interns only its own id") {
    Game game{with_crypt("linger_minutes = 10")};
    Client& ada = game.join("ada");
    const ContentId space = enter_crypt(game, ada);
    game.command(ada, "exit");
    game->run(15s);
    const Dungeons& dungeons = *game.world().dungeons;
    CHECK((dungeons.agenda.size() == 1 && dungeons.agenda.begin()->first > game.world().now() + 9min));
    CHECK(std::ranges::none_of(game.npcs(), [](const Npc* npc) { return npc->thinks_at.has_value(); }));
    CHECK(game.world().definition(space).doors[gate].id.text() == "crypt::gate");
}
