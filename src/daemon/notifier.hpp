// What the daemon tells systemd. Without NOTIFY_SOCKET in the environment, all of it does nothing.
#pragma once

#include <chrono>
#include <memory>
#include <thread>

namespace wildkeep::daemon {

/// sd_notify waits while the manager's queue is full, so a thread of its own sends what the others ask for.
class Notifier {
public:
    using Clock = std::chrono::steady_clock;

    Notifier();
    Notifier(const Notifier&) = delete;
    Notifier& operator=(const Notifier&) = delete;

    /// Gives what is unsent a second to leave.
    ~Notifier();

    /// For any thread. Once the daemon is stopping, it is never again ready or reloading.
    void ready();
    void reloading();
    void stopping();
    void status(std::string_view text);

    /// For the tick alone, so that the watchdog starves when the tick is stuck.
    void feed_watchdog(Clock::time_point now);

private:
    struct Outbox;

    std::shared_ptr<Outbox> outbox_; ///< Null when nobody listens.
    std::thread sender_;
    std::chrono::microseconds watchdog_period_{0};
    Clock::time_point next_feed_;
};

} // namespace wildkeep::daemon
