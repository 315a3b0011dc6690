// Every bound on a script. Work is counted in Lua instructions, or what costs about as much, and never in time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace wildkeep::script::limits {

inline constexpr std::int64_t work_per_call = 500'000;
inline constexpr std::int64_t work_per_deed = 50;
inline constexpr std::int64_t work_to_search = 500;
inline constexpr std::int64_t work_to_spread_loot = 2000;

// Once a tick has spent this much, it leaves out the calls that the world can do without.
inline constexpr std::int64_t tick_work_for_thinking = 1'000'000;
inline constexpr std::int64_t tick_work_for_requests = 3'000'000;

/// The other calls cannot be left out, so a script that spends this much in one tick is set aside.
inline constexpr std::int64_t tick_work_per_script = 10'000'000;

/// Players' requests share this much in a tick, and a call gets no more than is left. After that, only those who have
/// lately used less than `light_work` are served, and get no more than that.
inline constexpr std::int64_t tick_work_for_anyone = 600'000;
inline constexpr std::int64_t light_work = 20'000;

/// A script is set aside when its hooks have run past their budget about this often within a minute.
inline constexpr std::int64_t overruns = 5;
// For each script: this many at once, and then half as many a minute.
inline constexpr std::int64_t log_lines = 600;
inline constexpr std::int64_t error_reports = 10;

inline constexpr std::size_t memory_to_load = std::size_t{2} << 20U;
inline constexpr std::size_t memory_per_call = std::size_t{4} << 20U;

inline constexpr std::size_t string_bytes = std::size_t{16} << 10U;

inline constexpr int results = 1000;

/// The library's loops go through a table's whole chain of metatables for each element.
inline constexpr int metatable_chain = 16;

inline constexpr int messages_per_call = 2000;
inline constexpr int messages_per_entity = 64; ///< In one call.
inline constexpr int announcements_per_call = 8;
inline constexpr int events_per_call = 4096;
inline constexpr std::int64_t sent_bytes = std::int64_t{512}
                                           << 10U; ///< To one player at once, and half as many a second.
inline constexpr std::size_t log_lines_per_call = 32;
inline constexpr int spawns_per_call = 16;
inline constexpr int spawns_per_tick = 256;
inline constexpr int crowd = 64; ///< No script spawns an NPC where this many are within `crowd_metres`.
inline constexpr int crowd_metres = 8;
inline constexpr int look_metres = 32;
inline constexpr int hearing_metres = 8;

inline constexpr std::size_t props_per_actor = 256;
inline constexpr std::size_t props_per_item = 32;
inline constexpr std::size_t tags_per_actor = 64;
inline constexpr std::size_t name_bytes = 64;
inline constexpr std::size_t text_bytes = 1000;
inline constexpr std::size_t message_bytes = 500;
inline constexpr std::size_t json_bytes = std::size_t{16} << 10U;
inline constexpr std::int64_t store_keys = 10'000; ///< In one list.
inline constexpr std::int64_t store_rows = 1000;
inline constexpr std::size_t exchange_entries = 1000;
inline constexpr std::int64_t quantity = 1'000'000'000;
inline constexpr std::int64_t level = 1'000'000;
inline constexpr double timer_seconds = 365.0 * 24 * 60 * 60;

} // namespace wildkeep::script::limits
