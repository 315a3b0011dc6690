// How code that may see no clock has its phases timed.
#pragma once

#include <string_view>

namespace wildkeep {

class Laps {
public:
    virtual ~Laps() = default;

    /// The phase of that name, a literal, has just ended.
    virtual void lap(std::string_view phase) = 0;
};

inline void lap(Laps* laps, std::string_view phase) {
    if (laps != nullptr) {
        laps->lap(phase);
    }
}

} // namespace wildkeep
