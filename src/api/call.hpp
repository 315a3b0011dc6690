// One request from a member of staff or a backend, as its route gets it on the tick's thread.
#pragma once

#include "wildkeep/api/api.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/host/staff_auth.hpp"

#include <nlohmann/json_fwd.hpp>

namespace wildkeep::authoring {
class Workspace;
} // namespace wildkeep::authoring

namespace wildkeep::api {

struct Call {
    Host& host;
    commands::Caller staff; ///< Nobody, for a service route.
    net::HttpRequest request;
    net::HttpAnswer answer; ///< May be called later, from any thread.

    /// Decoded; empty if the query lacks it.
    [[nodiscard]] std::string parameter(std::string_view name) const;

    /// `otherwise` if the query lacks it.
    [[nodiscard]] Result<std::int32_t> integer(std::string_view name, std::int32_t min, std::int32_t max,
                                               std::int32_t otherwise) const;

    void reply(Result<std::string> json);

    /// Replies with what `work` makes, off the tick.
    void compute(std::move_only_function<Result<std::string>()> work);

    /// The same for what `look` finds in the files. `bytes` is how much it holds on to meanwhile.
    void consult(std::move_only_function<Result<std::string>(authoring::Workspace&)> look, std::size_t bytes = 0);
};

net::HttpResponse json_response(unsigned status, std::string json);
net::HttpResponse failure_response(const Failure& failure);

/// Sends JSON text, or a failure with the status that goes with its code.
Answer replying_by(net::HttpAnswer answer);

/// Another site's page cannot send this type without asking first, and nothing here answers that question.
Result<> check_declared_json(const net::HttpRequest& request);

/// A small JSON object. It is parsed on the tick's thread, so it has a low limit.
Result<nlohmann::json> small_body(const net::HttpRequest& request, std::size_t most_bytes = std::size_t{8} << 10U);
Result<std::string> text_member(const Result<nlohmann::json>& body, const char* name);

// The groups of routes.
void add_catalog_routes(std::vector<Route>& routes);
void add_content_routes(std::vector<Route>& routes);
void add_reference_routes(std::vector<Route>& routes);
void add_overseer_routes(std::vector<Route>& routes);

} // namespace wildkeep::api
