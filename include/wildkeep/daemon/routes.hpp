// What the daemon answers over plain HTTP: its health and metrics, the browser client and the world's sprites.
#pragma once

#include "wildkeep/api/api.hpp"
#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/daemon/backup_schedule.hpp"
#include "wildkeep/daemon/tick_metrics.hpp"
#include "wildkeep/daemon/webhooks.hpp"
#include "wildkeep/net/counters.hpp"
#include "wildkeep/net/http.hpp"

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace wildkeep::daemon {

/// By URL path. They are all in memory, so no request can name a file on disk.
using WebFiles = std::map<std::string, std::string, std::less<>>;

/// Reads every file below `folder` but hidden ones.
Result<WebFiles> read_web_files(const std::filesystem::path& folder);

/// What the tick last said about itself.
struct Heartbeat {
    std::chrono::steady_clock::time_point taken;
    Tick tick;
    std::size_t players = 0;
    bool saving = true;
    std::shared_ptr<const Catalog> catalog;

    // For /metrics alone.
    TickMetrics tick_metrics;
    net::Counters traffic;
    int most_connections = 0;
    std::optional<std::chrono::sys_seconds> certificate_expires;
    bool recording_gap = false;
    std::chrono::seconds backup_interval{0};
    BackupSchedule::Status backups;
    std::vector<WebhookStatus> webhooks;
};

/// Who may read /metrics besides those on this machine who do not come through a proxy.
struct MetricsAccess {
    std::vector<net::AddressRange> allowed;
    std::string token; ///< Empty for none.

    [[nodiscard]] bool admits(const net::HttpRequest& request) const;
};

/// The file's one line.
Result<std::string> read_metrics_token(const std::filesystem::path& file);

class Routes final : public net::HttpHandler {
public:
    static constexpr std::chrono::seconds stuck_after{5};

    explicit Routes(WebFiles files, MetricsAccess access = {}, std::filesystem::path data = {})
        : files_(std::move(files)), access_(std::move(access)), data_(std::move(data)) {}

    /// Called from the tick's thread, and once before the first request.
    void publish(Heartbeat heartbeat);

    /// For the tick's thread.
    [[nodiscard]] api::Api& api() { return api_; }

    void take(net::HttpRequest&& request, net::HttpAnswer answer) override;
    net::HttpResponse respond(const net::HttpRequest& request) override;

private:
    Heartbeat last_pulse();

    WebFiles files_;
    MetricsAccess access_;
    std::filesystem::path data_;
    api::Api api_;
    std::mutex mutex_;
    Heartbeat heartbeat_;
};

} // namespace wildkeep::daemon
