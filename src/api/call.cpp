#include "api/call.hpp"

#include "wildkeep/authoring/publishing.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace wildkeep::api {

namespace {

unsigned status_for(Code code) {
    switch (code) {
    case Code::unauthorized:
        return 401;
    case Code::forbidden:
        return 403;
    case Code::not_found:
        return 404;
    case Code::name_taken:
    case Code::conflict:
        return 409;
    case Code::rate_limited:
        return 429;
    case Code::unavailable:
        return 503;
    default:
        return 400;
    }
}

} // namespace

Answer replying_by(net::HttpAnswer answer) {
    return [answer = std::move(answer)](Result<std::string> json) mutable {
        answer(json ? json_response(200, std::move(*json)) : failure_response(json.error()));
    };
}

std::string Call::parameter(std::string_view name) const {
    for (std::string_view rest = request.query; !rest.empty();) {
        if (std::string_view pair = take_until(rest, "&"); take_until(pair, "=") == name) {
            std::string value{pair};
            std::ranges::replace(value, '+', ' ');
            return net::percent_decoded(value).value_or(value);
        }
    }
    return {};
}

Result<std::int32_t> Call::integer(std::string_view name, std::int32_t min, std::int32_t max,
                                   std::int32_t otherwise) const {
    const std::string text = parameter(name);
    if (text.empty()) {
        return otherwise;
    }
    const std::optional<std::int64_t> value = parse_integer(text);
    if (!value || *value < min || *value > max) {
        return fail(Code::bad_request, R"("{}" must be a whole number from {} to {}.)", name, min, max);
    }
    return static_cast<std::int32_t>(*value);
}

void Call::reply(Result<std::string> json) {
    replying_by(std::move(answer))(std::move(json));
}

void Call::compute(std::move_only_function<Result<std::string>()> work) {
    host.publishing().compute(0, std::move(work), replying_by(std::move(answer)));
}

void Call::consult(std::move_only_function<Result<std::string>(authoring::Workspace&)> look, std::size_t bytes) {
    host.publishing().consult(bytes, std::move(look), replying_by(std::move(answer)));
}

net::HttpResponse json_response(unsigned status, std::string json) {
    return {.status = status,
            .media_type = "application/json",
            .body = std::move(json),
            .headers = {{"Cache-Control", "no-store"}}};
}

net::HttpResponse failure_response(const Failure& failure) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("error").begin_object().field("code", name_of(failure.code));
    json.field("message", failure.message).end_object().end_object();
    net::HttpResponse response = json_response(status_for(failure.code), std::move(text));
    if (failure.code == Code::unauthorized) {
        response.headers.emplace_back("WWW-Authenticate", "Bearer");
    }
    return response;
}

Result<> check_declared_json(const net::HttpRequest& request) {
    const std::string_view type = request.content_type;
    if (lower_case(trimmed(type.substr(0, type.find(';')))) != "application/json") {
        return fail(Code::bad_request, "The Content-Type must be application/json.");
    }
    return {};
}

Result<nlohmann::json> small_body(const net::HttpRequest& request, std::size_t most_bytes) {
    if (request.body.size() > most_bytes) {
        return fail(Code::bad_request, "The body may be {} bytes at most.", most_bytes);
    }
    TRY(check_declared_json(request));
    // With a callback, this parser takes time by the square of a list's length.
    nlohmann::json body = nlohmann::json::parse(request.body, nullptr, /*allow_exceptions=*/false);
    if (!body.is_object()) {
        return fail(Code::bad_request, "The body must be a JSON object.");
    }
    return body;
}

Result<std::string> text_member(const Result<nlohmann::json>& body, const char* name) {
    if (!body) {
        return std::unexpected{body.error()};
    }
    const auto found = body->find(name);
    if (found == body->end() || !found->is_string()) {
        return fail(Code::bad_request, R"("{}" must be a string.)", name);
    }
    return found->get<std::string>();
}

} // namespace wildkeep::api
