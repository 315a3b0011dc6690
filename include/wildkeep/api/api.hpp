// The HTTP routes of staff and of a studio's backend, below /api/. docs/openapi.json describes each.
#pragma once

#include "wildkeep/core/role.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/net/http.hpp"
#include "wildkeep/storage/backend_store.hpp"

#include <mutex>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace wildkeep {
class Host;
} // namespace wildkeep

namespace wildkeep::api {

inline constexpr std::string_view prefix = "/api/";

struct Call;

struct Route {
    std::string_view method;
    std::string_view path; ///< What follows the prefix.
    Role role = Role::builder;
    void (*handle)(Call) = nullptr;
};

/// All that need a staff member's token, which is all but the login and the logout.
std::span<const Route> routes();

struct ServiceRoute {
    std::string_view method;
    std::string_view path;
    Scope scope{};
    Result<> (*handle)(Call& call, const ServiceKey& key) = nullptr; ///< It answers only if it does not fail.
};

/// Those that need a service key.
std::span<const ServiceRoute> service_routes();

/// Carries requests from the net thread to the tick's.
class Api {
public:
    /// From any thread.
    void take(net::HttpRequest request, net::HttpAnswer answer);

    /// On the tick's thread, between ticks.
    void serve(Host& host);

    /// Whether a backend has asked for something in the last second, and so gains from being served more often.
    [[nodiscard]] bool is_backend_busy(Tick now) const { return now < backend_busy_until_; }

private:
    using Queue = std::vector<std::pair<net::HttpRequest, net::HttpAnswer>>;

    std::mutex mutex_;
    Queue from_staff_;
    Queue from_backends_;
    Tick backend_busy_until_;
};

} // namespace wildkeep::api
