// What a Lua pattern will cost. The library matches outside the instruction hook and can backtrack for years, so the
// same search is first rehearsed here, where it can be given up.
#pragma once

#include <cstdint>
#include <string_view>

namespace wildkeep::script {

enum class Search : std::uint8_t { first, substitute, iterate };

struct PatternCost {
    std::int64_t steps = 0; ///< Counting ends soon after `most_steps`.
    std::int64_t matches = 0;
};

PatternCost estimate_cost(Search search, std::string_view subject, std::size_t start, std::string_view pattern,
                          std::int64_t most_steps);

} // namespace wildkeep::script
