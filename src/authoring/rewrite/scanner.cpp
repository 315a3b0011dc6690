#include "authoring/rewrite/scanner.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::authoring {

TextScanner::TextScanner(std::string_view whole, Format format) : text(whole), formatting{.format = format} {
    for (std::size_t line = 0; line < text.size(); line = line_end(line) + 1) {
        const std::size_t first = text.find_first_not_of(" \t", line);
        if (first > line && text[first] != '\n' && text[first] != '#' && text[first] != '*') {
            formatting.indent = std::clamp<std::size_t>(first - line, format == Format::yaml ? 2 : 1, 8);
            formatting.tabs = format != Format::yaml && text[line] == '\t';
            break;
        }
    }
}

std::size_t TextScanner::line_start(std::size_t position) const {
    return position == 0 ? 0 : text.rfind('\n', position - 1) + 1;
}

std::size_t TextScanner::line_end(std::size_t position) const {
    return std::min(text.find('\n', position), text.size());
}

bool TextScanner::starts_line(std::size_t position) const {
    const std::size_t before = position == 0 ? no_position : text.find_last_not_of(" \t", position - 1);
    return before == no_position || text[before] == '\n';
}

int TextScanner::line_number(std::size_t position) const {
    return static_cast<int>(std::ranges::count(text.substr(0, position), '\n')) + 1;
}

SyntaxError TextScanner::unfollowed() const {
    return {line_number(at), "it is written in a form that the server does not rewrite"};
}

bool TextScanner::blank_at(std::size_t position) const {
    return position >= text.size() || text[position] == ' ' || text[position] == '\t' || text[position] == '\n';
}

bool TextScanner::at_marker() const {
    return (text.substr(at).starts_with("---") || text.substr(at).starts_with("...")) && blank_at(at + 3) &&
           column(at) == 0;
}

bool TextScanner::at_dash() const {
    return peek() == '-' && blank_at(at + 1);
}

void TextScanner::skip_trivia() {
    const bool json = formatting.format == Format::json;
    for (at = std::min(text.find_first_not_of(" \t\n", at), text.size()); peek() == (json ? '/' : '#');
         at = std::min(text.find_first_not_of(" \t\n", at), text.size())) {
        if (comments.empty() || comments.back() < at) {
            comments.push_back(at);
        }
        at = text.substr(at).starts_with("/*") ? std::min(text.find("*/", at + 2), text.size() - 2) + 2 : line_end(at);
    }
}

std::size_t TextScanner::quote_end(std::size_t start) const {
    const char quote = text[start];
    const std::string triple(3, quote);
    const bool is_long = formatting.format == Format::toml && text.substr(start).starts_with(triple);
    for (std::size_t next = start + (is_long ? 3 : 1); next < text.size(); ++next) {
        const bool doubled = formatting.format == Format::yaml && text.substr(next).starts_with("''");
        if (quote == '"' ? text[next] == '\\' : doubled) {
            ++next;
        } else if (is_long && text.substr(next).starts_with(triple)) {
            return text.find_first_not_of(quote, next);
        } else if (!is_long && text[next] == quote) {
            return next + 1;
        }
    }
    throw unfollowed();
}

/// Of a scalar with no quotes, as far as it goes on this line.
std::size_t TextScanner::plain_end(std::size_t start, bool in_flow) const {
    const bool yaml = formatting.format == Format::yaml;
    const std::string_view enders = !yaml ? "\n,]}#/" : in_flow ? "\n,[]{}" : "\n";
    std::size_t end = start;
    for (std::size_t next = start; next < text.size() && !enders.contains(text[next]); ++next) {
        if (yaml && ((text[next] == '#' && next > start && blank_at(next - 1)) ||
                     (text[next] == ':' && (blank_at(next + 1) || enders.contains(text[next + 1]))))) {
            break;
        }
        end = blank_at(next) ? end : next + 1;
    }
    return end;
}

std::string TextScanner::key_between(std::size_t begin, std::size_t end) const {
    const std::string_view written = trimmed(text.substr(begin, end - begin));
    if (!written.starts_with('"') && !written.starts_with('\'')) {
        return std::string{written};
    }
    const std::string_view inside = written.substr(1, written.size() - 2);
    if (!inside.contains('\\') && !inside.contains('\'')) {
        return std::string{inside};
    }
    Diagnostics unused;
    const std::string sample =
        formatting.format == Format::toml ? fmt::format("{} = 1", written) : fmt::format("{{{}: 1}}", written);
    const std::optional<Node> table = parse_document(sample, formatting.format, Report{"", unused});
    if (!table || table->children.empty()) {
        throw unfollowed();
    }
    return table->children.front().key;
}

std::vector<std::string> TextScanner::dotted_key() {
    std::vector<std::string> parts;
    while (true) {
        at = text.find_first_not_of(" \t", at);
        const std::size_t end = peek() == '"' || peek() == '\'' ? quote_end(at) : text.find_first_of(" \t.=]\n", at);
        parts.push_back(key_between(at, end));
        at = text.find_first_not_of(" \t", end);
        if (peek() != '.') {
            return parts;
        }
        ++at;
    }
}

/// A YAML value's anchor and tag.
void TextScanner::properties(Piece& piece) {
    while (formatting.format == Format::yaml && (peek() == '&' || peek() == '!')) {
        const std::size_t end = text.find_first_of(" \t\n,]}", at);
        piece.anchor = peek() == '&' ? text.substr(at + 1, end - at - 1) : piece.anchor;
        at = end;
        piece.begin = end;
        skip_trivia();
    }
}

void TextScanner::value(Piece& piece, bool in_flow) {
    properties(piece);
    piece.begin = at;
    if (peek() == '[' || peek() == '{') {
        flow(piece);
    } else if (peek() == '"' || peek() == '\'') {
        at = quote_end(at);
    } else {
        piece.shape = peek() == '*' ? Piece::Shape::alias : Piece::Shape::scalar;
        std::size_t end = plain_end(at, in_flow);
        // Within brackets, YAML's plain text runs on over lines.
        for (at = end; in_flow && formatting.format == Format::yaml && end > piece.begin; at = end) {
            skip_trivia();
            if (plain_end(at, in_flow) == at) {
                break;
            }
            end = plain_end(at, in_flow);
        }
        at = end;
    }
    piece.end = at;
}

void TextScanner::flow_member(Piece& table, Piece& member) {
    if (formatting.format == Format::toml) {
        const std::vector<std::string> parts = dotted_key();
        member.key = parts.front();
        member.inner_keys.assign(parts.begin() + 1, parts.end());
        if (parts.size() > 1 && std::ranges::count(table.children, member.key, &Piece::key) > 0) {
            table.shape = Piece::Shape::opaque;
        }
    } else {
        value(member, /*in_flow=*/true);
        member.key = key_between(member.begin, member.end);
        skip_trivia();
    }
    if (peek() != ':' && peek() != '=') {
        table.shape = Piece::Shape::opaque;
        return;
    }
    member.head_end = ++at;
    skip_trivia();
    value(member, /*in_flow=*/true);
    table.shape = member.begin == member.end ? Piece::Shape::opaque : table.shape;
}

void TextScanner::flow(Piece& piece) {
    piece.shape = Piece::Shape::flow;
    piece.is_table = peek() == '{';
    ++at;
    if (piece.is_table && peek() != '\n' && peek() != '}' && !std::exchange(saw_braces_, true)) {
        formatting.padded_braces = peek() == ' ';
    }
    for (skip_trivia(); peek() != ']' && peek() != '}'; skip_trivia()) {
        Piece child{.start = at, .head_end = at};
        piece.is_table ? flow_member(piece, child) : value(child, /*in_flow=*/true);
        skip_trivia();
        if (peek() == ',' || peek() == ':') {
            piece.shape = peek() == ':' ? Piece::Shape::opaque : piece.shape; // [key: value]
            child.comma = at++;
        } else if (peek() != ']' && peek() != '}') {
            throw unfollowed();
        }
        piece.children.push_back(std::move(child));
    }
    ++at;
}

/// The position of the colon, if a key of a YAML block starts here.
std::size_t TextScanner::colon_of_key() const {
    if (std::string_view{"[{|>"}.contains(peek()) || at_dash()) {
        return no_position;
    }
    if (peek() == '?' && blank_at(at + 1)) {
        throw unfollowed();
    }
    const std::size_t end = peek() == '"' || peek() == '\'' ? quote_end(at) : plain_end(at, /*in_flow=*/false);
    const std::size_t colon = text.find_first_not_of(" \t", end);
    return colon < line_end(at) && text[colon] == ':' && blank_at(colon + 1) ? colon : no_position;
}

void TextScanner::yaml_block(Piece& piece) {
    piece.shape = Piece::Shape::block;
    piece.is_table = !at_dash();
    piece.begin = at;
    const std::size_t indent = column(at);
    while (at < text.size() && !at_marker() && column(at) == indent && piece.is_table != at_dash()) {
        Piece child{.start = at};
        const std::size_t mark = piece.is_table ? colon_of_key() : at;
        if (mark == no_position || peek() == '&' || peek() == '!' || peek() == '*') {
            throw unfollowed();
        }
        child.key = key_between(at, mark);
        at = mark + 1;
        child.head_end = at;
        yaml_value(child, static_cast<std::ptrdiff_t>(indent), piece.is_table);
        piece.end = line_end(child.end);
        piece.children.push_back(std::move(child));
        skip_trivia();
    }
}

/// Takes in the lines that carry a scalar on: those that are indented further than its parent.
void TextScanner::yaml_lines(Piece& piece, std::ptrdiff_t parent_column) {
    const bool is_plain = piece.shape == Piece::Shape::scalar;
    const std::string_view header = text.substr(piece.begin, piece.end - piece.begin);
    std::ptrdiff_t least = parent_column + 1;
    bool settled = is_plain || header.find_first_of("123456789") != no_position;
    for (std::size_t line = line_end(piece.end) + 1; line < text.size(); line = line_end(line) + 1) {
        const std::size_t first = text.find_first_not_of(' ', line);
        const auto indent = static_cast<std::ptrdiff_t>(first - line);
        if (text[first] == '\n' && (is_plain || !settled || indent <= least)) {
            continue;
        }
        if (indent < least || (is_plain && text[first] == '#')) {
            break;
        }
        least = std::exchange(settled, true) ? least : indent;
        piece.end = is_plain ? plain_end(first, /*in_flow=*/false) : line_end(first);
    }
    at = piece.end;
}

void TextScanner::yaml_value(Piece& piece, std::ptrdiff_t parent_column, bool of_key) {
    piece.begin = at;
    skip_trivia();
    properties(piece);
    const auto indent = static_cast<std::ptrdiff_t>(column(at));
    const bool level_dash = of_key && indent == parent_column && at_dash();
    if (at == text.size() || at_marker() || (starts_line(at) && indent <= parent_column && !level_dash)) {
        piece.end = piece.begin;
    } else if (at_dash() || colon_of_key() != no_position) {
        formatting.indented_dashes = formatting.indented_dashes && !level_dash;
        yaml_block(piece);
    } else if (peek() == '|' || peek() == '>') {
        piece.shape = Piece::Shape::block_text;
        piece.begin = at;
        piece.end = text.find_first_of(" \t\n", at);
        yaml_lines(piece, parent_column);
    } else {
        value(piece, /*in_flow=*/false);
        if (piece.shape == Piece::Shape::scalar && text[piece.begin] != '"' && text[piece.begin] != '\'') {
            yaml_lines(piece, parent_column);
        }
    }
}

Piece TextScanner::document() {
    Piece root;
    for (skip_trivia(); formatting.format == Format::yaml && (peek() == '%' || at_marker()); skip_trivia()) {
        at = peek() == '%' ? line_end(at) : at + 3;
    }
    if (at == text.size()) {
        return {.start = at, .head_end = at, .begin = at, .end = at};
    }
    formatting.format == Format::yaml ? yaml_value(root, -1, /*of_key=*/false) : value(root, /*in_flow=*/false);
    return root;
}

} // namespace wildkeep::authoring
