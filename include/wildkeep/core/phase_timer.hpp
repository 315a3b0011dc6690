// How code that may see no clock has its phases timed.
#pragma once

#include <string_view>

namespace wildkeep {

class PhaseTimer {
public:
    virtual ~PhaseTimer() = default;

    /// The phase of that name, a literal, has just ended.
    virtual void lap(std::string_view phase) = 0;
};

inline void lap(PhaseTimer* phases, std::string_view phase) {
    if (phases != nullptr) {
        phases->lap(phase);
    }
}

} // namespace wildkeep
