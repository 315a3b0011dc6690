// Metrics and backup schedules, with no process around them.
#include "support/files.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/daemon/config.hpp"
#include "wildkeep/daemon/routes.hpp"

#include <atomic>
#include <fstream>

namespace wildkeep::daemon {
namespace {

using namespace std::chrono_literals;
using test::mentions;
using test::ScratchDir;

TEST_CASE("metrics are for this machine, the allowed addresses and the token's bearer") {
    const auto status = [](const MetricsAccess& access, const net::Origin& origin, const std::string& header = {}) {
        Routes routes{{}, access};
        return routes.respond({.method = "GET", .path = "/metrics", .origin = origin, .authorization = header}).status;
    };
    const net::Origin inside = net::origin_of("10.1.2.3");
    CHECK(status({}, net::origin_of("::1")) == 200);
    CHECK(status({}, inside) == 403);
    CHECK(status({}, inside, "Bearer ") == 403);
    CHECK(status({}, {.address = "127.0.0.1", .forwarded = true}) == 403);

    const MetricsAccess listed{.allowed = {net::parse_address_range("10.0.0.0/8").value()}};
    CHECK(status(listed, inside) == 200);
    CHECK(status(listed, net::origin_of("192.0.2.1")) == 403);
    net::Origin relayed{.address = "10.1.2.3", .forwarded = true};
    CHECK(status(listed, relayed) == 403);
    relayed.vouched = true;
    CHECK(status(listed, relayed) == 200);

    const MetricsAccess guarded{.token = "0123456789abcdef"};
    CHECK(status(guarded, inside, "bearer 0123456789abcdef") == 200);
    for (const char* header : {"", "Bearer", "Bearer 0123456789abcde", "Bearer 0123456789abcdeF", "0123456789abcdef"}) {
        CHECK(status(guarded, inside, header) == 401);
    }
}

TEST_CASE("a metrics token is one long word") {
    const ScratchDir folder;
    CHECK(read_metrics_token(folder.write("a", "0123456789abcdef\r\n")).value() == "0123456789abcdef");
    CHECK(read_metrics_token(folder.write("a", "\uFEFF0123456789abcdef")).value() == "0123456789abcdef");
    for (const std::string& text : {std::string{}, {"short"}, {"0123456789\nabcdefgh"}, std::string(5000, 'a')}) {
        CHECK_THAT(read_metrics_token(folder.write("a", text)).error().message, mentions("16 to 512"));
    }
    CHECK_THAT(read_metrics_token(folder.path() / "absent").error().message, mentions("absent"));
}

TEST_CASE("a time on a bucket's bound is in that bucket") {
    Heartbeat heartbeat;
    for (const auto time : {500ms, 501ms, 60'000ms}) {
        heartbeat.tick_metrics.ticks.add(time);
    }
    Routes routes{{}};
    routes.publish(heartbeat);
    CHECK_THAT(routes.respond({.method = "GET", .path = "/metrics", .origin = net::origin_of("127.0.0.1")}).body,
               mentions("tick_duration_seconds_bucket{le=\"0.5\"} 1\n") &&
                   mentions("tick_duration_seconds_bucket{le=\"10\"} 2\n") &&
                   mentions("tick_duration_seconds_bucket{le=\"+Inf\"} 3\n"));
}

TEST_CASE("retention keeps the newest backups and the last of each recent day") {
    const BackupTime start{std::chrono::days{20'000}};
    const BackupPlan plan{.keep = 3, .keep_days = 2};
    std::vector<BackupTime> kept{start + 1000h}; // Made while the clock was wrong.
    for (auto hour = 0h; hour < 80h; ++hour) {
        kept.push_back(start + hour);
        for (const BackupTime expired : expired_backups(kept, plan, start + hour)) {
            std::erase(kept, expired);
        }
    }
    CHECK(kept == std::vector<BackupTime>{start + 1000h, start + 71h, start + 77h, start + 78h, start + 79h});
}

TEST_CASE("a failed backup removes none of the old ones, and is tried again") {
    const ScratchDir folder;
    const BackupTime long_ago{std::chrono::days{10'000}};
    const auto old = folder.write(backup_name(long_ago), "");
    const auto partial = folder.write(".wildkeep-draft-a1b2c3", "");
    std::atomic<bool> disk_works = false;
    const auto copy = [&](const std::filesystem::path& file, const std::stop_token&) -> Result<std::size_t> {
        if (!disk_works) {
            return fail(Code::unavailable, "the disk is full");
        }
        std::ofstream{file} << "copy";
        return 2;
    };
    const BackupSchedule schedule{{.every = 1s, .folder = folder.path(), .keep = 1, .keep_days = 0}, copy};
    REQUIRE(test::eventually([&] { return schedule.status().failures > 0; }));
    CHECK(schedule.status().last == long_ago);
    CHECK(exists(old));
    CHECK_FALSE(exists(partial));

    disk_works = true;
    REQUIRE(test::eventually([&] { return schedule.status().last > long_ago; }));
    CHECK(schedule.status().audit_problems == 2);
    CHECK_FALSE(exists(old));
}

TEST_CASE("the settings for operating a server are read, and their mistakes reported") {
    const ScratchDir folder;
    const Config config = load_config(folder.write("a.toml", R"(record = "tapes"
trusted_proxies = ["10.0.0.0/8", "::1"]
tls = { certificate = "a.pem", key = "/b.pem" }
backup.every_minutes = 90
ledger_days = 5
)"))
                              .value();
    CHECK(config.record);
    CHECK(config.record_folder == folder.path() / "tapes");
    CHECK(config.security.trusted_proxies.at(0).contains("10.9.9.9"));
    CHECK(config.security.certificate_file == folder.path() / "a.pem");
    CHECK(config.backup.every == 90min);
    CHECK(config.ledger.days == 5);

    for (const char* text : {"trusted_proxies = ['proxy.example']", "metrics.allow = ['10.0.0.0/33']", "tls.cert = 'a'",
                             "backup.keep = 0", "backup.every_minutes = -1", "log_format = 'xml'", "frame_rate = 7",
                             "allowed_origins = ['example.org/page']", "record = ''"}) {
        CAPTURE(text);
        CHECK_FALSE(load_config(folder.write("a.toml", text)));
    }
}

} // namespace
} // namespace wildkeep::daemon
