#include "daemon/notifier.hpp"

#include "wildkeep/core/text.hpp"

#include <systemd/sd-daemon.h>

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <utility>

namespace wildkeep::daemon {

struct Notifier::Outbox {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> waiting;
    std::string status;
    bool stopping = false;
    bool closed = false;
    bool drained = false;

    /// Replaces one of its kind that still waits, so a manager that does not read costs no memory.
    void post(std::string message) {
        const std::string kind = message.substr(0, message.find('=') + 1);
        std::erase_if(waiting, [&](const std::string& other) { return other.starts_with(kind); });
        waiting.push_back(std::move(message));
        changed.notify_all();
    }

    void post_unless_stopping(std::string message, bool stop = false) {
        const std::scoped_lock lock{mutex};
        if (!stopping) {
            post(std::move(message));
            stopping = stop;
        }
    }

    void send_until_closed() {
        std::unique_lock lock{mutex};
        while (true) {
            changed.wait(lock, [&] { return closed || !waiting.empty(); });
            if (waiting.empty()) {
                break;
            }
            const std::string message = std::move(waiting.front());
            waiting.pop_front();
            lock.unlock();
            sd_notify(0, message.c_str());
            lock.lock();
        }
        drained = true;
        changed.notify_all();
    }
};

Notifier::Notifier() {
    if (std::getenv("NOTIFY_SOCKET") == nullptr) {
        return;
    }
    if (std::uint64_t interval = 0; sd_watchdog_enabled(0, &interval) > 0) {
        // The interval runs from the last feed, so feeding at half of it would kill a tick that stood for half.
        constexpr std::uint64_t second = 1'000'000;
        watchdog_period_ = std::chrono::microseconds{std::clamp<std::uint64_t>(interval / 30, 1, second)};
    }
    outbox_ = std::make_shared<Outbox>();
    sender_ = std::thread{[outbox = outbox_] { outbox->send_until_closed(); }};
}

Notifier::~Notifier() {
    if (!outbox_) {
        return;
    }
    std::unique_lock lock{outbox_->mutex};
    outbox_->closed = true;
    outbox_->changed.notify_all();
    const bool drained = outbox_->changed.wait_for(lock, std::chrono::seconds{1}, [&] { return outbox_->drained; });
    lock.unlock();
    if (drained) {
        sender_.join();
    } else {
        sender_.detach();
    }
}

void Notifier::ready() {
    if (outbox_) {
        outbox_->post_unless_stopping("READY=1");
    }
}

void Notifier::reloading() {
    if (outbox_) {
        outbox_->post_unless_stopping("RELOADING=1");
    }
}

void Notifier::stopping() {
    if (outbox_) {
        outbox_->post_unless_stopping("STOPPING=1", true);
    }
}

void Notifier::status(std::string_view text) {
    if (outbox_) {
        const std::string message = "STATUS=" + plain_text(text); // A line break would start another assignment.
        const std::scoped_lock lock{outbox_->mutex};
        if (std::exchange(outbox_->status, message) != message) {
            outbox_->post(message);
        }
    }
}

void Notifier::feed_watchdog(Clock::time_point now) {
    if (watchdog_period_.count() > 0 && now >= next_feed_) {
        // Counted from when it was due, so that waiting for a tick does not stretch the period.
        next_feed_ = (now - next_feed_ < watchdog_period_ ? next_feed_ : now) + watchdog_period_;
        const std::scoped_lock lock{outbox_->mutex};
        outbox_->post("WATCHDOG=1");
    }
}

} // namespace wildkeep::daemon
