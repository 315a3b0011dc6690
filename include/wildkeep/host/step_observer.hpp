// How a recording gets to see every step of the simulation.
#pragma once

#include "wildkeep/world/input.hpp"

#include <span>

namespace wildkeep {

class World;

class StepObserver {
public:
    virtual ~StepObserver() = default;

    /// The world is between two ticks. The observer may empty its caches, and changes nothing else.
    virtual void before_step(World& world, std::span<const Input> inputs) = 0;

    /// The world still holds the tick's changes and events.
    virtual void after_step(const World& world, std::span<const Input> inputs, std::span<const Outcome> outcomes) = 0;
};

} // namespace wildkeep
