#include "host/work_shares.hpp"

#include "host/sessions.hpp"

#include <algorithm>

namespace wildkeep::host {

std::vector<Session*> WorkShares::in_turn(std::vector<Session*> sessions) const {
    if (was_contended_) {
        // Counting a backlog puts those who have only just begun to flood at the back too.
        constexpr Work of_a_backlog = connection_work;
        std::ranges::stable_sort(sessions, {}, [&](const Session* session) {
            return updated(session->work).recent + (session->queue.size() > 1 ? of_a_backlog : 0);
        });
    }
    return sessions;
}

bool WorkShares::admit(const WorkAccount& account) {
    if (!has_share(account)) {
        return false;
    }
    is_contended_ = is_contended_ || spent_ >= tick_work;
    return spent_ < tick_work;
}

void WorkShares::charge(WorkAccount& account, Work work) {
    account = updated(account);
    account.debt += work;
    account.recent += work;
    spent_ += work;
}

void WorkShares::finish_tick() {
    ++now_;
    spent_ = 0;
    was_contended_ = std::exchange(is_contended_, false);
}

WorkAccount WorkShares::updated(const WorkAccount& account) const {
    constexpr std::int64_t most_halvings = 62;
    const std::int64_t halvings = now_.count() / ticks_per_second - account.as_of.count() / ticks_per_second;
    return {.debt = std::max<Work>(0, account.debt - (now_ - account.as_of).count() * connection_work),
            .recent = account.recent >> std::min(halvings, most_halvings),
            .as_of = now_};
}

} // namespace wildkeep::host
