#include "support/game.hpp"
#include "wildkeep/host/load_governor.hpp"

#include <nlohmann/json.hpp>

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("load is shed a level a second while the strain lasts, and taken up again slowly") {
    LoadGovernor governor;
    const auto after = [&](int seconds, int strained_ticks) {
        Shedding level{};
        for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
            level = governor.observe(tick % ticks_per_second < strained_ticks);
        }
        return level;
    };
    CHECK(after(10, 15) == Shedding::none); // Catching up after a pause.
    CHECK(after(1, 30) == Shedding::distant_detail);
    CHECK(after(1, 25) == Shedding::ten_frames);
    CHECK(after(9, 30) == Shedding::five_frames);
    CHECK(after(60, 10) == Shedding::five_frames);
    CHECK(after(4, 0) == Shedding::five_frames);
    CHECK(after(1, 0) == Shedding::ten_frames);
    CHECK(after(10, 1) == Shedding::none);
}

TEST_CASE(".perf gives each phase of the ticks since its reset, and the phases add up to no more than the tick") {
    TickProfile profile;
    Game game{{}, {.profile = &profile}};
    const auto time_ticks = [&](int count) {
        for (int tick = 0; tick < count; ++tick) {
            profile.begin_tick();
            game->tick();
            profile.end_tick();
        }
    };
    time_ticks(5);
    REQUIRE(game->console(".perf reset").ok);
    CHECK(nlohmann::json::parse(game->console(".perf json").text)["ticks"] == 0);
    time_ticks(TickProfile::kept_ticks + 10);

    const auto json = nlohmann::json::parse(game->console(".perf json").text);
    CHECK(json["ticks"] == TickProfile::kept_ticks);
    CHECK(json["phases"].contains("movement"));
    const TickProfile::Report report = profile.report();
    double phases = 0;
    for (const TickProfile::Spread& phase : report.phases) {
        phases += phase.mean;
    }
    CHECK(phases > 0);
    CHECK(phases <= report.cpu.mean);
    CHECK_THAT(game->console(".perf").text, mentions("  views "));
    CHECK(game->console(".perf slowly").code == "bad_request");
    CHECK(Game {} -> console(".perf").code == "unavailable");
}

TEST_CASE("every position of a crowd that set off together is on disk within five seconds") {
    Game game{{den("mobile_ids = ['deer']\nmax = 900\ncall = 900", {100, 100, 130, 130}),
               {"mobiles/deer.toml", "mobile = [{ id = 'deer', roams = true }]"}}};
    game.teleport(game.join("watcher"), 115.5, 115.5);
    game.command(game.join("warden"), ".initial_spawn");
    REQUIRE(game->run_until([&] { return game.npcs().size() == 900; }, 1min));
    game->run(6s);
    std::map<EntityId, std::set<std::pair<Length, Length>>> lately;
    game->after_tick = [&] {
        for (const Npc* npc : game.npcs()) {
            lately[npc->id].emplace(npc->place.position.x, npc->place.position.y);
        }
    };
    game->run(5s);
    game->after_tick = {};
    game.restart(Headless::Stop::crash);
    CHECK(std::ranges::all_of(game.npcs(), [&](const Npc* npc) {
        return lately.at(npc->id).contains({npc->place.position.x, npc->place.position.y});
    }));
}
