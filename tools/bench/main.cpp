// wildkeep-bench: its flags. README.md describes the workloads and the figures.
#include "system/clock.hpp"
#include "wildkeep/views/shedding.hpp"
#include "workloads/workloads.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <deque>

namespace wildkeep::bench {

namespace {

struct Workload {
    CLI::App* command = nullptr;
    int (*run)(const Options&) = nullptr;
    Options options;
};

/// Unlike CLI::Range, it refuses NaN.
CLI::Validator between(double low, double high) {
    const auto check = [=](const std::string& text) {
        const double number = std::strtod(text.c_str(), nullptr);
        return number >= low && number <= high ? "" : fmt::format("{} is not from {} to {}", text, low, high);
    };
    return {check, fmt::format("{} to {}", low, high)};
}

class CommandLine {
public:
    CommandLine() {
        program_.require_subcommand(1);
        program_.option_defaults()->always_capture_default();
        program_.footer("Exits with 1 if a run fails or its bots see a wrong world, and with 2 on wrong usage.");

        Workload& field = add("field", "Players, 5 NPCs and 2 drops for each, walking on open ground", run_field, 300);
        CLI::Option* daemon = add_daemon(field);
        field.command->add_option("--server", field.options.server, "Walk in a running server's world instead")
            ->type_name("HOST:PORT")
            ->excludes(daemon)
            ->excludes("--frame-rate");

        add_daemon(add("crowd", "Players in one square, who all see each other", run_crowd, 500));

        Workload& loot = add("loot", "Durable drops and pickups, then a crash and a count", run_loot, 1000);
        add_daemon(loot);
        loot.command->add_option("--rate", loot.options.actions_per_second, "Actions a second, by all players together")
            ->check(between(1, 100'000));

        Workload& shard =
            add("shard", "A world of yours with scattered players; start, reload and a day", run_shard, 1000);
        add_daemon(shard);
        shard.command->add_option("--content", shard.options.content, "The world's folder, which is only read")
            ->type_name("DIR")
            ->required();
        shard.command->add_option("--day-minutes", shard.options.day_minutes, "Game time to run with no players")
            ->check(between(1, 14'400));

        Workload& wilds = add("wilds", "Players who each run through new wilderness", run_wilds, 500);
        add_daemon(wilds);
        wilds.options.content = "content";
        wilds.command->add_option("--content", wilds.options.content, "A world that starts in a wilderness")
            ->type_name("DIR");

        Workload& battle =
            add("battle", "Players and 4 enemies for each, all fighting with projectiles", run_battle, 500);
        add_daemon(battle);
        battle.command->add_flag("--effects", battle.options.effects, "Keep three effects on every player and enemy");

        Workload& quests =
            add("quests", "The field with 20 quests for each player and a busy world channel", run_quests, 3000);
        add_daemon(quests);
        quests.command->add_option("--quests", quests.options.quests, "How many the world has")
            ->check(between(20, 50'000));

        Workload& grants = add("grants", "The field, and a site that grants items over HTTP", run_grants, 1000);
        add_daemon(grants);
        grants.command->add_option("--rate", grants.options.grants_per_second, "Grants a second")
            ->check(between(1, 100'000));

        Workload& flood =
            add("flood", "Honest players, and some who send the dearest requests flat out", run_flood, 1000);
        add_daemon(flood);
        flood.command->add_option("--flooders", flood.options.flooders, "How many of those")->check(between(0, 1000));
        flood.command->add_option("--form", flood.options.forms, "Send only these forms (default: all)")
            ->type_name("NAME")
            ->default_str("");

        Workload& sim = add("sim", "Many NPCs and scattered players on a large map, with no sockets", run_sim, 2000);
        sim.command->add_option("--npcs", sim.options.npcs, "How many NPCs")->check(between(1, 2'000'000));
        sim.command->add_option("--width", sim.options.width, "Of the map, in metres")->check(between(16, 100'000));
        sim.command->add_option("--height", sim.options.height, "Likewise")->check(between(16, 100'000));

        add_without_bots("describe", "One description, afresh and from the cache", run_describe, "CPU time to spend");

        Workload& store = add_without_bots("store", "Reads and writes of a large store from Lua, beside SQLite",
                                           run_store, "CPU time to spend");
        store.command->add_option("--keys", store.options.keys, "How many")->check(between(10, 2'000'000));

        Workload& instances =
            add_without_bots("instances", "Dungeon instances that nobody is in", run_instances, "Game time to measure");
        instances.options.content = "content";
        instances.command->add_option("--content", instances.options.content, "A world with a dungeon")
            ->type_name("DIR");
        instances.command->add_option("--instances", instances.options.instances, "How many")
            ->check(between(1, 100'000));
    }

    int run(int count, char** arguments) {
        try {
            program_.parse(count, arguments);
        } catch (const CLI::ParseError& error) {
            return program_.exit(error) == 0 ? 0 : 2;
        }
        Workload& chosen = *std::ranges::find_if(workloads_, [](const Workload& one) { return one.command->parsed(); });
        if (chosen.options.program.empty()) {
            chosen.options.program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("wildkeep");
        }
        catch_interruptions();
        return chosen.run(chosen.options);
    }

private:
    Workload& add(const std::string& name, const std::string& about, int (*work)(const Options&), int players) {
        Workload& workload = workloads_.emplace_back(program_.add_subcommand(name, about), work, Options{players});
        CLI::App& command = *workload.command;
        Options& options = workload.options;
        command.add_option("--players", options.players, "How many bots")->check(between(1, 25'000));
        // The daemon keeps the times of its last two minutes' ticks.
        command.add_option("--seconds", options.seconds, "How long to measure")->check(between(0.5, 115));
        command.add_option("--warm-up", options.warm_up, "Seconds of play before that")->check(between(0, 3600));
        command.add_option("--frame-rate", options.frame_rate, "Frames a second")->check(CLI::IsMember(frame_rates));
        command.add_option("--encoding", options.encoding, "Of the frames")->check(CLI::IsMember({"binary", "json"}));
        command.add_flag("--json", options.json, "Print one JSON object");
        return workload;
    }

    Workload& add_without_bots(const std::string& name, const std::string& about, int (*work)(const Options&),
                               const std::string& about_seconds) {
        Workload& workload = workloads_.emplace_back(program_.add_subcommand(name, about), work);
        workload.command->add_option("--seconds", workload.options.seconds, about_seconds)->check(between(0.1, 115));
        workload.command->add_flag("--json", workload.options.json, "Print one JSON object");
        return workload;
    }

    static CLI::Option* add_daemon(Workload& workload) {
        return workload.command
            ->add_option("--daemon", workload.options.program, "The wildkeep to start (default: the one beside this)")
            ->type_name("FILE")
            ->default_str("");
    }

    CLI::App program_{"Measures a Wildkeep server with bots, and checks what they see", "wildkeep-bench"};
    std::deque<Workload> workloads_;
};

} // namespace

} // namespace wildkeep::bench

int main(int count, char** arguments) {
    try {
        return wildkeep::bench::CommandLine{}.run(count, arguments);
    } catch (const std::invalid_argument& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return 1;
    }
}
