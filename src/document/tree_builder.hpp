// What the three parsers share: building a tree within the limits, and giving up with a line and a reason.
#pragma once

#include "wildkeep/document/tree.hpp"

namespace wildkeep::document {

SyntaxError nested_too_deeply(int line);
SyntaxError too_many_values(int line);

/// Takes a document's values in order. Throws SyntaxError past a limit.
class TreeBuilder {
public:
    explicit TreeBuilder(const Report& report) : report_(&report) {}

    [[nodiscard]] bool expects_key() const;
    [[nodiscard]] std::size_t depth() const { return open_.size(); }

    void key(std::string name, int line);
    void add(Node node);
    void open(Node::Kind kind, int line);

    /// Ends the innermost list or table and gives it back, to be added. Repeated keys are reported and left out.
    Node close();

    /// Counts values that are kept somewhere other than the tree.
    void count(std::size_t values, int line);

    Node take_root() { return std::move(root_); }

private:
    struct Open {
        Node node;
        std::optional<std::string> key;
        int key_line = 1;
    };

    const Report* report_;
    std::vector<Open> open_;
    Node root_;
    std::size_t values_ = 0;
};

// Each takes decoded text and throws SyntaxError.
Node parse_yaml(std::string_view text, const Report& report);
Node parse_toml(std::string_view text, const Report& report);
Node parse_json(std::string_view text, const Report& report);

} // namespace wildkeep::document
