#include "wildkeep/daemon/threaded_executor.hpp"

#include <algorithm>
#include <utility>

namespace wildkeep::daemon {

ThreadedExecutor::ThreadedExecutor() {
    for (std::size_t queue = 0; queue < job_queue_count; ++queue) {
        threads_.emplace_back([this, queue] { work(queue); });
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
    changed_.at(std::to_underlying(queue)).notify_one();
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
    std::ranges::for_each(changed_, &std::condition_variable::notify_one);
    threads_.clear();
    waiting_ = {};
    finished_.clear();
}

void ThreadedExecutor::work(std::size_t queue) {
    std::deque<Job>& waiting = waiting_.at(queue);
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.at(queue).wait(lock, [&] { return stopping_ || !waiting.empty(); });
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
