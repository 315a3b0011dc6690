#include "document/tree_builder.hpp"

#include "wildkeep/document/reader.hpp"

#include <map>

namespace wildkeep::document {

SyntaxError nested_too_deeply(int line) {
    return {line, fmt::format("lists, tables and dotted keys are nested deeper than the limit of {}", max_nesting)};
}

SyntaxError too_many_values(int line) {
    return {line, fmt::format("the file holds more than the limit of {} values", max_values)};
}

Node boolean_node(bool flag, int line) {
    return {.kind = Node::Kind::boolean, .line = line, .text = flag ? "true" : "false", .integer = flag ? 1 : 0};
}

Node integer_node(std::int64_t integer, int line) {
    return {.kind = Node::Kind::integer,
            .line = line,
            .text = std::to_string(integer),
            .integer = integer,
            .number = static_cast<double>(integer)};
}

Node number_node(double number, int line) {
    return {.kind = Node::Kind::number, .line = line, .text = fmt::format("{}", number), .number = number};
}

bool TreeBuilder::expects_key() const {
    return !open_.empty() && open_.back().node.kind == Node::Kind::table && !open_.back().key;
}

void TreeBuilder::key(std::string name, int line) {
    open_.back().key = std::move(name);
    open_.back().key_line = line;
}

void TreeBuilder::add(Node node) {
    count(1, node.line);
    if (open_.empty()) {
        root_ = std::move(node);
        return;
    }
    Open& parent = open_.back();
    if (parent.key) {
        node.key = std::move(*parent.key);
        node.line = parent.key_line;
        parent.key.reset();
    }
    parent.node.children.push_back(std::move(node));
}

void TreeBuilder::open(Node::Kind kind, int line) {
    if (open_.size() == max_nesting) {
        throw nested_too_deeply(line);
    }
    open_.push_back({.node = {.kind = kind, .line = line}});
}

Node TreeBuilder::close() {
    Node node = std::move(open_.back().node);
    open_.pop_back();
    if (node.kind == Node::Kind::table) {
        std::map<std::string, int> lines;
        std::vector<Node> members;
        members.reserve(node.children.size());
        for (Node& member : node.children) {
            const auto [first, is_new] = lines.emplace(member.key, member.line);
            if (is_new) {
                members.push_back(std::move(member));
            } else {
                report_->error(member.line, "duplicate key {}; it is also on line {}", in_quotes(member.key),
                               first->second);
            }
        }
        node.children = std::move(members);
    }
    return node;
}

void TreeBuilder::count(std::size_t values, int line) {
    values_ += values;
    if (values_ > max_values) {
        throw too_many_values(line);
    }
}

} // namespace wildkeep::document
