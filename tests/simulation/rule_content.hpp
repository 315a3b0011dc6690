// The simulated world's own rules: effects, mana, classes, and scripts that count in stores all that they do.
#pragma once

#include "wildkeep/content/load.hpp"

#include <chrono>

namespace wildkeep::test {

/// Of the one schedule.
inline constexpr std::chrono::seconds bell_period = std::chrono::minutes{2};

content::SourceFiles with_own_rules(content::SourceFiles files);

} // namespace wildkeep::test
