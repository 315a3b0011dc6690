// Where a server listens, as people write it.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace wildkeep::net {

struct Address {
    std::string host;       ///< A name or a numeric address, without brackets.
    std::uint16_t port = 0; ///< 0 lets the system pick a free one.

    bool operator==(const Address&) const = default;
};

/// Reads HOST:PORT, where an IPv6 host is in brackets.
Result<Address> parse_address(std::string_view text);

std::string describe(const Address& address);

} // namespace wildkeep::net
