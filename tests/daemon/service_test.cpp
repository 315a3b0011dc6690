// The real process as a service: what it tells systemd, its logs, its health, its backups and who owns its files.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/core/descriptor.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <sstream>

namespace wildkeep::test {
namespace {

namespace fs = std::filesystem;

/// systemd's end of the notify protocol.
class Manager {
public:
    Manager() {
        sockaddr_un address{.sun_family = AF_UNIX};
        path_.copy(address.sun_path, sizeof address.sun_path - 1);
        REQUIRE(bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    }

    [[nodiscard]] Launch watching(Launch launch, int watchdog_milliseconds) const {
        launch.environment.push_back("NOTIFY_SOCKET=" + path_);
        launch.environment.push_back(fmt::format("WATCHDOG_USEC={}000", watchdog_milliseconds));
        return launch;
    }

    /// Everything that has come so far.
    const Words& heard() {
        std::array<char, 4096> bytes{};
        for (ssize_t size = 0; (size = recv(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT)) > 0;) {
            heard_.emplace_back(bytes.data(), size);
        }
        return heard_;
    }

    std::ptrdiff_t count(std::string_view start) {
        return std::ranges::count_if(heard(), [&](const std::string& message) { return message.starts_with(start); });
    }

    [[nodiscard]] bool hears(std::string_view start, std::ptrdiff_t times = 1) {
        return eventually([&] { return count(start) >= times; });
    }

private:
    ScratchDir folder_;
    std::string path_ = folder_.path() / "notify";
    Descriptor socket_{socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)};
    Words heard_;
};

Launch stallable(Launch launch) {
    launch.environment.push_back("LD_PRELOAD=" +
                                 fs::read_symlink("/proc/self/exe").replace_filename("libtest_stall.so").string());
    launch.environment.emplace_back("ASAN_OPTIONS=verify_asan_link_order=0");
    return launch;
}

bool health_becomes(const Daemon& daemon, unsigned status) {
    return eventually([&] { return http_get(daemon.port(), "/healthz").status == status; });
}

/// The value of the sample that starts with `name`, labels and all.
double metric(const Daemon& daemon, const std::string& name) {
    const std::string page = http_get(daemon.port(), "/metrics").body;
    const std::size_t at = page.find("\n" + name + " ");
    CAPTURE(name);
    REQUIRE(at != std::string::npos);
    return std::stod(page.substr(at + name.size() + 2));
}

Words lines_of(const std::string& text) {
    Words lines;
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

TEST_CASE("systemd hears of readiness, players, a reload and the stop, in that order") {
    const GameFolder game;
    Manager manager;
    Daemon daemon{manager.watching(game.serve(), 200)};
    REQUIRE(manager.hears("READY=1"));
    CHECK(http_get(daemon.port(), "/healthz").status == 200);
    CHECK(manager.hears("WATCHDOG=1", 3));

    const Player player{daemon.port()};
    CHECK(manager.hears(fmt::format("STATUS=Field on http://127.0.0.1:{}: 1 player", daemon.port())));

    game.place_items({"{ id: a, item_template: sord, x: 2, y: 2 }"});
    const Outcome reload = run(game.command({"console", "reload"}));
    CHECK(reload.status == 1);
    CHECK_THAT(reload.err, mentions("segments/middle.yaml:27"));
    REQUIRE(manager.hears("READY=1", 2));

    daemon.signal(SIGTERM);
    REQUIRE(manager.hears("STOPPING=1"));
    CHECK(daemon.wait().status == 0);
    Words states = manager.heard();
    std::erase_if(states,
                  [](const std::string& message) { return message.starts_with("STATUS") || message[0] == 'W'; });
    CHECK(states == Words{"READY=1", "RELOADING=1", "READY=1", "STOPPING=1"});
}

TEST_CASE("a start that fails is never called ready, and leaves its reason as the status") {
    const GameFolder game;
    Manager manager;
    CHECK(run(manager.watching(game.serve({"--content", "no\nREADY=1"}), 200)).status == 1);
    CHECK_THAT(manager.heard().back(), mentions("STATUS=Failed") && mentions("has errors") && !mentions("\n"));
    CHECK(manager.count("READY") == 0);
}

TEST_CASE("a manager that reads nothing holds up neither the tick nor the stop") {
    const GameFolder game;
    const Manager manager;
    Daemon daemon{manager.watching(game.serve(), 1)};
    CHECK(eventually([&] { return metric(daemon, "wildkeep_tick_duration_seconds_count") > 30; }));
    CHECK(daemon.stop().status == 0);
}

TEST_CASE("a stuck tick fails the health check and starves the watchdog") {
    const GameFolder game;
    Manager manager;
    const Daemon daemon{stallable(manager.watching(game.serve(), 200))};
    REQUIRE(manager.hears("WATCHDOG=1"));

    const fs::path stall = game.write("stall-tick", "");
    std::ptrdiff_t fed = 0;
    REQUIRE(eventually([&] {
        fed = manager.count("WATCHDOG=1");
        return metric(daemon, "wildkeep_tick_age_seconds") > 2;
    }));
    REQUIRE(health_becomes(daemon, 503));
    CHECK(manager.count("WATCHDOG=1") == fed);

    fs::remove(stall);
    CHECK(health_becomes(daemon, 200));
    CHECK(manager.hears("WATCHDOG=1", fed + 1));
}

TEST_CASE("a stuck disk fails the health check, and the tick goes on feeding the watchdog") {
    const GameFolder game;
    Manager manager;
    const Daemon daemon{stallable(manager.watching(game.serve(), 200))};
    const fs::path stall = game.write("stall-disk", "");
    REQUIRE(health_becomes(daemon, 503));
    CHECK(Json::parse(http_get(daemon.port(), "/healthz").body).at("saving") == false);
    CHECK(metric(daemon, "wildkeep_saving_paused") == 1);
    CHECK(metric(daemon, "wildkeep_unsaved_seconds") >= 3);
    CHECK(manager.hears(fmt::format("STATUS=Field on http://127.0.0.1:{}: 0 players, SAVING", daemon.port())));
    CHECK(manager.hears("WATCHDOG=1", manager.count("WATCHDOG=1") + 2));

    fs::remove(stall);
    CHECK(health_becomes(daemon, 200));
    CHECK(eventually([&] { return metric(daemon, "wildkeep_commit_delay_seconds_sum") >= 3; }));
}

TEST_CASE("the daemon exits with 1 when its last save fails, and the save before it loads") {
    const GameFolder game;
    Daemon daemon{game.serve()};
    Player player{daemon.port()};
    player.act({{"op", "pickup"}});

    const rlimit less_than_a_page{4000, 4000};
    REQUIRE(prlimit(daemon.id(), RLIMIT_FSIZE, &less_than_a_page, nullptr) == 0);
    const Outcome outcome = daemon.stop();
    CHECK(outcome.status == 1);
    CHECK_THAT(lines_of(outcome.err).back(), mentions("world.db"));

    const Daemon again{game.serve()};
    CHECK(Player{again.port(), player.resume_request()}.holdings() == Holdings{{"apple", 5}});
}

TEST_CASE("no answered action is lost when the daemon's files are deleted, and its console goes on working") {
    const GameFolder game;
    Daemon daemon{game.serve()};
    Player player{daemon.port()};
    fs::remove_all(game.path() / GENERATE("data/world.db", "data/world.db-wal", "data"));
    player.act({{"op", "pickup"}});
    CHECK(daemon.logs("written anew"));
    CHECK(run(game.command({"console", "save"})).status == 0);
    daemon.signal(SIGKILL);
    daemon.wait();

    Daemon again{game.serve()};
    CHECK(Player{again.port(), player.resume_request()}.holdings() == Holdings{{"apple", 5}});
    CHECK(again.stop().status == 0);

    fs::remove(game.path() / "data/world.db");
    const Outcome refused = run(game.serve());
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, mentions("has had a world"));
}

TEST_CASE("while the data folder is moved, saving pauses and the health check fails") {
    const GameFolder game;
    Daemon daemon{game.serve()};
    fs::rename(game.path() / "data", game.path() / "moved");
    REQUIRE(health_becomes(daemon, 503));
    CHECK(daemon.logs("has been moved"));
    fs::rename(game.path() / "moved", game.path() / "data");
    CHECK(health_becomes(daemon, 200));
    CHECK(daemon.stop().status == 0);
}

TEST_CASE("the metric of the connection limit allows for the limit on open files") {
    const GameFolder game;
    Launch launch = game.serve();
    launch.environment = {"prlimit", "--nofile=100"}; // `env` runs this, and this the daemon.
    CHECK(metric(Daemon{launch}, "wildkeep_connections_limit") == 36);
}

TEST_CASE("the watchdog is fed far more often than its interval, which runs from the last feed") {
    const GameFolder game;
    Manager manager;
    const Daemon daemon{manager.watching(game.serve(), 3'600'000)};
    CHECK(manager.hears("WATCHDOG=1", 2));
}

TEST_CASE("the metrics follow what players do") {
    const GameFolder game;
    game.write("content/mobiles/rat.toml", "hits = 3");
    std::string regions;
    for (int region = 0; region < 150; ++region) {
        regions += fmt::format("[[spawn]]\nid = 'r{}'\nmobile_ids = ['rat']\nmax = 2\n"
                               "areas = [{{ x1 = 0, y1 = 0, x2 = 31, y2 = 31 }}]\n",
                               region);
    }
    game.write("content/spawns/field/rats.toml", regions);
    const Daemon daemon{game.serve()};
    Player player{daemon.port()};
    player.attempt({{"op", "pickup"}, {"target", player.drop_of("lamp")->at("id")}});
    REQUIRE(run(game.command({"console", "initial_spawn"})).status == 0);

    CHECK(eventually([&] { return metric(daemon, R"(wildkeep_regions{kind="npc",state="full"})") == 150; }));
    CHECK(metric(daemon, R"(wildkeep_region_population{kind="npc"})") == 300);
    CHECK(metric(daemon, R"(wildkeep_region_capacity{kind="npc"})") == 300);
    CHECK(metric(daemon, R"(wildkeep_entities{kind="npc"})") == 300);
    CHECK(metric(daemon, R"(wildkeep_entities{kind="drop"})") == 2);
    CHECK(metric(daemon, R"(wildkeep_refusals_total{code="too_far"})") == 1);
    CHECK(metric(daemon, "wildkeep_players") == 1);
    CHECK(metric(daemon, "wildkeep_clients") == 1);
    CHECK(metric(daemon, "wildkeep_sent_bytes_total") > 1000);
    CHECK(metric(daemon, R"(wildkeep_tick_phase_seconds_total{phase="views"})") > 0);
    CHECK_THAT(http_get(daemon.port(), "/metrics").body, !mentions("r149"));

    fs::remove(game.path() / "content/spawns/field/rats.toml");
    REQUIRE(run(game.command({"console", "reload"})).status == 0);
    CHECK(eventually([&] { return metric(daemon, R"(wildkeep_region_capacity{kind="npc"})") == 0; }));
}

TEST_CASE("every kind of reload reads the certificate again, and a bad one fails it and is not used") {
    const GameFolder game;
    const auto issue = [&](const char* name) { write_certificate(game.path() / "a.pem", game.path() / "a.key", name); };
    issue("first");
    game.write("game.toml", "tls = { certificate = 'a.pem', key = 'a.key' }");
    const Daemon daemon{game.serve({"--config", "game.toml"})};
    const auto served = [&] { return WebClient{daemon.port()}.start_tls().value(); };
    CHECK(daemon.out().starts_with("listening on https://127.0.0.1:"));
    CHECK(served() == "first");

    issue("second");
    daemon.signal(SIGHUP);
    CHECK(eventually([&] { return served() == "second"; }));

    game.write("a.key", "");
    const Outcome refused = run(game.command({"console", "reload"}));
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, mentions("a.key"));
    CHECK(served() == "second");

    issue("third");
    game.write("content/items/broken.toml", "stackible = true");
    CHECK(run(game.command({"console", "reload"})).status == 1);
    CHECK(served() == "third");
}

TEST_CASE("through a proxy the metrics need their token, and a player without TLS is warned of") {
    const GameFolder game;
    game.write("token", "0123456789abcdef\n");
    game.write("game.toml", "trusted_proxies = ['127.0.0.1']\nmetrics.token_file = 'token'");
    Daemon daemon{game.serve({"--config", "game.toml"})};
    const Headers::value_type stranger{"X-Forwarded-For", "192.0.2.1"};
    const auto scrape = [&](const Headers& headers) {
        return WebClient{daemon.port()}.request("GET", "/metrics", headers);
    };
    CHECK(scrape({stranger}).status == 401);
    CHECK(scrape({stranger, {"Authorization", "Bearer 0123456789abcdef"}}).status == 200);

    const Player local{daemon.port()};
    WebClient{daemon.port()}.upgrade({}, {stranger, {"X-Forwarded-Proto", "https"}});
    WebClient{daemon.port()}.upgrade({}, {{"X-Forwarded-For", "192.0.2.2"}, {"X-Forwarded-Proto", "http"}});
    CHECK(daemon.logs("192.0.2.2 has connected without TLS"));
}

TEST_CASE("JSON logs are one object a line, from a bad start too") {
    const GameFolder game;
    game.write("game.toml", "log_format = 'json'");
    Daemon daemon{game.serve({"--config", "game.toml"})};
    run(game.command({"console", "say \"quoted\\"}));
    std::string log = daemon.stop().err;
    game.place_items({"{ id: a, item_template: sord, x: 2, y: 2 }"});
    log += run(game.serve({"--log-format", "json"})).err;

    std::multiset<std::string> levels;
    for (const std::string& line : lines_of(log)) {
        const Json entry = Json::parse(line);
        CHECK(entry.at("time").get<std::string>().size() == std::string_view{"2030-01-31T12:00:00.000Z"}.size());
        CHECK_FALSE(entry.at("message").get<std::string>().empty());
        levels.insert(entry.at("level").get<std::string>());
    }
    CHECK(levels.contains("info"));
    CHECK(levels.count("error") == 2);
}

TEST_CASE("logs have priorities and no time when they go to the journal, and only then") {
    const GameFolder game;
    game.place_items({"{ id: a, item_template: sord, x: 2, y: 2 }"});
    Launch launch = game.serve();
    launch.errors_to_journal = true;
    const Words lines = lines_of(run(launch).err);
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].starts_with("<3>segments/middle.yaml:27: error:"));
    CHECK(lines[1].starts_with("<3>the world in"));

    launch.errors_to_journal = false;
    launch.environment = {"JOURNAL_STREAM=1:1"};
    CHECK(run(launch).err.starts_with("segments/middle.yaml"));
}

TEST_CASE("scheduled backups come while people play, are pruned, and restore") {
    const GameFolder game;
    game.write("game.toml", "[backup]\nevery_minutes = 0.01\nkeep = 1\nkeep_days = 0");
    const fs::path old = game.write("data/backups/scheduled-20200101T000000Z.db", "old");
    const fs::path mine = game.write("data/backups/before-the-event.db", "mine");
    Daemon daemon{game.serve({"--config", "game.toml"})};
    Player player{daemon.port()};
    player.act({{"op", "pickup"}});
    const std::size_t before = daemon.err().size();
    REQUIRE(eventually([&] {
        const std::string since = daemon.err().substr(before);
        return since.find("backed up") != since.rfind("backed up");
    }));
    CHECK(metric(daemon, "wildkeep_backup_age_seconds") < 3600);
    REQUIRE(daemon.stop().status == 0);

    const std::set<fs::path> kept{fs::directory_iterator{game.path() / "data/backups"}, {}};
    REQUIRE(kept.size() == 2);
    CHECK(kept.contains(mine));
    CHECK_FALSE(kept.contains(old));
    REQUIRE(run(game.command({"restore", *kept.rbegin(), "--data", "copy"})).status == 0);
    const Daemon copy{game.serve({"--data", "copy"})};
    CHECK(Player{copy.port(), player.resume_request()}.holdings() == Holdings{{"apple", 5}});
}

TEST_CASE("the sample world seeds a first start, and never stands in for a saved world's content") {
    const GameFolder game;
    game.write("game.toml", "content = 'live'\nseed_sample = true");
    REQUIRE(run(game.command({"account", "add", "alice"}, "correct horse")).status == 0);
    const Launch serve = game.serve({"--config", "game.toml"});
    REQUIRE(Daemon{serve}.stop().status == 0);

    const std::string edited = read_bytes(game.path() / "live/world.toml") + "# ours\n";
    game.write("live/world.toml", edited);
    REQUIRE(Daemon{serve}.stop().status == 0);
    CHECK(read_bytes(game.path() / "live/world.toml") == edited);

    fs::remove_all(game.path() / "live");
    const Outcome outcome = run(serve);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions("holds a saved world"));
    CHECK_FALSE(fs::exists(game.path() / "live"));
}

TEST_CASE("what root makes in another user's data folder goes to that user, and what links lead to does not") {
    constexpr uid_t owner = 54321;
    const GameFolder game;
    fs::create_directory(game.path() / "state");
    if (geteuid() != 0 || chown((game.path() / "state").c_str(), owner, owner) != 0) {
        WARN("skipped: it needs root");
        return;
    }
    const auto owner_of = [&](const char* name) {
        struct stat status{};
        REQUIRE(stat((game.path() / name).c_str(), &status) == 0);
        return status.st_uid;
    };
    REQUIRE(run(game.command({"account", "add", "alice", "--data", "state/data/"}, "correct horse")).status == 0);
    CHECK(owner_of("state/data") == owner);
    CHECK(owner_of("state/data/world.db") == owner);

    fs::create_hard_link(game.write("hard", ""), game.path() / "state/data/hard");
    fs::create_directory_symlink(game.write("outside/file", "").parent_path(), game.path() / "state/data/soft");
    REQUIRE(run(game.command({"backup", "--data", "state/data", "copy.db"})).status == 0);
    REQUIRE(run(game.command({"restore", "copy.db", "--data", "state/data"})).status == 0);
    CHECK(owner_of("state/data/world.db") == owner);
    for (const char* name : {"hard", "outside", "outside/file", "copy.db"}) {
        CHECK(owner_of(name) == 0);
    }
}

} // namespace
} // namespace wildkeep::test
