// Posts the events in the outbox to the operator's URLs. Each webhook has a thread of its own, which reads the outbox
// through the storage queue, so the tick never waits for a receiver and a receiver never for another.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep {
class Executor;
class Store;
} // namespace wildkeep

namespace wildkeep::daemon {

struct Webhook {
    std::string url;
    std::filesystem::path secret_file;
    std::vector<std::string> events; ///< Empty for all.
    std::optional<std::filesystem::path> ca_file;

    [[nodiscard]] bool wants(std::string_view event) const;
};

/// Fails unless it is an http or https URL.
Result<std::string> parse_webhook_url(const std::string& text);

/// What is in each one's `secret_file`, trimmed.
Result<std::vector<std::string>> read_webhook_secrets(const std::vector<Webhook>& webhooks);

struct WebhookStatus {
    std::int64_t waiting = 0; ///< With those that it will pass over as unwanted.
    std::int64_t delivered = 0;
    std::int64_t failures = 0;
    std::int64_t dropped = 0;
};

class Webhooks {
public:
    /// Uses `store` on this thread, so it comes before the host starts. `executor` must take jobs from any thread, and
    /// run until this is destroyed.
    static Result<std::unique_ptr<Webhooks>> start(const std::vector<Webhook>& webhooks,
                                                   const std::vector<std::string>& secrets, std::int64_t most_bytes,
                                                   Store& store, Executor& executor);
    Webhooks(const Webhooks&) = delete;
    Webhooks& operator=(const Webhooks&) = delete;
    ~Webhooks();

    /// With how many events the host has saved since it started. The first call lets the threads use the store.
    void follow(std::int64_t events_saved);

    /// In the order of the configuration.
    [[nodiscard]] std::vector<WebhookStatus> status() const;

private:
    class Sender;
    Webhooks();

    std::int64_t newest_at_start_ = 0;
    std::vector<std::unique_ptr<Sender>> senders_;
};

} // namespace wildkeep::daemon
