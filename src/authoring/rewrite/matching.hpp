// Telling which parts of an edited sequence are which parts of the original.
#pragma once

#include "authoring/documents.hpp"

namespace wildkeep::authoring {

/// For each part of the edited sequence, its position in the original, if it has one.
using Origins = std::vector<std::optional<std::size_t>>;

/// A longest common subsequence. Past a few thousand differences it settles for a shorter one.
Origins match_in_order(std::span<const std::uint64_t> before, std::span<const std::uint64_t> after);

/// By id, then by being equal, then by `renamed_from`.
Origins match_for_certain(const Node& before, const Node& after);

/// Then also by standing in the same place and being alike, then by differing in one member. These are guesses, good
/// enough to keep a comment with its entry but not to merge by.
Origins match_entries(const Node& before, const Node& after);

/// The share of their values that two definitions have in common, from 0 to 1, with their own ids left out.
double likeness(const Node& before, const Node& after);

/// For each of the original's `size` parts, its position in the edited sequence.
Origins inverse_of(const Origins& origins, std::size_t size);

} // namespace wildkeep::authoring
