// Sends players what their panels show: as messages, or to a text client as GMCP.
#pragma once

#include "host/sessions.hpp"

namespace wildkeep::host {

/// Each panel and each quest is sent once, however often it changed in the tick.
void report_panels(const World& world, Sessions& sessions);

} // namespace wildkeep::host
