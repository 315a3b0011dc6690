// Handling of people's text: case, numbers, safe display and suggestions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep {

/// Lowers ASCII letters and leaves all else.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text);

/// What stands before the first `separator`, or all if there is none. It is removed from `text`, with the separator.
std::string_view take_until(std::string_view& text, std::string_view separator);

/// The whole of `text` as a number; empty for anything else, infinities and NaN included.
std::optional<std::int64_t> parse_integer(std::string_view text, int base = 10);
std::optional<double> parse_number(std::string_view text);

struct Utf8Character {
    std::string_view bytes;
    std::int32_t code = 0; ///< Negative if the bytes are not UTF-8.

    [[nodiscard]] bool is_valid() const { return code >= 0; }
};

/// These three are for text that is not empty. The first also removes the character from `text`.
Utf8Character take_character(std::string_view& text);
Utf8Character first_character(std::string_view text);
Utf8Character last_character(std::string_view text);

std::size_t count_characters(std::string_view text);

/// As many whole characters from the start of `text` as fit in `size` bytes.
std::string_view truncated(std::string_view text, std::size_t size);

/// Each with its line feed, if it has one.
std::vector<std::string_view> split_lines(std::string_view text);

/// `text` made safe for one line of a terminal or log: control characters and direction overrides become spaces, and
/// bytes that are not UTF-8 become U+FFFD.
std::string plain_text(std::string_view text);

/// Whether it can name a call, a schedule, a message, a storage or an event.
bool is_word(std::string_view text);
inline constexpr std::string_view word_rule = "1 to 64 ASCII letters, digits, _, - and .";

/// `; did you mean "x"?` for the candidate nearest to `word`, or nothing if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

} // namespace wildkeep
