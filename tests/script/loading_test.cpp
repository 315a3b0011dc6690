// Scripts as content: their mistakes, the shipped ones, and whole worlds that run on them.
#include "script/stage.hpp"
#include "support/files.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/script/compile.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/step.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <ctime>
#include <sstream>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::string diagnosed(SourceFiles files) {
    return scenario::describe_all(
        with_scripts(content::load_world(yard_world(with_imps(std::move(files))))).diagnostics);
}

SourceFiles::value_type shipped_wander() {
    return {"scripts/imp.lua", read_bytes(source_dir() / "content/scripts/wander.lua")};
}

struct Ending {
    std::uint64_t hash = 0;
    std::int64_t supplied = 0;
    std::int64_t carried = 0;
};

/// Imps that wander and trade at random. Half-way, either the content is reloaded or as many ticks pass.
Ending play_market(bool reloads) {
    Stage stage{{{"scripts/wander.lua", shipped_wander().second},
                 {"scripts/imp.lua", R"(
        local wander, turns = require('wander'), 0
        return { on_think = function(self)
          turns = turns + 1
          wander.on_think(self)
          for _, player in ipairs(self:look(20, 'player')) do
            for item, most in pairs { pear = 3, bone = 4, sword = 2, ring = 1 } do
              player:exchange { take = { [item] = math.random(0, most) }, give = { [item] = math.random(0, most) * turns } }
            end
          end
        end })"},
                 den("mobile_ids = ['imp']\nmax = 4\ncall = 4", {9, 4, 14, 6})}};
    Ending ending;
    stage.game->after_tick = [&] {
        for (const Event& event : stage.game.world().events) {
            const auto* entry = std::get_if<LedgerEntry>(&event);
            ending.supplied += entry != nullptr ? entry->supply() : 0;
        }
    };
    stage.game->run(20s);
    const std::int64_t before = stage.game->now();
    if (reloads) {
        stage.game.reload();
    }
    stage.game->run(Ticks{before + 300 - stage.game->now()});
    ending.hash = state_hash(stage.game.world());
    for (const Stack& stack : stage.game.character(stage.player()).pack) {
        ending.carried += stack.quantity;
    }
    return ending;
}

} // namespace

TEST_CASE("a script that cannot load is an error with its file and line") {
    const auto imp = [](const std::string& text) { return diagnosed({{"scripts/imp.lua", text}}); };
    CHECK(imp("return {}").empty());
    CHECK_THAT(imp("local a\n\nlocal = 1"), mentions("scripts/imp.lua:3: error: <name> expected"));
    CHECK_THAT(imp("local a\nreturn a.b"), mentions("scripts/imp.lua:2: error: attempt to index"));
    CHECK_THAT(imp("\nwhile true do end"), mentions("scripts/imp.lua:2: error: ran past its budget"));
    CHECK_THAT(imp("local t\nwhile true do t = { t, {}, {} } end"),
               mentions("imp.lua:2: error: ran past its budget of 2 MiB"));
    CHECK_THAT(imp("\nlocal n = math.random(6)"), mentions("imp.lua:2: error: there is no world while"));
    CHECK_THAT(imp("function on_think() end"), mentions("must end by returning a table"));
    CHECK_THAT(imp("return {\non_think = 3 }"), mentions("imp.lua:2: error: on_think must be a function"));
    CHECK_THAT(imp("\x1bLua"), mentions("scripts/imp.lua:1: error"));
    CHECK_THAT(imp("return require('imp')"), mentions("requires itself"));
    CHECK_THAT(imp("return require('../world')"), mentions("there is no script"));

    const std::string deep = "scripts/" + std::string(30, 'a') + "/" + std::string(30, 'b') + ".lua";
    CHECK_THAT(diagnosed({{deep, "\n\nend"}}), mentions(deep + ":3: error"));
    CHECK(diagnosed({{"scripts/imp.lua", "return require('charm')"}, {"scripts/charm.lua", "\nerror('no')"}}) ==
          "scripts/charm.lua:2: error: no");
}

TEST_CASE("a hook that would never run is a warning") {
    CHECK(diagnosed({{"scripts/imp.lua", "return {\nhelper = 1,\non_thnik = function() end }"}}) ==
          "scripts/imp.lua:3: warning: there is no hook \"on_thnik\"; did you mean \"on_think\"?");
    CHECK_THAT(diagnosed({{"scripts/imp.lua", "return { on_login = type }"}}), mentions("warning: on_login runs only"));
    CHECK_THAT(diagnosed({{"scripts/rules/a.lua", "return { on_think = type }"}}),
               mentions("warning: on_think runs only"));
}

TEST_CASE("a command needs a name of its own, help and a function") {
    const auto with_command = [](std::string_view name) {
        return fmt::format("return {{ commands = {{\n['{}'] = {{ help = 'Helps.', run = function() end }} }} }}", name);
    };
    Stage stage;
    std::istringstream help{stage.game.command(stage.player(), "help all")};
    for (std::string line; std::getline(help, line);) {
        const std::string name = line.substr(0, line.find(' '));
        const std::string said = diagnosed({{"scripts/imp.lua", with_command(name)}});
        if (std::isalpha(name.front()) == 0) {
            CHECK_THAT(said, mentions("a command's name is"));
        } else if (std::ranges::count(commands::reserved_names(), name) > 0) {
            CHECK_THAT(said, mentions("imp.lua:2: error: " + name + " is a built-in"));
        } else {
            CHECK(said.empty());
        }
    }
    CHECK_THAT(diagnosed({{"scripts/imp.lua", with_command("look")}}), mentions("look is a built-in"));
    CHECK_THAT(diagnosed({{"scripts/imp.lua", with_command("hop")}, {"scripts/charm.lua", with_command("hop")}}),
               mentions("already has a command hop"));
    CHECK_THAT(diagnosed({{"scripts/imp.lua", "return { commands = { hop = type } }"}}),
               mentions("a help text and a run function"));
}

TEST_CASE("a broken script fails a start, and a reload leaves the old one running") {
    const auto started = Headless::start(yard_world({trial("end")}));
    REQUIRE_FALSE(started);
    CHECK_THAT(started.error().message, mentions("scripts/rules/trial.lua:3"));

    Stage stage{{trial("return 'old ' .. text")}};
    stage.game->files()["scripts/rules/trial.lua"] = trial("return return").second;
    CHECK_THAT(stage.game->console(".reload").text, mentions("scripts/rules/trial.lua:2: error"));
    CHECK(stage.game.command(stage.player(), "try hat") == "old hat");
    CHECK(stage.run("return 'new'") == "new");
}

TEST_CASE("the shipped wanderer keeps to its home, and walks back to it") {
    const Rect home = GENERATE(Rect{20, 2, 23, 4}, Rect{20, 2, 20, 2});
    Stage stage{{shipped_wander(), den("mobile_ids = ['imp']\nmax = 1", home)}};
    REQUIRE(stage.game->run_until([&] { return !stage.game.npcs().empty(); }, 20s));
    const Npc& imp = *stage.game.npcs().front();
    const auto is_home = [&] { return home.contains(imp.place.cell().x, imp.place.cell().y); };
    std::set<CellPos> visited;
    CHECK_FALSE(stage.game->run_until(
        [&] {
            visited.insert(imp.place.cell());
            return !is_home();
        },
        60s));
    CHECK((home.area() == 1 || visited.size() > 2));

    stage.run(fmt::format("world.find({}):teleport(me)", std::to_underlying(imp.id)));
    REQUIRE_FALSE(is_home());
    CHECK(stage.game->run_until(is_home, 30s));
}

TEST_CASE("a scripted world conserves items, and is the same on every run and across a reload") {
    const Ending first = play_market(false);
    CHECK(first.carried > 0);
    CHECK(first.carried == first.supplied);
    CHECK(play_market(false).hash == first.hash);
    CHECK(play_market(true).hash == first.hash);
}

TEST_CASE("the annotations and the manual have all of the API, and the annotations no more") {
    std::set<std::string> annotated;
    std::istringstream lines{read_bytes(source_dir() / "schemas/wildkeep.d.lua")};
    std::string owner;
    for (std::string line; std::getline(lines, line);) {
        std::string tag;
        std::string word;
        std::istringstream{line} >> tag >> word;
        word = word.substr(0, word.find_first_of("(?"));
        if (tag == "---@class") {
            owner = word;
        } else if (tag == "---@field" && (owner == "Entity" || owner == "Script" || owner == "Door")) {
            annotated.insert(fmt::format("{}.{}", owner, word));
        } else if (tag == "function") {
            annotated.insert(word);
        }
    }
    const std::vector<std::string> names = script::api_names();
    CHECK(annotated == std::set<std::string>{names.begin(), names.end()});

    const std::string manual = read_bytes(source_dir() / "docs/scripting.md");
    for (const std::string& name : names) {
        CAPTURE(name);
        CHECK(manual.contains("`" + (name.starts_with("world.") || name.starts_with("log.") || name.starts_with("rich.")
                                         ? name
                                         : name.substr(name.find_first_of(".:") + 1))));
    }
}

// Hidden: it prints the figure that the manual gives.
TEST_CASE("thousands of wanderers each take their turn", "[.measure]") {
    constexpr int imps = 5000;
    constexpr int rounds = 40;
    const ScriptedContent loaded = with_scripts(content::load_world(yard_world(with_imps({shipped_wander()}))));
    World world;
    begin_world(world, loaded.catalog, {Globals::seeded(1)}, loaded.scripts);
    std::vector<Event> turns;
    for (int i = 0; i < imps; ++i) {
        const Place place{ContentId{"field"}, centre_of({30 + i % 100, 30 + i / 100})};
        turns.emplace_back(event::Thinks{script_api::carry_out(world, order::Spawn{ContentId{"imp"}, place})->entity});
    }
    const std::clock_t start = std::clock();
    for (int round = 0; round < rounds; ++round) {
        world.activity.motions = {};
        for (const Event& turn : turns) {
            world.clock.now += Ticks{1};
            loaded.scripts->react(world, turn);
        }
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    fmt::print("{:.1f} microseconds for each on_think\n", seconds * 1e6 / (imps * rounds));
    CHECK(world.activity.motions.size() > imps / 10);
}
