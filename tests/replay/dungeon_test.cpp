// Recordings of a party's fight in an instance.
#include "replay/recording.hpp"
#include "support/crypt.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/snapshot.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// Two players clear the crypt's hall and leave, and it closes.
struct RecordedRun {
    explicit RecordedRun(Ticks start_interval)
        : game{yard_world(at_war(with_crypt("linger_minutes = 0.01"), 30)), {.start_interval = start_interval}} {
        game->after_tick = [&] { hashes[game.world().now()] = state_hash(game.world()); };
        Client& ada = game.join("ada");
        Client& bob = game.join("bob");
        const auto type = [&](Client& player, const char* text) { REQUIRE(game->command(player, text).ok); };
        type(ada, ".dungeon crypt");
        type(ada, "invite bob");
        type(bob, "join");
        type(bob, ".dungeon crypt");
        REQUIRE(fight(*game.operator->(), {&ada, &bob}, war_abilities, 2min));
        type(bob, "party leave");
        REQUIRE(game->console(".kick ada").ok);
        REQUIRE(game->run_until([&] { return game.world().tables.instances.empty(); }, 5s));
        segments = game.finish();
    }

    /// Gives `each` every state of a segment, which must be the one that the game had at that tick.
    std::int64_t replay(const std::filesystem::path& file, const std::function<void(const World&)>& each) const {
        const Result<std::int64_t> last = replay_segment(file, [&](const World& world) {
            REQUIRE((world.now() == Tick{} || state_hash(world) == hashes.at(world.now())));
            each(world);
        });
        INFO((last ? "" : last.error().message));
        REQUIRE(last);
        return *last;
    }

    Recording game;
    std::map<Tick, std::uint64_t> hashes;
    std::vector<replay::Segment> segments;
};

std::set<std::string> under_way_in(const World& world) {
    const Battle& battle = *world.battle;
    const auto is_empty = [](const auto& entry) { return entry.second.visitors.empty(); };
    return {battle.casts.empty() ? "" : "a cast",
            battle.launches.empty() ? "" : "a staggered launch",
            battle.projectiles.empty() ? "" : "a projectile",
            battle.areas.empty() ? "" : "an area",
            world.tables.parties.empty() ? "" : "a party",
            std::ranges::any_of(world.tables.instances, is_empty) ? "an empty instance" : ""};
}

} // namespace

TEST_CASE("a recording may start in the middle of a fight in an instance") {
    RecordedRun run{Ticks{5}};
    std::set<std::string> met;
    std::int64_t reached = 0;
    for (const replay::Segment& segment : run.segments) {
        bool at_start = true;
        reached = run.replay(segment.file, [&](const World& world) {
            if (std::exchange(at_start, false)) {
                met.merge(under_way_in(world));
            }
        });
    }
    CHECK(reached == run.game->now());
    CHECK(met == std::set<std::string>{"", "a cast", "a staggered launch", "a projectile", "an area", "a party",
                                       "an empty instance"});
}

TEST_CASE("a recording that is cut in the middle of a fight in an instance replays up to the cut") {
    const RecordedRun run{1h};
    const std::filesystem::path& file = run.segments.at(0).file;
    const std::string bytes = read_bytes(file);
    int cuts_in_flight = 0;
    for (std::size_t tenths = 5; tenths < 10; ++tenths) {
        overwrite(file, bytes.substr(0, bytes.size() * tenths / 10));
        const replay::SegmentSummary held = replay::survey(file, replay::Reading::whole);
        REQUIRE((held.has_state && !held.damage));
        bool in_flight = false;
        const std::int64_t last =
            run.replay(file, [&](const World& world) { in_flight = !world.battle->projectiles.empty(); });
        CHECK(last == tick_number(held.last));
        cuts_in_flight += in_flight ? 1 : 0;
    }
    CHECK(cuts_in_flight > 0);
}
