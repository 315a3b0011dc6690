// The facts that a MUD client shows in its own gauges and maps, under the names that such clients know.
#pragma once

#include "host/sessions.hpp"

namespace wildkeep::host {

/// Adds a message for each package that has changed. The room is looked at only when `at_rest`.
void add_gmcp_updates(const World& world, const Session& session, const Character& self, bool at_rest,
                      std::vector<std::string>& messages);

} // namespace wildkeep::host
