#include "host/text/parlour.hpp"

namespace wildkeep::test {

TEST_CASE("a player who says BEL, ESC and MXP tags reaches others as plain text") {
    Parlour parlour;
    const Parlour::Seat& ann = parlour.enter("ann");
    Parlour::Seat& plain = parlour.enter("bob");
    Parlour::Seat& linked = parlour.enter("cat");
    parlour.send(linked, "\xff\xfd\x5b");
    parlour.run(1s);
    plain.read();
    linked.read();

    // Straight to the host, as a WebSocket can send it, since a telnet client's own editor would take some out.
    // NOLINTNEXTLINE(misc-misleading-bidirectional): it is to be taken out
    const std::string hostile = "a\a\x1b[1z<send href=\"quit\">b</send>&lt;\xc2\x9b\xe2\x80\xae\xff\xf9\r\nbob says: c";
    parlour.host().receive(ann.id, {.op = protocol::Command{"say " + hostile}});
    parlour.run(1s);
    CHECK(plain.read() ==
          "\r\nann says: a  [1z<send href=\"quit\">b</send>&lt;  \uFFFD\uFFFD  bob says: c\r\n50/50 hp> \xff\xf9");
    CHECK_THAT(linked.read(), mentions("[1z&lt;send href=\"quit\"&gt;b&lt;/send&gt;&amp;lt;") && !mentions("\x1b"));
}

TEST_CASE("names in content reach a text client as plain text too") {
    Parlour parlour{
        {{"mobiles/imp.toml", R"(mobile = [{ id = "imp", name = "an \u001b[2J<b>imp\u0007", hits = 99 }])"}}};
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    parlour.send(ann, "\xff\xfd\x5b");
    parlour.ask(ann, "links off");
    parlour.send(ann, ".spawn imp\nlook\nattack imp\n");
    parlour.run_until(ann, "You hit");
    CHECK_THAT(ann.read(), mentions("You hit an  [2J&lt;b&gt;imp") && !mentions("\x1b") && !mentions("\a"));
}

TEST_CASE("a text client hears of others' coming and going, and not of their steps") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    parlour.ask(ann, ".tp 100.5 100.5");
    Parlour::Seat& bob = parlour.enter("bob", Role::admin);
    parlour.ask(bob, ".tp 100.5 70.5");
    parlour.run(1s);
    CHECK(ann.read().empty());

    const auto walk_south_to = [&](Length y) {
        for (int steps = 0; steps < 30 && parlour.world().entities.all<Character>().back()->place.position.y < y;
             ++steps) {
            parlour.ask(bob, "south");
        }
        parlour.run(2s);
    };
    walk_south_to(130 * metre);
    CHECK(ann.read() == "\r\nbob arrives from the north.\r\n50/50 hp> \xff\xf9"
                        "\r\nbob leaves to the south.\r\n50/50 hp> \xff\xf9");

    parlour.ask(bob, ".tp 101.5 100.5");
    parlour.run(1s);
    CHECK_THAT(bob.read(), !mentions("arrives"));
    parlour.ask(bob, "quit");
    parlour.run(1s);
    CHECK_THAT(ann.read(), mentions("bob arrives.") && mentions("bob leaves."));
}

TEST_CASE("a text client is shown each place that it comes to, once, after what took it there") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    CHECK(occurrences(parlour.ask(ann, ".tp 3.5 11.5"), "It is cold.") == 1);
    parlour.ask(ann, ".tp 6.5 5.5");
    const std::string inside = parlour.ask(ann, "enter");
    CAPTURE(inside);
    CHECK(inside.starts_with("You enter"));
    CHECK(occurrences(inside, "Lamp") == 1);
    parlour.run(5s);
    CHECK(ann.read().empty());
}

TEST_CASE("a command of several steps shows only the place where it ends") {
    Parlour parlour{{{"interiors/tower.yaml", R"(
id: tower
name: Tower
legend: { "_": floor, "#": wall }
tiles: ["______________"]
entrance: { x: 0.5, y: 0.5 }
rooms: [{ id: top, name: Top, x1: 0, y1: 0, x2: 13, y2: 0, description: Draughty. }]
)"},
                     {"segments/keep.yaml", R"(
id: keep
map: field
origin: { x: 60, y: 60 }
legend: { ".": grass }
tiles: ["..."]
buildings: [{ id: keep-tower, blueprint: tower, x: 1.5, y: 0.5 }]
)"}}};
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    parlour.ask(ann, ".tp 61.5 62.5");
    CHECK(occurrences(parlour.ask(ann, "walk tower"), "Draughty.") == 1);
    parlour.ask(ann, "east");
    const std::string shown = parlour.ask(ann, "walk strongroom");
    CAPTURE(shown);
    CHECK(occurrences(shown, "Ways: ") == 1);
    CHECK(occurrences(shown, "It is cold.") == 1);
}

TEST_CASE("a walk repeats no description, and with brief on shows neither that nor the map") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    CHECK_THAT(parlour.ask(ann, ".tp 50.5 50.5"), mentions("It is morning."));
    CHECK_THAT(parlour.ask(ann, "east"), mentions("Field (58.5") && mentions("@") && !mentions("It is morning."));
    CHECK_THAT(parlour.ask(ann, "look"), mentions("It is morning."));
    parlour.ask(ann, "brief on");
    CHECK_THAT(parlour.ask(ann, ".tp 3.5 11.5"), mentions("Strongroom") && !mentions("@") && !mentions("cold"));
    CHECK_THAT(parlour.ask(ann, "look"), mentions("@") && mentions("cold"));
}

TEST_CASE("a journey tells of the landmarks that it passes") {
    Parlour parlour{{{"world.toml", replaced(yard_world().at("world.toml"), "width = 300, height = 300",
                                             "width = 300, height = 300, wilderness = { relief = 0 }")},
                     {"biomes/moor.toml", "biome = [{ id = 'moor', display_name = 'Moor', terrain = 'grass' }]"},
                     {"landmarks/ring.toml",
                      "landmark = [{ id = 'ring', name = 'The Ring', map = 'field', x = 100, y = 50, radius = 6 }]"}}};
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    parlour.ask(ann, ".tp 80.5 50.5");
    CHECK_THAT(parlour.ask(ann, "walk 160.5 50.5"), mentions("You come to The Ring.\r\nYou come to Moor.\r\nMoor ("));
}

TEST_CASE("an idle player fights back unless told not to, and sees the foe's health and what it leaves") {
    Parlour parlour{{{"mobiles/imp.toml", R"(
mobile = [{ id = "imp", name = "an imp", hits = 20, damage = 1, script_id = "monster", loot = ["bones"] }])"},
                     {"loots/bones.toml", "loot = [{ id = 'bones', entries = [{ item_id = 'bone' }] }]"}}};
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    parlour.ask(ann, ".tp 50.5 50.5");
    parlour.ask(ann, "fightback off");
    parlour.ask(ann, ".spawn imp");
    parlour.run(5s);
    CHECK_THAT(ann.read(), mentions("An imp hits you") && !mentions("You attack"));
    parlour.ask(ann, "fightback on");
    parlour.run_until(ann, "Left on");
    CHECK(occurrences(ann.screen, "You attack an imp.") == 1);
    CHECK_THAT(ann.read(), mentions("/20] ") && mentions("You kill an imp.\r\nLeft on the ground: Bone."));
}

TEST_CASE("a fight is told to those in it and to those who watch, and so are doors and what is taken") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    Parlour::Seat& bob = parlour.enter("bob");
    parlour.ask(ann, "get sword");
    parlour.ask(ann, ".spawn mole");
    parlour.send(ann, "attack mole\n");
    parlour.run_until(ann, "You kill");
    parlour.run(2s);
    CHECK_THAT(ann.read(), mentions("A mole hits you for 1.") && mentions("You hit a mole for") &&
                               mentions("You kill a mole.") && !mentions("leaves") && !mentions("ann hits"));
    CHECK(occurrences(bob.screen, "ann hits a mole.") == 1);
    CHECK_THAT(bob.read(), mentions("ann takes Sword.") && mentions("ann hits a mole.") &&
                               mentions("ann kills a mole.") && !mentions("leaves"));

    CHECK_THAT(parlour.ask(ann, "drop sword"), !mentions("ann drops"));
    CHECK_THAT(bob.read(), mentions("ann drops Sword."));

    parlour.ask(ann, ".tp 3.5 9.5");
    parlour.ask(ann, ".give key");
    CHECK_THAT(parlour.ask(ann, "open"), !mentions("is now"));
    CHECK_THAT(bob.read(), mentions("The door is now open."));

    parlour.ask(ann, ".spawn ogre");
    parlour.send(ann, "attack ogre\n");
    parlour.run_until(ann, "You fall");
    parlour.run_until(ann, "Pear");
    CHECK_THAT(ann.read(), mentions("An ogre hits you for 30.") && mentions("Pear"));
    CHECK_THAT(bob.read(), mentions("ann falls."));
}

TEST_CASE("a change of time or weather is told once, and those who arrive together share a line") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann");
    const auto as_staff = [&](const std::string& line) {
        parlour.host().run_console_command("console", line, [](const Result<std::string>& done) { CHECK(done); });
        parlour.run(2s);
        return ann.read();
    };
    as_staff(".weather clear 600 field");
    CHECK(occurrences(as_staff(".weather rain 600 field"), "ain") == 1);
    CHECK(occurrences(as_staff(".time night"), "ight") == 1);
    parlour.run(10s);
    CHECK(ann.read().empty());

    Parlour::Seat& bob = parlour.enter("bob", Role::admin);
    parlour.send(bob, ".spawn mole\n.spawn mole\n.spawn mole\n");
    parlour.run(2s);
    CHECK_THAT(ann.read(), mentions("A mole arrives. (x"));
}

TEST_CASE("in a crowd a text client hears a bounded amount, and is told that there is more") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann");
    std::vector<Parlour::Seat*> crowd(50);
    for (Parlour::Seat*& seat : crowd) {
        seat = &parlour.connect();
        parlour.send(*seat, "guest\n");
    }
    parlour.run(1s);
    CHECK(occurrences(ann.screen, "arrives") <= 15);
    CHECK_THAT(ann.read(), mentions("A crowd comes and goes"));

    parlour.run(10s);
    for (Parlour::Seat* seat : crowd) {
        parlour.send(*seat, "say one\nsay two\nsay three\n");
    }
    parlour.send(ann, "say mine\n");
    parlour.run(1s);
    CHECK(occurrences(ann.screen, " says: ") >= 40);
    CHECK(occurrences(ann.screen, " says: ") <= 46);
    CHECK_THAT(ann.read(), mentions("You say: mine") && mentions("More goes on"));
}

} // namespace wildkeep::test
