// The staff's HTTP routes, below /api/. docs/openapi.json describes each.
#pragma once

#include "wildkeep/core/role.hpp"
#include "wildkeep/net/http.hpp"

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

/// Carries requests from the net thread to the tick's.
class Api {
public:
    /// From any thread.
    void take(net::HttpRequest request, net::HttpAnswer answer);

    /// On the tick's thread, before each tick.
    void serve(Host& host);

private:
    std::mutex mutex_;
    std::vector<std::pair<net::HttpRequest, net::HttpAnswer>> waiting_;
};

} // namespace wildkeep::api
