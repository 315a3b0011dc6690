// Whom an enemy fights, what it does when it cannot, and who gets the credit.
#include "support/game.hpp"
#include "wildkeep/content/load.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// A moat from x = 12 to 14 runs down the whole map. Players have a dart that does 5 from 30 m, once a second.
SourceFiles moat_world(std::string_view brute_keys, std::string_view map_keys = "") {
    std::string rows;
    for (int row = 0; row < 32; ++row) {
        rows += "  - '............~~~.'\n";
    }
    return {{"world.toml", fmt::format("start = {{ map = 'field', x = 5.5, y = 5.5 }}\n"
                                       "[player]\nhealth = 100\ndamage = 5\nabilities = ['dart']\nswimming = false\n"
                                       "[[map]]\nid = 'field'\nwidth = 96\nheight = 32\n{}",
                                       map_keys)},
            {"segments/yard.yaml", "id: yard\nmap: field\nlegend: { '.': grass, '~': water }\ntiles:\n" + rows},
            {"abilities/all.toml",
             "ability = [{ id = 'dart', range = 30, damage = 5 },"
             "{ id = 'sweep', range = 20, timeline = [{ tick = 29, area = { shape = 'cone', range = 3 } }] },"
             "{ id = 'slam', cooldown = 900, range = 20, damage = 60, timeline = [{ tick = 60, strike = true }] }]"},
            {"mobiles/brute.toml", fmt::format("drop_table = {{ drops = ['ring, 100'] }}\n{}", brute_keys)}};
}

EntityId place_brute(Game& game, double x) {
    Client& staff = game.join("staff");
    game.teleport(staff, x, 5.5);
    const EntityId brute = game.spawn(staff, "brute");
    game.teleport(staff, 90.5, 30.5);
    return brute;
}

void throw_darts(Game& game, Client& client, EntityId target, int count) {
    for (; count > 0 && game.world().entities.find(target) != nullptr; --count) {
        game->ask(client,
                  fmt::format(R"({{"op": "cast", "ability": "dart", "target": {}}})", std::to_underlying(target)));
        game->run(1s);
    }
}

} // namespace

TEST_CASE("an enemy evades and heals, whatever keeps it from its attacker") {
    const auto [keys, brute_x, player_x] = GENERATE(table<std::string, double, double>({
        {"hostile = true", 20.5, 11.5},
        {"hostile = false", 20.5, 11.5},
        {"role = 'sentry'", 30.5, 20.5},
        {"role = 'ranged'", 20.5, 11.5},
        {"leash = 2", 45.5, 20.5},
        {"abilities = ['sweep']", 20.5, 11.5},
        {"abilities = ['sweep']\nrole = 'ranged'", 20.5, 11.5},
        {"abilities = ['sweep']\nrole = 'sentry'", 30.5, 20.5},
    }));
    INFO(keys);
    Game game{moat_world("hits = 60\ndamage = 10\nspeed = 4\n" + keys)};
    const EntityId brute = place_brute(game, brute_x);
    Client& ada = game.join("ada");
    game.teleport(ada, player_x, 5.5);
    throw_darts(game, ada, brute, 40);
    REQUIRE(game.world().entities.find(brute) != nullptr);
    CHECK(has_heard(ada, "cannot get at you"));
    game->run(6s);
    CHECK(game.world().entities.find<Npc>(brute)->health == 60);
    CHECK(game.character(ada).health == 100);
}

TEST_CASE("an enemy that has found no way to its attacker evades the blow that would kill it, however soon") {
    Game game{moat_world(fmt::format("hits = 10\ndamage = 10\n{}", GENERATE("speed = 4", "role = 'sentry'")))};
    const EntityId brute = place_brute(game, 20.5);
    Client& ada = game.join("ada");
    game.teleport(ada, 11.5, 5.5);
    Client& bob = game.join("bob");
    game.teleport(bob, 11.5, 6.5);
    throw_darts(game, ada, brute, 1);
    throw_darts(game, GENERATE(true, false) ? ada : bob, brute, 1);
    REQUIRE(game.world().entities.find(brute) != nullptr);
    CHECK(game.world().entities.find<Npc>(brute)->health == 10);
    CHECK(has_heard(ada, "cannot get at you"));
}

TEST_CASE("an enemy whose ability has the range and never lands evades death before its patience is over") {
    Game game{moat_world("hits = 25\ndamage = 10\nspeed = 4\nabilities = ['sweep']")};
    const EntityId brute = place_brute(game, 20.5);
    Client& ada = game.join("ada");
    game.teleport(ada, 11.5, 5.5);
    throw_darts(game, ada, brute, 5);
    CHECK(game.world().entities.find(brute) != nullptr);
}

TEST_CASE("an enemy that can strike back from afar, or could hurt nobody, does not evade") {
    Game game{moat_world(GENERATE("hits = 40\ndamage = 0", "hits = 40\ndamage = 1\nabilities = ['dart']"))};
    const EntityId brute = place_brute(game, 20.5);
    throw_darts(game, game.join("ada"), brute, 8);
    CHECK(game.world().entities.find(brute) == nullptr);
}

TEST_CASE("an enemy fights the greatest threat that it can reach") {
    Game game{moat_world("hits = 5000\ndamage = 1\nspeed = 4")};
    const EntityId brute = place_brute(game, 20.5);
    const auto target = [&] { return game.world().activity.fights.at(brute).target; };
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    Client& cy = game.join("cy");
    game.teleport(bob, 20.5, 6.5);
    game.teleport(cy, 20.5, 4.5);

    throw_darts(game, ada, brute, 1);
    throw_darts(game, bob, brute, 1);
    throw_darts(game, ada, brute, 6);
    CHECK(target() == bob.self);
    CHECK(game.character(bob).health < 100);

    throw_darts(game, cy, brute, 1);
    CHECK(target() == bob.self);
    throw_darts(game, cy, brute, 1);
    CHECK(target() == cy.self);

    game->console(fmt::format(".kill {}", std::to_underlying(cy.self)));
    game->run(1s);
    CHECK(target() == bob.self);
}

TEST_CASE("a character whose player hangs up in a fight stays, and can be taken over") {
    const bool is_struck_on = GENERATE(false, true);
    Game game{moat_world(
        fmt::format("hits = 5000\nrole = 'sentry'\ndamage = {}", is_struck_on ? "1" : "0\nabilities = ['slam']"))};
    const EntityId brute = place_brute(game, is_struck_on ? 5.5 : 9.5);
    Client& ada = game.join("ada");
    const EntityId character = ada.self;
    const auto is_there = [&] { return game.world().entities.find(character) != nullptr; };
    throw_darts(game, ada, brute, 1);
    game->disconnect(ada);

    SECTION("until 10 s after its last blow, and a minute at most") {
        game->run(is_struck_on ? 59s : 10s);
        CHECK(is_there());
        CHECK_THAT(game->console("who").text, mentions("ada"));
        game->run(2s);
        CHECK_FALSE(is_there());
        CHECK(game.character(game.join("ada")).health < 50);
    }
    SECTION("a resume takes it over") {
        game->run(3s);
        Client& back = game->connect();
        game.ok(back, fmt::format(R"({{"op": "resume", "token": "{}"}})", ada.token));
        CHECK(back.self == character);
        CHECK(game.character(back).health < 100);
        game->run(70s);
        CHECK(is_there());
    }
}

TEST_CASE("the loot is for the player or the party that did most") {
    Game game{moat_world("hits = 50\ndamage = 1\nrole = 'sentry'")};
    const EntityId brute = place_brute(game, 5.5);
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    Client& cy = game.join("cy");
    Client& dee = game.join("dee");
    const auto may_take = [&](Client& client) { return game->command(client, "get ring").ok; };

    SECTION("whoever strikes last") {
        throw_darts(game, ada, brute, 9);
        throw_darts(game, bob, brute, 1);
        CHECK(has_heard(ada, "You kill"));
        CHECK_FALSE(may_take(bob));
        CHECK(may_take(ada));
    }
    SECTION("and for all of that party") {
        for (Client* member : {&cy, &dee}) {
            game.command(bob, "invite " + game.character(*member).name);
            game.command(*member, "join");
        }
        throw_darts(game, bob, brute, 3);
        throw_darts(game, cy, brute, 3);
        throw_darts(game, ada, brute, 4);
        CHECK_FALSE(may_take(ada));
        CHECK(may_take(dee));
    }
}

TEST_CASE("a player who has just woken is safe from everyone until they strike") {
    Game game{moat_world("", "pvp = true")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    game->console(fmt::format(".kill {}", std::to_underlying(bob.self)));
    throw_darts(game, ada, bob.self, 2);
    CHECK(game.character(bob).health == 100);

    throw_darts(game, bob, ada.self, 1);
    throw_darts(game, ada, bob.self, 1);
    CHECK(game.character(bob).health == 95);
}

TEST_CASE("damage that can only be negative is an error") {
    const auto [file, text] = GENERATE(table<std::string, std::string>({
        {"mobiles/leech.toml", "damage = -10"},
        {"abilities/mend.toml", "[[ability]]\nid = 'mend'\ndamage = '-1d6'"},
        {"abilities/mend.toml", "[[ability]]\nid = 'mend'\ntimeline = [{ tick = 0, strike = true, damage = '1d4-4' }]"},
    }));
    const content::LoadResult loaded = content::load_world(yard_world({{file, text}}));
    CHECK(loaded.catalog == nullptr);
    CHECK_THAT(document::describe_all(loaded.diagnostics), mentions(file) && mentions("damage cannot heal"));
}
