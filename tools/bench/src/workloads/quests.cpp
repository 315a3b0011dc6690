// `quests`: what quests and the world channel add to `field`, and what a kill costs among few and many quests.
#include "system/clock.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/sim/step.hpp"
#include "workloads/trial.hpp"
#include "workloads/worlds.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wildkeep::bench {

namespace {

constexpr int quests_each = 20;

constexpr std::string_view quests_script = R"(return {
  on_login = function(player)
    for number = 1, 20 do player:start_quest("q" .. number) end
  end,
  commands = { slay = { help = "-", run = function(player)
    world.spawn("deer", player):damage(1000, { source = player })
  end } },
})";

/// None is ever finished. Each has a giver and an objective of each kind that is looked for.
std::string quests_file(int count) {
    std::string text;
    for (int number = 1; number <= count; ++number) {
        text += fmt::format(R"([[quest]]
id = "q{}"
giver = "elder"
stages = [{{ id = "s", objectives = [{{ kill = "{}", count = 1000000000 }}, {{ collect = "coin", count = 9 }}, {{ reach = "far" }}] }}]
)",
                            number, number == 1 || number > quests_each ? "deer" : "elder");
    }
    return text;
}

/// The mean CPU time of a tick in which a player with 20 quests makes and kills one NPC.
double microseconds_per_kill(int quests) {
    constexpr int kills = 20'000;
    const ScriptedContent content = with_scripts(content::load_world(content::SourceFiles{
        {"world.toml", R"(map = [{ id = "land", width = 8, height = 8 }, { id = "far", width = 1, height = 1 }])"},
        {"mobiles/all.toml", "mobile = [{ id = 'deer' }, { id = 'elder' }]"},
        {"items/coin.toml", "stackable = true"},
        {"quests/all.toml", quests_file(quests)},
        {"scripts/rules/quests.lua", std::string{quests_script}}}));
    World world;
    begin_world(world, content.catalog, {Globals::seeded(1)}, content.scripts);
    const auto apply = [&](const Input& input) {
        const Done done = value_or_throw(step(world, {&input, 1}).front());
        world.finish_tick();
        world.unsaved = {};
        return done;
    };
    const EntityId player = apply(order::Join{AccountId{1}, "ada"}).entity;
    const Seconds before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    for (int kill = 0; kill < kills; ++kill) {
        apply(Intent{player, action::Custom{"slay"}});
    }
    const Seconds spent = cpu_time(CLOCK_THREAD_CPUTIME_ID) - before;
    if (world.entities.find<Character>(player)->journal->active.at(0).counts.at(0).count != kills) {
        throw std::runtime_error{"the kills were not all counted"};
    }
    return spent.count() * 1e6 / kills;
}

/// The first few try the world channel each time that they turn, which is more than it carries for thousands.
class Talker : public Player {
public:
    Talker(const Entry& entry, std::int64_t& lines) : Player(entry), talks_(entry.seed < 10), lines_(lines) {}

    void act() override {
        Player::act();
        if (talks_) {
            link.send(R"({"id":1,"op":"chat","channel":"world","text":"Is anyone going to the barrow this evening?"})");
        }
    }

private:
    void answered(const nlohmann::json& reply) override { lines_ += reply.at("ok") == true ? 1 : 0; }

    bool talks_;
    std::int64_t& lines_;
};

} // namespace

int run_quests(const Options& options) {
    const Scratch scratch;
    Plain plain = field_for(options.players);
    // One NPC in twenty gives quests.
    const int elders = plain.npcs / 20;
    plain.npcs -= elders;
    write_world(scratch / "world", plain);
    write_text(scratch / "world/mobiles/elder.toml", "base_id = 'deer'");
    write_text(scratch / "world/spawns/plain/elders.toml", regions_for(plain, "mobile_ids", "elder", elders));
    write_text(
        scratch / "world/segments/far.yaml",
        "{ id: far, map: plain, width: 1, height: 1, fill: grass, rooms: [{ id: far, x1: 0, y1: 0, x2: 0, y2: 0 }] }");
    write_text(scratch / "world/quests/all.toml", quests_file(options.quests));
    write_text(scratch / "world/scripts/rules/quests.lua", quests_script);
    fill_regions(scratch);

    Daemon daemon{options, scratch};
    Trial trial{"quests", options, &daemon};
    std::int64_t lines = 0;
    trial.gather([&](const Entry& entry) { return std::make_unique<Talker>(entry, lines); });
    trial.warm_up(steering_period);
    lines = 0;
    const Clock::time_point began = Clock::now();
    trial.measure();
    trial.report["world_lines_per_s"] = static_cast<double>(lines) / seconds_since(began);
    trial.judge();
    daemon.stop();
    trial.report["kill_us_with_20_quests"] = microseconds_per_kill(quests_each);
    trial.report["quests"] = options.quests;
    trial.report["kill_us"] = microseconds_per_kill(options.quests);
    return print_report(trial.report, options.json);
}

} // namespace wildkeep::bench
