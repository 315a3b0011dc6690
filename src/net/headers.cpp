#include "net/headers.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/protocol/request.hpp"

#include <boost/beast/http/rfc7230.hpp>
#include <fmt/chrono.h>

#include <algorithm>
#include <cctype>
#include <ctime>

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

bool suits_a_host(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view{"-._~%!$&'()*+,;=:[]"}.contains(letter);
}

} // namespace

std::optional<std::string_view> fault_in(const Request& request) {
    constexpr unsigned http_1_1 = 11;
    const std::size_t hosts = request.count(http::field::host);
    if (hosts > 1 || (hosts == 0 && request.version() >= http_1_1) ||
        !std::ranges::all_of(request[http::field::host], suits_a_host)) {
        return "A request needs one Host header, with a host's name and perhaps a port.";
    }
    // Otherwise the body would be read as the next request.
    if (request.count(http::field::transfer_encoding) > 0 &&
        (lower_case(joined_values(request, "Transfer-Encoding")) != "chunked" || request.version() < http_1_1 ||
         request.count(http::field::content_length) > 0)) {
        return "The only Transfer-Encoding is chunked, in HTTP/1.1 and with no Content-Length.";
    }
    return std::nullopt;
}

void split_absolute_target(Request& request) {
    constexpr std::string_view mark = "://";
    const std::string target{request.target()};
    const std::size_t scheme_end = target.find(mark);
    const std::string scheme = lower_case(std::string_view{target}.substr(0, scheme_end));
    if (scheme_end == std::string::npos || (scheme != "http" && scheme != "https")) {
        return;
    }
    const std::string_view rest = std::string_view{target}.substr(scheme_end + mark.size());
    const std::string_view host = rest.substr(0, rest.find_first_of("/?"));
    const std::string_view path = rest.substr(host.size());
    if (!host.empty() && !host.starts_with(':') && std::ranges::all_of(host, suits_a_host)) {
        request.set(http::field::host, host);
        request.target(fmt::format("{}{}", path.starts_with('/') ? "" : "/", path));
    }
}

std::string http_date() {
    return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
}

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
    const bool offers_upgrade =
        std::ranges::any_of(response.headers, [](const auto& header) { return header.first == "Upgrade"; });
    std::string head = fmt::format("HTTP/1.1 {} {}\r\n"
                                   "Date: {}\r\n"
                                   "Content-Type: {}\r\n"
                                   "Content-Length: {}\r\n"
                                   "X-Content-Type-Options: nosniff\r\n"
                                   "Connection: {}{}\r\n",
                                   response.status, reason, http_date(), response.media_type, response.body.size(),
                                   keep_alive ? "keep-alive" : "close", offers_upgrade ? ", upgrade" : "");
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
