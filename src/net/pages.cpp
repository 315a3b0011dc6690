// Any web page can make its visitor's browser open a WebSocket to any server, also one that only the visitor can reach.
// The browser says which page it was, and these rules say which pages may.
#include "net/addresses.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/origin.hpp"

#include <algorithm>

namespace wildkeep::net {

namespace {

struct Site {
    std::string scheme;
    std::string name; ///< In lower case, and with no brackets.
    std::optional<std::int64_t> port;

    [[nodiscard]] std::int64_t usual_port() const { return scheme == "https" ? 443 : 80; }

    [[nodiscard]] std::string text() const {
        const std::string host = name.contains(':') ? fmt::format("[{}]", name) : name;
        const bool implied = !port || (scheme.starts_with("http") && port == usual_port());
        return implied ? fmt::format("{}://{}", scheme, host) : fmt::format("{}://{}:{}", scheme, host, *port);
    }

    [[nodiscard]] bool is_localhost() const {
        return name == "localhost" || name.ends_with(".localhost") ||
               (parse_numeric_address(name) && origin_of(name).loopback);
    }
};

bool is_plain_name(std::string_view name) {
    return !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == std::string_view::npos;
}

/// Reads HOST[:PORT].
std::optional<Site> parse_host(std::string_view text) {
    const std::optional<Authority> authority = parse_authority(lower_case(text));
    const bool is_sound = authority && (text.starts_with('[') || is_plain_name(authority->host));
    return is_sound ? std::optional{Site{.name = authority->host, .port = authority->port}} : std::nullopt;
}

/// Reads SCHEME://HOST[:PORT].
std::optional<Site> parse_site(std::string_view text) {
    constexpr std::string_view mark = "://";
    const std::size_t end = text.find(mark);
    std::optional<Site> site =
        end == std::string_view::npos ? std::nullopt : parse_host(text.substr(end + mark.size()));
    if (!site) {
        return std::nullopt;
    }
    site->scheme = lower_case(text.substr(0, end));
    return is_plain_name(site->scheme) ? site : std::nullopt;
}

bool is_served_by(const Site& page, const Site& host, const Origin& client) {
    if (page.name != host.name || (client.secure && page.scheme != "https")) {
        return false;
    }
    // Proxies are commonly set up to pass the host on without its port.
    return (client.forwarded && !host.port) ||
           page.port.value_or(page.usual_port()) == host.port.value_or(page.usual_port());
}

} // namespace

Result<std::string> parse_allowed_origin(std::string_view text) {
    if (text == "*" || text == "null" || text == "file://") {
        return std::string{text};
    }
    if (const std::optional<Site> site = parse_site(text.ends_with('/') ? text.substr(0, text.size() - 1) : text)) {
        return site->text();
    }
    return fail(Code::bad_request,
                "\"{}\" is not an origin; write SCHEME://HOST[:PORT] with no path or wildcard, such as "
                "https://play.example.com, or \"*\" for every page",
                plain_text(text));
}

bool is_own_host(std::string_view host, std::span<const std::string> own_names) {
    const std::optional<Site> site = parse_host(host);
    if (!site) {
        return host.empty();
    }
    return site->is_localhost() || parse_numeric_address(site->name) ||
           std::ranges::find(own_names, site->name) != own_names.end();
}

bool page_may_connect(const PageRequest& request, const Origin& client, std::span<const std::string> allowed_origins) {
    const std::optional<Site> page = parse_site(request.page);
    const std::string spelled = page ? page->text() : std::string{request.page};
    if (std::ranges::any_of(allowed_origins, [&](const std::string& one) { return one == "*" || one == spelled; })) {
        return true;
    }
    const std::optional<Site> host = parse_host(request.host);
    if (!page || !host) {
        return false;
    }
    if ((page->scheme == "ws" || page->scheme == "wss") && page->name == host->name) {
        return true; // No page has such an address. Some libraries send the one that they connect to.
    }
    if (client.loopback && page->is_localhost()) {
        return true; // A developer's own page, on whichever port.
    }
    // A page whose name has been pointed at 127.0.0.1 matches its Host. It cannot do so over TLS with no certificate.
    const bool may_be_rebound = client.loopback && !request.own_host && page->scheme != "https";
    return !may_be_rebound && is_served_by(*page, *host, client);
}

} // namespace wildkeep::net
