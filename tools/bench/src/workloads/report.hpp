// What a run found, and the figures that every run with bots has.
#pragma once

#include "bots/swarm.hpp"
#include "bots/verifier.hpp"
#include "system/process.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::bench {

using Report = nlohmann::ordered_json;

/// Runs the bots for `span`, and adds their traffic and the CPU time and memory of `server`, which may be null.
void meter(Report& report, Swarm& swarm, Process* server, Seconds span);

/// Adds `NAME_p50_ms`, `NAME_p99_ms` and `NAME_max_ms`, unless there are no times.
void add_times(Report& report, const std::string& name, std::vector<double> milliseconds);

/// Adds the faults and the witnesses' census.
void add_verdict(Report& report, const Verifier& verifier, const Faults& faults);

/// Adds `held`: whether the server kept 30 Hz and all its clients, and shed, refused and got wrong nothing.
void add_held(Report& report);

/// Prints one JSON object or a line for each figure, and returns the exit status: 1 if there are violations.
int print_report(const Report& report, bool json);

} // namespace wildkeep::bench
