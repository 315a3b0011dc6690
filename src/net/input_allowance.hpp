// How much of the net thread's time one client may take. The host's limit on requests comes too late for that: by
// then a message has been parsed, and one client with long ones could keep a core busy.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace wildkeep::net {

class InputAllowance {
public:
    using Clock = std::chrono::steady_clock;

    explicit InputAllowance(std::int64_t bytes_per_second) : rate_(bytes_per_second), left_(rate_ * burst_seconds) {}

    void spend(std::size_t message_bytes) { left_ -= static_cast<std::int64_t>(message_bytes); }

    void refill(Clock::time_point now) {
        const auto passed = std::chrono::floor<std::chrono::milliseconds>(now - refilled_);
        left_ = std::min(left_ + rate_ * passed.count() / 1000, rate_ * burst_seconds);
        refilled_ += passed;
    }

    [[nodiscard]] bool is_spent() const { return left_ <= 0; }

private:
    static constexpr std::int64_t burst_seconds = 8;

    std::int64_t rate_;
    std::int64_t left_;
    Clock::time_point refilled_ = Clock::now();
};

} // namespace wildkeep::net
