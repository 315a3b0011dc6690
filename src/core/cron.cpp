#include "wildkeep/core/cron.hpp"

#include "wildkeep/core/text.hpp"

#include <date/tz.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>
#include <vector>

namespace wildkeep {

namespace {

namespace chrono = std::chrono;

struct CronField {
    std::string_view name;
    std::int64_t min = 0;
    std::int64_t max = 0;
    std::string_view words; ///< Three letters for each value from `min` on.

    [[nodiscard]] std::optional<std::int64_t> value_of(std::string_view word) const {
        const std::size_t at = word.size() == 3 ? words.find(word) : std::string_view::npos;
        const auto value =
            at != std::string_view::npos && at % 3 == 0 ? min + static_cast<std::int64_t>(at / 3) : parse_integer(word);
        return value && *value >= min && *value <= max ? value : std::nullopt;
    }

    /// A list of "*", "3" or "3-5", each with an optional "/STEP".
    [[nodiscard]] std::optional<std::bitset<64>> read(std::string_view list) const {
        std::bitset<64> values;
        for (bool more = true; more;) {
            more = list.contains(',');
            std::string_view part = take_until(list, ",");
            const bool has_step = part.contains('/');
            std::string_view range = take_until(part, "/");
            const std::optional<std::int64_t> step = has_step ? parse_integer(part) : 1;
            const bool is_all = range == "*";
            const bool has_end = range.contains('-');
            const std::optional<std::int64_t> first = is_all ? min : value_of(take_until(range, "-"));
            const std::optional<std::int64_t> last = has_end ? value_of(range) : is_all || has_step ? max : first;
            if (!first || !last || !step || *first > *last || *step < 1 || *step > max) {
                return std::nullopt;
            }
            for (std::int64_t value = *first; value <= *last; value += *step) {
                values.set(value);
            }
        }
        return values;
    }
};

constexpr std::array cron_fields{CronField{"minute", 0, 59}, CronField{"hour", 0, 23},
                                 CronField{"day of the month", 1, 31},
                                 CronField{"month", 1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"},
                                 CronField{"day of the week", 0, 7, "sunmontuewedthufrisat"}};

constexpr auto cron_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"@hourly", "0 * * * *"},
    {"@daily", "0 0 * * *"},
    {"@weekly", "0 0 * * 0"},
    {"@monthly", "0 0 1 * *"},
    {"@yearly", "0 0 1 1 *"},
});

/// Null for UTC, and for a name that is no zone's.
const date::time_zone* zone_named(std::string_view name) {
    try {
        return name == "UTC" ? nullptr : date::locate_zone(name);
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

/// When a zone's clocks first and last show a time.
std::array<std::int64_t, 2> moments_of(const date::time_zone* zone, chrono::seconds shown) {
    if (zone == nullptr) {
        return {shown.count(), shown.count()};
    }
    const auto moment = [&](date::choose which) {
        return zone->to_sys(date::local_seconds{shown}, which).time_since_epoch().count();
    };
    return {moment(date::choose::earliest), moment(date::choose::latest)};
}

} // namespace

bool is_time_zone(std::string_view name) {
    return name == "UTC" || zone_named(name) != nullptr;
}

std::int64_t utc_offset(std::string_view zone, std::int64_t time) {
    const date::time_zone* found = zone_named(zone);
    return found != nullptr ? found->get_info(date::sys_seconds{chrono::seconds{time}}).offset.count() : 0;
}

std::expected<Cron, std::string> Cron::parse(std::string_view text) {
    const std::string lowered = lower_case(trimmed(text));
    const auto* word = std::ranges::find(cron_words, lowered, [](const auto& pair) { return pair.first; });
    std::istringstream stream{word != cron_words.end() ? std::string{word->second} : lowered};
    const std::vector<std::string> parts{std::istream_iterator<std::string>{stream}, {}};
    if (parts.size() != cron_fields.size()) {
        return std::unexpected{
            fmt::format("it needs 5 fields (minute, hour, day, month and day of the week), not {}", parts.size())};
    }
    Cron cron;
    const std::array targets{&cron.minutes_, &cron.hours_, &cron.days_, &cron.months_, &cron.weekdays_};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const CronField& field = cron_fields.at(i);
        const std::optional<Values> values = field.read(parts[i]);
        if (!values) {
            return std::unexpected{fmt::format(
                "the {} takes values from {} to {} and ranges that go upwards, as in *, 1,3 or 1-5/2, not \"{}\"",
                field.name, field.min, field.max, parts[i])};
        }
        *targets.at(i) = *values;
    }
    cron.weekdays_[0] = cron.weekdays_[0] || cron.weekdays_[7];
    cron.either_day_ = !parts[2].starts_with('*') && !parts[4].starts_with('*');

    // Dates and weekdays repeat after this long.
    constexpr chrono::years cycle{28};
    for (chrono::sys_days day; day.time_since_epoch() <= cycle; ++day) {
        if (cron.takes(day)) {
            return cron;
        }
    }
    return std::unexpected{"that date never comes"};
}

bool Cron::takes(chrono::sys_days day) const {
    const chrono::year_month_day date{day};
    const bool by_date = days_[static_cast<unsigned>(date.day())];
    const bool by_weekday = weekdays_[chrono::weekday{day}.c_encoding()];
    return months_[static_cast<unsigned>(date.month())] &&
           (either_day_ ? by_date || by_weekday : by_date && by_weekday);
}

chrono::minutes Cron::first_from(chrono::minutes minute) const {
    while (true) {
        const auto day = chrono::floor<chrono::days>(minute);
        const chrono::hh_mm_ss clock{minute - day};
        if (!takes(chrono::sys_days{day})) {
            minute = day + chrono::days{1};
        } else if (hours_[clock.hours().count()] && minutes_[clock.minutes().count()]) {
            return minute;
        } else {
            ++minute;
        }
    }
}

std::int64_t Cron::next_after(std::int64_t time, std::string_view zone) const {
    // Near a change of the clocks, a time that reads earlier may come later.
    constexpr chrono::hours longest_change{2};
    const bool takes_every_hour = hours_.count() == 24;
    const date::time_zone* clocks = zone_named(zone);
    std::int64_t best = INT64_MAX;
    for (auto shown = chrono::floor<chrono::minutes>(chrono::seconds{time + utc_offset(zone, time)} - longest_change);;
         ++shown) {
        shown = first_from(shown);
        const auto [first, last] = moments_of(clocks, shown);
        if (first > time) {
            return std::min(best, first);
        }
        best = takes_every_hour && last > time ? std::min(best, last) : best;
    }
}

} // namespace wildkeep
