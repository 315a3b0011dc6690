// Where a client is: as its socket says, or as a trusted proxy does. Also which web pages may open a WebSocket.
#pragma once

#include "wildkeep/net/security.hpp"

#include <span>
#include <string>
#include <string_view>

namespace wildkeep::net {

struct Origin {
    std::string address;    ///< Without the port.
    std::string network;    ///< What one household has: an IPv4 address, or the first 64 bits of an IPv6 one.
    bool loopback = false;  ///< On this machine. Never true of a forwarded client.
    bool forwarded = false; ///< Through a proxy. Unless that is a trusted one, the address is the proxy's.
    bool secure = false;    ///< Over TLS, to this server or to a trusted proxy.
    bool vouched = false;   ///< The address is the client's own, as a trusted proxy gave it.

    /// Whether what the client sends may be read on a network.
    [[nodiscard]] bool in_the_clear() const { return !secure && !loopback; }
};

/// Takes a numeric address. An IPv4 client of an IPv6 socket comes out as IPv4.
Origin origin_of(const std::string& address);

/// The values of a request's headers. Those of a repeated one are joined with commas.
struct ProxyHeaders {
    std::string forwarded;       ///< Forwarded (RFC 7239)
    std::string forwarded_for;   ///< X-Forwarded-For
    std::string forwarded_proto; ///< X-Forwarded-Proto
    bool any = false;            ///< It has one of these, even empty, or another that only proxies add.
};

bool is_among(const Origin& peer, std::span<const AddressRange> ranges);

/// The client of a request from `peer`. From a trusted proxy, that is the last address listed that is not a trusted
/// proxy's, since whatever comes before it is the client's own claim.
Origin client_of(const Origin& peer, const ProxyHeaders& headers, std::span<const AddressRange> trusted_proxies);

/// Whether a Host header holds a name that no stranger's DNS can point at this machine: none, a numeric address,
/// localhost, or one of `own_names`, which are in lower case.
bool is_own_host(std::string_view host, std::span<const std::string> own_names);

struct PageRequest {
    std::string_view page; ///< The Origin header.
    std::string_view host; ///< What the browser asked for.
    bool own_host = false; ///< What `is_own_host` says of that.
};

/// Whether a browser that shows a page may open a WebSocket for it.
bool page_may_connect(const PageRequest& request, const Origin& client, std::span<const std::string> allowed_origins);

} // namespace wildkeep::net
