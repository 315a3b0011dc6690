// Cron expressions, and the time zones in which they are read. Times are Unix seconds.
#pragma once

#include <bitset>
#include <chrono>
#include <expected>
#include <string>
#include <string_view>

namespace wildkeep {

/// By its IANA name, such as "Europe/Paris". "UTC" needs no database of zones.
bool is_time_zone(std::string_view name);
/// What to add to UTC for that zone's clocks.
std::int64_t utc_offset(std::string_view zone, std::int64_t time);

/// The five fields of crontab(5), or a word such as "@daily".
class Cron {
public:
    /// Fails with a sentence, also for a date that never comes.
    static std::expected<Cron, std::string> parse(std::string_view text);

    /// The first time after `time`. One that daylight saving skips comes when the clocks change. One that it repeats
    /// comes only the first time, unless the expression takes every hour.
    [[nodiscard]] std::int64_t next_after(std::int64_t time, std::string_view zone) const;

private:
    using Values = std::bitset<64>;

    [[nodiscard]] bool takes(std::chrono::sys_days day) const;
    /// On a clock that never changes, at `minute` or after it.
    [[nodiscard]] std::chrono::minutes first_from(std::chrono::minutes minute) const;

    Values minutes_;
    Values hours_;
    Values days_;
    Values months_;
    Values weekdays_;
    bool either_day_ = false; ///< Both kinds of day are restricted, and then one match is enough.
};

} // namespace wildkeep
