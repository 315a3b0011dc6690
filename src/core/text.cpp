#include "wildkeep/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace wildkeep {

namespace {

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
    if (error != std::errc{} || stop != end) {
        return std::nullopt;
    }
    return number;
}

bool steers_a_terminal(std::string_view character) {
    const auto between = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    const auto lead = static_cast<unsigned char>(character.front());
    const bool control = lead < 0x20 || lead == 0x7f || between("\xc2\x80", "\xc2\x9f");
    // NOLINTNEXTLINE(misc-misleading-bidirectional): these are the characters to take out
    return control || between("\xe2\x80\xa8", "\xe2\x80\xae") || between("\xe2\x81\xa6", "\xe2\x81\xa9");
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

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole_text<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
    const std::optional<double> number = parse_whole_text<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::size_t utf8_character_size(std::string_view text) {
    if (text.empty()) {
        return 0;
    }
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < size) {
        return 0;
    }
    std::uint32_t point = lead & (0x7fU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((byte & 0xc0) != 0x80) {
            return 0;
        }
        point = (point << 6U) | (byte & 0x3fU);
    }
    const bool overlong = (size == 3 && point < 0x800) || (size == 4 && point < 0x10000);
    const bool surrogate = point >= 0xd800 && point <= 0xdfff;
    return overlong || surrogate || point > 0x10ffff ? 0 : size;
}

std::string plain_text(std::string_view text) {
    const auto is_printable_ascii = [](char letter) { return letter >= ' ' && letter <= '~'; };
    std::string plain{text.begin(), std::ranges::find_if_not(text, is_printable_ascii)};
    text.remove_prefix(plain.size());
    while (!text.empty()) {
        const std::size_t size = utf8_character_size(text);
        const std::string_view character = text.substr(0, size);
        if (size == 0) {
            plain += "\uFFFD";
        } else {
            plain += steers_a_terminal(character) ? " " : character;
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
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
