#include "support/files.hpp"
#include "support/game.hpp"
#include "wildkeep/scenario/scenario.hpp"

#include <nlohmann/json.hpp>

using namespace wildkeep;
using namespace wildkeep::test;
using scenario::Verdict;

namespace {

Verdict run_in_yard(std::string_view text) {
    const Game quiet; // Turns the log off.
    const ScratchDir folder;
    for (const auto& [path, bytes] : yard_world({den("mobile_ids = ['mole']\nmax = 2", {5, 4, 7, 5})})) {
        folder.write(path, bytes);
    }
    return scenario::run_scenario(folder.write("scenarios/try.yaml", text));
}

} // namespace

TEST_CASE("a script's error fails a scenario, unless its step is to fail or the scenario declares it") {
    const auto run = [](std::string_view declared, std::string_view step) {
        return run_in_yard(fmt::format(R"(
files:
  scripts/rules/shop.lua: |
    local function sell(player) player:exchange {{ give = {{ swrod = 1 }} }} end
    return {{ on_pickup = function(player)
      log.info("selling to", player.name)
      sell(player)
    end, commands = {{ order = {{ help = "Orders.", run = sell }} }} }}
script_errors: [{}]
steps:
  - join: ann
  - {}
)",
                                       declared, step));
    };
    CHECK_THAT(run("", "pickup").detail, mentions("step 2") && mentions("shop.lua:1: there is no item \"swrod\"") &&
                                             mentions("shop.lua:4: in the function") &&
                                             mentions("shop.lua:3: selling to ann"));
    CHECK(run("swrod", "pickup").kind == Verdict::Kind::passed);
    CHECK(run("", "{ command: order, fails: unavailable }").kind == Verdict::Kind::passed);
    CHECK_THAT(run("swrod", "stop").detail, mentions("a script's error that says \"swrod\""));
}

TEST_CASE("a scenario can look into the lost and found, and reclaim from it") {
    const Verdict verdict = run_in_yard(R"(
steps:
  - { join: ann, role: gm }
  - command: .give chest
  - command: .give pear 3
  - drop: chest
  - put: pear
  - expect: { lost_and_found: { pear: 3 } }
    within: 3 min
  - { reclaim: gold, fails: not_found }
  - reclaim: pear
  - expect: { pack: { pear: 3 }, lost_and_found: { pear: 0 } }
)");
    INFO(verdict.detail);
    CHECK(verdict.kind == Verdict::Kind::passed);
}

TEST_CASE("a scenario can use every kind of step") {
    const Verdict verdict = run_in_yard(R"(
name: everything
seed: 3
files: { items/plum.toml: "[[item]]\nid = 'plum'" }
steps:
  - join: bo
  - { join: ada, role: admin }
  - pickup: pear
  - drop: { item: pear, quantity: 2 }
  - { pickup: key, fails: too_far }
  - { command: .give plum, says: Gave }
  - console: .prop ada mood 2
  - say: good day
  - { as: bo, expect: { heard: good day, sees: { ada: 1, pear: 1 }, pack: { pear: 0 } } }
  - leave: bo
  - { as: ada, enter: }
  - expect: { at: { space: barn, x: 1.5 }, props: { mood: 2 }, health: 50, character_level: 1 }
  - exit
  - { expect: { regions: { den: 2 }, npcs: { mole: { min: 1, max: 2 } } }, within: 10 s }
  - fight: mole
  - expect: { ground: { bone: 1 } }
  - walk: bone
  - pickup
  - { walk: { x: 2.5, y: 2.5 }, fails: unreachable }
  - walk: { x: 3.5, y: 9.5 }
  - door: open
  - { reload: { items/plum.toml: "[[item" }, fails: bad_request, says: "plum.toml:1" }
  - reload: { items/plum.toml: null }
  - restart: crash
  - wait: 1 min
  - expect: { pack: { pear: 3 }, doors: { vault: open }, item_spawns: { pears: spawned } }
)");
    CHECK(verdict.detail.empty());
    CHECK(verdict.name == "everything");
    CHECK(verdict.ticks > 2000);
}

TEST_CASE("a failure names the step, its line, and the expected and the actual value") {
    const auto [step, expected, actual] = GENERATE(table<std::string, std::string, std::string>({
        {"expect: { pack: { pear: 2 } }", "pear in the pack = 2", "0"},
        {"expect: { pack: { paer: 0 } }", "the content to have the item \"paer\"",
         "it has none; did you mean \"pear\"?"},
        {"expect: { sees: { ring: 0 } }", "ring in sight = 0", "1"},
        {"expect: { at: { y: { min: 6 } } }", "y = at least 6", "5.5"},
        {"expect: { at: { space: barn } }", "space = barn", "field"},
        {"expect: { health: 1 }", "health = 1", "50"},
        {"expect: { heard: hello }", "a message that says \"hello\"", "[]"},
        {"expect: { props: { mood: 1 } }", "prop mood = 1", "not set"},
        {"expect: { regions: { den: off } }", "region den = off", "on"},
        {"{ expect: { regions: { den: 3 } }, within: 1 min }", "live in region den = 3", "2"},
        {"expect: { item_spawns: { sword: consumed } }", "item spawn sword = consumed", "spawned"},
        {"expect: { doors: { vault: locked } }", "door vault = locked", "closed"},
        {"expect: { ground: { pear: { max: 4 } } }", "pear on the ground = at most 4", "5"},
        {"expect: { stats: { speed: 3 } }", "stat speed = 3", "4"},
        {"expect: { effects: { chill: false } }", "the content to have the effect \"chill\"", "it has none"},
        {"expect: { abilities: { attack: false } }", "ability attack = false", "1"},
        {"expect: { class: monk }", "class = monk", "none"},
        {"expect: { experience: 1 }", "experience = 1", "0"},
        {"expect: { worn: { sword: true } }", "item sword = true", "0"},
        {"expect: { storages: { bank: { gold: 1 } } }", "gold in the storage bank = 1", "0"},
        {"expect: { nearest: { ada: { health: 1 } } }", "health = 1", "50"},
        {"expect: { received: { hello: { a: 1 } } }", "the message hello with {\"a\":1}", "none came"},
        {"expect: { stores: { s: { k: [1] } } }", "k in the store s = [1]", "null"},
        {"{ command: who, returns: 1 }", "the data 1", "null"},
        {"expect: { npcs: { ogre: 1 } }", "ogre alive = 1", "0"},
        {"pickup: key", "ok", "too_far: Key is out of reach."},
        {"{ pickup: sword, fails: pack_full }", "the error pack_full", "ok"},
        {"{ command: who, says: bo }", "a reply that says \"bo\"", "ok: 1 in the world:"},
        {"fight: ogre", "ok", "not_found: The player sees no ogre."},
        {"{ as: bo, say: hi }", "bo to be in the world", "no step has made that player join"},
    }));
    const Verdict verdict = run_in_yard("steps:\n  - join: ada\n  - " + step + "\n");
    CHECK(verdict.kind == Verdict::Kind::failed);
    CHECK_THAT(verdict.detail, mentions("try.yaml:3: step 2 ("));
    CHECK_THAT(verdict.detail, mentions("  expected: " + expected + "\n  actual:   " + actual));
}

TEST_CASE("every mistake in a scenario is reported before it runs") {
    const Verdict verdict = run_in_yard(R"(steps:
  - pickup
  - join: ada
  - wiat: 2 s
  - wait: 5
  - { wait: 1 s, say: hi }
  - expect: {}
  - expect: { pakc: { pear: 1 } }
  - move: { x: 1, z: 2 }
  - clock: 2027-02-30
)");
    CHECK(verdict.kind == Verdict::Kind::broken);
    for (const char* part :
         {":2: error: \"pickup\" needs a player", ":4: error: this step does nothing; did you mean \"wait\"?",
          ":5: error: \"wait\" must be a time with its unit", ":6: error: a step does one thing",
          ":7: error: this expects nothing", "did you mean \"pack\"?",
          ":9: error:", ":10: error: \"clock\" must be a time"}) {
        CHECK_THAT(verdict.detail, mentions(part));
    }
    CHECK_THAT(run_in_yard("steps: []").detail, mentions("could never fail"));
    CHECK_THAT(run_in_yard("steps: 5").detail, mentions("must be a list"));
    CHECK_THAT(run_in_yard("content: nowhere\nsteps: [restart]").detail, mentions("nowhere"));
    CHECK_THAT(run_in_yard("files: { items/x.toml: '[[item]]' }\nsteps: [restart]").detail, mentions("items/x.toml:1"));
}

TEST_CASE("every action is a step, and names players and items as the others do") {
    const auto verdict = run_in_yard(R"(steps:
  - join: bob
  - join: ada
  - pickup: pear
  - give: { target: bob, item: pear, quantity: 2 }
  - party: { action: invite, target: bob }
  - { as: bob, party: join }
  - expect: { pack: { pear: 2 }, party: 2 })");
    CHECK(verdict.detail.empty());
    CHECK(verdict.kind == scenario::Verdict::Kind::passed);
}

TEST_CASE("the scenario schema has exactly the steps that the runner knows") {
    const auto schema = nlohmann::json::parse(read_bytes(source_dir() / "schemas/scenario.schema.json"));
    const std::string detail = run_in_yard("steps: [{ as: ada }]").detail;
    std::string known =
        detail.substr(detail.find("use one of") + 10) + ", as, role, fails, says, returns, down, within,";
    for (const auto& key : schema["definitions"]["step"]["properties"].items()) {
        known = replaced(known, " " + key.key() + ",", "");
    }
    CHECK(known.empty());
}

TEST_CASE("a JUnit report counts failures and errors, and keeps text as text") {
    const std::vector<Verdict> verdicts{{"a.yaml", "fine"},
                                        {"b.yaml", "<b> & \"co\"", Verdict::Kind::failed, "step 2\n  actual: ]]>"},
                                        {"c.yaml", "bad", Verdict::Kind::broken, "line 1"}};
    const std::string report = scenario::junit_report(verdicts);
    CHECK_THAT(report, mentions(R"(<testsuite name="wildkeep" tests="3" failures="1" errors="1")"));
    CHECK_THAT(report, mentions(R"(name="&#60;b&#62; &#38; &#34;co&#34;")"));
    CHECK_THAT(report, mentions("<failure message=\"step 2\">step 2\n  actual: ]]&#62;</failure>"));
    CHECK_THAT(report, mentions("<error message=\"line 1\">"));
}

TEST_CASE("two new characters who dodge nothing clear the Hollow Barrow, and neither dies more than three times") {
    const Game quiet; // Turns the log off.
    const ScratchDir folder;
    const std::string heading =
        fmt::format("seed: {}\ncontent: '{}'", GENERATE(1, 2, 3), (source_dir() / "content").string());
    const Verdict verdict = scenario::run_scenario(folder.write("barrow.yaml", heading + R"(
files:
  scripts/rules/lives.lua: |
    return {
      on_enter_dungeon = function(player) player:set_prop("alive", true) end,
      on_player_death = function(player)
        player:set_prop("deaths", player:prop("deaths", 0) + 1)
        player:set_prop("alive", player:prop("deaths") <= 3)
      end,
    }
steps:
  - { join: moss, role: gm }
  - { join: wren, role: gm }
  - command: invite moss
  - { as: moss, command: join }
  - command: .dungeon barrow
  - { as: wren, command: .dungeon barrow }
  - clear: "barrow::hall"
  - clear: "barrow::gallery"
  - clear: "barrow::niche"
  - wait: 30 s
  - clear: "barrow::tomb"
  - expect: { props: { alive: true } }
  - { as: moss, expect: { props: { alive: true } } }
)"));
    INFO(verdict.detail);
    CHECK(verdict.kind == Verdict::Kind::passed);
}
