// What a server has carried and refused, for its operator.
#pragma once

#include <array>
#include <cstdint>

#include "wildkeep/core/enum_names.hpp"

namespace wildkeep::net {

/// Why a connection was turned away or dropped.
enum class Refusal : std::uint8_t { full, per_address, origin, tls, timeout, bad_request, too_large };

constexpr auto names_of(Refusal /*refusal*/) {
    return name_list({"full", "per_address", "origin", "tls", "timeout", "bad_request", "too_large"});
}

struct Counters {
    std::uint64_t connections = 0; ///< Open now, of every kind.
    std::uint64_t websockets = 0;  ///< Those of them that are WebSockets.
    std::uint64_t telnets = 0;

    // The rest are totals since the start.
    std::uint64_t accepted = 0;
    std::uint64_t bytes_in = 0; ///< As on the wire, so with the framing of TLS.
    std::uint64_t bytes_out = 0;
    std::uint64_t cut_off = 0; ///< Clients that left too much unread.
    std::array<std::uint64_t, enum_names<Refusal>.size()> refused{};
};

} // namespace wildkeep::net
