#include "net/frames.hpp"

#include "wildkeep/core/text.hpp"

#include <utility>

namespace wildkeep::net {

namespace {

enum class Opcode : std::uint8_t { text = 0x1, binary = 0x2, close = 0x8, ping = 0x9 };

constexpr std::size_t longest_short_payload = 125;

void append_big_endian(std::string& out, std::uint64_t number, int bytes) {
    for (int shift = (bytes - 1) * 8; shift >= 0; shift -= 8) {
        out += static_cast<char>(number >> shift);
    }
}

void append_frame(std::string& out, Opcode opcode, std::string_view payload) {
    constexpr unsigned final_fragment = 0x80;
    constexpr char two_byte_length = 126;
    constexpr char eight_byte_length = 127;

    out += static_cast<char>(final_fragment | std::to_underlying(opcode));
    if (payload.size() <= longest_short_payload) {
        append_big_endian(out, payload.size(), 1);
    } else if (std::in_range<std::uint16_t>(payload.size())) {
        out += two_byte_length;
        append_big_endian(out, payload.size(), 2);
    } else {
        out += eight_byte_length;
        append_big_endian(out, payload.size(), 8);
    }
    out += payload;
}

} // namespace

void append_text_frame(std::string& out, std::string_view text) {
    append_frame(out, Opcode::text, text);
}

void append_binary_frame(std::string& out, std::string_view bytes) {
    append_frame(out, Opcode::binary, bytes);
}

void append_ping_frame(std::string& out) {
    append_frame(out, Opcode::ping, {});
}

void append_close_frame(std::string& out, CloseCode code, std::string_view reason) {
    std::string payload;
    append_big_endian(payload, std::to_underlying(code), 2);
    payload += truncated(plain_text(reason), longest_short_payload - payload.size());
    append_frame(out, Opcode::close, payload);
}

} // namespace wildkeep::net
