// The daemon's parts, each without a process around it.
#include "support/files.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/core/random.hpp"
#include "wildkeep/daemon/config.hpp"
#include "wildkeep/daemon/routes.hpp"
#include "wildkeep/daemon/threaded_executor.hpp"
#include "wildkeep/daemon/tick_schedule.hpp"

#include <algorithm>
#include <future>
#include <numeric>

namespace wildkeep::daemon {
namespace {

using namespace std::chrono_literals;
using test::mentions;
using test::ScratchDir;
using Clock = TickSchedule::Clock;

TEST_CASE("the sample configuration and the manual give every limit at its default") {
    const std::filesystem::path docs = test::source_dir() / "docs";
    const Config sample = load_config(docs / "wildkeep.toml").value();
    const Config defaults;
    CHECK(sample.content == docs / defaults.content);
    CHECK(sample.data == docs / defaults.data);
    CHECK(sample.web == defaults.web);
    CHECK(sample.listen == defaults.listen);
    CHECK(sample.guests == defaults.guests);
    CHECK(sample.log_level == defaults.log_level);

    const std::string sample_text = test::read_bytes(docs / "wildkeep.toml");
    const std::string manual = test::read_bytes(docs / "server.md");
    for (const auto& [key, value] : limits_by_key(defaults)) {
        CAPTURE(key, value);
        CHECK(sample_text.contains(fmt::format("\n{} = {}\n", key, value)));
        CHECK(manual.contains(fmt::format("| `{}` | {} |", key, value)));
    }
}

TEST_CASE("each limit in a configuration sets that limit and no other") {
    const ScratchDir folder;
    for (const auto& [key, value] : limits_by_key({})) {
        auto expected = limits_by_key({});
        expected[key] = value + 1;
        const auto config = load_config(folder.write("a.toml", fmt::format("limits.{} = {}", key, value + 1)));
        CHECK(limits_by_key(config.value()) == expected);
    }
}

TEST_CASE("a configuration's paths are relative to its own folder, whatever it is called or saved as") {
    const ScratchDir folder;
    const auto file = folder.write("etc/game.conf", "\xef\xbb\xbf"
                                                    "content = 'world'\r\ndata = '/srv/data'\r\nlisten = '[::]:80'");
    const Config config = load_config(file).value();
    CHECK(config.content == folder.path() / "etc/world");
    CHECK(config.data == "/srv/data");
    CHECK(config.listen == net::Address{"::", 80});
}

TEST_CASE("every mistake in a configuration is reported with its line") {
    const ScratchDir folder;
    const auto config = load_config(folder.write("a.toml", R"(guest = true
listen = "7777"
data = ""
log_level = "loud"
[limits]
connections = 0
idle_seconds = "long"
mesage_bytes = 2000
)"));
    REQUIRE_FALSE(config);
    const std::vector<std::pair<int, std::string>> expected{
        {1, R"(did you mean "guests")"},
        {2, "HOST:PORT"},
        {3, "folder"},
        {4, "debug"},
        {6, "connections"},
        {7, "idle_seconds"},
        {8, "message_bytes"},
    };
    REQUIRE(config.error().size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        CHECK(config.error()[i].line == expected[i].first);
        CHECK_THAT(config.error()[i].message, mentions(expected[i].second));
    }
}

TEST_CASE("an hour of uneven ticks is exactly 108,000 of them") {
    const Clock::time_point start{};
    TickSchedule schedule{start};
    Random random{1};
    Clock::time_point now = start;
    int ticks = 0;
    Ticks lost{0};
    for (; schedule.next_due() < start + 1h; ++ticks) {
        const auto work = ticks % 100 == 0 ? 300ms : std::chrono::milliseconds{random.between(0, 20)};
        now = std::max(now, schedule.next_due()) + work;
        lost += schedule.advance(now);
    }
    CHECK(ticks == 108'000);
    CHECK(lost == Ticks{0});
}

TEST_CASE("after a long pause only a bounded burst of ticks is made up") {
    TickSchedule schedule{Clock::time_point{}};
    const Clock::time_point now{10min + 1ms};
    const Ticks lost = schedule.advance(now);
    Ticks burst{0};
    for (; schedule.next_due() <= now; ++burst) {
        REQUIRE(schedule.advance(now) == Ticks{0});
    }
    CHECK(burst == TickSchedule::most_catch_up);
    CHECK(lost + burst == 10min);
}

TEST_CASE("a lane keeps its order, and a stalled one holds up no other") {
    std::promise<void> disk;
    std::vector<int> saved;
    bool hashed = false;
    ThreadedExecutor executor;
    const auto complete = [&] {
        for (Completion& completion : executor.take_finished()) {
            completion();
        }
    };

    executor.post(JobQueue::storage, [ready = disk.get_future()]() -> Completion {
        ready.wait();
        return [] {};
    });
    std::vector<int> posted(200);
    std::iota(posted.begin(), posted.end(), 0);
    for (const int number : posted) {
        executor.post(JobQueue::storage,
                      [&, number]() -> Completion { return [&, number] { saved.push_back(number); }; });
    }
    executor.post(JobQueue::passwords, [&]() -> Completion { return [&] { hashed = true; }; });

    CHECK(test::eventually([&] {
        complete();
        return hashed;
    }));
    CHECK(saved.empty());
    disk.set_value();
    CHECK(test::eventually([&] {
        complete();
        return saved == posted;
    }));
}

net::HttpResponse get(Routes& routes, std::string path) {
    return routes.respond({.method = "GET", .path = std::move(path)});
}

std::string policy_of(const net::HttpResponse& response) {
    const std::map<std::string, std::string> headers{response.headers.begin(), response.headers.end()};
    return headers.at("Content-Security-Policy");
}

TEST_CASE("the health check fails while saving is paused or the tick is stuck") {
    Routes routes{{}};
    routes.publish({.taken = Clock::now(), .tick = tick_at(9), .players = 2});
    CHECK(get(routes, "/healthz").status == 200);
    CHECK(get(routes, "/healthz").body == R"({"ok":true,"tick":9,"players":2,"saving":true})");

    routes.publish({.taken = Clock::now(), .saving = false});
    CHECK(get(routes, "/healthz").status == 503);
    CHECK(get(routes, "/healthz").body == R"({"ok":false,"tick":0,"players":0,"saving":false})");

    routes.publish({.taken = Clock::now() - Routes::stuck_after});
    CHECK(get(routes, "/healthz").status == 503);
}

TEST_CASE("the client's files are served with their types, and nothing else on disk is") {
    const ScratchDir folder;
    folder.write("web/index.html", "<p>");
    folder.write("web/lib/Client.JS", "run()");
    folder.write("web/empty.css", "");
    folder.write("web/.git/config", "secret");
    folder.write("outside.txt", "secret");
    Routes routes{read_web_files(folder.path() / "web/").value()};

    CHECK(get(routes, "/").body == "<p>");
    CHECK(get(routes, "/").media_type == "text/html; charset=utf-8");
    CHECK_THAT(policy_of(get(routes, "/")), mentions("script-src 'self';"));
    CHECK(get(routes, "/lib/Client.JS").media_type == "text/javascript; charset=utf-8");
    CHECK(get(routes, "/empty.css").status == 200);
    for (const char* path : {"/.git/config", "/../outside.txt", "/lib/", "/absent"}) {
        CHECK(get(routes, path).status == 404);
    }
    CHECK(routes.respond({.method = "POST", .path = "/"}).status == 405);

    CHECK_FALSE(read_web_files(folder.path() / "absent"));
    Routes bare{{}};
    CHECK_THAT(get(bare, "/").body, mentions("not installed"));
}

TEST_CASE("sprites come from the live catalog, in a sandbox") {
    auto catalog = std::make_shared<Catalog>();
    catalog->sprites["item.red \"apple\""] = {"image/svg+xml", "<svg/>"};
    Routes routes{{}};
    routes.publish({.catalog = catalog});

    CHECK(get(routes, "/sprites/").body == R"(["item.red \"apple\""])");
    const net::HttpResponse sprite = get(routes, "/sprites/item.red \"apple\"");
    CHECK(sprite.body == "<svg/>");
    CHECK(sprite.media_type == "image/svg+xml");
    CHECK(policy_of(sprite).starts_with("sandbox;"));
    CHECK(get(routes, "/sprites/item.pear").status == 404);
}

TEST_CASE("the descriptions of sheets are served alone and together, and are not listed as sprites") {
    auto catalog = std::make_shared<Catalog>();
    catalog->sprites["player"] = {"image/svg+xml", "<svg/>"};
    catalog->sprites["player/sheet"] = {"application/json", R"({"frame_width":8})"};
    Routes routes{{}};
    routes.publish({.catalog = catalog});

    CHECK(get(routes, "/sprites/").body == R"(["player"])");
    CHECK(get(routes, "/sprites/player/sheet").body == R"({"frame_width":8})");
    CHECK(get(routes, "/sprite-sheets").body == R"({"player":{"frame_width":8}})");
}

} // namespace
} // namespace wildkeep::daemon
