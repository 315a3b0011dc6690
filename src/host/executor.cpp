#include "wildkeep/host/executor.hpp"

#include <utility>

namespace wildkeep {

void InlineExecutor::post(JobQueue queue, Job job) {
    waiting_.at(std::to_underlying(queue)).push_back(std::move(job));
}

std::vector<Completion> InlineExecutor::take_finished() {
    std::vector<Completion> finished;
    for (std::size_t queue = 0; queue < job_queue_count; ++queue) {
        for (std::deque<Job>& jobs = waiting_.at(queue); !stalled_.at(queue) && !jobs.empty(); jobs.pop_front()) {
            finished.push_back(jobs.front()());
        }
    }
    return finished;
}

void InlineExecutor::stall(JobQueue queue, bool stalled) {
    stalled_.at(std::to_underlying(queue)) = stalled;
}

} // namespace wildkeep
