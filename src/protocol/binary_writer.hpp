// The types of docs/binary-protocol.md, written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wildkeep::protocol {

inline void put_byte(std::string& out, unsigned byte) {
    out += static_cast<char>(byte);
}

inline void put_uint(std::string& out, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) {
        put_byte(out, static_cast<unsigned>(number) | 0x80U);
    }
    put_byte(out, static_cast<unsigned>(number));
}

inline void put_int(std::string& out, std::int64_t number) {
    put_uint(out, (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63));
}

inline void put_text(std::string& out, std::string_view text) {
    put_uint(out, text.size());
    out += text;
}

} // namespace wildkeep::protocol
