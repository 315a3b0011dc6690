// Builds the tree from yaml-cpp's events rather than its nodes, so that types follow YAML 1.2 and aliases are counted
// before they are copied.
#include "document/tree_builder.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h> // defines the YAML::Node that parser.h declares, which would be taken for ours
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <istream>
#include <limits>
#include <map>
#include <set>

namespace wildkeep::document {

namespace {

constexpr std::size_t nowhere = std::string_view::npos;

int line_at(std::string_view text, std::size_t position) {
    return static_cast<int>(std::ranges::count(text.substr(0, position), '\n')) + 1;
}

/// Feeds the library's scanner, which may queue a whole file of brackets as tokens before it sends a single event.
class MeteredText final : public std::streambuf {
public:
    explicit MeteredText(std::string_view text) : text_(text) {
        setg(text_.data(), text_.data(), text_.data() + text_.size());
    }

    void note_event() {
        brackets_ = 0;
        separators_ = 0;
    }

protected:
    std::streamsize xsgetn(char* out, std::streamsize wanted) override {
        constexpr std::int64_t most_brackets = 10'000;
        const std::streamsize size = std::streambuf::xsgetn(out, wanted);
        for (const char letter : std::string_view{out, static_cast<std::size_t>(size)}) {
            brackets_ += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
            separators_ += letter == ',' || letter == '[' || letter == '{' ? 1 : 0;
        }
        if (brackets_ > most_brackets) {
            throw nested_too_deeply(line());
        }
        if (separators_ > max_values) {
            throw too_many_values(line());
        }
        return size;
    }

private:
    [[nodiscard]] int line() const { return line_at(text_, static_cast<std::size_t>(gptr() - eback()) - 1); }

    std::string text_;
    std::int64_t brackets_ = 0;
    std::size_t separators_ = 0;
};

std::size_t closing_quote(std::string_view text, std::size_t start) {
    const char quote = text[start];
    for (std::size_t at = start + 1; at < text.size(); ++at) {
        if (quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''")) {
            ++at;
        } else if (text[at] == quote) {
            return at;
        }
    }
    return nowhere;
}

/// Whether a quoted string runs to the end of the file, or over lines to what is really the start of another string.
bool runs_away(std::string_view text, std::size_t start) {
    const std::size_t end = closing_quote(text, start);
    if (end == nowhere) {
        return true;
    }
    const std::string_view inside = text.substr(start, end - start);
    const bool ends_well = end + 1 == text.size() || std::string_view{" \t\n,]}"}.contains(text[end + 1]);
    return inside.contains('\n') && (!ends_well || inside.ends_with(": ") || inside.ends_with("- "));
}

SyntaxError unclosed_quote(int line) {
    return {line, "invalid YAML: a quote opens on this line and is never closed"};
}

/// The library stumbles some way after an unclosed quote. This looks for one before the place where it did.
std::optional<std::size_t> runaway_quote_before(std::string_view text, std::size_t limit) {
    char previous = '\n';
    for (std::size_t at = 0; at < std::min(limit, text.size()); ++at) {
        const char letter = text[at];
        if (letter == '#' && (at == 0 || text[at - 1] == ' ' || text[at - 1] == '\n')) {
            at = std::min(text.find('\n', at), text.size());
            previous = '\n';
        } else if ((letter == '"' || letter == '\'') && std::string_view{"\n:-[{,"}.contains(previous)) {
            if (runs_away(text, at)) {
                return at;
            }
            at = closing_quote(text, at);
            previous = letter;
        } else if (letter != ' ') {
            previous = letter;
        }
    }
    return std::nullopt;
}

/// The library writes the escapes \_ and \N as one byte of Latin-1 each. All else that it gives is UTF-8.
std::string with_escapes_in_utf8(std::string_view value) {
    std::string text;
    while (!value.empty()) {
        if (value.front() == '\xa0' || value.front() == '\x85') {
            text += '\xc2';
        }
        text += take_character(value).bytes;
    }
    return text;
}

/// What to do about a mistake that the library names in its own terms. Most are punctuation in text with no quotes.
std::string explain(const YAML::Exception& error, std::string_view text) {
    namespace messages = YAML::ErrorMsg;
    const std::string_view message = error.msg;
    if (const auto at = static_cast<std::size_t>(error.mark.pos); at < text.size() && text[at] == '?') {
        return "inside { } or [ ], text with a ? needs quotes";
    }
    std::string_view advice;
    if (message == messages::END_OF_MAP_FLOW || message == messages::END_OF_SEQ_FLOW) {
        advice = "a bracket or a comma is missing, or text with one of : # [ ] { } needs quotes";
    } else if (message == messages::END_OF_MAP || message == messages::END_OF_SEQ) {
        advice = "the indentation is wrong, or text that starts with a bracket or a quote needs quotes round all of it";
    } else if (message == messages::MAP_VALUE) {
        advice = "the indentation is wrong, or text with a colon needs quotes";
    } else if (message == messages::UNKNOWN_TOKEN) {
        advice = "text that starts with punctuation, such as @ or %, needs quotes";
    } else if (message.starts_with(messages::UNKNOWN_ANCHOR)) {
        advice = "text that starts with * needs quotes";
    } else if (message.starts_with(messages::INVALID_ESCAPE) || message == messages::INVALID_HEX) {
        advice = "write a backslash twice, or use single quotes";
    } else if (message.starts_with(messages::INVALID_UNICODE)) {
        advice = R"(write the character itself, or as one escape such as \U0001F600)";
    }
    return fmt::format("{}{}{}", message, advice.empty() ? "" : "; ", advice);
}

std::optional<std::int64_t> prefixed_integer(std::string_view text) {
    if (text.size() < 3 || text[2] == '-' || (!text.starts_with("0x") && !text.starts_with("0o"))) {
        return std::nullopt;
    }
    return parse_integer(text.substr(2), text[1] == 'x' ? 16 : 8);
}

/// By YAML 1.2's core schema, in which 010 is ten and `no` is a word.
Node unquoted_scalar(const std::string& text, int line) {
    const std::string_view digits = std::string_view{text}.substr(text.starts_with('+') ? 1 : 0);
    const std::string word = lower_case(digits.substr(0, 6));
    Node node{.kind = Node::Kind::string, .line = line};
    if (word == "true" || word == "false") {
        node = boolean_node(word == "true", line);
    } else if (const std::optional<std::int64_t> integer = parse_integer(digits)) {
        node = integer_node(*integer, line);
    } else if (const std::optional<std::int64_t> prefixed = prefixed_integer(text)) {
        node = integer_node(*prefixed, line);
    } else if (const std::optional<double> number = parse_number(digits)) {
        node = number_node(*number, line);
    } else if (word == ".inf" || word == "-.inf" || word == ".nan") {
        node = number_node(std::numeric_limits<double>::quiet_NaN(), line);
    }
    node.text = text;
    return node;
}

struct Bulk {
    std::size_t values = 0;
    std::size_t bytes = 0;
    std::size_t depth = 0;
};

Bulk bulk_of(const Node& node) {
    Bulk bulk{.values = 1, .bytes = node.key.size() + node.text.size()};
    for (const Node& child : node.children) {
        const Bulk part = bulk_of(child);
        bulk.values += part.values;
        bulk.bytes += part.bytes;
        bulk.depth = std::max(bulk.depth, part.depth + 1);
    }
    return bulk;
}

/// Replaces `<<` with the members it brings. The table's own keys win, then those of earlier sources.
void apply_merge_key(Node& table) {
    const auto merge = std::ranges::find(table.children, "<<", &Node::key);
    if (merge == table.children.end()) {
        return;
    }
    const int line = merge->line;
    std::vector<Node> sources;
    if (merge->kind == Node::Kind::list) {
        sources = std::move(merge->children);
    } else {
        sources.push_back(std::move(*merge));
    }
    table.children.erase(merge);

    std::set<std::string> keys;
    for (const Node& member : table.children) {
        keys.insert(member.key);
    }
    for (Node& source : sources) {
        if (source.kind != Node::Kind::table) {
            throw SyntaxError{line, "invalid YAML: the merge key << takes a table or a list of tables"};
        }
        for (Node& member : source.children) {
            if (keys.insert(member.key).second) {
                table.children.push_back(std::move(member));
            }
        }
    }
}

class YamlEvents final : public YAML::EventHandler {
public:
    YamlEvents(std::string_view text, MeteredText& source, const Report& report)
        : text_(text), source_(&source), tree_(report) {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // As a key, a tilde is a legend's water far more often than it is a null.
        const std::string_view written = text_.substr(start_of(mark)).starts_with('~') ? "~" : "null";
        // An empty element is marked at whatever follows it, which may be lines further on.
        const bool empty = !text_.substr(start_of(mark)).starts_with(written);
        const int line = empty ? std::min(mark.line + 1, last_line_ + 1) : mark.line + 1;
        add({.line = line, .text = tree_.expects_key() ? std::string{written} : ""}, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        const int line = mark.line + 1;
        const std::size_t start = start_of(mark);
        if (start < text_.size() && (text_[start] == '"' || text_[start] == '\'') && runs_away(text_, start)) {
            throw unclosed_quote(line);
        }
        check_tag(tag, line);
        const bool is_text = tag == "!" || tag.ends_with(":str");
        std::string text = with_escapes_in_utf8(value);
        add(is_text ? Node{.kind = Node::Kind::string, .line = line, .text = std::move(text)}
                    : unquoted_scalar(text, line),
            anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const int line = mark.line + 1;
        const auto found = anchored_.find(anchor);
        if (found == anchored_.end()) {
            throw SyntaxError{line, "this alias is inside its own anchor, which makes a loop"};
        }
        const Bulk bulk = bulk_of(found->second);
        aliased_.values += bulk.values;
        aliased_.bytes += bulk.bytes;
        if (aliased_.values > max_aliased_values || aliased_.bytes > max_file_size) {
            throw SyntaxError{line, fmt::format("aliases expand to more than the limit of {} values or {} MiB",
                                                max_aliased_values, max_file_size / mebibyte)};
        }
        if (tree_.depth() + bulk.depth > max_nesting) {
            throw nested_too_deeply(line);
        }
        Node copy = found->second;
        copy.line = line;
        add(std::move(copy), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::list, mark, tag, anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Node::Kind::table, mark, tag, anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    Node take_root() { return tree_.take_root(); }

private:
    /// Where a value starts, after any anchor and tag.
    [[nodiscard]] std::size_t start_of(const YAML::Mark& mark) const {
        auto at = static_cast<std::size_t>(std::max(mark.pos, 0));
        for (int property = 0; property < 2 && at < text_.size() && (text_[at] == '&' || text_[at] == '!');
             ++property) {
            at = text_.find_first_not_of(' ', text_.find_first_of(" \n,]}", at));
        }
        return std::min(at, text_.size());
    }

    static void check_tag(const std::string& tag, int line) {
        if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
            throw SyntaxError{line, "invalid YAML: a value that starts with ! is read as a tag; put it in quotes"};
        }
    }

    void open(Node::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
        source_->note_event();
        check_tag(tag, mark.line + 1);
        tree_.open(kind, mark.line + 1);
        open_anchors_.push_back(anchor);
        last_line_ = mark.line;
    }

    void close() {
        Node node = tree_.close();
        apply_merge_key(node);
        const YAML::anchor_t anchor = open_anchors_.back();
        open_anchors_.pop_back();
        add(std::move(node), anchor);
    }

    void add(Node node, YAML::anchor_t anchor) {
        source_->note_event();
        last_line_ = std::max(last_line_, node.line);
        if (anchor != YAML::NullAnchor) {
            tree_.count(bulk_of(node).values, node.line);
            anchored_[anchor] = node;
        }
        if (!tree_.expects_key()) {
            tree_.add(std::move(node));
        } else if (node.kind == Node::Kind::list || node.kind == Node::Kind::table) {
            throw SyntaxError{node.line, "invalid YAML: a key must be plain text, not a list or a table"};
        } else {
            tree_.key(std::move(node.text), node.line);
        }
    }

    std::string_view text_;
    MeteredText* source_;
    TreeBuilder tree_;
    std::vector<YAML::anchor_t> open_anchors_;
    std::map<YAML::anchor_t, Node> anchored_;
    Bulk aliased_;
    int last_line_ = 0;
};

} // namespace

Node parse_yaml(std::string_view text, const Report& report) {
    MeteredText source{text};
    std::istream stream{&source};
    try {
        YAML::Parser parser{stream};
        YamlEvents events{text, source, report};
        parser.HandleNextDocument(events);
        Node root = events.take_root();

        // A closing `---` is harmless. Anything more would be lost.
        YamlEvents rest{text, source, report};
        parser.HandleNextDocument(rest);
        const Node second = rest.take_root();
        if (second.kind != Node::Kind::null || parser) {
            throw SyntaxError{std::max(second.line, root.line),
                              "invalid YAML: a second document starts here, or the indentation is wrong; a file holds "
                              "one document"};
        }
        return root;
    } catch (const YAML::Exception& error) {
        if (const auto quote = runaway_quote_before(text, static_cast<std::size_t>(error.mark.pos))) {
            throw unclosed_quote(line_at(text, *quote));
        }
        throw SyntaxError{error.mark.line + 1, fmt::format("invalid YAML: {}", explain(error, text))};
    }
}

} // namespace wildkeep::document
