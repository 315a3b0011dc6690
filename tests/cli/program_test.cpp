// The program from outside: flags, signals, accounts, the console, and real worlds.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>

namespace wildkeep::test {
namespace {

namespace fs = std::filesystem;

void check_refusal(const Outcome& outcome, int status, std::string_view reason) {
    CAPTURE(outcome.err);
    CHECK(outcome.status == status);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, mentions(reason));
}

std::string output_of(const Launch& launch) {
    const Outcome outcome = run(launch);
    CAPTURE(launch.arguments, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

/// A pseudo-terminal, seen from the keyboard's side.
struct Keyboard {
    int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);

    Keyboard() { REQUIRE((grantpt(master) == 0 && unlockpt(master) == 0)); }
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard() { close(master); }

    [[nodiscard]] Launch attached_to(Launch launch) const {
        launch.terminal = ptsname(master);
        return launch;
    }

    void type(std::string_view text) const { REQUIRE(write(master, text.data(), text.size()) == std::ssize(text)); }

    [[nodiscard]] bool echoes() const {
        termios mode{};
        tcgetattr(master, &mode);
        return (mode.c_lflag & ECHO) != 0;
    }
};

TEST_CASE("every command has help, and the program has a version") {
    for (Words words : std::vector<Words>{{},
                                          {"serve"},
                                          {"account"},
                                          {"account", "add"},
                                          {"console"},
                                          {"check"},
                                          {"test"},
                                          {"sim"},
                                          {"loot"},
                                          {"path"},
                                          {"import"},
                                          {"import", "movingai"}}) {
        const std::string name = words.empty() ? "wildkeep" : words.back();
        words.emplace_back("--help");
        CHECK_THAT(output_of({words}), mentions("Usage:") && mentions(name + " [OPTIONS]"));
    }
    CHECK(output_of({{"--version"}}).starts_with("wildkeep 0."));
}

TEST_CASE("wrong usage exits with 2 and says what is wrong") {
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "serve"},
        {{"serv"}, R"(did you mean "serve")"},
        {{"import"}, "movingai"},
        {{"import", "doom", "map", "--out", "world"}, "movingai"},
        {{"serve", "--gusts"}, "--gusts"},
        {{"serve", "--listen", "7777"}, "HOST:PORT"},
        {{"serve", "--frame-rate", "20"}, "5, 6, 10, 15, 30"},
        {{"serve", "--data", ""}, "--data"},
        {{"account", "add"}, "name"},
        {{"account", "add", "alice", "--role", "king"}, "builder"},
        {{"check"}, "wildkeep check --help"},
        {{"check", "one", "two"}, "two"},
        {{"test"}, "scenario"},
        {{"sim", "--minutes", "nan"}, "--minutes"},
        {{"sim", "--minutes", "1", "--seed", "-1"}, "--seed"},
        {{"loot", "rat", "--rolls", "1.5"}, "--rolls"},
        {{"path", "--map", "a.map"}, "--scen"},
    };
    for (const auto& [words, reason] : cases) {
        CAPTURE(words);
        check_refusal(run({words}), 2, reason);
    }
}

TEST_CASE("a bad configuration or bad content stops the start, and the data folder is not made") {
    const GameFolder game;
    game.write("game.toml", "\nguest = true\n");
    check_refusal(run(game.serve({"--config", "game.toml"})), 1, "game.toml:2: error:");
    check_refusal(run(game.serve({"--config", "absent.toml"})), 1, "absent.toml");
    check_refusal(run(game.serve({"--content", "nowhere"})), 1, "nowhere");

    game.place_items({"{ id: a, item_template: lamb, x: 1, y: 1 }", "{ id: b, item_template: sord, x: 2, y: 2 }"});
    const Outcome outcome = run(game.serve());
    check_refusal(outcome, 1, "segments/middle.yaml:27: error:");
    check_refusal(outcome, 1, "segments/middle.yaml:28: error:");
    CHECK_FALSE(fs::exists(game.path() / "data"));
}

TEST_CASE("a configuration sets the daemon up, and flags override it") {
    const GameFolder game;
    game.write("etc/site/index.html", "<h1>Ours</h1>");
    game.write("etc/game.toml", "content = '../content'\ndata = 'saved'\nweb = 'site'\nguests = true\n"
                                "listen = '127.0.0.1:0'\n");
    const Daemon plain{game.command({"serve", "--config", "etc/game.toml"})};
    CHECK(http_get(plain.port(), "/").body == "<h1>Ours</h1>");
    CHECK(Player{plain.port()}.welcome.at("world") == "Field");
    CHECK(fs::is_directory(game.path() / "etc/saved"));
    output_of(game.command({"console", "--config", "etc/game.toml", "who"}));

    const Daemon closed{game.serve({"--config", "etc/game.toml", "--no-guests", "--data", "a", "--data", "b"})};
    CHECK_THROWS_WITH(Player{closed.port()}, mentions("forbidden"));
    CHECK(fs::is_directory(game.path() / "b"));
}

TEST_CASE("a guest walks and picks up, and finds it all again after a clean stop") {
    const GameFolder game;
    Daemon daemon{game.serve()};
    Player player{daemon.port()};
    CHECK(player.attempt({{"op", "dance"}}).at("error").at("code") == "bad_request");
    player.walk_to(14.5, 10.5);
    CHECK(player.act({{"op", "pickup"}}).at("display_name") == "Lamp");

    const Json health = Json::parse(http_get(daemon.port(), "/healthz").body);
    CHECK(health.at("ok") == true);
    CHECK(health.at("players") == 1);
    CHECK(health.at("tick") >= player.tick);

    player.walk_to(15.5, 12.5);
    daemon.signal(GENERATE(SIGTERM, SIGINT));
    CHECK(player.farewell() == "shutdown");
    CHECK(player.socket.close_code() == 1000);
    const Outcome outcome = daemon.wait();
    CHECK(outcome.status == 0);
    CHECK(outcome.out == fmt::format("listening on http://127.0.0.1:{}\n", daemon.port()));
    CHECK_FALSE(fs::exists(game.path() / "data/console.sock"));

    const Daemon again{game.serve({"--listen", fmt::format("127.0.0.1:{}", daemon.port())})};
    const Player back{again.port(), player.resume_request()};
    CHECK(back.holdings() == Holdings{{"lamp", 1}});
    CHECK(back.seen.at(back.welcome.at("entity")).at("y") == 12.5);
    CHECK(back.drop_of("lamp") == nullptr);
}

TEST_CASE("a second daemon gets neither the first one's data nor its port") {
    const GameFolder game;
    Daemon first{game.serve()};
    check_refusal(run(game.serve()), 1, "data");

    const std::string taken = fmt::format("127.0.0.1:{}", first.port());
    check_refusal(run(game.serve({"--data", "other", "--listen", taken})), 1, taken + ": the port is already in use");
    CHECK_FALSE(fs::exists(game.path() / "other"));

    output_of(game.command({"console", "who"}));
    CHECK(first.stop().status == 0);
}

TEST_CASE("accounts are added with and without a daemon") {
    const GameFolder game;
    output_of(game.command({"account", "add", "alice", "--role", "admin"}, "correct horse\r\n"));
    check_refusal(run(game.command({"account", "add", "ALICE"}, "correct horse")), 1, "ALICE");

    Daemon daemon{game.serve()};
    const std::string awkward = " tab\tand space ";
    CHECK_THAT(output_of(game.command({"account", "add", "bob"}, awkward + "\n")), mentions("bob"));
    check_refusal(run(game.command({"account", "add", "bob"}, "another one")), 1, "bob");
    check_refusal(run(game.command({"account", "add", "carol"}, "short")), 1, "8");
    check_refusal(run(game.command({"account", "add", "carol"}, "")), 1, "standard input");
    check_refusal(run(game.command({"account", "add", "carol\tadmin"}, "long enough")), 1, "name");

    CHECK(Player{daemon.port(), login_request("alice", "correct horse")}.welcome.at("role") == "admin");
    CHECK(Player{daemon.port(), login_request("bob", awkward)}.welcome.at("role") == "player");
    CHECK_THAT(daemon.stop().err, !mentions("horse") && !mentions("and space"));
}

TEST_CASE("at a terminal the password is typed twice, unseen") {
    const GameFolder game;
    const Keyboard keyboard;
    Process process{keyboard.attached_to(game.command({"account", "add", "alice"}))};
    REQUIRE(process.logs("Password: "));
    CHECK_FALSE(keyboard.echoes());

    SECTION("the same both times") {
        keyboard.type("correct horse\ncorrect horse\n");
        CHECK(process.wait().status == 0);
    }
    SECTION("with a slip") {
        keyboard.type("correct horse\ncorrect hose\n");
        check_refusal(process.wait(), 1, "differ");
    }
    SECTION("interrupted") {
        process.signal(SIGINT);
        CHECK(process.wait().status == 128 + SIGINT);
    }
    CHECK(keyboard.echoes());
}

TEST_CASE("the console runs one command, piped lines or typed ones") {
    const GameFolder game;
    Daemon daemon{game.serve()};
    Player player{daemon.port(), {{"op", "register"}, {"name", "alice"}, {"password", "correct horse"}}};

    CHECK_THAT(output_of(game.command({"console", "who"})), mentions("alice"));
    check_refusal(run(game.command({"console", "dance"})), 1, "dance");
    CHECK_THAT(output_of(game.command({"console"}, "# comment\r\n\r\n.who\r\nhelp")),
               mentions("alice") && mentions("reload"));
    check_refusal(run(game.command({"console"}, "\ndance\n.shutdown 0\n")), 1, "line 2");

    const Keyboard keyboard;
    Process typed{keyboard.attached_to(game.command({"console"}))};
    keyboard.type("dance\nwho\nquit\n");
    CHECK(typed.wait().status == 0);
    CHECK_THAT(typed.out(), mentions("alice"));

    output_of(game.command({"console", ".shutdown", "0"}));
    CHECK(player.farewell() == "shutdown");
    CHECK(daemon.wait().status == 0);
    check_refusal(run(game.command({"console", "who"})), 1, "no daemon");
}

TEST_CASE("the console's socket is private, and copes with a long path and a crash") {
    const GameFolder game;
    const fs::path data = game.path() / std::string(120, 'd') / "data";
    const Launch who = game.command({"console", "--data", data, "who"});
    {
        const Daemon killed{game.serve({"--data", data})};
        CHECK(fs::status(data / "console.sock").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
        output_of(who);
    }
    REQUIRE(fs::is_socket(data / "console.sock"));
    check_refusal(run(who), 1, "no daemon");
    const Daemon daemon{game.serve({"--data", data})};
    output_of(who);
}

TEST_CASE("SIGHUP swaps good content in and leaves bad content out, with a player connected") {
    const GameFolder game;
    Daemon daemon{game.serve()};
    Player player{daemon.port()};

    game.write("content/sprites/item.crown.svg", R"(<svg xmlns="http://www.w3.org/2000/svg"/>)");
    game.place_items(
        {"{ id: crown, item_template: crown, x: 11, y: 10 }", "{ id: b, item_template: sord, x: 2, y: 2 }"});
    daemon.signal(SIGHUP);
    REQUIRE(daemon.logs("segments/middle.yaml:28"));
    player.act({{"op", "ping"}});
    CHECK(player.drop_of("lamp") != nullptr);
    CHECK(player.drop_of("crown") == nullptr);
    CHECK(http_get(daemon.port(), "/sprites/item.crown").status == 404);

    game.place_items({"{ id: crown, item_template: crown, x: 11, y: 10 }"});
    daemon.signal(SIGHUP);
    player.read_until([&] { return player.drop_of("crown") != nullptr; });
    CHECK(player.drop_of("lamp") == nullptr);
    CHECK(player.act({{"op", "pickup"}}).at("template_id") == "crown");
    CHECK(http_get(daemon.port(), "/sprites/item.crown").headers.at("content-type") == "image/svg+xml");
}

TEST_CASE("the tiny world is served and played", "[external]") {
    const GameFolder game;
    const Daemon daemon{game.serve({"--content", external_path("worlds/tiny")})};
    Player player{daemon.port()};
    player.act({{"op", "pickup"}, {"target", player.drop_of("cloth_pants")->at("id")}});

    player.walk_to(11.5, 6.5);
    player.act({{"op", "enter"}});
    CHECK(player.space == "inn");
    CHECK(player.act({{"op", "pickup"}}).at("display_name") == "Candle");
    player.act({{"op", "exit"}});
    CHECK(player.space == "town");
    CHECK(player.holdings() == Holdings{{"candle", 1}, {"cloth_pants", 1}});
}

TEST_CASE("UOX3's world is imported and served, and a town has the same NPCs after a restart", "[external]") {
    const GameFolder game;
    output_of(game.command({"import", "uox3", external_path("data/uox3"), "--out", "shard"}));
    const auto npcs_seen_by = [](const Player& player) {
        std::map<std::int64_t, std::string> npcs;
        for (const auto& [id, entity] : player.seen) {
            if (entity.at("kind") == "npc") {
                npcs.emplace(id, entity.at("template_id"));
            }
        }
        return npcs;
    };

    Daemon first{game.serve({"--content", "shard"})};
    output_of(game.command({"console", "initial_spawn"}));
    Player player{first.port()};
    player.read_until([&] { return npcs_seen_by(player).size() > 5; });
    const Json self = player.seen.at(player.welcome.at("entity"));
    player.walk_to(self.at("x").get<double>() + 8, self.at("y"));
    const std::map<std::int64_t, std::string> before = npcs_seen_by(player);
    REQUIRE(first.stop().status == 0);

    const Daemon second{game.serve({"--content", "shard"})};
    CHECK(Player{second.port(), player.resume_request()}.seen.size() > 5);
    std::string inspections;
    for (const auto& [id, mobile] : before) {
        inspections += fmt::format("inspect {}\n", id);
    }
    const std::string found = output_of(game.command({"console"}, inspections));
    for (const auto& [id, mobile] : before) {
        CHECK_THAT(found, mentions(fmt::format("mobile {},", mobile)));
    }
}

TEST_CASE("a Moving AI map is imported, served and walked across", "[external]") {
    const GameFolder game;
    output_of(
        game.command({"import", "movingai", external_path("data/movingai/maps/dao/den520d.map"), "--out", "den"}));
    game.write("den/world.toml", read_bytes(game.path() / "den/world.toml") + "\n[player]\nspeed = 20\n");

    // The benchmark's last problem is its longest: bucket, map, width, height, start, goal and optimal length.
    std::string problems = read_bytes(external_path("data/movingai/scenarios/dao/den520d.map.scen"));
    problems.erase(problems.find_last_not_of("\r\n") + 1);
    std::istringstream last{problems.substr(problems.rfind('\n') + 1)};
    std::string skipped;
    std::array<double, 4> cells{};
    double optimal = 0;
    last >> skipped >> skipped >> skipped >> skipped >> cells[0] >> cells[1] >> cells[2] >> cells[3] >> optimal;
    REQUIRE(optimal > 300);

    output_of(game.command({"account", "add", "walker", "--role", "admin"}, "correct horse"));
    const Daemon daemon{game.serve({"--content", "den"})};
    Player player{daemon.port(), login_request("walker", "correct horse")};
    player.act({{"op", "command"}, {"text", fmt::format(".tp {} {}", cells[0] + 0.5, cells[1] + 0.5)}});
    const std::int64_t set_out = player.tick;
    player.walk_to(cells[2] + 0.5, cells[3] + 0.5);

    // A much shorter walk would have gone through walls.
    const double metres_walked = static_cast<double>(player.tick - set_out) * 20 / 30;
    CHECK(metres_walked > optimal * 0.9);
}

} // namespace
} // namespace wildkeep::test
