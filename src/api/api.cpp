#include "wildkeep/api/api.hpp"

#include "api/call.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace wildkeep::api {

namespace {

/// Requests that may wait for one tick.
constexpr std::size_t most_waiting = 256;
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

void dispatch(Call call) {
    const std::string_view path = std::string_view{call.request.path}.substr(prefix.size());
    const auto route = std::ranges::find_if(
        routes(), [&](const Route& one) { return one.path == path && one.method == call.request.method; });
    if (route == routes().end()) {
        call.reply(fail(Code::not_found, "There is no route {} {}.", call.request.method, call.request.path));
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
    std::unique_lock lock{mutex_};
    if (waiting_.size() < most_waiting) {
        waiting_.emplace_back(std::move(request), std::move(answer));
        return;
    }
    lock.unlock();
    answer(failure_response({Code::rate_limited, "Too many requests. Try again shortly."}));
}

void Api::serve(Host& host) {
    std::unique_lock lock{mutex_};
    auto taken = std::exchange(waiting_, {});
    lock.unlock();
    for (auto& [request, answer] : taken) {
        admit_request(host, std::move(request), std::move(answer));
    }
}

} // namespace wildkeep::api
