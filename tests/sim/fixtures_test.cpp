// Containers, regions of items, resource nodes, workers, unique items, outfits, patrols and languages.
#include "support/game.hpp"

#include <algorithm>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// A file for segments/ that covers (60, 60) to (79, 79) with grass and places `features` there.
SourceFiles::value_type glade(std::string_view features) {
    return {"segments/glade.yaml",
            fmt::format("id: glade\nmap: field\norigin: {{ x: 60, y: 60 }}\nwidth: 20\nheight: 20\nfill: grass\n{}\n",
                        features)};
}

SourceFiles::value_type glade_with(std::string_view item) {
    return glade(
        fmt::format("world_item_spawns: [{{ id: placed, item_template: {}, x: 5.5, y: 5.5, scatter_m: 0 }}]", item));
}

Client& visitor(Game& game, const std::string& name, Role role = Role::admin) {
    Client& client = game.join(name, role);
    REQUIRE(game->console(fmt::format(".move {} 65.5 66.5", name)).ok);
    return client;
}

std::int64_t shown_in(const Client& client, std::string_view item) {
    std::int64_t quantity = 0;
    for (const scenario::Carried& stack : client.containers.begin()->second) {
        quantity += stack.template_id == item ? stack.quantity : 0;
    }
    return quantity;
}

EntityId hire_porter(Game& game, Client& employer) {
    game.command(employer, ".give gold 3");
    const EntityId porter = game.spawn(employer, "porter");
    game.ok(employer, targeted("hire", porter));
    return porter;
}

std::string errors_in(const SourceFiles& changes) {
    return scenario::describe_all(content::load_world(yard_world(changes)).diagnostics);
}

} // namespace

TEST_CASE("a chest is opened within two cells, is filled once, and onlookers see what comes and goes") {
    Game game{{glade_with("chest")}};
    Client& player = visitor(game, "player", Role::player);
    const Client& onlooker = visitor(game, "onlooker");
    const Client& absent = game.join("absent");
    const std::string open = targeted("open", player.sees("chest", 0).front().id);
    game.walk(player, 68.1, 65.5);
    CHECK(game.code(player, open) == "too_far");
    game.walk(player, 67.9, 67.9);
    game.ok(player, open);
    game.ok(player, open);
    CHECK(shown_in(player, "gold") == 10);
    CHECK(shown_in(player, "bone") == 2);

    game.command(player, "loot 4 gold");
    CHECK(shown_in(onlooker, "gold") == 6);
    game.command(player, "put 1 gold");
    CHECK(onlooker.containers.begin()->second.size() == 2);
    CHECK(absent.containers.empty());

    game.restart(Headless::Stop::crash);
    Client& back = game.join("player", Role::player);
    CHECK(game.command(back, "open chest") == "Chest holds: 2 x Bone, 7 x Gold.");
    CHECK(back.carries("gold") == 3);
}

TEST_CASE("a full chest or pack refuses a transfer, and of two who take one stack only the first gets it") {
    Game game{{glade_with("chest")}};
    Client& first = visitor(game, "first");
    Client& second = visitor(game, "second");
    game.ok(first, R"({"op": "open"})");
    game.command(first, ".give lamp 3");
    game.command(first, ".give chest");
    CHECK(game->command(first, "loot gold").code == "pack_full");
    CHECK(game->command(first, "put chest").code == "forbidden");
    game.command(first, "put lamp");
    CHECK(game->command(first, "put lamp").code == "pack_full");

    game->send(first, R"({"op": "command", "text": "loot gold"})");
    CHECK(game->command(second, "loot gold").code == "not_found");
    CHECK(first.carries("gold") == 10);
    CHECK(second.carries("gold") == 0);
}

TEST_CASE("only staff lift a chest, and it keeps what it holds") {
    Game game{{glade_with("chest")}};
    Client& player = visitor(game, "player", Role::player);
    Client& gm = visitor(game, "gm", Role::gm);
    game.ok(player, R"({"op": "open"})");
    game.command(player, "loot bone");
    CHECK(game.code(player, game.pickup(player, "chest")) == "forbidden");
    CHECK(game.code(gm, R"({"op": "pickup"})") == "forbidden");
    game.ok(gm, game.pickup(gm, "chest"));
    game.ok(gm, Game::drop(gm, "chest"));
    CHECK(game.command(player, "open chest") == "Chest holds: 10 x Gold.");
}

TEST_CASE("a locked chest needs its key, once") {
    Game game{{glade_with("strongbox")}};
    Client& player = visitor(game, "player");
    game.command(player, ".give pear");
    CHECK(game.code(player, R"({"op": "open"})") == "locked");
    CHECK(game->command(player, "put pear").code == "locked");
    game.command(player, ".give key");
    game.ok(player, R"({"op": "open"})");
    game.restart(Headless::Stop::crash);
    game.ok(visitor(game, "other"), R"({"op": "open"})");
}

TEST_CASE("a town container stays, and refills when it is opened after its time") {
    Game game{{glade_with("barrel")}};
    Client& player = visitor(game, "player");
    game.ok(player, R"({"op": "open"})");
    game.command(player, "loot gold");
    CHECK(game.command(player, "open barrel") == "Barrel is empty.");
    game->run(3min);
    CHECK(game.command(player, "open barrel") == "Barrel holds: 5 x Gold.");
}

TEST_CASE("a container that an edit moves is not refilled, and keeps what was put in it") {
    Game game{{glade_with("chest")}};
    Client& player = visitor(game, "player");
    game.ok(player, R"({"op": "open"})");
    game.command(player, "loot gold");
    game.command(player, "put 3 gold");
    game.reload({glade_with("chest, yaw: 1")});
    CHECK(game.command(player, "open chest") == "Chest holds: 2 x Bone, 3 x Gold.");
}

TEST_CASE("a region of chests never puts two on a cell, and replaces those that decay") {
    Game game{{den("item_ids = ['chest']\nmax = 6\ncall = 6", {40, 40, 41, 41})}};
    const auto chests = [&] {
        std::map<CellPos, EntityId> found;
        for (const GroundDrop* drop : game.world().entities.all<GroundDrop>()) {
            CHECK((!drop->region || found.emplace(drop->place.cell(), drop->id).second));
        }
        std::erase_if(found, [](const auto& entry) { return entry.first.x < 40; });
        return found;
    };
    game->run(30s);
    const auto first = chests();
    CHECK(first.size() == 4);
    game.restart(Headless::Stop::crash);
    CHECK(chests() == first);
    CHECK_THAT(game->console(".spawns").text, mentions("4/6 items"));

    game->run(3min);
    const auto later = chests();
    CHECK(later.size() == 4);
    CHECK(std::ranges::none_of(later, [&](const auto& entry) { return first.at(entry.first) == entry.second; }));
}

TEST_CASE("an item of a region frees its slot when it is taken, and staff hear nothing of it") {
    Game game{{den("item_ids = ['pear']\nmax = 1", {40, 40, 40, 40})}};
    Client& player = game.join("player");
    game.teleport(player, 40.5, 40.5);
    for (int round = 0; round < 2; ++round) {
        game->run(10s);
        game.ok(player, R"({"op": "pickup"})");
    }
    CHECK(player.carries("pear") == 2);
    CHECK(player.heard.empty());

    game->run(10s);
    const EntityId waiting = player.sees("pear", 0).front().id;
    game->run(5min);
    CHECK(player.seen.contains(waiting));
}

TEST_CASE("a node is harvested in its time by the first to finish, and grows back on its tick across a restart") {
    Game game{{glade(
        "resource_nodes: [{ id: tree, item_template: pear, x: 5.5, y: 5.5, harvest_ticks: 45, respawn_ticks: 900 }]")}};
    Client& first = visitor(game, "first");
    Client& second = visitor(game, "second");
    const EntityId tree = first.sees("pear", 0).front().id;
    CHECK(game.code(first, targeted("pickup", tree)) == "forbidden");
    const std::int64_t done_at = game->now() + 1 + 45;
    game.ok(first, R"({"op": "harvest"})");
    game.ok(second, targeted("harvest", tree));
    game->run_until([&] { return first.carries("pear") == 1; }, 5s);
    CHECK(game->now() == done_at);
    game->run(2s);
    CHECK(second.carries("pear") == 0);
    CHECK(second.seen.at(tree).quantity == 0);
    CHECK(game.code(second, R"({"op": "harvest"})") == "not_found");

    game.reload();
    game.restart(Headless::Stop::crash);
    const Client& back = game.join("first");
    game->run_until([&] { return back.seen.at(tree).quantity == 1; }, 1min);
    CHECK(game->now() == done_at + 900);
}

TEST_CASE(
    "walking ends a harvest, a blocking node stops feet but not an item spawn, and overflow lands on the ground") {
    Game game{{glade(
        "resource_nodes: [{ id: rock, item_template: anvil, loot_table: remains, x: 5.5, y: 5.5, blocking: true }]\n"
        "world_item_spawns: [{ id: placed, item_template: lamp, x: 5.5, y: 5.5 }]")}};
    Client& player = visitor(game, "player");
    CHECK(game.code(player, R"({"op": "move", "x": 65.5, "y": 65.5})") == "unreachable");
    game.ok(player, game.pickup(player, "lamp"));
    game.ok(player, R"({"op": "harvest"})");
    game.walk(player, 66.5, 66.5);
    game->run(5s);
    CHECK_THAT(game.command(player, ".nodes"), mentions("rock: ready"));

    game.command(player, ".give lamp 3");
    game.ok(player, R"({"op": "harvest"})");
    game->run(3s);
    CHECK(game.on_ground("bone") == 2);
}

TEST_CASE("each building has its own copy of a node") {
    Game game{{{"interiors/shed.yaml", yard_world().at("interiors/shed.yaml") +
                                           "resource_nodes: [{ id: vat, item_template: pear, x: 2.5, y: 1.5 }]"}}};
    Client& player = game.join("player");
    game.ok(player, R"({"op": "enter"})");
    game.command(player, "harvest");
    game->run(3s);
    CHECK_THAT(game.command(player, ".nodes barn"), mentions("barn::vat: spent"));
    CHECK_THAT(game.command(player, ".nodes stable"), mentions("stable::vat: ready"));
}

TEST_CASE("hiring costs gold and is limited, and a worker is nobody else's to hire or hit") {
    Game game;
    Client& player = visitor(game, "player");
    Client& other = visitor(game, "other");
    const EntityId spare = game.spawn(player, "porter");
    CHECK(game.code(player, targeted("hire", spare)) == "forbidden");
    CHECK(game.code(player, targeted("hire", game.spawn(player, "mole"))) == "forbidden");
    const EntityId porter = hire_porter(game, player);
    hire_porter(game, player);
    CHECK(player.carries("gold") == 0);
    game.command(player, ".give gold 3");
    CHECK_THAT(game->ask(player, targeted("hire", spare)).text, mentions("more than 2"));

    game.command(other, ".give gold 3");
    CHECK(game.code(other, targeted("hire", porter)) == "forbidden");
    CHECK(game.code(other, targeted("attack", porter)) == "forbidden");
    CHECK(game.code(other, targeted("dismiss", porter)) == "not_found");
    game.ok(player, targeted("dismiss", porter));
    CHECK(workers_of(game.world(), player.self).size() == 1);
}

TEST_CASE("a worker follows its employer, indoors and across a crash") {
    Game game;
    Client& player = visitor(game, "player");
    const EntityId porter = hire_porter(game, player);
    const auto is_beside = [&](const Client& client) {
        game->run(2s);
        const Place& place = game.world().entities.find(porter)->place;
        return place.space == game.character(client).place.space &&
               within(place.position, game.character(client).place.position, 4 * metre);
    };
    game.walk(player, 85.5, 70.5);
    CHECK(is_beside(player));
    game.restart(Headless::Stop::crash);
    Client& back = game.join("player");
    game.command(back, ".tp 5.5 1.5 barn");
    CHECK(is_beside(back));
}

TEST_CASE(
    "a worker fetches as its employer: a once-per-character item once, and not another's loot or what was dropped") {
    Game game{
        {glade("world_item_spawns: [{ id: placed, item_template: ring, x: 12.5, y: 6.5, once_per_character: true }]")}};
    Client& player = visitor(game, "player");
    Client& other = visitor(game, "other");
    game.command(player, ".give lamp");
    game.ok(player, Game::drop(player, "lamp"));
    hire_porter(game, player);
    game->run(10s);
    CHECK(player.carries("ring") == 1);
    CHECK(game.seen(player, "ring") == 0);
    CHECK(game.seen(other, "ring") == 1);

    game.ok(other, targeted("attack", game.spawn(other, "mole")));
    REQUIRE(game->run_until([&] { return game.on_ground("bone") == 1; }, 5s));
    game->run(4s);
    CHECK(player.carries("bone") == 0);
    game->run(6s);
    CHECK(player.carries("bone") == 1);
    CHECK(player.carries("lamp") == 0);
}

TEST_CASE("a worker gives up on a drop that it cannot get to") {
    Game game{{{"segments/yard.yaml",
                yard_world().at("segments/yard.yaml") + "  - { id: sealed, item_template: lamp, x: 2.5, y: 2.5 }"}}};
    Client& player = game.join("player");
    game.teleport(player, 2.5, 0.5);
    hire_porter(game, player);
    game->run(20s);
    CHECK(player.carries("lamp") == 0);
    CHECK(player.carries("sword") == 1);
}

TEST_CASE("a unique item keeps its name and props through packs, the ground, a chest and a crash, and never merges") {
    Game game{{glade(
        "world_item_spawns:\n  - { id: placed, item_template: barrel, x: 5.5, y: 5.5 }\n"
        "  - { id: prize, item_template: pear, item_name: First Prize, item_props: { year: 1204 }, x: 6.5, y: 6.5 }")}};
    Client& player = visitor(game, "player");
    game.command(player, ".give pear 2");
    game.command(player, "get first prize");
    CHECK(player.pack.size() == 2);
    game.command(player, "drop first prize");
    game.restart(Headless::Stop::crash);

    Client& again = game.join("player");
    game.command(again, "get first prize");
    game.command(again, "put pear");
    game.command(again, "put first prize");
    game.restart(Headless::Stop::crash);
    Client& last = game.join("player");
    game.command(last, "loot first prize");
    CHECK_THAT(game.ok(last, R"({"op": "inventory"})").json,
               mentions(R"("display_name":"First Prize","quantity":1,"props":{"year":1204})"));
}

TEST_CASE("NPCs spawn dressed for their gender, and keep the outfit") {
    Game game{{den("mobile_ids = ['porter']\nmax = 60", {40, 40, 49, 49})}};
    const auto outfits = [&] {
        std::multiset<std::string> all;
        for (const Npc* npc : game.npcs()) {
            all.insert(fmt::format("{} {}", std::get<std::string>(npc->traits->props.at("gender")),
                                   fmt::join(*npc->outfit, " ")));
        }
        return all;
    };
    game->run(11s);
    const std::multiset<std::string> worn = outfits();
    CHECK(std::set(worn.begin(), worn.end()) ==
          std::set<std::string>{"female lamp ring", "female sword ring", "male lamp", "male sword"});
    game.restart(Headless::Stop::crash);
    CHECK(outfits() == worn);
}

TEST_CASE("a patrol visits its waypoints in turn, round and round") {
    Game game{{glade("waypoints: [{ id: a, x: 1.5, y: 1.5 }, { id: b, x: 9.5, y: 1.5 }, { id: c, x: 9.5, y: 9.5 }]"),
               {"mobiles/sentry.toml", "patrol = ['a', 'b', 'c']"}}};
    Client& player = visitor(game, "player");
    const EntityId sentry = game.spawn(player, "sentry");
    const std::map<CellPos, char> stops{{{61, 61}, 'a'}, {{69, 61}, 'b'}, {{69, 69}, 'c'}};
    std::string visited;
    game->run_until(
        [&] {
            const auto stop = stops.find(game.world().entities.find(sentry)->place.cell());
            if (stop != stops.end() && !visited.ends_with(stop->second)) {
                visited += stop->second;
            }
            return visited.size() == 5;
        },
        3min);
    CHECK(visited == "abcab");
}

TEST_CASE("the server speaks the world's language, with English for what it lacks, from the next reload") {
    Game game{{{"messages/fr.toml", "picked_up = 'Tu ramasses {0}, oui, {0}.'\nsays = '{1}, dit {0}'"}}};
    Client& player = game.join("player");
    CHECK(game.command(player, "get sword") == "You pick up Sword.");
    game.reload({{"world.toml", "language = 'fr'" + game->files().at("world.toml")}});
    CHECK(game.command(player, "get ring") == "Tu ramasses Ring, oui, Ring.");
    CHECK(game.command(player, "drop ring") == "You drop Ring.");
    game.command(player, "say {0} {}");
    CHECK(player.heard.back() == "{0} {}, dit player");
}

TEST_CASE("mistakes in languages, nodes, patrols, containers and script ids are named with their line") {
    const std::string world = yard_world().at("world.toml");
    CHECK_THAT(errors_in({{"world.toml", "language = 'dk'" + world}}),
               mentions("world.toml:1: error: unknown language \"dk\""));
    CHECK_THAT(errors_in({{"messages/fr.toml", "\nstopped = '{0}'"}}), mentions("fr.toml:2: error: there is no {0}"));
    CHECK_THAT(errors_in({{"messages/fr.toml", "stoped = 'x'"}}), mentions("did you mean \"stopped\"?"));
    CHECK_THAT(errors_in({{"mobiles/sentry.toml", "patrol = ['gate']"}}),
               mentions("sentry.toml:1: error: unknown waypoint"));
    CHECK_THAT(errors_in({{"mobiles/sentry.toml", "script_id = 'guard'"}}),
               mentions("sentry.toml:1: warning: there is no scripts/guard.lua"));
    CHECK(errors_in({{"mobiles/sentry.toml", "script_id = 'monster'"}}).empty());
    CHECK_THAT(errors_in({glade_with("chest, quantity: 2")}),
               mentions("glade.yaml:7: error: \"chest\" is a container"));
    CHECK_THAT(errors_in({glade("resource_nodes: [{ id: a, item_template: pear, loot_table: remians, x: 1, y: 1 }]")}),
               mentions("did you mean \"remains\"?"));
    CHECK_THAT(errors_in({glade("doors: [{ id: d, x: 1, y: 1 }]\nresource_nodes: [{ id: a, item_template: pear, "
                                "blocking: true, x: 1, y: 1 }]")}),
               mentions("glade.yaml:8: error: the resource node at (1, 1) would block"));
}
