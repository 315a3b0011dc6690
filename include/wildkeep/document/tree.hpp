// Making, comparing and merging documents' trees. Throughout, a member that is null is the same as none.
#pragma once

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/document/document.hpp"

#include <span>
#include <unordered_map>
#include <variant>

namespace wildkeep::document {

Node boolean_node(bool flag, int line = 1);
Node integer_node(std::int64_t integer, int line = 1);
Node number_node(double number, int line = 1);
Node text_node(std::string_view text);
Node list_node(std::vector<Node> elements = {});
Node table_node(std::vector<std::pair<std::string_view, Node>> members = {});

Node* find_member(Node& table, std::string_view key);

/// Replaces the member where it stands, or adds it at the end.
Node& set_member(Node& table, std::string_view key, Node value);

/// The member, which is first made an empty list or table unless it is of that kind.
Node& ensure_member(Node& table, std::string_view key, Node::Kind kind);

/// False if there was none.
bool erase_member(Node& table, std::string_view key);

/// The text of a scalar member; empty if there is none.
std::string_view text_of(const Node& table, std::string_view key);

/// A numeric member, or `otherwise`.
double number_of(const Node& table, std::string_view key, double otherwise = 0);

/// The children of a member; none if it is absent.
std::span<const Node> children_of(const Node& table, std::string_view key);

/// A table's members by key, for tables of any size.
class MemberIndex {
public:
    explicit MemberIndex(const Node& table);

    /// Null for a member that is absent or null.
    [[nodiscard]] const Node* find(std::string_view key) const;

private:
    const Node* table_;
    std::unordered_map<std::string_view, const Node*> members_; ///< Empty for a small table.
};

/// Lines and the order of keys do not count, and 1 is 1.0.
bool same_value(const Node& left, const Node& right);

void write_json(JsonWriter& json, const Node& node);

/// Keys and list positions, from the top of a tree.
using Pointer = std::vector<std::variant<std::string, std::size_t>>;

/// Such as "doors[2].key".
std::string describe(const Pointer& pointer);

struct Pin {
    Pointer pointer;
    std::string object; ///< The id of the innermost table along the pointer that has one.
};

struct PinnedDiagnostic {
    Diagnostic diagnostic;
    Pin pin;
};

/// The value that a diagnostic is about. Where several share its line, the words that it quotes decide.
Pin pin_diagnostic(const Node& root, const Diagnostic& diagnostic);

} // namespace wildkeep::document
