// A shop, a recipe, a dialogue and quests, and what players do at random with them and with each other.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/scenario/client.hpp"
#include "wildkeep/world/records.hpp"

namespace wildkeep::test {

/// Only the quest "oath" makes one, and a character finishes that once.
inline constexpr std::string_view medal = "medal";

content::SourceFiles with_dealings(content::SourceFiles files);

std::string choose_dealing(Random& random, const scenario::Client& client, std::span<const std::string_view> players);

} // namespace wildkeep::test
