// Asking for the time and the weather, and for staff setting them.
#include "wildkeep/world/sky.hpp"

#include "commands/player.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/views/locale.hpp"

namespace wildkeep::commands {

namespace {

std::string date_in_words(const World& world) {
    const Catalog& catalog = *world.catalog;
    const Date date = date_of(world);
    return describe_time(catalog, date.time) + " " +
           phrase(catalog, {scenery_phrases, "date"}, fmt::format("{:02}:{:02}", date.hour, date.minute), date.day,
                  describe_season(catalog, date.season), date.year);
}

Result<Effect> tell_weather(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const Sky sky = sky_at(call.world, call.character().place);
    const std::string weather = describe_weather(catalog, sky.weather);
    return Prose{}.add(sky.roofed ? phrase(catalog, {scenery_phrases, "weather_outside"}, weather) : weather,
                       Style::weather);
}

/// "dusk", "17" or "17:30", as seconds since midnight.
std::optional<std::int64_t> parse_time_of_day(std::string_view text) {
    if (const std::optional<TimeOfDay> time = enum_named<TimeOfDay>(lower_case(text))) {
        const std::int32_t hour = time == TimeOfDay::noon ? 12 : time == TimeOfDay::midnight ? 0 : first_hour_of(*time);
        return hour * seconds_per_hour;
    }
    const std::size_t colon = text.find(':');
    const std::int64_t hour = parse_integer(text.substr(0, colon)).value_or(-1);
    const std::int64_t minute =
        colon == std::string_view::npos ? 0 : parse_integer(text.substr(colon + 1)).value_or(-1);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59) {
        return std::nullopt;
    }
    return hour * seconds_per_hour + minute * 60;
}

Result<Effect> set_time(Call& call) {
    if (!call.arguments.has(0)) {
        return date_in_words(call.world);
    }
    const std::optional<std::int64_t> time = parse_time_of_day(call.arguments.word(0));
    if (!time) {
        return fail(Code::bad_request, "TIME must be from 00:00 to 23:59 or one of {}, not \"{}\".",
                    fmt::join(enum_names<TimeOfDay>, ", "), call.arguments.word(0));
    }
    const std::int64_t now = date_of(call.world).seconds;
    return Input{order::SetDate{now - now % seconds_per_day + *time}};
}

Result<Effect> set_season(Call& call) {
    const std::optional<Season> season = enum_named<Season>(lower_case(call.arguments.word(0)));
    if (!season) {
        return fail(Code::bad_request, "SEASON must be one of {}, not \"{}\".", fmt::join(enum_names<Season>, ", "),
                    call.arguments.word(0));
    }
    const std::int64_t season_days = call.world.catalog->scenery->calendar.season_days;
    const std::int64_t day = TRY(call.arguments.has(1) ? call.arguments.integer(1, 1, season_days) : 1);
    const Date date = date_of(call.world);
    const std::int64_t seasons = (date.year - 1) * std::ssize(enum_names<Season>) + std::to_underlying(*season);
    return Input{order::SetDate{(seasons * season_days + day - 1) * seconds_per_day + date.seconds % seconds_per_day}};
}

Result<Effect> set_weather(Call& call) {
    constexpr std::int64_t a_year_of_minutes = 525'600;
    const World& world = call.world;
    const std::optional<Weather> weather = enum_named<Weather>(lower_case(call.arguments.word(0)));
    if (!weather && lower_case(call.arguments.word(0)) != "auto") {
        return fail(Code::bad_request, "WEATHER must be auto or one of {}, not \"{}\".",
                    fmt::join(enum_names<Weather>, ", "), call.arguments.word(0));
    }
    const std::int64_t minutes = TRY(call.arguments.has(1) ? call.arguments.integer(1, 0, a_year_of_minutes) : 0);
    const auto* self = world.entities.find<Character>(call.caller.character);
    const Result<const SpaceDefinition*> space =
        call.arguments.has(2)
            ? look_up(world.catalog->spaces, "map", call.arguments.word(2))
            : &world.definition(self != nullptr ? self->place.space : world.catalog->rules.start.space);
    const SpaceDefinition* one = TRY(space);
    return Input{
        order::SetWeather{one->outside ? one->outside->space : one->id, weather, std::chrono::minutes{minutes}}};
}

} // namespace

void add_sky_commands(Table& table) {
    add_for_players(table, "time", "", "Tells the time and the date.",
                    [](Call& call) { return date_in_words(call.world); }, {"date"});
    add_for_players(table, "weather", "", "Tells the weather where you are.", tell_weather);
    table.add({".time", "[TIME]", Role::gm, Needs::nothing, "Sets the time of day, as in dusk or 17:30.", set_time});
    table.add({".season", "SEASON [DAY]", Role::gm, Needs::nothing, "Sets the season, and the day of it.", set_season});
    table.add({".weather", "WEATHER [MINUTES] [MAP]", Role::gm, Needs::nothing,
               "Sets a map's weather; auto lets it go.", set_weather});
}

} // namespace wildkeep::commands
