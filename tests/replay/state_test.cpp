// A starting state at any tick holds all that the ticks after it depend on.
#include "replay/recording.hpp"
#include "wildkeep/replay/state.hpp"
#include "wildkeep/world/snapshot.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// With a rule that a player can break, since scripts remember that.
SourceFiles sample_world() {
    document::Diagnostics diagnostics;
    SourceFiles files = content::read_world_files(source_dir() / "content", diagnostics).value();
    files["scripts/rules/brittle.lua"] = R"(return {
        on_pickup = function(player) player:set_timer("later", math.random(3)) end,
        on_timer = function(player) player:set_prop("luck", math.random(100)) end,
        commands = { snap = { help = "Fails.", run = function() error("snapped") end } } })";
    return files;
}

std::string sample_request(Random& random, const Client& client) {
    static const std::vector<std::string> commands{".spawn rat",    ".spawn fox",    ".spawn warden",
                                                   ".spawn pedlar", ".spawn porter", "hire porter",
                                                   ".give gold 50", ".give hatchet", ".give healing_draught",
                                                   "use healing",   "say hello",     ".initial_spawn",
                                                   "harvest",       "enter",         "exit"};
    const auto command = [](const std::string& text) {
        return fmt::format(R"({{"op": "command", "text": "{}"}})", text);
    };
    const int x = random.between(0, 71);
    const int y = random.between(0, 47);
    switch (random.below(12)) {
    case 0:
        return command(fmt::format(".tp {}.5 {}.5 vale", x, y));
    case 1:
    case 2:
        return fmt::format(R"({{"op": "move", "x": {}.5, "y": {}.5}})", x, y);
    case 3:
    case 4:
    case 5:
        return command(random.below(40) == 0 ? "snap" : commands[random.below(commands.size())]);
    default:
        return random_request(random, client);
    }
}

void play_at_random(Recording& game, Random& random, int ticks, bool on_sample) {
    std::array<Client*, 4> players{};
    for (int tick = 0; tick < ticks; ++tick) {
        for (std::size_t i = 0; i < players.size(); ++i) {
            Client*& player = players.at(i);
            if (player == nullptr || player->closed) {
                player = game->join(fmt::format("player{}", i)).value_or(nullptr);
            } else if (random.below(300) == 0) {
                game->disconnect(*player);
            } else if (random.below(4) == 0) {
                game->send(*player, on_sample ? sample_request(random, *player) : random_request(random, *player));
            }
        }
        if (random.below(200) == 0) {
            game->files()["items/novelty.toml"] = fmt::format("[[item]]\nid = 'novelty{}'\nname = 'Novelty'", tick);
            game->host().reload();
        }
        if (random.below(400) == 0) {
            game->executor().stall(JobQueue::storage, true);
            game->run(4s);
            game->executor().stall(JobQueue::storage, false);
        }
        game->tick();
    }
}

struct Anything {
    template <typename T>
    operator T() const {
        std::unreachable();
    }
};

/// Its own and, as one, its base.
template <typename Record, typename... Found>
constexpr int direct_members() {
    if constexpr (requires { Record{Found{}..., Anything{}}; }) {
        return direct_members<Record, Found..., Anything>();
    } else {
        return sizeof...(Found);
    }
}

template <typename Record>
int saved_fields() {
    int count = 0;
    const Record record{};
    fields(record, [&](std::string_view /*name*/, const auto& /*field*/) { ++count; });
    return count;
}

} // namespace

TEST_CASE("from a starting state at any tick, the same inputs give the same world at every tick") {
    const std::uint64_t seeds =
        std::getenv("WILDKEEP_REPLAY_SEEDS") != nullptr ? std::stoull(std::getenv("WILDKEEP_REPLAY_SEEDS")) : 6;
    std::set<std::string> met;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        const bool on_sample = seed % 3 != 0;
        Recording game{on_sample ? sample_world() : yard_world({den("mobile_ids = ['mole']\nmax = 9", {0, 0, 15, 9})}),
                       {.start_interval = Ticks{random.between(25, 90)}}};
        // The hash of the database's records is made by other code than the recording's own.
        std::map<Tick, std::uint64_t> saved;
        game->after_tick = [&] {
            if (game->now() % 7 == 0) {
                saved[game.world().now()] = state_hash(game.world());
            }
        };
        play_at_random(game, random, 900, on_sample);

        std::int64_t reached = 0;
        for (const replay::Segment& segment : game.finish()) {
            bool at_start = true;
            const Result<std::int64_t> last = replay_segment(segment.file, [&](const World& world) {
                if (saved.contains(world.now())) {
                    REQUIRE(state_hash(world) == saved.at(world.now()));
                }
                if (std::exchange(at_start, false)) {
                    REQUIRE(tick_number(world.now()) == reached);
                    met.insert({!world.activity.motions.empty() ? "walks" : "",
                                !world.activity.fights.empty() ? "fights" : "", world.saving_paused ? "a stall" : "",
                                !world.script_records.empty() ? "a failed script" : ""});
                }
            });
            INFO((last ? "" : last.error().message));
            REQUIRE(last);
            reached = *last;
        }
        REQUIRE(reached == game->now());
        met.insert(game.files(".content").size() > 1 ? "reloads" : "");
    }
    CHECK(met == std::set<std::string>{"", "walks", "fights", "a stall", "a failed script", "reloads"});
}

TEST_CASE("recording a game does not change it") {
    const auto final_hash = [](replay::RecordOptions options) {
        Recording game{sample_world(), std::move(options)};
        Random random{5};
        play_at_random(game, random, 400, true);
        return state_hash(game.world());
    };
    CHECK(final_hash({.start_interval = Ticks{20}}) == final_hash({.start_interval = 1h}));
}

TEST_CASE("a starting state may fall on every tick of a walk, also while sectors wait to be woken") {
    SourceFiles files = yard_world();
    Recording game{files, {.start_interval = Ticks{1}}};
    Client& walker = game.join("walker");
    REQUIRE(game->command(walker, ".spawn mole").ok);
    REQUIRE(game->ask(walker, R"({"op": "move", "x": 70.5, "y": 20.5})").ok);
    game->run(6s);
    bool waited_to_wake = false;
    for (const replay::Segment& segment : game.finish()) {
        const Result<std::int64_t> last = replay_segment(
            segment.file, [&](const World& world) { waited_to_wake |= !world.entities.newly_watched().empty(); });
        REQUIRE((last ? "" : last.error().message).empty());
    }
    CHECK(waited_to_wake);
}

TEST_CASE("a starting state waits for long searches, but not for ever, and they still find their way") {
    Recording game{yard_world({{"segments/dyke.yaml", "{ id: dyke, map: field, origin: { x: 150, y: 0 }, width: 1, "
                                                      "height: 295, fill: wall }"},
                               {"segments/mire.yaml", "{ id: mire, map: field, origin: { x: 100, y: 100 }, width: 40, "
                                                      "height: 40, fill: mud }"}}),
                   {.start_interval = Ticks{10}}};
    const std::array walkers{&game.join("first"), &game.join("second"), &game.join("third")};
    const Routing& routing = game.world().activity.routing;
    for (int tick = 0; tick < 200; ++tick) {
        for (Client* walker : walkers) {
            if (!routing.requests.contains(walker->self)) {
                game->send(*walker, R"({"op": "move", "x": 160.5, "y": 5.5})");
            }
        }
        game->tick();
    }
    REQUIRE(game->run_until([&] { return routing.requests.empty(); }, 10s));
    for (const Client* walker : walkers) {
        CHECK(game.world().activity.motions.contains(walker->self));
    }
    int starts_in_a_search = 0;
    for (const replay::Segment& segment : game.finish()) {
        bool at_start = true;
        const Result<std::int64_t> last = replay_segment(segment.file, [&](const World& world) {
            starts_in_a_search += std::exchange(at_start, false) && !world.activity.routing.requests.empty() ? 1 : 0;
        });
        REQUIRE((last ? "" : last.error().message).empty());
    }
    CHECK(starts_in_a_search == 1);
}

TEST_CASE("an entity has no member that a starting state does not know of") {
    // If this fails, save the new member, or add it to entity_members in src/replay/codec.hpp if the simulation depends
    // on it, and then correct the count. A body's eight are velocity, sector and kind, which a starting state holds,
    // and its two links, handle, change slot and drift mark, which it does not need.
    constexpr int unsaved_in_body = 8;
    constexpr int more_fields_in_traits = direct_members<Traits>() - 1;
    constexpr int body = direct_members<Body>() - unsaved_in_body;
    constexpr int actor = body + direct_members<Actor>() - 1 + more_fields_in_traits;
    CHECK(actor + direct_members<Character>() - 1 == saved_fields<Character>());
    CHECK(actor + direct_members<Npc>() - 1 == saved_fields<Npc>() + 1); // thinks_at
    CHECK(body + direct_members<GroundDrop>() - 1 == saved_fields<GroundDrop>());
    CHECK(direct_members<ResourceNode>() - 1 == 4);
}

TEST_CASE("steers that waited for their ticks, or came late, replay") {
    Recording game;
    Client& player = game.join("player");
    for (const int ahead : {9, -5, 40, 3}) {
        const std::string steer =
            fmt::format(R"({{"op": "steer", "dx": {}, "dy": 7, "tick": {}}})", ahead, game->now() + 10 + ahead);
        game->run(Ticks{10});
        REQUIRE(game->ask(player, steer).ok);
    }
    const Vec reached = game.world().entities.find(player.self)->place.position;
    Vec replayed;
    REQUIRE(replay_segment(game.finish().at(0).file, [&](const World& world) {
        const Body* body = world.entities.find(player.self);
        replayed = body != nullptr ? body->place.position : replayed;
    }));
    CHECK(reached != point(5.5, 5.5));
    CHECK(replayed == reached);
}
