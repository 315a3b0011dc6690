// The time, the season and the weather, in words.
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/surroundings.hpp"

namespace wildkeep {

namespace {

constexpr std::array<PhraseKey<0>, enum_names<TimeOfDay>.size()> time_phrases{{
    {scenery_phrases, "is_dawn"},
    {scenery_phrases, "is_morning"},
    {scenery_phrases, "is_noon"},
    {scenery_phrases, "is_afternoon"},
    {scenery_phrases, "is_dusk"},
    {scenery_phrases, "is_evening"},
    {scenery_phrases, "is_night"},
    {scenery_phrases, "is_midnight"},
}};

constexpr std::array<PhraseKey<0>, enum_names<TimeOfDay>.size()> time_change_phrases{{
    {scenery_phrases, "dawn_comes"},
    {scenery_phrases, "morning_comes"},
    {scenery_phrases, "noon_comes"},
    {scenery_phrases, "afternoon_comes"},
    {scenery_phrases, "dusk_comes"},
    {scenery_phrases, "evening_comes"},
    {scenery_phrases, "night_comes"},
    {scenery_phrases, "midnight_comes"},
}};

constexpr std::array<PhraseKey<0>, enum_names<Season>.size()> season_phrases{{
    {scenery_phrases, "spring"},
    {scenery_phrases, "summer"},
    {scenery_phrases, "autumn"},
    {scenery_phrases, "winter"},
}};

constexpr std::array<PhraseKey<0>, enum_names<Weather>.size()> weather_phrases{{
    {scenery_phrases, "is_clear"},
    {scenery_phrases, "is_cloudy"},
    {scenery_phrases, "is_rain"},
    {scenery_phrases, "is_storm"},
    {scenery_phrases, "is_snow"},
    {scenery_phrases, "is_fog"},
    {scenery_phrases, "is_wind"},
}};

constexpr std::array<PhraseKey<0>, enum_names<Weather>.size()> weather_change_phrases{{
    {scenery_phrases, "clear_comes"},
    {scenery_phrases, "cloudy_comes"},
    {scenery_phrases, "rain_comes"},
    {scenery_phrases, "storm_comes"},
    {scenery_phrases, "snow_comes"},
    {scenery_phrases, "fog_comes"},
    {scenery_phrases, "wind_comes"},
}};

} // namespace

std::string describe_time(const Catalog& catalog, TimeOfDay time) {
    return phrase(catalog, time_phrases.at(std::to_underlying(time)));
}

std::string describe_weather(const Catalog& catalog, Weather weather) {
    return phrase(catalog, weather_phrases.at(std::to_underlying(weather)));
}

std::string describe_season(const Catalog& catalog, Season season) {
    return phrase(catalog, season_phrases.at(std::to_underlying(season)));
}

Prose describe_change(const Catalog& catalog, SkyState before, SkyState after, bool roofed) {
    Prose news;
    const auto tell = [&](const std::string& text) {
        news.add(news.spans.empty() ? text : " " + text, Style::weather);
    };
    if (after.season != before.season) {
        tell(phrase(catalog, {scenery_phrases, "season_begins"}, describe_season(catalog, after.season)));
    }
    if (after.time != before.time && !roofed) {
        tell(phrase(catalog, time_change_phrases.at(std::to_underlying(after.time))));
    }
    if (after.weather != before.weather && !roofed) {
        tell(phrase(catalog, weather_change_phrases.at(std::to_underlying(after.weather))));
    }
    return news;
}

} // namespace wildkeep
