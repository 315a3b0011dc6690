#include "host/text/parlour.hpp"
#include "sim/rules/temple.hpp"
#include "support/files.hpp"

namespace wildkeep::test {

namespace {

const std::string hides_input = "\xff\xfb\x01";
const std::string shows_input = "\xff\xfc\x01";

} // namespace

TEST_CASE("a new player registers with a hidden password, quits, and logs in again") {
    Parlour parlour;
    Parlour::Seat& first = parlour.connect();
    CHECK_THAT(first.read(), mentions("Welcome to Yard.") && mentions("\"guest\"") && !mentions("not encrypted"));
    CHECK_THAT(parlour.ask(first, "new"), mentions("Choose a name: "));
    CHECK_THAT(parlour.ask(first, "a b"), mentions("A name is") && mentions("Choose a name: "));
    CHECK_THAT(parlour.ask(first, "Ann"), mentions(hides_input + "Choose a password: "));
    CHECK_THAT(parlour.ask(first, "short"), mentions("A password is") && !mentions(shows_input));
    parlour.ask(first, " pässword 1");
    CHECK_THAT(parlour.ask(first, "another one"), mentions("differ"));
    parlour.ask(first, " pässword 1");
    CHECK_THAT(parlour.ask(first, " pässword 1"),
               mentions("You are Ann.") && mentions("Sword") && mentions(shows_input + "50/50 hp> "));
    CHECK_THAT(parlour.ask(first, "quit"), mentions("logged out"));
    CHECK(first.closed);
    CHECK(parlour.world().players.empty());

    Parlour::Seat& second = parlour.connect(true);
    CHECK_THAT(second.read(), mentions("not encrypted"));
    CHECK_THAT(parlour.ask(second, "ann"), mentions(hides_input + "Password: "));
    CHECK_THAT(parlour.ask(second, "pässword 1"), mentions("is wrong") && mentions(shows_input + "Name: "));
    parlour.ask(second, "ann");
    CHECK_THAT(parlour.ask(second, " pässword 1"), mentions("You are Ann."));
    CHECK(parlour.frames == 0);
}

TEST_CASE("a password is changed in three hidden lines, which may be typed ahead") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann");
    parlour.send(ann, "password\nwrong password\nsay secret\nsay secret\n");
    parlour.run_until(ann, "old password is wrong");
    parlour.send(ann, "password\nlong password\nsay secret\nsay secret\nsay done\n");
    parlour.run_until(ann, "You say: done");
    CHECK_THAT(ann.read(), mentions("old password is wrong") && mentions("has been changed") && !mentions("secret"));

    CHECK_THAT(parlour.ask(parlour.connect(), "connect ann say secret"), mentions("You are ann."));
    CHECK_THAT(ann.read(), mentions("from somewhere else"));
    CHECK(ann.closed);
}

TEST_CASE("password asks a guest for a name, and one whom staff have given a password for the old one") {
    Parlour parlour;
    Parlour::Seat& first = parlour.connect();
    CHECK_THAT(parlour.ask(first, "guest"), mentions("You are guest-1."));
    CHECK_THAT(parlour.ask(first, "password"), mentions("Choose a name: "));
    parlour.ask(first, "Ann");
    parlour.ask(first, "long password");
    CHECK_THAT(parlour.ask(first, "long password"), mentions("Ann"));
    CHECK_THAT(parlour.ask(first, "password"), mentions("Old password: "));

    parlour.ask(parlour.connect(), "guest");
    parlour.ask(parlour.enter("root", Role::admin), ".password guest-2 a_long_password");
    Parlour::Seat& second = parlour.connect();
    CHECK_THAT(parlour.ask(second, "login guest-2 a_long_password"), mentions("You are guest-2."));
    CHECK_THAT(parlour.ask(second, "password"), mentions("Old password: "));
}

TEST_CASE("a text client meets the same rules on guests, registration, guesses, bans and time") {
    Parlour parlour{{}, {.limits = {.failed_logins_per_minute = 2, .login_seconds = 10}, .registration = false}};
    Parlour::Seat& admin = parlour.enter("root", Role::admin);
    Parlour::Seat& bob = parlour.enter("bob");
    CHECK_THAT(parlour.ask(bob, ".tp 1 1"), mentions("needs the role"));
    parlour.ask(admin, ".ban bob");
    CHECK_THAT(bob.read(), mentions("banned"));
    CHECK(bob.closed);

    Parlour::Seat& seat = parlour.connect();
    CHECK_THAT(seat.read(), !mentions("\"guest\"") && !mentions("\"new\""));
    CHECK_THAT(parlour.ask(seat, "guest"), mentions("no guests"));
    CHECK_THAT(parlour.ask(seat, "new"), mentions("no new accounts"));
    CHECK_THAT(parlour.ask(seat, "login bob long password"), mentions("banned"));
    parlour.ask(seat, "login root guess one");
    parlour.ask(seat, "login root guess two");
    CHECK_THAT(parlour.ask(seat, "login root long password"), mentions("Too many failed"));
    parlour.run(11s);
    CHECK_THAT(seat.read(), mentions("did not log in"));
    CHECK(seat.closed);
}

TEST_CASE("a flood of lines is refused once, and the connection goes on") {
    Parlour parlour{{}, {.limits = {.request_burst = 10}}};
    Parlour::Seat& ann = parlour.enter("ann");
    parlour.run(1s);
    parlour.send(ann, std::string(1000, '\n'));
    parlour.run(1s);
    CHECK(occurrences(ann.screen, "Too many requests") == 1);
    CHECK_THAT(parlour.ask(ann, "say hello"), mentions("You say: hello"));
}

TEST_CASE("lines that are typed ahead take effect in order, from the login on, and the end of input waits for them") {
    Parlour parlour;
    Parlour::Seat& seat = parlour.connect();
    parlour.send(seat, "guest\ncolor off\nget sword\nsouth\ndrop sword\nsay done\n");
    parlour.host().receive(seat.id, {.op = protocol::Logout{}});
    parlour.run_until(seat, "logged out");
    std::size_t at = 0;
    for (const char* text :
         {"You are guest-", "Colour is off", "You pick up Sword", "You drop Sword", "You say: done"}) {
        CAPTURE(seat.screen, text);
        at = seat.screen.find(text, at);
        REQUIRE(at != std::string::npos);
    }
    CHECK(parlour.world().entities.all<GroundDrop>().back()->place.position.y > 7 * metre);
}

TEST_CASE("a client whose input ends is logged out, whatever its last line was") {
    Parlour parlour;
    Parlour::Seat& seat = parlour.connect();
    parlour.send(seat, fmt::format("guest\n{}\n", GENERATE("look", "south", "get sword", "color off", "nonsense")));
    parlour.host().receive(seat.id, {.op = protocol::Logout{}});
    parlour.run(5s);
    CHECK(seat.closed);
}

TEST_CASE("stop overtakes a walk and the lines that wait for it") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann");
    parlour.send(ann, "east\neast\nsay there\n");
    parlour.run(Ticks{5});
    parlour.send(ann, "stop\n");
    parlour.run(10s);
    CHECK_THAT(ann.read(), mentions("You stop.") && mentions("hp> ") && !mentions("You say"));
    CHECK(parlour.world().entities.all<Character>().front()->place.position.x < 7 * metre);
}

TEST_CASE("colour, links and width are the player's to choose, and help lists them") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann");
    CHECK_THAT(parlour.ask(ann, "help"), mentions("look") && mentions("color on|off"));
    CHECK_THAT(parlour.ask(ann, "look"), !mentions("\x1b"));
    parlour.ask(ann, "COLOUR on");
    CHECK_THAT(parlour.ask(ann, "look"), mentions("\x1b[1;36m"));
    parlour.send(ann, "\xff\xfd\x5b");
    CHECK_THAT(parlour.ask(ann, "look"), mentions("<send href="));
    parlour.ask(ann, "links off");
    CHECK_THAT(parlour.ask(ann, "look"), !mentions("<"));
    CHECK_THAT(parlour.ask(ann, "width 3"), mentions("Usage: width"));
    parlour.ask(ann, "width auto");
    CHECK(ann.terminal.screen().width == 80);
}

TEST_CASE("GMCP gives the room, the vitals and the pack, and again when each changes") {
    Parlour parlour;
    Parlour::Seat& ann = parlour.enter("ann", Role::admin);
    parlour.send(ann, "\xff\xfd\xc9");
    CHECK_THAT(ann.read(), mentions(R"(Char.Vitals {"hp":50,"maxhp":50)") && mentions(R"("items":[]})") &&
                               mentions("Room.Info {") && mentions(R"("area":"Field")"));
    CHECK_THAT(parlour.ask(ann, "get pear"), mentions(R"("name":"Pear","template":"pear","quantity":5})"));
    CHECK_THAT(parlour.ask(ann, ".tp 3.5 11.5"), mentions(R"("name":"Strongroom")") && !mentions("Char."));
    parlour.ask(ann, ".spawn ogre");
    parlour.send(ann, "attack ogre\n");
    parlour.run_until(ann, "hits you");
    CHECK_THAT(ann.read(), mentions(R"(Char.Vitals {"hp":20,)"));
}

TEST_CASE("a text client is told of resources, heals, effects and a script's own messages") {
    Parlour parlour{temple({{"scripts/rules/trial.lua", R"(return { commands = { trial = { help = '-',
        run = function(player)
            player:damage(40)
            player:add_effect("chill")
            player:send("omen", { sign = "owl" })
        end } } })"}})};
    Parlour::Seat& ann = parlour.enter("ann");
    Parlour::Seat& bob = parlour.enter("bob");
    parlour.send(ann, "\xff\xfd\xc9");
    CHECK_THAT(ann.read(),
               mentions(R"("mana":50,"maxmana":50)") && mentions("Char.Status {") && mentions("Char.Effects []"));

    CHECK_THAT(parlour.ask(ann, "trial"),
               mentions("You are affected by") && mentions(R"(Custom.omen {"sign":"owl"})") &&
                   mentions(R"(Char.Effects [{"id":"chill")") && mentions(R"("seconds":2)") && mentions("60/100 hp> "));
    CHECK_THAT(bob.read(), mentions("is affected by") && !mentions("omen"));

    bob.screen = parlour.ask(bob, "cast mend ann");
    parlour.run_until(ann, "wears off.");
    CHECK_THAT(bob.read(), mentions("You heal ann for 15.") && mentions("30/50 mana"));
    CHECK_THAT(ann.read(), mentions("heals you for 15.") && mentions("wears off.") && mentions("Char.Effects []"));
}

TEST_CASE("a text client is not warned of a heal, nor told of damage that a shield took whole") {
    Parlour parlour{temple({{"abilities/slow.toml", R"(ability = [
        { id = "prayer", target = "ally", range = 8, timeline = [{ tick = 30, heal = 5 }] }])"},
                            {"scripts/rules/trial.lua", R"(return { commands = { trial = { help = '-',
        run = function(player)
            player:damage(20)
            player:add_effect("ward")
            player:damage(4)
            world.player("bob"):grant("prayer")
        end } } })"}})};
    Parlour::Seat& ann = parlour.enter("ann");
    Parlour::Seat& bob = parlour.enter("bob");
    CHECK_THAT(parlour.ask(ann, "trial"),
               mentions("You take 20") && mentions("Your shield absorbs 4.") && !mentions("You take 0"));

    parlour.ask(bob, "cast prayer ann");
    parlour.run_until(ann, "heals you for 5.");
    CHECK_THAT(ann.read(), mentions("winds up:") && !mentions("against you"));
}

TEST_CASE("a telnet player picks a class, finishes a quest, buys, crafts, banks and trades in the sample world") {
    document::Diagnostics unused;
    SourceFiles sample = content::read_world_files(source_dir() / "content", unused).value();
    for (const auto& [path, text] : yard_world()) {
        sample.emplace(path, path.ends_with(".yaml") ? "{}" : "");
    }
    Parlour parlour{sample};
    parlour.run(11s); // For the villagers to come.
    Parlour::Seat& bo = parlour.enter("bo");
    Parlour::Seat& ann = parlour.enter("ann");
    const auto type = [&](std::string_view line) { return parlour.ask(ann, line); };
    CHECK_THAT(type("!"), mentions("no command to repeat"));
    CHECK_THAT(type("2"), mentions("You are now a cleric"));
    CHECK_THAT(type("look"), mentions("Alder the reeve [!]"));
    CHECK_THAT(type("talk reeve"), mentions("1. Quest: A Place at the Table"));
    type("1");
    CHECK_THAT(type("!"), mentions("Quest begun") && mentions("Talk to Tam the pedlar 0/1"));
    CHECK_THAT(type("talk tam"), mentions("Three apples"));
    type("get apples");
    type("walk hay yard");
    CHECK_THAT(type("quests"), mentions("Return to Alder"));
    type("recall");
    type("talk reeve");
    CHECK_THAT(type("1"), mentions("Quest finished") && mentions("15 x Gold"));
    CHECK_THAT(type("buy 2 eggs"), mentions("for 2 Gold"));
    CHECK_THAT(type("craft stew"), mentions("You make Bowl of Stew"));
    CHECK_THAT(type("deposit 10 gold"), mentions("You deposit"));

    type("trade bo");
    parlour.ask(bo, "trade ann");
    type("offer stew");
    CHECK_THAT(parlour.ask(bo, "offer 1 loaf"), mentions("You offer Crusty Loaf. ann offers Bowl of Stew."));
    type("accept");
    CHECK_THAT(parlour.ask(bo, "accept"), mentions("The trade is done"));
    CHECK_THAT(parlour.ask(bo, "tell ann thanks"), mentions("You tell ann: thanks"));
    CHECK_THAT(ann.read(), mentions("bo tells you: thanks"));
}

} // namespace wildkeep::test
