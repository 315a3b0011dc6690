// The inputs gathered for the next tick, each with whoever waits for its outcome.
#pragma once

#include "wildkeep/host/step_observer.hpp"
#include "wildkeep/sim/step.hpp"

#include <functional>
#include <utility>
#include <vector>

namespace wildkeep::host {

class InputQueue {
public:
    using Listener = std::move_only_function<void(Outcome)>;

    void submit(Input input, Listener listener = {}) {
        inputs_.push_back(std::move(input));
        listeners_.push_back(std::move(listener));
    }

    /// For a new catalog, so that all the events of a tick are about the same one.
    void submit_first(Input input, Listener listener) {
        inputs_.insert(inputs_.begin(), std::move(input));
        listeners_.insert(listeners_.begin(), std::move(listener));
    }

    /// Steps the world. What a listener submits is for the tick after.
    void run(World& world, PhaseTimer* phases, StepObserver* observer = nullptr) {
        const std::vector<Input> inputs = std::exchange(inputs_, {});
        if (observer != nullptr) {
            observer->before_step(world, inputs);
            lap(phases, "recording");
        }
        std::vector<Outcome> outcomes = step(world, inputs, phases);
        if (observer != nullptr) {
            observer->after_step(world, inputs, outcomes);
            lap(phases, "recording");
        }
        announce(std::move(outcomes));
    }

    /// For when no more ticks will run.
    void refuse_all(const Failure& failure) {
        announce(std::vector<Outcome>(std::exchange(inputs_, {}).size(), std::unexpected{failure}));
    }

private:
    void announce(std::vector<Outcome> outcomes) {
        std::vector<Listener> listeners = std::exchange(listeners_, {});
        for (std::size_t i = 0; i < listeners.size(); ++i) {
            if (listeners[i]) {
                listeners[i](std::move(outcomes[i]));
            }
        }
    }

    std::vector<Input> inputs_;
    std::vector<Listener> listeners_;
};

} // namespace wildkeep::host
