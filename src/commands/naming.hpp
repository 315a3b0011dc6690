// Finding what a player means by a name.
#pragma once

#include "commands/groups.hpp"

namespace wildkeep::commands {

/// What the character can see near by on its own level, nearest first.
std::vector<const Body*> in_sight(const Call& call);

Result<EntityId> nearest_called(const Call& call, EntityKind kind, std::string_view wanted);

struct NamedStack {
    ItemId id{};
    std::optional<std::int32_t> quantity;
};

/// Reads arguments of the form "[N] NAME..." as one of `stacks`, which are in the pack if `carried`.
Result<NamedStack> stack_called(const Call& call, const std::vector<Stack>& stacks, bool carried);

} // namespace wildkeep::commands
