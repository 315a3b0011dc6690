#include "wildkeep/protocol/parts.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/protocol/encode.hpp"

namespace wildkeep::protocol {

namespace {

void add_binary_parts(std::string_view frame, Messages& out) {
    while (!frame.empty()) {
        const std::string_view piece = frame.substr(0, largest_part - 1);
        frame.remove_prefix(piece.size());
        std::string part;
        put_byte(part, frame.empty() ? last_binary_part : binary_part);
        out.add(part.append(piece));
    }
}

void add_text_parts(std::string_view json, Messages& out) {
    // JSON has no control characters, so quoting it again at most doubles it.
    constexpr std::size_t wrapping = 64;
    constexpr std::size_t longest_piece = (largest_part - wrapping) / 2;
    while (!json.empty()) {
        const std::string_view piece = truncated(json, longest_piece);
        json.remove_prefix(piece.size());
        out.add(encode(PartMessage{piece, json.empty()}));
    }
}

} // namespace

Messages in_parts(const Messages& messages) {
    Messages out;
    for (const std::string_view message : messages) {
        if (message.size() <= largest_part) {
            out.add(message);
        } else if (is_binary(message)) {
            add_binary_parts(message, out);
        } else {
            add_text_parts(message, out);
        }
    }
    return out;
}

} // namespace wildkeep::protocol
