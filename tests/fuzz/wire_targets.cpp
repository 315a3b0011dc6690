// What comes over a network.
#include "fuzz/targets.hpp"
#include "wildkeep/net/address.hpp"
#include "wildkeep/net/http.hpp"
#include "wildkeep/protocol/binary_reader.hpp"
#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/request.hpp"

namespace wildkeep::fuzz {

bool request(std::string_view input) {
    const protocol::Request decoded = protocol::decode_request(input);
    if (const auto* malformed = std::get_if<protocol::Malformed>(&decoded.op)) {
        expect(!malformed->reason.empty(), "a refusal gives a reason");
        expect(malformed->reason.size() < 2000, "a refusal does not echo a long request");
        return false;
    }
    if (const auto* drop = std::get_if<action::Drop>(&decoded.op)) {
        expect(drop->quantity.value_or(1) > 0, "a quantity is positive");
    } else if (const auto* transfer = std::get_if<action::Take>(&decoded.op)) {
        expect(transfer->quantity.value_or(1) > 0, "a quantity is positive");
    } else if (const auto* say = std::get_if<action::Say>(&decoded.op)) {
        expect(say->text.size() <= 500, "speech is short");
    }
    return true;
}

/// One connection's messages, each after a byte that gives its size.
bool binary_frames(std::string_view input) {
    protocol::BinaryReader reader;
    while (!input.empty()) {
        const std::size_t size = static_cast<unsigned char>(input.front());
        const std::string_view message = input.substr(1, size);
        input.remove_prefix(1 + message.size());
        const Result<std::string> json = reader.to_json(message);
        if (!json || message.size() < size) {
            return false;
        }
        expect(protocol::is_binary(message) ? json->starts_with('{') && json->ends_with('}') : *json == message,
               "a frame becomes an object, and text stays as it is");
    }
    return true;
}

/// A line each for Forwarded, X-Forwarded-For, X-Forwarded-Proto, Origin, Host, the target and a range of addresses.
bool headers(std::string_view input) {
    const net::ProxyHeaders told{std::string{take_line(input)}, std::string{take_line(input)},
                                 std::string{take_line(input)}, true};
    const std::array trusted{*net::parse_address_range("127.0.0.1"), *net::parse_address_range("10.0.0.0/8")};
    const net::Origin proxy = net::origin_of("127.0.0.1");

    const net::Origin client = net::client_of(proxy, told, trusted);
    expect(client.forwarded && !client.loopback, "a forwarded client is never local");
    expect(net::parse_address_range(client.address).has_value(), "an address is numeric");
    const net::Origin stranger = net::client_of(net::origin_of("192.0.2.1"), told, trusted);
    expect(stranger.address == "192.0.2.1" && !stranger.secure, "only a trusted proxy is believed");
    for (const net::ProxyHeaders& extended :
         {net::ProxyHeaders{.forwarded = told.forwarded + R"(, for="[2001:db8::7]:80")", .any = true},
          net::ProxyHeaders{.forwarded_for = told.forwarded_for + ", 2001:db8::7", .any = true}}) {
        expect(net::client_of(proxy, extended, trusted).address == "2001:db8::7", "a client cannot hide what follows");
    }

    const std::string_view page = take_line(input);
    const std::string_view host = take_line(input);
    const net::PageRequest asked{page, host, net::is_own_host(host, {})};
    if (const Result<std::string> listed = net::parse_allowed_origin(page)) {
        expect(net::parse_allowed_origin(*listed) == *listed, "an origin has one spelling");
    }
    const bool may_connect = net::page_may_connect(asked, proxy, {}) && net::page_may_connect(asked, client, {});
    const bool has_target = net::parse_target("GET", take_line(input)).has_value();
    return net::parse_address_range(take_line(input)) && net::parse_address(host) && may_connect && has_target;
}

} // namespace wildkeep::fuzz
