#include "authoring/rewrite/value_formatter.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace wildkeep::authoring {

namespace {

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

/// A control, or a line break to YAML 1.1.
bool must_be_escaped(std::int32_t code) {
    return (code >= 0 && code < ' ') || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 ||
           code == 0xfeff;
}

bool is_printable(std::string_view text, bool over_lines = false) {
    while (!text.empty()) {
        if (const std::int32_t code = take_character(text).code;
            must_be_escaped(code) && !(over_lines && code == '\n')) {
            return false;
        }
    }
    return true;
}

std::string escaped_text(std::string_view text, bool over_lines = false) {
    std::string out;
    while (!text.empty()) {
        const auto [bytes, code] = take_character(text);
        if (code == '\n') {
            out += over_lines ? "\n" : "\\n";
        } else if (must_be_escaped(code)) {
            out += code == '\t' ? "\\t" : fmt::format("\\u{:04X}", code);
        } else {
            out += code == '"' || code == '\\' ? "\\" : "";
            out += bytes;
        }
    }
    return out;
}

/// Errs towards quotes, so that tools which follow YAML 1.1 read the same.
bool is_safe_plain(std::string_view text, bool in_flow) {
    constexpr auto reserved =
        std::to_array<std::string_view>({"true", "false", "null", "yes", "no", "on", "off", "inf", "infinity", "nan"});
    const auto first = static_cast<unsigned char>(text.empty() ? ' ' : text.front());
    return (std::isalpha(first) != 0 || first == '_' || first >= 0xc3) && is_printable(text) && !text.ends_with(' ') &&
           !text.ends_with(':') && !text.contains(": ") && !text.contains(" #") && !text.contains('"') &&
           (!in_flow || text.find_first_of(",[]{}:?") == no_position) &&
           std::ranges::find(reserved, lower_case(text)) == reserved.end();
}

std::string single_quoted(std::string_view text) {
    std::string out = "'";
    for (const char letter : text) {
        out.append(letter == '\'' ? 2 : 1, letter);
    }
    return out + "'";
}

std::string toml_text(std::string_view text, std::string_view like) {
    const bool over_lines = text.contains('\n');
    const std::string_view opening_break =
        over_lines || like.substr(std::min<std::size_t>(3, like.size())).starts_with('\n') ? "\n" : "";
    if (like.starts_with("'''") && is_printable(text, /*over_lines=*/true) && !text.contains('\'')) {
        return fmt::format("'''{}{}'''", opening_break, text);
    }
    if (like.starts_with(R"(""")")) {
        return fmt::format(R"("""{}{}""")", opening_break, escaped_text(text, /*over_lines=*/true));
    }
    return like.starts_with('\'') && is_printable(text) && !text.contains('\'') ? fmt::format("'{}'", text)
                                                                                : '"' + escaped_text(text) + '"';
}

/// Rows of tiles are a picture, so they go one to a line however short they are.
bool holds_rows(const Node& node) {
    return (node.key == "tiles" && !node.children.empty()) || std::ranges::any_of(node.children, holds_rows);
}

/// Breaks at single spaces, which folding puts back.
std::string folded_lines(std::string_view text, std::size_t width) {
    std::string out{text};
    for (std::size_t start = 0; start + width < out.size();) {
        const std::size_t space = out.rfind(' ', start + width);
        start = space != no_position && space > start ? space : out.find(' ', start + width);
        if (start == no_position) {
            break;
        }
        out[start++] = '\n';
    }
    return out;
}

} // namespace

std::string ValueFormatter::scalar(const Node& node, bool in_flow, std::string_view like) const {
    if (node.kind == Node::Kind::null) {
        if (formatting_.format == Format::toml) {
            throw SyntaxError{0, "TOML cannot hold a null in a list"};
        }
        return "null";
    }
    if (node.kind == Node::Kind::boolean) {
        return node.integer != 0 ? "true" : "false";
    }
    if (node.kind != Node::Kind::string) {
        const std::string digits =
            node.kind == Node::Kind::integer ? std::to_string(node.integer) : fmt::format("{}", node.number);
        return digits + (like.ends_with(".0") && parse_integer(digits) ? ".0" : "");
    }
    if (formatting_.format == Format::toml) {
        return toml_text(node.text, like);
    }
    if (formatting_.format == Format::yaml && like.starts_with('\'') && is_printable(node.text)) {
        return single_quoted(node.text);
    }
    const bool plain =
        formatting_.format == Format::yaml && !like.starts_with('"') && is_safe_plain(node.text, in_flow);
    return plain ? node.text : '"' + escaped_text(node.text) + '"';
}

std::string ValueFormatter::key(std::string_view name, std::string_view like) const {
    if (formatting_.format == Format::toml && !name.empty() && std::ranges::all_of(name, is_word_letter)) {
        return std::string{name};
    }
    return scalar(text_node(name), /*in_flow=*/true, like.substr(0, 1));
}

std::string ValueFormatter::head(std::string_view name, std::string_view like) const {
    return key(name, like) + (formatting_.format == Format::toml ? " = " : ": ");
}

std::string ValueFormatter::on_one_line(const Node& node) const {
    const bool is_table = node.kind == Node::Kind::table;
    if (!is_table && node.kind != Node::Kind::list) {
        return scalar(node, /*in_flow=*/true);
    }
    std::string inside;
    for (const Node& child : node.children) {
        inside += inside.empty() ? "" : ", ";
        inside += is_table ? head(child.key, node.key == "legend" ? "\"" : "") : "";
        inside += on_one_line(child);
    }
    const std::string_view padding = formatting_.padded_braces && !inside.empty() ? " " : "";
    return is_table ? fmt::format("{{{0}{1}{0}}}", padding, inside) : fmt::format("[{}]", inside);
}

std::string ValueFormatter::deeper(std::string_view margin) const {
    return std::string{margin} + std::string(formatting_.indent, formatting_.tabs ? '\t' : ' ');
}

std::string ValueFormatter::spread(bool is_table, std::span<const std::string> entries, std::string_view margin) const {
    std::string out = is_table ? "{\n" : "[\n";
    for (const std::string& entry : entries) {
        const bool comma = &entry != &entries.back() || formatting_.format == Format::toml;
        out += fmt::format("{}{}{}\n", deeper(margin), entry, comma ? "," : "");
    }
    return out + std::string{margin} + (is_table ? "}" : "]");
}

std::string ValueFormatter::bracketed(const Node& node, std::string_view margin, std::size_t column) const {
    std::string line = on_one_line(node);
    const bool is_table = node.kind == Node::Kind::table;
    const bool can_break = formatting_.format == Format::json || (formatting_.format == Format::toml && !is_table);
    if (node.children.empty() || !can_break || (column + line.size() < widest_line && !holds_rows(node))) {
        return line;
    }
    const std::string inner = deeper(margin);
    std::vector<std::string> entries;
    entries.reserve(node.children.size());
    for (const Node& child : node.children) {
        const std::string start = is_table ? head(child.key) : "";
        entries.push_back(start + bracketed(child, inner, inner.size() + start.size()));
    }
    return spread(is_table, entries, margin);
}

std::string ValueFormatter::yaml_text(std::string_view text, bool folded, std::size_t column, std::size_t step) {
    constexpr std::size_t narrowest = 40;
    const std::string_view body = text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0));
    const std::string_view last_line = body.substr(body.rfind('\n') + 1);
    if (trimmed(last_line).empty() || body.starts_with('\n') || !is_printable(body, /*over_lines=*/true) || step > 9) {
        return {};
    }
    folded = folded && !body.contains('\n') && !body.contains("  ") && trimmed(body) == body;
    const std::string lines =
        folded ? folded_lines(body, widest_line - std::min(column + step, widest_line - narrowest)) : std::string{body};
    std::string out = fmt::format("{}{}{}", folded ? '>' : '|', body.starts_with(' ') ? std::to_string(step) : "",
                                  text.ends_with('\n') ? "" : "-");
    for (std::string_view line : split_lines(lines)) {
        line.remove_suffix(line.ends_with('\n') ? 1 : 0);
        out += fmt::format("\n{}{}", std::string(line.empty() ? 0 : column + step, ' '), line);
    }
    return out;
}

bool ValueFormatter::wants_block(const Node& node, std::size_t column) const {
    const bool lists_tables =
        node.kind == Node::Kind::list &&
        std::ranges::any_of(node.children, [](const Node& entry) { return entry.kind == Node::Kind::table; });
    return lists_tables || holds_rows(node) || column + node.key.size() + 2 + on_one_line(node).size() > widest_line;
}

std::string ValueFormatter::yaml_tail(const Node& node, std::size_t column, bool of_key,
                                      std::optional<Piece::Shape> like) const {
    if (node.kind != Node::Kind::table && node.kind != Node::Kind::list) {
        const std::string lines =
            node.text.contains('\n') ? yaml_text(node.text, false, column, formatting_.indent) : "";
        return " " + (lines.empty() ? scalar(node, /*in_flow=*/false) : lines);
    }
    const bool as_block =
        like == Piece::Shape::flow ? holds_rows(node) : like == Piece::Shape::block || wants_block(node, column);
    if (node.children.empty() || !as_block) {
        return " " + on_one_line(node);
    }
    if (!of_key) {
        return yaml_block(node, column + 2).substr(column + 1);
    }
    const bool level = node.kind == Node::Kind::list && !formatting_.indented_dashes;
    return "\n" + yaml_block(node, column + (level ? 0 : formatting_.indent));
}

std::string ValueFormatter::yaml_block(const Node& node, std::size_t column) const {
    const bool is_table = node.kind == Node::Kind::table;
    std::string out;
    for (const Node& child : node.children) {
        out += out.empty() ? "" : "\n";
        out.append(column, ' ');
        if (node.key == "tiles" && !is_table && child.is_scalar()) {
            out += "- " + scalar(child, /*in_flow=*/false, "\"");
        } else {
            out += is_table ? key(child.key, node.key == "legend" ? "\"" : "") + ":" : "-";
            out += yaml_tail(child, column, is_table);
        }
    }
    return out;
}

} // namespace wildkeep::authoring
