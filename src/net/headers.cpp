#include "net/headers.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/protocol/request.hpp"

#include <boost/beast/http/rfc7230.hpp>

#include <algorithm>

namespace wildkeep::net {

namespace {

std::string joined_values(const Request& request, std::string_view name) {
    std::string values;
    const auto [first, last] = request.equal_range(name);
    for (auto field = first; field != last; ++field) {
        values += values.empty() ? "" : ",";
        values += std::string_view{field->value()};
    }
    return values;
}

} // namespace

ProxyHeaders proxy_headers_of(const Request& request) {
    constexpr std::array<std::string_view, 6> signs{"Forwarded",        "X-Forwarded-For", "X-Forwarded-Proto",
                                                    "X-Forwarded-Host", "X-Real-IP",       "Via"};
    return {.forwarded = joined_values(request, "Forwarded"),
            .forwarded_for = joined_values(request, "X-Forwarded-For"),
            .forwarded_proto = joined_values(request, "X-Forwarded-Proto"),
            .any = std::ranges::any_of(signs, [&](std::string_view name) { return request.count(name) > 0; })};
}

std::string_view public_host_of(const Request& request) {
    const std::string_view hosts = request["X-Forwarded-Host"];
    return hosts.empty() ? std::string_view{request[http::field::host]} : trimmed(hosts.substr(0, hosts.find(',')));
}

bool may_upload(const Request& request) {
    const std::optional<HttpRequest> target = parse_target(request.method_string(), request.target());
    return (request.method() == http::verb::post || request.method() == http::verb::put) && target &&
           target->path.starts_with("/api/") && !request[http::field::authorization].empty();
}

std::string head_of(const HttpResponse& response, bool keep_alive) {
    const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
    std::string head = fmt::format("HTTP/1.1 {} {}\r\n"
                                   "Content-Type: {}\r\n"
                                   "Content-Length: {}\r\n"
                                   "X-Content-Type-Options: nosniff\r\n"
                                   "Connection: {}\r\n",
                                   response.status, reason, response.media_type, response.body.size(),
                                   keep_alive ? "keep-alive" : "close");
    for (const auto& [name, value] : response.headers) {
        head += fmt::format("{}: {}\r\n", name, value);
    }
    return head + "\r\n";
}

HttpResponse refusal(http::status status, std::string_view why) {
    return {.status = static_cast<unsigned>(status), .body = fmt::format("{}\n", why)};
}

Offer subprotocol_offer(const Request& request) {
    Offer offer = Offer::none;
    const auto [first, last] = request.equal_range(http::field::sec_websocket_protocol);
    for (auto field = first; field != last; ++field) {
        for (const std::string_view name : http::token_list{field->value()}) {
            if (name == protocol::json_subprotocol) {
                return Offer::json;
            }
            if (name == protocol::binary_subprotocol) {
                return Offer::binary;
            }
            offer = Offer::only_unknown;
        }
    }
    return offer;
}

} // namespace wildkeep::net
