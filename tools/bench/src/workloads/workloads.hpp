// The workloads of `wildkeep-bench`. README.md, a folder up from the sources, defines each.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::bench {

struct Options {
    int players = 0;
    double seconds = 10;
    double warm_up = 6; ///< An NPC that a player has woken may take this long to start walking.
    int frame_rate = 30;
    std::string encoding = "binary";
    bool json = false;
    std::filesystem::path program;     ///< The daemon.
    std::optional<std::string> server; ///< One that is running, in its place.

    double actions_per_second = 5500; ///< loot

    double grants_per_second = 2000;

    std::filesystem::path content; ///< shard, wilds and instances
    double day_minutes = 1440;

    bool effects = false; ///< battle

    int keys = 1'000'000; ///< store

    int quests = 10'000;

    int npcs = 100'000; ///< sim
    int width = 7168;
    int height = 4096;

    int instances = 1000;

    int flooders = 50;              ///< flood
    std::vector<std::string> forms; ///< What they send; all of them if it is empty.
};

/// Each prints its report and returns the exit status. They throw if they cannot run.
int run_field(const Options& options);
int run_crowd(const Options& options);
int run_loot(const Options& options);
int run_shard(const Options& options);
int run_wilds(const Options& options);
int run_battle(const Options& options);
int run_quests(const Options& options);
int run_grants(const Options& options);
int run_flood(const Options& options);
int run_sim(const Options& options);
int run_instances(const Options& options);
int run_describe(const Options& options);
int run_store(const Options& options);

} // namespace wildkeep::bench
