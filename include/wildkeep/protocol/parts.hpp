// Cutting long messages into parts, for clients whose WebSocket has a small buffer.
#pragma once

#include "wildkeep/protocol/declaration.hpp"
#include "wildkeep/protocol/delivery.hpp"

namespace wildkeep::protocol {

/// In bytes, with all that wraps it.
inline constexpr std::size_t largest_part = 60'000;

/// The first byte of a binary frame's parts. No frame begins with either.
inline constexpr unsigned binary_part = 0xc0;
inline constexpr unsigned last_binary_part = 0xc1;

struct PartMessage {
    static constexpr Declaration about{"part", "A piece of a long message, for a client that entered with `parts`.",
                                       "PartMessage"};

    std::string_view text;
    bool last = false;

    static void fields(auto& self, auto&& visit) {
        visit("text", self.text, {"The next piece of the message's JSON."});
        visit("last", self.last, {"True for the piece that completes it.", true});
    }
};

/// The same messages, with each that is longer than `largest_part` replaced by its parts.
Messages in_parts(const Messages& messages);

} // namespace wildkeep::protocol
