// Telling which parts of an edited sequence are which parts of the original.
#pragma once

#include "wildkeep/content/tree.hpp"

#include <unordered_map>

namespace wildkeep::content {

/// For each part of the edited sequence, its position in the original, if it has one.
using Origins = std::vector<std::optional<std::size_t>>;

/// A longest common subsequence. Past a few thousand differences it settles for the common start and end.
Origins match_in_order(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);
Origins match_lines(std::span<const std::string_view> before, std::span<const std::string_view> after);

/// By id, then by being equal, then by standing in the same place and being alike, then by differing in one member.
Origins match_entries(const Node& before, const Node& after);

/// For each of the original's `size` parts, its position in the edited sequence.
Origins inverse_of(const Origins& origins, std::size_t size);

/// Each with its line end, be that LF, CRLF or CR.
std::vector<std::string_view> split_lines(std::string_view text);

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

} // namespace wildkeep::content
