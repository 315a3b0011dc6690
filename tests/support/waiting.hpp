// Waiting for another thread or process, with no assumption about how fast it is.
#pragma once

#include <chrono>
#include <thread>

namespace wildkeep::test {

/// Asks `happened` until it is true. False if a minute was not enough.
template <typename Condition>
[[nodiscard]] bool eventually(Condition happened) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!happened()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(3ms);
    }
    return true;
}

} // namespace wildkeep::test
