#include "net/rig.hpp"

namespace wildkeep::net {
namespace {

std::vector<AddressRange> ranges_of(std::initializer_list<std::string_view> texts) {
    std::vector<AddressRange> ranges;
    for (const std::string_view text : texts) {
        ranges.push_back(parse_address_range(text).value());
    }
    return ranges;
}

TEST_CASE("a range holds the addresses that share its first bits") {
    const auto holds = [](std::string_view range, std::string_view address) {
        return parse_address_range(range).value().contains(address);
    };
    CHECK(holds("192.0.2.1", "192.0.2.1"));
    CHECK_FALSE(holds("192.0.2.1", "192.0.2.2"));
    CHECK(holds("172.16.0.0/12", "172.31.255.255"));
    CHECK(holds("172.16.0.0/12", "::ffff:172.16.0.1"));
    CHECK_FALSE(holds("172.16.0.0/12", "172.32.0.0"));
    CHECK(holds("0.0.0.0/0", "192.0.2.1"));
    CHECK_FALSE(holds("0.0.0.0/0", "2001:db8::1"));
    CHECK(holds("fc00::/7", "fd12::1"));
    CHECK_FALSE(holds("fc00::/7", "fe80::1"));
    for (const char* text :
         {"", "localhost", "10.0.0/8", "10.0.0.0/", "10.0.0.0/33", "::/129", "::/-1", "10.0.0.1:80"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_address_range(text));
    }
}

TEST_CASE("a trusted proxy's client is the last address that is not a trusted proxy's") {
    const std::vector<AddressRange> trusted = ranges_of({"127.0.0.1", "10.0.0.0/8"});
    const auto [forwarded, listed, address] = GENERATE(table<std::string, std::string, std::string>({
        {"", "192.0.2.1", "192.0.2.1"},
        {"", "198.51.100.9, 192.0.2.1 ,10.1.1.1,", "192.0.2.1"},
        {"", "10.2.2.2, 10.1.1.1", "10.2.2.2"},
        {"", "192.0.2.1:4711", "192.0.2.1"},
        {"for=\"192.0.2.1:_hidden\"", "", "192.0.2.1"},
        {"", "[2001:DB8::0:1]:80", "2001:db8::1"},
        {"", "::ffff:192.0.2.1", "192.0.2.1"},
        {"", "\"unclosed, 192.0.2.1", "192.0.2.1"},
        {"", "192.0.2.1, unknown, 10.1.1.1", "10.1.1.1"},
        {"", "\x1b[2J", "127.0.0.1"},
        {"", "127.0.0.1", "127.0.0.1"},
        {"", "", "127.0.0.1"},
        {"for=198.51.100.9, by=10.0.0.1;For=192.0.2.1;proto=http, for=10.1.1.1", "", "192.0.2.1"},
        {R"(for="unclosed, for="[2001:db8::1]:80")", "", "2001:db8::1"},
        {R"(for=192.0.2.1;host="a\",for=198.51.100.9;b")", "", "192.0.2.1"},
        {"for=192.0.2.1, for=_hidden", "", "127.0.0.1"},
        {"for=192.0.2.1", "192.0.2.1", "192.0.2.1"},
        {"for=198.51.100.9", "192.0.2.1", "127.0.0.1"}, // Either may be the client's own.
    }));
    CAPTURE(forwarded, listed);
    const Origin client = client_of(origin_of("127.0.0.1"), {forwarded, listed, "", true}, trusted);
    CHECK(client.address == address);
    CHECK(client.forwarded);
    CHECK_FALSE(client.loopback);
    CHECK(client_of(origin_of("192.0.2.7"), {forwarded, listed, "", true}, trusted).address == "192.0.2.7");
}

TEST_CASE("an address is vouched for only if it is not a proxy's standing in for its client's") {
    const std::vector<AddressRange> trusted = ranges_of({"10.0.0.0/8"});
    const auto is_vouched = [&](const std::string& peer, const std::string& forwarded, const std::string& listed) {
        return client_of(origin_of(peer), {forwarded, listed, "", true}, trusted).vouched;
    };
    CHECK(is_vouched("10.0.0.1", "", "192.0.2.1"));
    CHECK(is_vouched("10.0.0.1", "for=10.0.0.2", ""));
    CHECK_FALSE(is_vouched("10.0.0.1", "", ""));
    CHECK_FALSE(is_vouched("10.0.0.1", "", "unknown, 10.0.0.2"));
    CHECK_FALSE(is_vouched("10.0.0.1", "for=192.0.2.2", "192.0.2.1"));
    CHECK_FALSE(is_vouched("192.0.2.7", "", "192.0.2.1"));
}

TEST_CASE("a forwarded client is secure only if a trusted proxy says so") {
    const std::vector<AddressRange> trusted = ranges_of({"127.0.0.1"});
    const auto is_secure = [&](const std::string& peer, const std::string& forwarded, const std::string& scheme) {
        return client_of(origin_of(peer), {forwarded, "", scheme, true}, trusted).secure;
    };
    CHECK(is_secure("127.0.0.1", "", "HTTPS"));
    CHECK(is_secure("127.0.0.1", "for=192.0.2.1;proto=https", ""));
    CHECK_FALSE(is_secure("127.0.0.1", "", ""));
    CHECK_FALSE(is_secure("127.0.0.1", "", "https, http"));
    CHECK_FALSE(is_secure("127.0.0.1", "proto=https", "http"));
    CHECK_FALSE(is_secure("127.0.0.1", "proto=https, for=192.0.2.1;proto=http", ""));
    CHECK_FALSE(is_secure("127.0.0.2", "", "https"));
}

TEST_CASE("a request tells its handler who sent it") {
    const Rig named{{}, {.trusted_proxies = ranges_of({"127.0.0.1"})}};
    WebClient proxy{named.port};
    const auto who = [](WebClient& client, const test::Headers& headers) {
        return client.request("GET", "/who", headers).body;
    };
    CHECK(who(proxy, {{"X-Forwarded-For", "198.51.100.9"},
                      {"x-forwarded-for", "192.0.2.1"},
                      {"X-Forwarded-Proto", "https"}}) == "192.0.2.1 forwarded secure");
    CHECK(who(proxy, {{"Authorization", "Bearer abc"}}) == "127.0.0.1 loopback Bearer abc");

    const Rig unnamed;
    WebClient local{unnamed.port};
    for (const char* name : {"X-Forwarded-For", "Forwarded", "X-Real-IP", "Via", "X-Forwarded-Proto"}) {
        CHECK(who(local, {{name, "192.0.2.1"}}) == "127.0.0.1 forwarded");
    }
    CHECK(who(local, {{"Host", "[::1]:7777"}}) == "127.0.0.1 loopback");
    CHECK(who(local, {{"Host", "rebound.example:7777"}}) == "127.0.0.1");
}

TEST_CASE("the limit for one address counts a named proxy's clients apart, and an unnamed one's together") {
    const bool named = GENERATE(true, false);
    Rig rig{{.connections_per_address = 2}, {.trusted_proxies = ranges_of({named ? "127.0.0.1" : "10.0.0.1"})}};
    std::vector<WebClient> clients;
    const auto status_for = [&](const std::string& address) {
        return clients.emplace_back(rig.port).upgrade({}, {{"X-Forwarded-For", address}}).status;
    };
    CHECK(status_for("192.0.2.1") == 101);
    const Origin first = rig.expect<Opened>().second.origin;
    CHECK(first.address == (named ? "192.0.2.1" : "127.0.0.1"));
    CHECK(first.in_the_clear());
    CHECK(status_for("192.0.2.1") == 101);
    CHECK(status_for("198.51.100.9, 192.0.2.1") == 429);
    CHECK(rig.refused(Refusal::per_address) == 1);
    CHECK(status_for("192.0.2.2") == (named ? 101 : 429));
    CHECK(WebClient{rig.port}.upgrade().status == 101);

    clients.front().close();
    CHECK(eventually([&] { return status_for("192.0.2.1") == 101; }));
}

TEST_CASE("an allowed origin is spelled as a browser sends it") {
    CHECK(parse_allowed_origin("HTTPS://Play.Example:443/") == "https://play.example");
    CHECK(parse_allowed_origin("http://[::1]:8080") == "http://[::1]:8080");
    CHECK(parse_allowed_origin("tauri://localhost") == "tauri://localhost");
    for (const char* text : {"", "play.example", "https://", "https://a/b", "https://*.example", "http://a:99999"}) {
        CAPTURE(text);
        CHECK_FALSE(parse_allowed_origin(text));
    }
}

TEST_CASE("a page may connect to the host that served it, or where it is listed") {
    const Origin local = origin_of("127.0.0.1");
    const Origin remote = origin_of("192.0.2.1");
    const Origin proxied{.address = "192.0.2.1", .forwarded = true, .secure = true};
    const std::vector<std::string> listed{"https://friend.example"};
    const auto may = [&](std::string_view page, std::string_view host, const Origin& client) {
        return page_may_connect({page, host, is_own_host(host, {})}, client, listed);
    };
    CHECK(may("http://game.example:7777", "Game.Example:7777", remote));
    CHECK(may("http://game.example", "game.example:80", remote));
    CHECK(may("https://game.example:8443", "game.example", proxied));
    CHECK(may("https://friend.example", "game.example", remote));
    CHECK_FALSE(may("http://friend.example", "game.example", remote));
    CHECK_FALSE(may("http://game.example", "game.example", proxied));
    CHECK_FALSE(may("http://game.example:8080", "game.example:7777", remote));
    CHECK_FALSE(may("http://game.example.evil.example", "game.example", remote));
    CHECK_FALSE(may("null", "localhost", local));

    CHECK(may("http://localhost:5173", "127.0.0.1:7777", local));
    CHECK(may("http://[::1]:3000", "localhost:7777", local));
    CHECK_FALSE(may("http://localhost:5173", "game.example", remote));
    CHECK_FALSE(may("http://127.0.0.1.evil.example", "127.0.0.1:7777", local));
    CHECK_FALSE(may("http://rebound.example:7777", "rebound.example:7777", local));
    CHECK(may("https://game.example", "game.example", local));

    const std::vector<std::string> any{"*"};
    CHECK(page_may_connect({"null", "game.example"}, remote, any));
}

TEST_CASE("a WebSocket is refused to a stranger's page, and open to a client that is no browser") {
    Rig rig{{}, {.allowed_origins = {"https://friend.example"}}};
    const auto status_for = [&](const test::Headers& headers) {
        return WebClient{rig.port}.upgrade({}, headers).status;
    };
    CHECK(status_for({{"Origin", "https://evil.example"}}) == 403);
    CHECK(status_for({{"Origin", "http://rebound.example"}, {"Host", "rebound.example"}}) == 403);
    CHECK(rig.refused(Refusal::origin) == 2);
    CHECK_FALSE(rig.has_arrivals());

    CHECK(status_for({{"Host", "anything.example"}}) == 101);
    CHECK(status_for({{"Origin", "http://localhost:5173"}}) == 101);
    CHECK(status_for({{"Origin", "https://friend.example"}}) == 101);
    CHECK(status_for({{"Origin", "https://game.example"}, {"X-Forwarded-Host", "game.example"}}) == 101);
}

TEST_CASE("a bot may send the address that it connects to as its origin, and a refusal says what to set") {
    const Keys keys;
    const Rig rig{{}, keys.security};
    const auto reply_to = [&](const std::string& origin) {
        WebClient client{rig.port};
        REQUIRE(client.start_tls());
        return client.upgrade({}, {{"Origin", origin}, {"Host", "game.example:7777"}});
    };
    for (const char* origin : {"wss://game.example:7777", "ws://game.example:7777", "wss://Game.Example"}) {
        CHECK(reply_to(origin).status == 101);
    }
    CHECK(reply_to("wss://other.example:7777").status == 403);
    const HttpReply refused = reply_to("http://game.example:7777");
    CHECK(refused.status == 403);
    CHECK_THAT(refused.body, mentions(R"(set it to "wss://game.example:7777")") &&
                                 mentions(R"(add "http://game.example:7777" to allowed_origins)"));
}

} // namespace
} // namespace wildkeep::net
