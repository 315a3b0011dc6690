// The daemon's workers: a thread for each queue, so that a stalled disk holds up no login and no reload.
#pragma once

#include "wildkeep/host/executor.hpp"

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace wildkeep::daemon {

class ThreadedExecutor final : public Executor {
public:
    ThreadedExecutor();
    ThreadedExecutor(const ThreadedExecutor&) = delete;
    ThreadedExecutor& operator=(const ThreadedExecutor&) = delete;
    ~ThreadedExecutor() override;

    void post(JobQueue queue, Job job) override;
    std::vector<Completion> take_finished() override;

    /// Waits for the jobs that are running, and drops all others and every completion.
    void stop();

private:
    void work(std::size_t queue);

    std::mutex mutex_;
    std::array<std::condition_variable, job_queue_count> changed_; ///< One each, so that a job wakes no other thread.
    std::array<std::deque<Job>, job_queue_count> waiting_;
    std::vector<Completion> finished_;
    bool stopping_ = false;
    std::vector<std::jthread> threads_;
};

} // namespace wildkeep::daemon
