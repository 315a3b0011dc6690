// The steps in which a player does something.
#pragma once

#include "scenario/play.hpp"

namespace wildkeep::scenario {

/// `walk`, `fight`, and every op that needs a character.
std::vector<std::string_view> act_names();

PlayerRun read_act(std::string_view name, const document::Value& value, document::Fields& step);

} // namespace wildkeep::scenario
