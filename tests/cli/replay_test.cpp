// `serve --record` and `replay`, with the real daemon.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/replay/segment.hpp"
#include "wildkeep/replay/state.hpp"

#include <fmt/core.h>

#include <csignal>
#include <regex>

namespace wildkeep::test {
namespace {

constexpr std::string_view recorded_password = "a password for alice";

class RecordedGame : public GameFolder {
public:
    [[nodiscard]] Launch record() const { return serve({"--record", "recording"}); }

    [[nodiscard]] Outcome replay(const Words& more = {}) const {
        Words arguments{"replay", "recording"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run(command(arguments));
    }

    [[nodiscard]] std::vector<replay::Segment> segments() const {
        return replay::list_segments(path() / "recording").value();
    }

    [[nodiscard]] bool has_written(std::int64_t tick) const {
        return eventually([&] {
            return !segments().empty() &&
                   replay::survey(segments().back().file, replay::Reading::whole).last > tick_at(tick);
        });
    }

    /// A guest takes the apples, and the server stops cleanly. Returns its log.
    [[nodiscard]] std::string play_briefly() const {
        Daemon daemon{record()};
        Player guest{daemon.port()};
        guest.act({{"op", "pickup"}});
        guest.act({{"op", "steer"}, {"dx", 1}, {"dy", 0}});
        return daemon.stop().err;
    }

    /// Writes the first segment anew, with good checksums.
    void forge(const std::function<void(replay::Entry&)>& change, const std::optional<std::string>& build = {}) const {
        const std::filesystem::path file = segments().front().file;
        std::vector<replay::Entry> entries;
        replay::SegmentReader reader{file};
        while (std::optional<replay::Entry> entry = reader.next().value()) {
            change(entries.emplace_back(std::move(*entry)));
        }
        write(file, replay::SegmentMaker{build.value_or(reader.build())}.add(entries).value());
    }

    /// Every file's bytes, and every segment's again without their compression.
    [[nodiscard]] std::string all_recorded_bytes() const {
        std::string bytes;
        for (const auto& file : std::filesystem::directory_iterator{path() / "recording"}) {
            bytes += read_bytes(file.path());
        }
        for (const replay::Segment& segment : segments()) {
            replay::SegmentReader reader{segment.file};
            while (const std::optional<replay::Entry> entry = reader.next().value()) {
                const auto* step = std::get_if<replay::entry::Step>(&*entry);
                const auto* state = std::get_if<replay::entry::State>(&*entry);
                bytes += step != nullptr ? step->inputs : state != nullptr ? state->bytes : "";
            }
        }
        return bytes;
    }
};

std::string first_match(const std::string& text, const char* pattern) {
    std::smatch match;
    CAPTURE(text, pattern);
    REQUIRE(std::regex_search(text, match, std::regex{pattern}));
    return match[1];
}

std::int64_t tick_now(Player& player) {
    return player.act({{"op", "ping"}}).at("tick");
}

} // namespace

TEST_CASE("a game with a reload and a SIGKILL replays, can be inspected, and holds no secret") {
    const RecordedGame game;
    Daemon daemon{game.record()};
    Player alice{daemon.port(), {{"op", "register"}, {"name", "alice"}, {"password", recorded_password}}};
    const std::int64_t empty_handed = tick_now(alice);
    alice.act({{"op", "command"}, {"text", "say is anyone about"}});
    game.place_items({"{ id: crown, item_template: crown, x: 10.5, y: 11.5 }"});
    daemon.signal(SIGHUP);
    alice.read_until([&] { return alice.drop_of("crown") != nullptr; });
    alice.act({{"op", "pickup"}});
    const std::int64_t crowned = tick_now(alice);
    REQUIRE(game.has_written(crowned));
    daemon.signal(SIGKILL);
    daemon.wait();

    Daemon restarted{game.record()};
    const Player again{restarted.port(), alice.resume_request()};
    const std::string hash = first_match(restarted.stop().err, "state hash ([0-9a-f]{16})");
    std::filesystem::remove_all(game.path() / "content");
    std::filesystem::remove_all(game.path() / "data");

    const Outcome whole = game.replay();
    CHECK(whole.status == 0);
    CHECK_THAT(whole.out, mentions("recorded by wildkeep 0.") && mentions("segment 1: ticks 0 to") &&
                              mentions("cut short") && mentions("clean stop") && mentions(hash));

    const auto inspect = [&](const std::string& until) {
        return game.replay({"--segment", "1", "--until", until, "--command", ".inspect alice", "--command", "who"}).out;
    };
    CHECK_THAT(inspect(std::to_string(empty_handed)), mentions("1 in the world") && !mentions("crown"));
    CHECK_THAT(inspect(std::to_string(crowned)), mentions("1 x crown"));
    const std::string began = first_match(game.replay({"--list"}).out, R"(segment 1: [^,]*, \S+ (\S+))");
    CHECK_THAT(game.replay({"--segment", "1", "--until", began}).out, mentions("at tick 0,"));
    CHECK_THAT(game.replay({"--segment", "1", "--as", "ALICE", "--command", "inventory"}).out, mentions("Crown"));
    CHECK_THAT(game.replay({"--segment", "1", "--as", "alice", "--command", "drop crown"}).err, mentions("only looks"));
    CHECK_THAT(game.replay({"--until", "999999"}).err, mentions("does not hold tick 999999"));

    const std::string bytes = game.all_recorded_bytes();
    CHECK(bytes.contains("is anyone about"));
    CHECK_FALSE(bytes.contains(recorded_password));
    CHECK_FALSE(bytes.contains("argon2"));
    CHECK_FALSE(bytes.contains(alice.welcome.at("token").get<std::string>()));
    CHECK_FALSE(bytes.contains(again.welcome.at("token").get<std::string>()));
}

TEST_CASE("replay exits 1 at the tick of an input that was tampered with") {
    const RecordedGame game;
    CHECK_THAT(game.play_briefly(), mentions("The recording ends at tick"));
    std::int64_t tick = 0;
    std::int64_t tampered = 0;
    game.forge([&](replay::Entry& entry) {
        if (auto* step = std::get_if<replay::entry::Step>(&entry)) {
            ++tick;
            std::vector<Input> inputs = replay::unpack_inputs(step->inputs, {}).value();
            for (Input& input : inputs) {
                auto* intent = std::get_if<Intent>(&input);
                if (intent != nullptr && std::holds_alternative<action::Steer>(intent->action)) {
                    intent->action = action::Steer{{0, 1}};
                    tampered = tick;
                }
            }
            step->inputs = replay::pack_inputs(inputs).bytes;
        }
    });
    REQUIRE(tampered > 0);
    const Outcome outcome = game.replay();
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions(fmt::format("tick {} differs", tampered)));
    CHECK(game.replay({"--until", std::to_string(tampered - 1)}).status == 0);
}

TEST_CASE("replay names the build that it needs, and says what is wrong with a folder") {
    const RecordedGame game;
    CHECK_THAT(game.replay().err, mentions("cannot read the folder"));
    game.write("recording/notes.txt", "");
    CHECK_THAT(game.replay().err, mentions("there is no recording"));
    CHECK(game.replay({"--until", "noon"}).status == 2);

    CHECK_THAT(game.play_briefly(), mentions("The recording ends at tick"));
    const std::string build = first_match(game.replay().out, "recorded by (.*build [0-9a-f]{16,})");
    game.forge([](replay::Entry& /*as it is*/) {}, "wildkeep 0.0.9, build 12ab");
    const Outcome refused = game.replay();
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, mentions("needs wildkeep 0.0.9, build 12ab, and this is " + build));
    const Outcome tried = game.replay({"--any-build"});
    CHECK(tried.status == 0);
    CHECK_THAT(tried.err, mentions("warning:"));

    game.write("recording/00000002.segment", "no segment");
    const Outcome damaged = game.replay({"--any-build"});
    CHECK(damaged.status == 1);
    CHECK_THAT(damaged.out, mentions("ticks replayed as recorded"));
    CHECK_THAT(damaged.err, mentions("00000002.segment: it is not a recording"));
}

TEST_CASE("the daemon keeps its recording within the configured size") {
    const RecordedGame game;
    game.write("game.toml", "record_megabytes = 1\n");
    Daemon daemon{game.serve({"--config", "game.toml", "--record", "recording"})};
    Random random{1};
    for (int version = 0; version < 12; ++version) {
        std::string picture = "<svg xmlns='http://www.w3.org/2000/svg'><!-- ";
        while (picture.size() < 240'000) {
            picture += fmt::format("{:x}", random.next());
        }
        game.write("content/sprites/item.lamp.svg", picture + " --></svg>");
        REQUIRE(run(game.command({"console", "reload"})).status == 0);
    }
    CHECK_THAT(daemon.stop().err, mentions("The recording ends at tick") && !mentions("Recording has stopped"));
    std::uintmax_t size = 0;
    for (const auto& file : std::filesystem::directory_iterator{game.path() / "recording"}) {
        size += file.file_size();
    }
    CHECK(size <= 1U << 20U);
    CHECK(game.segments().front().number > 1);
    CHECK(game.replay().status == 0);
}

TEST_CASE("a folder that cannot be recorded in stops the start") {
    const RecordedGame game;
    game.write("recording", "a file");
    const Outcome outcome = run(game.record());
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions("cannot use the recording's folder"));
}

} // namespace wildkeep::test
