#include "workloads/trial.hpp"

#include <fmt/format.h>

namespace wildkeep::bench {

int leaders_among(int players) {
    return std::min(3, players / 2);
}

protocol::Encoding encoding_of(int bot, const Options& options) {
    const bool is_leader = bot < leaders_among(options.players);
    return (options.encoding == "json") != is_leader ? protocol::Encoding::json : protocol::Encoding::binary;
}

Trial::Trial(std::string_view workload, const Options& options, Daemon* daemon, bool prompt)
    : swarm(prompt), options_(&options), daemon_(daemon) {
    report["workload"] = workload;
    report["players"] = options.players;
    report["encoding"] = options.encoding;
    if (daemon != nullptr) {
        report["frame_rate"] = options.frame_rate;
        report["saved_to_disk"] = daemon->saves_to_disk();
    }
}

void Trial::gather(const MakePlayer& make) {
    const int count = options_->players;
    allow_sockets(count);
    const Endpoint server = daemon_ != nullptr ? daemon_->endpoint() : Endpoint::resolve(options_->server.value());
    fmt::print(stderr, "{} bots are joining {}{}\n", count, server.name,
               daemon_ != nullptr ? fmt::format(", process {}", daemon_->process().id()) : "");
    const Clock::time_point began = Clock::now();
    swarm.gather(count, [&](int bot) {
        std::unique_ptr<Player> player =
            make({.server = server, .encoding = encoding_of(bot, *options_), .seed = static_cast<std::uint64_t>(bot)});
        player->typical = bot >= leaders_among(count);
        players_.push_back(player.get());
        return player;
    });
    report["join_seconds"] = seconds_since(began);

    constexpr Seconds for_the_leaders_to_hear_of_all{0.4};
    spend(for_the_leaders_to_hear_of_all, swarm.running());
    choose_witnesses(players_, leaders_among(count), verifier);
}

void Trial::warm_up(Seconds period_of_turns) {
    constexpr Seconds longest_recovery{30};
    swarm.act_every(period_of_turns);
    spend(Seconds{options_->warm_up}, swarm.running());
    // The rush of joining may have made it shed load, which it gives up only by steps. Without a warm-up, nobody cares.
    const Clock::time_point began = Clock::now();
    while (daemon_ != nullptr && options_->warm_up > 0 && Clock::now() - began < longest_recovery &&
           Report::parse(daemon_->ask(".perf json", swarm.running())).at("shedding") != 0) {
        spend(Seconds{1}, swarm.running());
    }
    verifier.open();
}

void Trial::measure() {
    fmt::print(stderr, "measuring for {} s\n", options_->seconds);
    const Seconds span{options_->seconds};
    if (daemon_ != nullptr) {
        daemon_->reset_profile(swarm.running());
        meter(report, swarm, &daemon_->process(), span);
        add_profile(report, daemon_->profile(swarm.running()));
    } else {
        const std::int64_t first_tick = verifier.tick();
        meter(report, swarm, nullptr, span);
        report["tick_hz"] = static_cast<double>(verifier.tick() - first_tick) / report["seconds"].get<double>();
        report["tick_p99_ms"] = report["shedding"] = nullptr;
    }
}

void Trial::judge() {
    // A server that is far behind may not have got to a round yet, and a run that checked nothing proves nothing.
    const auto has_judged = [&] { return verifier.census().views > 0; };
    wait_for("a frame that the witnesses could check", Seconds{30}, has_judged, swarm.running());

    std::int64_t refusals = 0;
    for (const Player* player : players_) {
        refusals += player->refusals();
    }
    report["refusals"] = refusals;
    add_faults(verifier.verdict(daemon_ == nullptr || daemon_->has_shed()));
}

void Trial::add_faults(const Faults& more) {
    faults_.add(more);
    add_verdict(report, verifier, faults_);
    add_held(report);
}

} // namespace wildkeep::bench
