// Colours and links inside a description's text.
#include "content/descriptions/descriptions.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <array>
#include <fmt/ranges.h>

namespace wildkeep::content {

namespace {

constexpr auto markup_color_names = std::to_array<std::string_view>(
    {"red", "green", "yellow", "blue", "magenta", "cyan", "white", "grey", "orange", "brown"});
constexpr std::array<std::string_view, markup_color_names.size()> markup_color_values{
    "#e05555", "#55c055", "#e0d055", "#6088e8", "#d070d0", "#55c8d0", "#ffffff", "#999999", "#e89840", "#a87848"};

std::string markup_color(std::string_view name, const Value& where) {
    std::string wanted = lower_case(name);
    if (const auto* found = std::ranges::find(markup_color_names, wanted); found != markup_color_names.end()) {
        return std::string{markup_color_values.at(found - markup_color_names.begin())};
    }
    if (wanted.size() == 7 && wanted.starts_with('#') &&
        wanted.find_first_not_of("0123456789abcdef", 1) == std::string::npos) {
        return wanted;
    }
    where.error("the colour {} must be #rrggbb or one of {}", in_quotes(name), fmt::join(markup_color_names, ", "));
    return {};
}

/// A link runs with the role of whoever clicks it, so a builder could otherwise borrow an administrator's.
std::string markup_command(std::string_view command, const Value& where) {
    std::string plain{trimmed(plain_text(command))};
    if (plain.empty() || plain.starts_with('.') || plain.starts_with('@')) {
        where.error("a link must send a player's command, not {}", in_quotes(command));
        return {};
    }
    return plain;
}

} // namespace

Prose read_marked_text(const Value& value, Style style) {
    constexpr std::string_view color_mark = "{color:";
    constexpr std::string_view send_mark = "{send:";
    const std::string whole = value.text().value_or("");
    std::string_view text = trimmed(whole);
    Prose prose;
    for (std::size_t brace = text.find('{'); brace != std::string_view::npos; brace = text.find('{')) {
        prose.add(text.substr(0, brace), style);
        text.remove_prefix(brace);
        const bool is_link = text.starts_with(send_mark);
        if (!is_link && !text.starts_with(color_mark)) {
            prose.add("{", style);
            text.remove_prefix(1);
            continue;
        }
        const std::string_view mark = is_link ? send_mark : color_mark;
        const std::size_t end = text.find_first_of("{}", 1);
        const std::size_t bar = text.substr(0, end).find('|');
        if (end == std::string_view::npos || text[end] != '}' || bar == std::string_view::npos) {
            value.error("{} must have the form {}...|words}}, with no braces inside", in_quotes(text.substr(0, end)),
                        mark);
            break;
        }
        const std::string_view argument = trimmed(text.substr(mark.size(), bar - mark.size()));
        const std::string_view words = text.substr(bar + 1, end - bar - 1);
        if (is_link) {
            prose.add(words, style, markup_command(argument, value));
        } else {
            prose.add(words, style, {}, markup_color(argument, value));
        }
        text.remove_prefix(end + 1);
    }
    prose.add(text, style);
    return plain_prose(std::move(prose));
}

} // namespace wildkeep::content
