#include "wildkeep/core/text.hpp"

#include <fmt/core.h>

#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace wildkeep {

namespace {

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text, auto... base) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, base...);
    if (error != std::errc{} || stop != end) {
        return std::nullopt;
    }
    return number;
}

/// Controls, line separators and direction overrides.
bool steers_a_terminal(std::int32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

const std::uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
}

/// Edits that turn one word into the other, a swap of neighbours counting as one.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replace = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, replace});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lowered{text};
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lowered;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + separator.size(), text.size()));
    return part;
}

std::optional<std::int64_t> parse_integer(std::string_view text, int base) {
    return parse_whole_text<std::int64_t>(text, base);
}

std::optional<double> parse_number(std::string_view text) {
    const std::optional<double> number = parse_whole_text<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

Utf8Character take_character(std::string_view& text) {
    const Utf8Character character = first_character(text);
    text.remove_prefix(character.bytes.size());
    return character;
}

Utf8Character first_character(std::string_view text) {
    std::size_t end = 0;
    UChar32 code = 0;
    U8_NEXT(bytes_of(text), end, text.size(), code); // NOLINT(bugprone-inc-dec-in-conditions): it is in ICU's macro.
    return {text.substr(0, end), code};
}

Utf8Character last_character(std::string_view text) {
    auto start = static_cast<std::int32_t>(text.size());
    UChar32 code = 0;
    U8_PREV(bytes_of(text), 0, start, code);
    return {text.substr(start), code};
}

std::size_t count_characters(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); });
}

std::string_view truncated(std::string_view text, std::size_t size) {
    auto end = static_cast<std::int32_t>(std::min(size, text.size()));
    if (size < text.size()) {
        U8_SET_CP_START(bytes_of(text), 0, end);
    }
    return text.substr(0, end);
}

std::vector<std::string_view> split_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().size())) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    }
    return lines;
}

bool is_word(std::string_view text) {
    constexpr std::size_t longest = 64;
    return !text.empty() && text.size() <= longest &&
           lower_case(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string::npos;
}

std::string plain_text(std::string_view text) {
    const auto is_printable_ascii = [](char letter) { return letter >= ' ' && letter <= '~'; };
    std::string plain{text.begin(), std::ranges::find_if_not(text, is_printable_ascii)};
    text.remove_prefix(plain.size());
    while (!text.empty()) {
        const Utf8Character character = take_character(text);
        plain += !character.is_valid() ? "\uFFFD" : steers_a_terminal(character.code) ? " " : character.bytes;
    }
    return plain;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_word = 100;
    if (word.size() > longest_word) {
        return {};
    }
    const std::string lowered = lower_case(word);
    std::size_t nearest = std::clamp<std::size_t>(word.size() / 3, 1, 3) + 1;
    std::string_view best;
    for (const std::string_view candidate : candidates) {
        if (candidate.size() >= word.size() + nearest || word.size() >= candidate.size() + nearest) {
            continue;
        }
        const std::size_t distance = edit_distance(lowered, lower_case(candidate));
        if (distance < nearest && distance < word.size() && candidate != word) {
            nearest = distance;
            best = candidate;
        }
    }
    return best.empty() ? std::string{} : fmt::format("; did you mean \"{}\"?", best);
}

} // namespace wildkeep
