// How the host gets slow work done off the tick without owning a thread.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace wildkeep {

enum class JobQueue : std::uint8_t { storage, passwords, content };

inline constexpr std::size_t job_queue_count = 3;

/// What a job leaves to be done on the tick's thread.
using Completion = std::move_only_function<void()>;
using Job = std::move_only_function<Completion()>;

class Executor {
public:
    virtual ~Executor() = default;

    /// The jobs of one queue run one at a time, in order, and their completions come back in that order.
    virtual void post(JobQueue queue, Job job) = 0;

    /// Called at the start of each tick. Never waits.
    virtual std::vector<Completion> take_finished() = 0;
};

/// Runs every job between two ticks on the caller's thread, so that a headless run repeats exactly.
class InlineExecutor final : public Executor {
public:
    void post(JobQueue queue, Job job) override;
    std::vector<Completion> take_finished() override;

    /// Holds a queue's jobs back, as a stalled disk would.
    void stall(JobQueue queue, bool stalled);

private:
    std::array<std::deque<Job>, job_queue_count> waiting_;
    std::array<bool, job_queue_count> stalled_{};
};

} // namespace wildkeep
