// Classes, levels, gear that needs them, objects and triggers, and what `check` says of them all.
#include "sim/rules/temple.hpp"
#include "wildkeep/content/load.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a class sets stats, grows them by level and teaches abilities, all of it saved") {
    Temple temple;
    temple.type(".class ada cleric");
    CHECK(temple.self().max_health == 80);
    CHECK_THAT(temple.refusal("cast smite"), mentions("no ability"));
    temple.type(".experience ada 300");
    CHECK(has_heard(*temple.ada, "You learn smite"));
    temple.game.restart(Headless::Stop::crash);
    temple.ada = &temple.game.join("ada");
    CHECK(temple.self().health == 80);
    CHECK_THAT(temple.type("score"), mentions("Class: cleric") && mentions("next level is at 700") &&
                                         mentions("wisdom 11") && mentions("Mana 50/50"));
    CHECK(temple.self().level == 3);
    CHECK(temple.self().max_health == 100);
    CHECK_THAT(temple.type("abilities"), mentions("smite") && mentions("costs 20 Mana, for you or an ally"));
}

TEST_CASE("staff change the class and experience of a player who is away") {
    Temple temple;
    temple.game->disconnect(temple.game.join("bo", Role::player));
    temple.game->run(1s);
    temple.type(".class bo cleric");
    temple.type(".experience bo 100");
    const Character& bo = temple.game.character(temple.game.join("bo", Role::player));
    CHECK(bo.level == 2);
    CHECK(bo.max_health == 90);
}

TEST_CASE("a set level brings experience with it, and a reload never lowers a level") {
    Temple temple;
    temple.type(".level ada 3");
    CHECK(temple.self().progress->experience == 300);
    temple.game.reload({{"world.toml", replaced(std::string{temple_toml}, "[100, 300, 700]", "[1000, 3000]")}});
    CHECK(temple.self().level == 3);
    temple.game.reload({{"world.toml", replaced(std::string{temple_toml}, "[100, 300, 700]", "[1, 2, 3, 400]")}});
    CHECK(temple.self().level == 4);
}

TEST_CASE("gear needs its class, level and stats, and comes off when the class goes") {
    Temple temple;
    temple.type(".give mitre");
    for (const std::string_view step :
         {".class ada cleric", ".effect ada curse", ".level ada 2", ".dispel ada curse"}) {
        CHECK_THAT(temple.refusal("wear mitre"), mentions("cleric, level 2, 10 wisdom"));
        temple.type(step);
    }
    temple.type("wear mitre");
    CHECK(temple.stat("wisdom") == 12);
    temple.type(".class ada");
    CHECK(temple.stat("wisdom") == 10);
    CHECK(has_heard(*temple.ada, "can no longer wear"));
}

namespace {

SourceFiles with_fittings() {
    return {{"segments/hall.yaml", R"(
id: hall
map: field
origin: { x: 20, y: 20 }
width: 12
height: 12
fill: grass
doors: [{ id: gate, x: 0, y: 0, state: locked }]
objects:
  - { id: lever, x: 6.5, y: 5.5, doors: [gate] }
  - { id: sign, name: old sign, x: 11.5, y: 5.5, text: "Keep out.\nReally." }
triggers:
  - { id: spikes, x1: 5, y1: 7, x2: 6, y2: 8, damage: 5, text: Ouch. }
)"}};
}

} // namespace

TEST_CASE("a lever opens a locked door and locks it again, and a sign is read from afar by walking up") {
    Temple temple{with_fittings()};
    CHECK_THAT(temple.type("look"), mentions("You can use: lever, old sign (6 m"));
    CHECK(temple.type("pull lever") == "The door is open.");
    temple.game.restart(Headless::Stop::crash);
    temple.ada = &temple.game.join("ada");
    CHECK(temple.game.ok(*temple.ada, R"({"op": "interact"})").text == "The door is locked.");
    CHECK(temple.game.code(*temple.ada, R"({"op": "interact", "object": "sign"})") == "too_far");
    CHECK(temple.type("read sign") == "Keep out.\nReally.");
}

TEST_CASE("a trigger reacts once for each time that a player comes in, and not at a login") {
    Temple temple{with_fittings()};
    temple.ada->records = true;
    temple.game.walk(*temple.ada, 25.5, 27.5);
    temple.game.walk(*temple.ada, 26.5, 28.5);
    CHECK(temple.self().health == 95);
    CHECK(has_heard(*temple.ada, "Ouch."));
    temple.game.reload();
    temple.game->run(1s);
    CHECK(std::ranges::none_of(temple.ada->traffic,
                               [](const std::string& message) { return message.contains("spikes"); }));

    temple.game.restart(Headless::Stop::clean);
    temple.ada = &temple.game.join("ada");
    temple.game.walk(*temple.ada, 25.5, 28.5);
    CHECK(temple.self().health == 95);
    temple.game.teleport(*temple.ada, 25.5, 25.5);
    temple.game.teleport(*temple.ada, 25.5, 27.5);
    CHECK(temple.self().health == 90);
}

TEST_CASE("a player who is pushed across a trigger sets it off") {
    SourceFiles files = with_fittings();
    files["scripts/rules/push.lua"] = "return { commands = { push = { help = '-', run = function(me) "
                                      "me:knock_back({ x = me.x, y = me.y - 1 }, 5) end } } }";
    Temple temple{files};
    temple.type("push");
    temple.game->run(Ticks{2});
    CHECK(temple.self().place.position == point(25.5, 30.5));
    CHECK(temple.self().health == 95);
}

TEST_CASE("a mistake in the rules is named with its file and line") {
    const auto world_with = [](std::string_view from, std::string_view to) {
        return replaced(std::string{temple_toml}, from, to);
    };
    const std::vector<std::array<std::string, 3>> cases{
        {"world.toml", world_with("100, 300", "300, 100"), ":6: error: these are totals"},
        {"world.toml", world_with("id = \"rage\"", "id = \"health\""), ":5: error: the id \"health\" is reserved"},
        {"world.toml", world_with("id = \"rage\"", "id = \"Hot Rage\""), ":5: error:"},
        {"world.toml", world_with("levels.", "time_zone = 'Mars/Olympus'\nlevels."),
         ":6: error: \"time_zone\" must be a zone"},
        {"effects/b.toml", "[[effect]]\nid = 'a'\nadd = { wisdon = 1 }",
         R"(:3: error: unknown stat "wisdon"; did you mean "wisdom"?)"},
        {"effects/b.toml", "[[effect]]\nid = 'a'\nevery = 30", ":3: error: \"every\" needs something to repeat"},
        {"effects/b.toml", "[[effect]]\nid = 'a'\nmax_stacks = 3", ":3: error: \"max_stacks\" needs stacking"},
        {"effects/b.toml", "[[effect]]\nid = 'chill'", ":2: error: duplicate effect"},
        {"classes/b.toml", "[[class]]\nid = 'a'\nabilities = ['mnd']", ":3: error: unknown ability"},
        {"classes/b.toml", "[[class]]\nid = 'a'\nabilities = [{ ability = 'mend', level = 9 }]",
         ":3: warning: experience leads no further than level 4"},
        {"abilities/b.toml", "[[ability]]\nid = 'a'\ncost = { mama = 1 }", ":3: error: unknown resource"},
        {"abilities/b.toml", "[[ability]]\nid = 'a'\ntarget = 'ally'", ":1: error: this ability does nothing"},
        {"abilities/b.toml", "[[ability]]\nid = 'a'\nheal = 1\ntimeline = [{ strike = true }]",
         ":3: error: with a timeline, \"heal\" goes"},
        {"abilities/b.toml", "[[ability]]\nid = 'a'\ntarget = 'ally'\ntimeline = [{ projectile = {} }]",
         ":4: error: a projectile hits only enemies"},
        {"abilities/b.toml", "[[ability]]\nid = 'a'\ntimeline = [{ heal = 1, target = 'ally' }]",
         ":3: error: this step cannot reach \"ally\""},
        {"items/b.toml", "[[item]]\nid = 'a'\nrequires = { class = 'clerk' }", ":3: error: unknown class"},
        {"mobiles/b.toml", "[[mobile]]\nid = 'a'\nstats = { max_health = 3 }",
         ":3: error: a mobile's health comes from"},
        {"segments/b.yaml",
         "{ id: b, map: field, origin: { x: 50, y: 50 }, width: 2, height: 2, fill: grass,\nobjects: [{ id: a, x: 5, "
         "y: 0 }] }",
         ":2: error: the object at (5, 0) is outside"},
        {"segments/z.yaml",
         "{ id: z, map: field, origin: { x: 50, y: 50 }, width: 2, height: 2, fill: grass,\ntriggers: [{ id: a, x: 0, "
         "y: 0, doors: [vault] }] }",
         ":2: error: the door \"vault\" is in another file"},
    };
    for (const auto& [path, text, expected] : cases) {
        CHECK_THAT(document::describe_all(content::load_world(yard_world(temple({{path, text}}))).diagnostics),
                   mentions(path + expected));
    }
}
