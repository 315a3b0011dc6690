// Whom a server trusts, and how it proves who it is.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::net {

struct AddressRange {
    std::array<std::uint8_t, 16> bytes{}; ///< IPv4 is mapped into IPv6.
    int bits = 128;                       ///< How many of them must match.

    /// Takes a numeric address.
    [[nodiscard]] bool contains(std::string_view address) const;

    bool operator==(const AddressRange&) const = default;
};

/// Reads a numeric address, or a range such as 10.0.0.0/8 or fd00::/8.
Result<AddressRange> parse_address_range(std::string_view text);

/// Reads SCHEME://HOST[:PORT], "null" or "*", and gives it as a browser would send it.
Result<std::string> parse_allowed_origin(std::string_view text);

struct Security {
    /// PEM files, both or neither. With them the port speaks only TLS. The certificate's chain follows it in its file.
    std::filesystem::path certificate_file;
    std::filesystem::path key_file;

    std::vector<AddressRange> trusted_proxies; ///< Only these are believed about whom they forward.
    std::vector<std::string> allowed_origins;  ///< Each from `parse_allowed_origin`.

    [[nodiscard]] bool has_tls() const { return !certificate_file.empty() || !key_file.empty(); }
};

struct CertificateFacts {
    std::string subject; ///< Safe to print.
    std::chrono::sys_seconds expires;
};

/// "CN=game.example, which expires on 2030-01-31"
std::string describe(const CertificateFacts& certificate);

} // namespace wildkeep::net
