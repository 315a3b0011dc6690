// Reads what proxies say of a client. Each adds to the end of a header that the client may have begun, so the headers
// are read backwards, and nothing that the client wrote can change the meaning of what follows it.
#include "net/addresses.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/origin.hpp"

#include <algorithm>

namespace wildkeep::net {

namespace {

/// Removes the last item of a list and returns it. A separator in quotes is part of its item.
std::string_view take_last(std::string_view& list, char separator) {
    bool quoted = false;
    std::size_t start = list.size();
    for (; start > 0 && (quoted || list[start - 1] != separator); --start) {
        const bool escaped = quoted && start > 1 && list[start - 2] == '\\';
        if (list[start - 1] == '"' && !escaped) {
            quoted = !quoted;
        }
    }
    const std::string_view item = list.substr(start);
    list = list.substr(0, start > 0 ? start - 1 : 0);
    return trimmed(item);
}

/// From one element of Forwarded, such as `for="[::1]:80";proto=https`.
std::string_view parameter_of(std::string_view element, std::string_view name) {
    while (!element.empty()) {
        const std::string_view pair = take_last(element, ';');
        const std::size_t equals = pair.find('=');
        if (equals != std::string_view::npos && lower_case(pair.substr(0, equals)) == name) {
            const std::string_view value = pair.substr(equals + 1);
            const bool quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
            return quoted ? value.substr(1, value.size() - 2) : value;
        }
    }
    return {};
}

/// Takes an address with or without a port. Empty for "unknown" and the like.
std::optional<Origin> origin_of_node(std::string_view node) {
    node = node.substr(0, node.find(":_")); // RFC 7239 lets a proxy hide the port behind such a name.
    const std::string host = parse_authority(node).value_or(Authority{std::string{node}}).host;
    return parse_numeric_address(host) ? std::optional{origin_of(host)} : std::nullopt;
}

struct Hop {
    Origin from;
    std::string_view scheme; ///< Empty if it is not given.
};

enum class ListOf : std::uint8_t { addresses, elements };

/// Goes back from `proxy` for as long as each hop is trusted and names the one before it.
Hop first_known_hop(const Origin& proxy, std::string_view list, ListOf kind, std::span<const AddressRange> trusted) {
    Hop hop{proxy};
    while (!list.empty() && is_among(hop.from, trusted)) {
        const std::string_view item = take_last(list, ',');
        if (item.empty()) {
            continue;
        }
        if (kind == ListOf::elements) {
            hop.scheme = parameter_of(item, "proto");
        }
        std::optional<Origin> earlier = origin_of_node(kind == ListOf::elements ? parameter_of(item, "for") : item);
        if (!earlier) {
            hop.from.vouched = false; // It is one more proxy.
            break;
        }
        hop.from = std::move(*earlier);
        hop.from.vouched = true;
    }
    return hop;
}

bool all_are_secure(std::string_view schemes) {
    while (!schemes.empty()) {
        const std::string scheme = lower_case(take_last(schemes, ','));
        if (scheme != "https" && scheme != "wss") {
            return false;
        }
    }
    return true;
}

Origin as_told_by(const Origin& proxy, const ProxyHeaders& headers, std::span<const AddressRange> trusted) {
    const Hop listed = first_known_hop(proxy, headers.forwarded_for, ListOf::addresses, trusted);
    const Hop standard = first_known_hop(proxy, headers.forwarded, ListOf::elements, trusted);
    Origin client = headers.forwarded.empty() ? listed.from : standard.from;
    // A proxy that writes one of the two passes the other on from the client, and nothing tells which is which.
    if (!headers.forwarded_for.empty() && client.address != listed.from.address) {
        client = proxy;
    }
    const bool has_scheme = !standard.scheme.empty() || !headers.forwarded_proto.empty();
    client.secure =
        has_scheme ? all_are_secure(standard.scheme) && all_are_secure(headers.forwarded_proto) : proxy.secure;
    return client;
}

} // namespace

bool is_among(const Origin& peer, std::span<const AddressRange> ranges) {
    return std::ranges::any_of(ranges, [&](const AddressRange& range) { return range.contains(peer.address); });
}

Origin client_of(const Origin& peer, const ProxyHeaders& headers, std::span<const AddressRange> trusted_proxies) {
    if (!headers.any) {
        return peer;
    }
    Origin client = is_among(peer, trusted_proxies) ? as_told_by(peer, headers, trusted_proxies) : peer;
    client.forwarded = true;
    client.loopback = false;
    return client;
}

} // namespace wildkeep::net
