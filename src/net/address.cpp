#include "wildkeep/net/address.hpp"

#include "net/addresses.hpp"
#include "wildkeep/core/text.hpp"

#include <uriparser/Uri.h>

#include <utility>

namespace wildkeep::net {

// Boost.URL 1.81 refuses a name that begins like an address, such as 10.0.0.1.nip.io.
std::optional<Authority> parse_authority(std::string_view text) {
    const std::string url = fmt::format("//{}", text);
    UriUriA uri{};
    if (text.find_first_of("@/?#") != std::string_view::npos ||
        uriParseSingleUriExA(&uri, url.data(), url.data() + url.size(), nullptr) != URI_SUCCESS) {
        return std::nullopt;
    }
    const std::string host{uri.hostText.first, uri.hostText.afterLast};
    const std::optional<std::int64_t> port = parse_integer({uri.portText.first, uri.portText.afterLast});
    const bool is_sound =
        !host.empty() && uri.hostData.ipFuture.first == nullptr &&
        (port ? std::in_range<std::uint16_t>(*port) : !text.ends_with(':') && uri.portText.first == nullptr);
    uriFreeUriMembersA(&uri);
    return is_sound ? std::optional{Authority{host, port}} : std::nullopt;
}

Result<Address> parse_address(std::string_view text) {
    // A URL cannot have a zone, as in [fe80::1%eth0]:7777.
    const std::size_t zone_end = std::min(text.find(']'), text.size());
    const std::size_t zone = text.starts_with('[') ? std::min(text.find('%'), zone_end) : zone_end;
    const std::optional<Authority> authority =
        parse_authority(fmt::format("{}{}", text.substr(0, zone), text.substr(zone_end)));
    if (!authority || !authority->port) {
        return fail(Code::bad_request,
                    "\"{}\" is not a host with a port from 0 to 65535; write HOST:PORT, such as 127.0.0.1:7777, "
                    "[::1]:7777, or 0.0.0.0:7777 for every interface",
                    plain_text(text));
    }
    return Address{fmt::format("{}{}", authority->host, text.substr(zone, zone_end - zone)), *authority->port};
}

std::string describe(const Address& address) {
    const std::string host = plain_text(address.host);
    return host.contains(':') ? fmt::format("[{}]:{}", host, address.port) : fmt::format("{}:{}", host, address.port);
}

} // namespace wildkeep::net
