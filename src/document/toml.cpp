#include "document/tree_builder.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <sstream>

namespace wildkeep::document {

namespace {

/// The library looks through all earlier tables for each new one.
constexpr std::size_t max_tables = 100'000;

/// Where the string that opens at `start` stops, just past its closing quote.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const std::string triple(3, quote);
    const bool multiline = text.substr(start).starts_with(triple);
    for (std::size_t at = start + (multiline ? 3 : 1); at < text.size(); ++at) {
        if (quote == '"' && text[at] == '\\') {
            ++at;
        } else if (multiline && text.substr(at).starts_with(triple)) {
            return std::min(text.find_first_not_of(quote, at), text.size());
        } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
            return text[at] == quote ? at + 1 : std::string_view::npos;
        }
    }
    return std::string_view::npos;
}

/// Refuses what toml++ 3.3 would crash on, or take minutes over, in place of reporting it.
class TomlPrecheck {
public:
    explicit TomlPrecheck(std::string_view text) : text_(text) {}

    void run() {
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            if (letter == '#') {
                at_ = text_.find('\n', at_);
            } else if (letter == '"' || letter == '\'') {
                skip_string();
            } else {
                check(letter);
                ++at_;
            }
        }
    }

private:
    [[nodiscard]] int line() const { return static_cast<int>(std::ranges::count(text_.substr(0, at_), '\n')) + 1; }

    void skip_string() {
        const std::size_t end = end_of_string(text_, at_);
        if (end == std::string_view::npos) {
            throw SyntaxError{line(), "invalid TOML: a quote opens on this line and is never closed"};
        }
        at_ = end;
    }

    void check(char letter) {
        if (static_cast<unsigned char>(letter) >= 0x80) {
            const std::string_view character = first_character(text_.substr(at_)).bytes;
            throw SyntaxError{
                line(), fmt::format("invalid TOML: {} may stand only in quotes or in a comment", in_quotes(character))};
        }
        if (letter == '[' && depth_ == 0 && !in_value_) {
            check_header();
        }
        if (letter == '[' || letter == '{') {
            ++depth_;
        } else if ((letter == ']' || letter == '}') && depth_ > 0) {
            --depth_;
        }
        if (letter == '=' && dots_ > 0) {
            count_table();
        } else if (letter == ',' && ++commas_ > max_values) {
            throw too_many_values(line());
        }
        in_value_ = letter == '=' || (in_value_ && (letter != '\n' || depth_ > 0));
        if (letter == '.') {
            ++dots_;
        } else if (letter == '\n' || letter == '=' || letter == ',') {
            dots_ = 0;
        }
        if (depth_ > max_nesting || dots_ > max_nesting) {
            throw nested_too_deeply(line());
        }
    }

    void check_header() {
        const std::size_t name = text_.find_first_not_of(" \t", at_ + (text_.substr(at_).starts_with("[[") ? 2 : 1));
        const char first = name != std::string_view::npos ? text_[name] : '\n';
        if (std::isalnum(static_cast<unsigned char>(first)) == 0 && !std::string_view{"_-\"'"}.contains(first)) {
            throw SyntaxError{line(), "invalid TOML: a table's name must follow the bracket"};
        }
        count_table();
    }

    void count_table() {
        if (++tables_ > max_tables) {
            throw SyntaxError{
                line(),
                fmt::format("the file holds more than the limit of {} table headers and dotted keys", max_tables)};
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::size_t dots_ = 0;
    std::size_t tables_ = 0;
    std::size_t commas_ = 0;
    bool in_value_ = false;
};

Node scalar_of(const toml::node& source, int line) {
    if (const auto* text = source.as_string()) {
        return {.kind = Node::Kind::string, .line = line, .text = text->get()};
    }
    if (const auto* integer = source.as_integer()) {
        return integer_node(integer->get(), line);
    }
    if (const auto* number = source.as_floating_point()) {
        return number_node(number->get(), line);
    }
    if (const auto* flag = source.as_boolean()) {
        return boolean_node(flag->get(), line);
    }
    std::ostringstream moment;
    moment << toml::node_view<const toml::node>{source};
    return {.kind = Node::Kind::string, .line = line, .text = moment.str()};
}

void convert(const toml::node& source, TreeBuilder& tree) {
    const auto line = static_cast<int>(source.source().begin.line);
    if (const toml::table* table = source.as_table()) {
        std::vector<std::pair<const toml::key*, const toml::node*>> members;
        members.reserve(table->size());
        for (const auto& [key, value] : *table) {
            members.emplace_back(&key, &value);
        }
        std::ranges::sort(members, [](const auto& left, const auto& right) {
            return left.first->source().begin < right.first->source().begin;
        });
        tree.open(Node::Kind::table, line);
        for (const auto& [key, value] : members) {
            tree.key(std::string{key->str()}, static_cast<int>(key->source().begin.line));
            convert(*value, tree);
        }
        tree.add(tree.close());
    } else if (const toml::array* array = source.as_array()) {
        tree.open(Node::Kind::list, line);
        for (const toml::node& element : *array) {
            convert(element, tree);
        }
        tree.add(tree.close());
    } else {
        tree.add(scalar_of(source, line));
    }
}

} // namespace

Node parse_toml(std::string_view text, const Report& report) {
    TomlPrecheck{text}.run();
    try {
        TreeBuilder tree{report};
        convert(toml::parse(text), tree);
        return tree.take_root();
    } catch (const toml::parse_error& error) {
        std::string_view reason = error.description();
        if (reason.starts_with("Error while parsing") && reason.contains(": ")) {
            reason.remove_prefix(reason.find(": ") + 2);
        }
        throw SyntaxError{static_cast<int>(error.source().begin.line), fmt::format("invalid TOML: {}", reason)};
    }
}

} // namespace wildkeep::document
