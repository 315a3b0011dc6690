// `battle`: players and four enemies for each, who all fight and fill the air with projectiles.
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>

#include <cmath>

namespace wildkeep::bench {

namespace {

constexpr std::string_view battle_abilities = R"(
[[ability]]
id = "fan"
cooldown = 1
range = 20
damage = "1d6"
poise_damage = 2
timeline = [{ projectile = { lifetime = 45 }, pattern = { generator = "cone", num_projectiles = 3 } }]

[[ability]]
id = "volley"
cooldown = 45
range = 20
damage = "1d6"
timeline = [{ tick = 9, projectile = { lifetime = 75, initial_speed = 8 }, pattern = { generator = "cone", num_projectiles = 7 } }]

[[ability]]
id = "seekers"
cooldown = 60
range = 20
damage = "1d6"

[[ability.timeline]]
tick = 9
projectile = { behavior = "delayed_homing", initial_speed = 6, max_homing_angle_per_second = 90 }
pattern = { generator = "circle", num_projectiles = 3 }

[[ability]]
id = "lob"
cooldown = 60
range = 20
damage = "2d6"
timeline = [{ tick = 12, projectile = { behavior = "arc", burst = { shape = "sphere", radius = 2 } } }]

[[ability]]
id = "cleave"
cooldown = 60
range = 3
damage = "2d6"
timeline = [{ tick = 15, area = { shape = "arc", range = 3 } }]
)";

/// Nobody dies, so that the numbers stay as they are for the whole run.
constexpr std::string_view battle_mobiles = R"(
mobile = [
  { id = "brawler", script_id = "monster", hits = 1000000, poise = 10, speed = 3, notice_range = 24, leash = 100, abilities = ["cleave"] },
  { id = "archer", base_id = "brawler", role = "ranged", abilities = ["volley"] },
  { id = "witch", base_id = "archer", abilities = ["seekers"] },
  { id = "bomber", base_id = "archer", abilities = ["lob"] },
]
)";

/// A change of stats, damage and healing over time, and a shield.
constexpr std::string_view battle_effects = R"(
effect = [
    { id = "chill", duration = 300, multiply = { speed = 0.9 }, add = { armour = 20 } },
    { id = "poison", duration = 300, every = 30, damage = "1d4", heal = 1 },
    { id = "ward", duration = 300, absorb = 100000 },
]
)";

/// Renews them every 5 to 8 s, so that they never lapse and not all at once.
constexpr std::string_view effects_script = R"(
local function renew(actor)
  for _, effect in ipairs { "chill", "poison", "ward" } do actor:add_effect(effect) end
  actor:set_timer("renew", 5 + 3 * math.random())
end
local function begin(actor) actor:set_timer("renew", 2 * math.random()) end
return { on_spawn = begin, on_login = begin, on_timer = renew }
)";

/// Enemies have the script_id "monster".
void write_effects(const std::filesystem::path& folder) {
    write_text(folder / "effects/all.toml", battle_effects);
    write_text(folder / "scripts/renew.lua", effects_script);
    write_text(folder / "scripts/monster.lua",
               "local all = require 'renew' return { on_spawn = all.on_spawn, on_timer = all.on_timer }");
    write_text(folder / "scripts/rules/players.lua",
               "local all = require 'renew' return { on_login = all.on_login, on_timer = all.on_timer }");
}

/// As crowded as the field: 100 entities within 32 m of any point.
int write_battlefield(const std::filesystem::path& folder, int players) {
    const int side = side_for(5 * players);
    write_text(folder / "world.toml",
               fmt::format("start = {{ map = \"plain\", x = 0.5, y = 0.5 }}\n"
                           "map = [{{ id = \"plain\", width = {0}, height = {0} }}]\n"
                           "[player]\nspeed = 4\nhealth = 1000000\nstart_spread = {0}\nabilities = [\"fan\"]\n",
                           side));
    write_text(folder / "abilities/all.toml", battle_abilities);
    write_text(folder / "mobiles/all.toml", battle_mobiles);
    std::string regions;
    for (const std::string_view mobile : {"brawler", "archer", "witch", "bomber"}) {
        regions += regions_for({.width = side, .height = side}, "mobile_ids", mobile, players);
    }
    write_text(folder / "spawns/plain/all.toml", regions);
    return side;
}

/// Shoots straight ahead each time that it turns.
class Skirmisher : public Player {
public:
    using Player::Player;

    void act() override {
        Player::act();
        link.send(R"({"op":"cast","ability":"fan"})");
    }
};

} // namespace

int run_battle(const Options& options) {
    const Scratch scratch;
    const int side = write_battlefield(scratch / "world", options.players);
    if (options.effects) {
        write_effects(scratch / "world");
    }
    const std::size_t npcs = fill_regions(scratch);
    Daemon daemon{options, scratch};
    Trial trial{"battle", options, &daemon};
    trial.report["map_side"] = side;
    trial.report["npcs"] = npcs;
    trial.gather([](const Entry& entry) { return std::make_unique<Skirmisher>(entry); });
    trial.warm_up(steering_period);

    const std::string before = daemon.ask(".battle", trial.swarm.running());
    const Clock::time_point began = Clock::now();
    trial.measure();
    const std::string after = daemon.ask(".battle", trial.swarm.running());
    const auto lesser = [&](std::string_view words) {
        return std::min(figure_before(before, words), figure_before(after, words));
    };
    trial.report["npcs_fighting"] = lesser(" fights");
    trial.report["effects"] = lesser(" effects");
    trial.report["projectiles_in_flight"] = lesser(" projectiles in flight");
    trial.report["launched_per_s"] =
        static_cast<double>(figure_before(after, " launched") - figure_before(before, " launched")) /
        seconds_since(began);
    trial.judge();
    daemon.stop();
    return print_report(trial.report, options.json);
}

} // namespace wildkeep::bench
