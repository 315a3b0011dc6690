// The real daemon on loopback, with its world and its database in a scratch folder.
#pragma once

#include "bots/link.hpp"
#include "system/process.hpp"
#include "system/scratch.hpp"
#include "workloads/report.hpp"
#include "workloads/workloads.hpp"

namespace wildkeep::bench {

class Daemon {
public:
    /// Serves `scratch / "world"`, and returns when it listens.
    Daemon(const Options& options, const Scratch& scratch);

    [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }
    [[nodiscard]] double seconds_to_ready() const { return seconds_to_ready_; }
    [[nodiscard]] bool saves_to_disk() const { return saves_to_disk_; }
    Process& process() { return process_; }

    /// Runs a staff command through `wildkeep console`.
    std::string ask(const std::string& command, const IdleTask& pastime = doze);

    /// Starts the tick's figures afresh, and gives them as `.perf json` does, with the worst `shedding` since.
    void reset_profile(const IdleTask& pastime);
    Report profile(const IdleTask& pastime);

    /// Whether it has shed load at any time.
    [[nodiscard]] bool has_shed() const;

    /// Throws unless it saves and exits with 0.
    void stop();

private:
    std::filesystem::path program_;
    std::filesystem::path data_;
    bool saves_to_disk_;
    Clock::time_point started_ = Clock::now();
    Process process_;
    Endpoint endpoint_;
    double seconds_to_ready_;
    std::size_t log_at_reset_ = 0;
    int shedding_at_reset_ = 0;
};

/// The number before `words` in a command's output.
std::int64_t figure_before(const std::string& text, std::string_view words);

/// Adds a profile's figures to a report.
void add_profile(Report& report, const Report& profile);

} // namespace wildkeep::bench
