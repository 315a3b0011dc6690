// Shares the tick's work on requests among connections, so that none can spend another's.
//
// A connection may do `connection_work` in a tick, and pays for a dearer request by waiting. Once all together have
// done `tick_work`, the rest wait too, and in the next tick those who have lately done least go first. So a player who
// asks for little is at the front, and those who ask for much get equal parts of what is left.
#pragma once

#include "wildkeep/commands/work.hpp"
#include "wildkeep/core/usage.hpp"

#include <vector>

namespace wildkeep::host {

using commands::Work;
struct Session;

inline constexpr Work tick_work = 3000;
inline constexpr Work connection_work = 750;

/// What one connection has had.
struct WorkAccount {
    Work debt = 0; ///< As of `recent.as_of`. Each tick pays off `connection_work`.
    Usage recent;
};

class WorkShares {
public:
    /// For a new connection. It starts as if it had been busy, so that reconnecting jumps no queue.
    [[nodiscard]] WorkAccount open_account() const { return {.recent = {connection_work, now_}}; }

    /// Puts sessions in the order of their turns, which is the order that they are in unless some had to wait.
    [[nodiscard]] std::vector<Session*> in_turn(std::vector<Session*> sessions) const;

    /// Whether the connection has any of its own share left. That is enough for a request that costs next to nothing.
    [[nodiscard]] bool has_share(const WorkAccount& account) const { return debt_of(account) < connection_work; }

    /// Whether it may start on any request.
    [[nodiscard]] bool admit(const WorkAccount& account);

    /// For when a connection has to wait for something else that goes to the first who asks.
    void note_waiting() { is_contended_ = true; }

    void charge(WorkAccount& account, Work work);

    /// Once the tick's requests have been taken. What is charged after this counts towards the next tick.
    void finish_tick();

private:
    [[nodiscard]] Work debt_of(const WorkAccount& account) const;

    Tick now_;
    Work spent_ = 0;
    bool is_contended_ = false;
    bool was_contended_ = false;
};

} // namespace wildkeep::host
