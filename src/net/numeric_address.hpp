// Numeric addresses of both families as the 16 bytes of an IPv6 one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace wildkeep::net {

using AddressBytes = std::array<std::uint8_t, 16>;

/// Empty for anything but a bare address: a name, a port, brackets or a zone.
std::optional<AddressBytes> parse_numeric_address(std::string_view text);

} // namespace wildkeep::net
