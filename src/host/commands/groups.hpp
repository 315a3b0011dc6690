// The groups of commands that need more than the world.
#pragma once

#include "host/auth/authenticator.hpp"
#include "host/commands/countdown.hpp"
#include "host/reload/reloader.hpp"
#include "host/services.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/host/tick_profile.hpp"
#include "wildkeep/views/shedding.hpp"

namespace wildkeep::host {

/// Also adds `.reissue`.
void reach_offline_characters(commands::Table& table, const Services& services, Authenticator& authenticator);

/// `profile` may be null. It and `shedding` outlive the table.
void add_perf_command(commands::Table& table, TickProfile* profile, const Shedding& shedding);

void add_server_commands(commands::Table& table, const Services& services, Authenticator& authenticator,
                         Reloader& reloader, Countdown& countdown);

void add_trace_command(commands::Table& table, const Services& services);

} // namespace wildkeep::host
