#include "commands/text/typing.hpp"
#include "wildkeep/world/sky.hpp"

#include <set>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

Weather weather_over(Game& game, std::int32_t x, std::int32_t y, std::string_view map = "field") {
    return sky_at(game.world(), {ContentId{map}, centre_of({x, y})}).weather;
}

} // namespace

TEST_CASE("a day passes through its eight times, and a year through its four seasons") {
    Game game{{world_with("[calendar]\nday_minutes = 0.2\nseason_days = 1\nstart_hour = 5\nstart_season = 'autumn'")}};
    std::vector<std::string_view> times;
    std::vector<std::string_view> seasons;
    const auto note = [](std::vector<std::string_view>& seen, std::string_view name) {
        if (seen.empty() || seen.back() != name) {
            seen.push_back(name);
        }
    };
    for (int tick = 0; tick < 4 * 360; ++tick) {
        game->tick();
        note(times, name_of(date_of(game.world()).time));
        note(seasons, name_of(date_of(game.world()).season));
    }
    times.resize(10);
    CHECK(times == std::vector<std::string_view>{"dawn", "morning", "noon", "afternoon", "dusk", "evening", "night",
                                                 "midnight", "night", "dawn"});
    CHECK(seasons == std::vector<std::string_view>{"autumn", "winter", "spring", "summer", "autumn"});
    CHECK(date_of(game.world()).year == 2);
}

TEST_CASE("what staff make of the date and the weather survives a crash") {
    Game game{{world_with("[calendar]\nday_minutes = 0")}};
    Client& admin = game.join("admin");
    for (const char* text : {".season winter 3", ".time 21:15", ".weather fog"}) {
        game.command(admin, text);
    }
    game.restart(Headless::Stop::crash);
    Client& player = game.join("player", Role::player);
    CHECK(game.command(player, "time") == "It is night. The time is 21:15, on day 3 of winter in year 1.");
    CHECK(game.command(player, "weather") == "Fog lies on the land.");
    CHECK(game->command(player, ".time noon").code == "forbidden");
    game.command(player, "enter");
    CHECK(game.command(player, "weather") == "You are under a roof. Outside: Fog lies on the land.");
}

TEST_CASE("the date carries over a reload that changes the length of days and seasons") {
    Game game{{world_with("[calendar]\nday_minutes = 1")}};
    game->console(".season autumn 6");
    game->run(10s);
    const Date before = date_of(game.world());
    REQUIRE(before.hour == 13);
    game.reload({world_with("[calendar]\nday_minutes = 1000\nseason_days = 4")});
    game->run(10s);
    const Date after = date_of(game.world());
    CHECK(after.hour == 13);
    CHECK(after.season == Season::autumn);
    CHECK(after.day == 4);
}

TEST_CASE("weather differs by area, and follows the season's weights") {
    Game game{{world_with("[calendar]\nweather_area_m = 16\nweather.summer = { rain = 3, wind = 1 }\n"
                          "climates.cellar.summer = { snow = 1 }")}};
    constexpr int side = 100;
    const auto census = [&] {
        std::map<Weather, int> counts;
        for (int i = 0; i < side * side; ++i) {
            ++counts[weather_over(game, i % side * 16, i / side * 16)];
        }
        return counts;
    };
    game->console(".season summer");
    std::map<Weather, int> counts = census();
    CHECK(counts.size() == 2);
    CHECK(std::abs(counts[Weather::rain] - 7500) < 175); // Four standard deviations.
    CHECK(weather_over(game, -8, -8) == weather_over(game, 7, 7));
    CHECK(weather_over(game, 1, 1, "cellar") == Weather::snow);
    game->console(".season winter");
    CHECK(census().size() == enum_names<Weather>.size());
}

TEST_CASE("the land round 0, 0 has one weather") {
    Game game{{world_with("[calendar]\nweather.spring = { rain = 1, wind = 1, fog = 1, clear = 1 }")}};
    for (int day = 1; day <= 7; ++day) {
        game->console(fmt::format(".season spring {}", day));
        CHECK(weather_over(game, -200, -200) == weather_over(game, 200, 200));
    }
}

TEST_CASE("weather changes with the hours, the same way in every run of a seed") {
    const auto history = [](std::string_view seed) {
        Game game{{{"world.toml", replaced(world_with("[calendar]\nday_minutes = 0.05").second, "seed = 5", seed)}}};
        std::vector<Weather> all;
        for (int i = 0; i < 40; ++i) {
            game->run(Ticks{12});
            all.push_back(weather_over(game, 5, 5));
        }
        return all;
    };
    const std::vector<Weather> first = history("seed = 5");
    CHECK(std::set(first.begin(), first.end()).size() > 2);
    CHECK(first == history("seed = 5"));
    CHECK(first != history("seed = 6"));
}

TEST_CASE("weather that staff set ends when its time is up or they let it go") {
    Game game{{world_with("[calendar]\nweather.spring = { clear = 1 }")}};
    game->console(".weather storm 1");
    CHECK(weather_over(game, 5, 5) == Weather::storm);
    CHECK(weather_over(game, 1, 1, "cellar") == Weather::clear);
    game->run(61s);
    CHECK(weather_over(game, 5, 5) == Weather::clear);
    game->console(".weather snow 0 cellar");
    CHECK(weather_over(game, 1, 1, "cellar") == Weather::snow);
    game->console(".weather auto 0 cellar");
    CHECK(weather_over(game, 1, 1, "cellar") == Weather::clear);
    for (const char* text : {".weather hail", ".time 24:00", ".time 5:", ".season fall", ".season winter 8"}) {
        CAPTURE(text);
        CHECK_THAT(game->console(text).text, mentions("must be"));
    }
}

TEST_CASE("a region with a condition is stocked only while that holds") {
    const std::string pool = GENERATE("mobile_ids = ['mole']", "item_ids = ['bone']");
    Game game{{den(pool + "\nmax = 3\nwhen = { time = ['night', 'midnight'], weather = 'fog' }", {40, 40, 49, 49})}};
    const auto live_after = [&](const std::string& command) {
        REQUIRE(game->console(command).ok);
        game->run(31s);
        return game.world().tables.regions.at(ContentId{"den"}).live;
    };
    CHECK(live_after(".weather fog") == 0);
    CHECK(live_after(".time night") == 3);
    CHECK(live_after(".weather rain") == 0);
    CHECK(game.npcs().empty());
    CHECK(game.on_ground("bone") == 0);
    CHECK(live_after(".weather fog") == 3);
}

TEST_CASE("a creature whose hour is over stays until its fight is") {
    Game game{{den("mobile_ids = ['ogre']\nmax = 1\nwhen = { time = 'morning' }", {40, 40, 40, 40}),
               {"world.toml", replaced(world_with("").second, "health = 50", "health = 5000")}}};
    Client& admin = game.join("admin");
    game->run(11s);
    game.teleport(admin, 41.5, 40.5);
    game.command(admin, "kill ogre");
    game.command(admin, ".time night");
    game->run(21s);
    CHECK(game.npcs().size() == 1);
    game.teleport(admin, 5.5, 5.5);
    game->run(21s);
    CHECK(game.npcs().empty());
}

TEST_CASE("a mistake in the calendar is reported with its line") {
    const auto [text, part] = GENERATE(table<std::string, std::string>({
        {"day_minutes = -1", "from 0 to"},
        {"day_minutes = 0.001", "at least a second"},
        {"start_season = 'fall'", "autumn"},
        {"weather.winter = { sleet = 1 }", "sleet"},
        {"weather.winter = { snow = 0 }", "a weight above 0"},
        {"climates.feild.winter = { snow = 1 }", "did you mean \"field\"?"},
    }));
    const SourceFiles::value_type file = world_with("[calendar]\n" + text);
    const std::string errors = errors_with({file});
    CHECK_THAT(errors, mentions(fmt::format("world.toml:{}:", std::ranges::count(file.second, '\n') + 1)));
    CHECK_THAT(errors, mentions(part));
}
