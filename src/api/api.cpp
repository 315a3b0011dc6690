#include "wildkeep/api/api.hpp"

#include "api/call.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/host/backend.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace wildkeep::api {

namespace {

/// Requests that may wait for one tick. A backend may have more, since its key is checked before any other work.
constexpr std::size_t most_waiting = 256;
constexpr std::size_t most_waiting_for_backends = 4096;
constexpr std::string_view logout_path = "/api/logout";

Peer peer_of(const net::HttpRequest& request) {
    return {.address = request.origin.address, .loopback = request.origin.loopback};
}

std::string describe_pass(const StaffPass& pass) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("token", pass.token).field("name", pass.holder.name);
    json.field("role", name_of(pass.holder.role)).end_object();
    return text;
}

void sign_in(Host& host, const net::HttpRequest& request, net::HttpAnswer answer) {
    const Result<nlohmann::json> body = small_body(request);
    Result<std::string> name = text_member(body, "name");
    Result<std::string> password = text_member(body, "password");
    if (!name || !password) {
        answer(failure_response(name ? password.error() : name.error()));
        return;
    }
    host.staff_auth().log_in(peer_of(request), std::move(*name), std::move(*password),
                             [answer = std::move(answer)](const Result<StaffPass>& pass) mutable {
                                 answer(pass ? json_response(200, describe_pass(*pass))
                                             : failure_response(pass.error()));
                             });
}

/// A client that is hosted elsewhere must be able to log out too. Whoever knows a token can end it anyway, and a
/// browser never adds one by itself, so every page may.
net::HttpAnswer for_any_page(net::HttpAnswer answer) {
    return [answer = std::move(answer)](net::HttpResponse response) mutable {
        response.headers.emplace_back("Access-Control-Allow-Origin", "*");
        response.headers.emplace_back("Access-Control-Allow-Headers", "Authorization, Content-Type");
        answer(std::move(response));
    };
}

void sign_out(Host& host, std::string_view token, net::HttpAnswer answer) {
    host.staff_auth().log_out(token, [answer = std::move(answer)](const Result<>& ended) mutable {
        answer(ended ? json_response(200, "{}") : failure_response(ended.error()));
    });
}

void run_typed_command(Call call) {
    const Result<std::string> text = text_member(small_body(call.request), "text");
    if (!text) {
        call.reply(text);
        return;
    }
    auto on_output = [answer = std::move(call.answer)](const Result<std::string>& output) mutable {
        if (!output) {
            answer(failure_response(output.error()));
            return;
        }
        std::string json;
        JsonWriter{json}.begin_object().field("text", *output).end_object();
        answer(json_response(200, std::move(json)));
    };
    call.host.run_staff_command(call.staff, *text, std::move(on_output));
}

template <typename AnyRoute>
const AnyRoute* route_for(std::span<const AnyRoute> all, const net::HttpRequest& request) {
    const std::string_view path = std::string_view{request.path}.substr(prefix.size());
    const auto found = std::ranges::find_if(
        all, [&](const AnyRoute& one) { return one.path == path && one.method == request.method; });
    return found != all.end() ? &*found : nullptr;
}

std::unexpected<Failure> no_route(const net::HttpRequest& request) {
    return fail(Code::not_found, "There is no route {} {}.", request.method, request.path);
}

Result<> serve_backend(Call& call) {
    const ServiceRoute* route = route_for(service_routes(), call.request);
    const ServiceKey* key = call.host.backend().find_key(call.request.bearer_token());
    if (key == nullptr) {
        return fail(Code::unauthorized, "Send Authorization: Bearer KEY, with a service key that has not been revoked. "
                                        "`wildkeep key add` makes one.");
    }
    if (route == nullptr) {
        return route_for(routes(), call.request) != nullptr
                   ? fail(Code::forbidden, "This route is for staff, and takes no service key.")
                   : no_route(call.request);
    }
    TRY(call.host.backend().check_scope(*key, route->scope));
    if (call.host.stopping()) {
        return fail(Code::unavailable, "The server is shutting down.");
    }
    return route->handle(call, *key);
}

void dispatch(Call call) {
    const Route* route = route_for(routes(), call.request);
    if (route == nullptr) {
        call.reply(no_route(call.request));
    } else if (const Result<> allowed = commands::check_may_use(*call.host.catalog(), call.staff, "That", route->role);
               !allowed) {
        call.reply(std::unexpected{allowed.error()});
    } else if (call.host.stopping()) {
        call.reply(fail(Code::unavailable, "The server is shutting down."));
    } else {
        route->handle(std::move(call));
    }
}

void admit_request(Host& host, net::HttpRequest request, net::HttpAnswer answer) {
    if (request.method == "POST" && request.path == "/api/login") {
        sign_in(host, request, std::move(answer));
        return;
    }
    std::string token{request.bearer_token()};
    if (token.empty()) {
        answer(failure_response({Code::unauthorized, "Send Authorization: Bearer TOKEN, from POST /api/login."}));
        return;
    }
    if (request.method == "POST" && request.path == logout_path) {
        sign_out(host, token, std::move(answer));
        return;
    }
    const Peer peer = peer_of(request);
    host.staff_auth().check_token(
        peer, std::move(token),
        [&host, request = std::move(request), answer = std::move(answer)](Result<StaffPass> pass) mutable {
            pass ? dispatch({host, std::move(pass->holder), std::move(request), std::move(answer)})
                 : answer(failure_response(pass.error()));
        });
}

} // namespace

std::span<const Route> routes() {
    static const std::vector<Route> all = [] {
        std::vector<Route> list{{"POST", "command", Role::builder, run_typed_command}};
        add_catalog_routes(list);
        add_content_routes(list);
        add_overseer_routes(list);
        return list;
    }();
    return all;
}

void Api::take(net::HttpRequest request, net::HttpAnswer answer) {
    if (request.path == logout_path) {
        answer = for_any_page(std::move(answer));
        if (request.method == "OPTIONS") {
            answer({});
            return;
        }
    }
    const bool is_from_backend =
        request.bearer_token().starts_with(service_key_prefix) || route_for(service_routes(), request) != nullptr;
    std::unique_lock lock{mutex_};
    if (Queue& queue = is_from_backend ? from_backends_ : from_staff_;
        queue.size() < (is_from_backend ? most_waiting_for_backends : most_waiting)) {
        queue.emplace_back(std::move(request), std::move(answer));
        return;
    }
    lock.unlock();
    answer(failure_response({Code::rate_limited, "Too many requests. Try again shortly."}));
}

void Api::serve(Host& host) {
    std::unique_lock lock{mutex_};
    Queue from_staff = std::exchange(from_staff_, {});
    Queue from_backends = std::exchange(from_backends_, {});
    lock.unlock();
    for (auto& [request, answer] : from_staff) {
        admit_request(host, std::move(request), std::move(answer));
    }
    for (auto& [request, answer] : from_backends) {
        Call call{.host = host, .request = std::move(request), .answer = std::move(answer)};
        if (const Result<> served = serve_backend(call)) {
            backend_busy_until_ = host.now() + std::chrono::seconds{1};
        } else {
            call.reply(std::unexpected{served.error()});
        }
    }
}

} // namespace wildkeep::api
