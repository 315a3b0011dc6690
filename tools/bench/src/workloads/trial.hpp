// The course of every run with sockets: join, choose witnesses, warm up, measure, judge.
#pragma once

#include "bots/player.hpp"
#include "workloads/daemon.hpp"

namespace wildkeep::bench {

/// The first few bots speak the other encoding, so that the witnesses compare the two.
int leaders_among(int players);
protocol::Encoding encoding_of(int bot, const Options& options);

class Trial {
public:
    using MakePlayer = std::function<std::unique_ptr<Player>(const Entry&)>;

    /// Without a daemon, the bots go to `options.server`.
    Trial(std::string_view workload, const Options& options, Daemon* daemon, bool prompt = false);

    void gather(const MakePlayer& make = [](const Entry& entry) { return std::make_unique<Player>(entry); });
    void warm_up(Seconds period_of_turns);
    void measure();

    /// Adds the verdict to the report; and then any faults that the workload has found itself.
    void judge();
    void add_faults(const Faults& more);

    Report report;
    Verifier verifier;
    Swarm swarm;

private:
    const Options* options_;
    Daemon* daemon_;
    std::vector<Player*> players_;
    Faults faults_;
};

} // namespace wildkeep::bench
