#include "host/commands/countdown.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::host {

using std::chrono::seconds;

void Countdown::start(seconds delay, std::string_view reason) {
    due_ = world_.now() + delay;
    reason_ = reason;
    announce(delay);
}

bool Countdown::cancel() {
    if (!std::exchange(due_, std::nullopt)) {
        return false;
    }
    sessions_.tell(Role::player, protocol::Channel::announcement, phrase(*world_.catalog, "shutdown_cancelled"));
    return true;
}

bool Countdown::tick() {
    constexpr std::array warnings{seconds{1800}, seconds{600}, seconds{300}, seconds{60}, seconds{30}, seconds{10}};
    if (!due_) {
        return false;
    }
    const Ticks left = *due_ - world_.now();
    if (const auto* warning = std::ranges::find(warnings, left); warning != warnings.end()) {
        announce(*warning);
    }
    return left <= Ticks{};
}

void Countdown::announce(seconds left) {
    const bool in_minutes = left > std::chrono::minutes{1} && left.count() % 60 == 0;
    sessions_.tell(Role::player, protocol::Channel::announcement,
                   in_minutes ? phrase(*world_.catalog, "shutdown_minutes", left.count() / 60, ending_with(reason_))
                              : phrase(*world_.catalog, "shutdown_seconds", left.count(), ending_with(reason_)));
}

} // namespace wildkeep::host
