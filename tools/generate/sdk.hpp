// What the generators of the TypeScript and C# SDKs share.
#pragma once

#include "generate/generate.hpp"

namespace wildkeep::generate {

inline constexpr std::string_view sdk_heading =
    "// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.\n";

/// "shot_end" gives "ShotEnd".
std::string pascal_case(std::string_view name);

/// "shot_end" gives "ShotEndEvent".
std::string event_type(const Model& event);

std::string quoted_names(const auto& names, std::string_view separator) {
    return join(names, separator, [](std::string_view name) { return fmt::format("\"{}\"", name); });
}

/// How one language reads each type of docs/binary-protocol.md.
struct BinarySyntax {
    std::string_view text;
    std::string_view boolean;
    std::string_view choice; ///< Any `{}` stands for the quoted names.
    std::string_view signed_number;
    std::string_view unsigned_number;
    std::string_view metres; ///< `{}` stands for the number in whole units, here and in `radians`.
    std::string_view radians;
};

/// An expression that reads a field of a binary event. `previous` is one that holds the field before it.
std::string reading_of(const Model& field, std::string_view previous, const BinarySyntax& syntax);

} // namespace wildkeep::generate
