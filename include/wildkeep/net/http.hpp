// Plain HTTP requests, and the interface of whatever answers them.
#pragma once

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
};

struct HttpResponse {
    unsigned status = 200;
    std::string media_type = "text/plain; charset=utf-8";
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers; ///< Sent as they are: never a client's text.
};

class HttpHandler {
public:
    virtual ~HttpHandler() = default;

    /// Runs on the net thread, so it must not wait for anything.
    virtual HttpResponse respond(const HttpRequest& request) = 0;
};

/// Splits and decodes a request's target. Empty if it is not a path or has a broken escape.
std::optional<HttpRequest> parse_target(std::string_view method, std::string_view target);

} // namespace wildkeep::net
