// Slow jobs on the net thread, one for each pass of its loop, so that a tick's frames wait for one and not for all.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <deque>
#include <functional>

namespace wildkeep::net {

class DeferredJobs {
public:
    using Executor = boost::asio::io_context::executor_type;

    void add(const Executor& executor, std::function<void()> job) {
        jobs_.push_back(std::move(job));
        if (jobs_.size() == 1) {
            run_next(executor);
        }
    }

private:
    void run_next(const Executor& executor) {
        boost::asio::post(executor, [this, executor] {
            jobs_.front()();
            jobs_.pop_front();
            if (!jobs_.empty()) {
                run_next(executor);
            }
        });
    }

    std::deque<std::function<void()>> jobs_;
};

} // namespace wildkeep::net
