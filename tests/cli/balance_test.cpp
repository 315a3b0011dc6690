#include "sim/loot/armoury.hpp"
#include "support/files.hpp"
#include "wildkeep/catalog/balance.hpp"
#include "wildkeep/cli/command_line.hpp"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <unistd.h>

namespace wildkeep::test {
namespace {

constexpr std::string_view ranked_mobiles = R"(
mobile = [
  { id = "thug", level = 5, hits = 10, damage = 10, armour = 10, poise = 4, gold = 10 },
  { id = "captain", base_id = "thug", tier = "elite" },
  { id = "warlord", base_id = "captain", archetype = "brute", equipment = [{ items = ["mail"] }, { items = ["axe"] }, { items = ["maul"] }] },
  { id = "dummy", hits = 16, damage = 0 },
  { id = "smith", drop_table = { drops = ["axe, 100, 5000"] } },
])";

SourceFiles ranked_world() {
    return armoury({{"mobiles/ranked.toml", std::string{ranked_mobiles}},
                    {"modifiers/a.toml", "modifier = [{ id = 'keen', prefix = 'Keen', chance = 100 }]"}});
}

/// The JSON that a subcommand prints for the ranked world and `files`; null if it fails.
nlohmann::json printed_by(std::vector<std::string> words, SourceFiles files = {}) {
    const ScratchDir folder;
    files.merge(ranked_world());
    for (const auto& [name, text] : yard_world(files)) {
        folder.write("world/" + name, text);
    }
    words.insert(words.begin(), "wildkeep");
    words.insert(words.end(), {"--json", "--content", (folder.path() / "world").string()});
    std::vector<const char*> arguments;
    arguments.reserve(words.size());
    for (const std::string& word : words) {
        arguments.push_back(word.data());
    }
    std::fflush(stdout);
    const int terminal = dup(STDOUT_FILENO);
    std::FILE* file = std::fopen((folder.path() / "out").c_str(), "w");
    dup2(fileno(file), STDOUT_FILENO);
    const int status = cli::run_command_line(static_cast<int>(arguments.size()), arguments.data());
    std::fflush(stdout);
    dup2(terminal, STDOUT_FILENO);
    close(terminal);
    std::fclose(file);
    return status == 0 ? nlohmann::json::parse(read_bytes(folder.path() / "out")) : nlohmann::json{};
}

TEST_CASE("curves rise by formula or through points, and stop at the highest level") {
    const auto catalog = catalog_of(armoury());
    const auto at = [&](std::int32_t level) {
        return scales_of(*catalog->balance, {.level = level, .from_spawner = true});
    };
    CHECK(at(0).health == 1000);
    CHECK(at(5).health == 3000);
    CHECK(at(1'000'000).health == 10'500);
    CHECK(at(20).damage == 6116); // 1.1^19
    CHECK(std::vector{at(1).armour, at(3).armour, at(4).armour, at(7).armour, at(9).armour} ==
          std::vector{1000, 1000, 1500, 3000, 3000});
    CHECK(at(9).loot == 1000);
}

TEST_CASE("the steepest curves stop at the limit and do not overflow") {
    const auto catalog = catalog_of(
        armoury({{"balance/EnemyScaling.json", R"({"max_level": 1000, "health": {"per_level": 100, "growth": 2}})"}}));
    CHECK(scales_of(*catalog->balance, {1000, ContentId{"elite"}}).health == max_scaled);
    CHECK(times_scale(INT32_MAX, max_scaled) == max_scaled);
}

TEST_CASE("level, tier, archetype and outfit scale an NPC, and one with no rank is as its template says") {
    Game game{ranked_world()};
    Client& admin = game.join("admin");
    const auto numbers = [&](std::string_view mobile) {
        const Npc& npc = *game.world().entities.find<Npc>(game.spawn(admin, mobile));
        const Stats stats = stats_of(*game.world().catalog, npc);
        return std::vector{npc.max_health, stats.armour, stats.poise, stats.damage(10)};
    };
    CHECK(numbers("thug") == std::vector{10, 10, 4, 10});
    CHECK(numbers("captain") == std::vector{60, 20, 12, 22});
    CHECK(numbers("warlord") == std::vector{150, 30, 27, 29});
    slay(game, admin, "captain");
    CHECK(game.on_ground("gold") == 30);
}

TEST_CASE("a bad balance, gear or loot setting is one error, at its line") {
    const auto [file, text, complaint] = GENERATE(table<std::string, std::string, std::string>({
        {"balance/EnemyScaling.json", "{\n\"helth\": {}}",
         ":2: error: unknown key \"helth\"; did you mean \"health\"?"},
        {"balance/EnemyScaling.json", "{\"loot\": {\"growth\": 1.1,\n\"points\": []}}", ":2: error: a curve has"},
        {"balance/EnemyScaling.json",
         "{\"loot\": {\"points\": [{\"level\": 4, \"multiplier\": 1},\n{\"level\": 4, \"multiplier\": 2}]}}",
         ":2: error: the points must rise"},
        {"balance/ThreatTiers.json", "{\"tiers\": [{\"id\": \"elite\",\n\"health\": -1}]}",
         ":2: error: \"health\" must be"},
        {"balance/ThreatTiers.json", "{\"tiers\": [\n", "error: invalid JSON"},
        {"balance/threattiers.yaml", "tiers: []", "already gives these settings"},
        {"balance/Archetype.json", "{\"a\": 1}", "did you mean \"Archetypes\"?"},
        {"mobiles/a.toml", "\ntier = 'elit'", ":2: error: unknown threat tier \"elit\"; did you mean \"elite\"?"},
        {"mobiles/a.toml", "\nguaranteed_drop = true", ":2: error: \"guaranteed_drop\" needs"},
        {"mobiles/a.toml", "quantity_multiplier = 0.0001", "below the limit of 0.001"},
        {"items/a.toml", "\nslot = 'hed'", ":2: error: \"slot\" must be"},
        {"items/a.toml", "slot = 'head'\nabilities = ['fly']", ":2: error: unknown ability"},
        {"drops/a.toml", "drops = [\n{ drop = 'bone, 1', min_level = 3, max_level = 2 }]",
         ":2: error: \"min_level\" must not"},
        {"drops/a.toml", "drops = [\n{ drop = 'bone, 1', source_tags = 'a..b' }]", ":2: error: \"a..b\" is not a tag"},
        {"modifiers/a.toml", "\n[[modifier]]\nid = 'a'\nchance = 1", ":2: error: a modifier needs a \"prefix\""},
        {"modifiers/a.toml", "[[modifier]]\nid = 'a'\nchance = 1\nprefix = 'A'\nhealth = '9d999999'",
         ":5: error: \"health\" must stay"},
    }));
    SourceFiles files = ranked_world();
    files[file] = text;
    const document::Diagnostics found = content::load_world(yard_world(files)).diagnostics;
    CHECK_THAT(document::describe_all(found), mentions(complaint));
    CHECK(found.size() == 1);
}

TEST_CASE("wildkeep balance gives the table, and fights whose outcome can be worked out") {
    const nlohmann::json bare = printed_by({"balance", "dummy", "ogre", "eel", "--level", "1,3", "--fights", "2"});
    CHECK(bare.at("multipliers").size() == 4);
    CHECK(bare["multipliers"][3]["health"] == 5);
    const nlohmann::json& rows = bare.at("enemies");
    // A second to walk up, and then 4 damage at once and each second after.
    CHECK(rows.at(0)["win_rate"] == 1);
    CHECK(rows[0]["health_left"] == 1);
    CHECK(rows[0]["seconds_to_kill"].get<double>() == Approx(1 + 3).margin(0.5));
    CHECK(rows[1]["max_health"] == 32);
    CHECK(rows[1]["seconds_to_kill"].get<double>() == Approx(1 + 7).margin(0.5));
    CHECK(rows[2]["win_rate"] == 0);
    CHECK(rows[2]["timeouts"] == 0);
    CHECK(rows[2]["seconds_to_kill"].is_null());
    CHECK(rows[4]["win_rate"] == 1);

    const nlohmann::json armed =
        printed_by({"balance", "dummy", "--level", "3", "--gear", "maul,mail", "--players", "2", "--fights", "1"});
    CHECK(armed.at("enemies").at(0)["seconds_to_kill"].get<double>() == Approx(1 + 1).margin(0.5));
    CHECK(printed_by({"balance", "--fights", "0"}).at("enemies").size() == 2UL * 4);
    CHECK(printed_by({"balance", "--gear", "axe,maul"}).is_null());
}

TEST_CASE("a fight counts the players' class, level and effects, and a healer helps") {
    const SourceFiles files{
        {"mobiles/biter.toml", "hits = 60\ndamage = 8"},
        {"abilities/mend.toml", "ability = [{ id = 'mend', target = 'ally', heal = 8 }]"},
        {"effects/fury.toml", "effect = [{ id = 'fury', multiply = { damage = 5 } }]"},
        {"classes/a.toml", "class = [{ id = 'cleric', abilities = [{ ability = 'mend', level = 2 }] }]"}};
    const auto win_rate = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"balance", "biter", "--level", "1", "--fights", "1"});
        return printed_by(flags, files).at("enemies").at(0).at("win_rate");
    };
    CHECK(win_rate({"--class", "cleric"}) == 0);
    CHECK(win_rate({"--class", "cleric", "--player-level", "2"}) == 1);
    CHECK(win_rate({"--effect", "fury"}) == 1);
}

TEST_CASE("a fight is played under the world's rules, but the health left leaves out their reward for the kill") {
    SourceFiles files{{"mobiles/biter.toml", "hits = 16\ndamage = 1"}};
    const auto health_left = [&] {
        return printed_by({"balance", "biter", "--level", "1", "--fights", "1"}, files)["enemies"][0]["health_left"];
    };
    const nlohmann::json unrewarded = health_left();
    CHECK(unrewarded < 1);
    files["scripts/rules/reward.lua"] = "return { on_kill = function(player) player:heal(1000) end }";
    CHECK(health_left() == unrewarded);
    files["scripts/rules/mending.lua"] = R"(
        local function mend(player)
          player:heal(1000)
          player:set_timer("mend", 0.1)
        end
        return { on_login = mend, on_timer = mend })";
    CHECK(health_left() > unrewarded);
}

TEST_CASE("wildkeep loot takes its context from the template and the flags") {
    const auto gold = [](std::vector<std::string> words) {
        words.insert(words.begin(), {"loot", "--rolls", "5"});
        return printed_by(words)["items"]["gold"]["mean"];
    };
    CHECK(gold({"thug"}) == 10);
    CHECK(gold({"captain"}) == 30);
    CHECK(gold({"thug", "--tier", "elite", "--multiplier", "0.5"}) == 15);
    CHECK(gold({"thug", "--tier", "epic"}).is_null());
    CHECK(gold({"thug", "--multiplier", "0.0001"}).is_null());
    CHECK(printed_by({"loot", "--tag", "A,B", "captain", "--level", "9", "--rolls", "0"})["context"].dump() ==
          R"({"level":11,"multiplier":3,"tags":["Tier.elite","A","B"]})");
}

TEST_CASE("wildkeep loot counts modifiers against only those pieces of a heap that could get one") {
    const nlohmann::json axes = printed_by({"loot", "smith", "--rolls", "3"}).at("items").at("axe");
    CHECK(axes["mean"] == 5000);
    CHECK(axes["pieces"] == 300);
    CHECK(axes["modifiers"]["keen"]["seen"] == 300);
}

} // namespace
} // namespace wildkeep::test
