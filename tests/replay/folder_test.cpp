// The recording's folder: its size, its content and a disk that fails.
#include "replay/recording.hpp"

using namespace wildkeep;
using namespace wildkeep::test;
namespace fs = std::filesystem;

namespace {

std::string noise(Random& random, std::size_t words) {
    std::string text;
    for (; words > 0; --words) {
        text += fmt::format("{:016x}", random.next());
    }
    return text;
}

} // namespace

TEST_CASE("the folder never passes its limit, and all that is left in it replays") {
    constexpr std::uint64_t limit = 80'000;
    Recording game{yard_world(), {.most_bytes = limit}};
    Client& talker = game.join("talker");
    Random random{1};
    for (int round = 0; round < 12; ++round) {
        game->files()["scripts/notes.lua"] = fmt::format("return {{}} -- {}", noise(random, 200));
        game.reload();
        for (int line = 0; line < 60; ++line) {
            game->send(talker, fmt::format(R"({{"op": "command", "text": "say {}"}})", noise(random, 25)));
            game.run_in_step(Ticks{1});
            REQUIRE(game.size() <= limit);
            REQUIRE(game.recorder().is_recording());
        }
    }
    const std::vector<replay::Segment> segments = game.finish();
    CHECK(segments.front().number > 1);
    CHECK(game.size() > limit / 2);
    CHECK(game.files(".content").size() < 8);
    for (const replay::Segment& segment : segments) {
        CHECK(replay_fault(segment.file).empty());
    }
    CHECK(replay_segment(segments.back().file).value() == game->now());
}

TEST_CASE("each version of the content is stored once, in files that are private") {
    Recording game{yard_world(), {.start_interval = 1s}};
    game->run(3s);
    game.reload();
    game->files()["scripts/notes.lua"] = "return {}";
    game.reload();
    game->run(3s);
    game->files().erase("scripts/notes.lua");
    game.reload();
    const std::vector<replay::Segment> segments = game.finish();
    CHECK(segments.size() > 6);
    CHECK(game.files(".content").size() == 2);
    CHECK(fs::status(game.folder()).permissions() == fs::perms::owner_all);
    for (const auto& file : fs::directory_iterator{game.folder()}) {
        CHECK(file.status().permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    }
}

TEST_CASE("content that a crash cut short is written again") {
    Recording game{yard_world(), {.start_interval = 1s}};
    game.run_in_step(Ticks{5});
    const fs::path content = game.files(".content").at(0);
    overwrite(content, read_bytes(content).substr(0, 100));
    game.run_in_step(1s);
    for (const replay::Segment& segment : game.finish()) {
        CHECK(replay_fault(segment.file).empty());
    }
}

TEST_CASE("files that are not the recording's are left alone") {
    Recording game{yard_world(), {.most_bytes = 12'000, .start_interval = 1s}};
    for (const char* name : {"notes.txt", "1.segment", "00000001.segment.bak", "00000001.kept.content"}) {
        overwrite(game.folder() / name, "mine");
    }
    game.run_in_step(20s);
    CHECK(game.finish().front().number > 1);
    for (const char* name : {"notes.txt", "1.segment", "00000001.segment.bak", "00000001.kept.content"}) {
        CHECK(read_bytes(game.folder() / name) == "mine");
    }
}

TEST_CASE("a folder that fails leaves a gap in the recording, and the game goes on") {
    Recording game;
    Client& player = game.join("player");
    game.run_in_step(Ticks{5});
    const fs::path kept = game.folder().string() + "-kept";
    fs::rename(game.folder(), kept);
    overwrite(game.folder(), "in the way");
    game.run_in_step(5s);
    CHECK_FALSE(game.recorder().is_recording());
    CHECK(game->command(player, ".give pear").ok);

    fs::remove(game.folder());
    game.run_in_step(10s);
    CHECK(game.recorder().is_recording());
    const std::vector<replay::Segment> segments = game.finish();
    REQUIRE(segments.size() == 1);
    CHECK(replay_segment(segments.front().file).value() == game->now());
    CHECK(replay_fault(replay::list_segments(kept)->front().file).empty());
}

TEST_CASE("with no room to spare, or a limit that no starting state fits, nothing is left lying") {
    const bool disk_full = GENERATE(true, false);
    Recording game{yard_world(), disk_full ? replay::RecordOptions{.spare_bytes = std::uint64_t{1} << 60U}
                                           : replay::RecordOptions{.most_bytes = 500}};
    game.run_in_step(10s);
    CHECK_FALSE(game.recorder().is_recording());
    CHECK(game.finish().empty());
    CHECK(game.size() == 0);
}

TEST_CASE("what a slow disk has no room for is a gap, and never a wrong tick") {
    Recording game{yard_world(), {.queue_bytes = 4'000}};
    Client& player = game.join("player");
    Random random{2};
    for (int tick = 0; tick < 600; ++tick) {
        game->send(player, random_request(random, player));
        game->tick();
    }
    for (const replay::Segment& segment : game.finish()) {
        if (replay::survey(segment.file, replay::Reading::whole).has_state) {
            CHECK(replay_fault(segment.file).empty());
        }
    }
}

TEST_CASE("two servers cannot record in one folder") {
    const Recording game;
    const auto second = replay::Recorder::open({.folder = game.folder()});
    REQUIRE_FALSE(second);
    CHECK_THAT(second.error().message, mentions("another server is recording"));
}

TEST_CASE("a time with no date is the last such one in the recording") {
    const replay::WallTime end = replay::parse_wall_time("2026-03-01 09:30", {}).value();
    CHECK(replay::describe(end).starts_with("2026-03-01 09:30:00"));
    CHECK(replay::parse_wall_time("09:29:15", end) == end - 45s);
    CHECK(replay::describe(replay::parse_wall_time("14:05", end).value()).starts_with("2026-02-28 14:05:00"));
    for (const char* wrong : {"", "14", "25:00", "14:05 pm", "2026-02-31 10:00"}) {
        CHECK_FALSE(replay::parse_wall_time(wrong, end));
    }
}
