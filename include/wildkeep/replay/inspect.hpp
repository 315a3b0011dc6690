// Staff commands on a world that is being replayed.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/world/world.hpp"

#include <optional>
#include <string>

namespace wildkeep::replay {

/// Runs a command that only looks, as an administrator: at the console, or standing in for the character named.
Result<std::string> inspect(const World& world, const std::string& text, const std::optional<std::string>& character);

} // namespace wildkeep::replay
