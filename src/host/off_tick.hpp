// The shape of all slow work in the host.
#pragma once

#include "wildkeep/host/executor.hpp"

#include <utility>

namespace wildkeep::host {

/// Runs `work` on a queue, and then passes its result to `then` on the tick's thread. `work` must not touch the world.
template <typename Work, typename Then>
void off_tick(Executor& executor, JobQueue queue, Work work, Then then) {
    executor.post(queue, [work = std::move(work), then = std::move(then)]() mutable -> Completion {
        return [result = work(), then = std::move(then)]() mutable { then(std::move(result)); };
    });
}

} // namespace wildkeep::host
