#include "wildkeep/daemon/threaded_executor.hpp"

#include <utility>

namespace wildkeep::daemon {

ThreadedExecutor::ThreadedExecutor() {
    for (std::deque<Job>& queue : waiting_) {
        threads_.emplace_back([this, &queue] { work(queue); });
    }
}

ThreadedExecutor::~ThreadedExecutor() {
    stop();
}

void ThreadedExecutor::post(JobQueue queue, Job job) {
    {
        const std::scoped_lock lock{mutex_};
        waiting_.at(std::to_underlying(queue)).push_back(std::move(job));
    }
    changed_.notify_all();
}

std::vector<Completion> ThreadedExecutor::take_finished() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(finished_, {});
}

void ThreadedExecutor::stop() {
    {
        const std::scoped_lock lock{mutex_};
        stopping_ = true;
    }
    changed_.notify_all();
    threads_.clear();
    waiting_ = {};
    finished_.clear();
}

void ThreadedExecutor::work(std::deque<Job>& waiting) {
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [&] { return stopping_ || !waiting.empty(); });
        if (stopping_) {
            return;
        }
        Job job = std::move(waiting.front());
        waiting.pop_front();

        lock.unlock();
        Completion completion = job();
        job = nullptr; // What it holds may be large, and the tick must not wait on the lock while that is freed.
        lock.lock();

        finished_.push_back(std::move(completion));
    }
}

} // namespace wildkeep::daemon
