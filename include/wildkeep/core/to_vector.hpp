// What C++23 spells `range | views::transform(make) | ranges::to<vector>()`, which GCC 12 lacks.
#pragma once

#include <functional>
#include <ranges>
#include <vector>

namespace wildkeep {

template <typename T, std::ranges::sized_range Range, typename Make>
std::vector<T> to_vector(Range&& range, Make make) {
    std::vector<T> made;
    made.reserve(std::ranges::size(range));
    for (auto&& element : std::forward<Range>(range)) {
        made.emplace_back(std::invoke(make, element));
    }
    return made;
}

} // namespace wildkeep
