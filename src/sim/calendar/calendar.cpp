#include "sim/calendar/calendar.hpp"

#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/world/sky.hpp"

#include <algorithm>

namespace wildkeep::sim {

Outcome execute(World& world, const order::SetDate& order) {
    keep_calendar(world);
    world.clock.calendar.since = world.now();
    world.clock.calendar.seconds = order.seconds;
    const Date date = date_of(world);
    return done("It is now {:02}:{:02} ({}) on day {} of {}, in year {}.", date.hour, date.minute, name_of(date.time),
                date.day, name_of(date.season), date.year);
}

Outcome execute(World& world, const order::SetWeather& order) {
    std::vector<WeatherSpell>& spells = world.clock.calendar.spells;
    std::erase_if(spells, [&](const WeatherSpell& spell) {
        return spell.space == order.space || (spell.until && *spell.until <= world.now());
    });
    if (!order.weather) {
        return done("The weather in {} takes its own course.", order.space);
    }
    if (order.lasts == Ticks{}) {
        spells.push_back({order.space, *order.weather});
        return done("The weather in {} is {} until .weather auto.", order.space, name_of(*order.weather));
    }
    spells.push_back({order.space, *order.weather, world.now() + order.lasts});
    return done("The weather in {} is {} for {} min.", order.space, name_of(*order.weather),
                std::chrono::ceil<std::chrono::minutes>(order.lasts).count());
}

void keep_calendar(World& world) {
    const Calendar& rules = world.catalog->scenery->calendar;
    CalendarState& state = world.clock.calendar;
    if (state.day_ticks == rules.day_length.count() && state.season_days == rules.season_days) {
        return;
    }
    const Date date = date_of(world);
    const std::int64_t seasons = (date.year - 1) * std::ssize(enum_names<Season>) + std::to_underlying(date.season);
    const std::int64_t days = seasons * rules.season_days + std::min(date.day, rules.season_days) - 1;
    state.since = world.now();
    state.seconds = days * seconds_per_day + date.seconds % seconds_per_day;
    state.day_ticks = rules.day_length.count();
    state.season_days = rules.season_days;
}

} // namespace wildkeep::sim
