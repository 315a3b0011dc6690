#include "wildkeep/document/tree.hpp"

#include "wildkeep/document/reader.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::document {

namespace {

bool holds_number(const Node& node) {
    return node.kind == Node::Kind::integer || node.kind == Node::Kind::number;
}

/// Ranks the values of a tree by how likely a diagnostic is to be about them.
class PinSearch {
public:
    explicit PinSearch(const Diagnostic& diagnostic) : diagnostic_(&diagnostic) {}

    void visit(const Node& node, std::string_view object) {
        object = text_of(node, "id").empty() ? object : text_of(node, "id");
        const auto on_the_line = std::ranges::count(node.children, node.line, &Node::line);
        // A list with one entry on its line stands for that entry.
        const bool stands_in = node.kind == Node::Kind::list && on_the_line == 1;
        const std::pair rank{node.line, node.line == diagnostic_->line ? mentions(node) - (stands_in ? 1 : 0) : 0};
        if (!here_.empty() && node.line <= diagnostic_->line && rank > best_) {
            best_ = rank;
            pin = {here_, std::string{object}};
        }
        for (std::size_t at = 0; at < node.children.size(); ++at) {
            const Node& child = node.children[at];
            here_.push_back(node.kind == Node::Kind::table ? Pointer::value_type{child.key} : at);
            visit(child, object);
            here_.pop_back();
        }
    }

    Pin pin;

private:
    [[nodiscard]] int mentions(const Node& node) const {
        const auto quoted = [&](std::string_view word) {
            const std::string_view message = diagnostic_->message;
            return !word.empty() && message.substr(0, message.find("; did you mean")).contains(in_quotes(word));
        };
        // An entry of a drop script starts with what it names.
        const std::string_view named = std::string_view{node.text}.substr(0, node.text.find(','));
        const bool text_quoted = quoted(node.text) || quoted(named.substr(named.starts_with('!') ? 1 : 0));
        // An id is quoted to say which object is at fault, more often than for being at fault itself.
        return (quoted(node.key) ? 4 : 0) + (node.key != "id" && text_quoted ? 2 : 0);
    }

    const Diagnostic* diagnostic_;
    Pointer here_;
    std::pair<int, int> best_{0, 0};
};

} // namespace

Node text_node(std::string_view text) {
    return {.kind = Node::Kind::string, .text = std::string{text}};
}

Node list_node(std::vector<Node> elements) {
    return {.kind = Node::Kind::list, .children = std::move(elements)};
}

Node table_node(std::vector<std::pair<std::string_view, Node>> members) {
    Node table{.kind = Node::Kind::table};
    for (auto& [key, value] : members) {
        set_member(table, key, std::move(value));
    }
    return table;
}

Node* find_member(Node& table, std::string_view key) {
    const auto found = std::ranges::find(table.children, key, &Node::key);
    return table.kind == Node::Kind::table && found != table.children.end() ? &*found : nullptr;
}

Node& set_member(Node& table, std::string_view key, Node value) {
    value.key = key;
    Node* found = find_member(table, key);
    Node& member = found != nullptr ? *found : table.children.emplace_back();
    member = std::move(value);
    return member;
}

Node& ensure_member(Node& table, std::string_view key, Node::Kind kind) {
    Node* member = find_member(table, key);
    return member != nullptr && member->kind == kind ? *member : set_member(table, key, {.kind = kind});
}

bool erase_member(Node& table, std::string_view key) {
    return std::erase_if(table.children, [&](const Node& member) { return member.key == key; }) > 0;
}

std::string_view text_of(const Node& table, std::string_view key) {
    const Node* member = table.find(key);
    return member != nullptr && member->is_scalar() ? std::string_view{member->text} : "";
}

double number_of(const Node& table, std::string_view key, double otherwise) {
    const Node* member = table.find(key);
    return member != nullptr && holds_number(*member) ? member->number : otherwise;
}

std::span<const Node> children_of(const Node& table, std::string_view key) {
    const Node* member = table.find(key);
    return member != nullptr ? std::span{member->children} : std::span<const Node>{};
}

MemberIndex::MemberIndex(const Node& table) : table_(&table) {
    constexpr std::size_t small = 32;
    if (table.children.size() > small) {
        for (const Node& member : table.children) {
            members_.emplace(member.key, &member);
        }
    }
}

const Node* MemberIndex::find(std::string_view key) const {
    const auto found = members_.find(key);
    const Node* member = members_.empty() ? table_->find(key) : found != members_.end() ? found->second : nullptr;
    return member != nullptr && member->kind != Node::Kind::null ? member : nullptr;
}

bool same_value(const Node& left, const Node& right) {
    if (!std::isfinite(left.number) || !std::isfinite(right.number)) {
        return left.text == right.text; // JSON carries these as text.
    }
    if (holds_number(left) && holds_number(right)) {
        return left.number == right.number; // As doubles, which is all that a browser can send back.
    }
    if (left.kind != right.kind) {
        return false;
    }
    if (left.kind == Node::Kind::list) {
        return std::ranges::equal(left.children, right.children, same_value);
    }
    if (left.kind != Node::Kind::table) {
        return left.kind == Node::Kind::string ? left.text == right.text : left.integer == right.integer;
    }
    const auto is_set = [](const Node& member) { return member.kind != Node::Kind::null; };
    const MemberIndex others{right};
    return std::ranges::count_if(left.children, is_set) == std::ranges::count_if(right.children, is_set) &&
           std::ranges::all_of(left.children, [&](const Node& member) {
               const Node* other = others.find(member.key);
               return !is_set(member) || (other != nullptr && same_value(member, *other));
           });
}

void write_json(JsonWriter& json, const Node& node) {
    switch (node.kind) {
    case Node::Kind::null:
        json.raw("null");
        return;
    case Node::Kind::boolean:
        json.value(node.integer != 0);
        return;
    case Node::Kind::integer:
        json.value(node.integer);
        return;
    case Node::Kind::number:
        std::isfinite(node.number) ? json.raw(fmt::format("{}", node.number)) : json.value(node.text);
        return;
    case Node::Kind::string:
        json.value(node.text);
        return;
    case Node::Kind::list:
        json.begin_array();
        for (const Node& element : node.children) {
            write_json(json, element);
        }
        json.end_array();
        return;
    case Node::Kind::table:
        json.begin_object();
        for (const Node& member : node.children) {
            write_json(json.key(member.key), member);
        }
        json.end_object();
        return;
    }
}

std::string describe(const Pointer& pointer) {
    std::string text;
    for (const auto& step : pointer) {
        const auto* key = std::get_if<std::string>(&step);
        text += key != nullptr ? (text.empty() ? "" : ".") + *key : fmt::format("[{}]", std::get<std::size_t>(step));
    }
    return text;
}

Pin pin_diagnostic(const Node& root, const Diagnostic& diagnostic) {
    PinSearch search{diagnostic};
    search.visit(root, "");
    return std::move(search.pin);
}

} // namespace wildkeep::document
