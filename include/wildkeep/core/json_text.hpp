// Any JSON value, kept as its text.
#pragma once

#include <string>

namespace wildkeep {

/// How many tables or lists may lie one inside another in a value that scripts store, send or are given.
inline constexpr int deepest_json = 16;

struct JsonText {
    std::string text = "null"; ///< Always valid.

    friend bool operator==(const JsonText&, const JsonText&) = default;
};

} // namespace wildkeep
