// What the daemon answers over plain HTTP: its health, the browser client and the world's sprites.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/net/http.hpp"

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace wildkeep::app {

/// By URL path. They are all in memory, so no request can name a file on disk.
using WebFiles = std::map<std::string, std::string, std::less<>>;

/// Reads every file below `folder` but hidden ones.
Result<WebFiles> read_web_files(const std::filesystem::path& folder);

/// What the tick last said about itself.
struct Pulse {
    std::chrono::steady_clock::time_point taken;
    Tick tick;
    std::size_t players = 0;
    bool saving = true;
    std::shared_ptr<const Catalog> catalog;
};

class Routes final : public net::HttpHandler {
public:
    static constexpr std::chrono::seconds stuck_after{5};

    explicit Routes(WebFiles files) : files_(std::move(files)) {}

    /// Called from the tick's thread, and once before the first request.
    void publish(Pulse pulse);

    net::HttpResponse respond(const net::HttpRequest& request) override;

private:
    Pulse last_pulse();

    WebFiles files_;
    std::mutex mutex_;
    Pulse pulse_;
};

} // namespace wildkeep::app
