// Timers that cost nothing while they wait.
#pragma once

#include "wildkeep/core/tick.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace wildkeep {

/// A timer cannot be cancelled: whoever handles it checks that it is still wanted.
template <typename Timer>
class TimerWheel {
public:
    /// `due` is after the tick last passed to `take_due`.
    void schedule(Tick due, Timer timer) {
        slot(due).push_back({due, timer});
        scheduled_.push_back(due);
    }

    /// `rewind` takes back every timer that was scheduled after `mark` was called, within one tick.
    [[nodiscard]] std::size_t mark() const { return scheduled_.size(); }

    void rewind(std::size_t mark) {
        for (; scheduled_.size() > mark; scheduled_.pop_back()) {
            slot(scheduled_.back()).pop_back();
        }
    }

    /// Call once for every tick. The result is sorted and without repeats, so it does not depend on the order of
    /// scheduling, which a restart changes.
    std::vector<Timer> take_due(Tick now) {
        scheduled_.clear();
        std::vector<Timer> due;
        std::erase_if(slot(now), [&](const Entry& entry) {
            if (entry.due <= now) {
                due.push_back(entry.timer);
            }
            return entry.due <= now;
        });
        std::sort(due.begin(), due.end());
        due.erase(std::unique(due.begin(), due.end()), due.end());
        return due;
    }

    /// Calls `visit(due, timer)` for all that are waiting, in no useful order.
    void for_each(auto visit) const {
        for (const std::vector<Entry>& entries : slots_) {
            for (const Entry& entry : entries) {
                visit(entry.due, entry.timer);
            }
        }
    }

private:
    struct Entry {
        Tick due;
        Timer timer;
    };

    /// A far-off timer is looked at once a turn, which is a little over a minute.
    static constexpr std::size_t slot_count = 2048;

    std::vector<Entry>& slot(Tick tick) { return slots_[static_cast<std::size_t>(tick_number(tick)) % slot_count]; }

    std::vector<std::vector<Entry>> slots_{slot_count};
    std::vector<Tick> scheduled_; ///< When each timer of this tick is due.
};

} // namespace wildkeep
