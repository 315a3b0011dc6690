// What the simulation's players and staff choose to do.
#pragma once

#include "wildkeep/scenario/client.hpp"
#include "wildkeep/world/world.hpp"

#include <array>

namespace wildkeep::test {

/// The first two are staff.
inline constexpr std::array<std::string_view, 4> player_names{"ada", "bob", "cy", "dee"};

/// Mostly about items, and near the start or in the crypt, where the others are.
std::string choose_request(Random& random, const scenario::Client& client);

/// For the scripts, abilities and items of rule_content.cpp.
std::string choose_rule_request(Random& random, const scenario::Client& client);

/// Whether a good reply to it promises that it has been saved.
bool must_last(std::string_view request);

std::string choose_dungeon_command(Random& random, const World& world);

/// For the events that the lives must meet between them; empty for others.
std::string_view name_of_note(const Event& event);

/// The same for what holds at a tick.
void count_states(const World& world, std::map<std::string, std::int64_t>& counts);

} // namespace wildkeep::test
