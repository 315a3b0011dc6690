#include "wildkeep/net/typesetting.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cwchar>
#include <span>
#include <utility>

namespace wildkeep::net {

namespace {

/// One character of a line.
struct Glyph {
    std::string_view bytes;
    const Span* span = nullptr;
    int width = 0;

    [[nodiscard]] bool is_blank() const { return bytes == " "; }
};

using Glyphs = std::span<const Glyph>;

/// Takes one well-formed character.
int character_width(std::string_view character) {
    if (character.size() == 1) {
        return 1;
    }

    // The C library has Unicode's tables, but only in a locale that the rest of the process should not be put in.
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t usual = uselocale(unicode);
    const int width = wcwidth(static_cast<wchar_t>(first_character(character).code));
    uselocale(usual);
    return width < 0 ? 1 : width;
}

constexpr int first_of_cube = 16;

/// The nearest in the cube of the 256 colours, which far more clients know than 24-bit colour.
std::optional<int> palette_number(std::string_view color) {
    constexpr std::array bounds{48U, 115U, 155U, 195U, 235U};
    unsigned rgb = 0;
    if (color.size() != 7 || std::from_chars(color.begin() + 1, color.end(), rgb, 16).ptr != color.end()) {
        return std::nullopt;
    }
    int number = 0;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const auto step = std::ranges::upper_bound(bounds, (rgb >> shift) & 0xffU) - bounds.begin();
        number = number * 6 + static_cast<int>(step);
    }
    return first_of_cube + number;
}

/// The nearest of ANSI's 8 to a colour of that cube. Black would not show, so it becomes the usual colour.
std::string basic_rendition(int number) {
    const int cube = number - first_of_cube;
    const std::array steps{cube / 36, cube / 6 % 6, cube % 6};
    int code = 0;
    for (int bit = 1; const int step : steps) {
        code += step > 0 && step * 3 > std::ranges::max(steps) * 2 ? bit : 0;
        bit *= 2;
    }
    return code > 0 ? fmt::format("3{}", code) : "";
}

std::string graphic_rendition(const Span& span, const Screen& screen) {
    // In the order of Style.
    constexpr std::array<std::string_view, 11> codes{"",   "1;36", "32",   "33",       "35", "1",
                                                     "36", "",     "1;31", "38;5;245", ""};
    const std::optional<int> number = palette_number(span.color);
    if (number) {
        return screen.palette ? fmt::format("38;5;{}", *number) : basic_rendition(*number);
    }
    const std::string_view code = codes.at(std::to_underlying(span.style));
    return std::string{screen.palette || !code.starts_with("38;") ? code : ""};
}

/// Clients give a link's command to their own interpreters, where most punctuation means something.
bool suits_a_link(std::string_view command) {
    return !command.empty() && !command.starts_with('#') && std::ranges::all_of(command, [](char letter) {
        const auto byte = static_cast<unsigned char>(letter);
        return byte >= 0x80 || std::isalnum(byte) != 0 || std::string_view{" -_.,'#"}.contains(letter);
    });
}

void write_character(std::string_view character, const Screen& screen, std::string& out) {
    if (screen.mxp && character == "<") {
        out += "&lt;";
    } else if (screen.mxp && character == ">") {
        out += "&gt;";
    } else if (screen.mxp && character == "&") {
        out += "&amp;";
    } else {
        out += character;
    }
}

/// Closes all that it opens, so that each line stands alone.
void write_row(Glyphs row, const Screen& screen, std::string& out) {
    constexpr std::string_view secure_tag = "\x1b[4z"; // MXP trusts the one tag that follows.
    while (!row.empty()) {
        const Span& span = *row.front().span;
        const std::string rendition = screen.color ? graphic_rendition(span, screen) : "";
        const bool linked = screen.mxp && screen.links && suits_a_link(span.command);
        if (!rendition.empty()) {
            out += fmt::format("\x1b[{}m", rendition);
        }
        if (linked) {
            out += fmt::format(R"({}<send href="{}">)", secure_tag, span.command);
        }
        for (; !row.empty() && row.front().span == &span; row = row.subspan(1)) {
            write_character(row.front().bytes, screen, out);
        }
        if (linked) {
            out += fmt::format("{}</send>", secure_tag);
        }
        if (!rendition.empty()) {
            out += "\x1b[0m";
        }
    }
    out += "\r\n";
}

/// Where a line's later rows start: below its second column if it is a table's, or else below its first word.
int hanging_indent(Glyphs line, int width) {
    int column = 0;
    int blanks = 0;
    int indent = 0;
    for (const Glyph& glyph : line) {
        if (column > width / 2) {
            break;
        }
        if (!glyph.is_blank() && blanks >= 2) {
            indent = column;
        }
        blanks = glyph.is_blank() ? blanks + 1 : 0;
        column += glyph.width;
    }
    return indent;
}

/// How much of `line` goes in `room` columns: up to a blank if there is one, and never nothing.
std::size_t row_length(Glyphs line, int room) {
    std::size_t last_blank = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (i > 0 && line[i].is_blank() && !line[i - 1].is_blank()) {
            last_blank = i;
        }
        room -= line[i].width;
        if (room < 0 && i > 0) {
            return last_blank > 0 ? last_blank : i;
        }
    }
    return line.size();
}

void write_wrapped(Glyphs line, bool quotes, const Screen& screen, std::string& out) {
    if (std::ranges::any_of(line, [](const Glyph& glyph) { return glyph.span->style == Style::map; })) {
        write_row(line, screen, out);
        return;
    }
    const int hang = quotes ? 2 : hanging_indent(line, screen.width);
    int indent = 0;
    do {
        const std::size_t length = row_length(line, screen.width - indent);
        out.append(indent, ' ');
        write_row(line.first(length), screen, out);
        line = Glyphs{std::ranges::find_if_not(line.subspan(length), &Glyph::is_blank), line.end()};
        indent = hang;
    } while (!line.empty());
}

} // namespace

int display_width(std::string_view text) {
    int width = 0;
    while (!text.empty()) {
        width += character_width(take_character(text).bytes);
    }
    return width;
}

void typeset(const protocol::Passage& passage, const Screen& screen, std::string& out) {
    const Prose prose = plain_prose(passage.prose); // Being UTF-8, it has no byte 255 either.
    std::vector<Glyph> line;
    for (const Span& span : prose.spans) {
        for (std::string_view rest = span.text; !rest.empty();) {
            if (const std::string_view character = take_character(rest).bytes; character == "\n") {
                write_wrapped(line, passage.quotes, screen, out);
                line.clear();
            } else {
                line.push_back({character, &span, character_width(character)});
            }
        }
    }
    if (!line.empty()) {
        write_wrapped(line, passage.quotes, screen, out);
    }
}

void typeset_inline(std::string_view text, const Screen& screen, std::string& out) {
    const std::string plain = plain_text(text);
    for (std::string_view rest = plain; !rest.empty();) {
        write_character(take_character(rest).bytes, screen, out);
    }
}

} // namespace wildkeep::net
