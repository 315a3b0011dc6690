// Where each value stands in a file's text. The parsers do not tell, so these scanners do. They see only text that
// has parsed and that ends in a line feed, and what is made of their findings is parsed again.
#pragma once

#include "authoring/documents.hpp"

namespace wildkeep::authoring {

inline constexpr std::size_t no_position = std::string_view::npos;

/// A value, with the key or dash that brings it in.
struct Piece {
    enum class Shape : std::uint8_t {
        scalar,
        block_text, ///< YAML's | and >.
        alias,
        flow,   ///< In brackets or braces.
        block,  ///< By indentation.
        opaque, ///< A form that can be replaced, but not edited.
    };

    Shape shape = Shape::scalar;
    bool is_table = false;
    std::size_t start = 0;           ///< Of its key or dash, else of the value.
    std::size_t head_end = 0;        ///< Just after the colon or dash.
    std::size_t begin = 0;           ///< Of the value, after any anchor or tag.
    std::size_t end = 0;             ///< For a block, that of its last line.
    std::size_t comma = no_position; ///< The one after it.
    std::string key;
    std::vector<std::string> inner_keys; ///< The rest of a dotted key in a TOML inline table.
    std::string_view anchor;
    std::vector<Piece> children;
};

/// How a file is written, so that what is added looks like the rest.
struct Formatting {
    Format format = Format::yaml;
    std::size_t indent = 2;
    bool tabs = false;
    bool padded_braces = true;
    bool indented_dashes = true;
};

/// Its functions throw SyntaxError at a form that they do not follow.
class TextScanner {
public:
    TextScanner(std::string_view whole, Format format);

    /// The whole of a YAML or JSON file. An empty one gives an empty scalar at its end.
    Piece document();

    /// A scalar, or a list or table in brackets. `in_flow` is whether it is within one.
    void value(Piece& piece, bool in_flow);

    /// A TOML key, by its parts.
    std::vector<std::string> dotted_key();

    /// Passes over white space and comments.
    void skip_trivia();

    [[nodiscard]] char peek() const { return at < text.size() ? text[at] : '\0'; }
    [[nodiscard]] std::size_t line_start(std::size_t position) const;
    [[nodiscard]] std::size_t line_end(std::size_t position) const;
    [[nodiscard]] std::size_t column(std::size_t position) const { return position - line_start(position); }
    [[nodiscard]] bool starts_line(std::size_t position) const;
    [[nodiscard]] int line_number(std::size_t position) const;

    std::string_view text;
    std::size_t at = 0;
    Formatting formatting;
    std::vector<std::size_t> comments; ///< Where each starts, in order.

private:
    [[nodiscard]] SyntaxError unfollowed() const;
    [[nodiscard]] bool blank_at(std::size_t position) const;
    [[nodiscard]] bool at_marker() const;
    [[nodiscard]] bool at_dash() const;
    [[nodiscard]] std::size_t quote_end(std::size_t start) const;
    [[nodiscard]] std::size_t plain_end(std::size_t start, bool in_flow) const;
    [[nodiscard]] std::size_t colon_of_key() const;
    [[nodiscard]] std::string key_between(std::size_t begin, std::size_t end) const;

    void properties(Piece& piece);
    void flow(Piece& piece);
    void flow_member(Piece& table, Piece& member);
    void yaml_value(Piece& piece, std::ptrdiff_t parent_column, bool of_key);
    void yaml_block(Piece& piece);
    void yaml_lines(Piece& piece, std::ptrdiff_t parent_column);

    bool saw_braces_ = false;
};

} // namespace wildkeep::authoring
