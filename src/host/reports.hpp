// Turns a tick's events into messages for players and staff, and lines for the log.
#pragma once

#include "host/sessions.hpp"

namespace wildkeep::host {

void report_events(const World& world, Sessions& sessions);

} // namespace wildkeep::host
