// Taking apart the addresses that flags, URLs and headers hold.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::net {

/// A numeric address of either family, as the 16 bytes of an IPv6 one.
using AddressBytes = std::array<std::uint8_t, 16>;

/// Empty for anything but a bare address: a name, a port, brackets or a zone.
std::optional<AddressBytes> parse_numeric_address(std::string_view text);

/// HOST[:PORT], as it stands in a URL, a Host header, a proxy's header or a flag.
struct Authority {
    std::string host; ///< Not empty, and without brackets.
    std::optional<std::uint16_t> port;
};

std::optional<Authority> parse_authority(std::string_view text);

} // namespace wildkeep::net
