// Renaming and removing definitions in a world that has been played in.
#include "support/game.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

void edit_file(Game& game, const std::string& path, std::string_view from, std::string_view to) {
    game->files()[path] = replaced(game->files().at(path), from, to);
}

/// By an unforced reload or a restart, and then through a crash.
void take_up_content(Game& game, bool by_reload) {
    if (by_reload) {
        const Reply reply = game->console(".reload");
        REQUIRE(describe(reply) == "ok: Reloaded: the new content is live.");
        game->run(1s);
    } else {
        game.restart(Headless::Stop::clean);
    }
    game.restart(Headless::Stop::crash);
    CHECK(game->console(".dormant").text == "Nothing is dormant.");
}

void step_out(Game& game, Client& client) {
    game->disconnect(client);
    game->run(Ticks{5});
}

std::string errors_in(const SourceFiles& changes) {
    return document::describe_all(content::load_world(yard_world(changes)).diagnostics);
}

} // namespace

TEST_CASE("a renamed item is the same stack in a pack, on the ground, in a container and with someone offline") {
    Game game{{{"items/plum.toml", "stackable = true"}}};
    Client& away = game.join("away");
    game.command(away, ".give plum 2");
    const ItemId carried = away.pack.front().id;
    step_out(game, away);
    Client& ada = game.join("ada");
    for (const char* text : {".give plum 12", ".give chest", "drop chest", "put 3 plum", "drop 4 plum"}) {
        game.command(ada, text);
    }
    game->files().erase("items/plum.toml");
    game->files()["items/damson.toml"] = "stackable = true\nrenamed_from = ['sloe', 'plum']";
    take_up_content(game, GENERATE(true, false));

    CHECK(game.on_ground("damson") == 4);
    Client& back = game.join("ada");
    game.command(back, "loot damson");
    CHECK(back.carries("damson") == 8);
    if (GENERATE(false, true)) {
        CHECK(game->console("take damson 1 away").ok);
    }
    const Client& returned = game.join("away");
    CHECK((returned.pack.front().id == carried && returned.pack.front().template_id == "damson"));
}

TEST_CASE("a script that names an item, a mobile or a map by a former id goes on working") {
    Game game{{{"items/damson.toml", "stackable = true\nrenamed_from = 'plum'"},
               {"mobiles/vole.toml", "renamed_from = 'shrew'"},
               {"scripts/rules/old.lua", R"(return { commands = { old = { help = "Is old.", run = function(player)
                  assert(player:exchange { give = { plum = 2 } })
                  local npc = assert(world.spawn("shrew", { x = player.x, y = player.y, space = "meadow" }))
                  return npc.template .. player:count("plum")
                end } } })"},
               {"world.toml",
                replaced(yard_world().at("world.toml"), "width = 300,", "width = 300, renamed_from = 'meadow',")}}};
    CHECK(game.command(game.join("ada"), "old") == "vole2");
}

TEST_CASE("a renamed region keeps its NPCs and its count, also of a renamed mobile on a renamed map") {
    Game game{{{"spawns/cellar/den.toml", den("mobile_ids = ['rat']\nmax = 3", {2, 2, 6, 6}).second},
               {"mobiles/rat.toml", "hits = 3"}}};
    Client& away = game.join("away");
    game.command(away, ".tp 3.5 3.5 cellar");
    step_out(game, away);
    Client& ada = game.join("ada");
    game.command(ada, ".tp 4.5 3.5 cellar");
    game->run(31s);
    const std::vector<EntityId> before = game.npc_ids();
    REQUIRE(before.size() == 3);

    SourceFiles& files = game->files();
    if (GENERATE(false, true)) {
        files.erase("spawns/cellar/den.toml"); // They lie dormant first.
        game.reload();
    }
    files.erase("spawns/cellar/den.toml");
    files.erase("mobiles/rat.toml");
    files["mobiles/vole.toml"] = "hits = 3\nrenamed_from = 'rat'";
    files["spawns/crypt/nest.toml"] =
        replaced(den("mobile_ids = ['vole']\nmax = 3\nrenamed_from = 'den'", {2, 2, 6, 6}).second, "'den'", "'nest'");
    edit_file(game, "world.toml", R"(id = "cellar")", R"(id = "crypt", renamed_from = "cellar")");
    edit_file(game, "segments/yard.yaml", "map: cellar", "map: crypt");
    edit_file(game, "segments/yard.yaml", "map: cellar", "map: crypt");
    take_up_content(game, GENERATE(true, false));
    CHECK(ada.violations.empty());

    game->run(30s);
    CHECK(game.npc_ids() == before);
    CHECK(game.world().tables.regions.size() == 1);
    CHECK(game.seen(game.join("away"), "vole") == 3);
    CHECK(game.join("ada").space == "crypt");
}

TEST_CASE("renamed spawns, nodes and doors keep their state, in a renamed building too, and can be renamed back") {
    const std::string yard = "segments/yard.yaml";
    Game game{{{yard, yard_world().at(yard) + "resource_nodes: [{ id: tree, item_template: bone, x: 4.5, y: 4.5 }]"},
               {"world.toml", replaced(yard_world().at("world.toml"), "pack_size = 4", "pack_size = 9")}}};
    const SourceFiles original = game->files();
    Client& ada = game.join("ada");
    for (const char* text : {"get pear", "get ring", "harvest"}) {
        game.command(ada, text);
    }
    game->run(3s);
    for (const char* text : {"enter", "get lamp", ".tp 3.5 9.5 field", ".door lock", ".tp 5.5 5.5"}) {
        game.command(ada, text);
    }
    const bool by_reload = GENERATE(true, false);
    const auto rename_all = [&](bool back) {
        game->files() = original;
        for (const std::string id : {"pears", "ring", "tree", "vault", "barn", "lamp"}) {
            edit_file(game, id == "lamp" ? "interiors/shed.yaml" : yard, "id: " + id,
                      back ? fmt::format("id: {0}, renamed_from: {0}2", id)
                           : fmt::format("id: {0}2, renamed_from: {0}", id));
        }
        const std::size_t spawns = game.world().tables.spawns.size();
        take_up_content(game, by_reload);
        CHECK(game.world().tables.spawns.size() == spawns);
        CHECK(game.on_ground("pear") == 0);
        CHECK(game.on_ground("lamp") == 1);
        CHECK(game.seen(game.join("ada"), "ring") == 0);
        CHECK(game.world().tables.nodes.at(ContentId{back ? "tree" : "tree2"}).depleted);
        CHECK(game.world().ground(ContentId{"field"}).doors.front() == DoorState::locked);
    };
    rename_all(false);
    rename_all(true);
    game->files() = original;
    edit_file(game, yard, "id: pears", "id: last, renamed_from: pears");
    edit_file(game, yard, "id: tree", "id: elm, renamed_from: tree");
    game.reload();
    game->run(1min);
    CHECK(game.on_ground("pear") == 5);
    CHECK_FALSE(game.world().tables.nodes.at(ContentId{"elm"}).depleted);
}

TEST_CASE("where two ids that both have state become one, there is one drop and one count") {
    Game game{{den("mobile_ids = ['mole']\nmax = 2\ncall = 2", {40, 40, 49, 49}),
               {"spawns/field/set.toml",
                replaced(den("mobile_ids = ['mole']\nmax = 2", {40, 40, 49, 49}).second, "'den'", "'set'")}}};
    game->run(11s);
    game->files().erase("spawns/field/set.toml");
    edit_file(game, "spawns/field/den.toml", "max = 2", "max = 3\nrenamed_from = 'set'");
    edit_file(game, "segments/yard.yaml", "  - { id: hidden, item_template: key, x: 9.5, y: 7.5, scatter_m: 0 }", "");
    edit_file(game, "segments/yard.yaml", "id: sword", "id: sword, renamed_from: hidden");
    take_up_content(game, GENERATE(true, false));
    game->run(11s);
    CHECK(game.npcs().size() == 3);
    CHECK((game.on_ground("sword") == 1 && game.on_ground("key") == 0));
}

TEST_CASE("a script's former name is read from the comment at its top") {
    const content::LoadResult loaded =
        content::load_world(yard_world({{"scripts/new.lua", "-- A bell.\n-- renamed_from: old, older\nreturn {}"}}));
    REQUIRE(loaded.catalog);
    CHECK(loaded.catalog->renames.scripts.follow(ContentId{"older"}).text() == "new");
    CHECK_THAT(
        errors_in({{"scripts/a.lua", "return {}"}, {"scripts/b.lua", "--\n-- renamed_from: a\nreturn {}"}}),
        mentions(R"(scripts/b.lua:2: error: "renamed_from" names "a", which is still defined at scripts/a.lua:1)"));
}

TEST_CASE("a former id that clashes or loops is an error at its line") {
    CHECK_THAT(
        errors_in({{"items/a.toml", "\nrenamed_from = 'pear'"}}),
        mentions(
            R"(items/a.toml:2: error: "renamed_from" names "pear", which is still defined at items/items.toml:4)"));
    CHECK(errors_in({{"items/a.toml", "renamed_from = 'x'"}, {"items/b.yaml", "renamed_from:\n  - y\n  - x"}}) ==
          R"(items/b.yaml:3: error: "renamed_from" names "x", which "a" also claims at items/a.toml:1)");
    CHECK_THAT(errors_in({{"mobiles/a.toml", "renamed_from = 'b'"}, {"mobiles/b.toml", "renamed_from = 'a'"}}),
               mentions(R"(mobiles/b.toml:1: error: "renamed_from" makes a loop)"));
    const std::string yard = yard_world().at("segments/yard.yaml");
    CHECK_THAT(errors_in({{"segments/yard.yaml", replaced(yard, "id: barn", "id: barn, renamed_from: cellar")}}),
               mentions("still defined at world.toml"));
    CHECK_THAT(errors_in({{"items/a.toml", "renamed_from = { id = 'x' }"}}), mentions(R"("renamed_from" must be)"));
    CHECK(errors_in({{"items/a.toml", "renamed_from = 'x'"}, {"items/b.toml", "base_id = 'a'"}}).empty());
}

TEST_CASE("a reload that would strand a player's item needs --force") {
    Game game{{{"items/plum.toml", "stackable = true"}}};
    Client& ada = game.join("ada");
    game.command(ada, ".give plum 2");
    const auto [steps, listed] = GENERATE(table<std::vector<std::string>, std::string>({
        {{"look"}, "carried stacks of item plum (1): ada"},
        {{"drop plum"}, "drops of item plum (1): 1 dropped"},
        {{".give chest", "drop chest", "put plum"}, "stored stacks of item plum (1)"},
        {{".give chest", "drop chest", "put plum", "get chest"}, "carried stacks of item plum (1): ada"},
    }));
    for (const std::string& text : steps) {
        game.command(ada, text);
    }
    if (GENERATE(false, true)) {
        game->disconnect(ada);
    }
    game->files().erase("items/plum.toml");
    game->host().reload();
    const Reply refusal = game->console(".reload");
    CHECK(refusal.code == "forbidden");
    CHECK_THAT(refusal.text, mentions(listed));
    CHECK(game.world().catalog->items.find("plum") != nullptr);
    CHECK(game->console(".reload --force").ok);
    CHECK(game->console(".reload").ok);
}

TEST_CASE("the search for stranded items reads every page, and misses nobody who changes meanwhile") {
    Game game{{{"items/plum.toml", "stackable = true"}, {"items/fig.toml", "name = 'Fig'"}}};
    for (int number = 0; number < 12; ++number) {
        Client& hoarder = game.join(fmt::format("hoarder{}", number));
        for (int prop = 0; prop < 40; ++prop) {
            game->send(hoarder, fmt::format(R"({{"op": "command", "text": ".prop hoarder{} p{} {}"}})", number, prop,
                                            std::string(900, 'x')));
        }
        game->run(Ticks{45});
        game.command(hoarder, ".give plum");
        step_out(game, hoarder);
    }
    game->files().erase("items/plum.toml");
    game->files().erase("items/fig.toml");
    std::string refusal;
    game->host().run_console_command("console", ".reload", [&](const Result<std::string>& result) {
        refusal = result ? "ok" : result.error().message;
    });
    game->run(Ticks{2});
    CHECK(game->console("give fig 1 hoarder0").ok);
    game->run(1s);
    CHECK_THAT(refusal, mentions("item plum (12)") && mentions("item fig (1): hoarder0"));
}

TEST_CASE("forgetting a former id strands the items of those who have not been back since") {
    Game game{{{"items/plum.toml", "stackable = true"}}};
    Client& ada = game.join("ada");
    game.command(ada, ".give plum");
    step_out(game, ada);
    game->files().erase("items/plum.toml");
    game.reload({{"items/damson.toml", "renamed_from = 'plum'"}});
    game->files()["items/damson.toml"] = "name = 'Damson'";
    CHECK_THAT(game->console(".reload").text, mentions("carried stacks of item plum (1): ada"));
}

TEST_CASE("a reload that would put aside what a player stored in a spawned container needs --force") {
    const auto bank = [](std::string_view fields) {
        return fmt::format("{{ id: bank, map: field, origin: {{ x: 50, y: 50 }}, width: 4, height: 4, fill: floor, "
                           "world_item_spawns: [{{ {}, x: 1.5, y: 1.5 }}] }}",
                           fields);
    };
    Game game{{{"segments/bank.yaml", bank("id: safe, item_template: chest")}}};
    Client& ada = game.join("ada");
    game.teleport(ada, 51.5, 52.5);
    game.command(ada, ".give pear 3");
    const bool stocked = GENERATE(false, true);
    game.command(ada, stocked ? "put pear" : "look");
    const auto [fields, strands] = GENERATE(table<std::string, bool>({
        {"id: safe2, item_template: chest", true},
        {"id: safe, item_template: barrel", false},
        {"id: safe2, renamed_from: safe, item_template: chest", false},
    }));
    game->files()["segments/bank.yaml"] = bank(fields);
    const Reply reply = game->console(".reload");
    CHECK(reply.ok == !(stocked && strands));
    CHECK((reply.ok || reply.text.contains("item spawn safe")));
    CHECK(game.on_ground("pear") == 5); // The yard's own.
}
