#include "wildkeep/host/tick_profile.hpp"

#include "wildkeep/core/assert.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>
#include <utility>

namespace wildkeep {

namespace {

std::chrono::nanoseconds thread_cpu_time() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

template <typename Pick>
TickProfile::Spread spread_of(std::string_view name, const std::vector<TickProfile::Sample>& samples, Pick pick) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), [&](const auto& sample) { return pick(sample).count(); });
    const auto percentile = [&](std::size_t percent) {
        const auto rank = values.begin() + (std::ssize(values) * static_cast<std::ptrdiff_t>(percent) - 1) / 100;
        std::ranges::nth_element(values, rank);
        return *rank;
    };
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    return {name, mean, percentile(50), percentile(99), std::ranges::max(values)};
}

} // namespace

void TickProfile::begin_tick() {
    current_ = {.began = std::chrono::steady_clock::now()};
    cpu_at_start_ = cpu_at_lap_ = thread_cpu_time();
}

void TickProfile::lap(std::string_view phase) {
    const auto index = static_cast<std::size_t>(std::ranges::find(phase_names_, phase) - phase_names_.begin());
    if (index == phase_names_.size()) {
        WILDKEEP_ASSERT(index < most_phases);
        phase_names_.push_back(phase);
    }
    const std::chrono::nanoseconds now = thread_cpu_time();
    current_.phases[index] += now - std::exchange(cpu_at_lap_, now);
}

void TickProfile::end_tick() {
    current_.cpu = thread_cpu_time() - cpu_at_start_;
    current_.wall = std::chrono::steady_clock::now() - current_.began;
    last_ = current_;
    if (samples_.size() < kept_ticks) {
        samples_.reserve(kept_ticks);
        samples_.push_back(current_);
    } else {
        samples_[oldest_] = current_;
        oldest_ = (oldest_ + 1) % kept_ticks;
    }
}

void TickProfile::reset() {
    samples_.clear();
    oldest_ = 0;
}

TickProfile::Report TickProfile::report() const {
    if (samples_.empty()) {
        return {.cpu = {"cpu"}, .wall = {"wall"}};
    }
    const double seconds = std::chrono::duration<double>{last_.began - samples_[oldest_].began}.count();
    Report report{.ticks = samples_.size(),
                  .tick_hz = seconds > 0 ? static_cast<double>(samples_.size() - 1) / seconds : 0,
                  .cpu = spread_of("cpu", samples_, [](const Sample& sample) { return sample.cpu; }),
                  .wall = spread_of("wall", samples_, [](const Sample& sample) { return sample.wall; })};
    for (std::size_t i = 0; i < phase_names_.size(); ++i) {
        report.phases.push_back(
            spread_of(phase_names_[i], samples_, [i](const Sample& sample) { return sample.phases[i]; }));
    }
    return report;
}

} // namespace wildkeep
