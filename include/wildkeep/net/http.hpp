// Plain HTTP requests, and the interface of whatever answers them.
#pragma once

#include "wildkeep/net/origin.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wildkeep::net {

struct HttpRequest {
    std::string method; ///< HEAD arrives as GET, and the body of its response is left out.
    std::string path;   ///< Percent-decoded, so it may hold any byte.
    std::string query;  ///< As it was sent, without the "?".

    /// Not `loopback` if the request names a stranger's host, as a page does that has pointed its name at 127.0.0.1.
    Origin origin;
    std::string authorization; ///< That header's value, if there is one.
    std::string content_type;  ///< Likewise.
    std::string body;          ///< Within `Limits::message_bytes`, or `Limits::upload_bytes` where that applies.

    /// What follows "Bearer" in `authorization`; empty for any other scheme.
    [[nodiscard]] std::string_view bearer_token() const;
};

struct HttpResponse {
    unsigned status = 200;
    std::string media_type = "text/plain; charset=utf-8";
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers; ///< Sent as they are: never a client's text.
};

/// Sends a request's response. Any thread may call it, also once the connection or the server has gone, and only the
/// first call counts. Dropping it uncalled answers 503. Until either, the request's body counts as held.
using HttpAnswer = std::move_only_function<void(HttpResponse)>;

/// Both functions run on the net thread, so they must not wait for anything.
class HttpHandler {
public:
    virtual ~HttpHandler() = default;

    virtual HttpResponse respond(const HttpRequest& request) = 0;

    /// Every request comes here. Override it to answer some later: a client gets 504 after `Limits::answer_time`.
    virtual void take(HttpRequest&& request, HttpAnswer answer) { answer(respond(request)); }
};

/// Empty if an escape is broken.
std::optional<std::string> percent_decoded(std::string_view text);

/// Splits and decodes a request's target. Empty if it is not a path or has a broken escape.
std::optional<HttpRequest> parse_target(std::string_view method, std::string_view target);

} // namespace wildkeep::net
