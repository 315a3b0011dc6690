#include "wildkeep/host/executor.hpp"

#include <utility>

namespace wildkeep {

void InlineWorkers::post(Lane lane, Job job) {
    waiting_.at(std::to_underlying(lane)).push_back(std::move(job));
}

std::vector<Completion> InlineWorkers::take_finished() {
    std::vector<Completion> finished;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        for (std::deque<Job>& jobs = waiting_.at(lane); !stalled_.at(lane) && !jobs.empty(); jobs.pop_front()) {
            finished.push_back(jobs.front()());
        }
    }
    return finished;
}

void InlineWorkers::stall(Lane lane, bool stalled) {
    stalled_.at(std::to_underlying(lane)) = stalled;
}

} // namespace wildkeep
