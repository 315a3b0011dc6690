// Catch2, whether the system has version 2 or 3.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>
#include <string_view>

namespace wildkeep::test {

/// A matcher for CHECK_THAT: the text holds `part`.
inline auto mentions(std::string_view part) {
#if __has_include(<catch2/catch_all.hpp>)
    return Catch::Matchers::ContainsSubstring(std::string{part});
#else
    return Catch::Matchers::Contains(std::string{part});
#endif
}

} // namespace wildkeep::test
