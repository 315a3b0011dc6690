// Counts what each address or name has done in the last minute.
#pragma once

#include "wildkeep/core/tick.hpp"

#include <deque>
#include <map>
#include <string>
#include <utility>

namespace wildkeep::host {

/// What an address counts as: itself, or for IPv6 its /64, all of which one household has.
std::string network_of(const std::string& address);

class Throttle {
public:
    void add(const std::string& key, Tick now) {
        forget_old(now);
        ++counts_[key];
        history_.emplace_back(now, key);
    }

    int count(const std::string& key, Tick now) {
        forget_old(now);
        const auto found = counts_.find(key);
        return found != counts_.end() ? found->second : 0;
    }

private:
    void forget_old(Tick now) {
        for (; !history_.empty() && history_.front().first + std::chrono::minutes{1} <= now; history_.pop_front()) {
            if (--counts_.at(history_.front().second) == 0) {
                counts_.erase(history_.front().second);
            }
        }
    }

    std::map<std::string, int> counts_;
    std::deque<std::pair<Tick, std::string>> history_;
};

} // namespace wildkeep::host
