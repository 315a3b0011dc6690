#include "wildkeep/core/cron.hpp"

#include "support/test.hpp"
#include "wildkeep/core/random.hpp"

#include <fmt/chrono.h>

using namespace wildkeep;
using namespace wildkeep::test;
using namespace std::chrono_literals;

namespace {

std::int64_t unix_time(std::chrono::year_month_day day, std::chrono::minutes time = {}) {
    return std::chrono::sys_seconds{std::chrono::sys_days{day} + time}.time_since_epoch().count();
}

/// In UTC.
std::string runs_after(std::string_view expression, std::int64_t time, int count, std::string_view zone = "UTC") {
    const Cron cron = *Cron::parse(expression);
    std::string runs;
    for (; count > 0; --count) {
        time = cron.next_after(time, zone);
        runs += fmt::format("{}{:%m-%d %H:%M}", runs.empty() ? "" : ", ", fmt::gmtime(time));
    }
    return runs;
}

} // namespace

TEST_CASE("a cron expression takes lists, ranges, steps and names") {
    const std::int64_t friday = unix_time(2027y / 1 / 1);
    CHECK(runs_after("0 */2 * * *", friday, 2) == "01-01 02:00, 01-01 04:00");
    CHECK(runs_after(" 15,45\t9-17/8 * * MON-fri ", friday + 10 * 3600L, 3) == "01-01 17:15, 01-01 17:45, 01-04 09:15");
    CHECK(runs_after("0 0 * * 7", friday, 1) == runs_after("@weekly", friday, 1));
    CHECK(runs_after("0 0 31 * *", friday, 2) == "01-31 00:00, 03-31 00:00");
    CHECK(runs_after("0 0 29 feb *", friday, 1) == "02-29 00:00");
    // With both kinds of day given, either will do.
    CHECK(runs_after("0 0 13 * fri", friday, 3) == "01-08 00:00, 01-13 00:00, 01-15 00:00");
}

TEST_CASE("a wrong cron expression is refused with its cause") {
    for (const auto& [text, cause] : {std::pair{"* * * *", "5 fields"},
                                      {"60 * * * *", "minute"},
                                      {"* 5-2 * * *", "hour"},
                                      {"* * 0 * *", "day of the month"},
                                      {"* * * foo *", "month"},
                                      {"*/0 * * * *", "minute"},
                                      {"1, * * * *", "minute"},
                                      {"0 0 30 2 *", "never comes"}}) {
        const auto cron = Cron::parse(text);
        REQUIRE_FALSE(cron.has_value());
        CHECK_THAT(cron.error(), mentions(cause));
    }
}

TEST_CASE("daylight saving neither doubles a run nor loses one") {
    // In Paris 02:30 does not exist on 28 March 2027, and comes twice on 31 October.
    CHECK(runs_after("30 2 * * *", unix_time(2027y / 3 / 27), 3, "Europe/Paris") ==
          "03-27 01:30, 03-28 01:00, 03-29 00:30");
    CHECK(runs_after("30 2 * * *", unix_time(2027y / 10 / 30), 3, "Europe/Paris") ==
          "10-30 00:30, 10-31 00:30, 11-01 01:30");
    CHECK(runs_after("30 * * * *", unix_time(2027y / 10 / 31), 3, "Europe/Paris") ==
          "10-31 00:30, 10-31 01:30, 10-31 02:30");
}

TEST_CASE("a daily run comes 365 times in a year, at any time of day in any zone") {
    Random random{7};
    for (const std::string_view zone :
         {"America/New_York", "Australia/Lord_Howe", "America/Santiago", "Asia/Kathmandu"}) {
        for (int round = 0; round < 6; ++round) {
            const Cron cron = *Cron::parse(fmt::format("{} {} * * *", random.below(60), (23 + round) % 24));
            const std::int64_t first = cron.next_after(unix_time(2027y / 1 / 10), zone);
            std::int64_t time = first;
            for (int day = 0; day < 365; ++day) {
                time = cron.next_after(time, zone);
            }
            CHECK(time - first == 365 * 86'400L);
        }
    }
}
