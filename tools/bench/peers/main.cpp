// bench-peers: its flags. ../README.md describes the peers.
#include "peers/peers.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace wildkeep::bench {

namespace {

int run_peer(int count, char** arguments) {
    PeerOptions options;
    bool json = false;
    CLI::App program{"Measures what Wildkeep is compared with, on loopback", "bench-peers"};
    program.require_subcommand(1);
    program.option_defaults()->always_capture_default();
    CLI::App* colyseus = program.add_subcommand("colyseus", "The field workload on Colyseus");
    CLI::App* floor = program.add_subcommand("send", "A thread that only calls send()");
    for (CLI::App* command : {colyseus, floor}) {
        command->add_option("--players", options.players, "How many bots")->check(CLI::Range(1, 25'000));
        command->add_option("--seconds", options.seconds, "How long to measure")->check(CLI::Range(0.5, 115.0));
        command->add_option("--warm-up", options.warm_up, "Seconds before that")->check(CLI::Range(0.0, 3600.0));
        command->add_flag("--json", json, "Print one JSON object");
    }
    colyseus->add_option("--folder", options.colyseus, "Where its sources and node_modules are");
    floor->add_option("--frames", options.frames_per_second, "A second, in all")->check(CLI::Range(10.0, 1e6));
    floor->add_option("--bytes", options.frame_bytes, "In each frame")->check(CLI::Range(2, 8192));
    try {
        program.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    catch_interruptions();
    return print_report(colyseus->parsed() ? run_colyseus(options) : run_send_floor(options), json);
}

} // namespace

} // namespace wildkeep::bench

int main(int count, char** arguments) {
    try {
        return wildkeep::bench::run_peer(count, arguments);
    } catch (const std::exception& error) {
        fmt::print(stderr, "error: {}\n", error.what());
        return 1;
    }
}
