// The commands that need more than the world: sessions, accounts, saving, reloading and stopping.
#pragma once

#include "host/auth/authenticator.hpp"
#include "host/commands/countdown.hpp"
#include "host/reload/reloader.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

void add_server_commands(commands::Table& table, const Services& services, Authenticator& authenticator,
                         Reloader& reloader, Countdown& countdown);

} // namespace wildkeep::host
