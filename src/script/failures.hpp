// What staff hear of scripts: their errors and their log, within limits. A script that keeps spending its budget is set
// aside.
#pragma once

#include "script/script.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::script {

/// How much a failure speaks against the script's being run again.
enum class FailurePenalty : std::uint8_t { none, overrun, set_aside };

void record_failure(World& world, const Script& script, const Problem& problem, FailurePenalty penalty,
                    EntityId subject = {});

/// Turns what the script's last call logged into events.
void record_log_lines(World& world, Script& script);

} // namespace wildkeep::script
