// Text for a player, with the styles and links that each kind of client shows in its own way.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wildkeep/core/enum_names.hpp"

namespace wildkeep {

enum class Style : std::uint8_t { plain, title, exit, item, npc, player, weather, detail, warning, dim, map };
constexpr auto names_of(Style /*style*/) {
    return name_list({"plain", "title", "exit", "item", "npc", "player", "weather", "detail", "warning", "dim", "map"});
}

struct Span {
    std::string text; ///< May hold line feeds. Spans in Style::map are a picture, which must not be wrapped.
    Style style = Style::plain;
    std::string command; ///< What a click on it types, if anything.
    std::string color;   ///< "#rrggbb", in place of the style's own.

    friend bool operator==(const Span&, const Span&) = default;
};

struct Prose {
    std::vector<Span> spans;

    /// Joins the last span where that looks the same.
    Prose& add(std::string_view text, Style style = Style::plain, std::string_view command = {},
               std::string_view color = {});
    Prose& add(const Prose& more);

    /// Without styles or links.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool is_one_plain_line() const;

    friend bool operator==(const Prose&, const Prose&) = default;
};

/// "#rrggbb", in either case.
bool is_color(std::string_view text);

/// `plain_text` for every span, but line feeds stay.
Prose plain_prose(Prose prose);

} // namespace wildkeep
