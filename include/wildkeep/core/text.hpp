// Handling of people's text: case, numbers, safe display and suggestions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wildkeep {

/// Lowers ASCII letters and leaves all else.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The whole of `text` as a decimal number; empty for anything else, infinities and NaN included.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// The length of the well-formed UTF-8 character that `text` starts with, or 0 if there is none.
std::size_t utf8_character_size(std::string_view text);

/// `text` made safe for one line of a terminal or log: control characters and direction overrides become spaces, and
/// bytes that are not UTF-8 become U+FFFD.
std::string plain_text(std::string_view text);

/// `; did you mean "x"?` for the candidate nearest to `word`, or nothing if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

} // namespace wildkeep
