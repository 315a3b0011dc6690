// The new text of one value, made of its old text wherever that still holds.
#pragma once

#include "authoring/rewrite/matching.hpp"
#include "authoring/rewrite/value_formatter.hpp"

#include <deque>
#include <map>

namespace wildkeep::authoring {

/// Its functions throw SyntaxError for an edit that they cannot make. The scanner has been through the whole file.
class ValueEditor {
public:
    explicit ValueEditor(const TextScanner& scanner) : scanner_(&scanner), formatter_(scanner.formatting) {}

    /// What stands in place of a value that is not a YAML block.
    std::string value(const Piece& piece, const Node& old, const Node& wanted, bool in_flow);

    /// What stands in place of a YAML block, from `block_begin` on.
    std::string block(const Piece& piece, const Node& old, const Node& wanted);

    /// A list takes in the comments over its first entry, as they move with that.
    [[nodiscard]] std::size_t block_begin(const Piece& piece) const;

    /// The anchored values that were changed, by name.
    [[nodiscard]] const std::map<std::string_view, const Node*>& changed_anchors() const { return changed_anchors_; }

private:
    /// An entry of a list or table as it is to be.
    struct Entry {
        std::optional<std::size_t> origin; ///< Among the piece's children; empty for a new one.
        const Node* old = nullptr;
        const Node* wanted = nullptr; ///< Null to leave it as it is written.
    };

    [[nodiscard]] std::string_view between(std::size_t begin, std::size_t end) const;
    [[nodiscard]] std::string_view margin_at(std::size_t position) const;
    [[nodiscard]] std::span<const std::size_t> comments_in(std::size_t begin, std::size_t end) const;
    [[nodiscard]] std::size_t entry_end(const Piece& child) const;
    [[nodiscard]] bool is_spread(const Piece& piece) const;
    [[nodiscard]] bool comes_by_merge(const Piece& table, const Node& member) const;

    std::vector<Entry> plan(const Piece& piece, const Node& old, const Node& wanted);
    std::vector<Entry> plan_table(const Piece& piece, const Node& old, const Node& wanted);

    /// The entries' lines, with the comments and blank lines that were between them from `begin` on.
    [[nodiscard]] std::string stack(const Piece& piece, std::size_t begin, std::span<const Entry> entries,
                                    std::span<const std::string> lines) const;

    std::string flow(const Piece& piece, const Node& old, const Node& wanted);
    std::string flow_entry(const Piece& piece, const Entry& entry);
    std::string spread_flow(const Piece& piece, std::span<const Entry> entries, std::span<const std::string> texts);
    std::string packed_flow(const Piece& piece, std::span<const Entry> entries, std::span<const std::string> texts);

    std::string block_entry(const Piece& child, const Node& old, const Node& wanted, bool of_key);
    std::string new_block_entry(const Piece& piece, const Piece& neighbour, const Node& wanted);
    [[nodiscard]] std::string block_text(const Piece& child, const Node& wanted) const;
    [[nodiscard]] std::string replaced_entry(const Piece& child, const Node& wanted, bool of_key) const;

    const TextScanner* scanner_;
    ValueFormatter formatter_;
    std::map<std::string_view, const Node*> changed_anchors_;
    std::deque<Node> nulls_; ///< For members that a merge key brings, and that only a null can take away.
};

/// The whole of a TOML file.
std::string rewrite_toml(std::string_view text, const Node& old, const Node& wanted);

/// Where the comment lines that stand right above a line start; the line's own start if there are none.
std::size_t above_comments(const TextScanner& scanner, std::size_t position);

} // namespace wildkeep::authoring
