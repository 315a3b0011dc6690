// The groups of commands that players type, and what they share.
#pragma once

#include "commands/naming.hpp"

namespace wildkeep::commands {

void add_looking_commands(Table& table);
void add_walking_commands(Table& table);
void add_journey_commands(Table& table);
void add_sky_commands(Table& table);

/// Sets out for a named place, or for "X Y".
Result<Effect> walk_to_place(const Call& call, std::string_view name);

/// The door in sight that a name means, or the one that lies in a direction; the nearest for no name.
std::pair<const Door*, Fit> door_called(const Call& call, std::string_view name);

/// The exit or the building that a name means; the nearest for no name.
std::pair<const Way*, Fit> way_called(std::span<const Way> ways, std::string_view name, std::optional<Way::Kind> kind);

/// The object in sight that a name means; the nearest for no name.
std::pair<const WorldObject*, Fit> object_called(const Call& call, std::string_view name);
Effect use_object(const Call& call, const WorldObject& object);

/// The carried bag that a name means; null for none, or for no name.
const Stack* bag_called(const Call& call, std::string_view name);

/// The same, but null if a container of that name is at hand on the ground.
const Stack* bag_meant(const Call& call, std::string_view name);

/// A player in sight. What is handed over cannot be taken back, so the name must be whole, or the beginning of only
/// one.
const Body* recipient_called(const Call& call, std::string_view name);

using StackAction = std::function<Action(const NamedStack&)>;

/// One action for each stack. There must be at least one.
Effect for_each_stack(const Call& call, std::span<const NamedStack> stacks, const StackAction& action_for);

/// Does something with each stack of the pack that `what` means, after a walk if there is one to take.
Result<Effect> with_carried(const Call& call, std::string_view what, std::optional<action::Walk> walk,
                            const StackAction& action_for);

bool is_container(const World& world, const Body& body);

} // namespace wildkeep::commands
