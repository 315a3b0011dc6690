// `.perf`: where the tick's time goes.
#pragma once

#include "wildkeep/commands/table.hpp"
#include "wildkeep/host/tick_profile.hpp"
#include "wildkeep/views/shedding.hpp"

namespace wildkeep::host {

/// `profile` may be null. It and `shedding` outlive the table.
void add_perf_command(commands::Table& table, TickProfile* profile, const Shedding& shedding);

} // namespace wildkeep::host
