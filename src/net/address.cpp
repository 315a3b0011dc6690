#include "wildkeep/net/address.hpp"

#include "wildkeep/core/text.hpp"

#include <limits>

namespace wildkeep::net {

Result<Address> parse_address(std::string_view text) {
    const auto refuse = [&](std::string_view reason) {
        return fail(Code::bad_request, "\"{}\" {}; write HOST:PORT, such as 127.0.0.1:7777 or [::1]:7777",
                    plain_text(text), reason);
    };
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || text.ends_with(']')) {
        return refuse("lacks a host or a port");
    }
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    } else if (host.find_first_of(":/[]") != std::string_view::npos) {
        return refuse("is not an address");
    }
    if (host.empty()) {
        return refuse("has no host (0.0.0.0 is every interface)");
    }
    const std::optional<std::int64_t> port = parse_integer(text.substr(colon + 1));
    if (!port || *port < 0 || *port > std::numeric_limits<std::uint16_t>::max()) {
        return refuse("has no port from 0 to 65535");
    }
    return Address{std::string{host}, static_cast<std::uint16_t>(*port)};
}

std::string describe(const Address& address) {
    const std::string host = plain_text(address.host);
    return host.contains(':') ? fmt::format("[{}]:{}", host, address.port) : fmt::format("{}:{}", host, address.port);
}

} // namespace wildkeep::net
