#include "host/work_shares.hpp"

#include "host/sessions.hpp"

#include <algorithm>

namespace wildkeep::host {

std::vector<Session*> WorkShares::in_turn(std::vector<Session*> sessions) const {
    if (was_contended_) {
        // Counting a backlog puts those who have only just begun to flood at the back too.
        constexpr Work of_a_backlog = connection_work;
        std::ranges::stable_sort(sessions, {}, [&](const Session* session) {
            return session->work.recent.at(now_) + (session->queue.size() > 1 ? of_a_backlog : 0);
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
    account.debt = debt_of(account) + work;
    account.recent.add(now_, work);
    spent_ += work;
}

void WorkShares::finish_tick() {
    now_ += Ticks{1};
    spent_ = 0;
    was_contended_ = std::exchange(is_contended_, false);
}

Work WorkShares::debt_of(const WorkAccount& account) const {
    return std::max<Work>(0, account.debt - (now_ - account.recent.as_of).count() * connection_work);
}

} // namespace wildkeep::host
