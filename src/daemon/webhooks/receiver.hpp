// One webhook's URL, reached with libcurl over a connection that stays open.
#pragma once

#include "wildkeep/daemon/webhooks.hpp"

#include <stop_token>

namespace wildkeep::daemon {

class WebhookReceiver {
public:
    WebhookReceiver(const Webhook& webhook, std::string secret);

    /// Succeeds if the receiver answers with a status from 200 to 299. It gives up soon after `stop` is requested.
    Result<> post(const std::string& body, const std::stop_token& stop);

    /// For the log, since the rest of a URL may be a secret.
    [[nodiscard]] const std::string& host() const { return host_; }

private:
    std::string secret_;
    std::string host_;
    std::unique_ptr<void, void (*)(void*)> handle_;
};

} // namespace wildkeep::daemon
