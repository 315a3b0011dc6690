// What the server reads from a request's header, and writes in a response's.
#pragma once

#include "wildkeep/net/http.hpp"

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

namespace wildkeep::net {

namespace http = boost::beast::http;

using Request = http::request<http::string_body>;

/// What RFC 9112 has a server refuse in a header that Beast has read, if there is any such thing.
std::optional<std::string_view> fault_in(const Request& request);

/// Turns a target that is a whole URL into a path, and a Host that replaces the one given.
void split_absolute_target(Request& request);

/// Now, for a Date header.
std::string http_date();

ProxyHeaders proxy_headers_of(const Request& request);

/// The host that the browser asked for. A page cannot add headers to a WebSocket's request, so any proxy is believed.
std::string_view public_host_of(const Request& request);

/// Whether its body may be as large as `Limits::upload_bytes`.
bool may_upload(const Request& request);

enum class Offer : std::uint8_t { none, json, binary, only_unknown };

/// The first that the client names and we know.
Offer subprotocol_offer(const Request& request);

std::string head_of(const HttpResponse& response, bool keep_alive);

HttpResponse refusal(http::status status, std::string_view why);

} // namespace wildkeep::net
