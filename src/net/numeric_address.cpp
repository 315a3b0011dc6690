#include "net/addresses.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/net/origin.hpp"

#include <arpa/inet.h>

#include <algorithm>

namespace wildkeep::net {

namespace {

constexpr AddressRange every_ipv4{.bytes = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, .bits = 96};
constexpr std::size_t ipv4_offset = 12;

std::string text_of(int family, const void* address) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(family, address, text.data(), text.size());
    return text.data();
}

AddressBytes first_bits(AddressBytes bytes, int bits) {
    for (std::uint8_t& byte : bytes) {
        byte &= static_cast<std::uint8_t>(0xff00U >> std::clamp(bits, 0, 8));
        bits -= 8;
    }
    return bytes;
}

bool is_within(const AddressBytes& address, const AddressRange& range) {
    return first_bits(address, range.bits) == first_bits(range.bytes, range.bits);
}

} // namespace

std::optional<AddressBytes> parse_numeric_address(std::string_view text) {
    if (text.size() >= INET6_ADDRSTRLEN || text.contains('\0')) {
        return std::nullopt;
    }
    const std::string terminated{text};
    AddressBytes bytes = every_ipv4.bytes;
    const int parsed = text.contains(':') ? inet_pton(AF_INET6, terminated.c_str(), bytes.data())
                                          : inet_pton(AF_INET, terminated.c_str(), &bytes[ipv4_offset]);
    return parsed == 1 ? std::optional{bytes} : std::nullopt;
}

bool AddressRange::contains(std::string_view address) const {
    const std::optional<AddressBytes> parsed = parse_numeric_address(address);
    return parsed && is_within(*parsed, *this);
}

Result<AddressRange> parse_address_range(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::string_view address = text.substr(0, slash);
    const std::optional<AddressBytes> bytes = parse_numeric_address(address);
    if (!bytes) {
        return fail(Code::bad_request, "\"{}\" is not a numeric address or range, such as 127.0.0.1, ::1 or 10.0.0.0/8",
                    plain_text(text));
    }
    const int most = address.contains(':') ? 128 : 32;
    const std::optional<std::int64_t> bits =
        slash == std::string_view::npos ? most : parse_integer(text.substr(slash + 1));
    if (!bits || *bits < 0 || *bits > most) {
        return fail(Code::bad_request, "\"{}\" needs a number of bits from 0 to {} after its slash", plain_text(text),
                    most);
    }
    return AddressRange{*bytes, 128 - most + static_cast<int>(*bits)};
}

Origin origin_of(const std::string& address) {
    const std::optional<AddressBytes> bytes = parse_numeric_address(address.substr(0, address.find('%')));
    if (!bytes) {
        return {.address = address, .network = address};
    }
    if (is_within(*bytes, every_ipv4)) {
        const std::string text = text_of(AF_INET, &(*bytes)[ipv4_offset]);
        return {.address = text, .network = text, .loopback = text.starts_with("127.")};
    }
    const std::string text = text_of(AF_INET6, bytes->data());
    return {.address = text,
            .network = text_of(AF_INET6, first_bits(*bytes, 64).data()) + "/64",
            .loopback = text == "::1"};
}

} // namespace wildkeep::net
