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

bool is_container(const World& world, const Body& body);

} // namespace wildkeep::commands
