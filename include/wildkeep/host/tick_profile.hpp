// Where the time of the last two minutes' ticks went. Whoever runs the ticks owns one, and the host adds its phases.
#pragma once

#include "wildkeep/core/phase_timer.hpp"

#include <array>
#include <chrono>
#include <vector>

namespace wildkeep {

/// For the thread that runs the ticks.
class TickProfile final : public PhaseTimer {
public:
    using Milliseconds = std::chrono::duration<float, std::milli>;
    static constexpr std::size_t most_phases = 20;
    static constexpr std::size_t kept_ticks = 3600;

    struct Sample {
        std::chrono::steady_clock::time_point began;
        Milliseconds cpu{}; ///< Of this thread.
        Milliseconds wall{};
        std::array<Milliseconds, most_phases> phases{}; ///< CPU time, in the order of `phase_names`.
    };

    /// In milliseconds.
    struct Spread {
        std::string_view name;
        double mean = 0;
        double p50 = 0;
        double p99 = 0;
        double max = 0;
    };

    struct Report {
        std::size_t ticks = 0;
        double tick_hz = 0;
        Spread cpu;
        Spread wall;
        std::vector<Spread> phases;
    };

    void begin_tick();
    void lap(std::string_view phase) override;
    void end_tick();

    /// Forgets the ticks that have ended.
    void reset();

    [[nodiscard]] const Sample& last() const { return last_; }
    [[nodiscard]] const std::vector<std::string_view>& phase_names() const { return phase_names_; }
    [[nodiscard]] Report report() const;

private:
    std::vector<std::string_view> phase_names_;
    std::vector<Sample> samples_;
    std::size_t oldest_ = 0;
    Sample current_;
    Sample last_;
    std::chrono::nanoseconds cpu_at_start_{};
    std::chrono::nanoseconds cpu_at_lap_{};
};

} // namespace wildkeep
