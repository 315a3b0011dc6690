// Joins two people's edits of one file. Only what both changed, and differently, is a clash.
#pragma once

#include "wildkeep/core/enum_names.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::authoring {

enum class Choice : std::uint8_t { yours, theirs, both };
constexpr auto names_of(Choice /*choice*/) {
    return name_list({"yours", "theirs", "both"});
}

struct Clash {
    document::Pointer pointer; ///< In `yours`.
    document::Pointer trail;   ///< The same for people, with an entry's id in place of its position.
    document::Node yours;      ///< Null for what was deleted.
    document::Node theirs;
    bool separable = false; ///< Each added an entry under the same id, so both can stay if yours takes another.
};

struct Merged {
    std::optional<document::Node> tree;
    std::vector<Clash> clashes;
};

/// Null stands for no file. Entries of lists are followed by their ids, and `tiles` merge cell by cell. `choices`
/// settle the clashes in their order, and one without a choice keeps yours.
Merged merge_trees(const document::Node* base, const document::Node* yours, const document::Node* theirs,
                   std::span<const Choice> choices = {});

} // namespace wildkeep::authoring
