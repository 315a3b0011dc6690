// Checks on what reading a file reports.
#pragma once

#include "support/test.hpp"
#include "wildkeep/document/diagnostic.hpp"

namespace wildkeep::test {

/// A file with one mistake in it.
struct Mistake {
    std::string text;
    int line = 1;
    std::string part; ///< Of the message.
};

/// Checks that there is exactly one diagnostic, which starts with `place`, such as "a.toml:3: error", and holds `part`.
inline void check_only(const document::Diagnostics& diagnostics, std::string_view place, std::string_view part) {
    const std::string text = describe_all(diagnostics);
    INFO(text);
    CHECK(diagnostics.size() == 1);
    CHECK(text.substr(0, place.size()) == place);
    CHECK_THAT(text, mentions(part));
}

} // namespace wildkeep::test
