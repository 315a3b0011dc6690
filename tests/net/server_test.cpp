#include "net/rig.hpp"
#include "support/waiting.hpp"
#include "wildkeep/net/admission.hpp"

#include <arpa/inet.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <future>

namespace wildkeep::net {
namespace {

TEST_CASE("an address is a host and a port") {
    CHECK(parse_address("localhost:80") == Address{"localhost", 80});
    CHECK(parse_address("[::1]:0") == Address{"::1", 0});
    CHECK(parse_address("10.0.0.1.nip.io:80") == Address{"10.0.0.1.nip.io", 80});
    CHECK(parse_address("[fe80::1%eth0]:7") == Address{"fe80::1%eth0", 7});
    CHECK(describe({"::1", 7777}) == "[::1]:7777");
    for (const char* text :
         {"", "7777", ":7777", "host", "host:", "host:65536", "host:-1", "::1:7", "[::1]", "[]:1", "http://host:80"}) {
        CAPTURE(text);
        const Result<Address> address = parse_address(text);
        REQUIRE_FALSE(address);
        CHECK_THAT(address.error().message, mentions("HOST:PORT"));
    }
}

TEST_CASE("one address gets only its share of connections, and loopback is exempt") {
    ConnectionLimiter admission{{.connections = 100, .connections_per_address = 2}};
    const auto admits = [&](const std::string& address) {
        return admission.admit(ConnectionLimiter::share_of(origin_of(address))).has_value();
    };

    CHECK(admits("192.0.2.1"));
    CHECK(admits("::ffff:192.0.2.1"));
    CHECK_FALSE(admits("192.0.2.1"));
    CHECK(admits("192.0.2.2"));
    admission.release("192.0.2.1");
    CHECK(admits("192.0.2.1"));

    CHECK(admits("2001:db8::1"));
    CHECK(admits("2001:db8::2"));
    CHECK_FALSE(admits("2001:db8::3"));
    CHECK(admits("2001:db8:0:1::1"));

    for (int i = 0; i < 5; ++i) {
        CHECK((admits("127.0.0.1") && admits("::1") && admits("::ffff:127.0.0.1")));
    }
}

TEST_CASE("HTTP requests reach the handler decoded, several to a connection") {
    const Rig rig;
    WebClient client{rig.port};

    const HttpReply reply = client.request("GET", "/a%20b%2Fc?x=%31");
    CHECK(reply.status == 200);
    CHECK(reply.body == "GET /a b/c x=%31");
    CHECK(reply.headers.at("x-page") == "echo");
    CHECK(reply.headers.at("x-content-type-options") == "nosniff");

    CHECK(client.request("HEAD", "/a").headers.at("content-length") == "7");
    CHECK(client.request("GET", "/large").body.size() == large_page_bytes);
    for (const char* target : {"/%", "/%4", "/%4z", "/%-1", "*"}) {
        CHECK(client.request("GET", target).status == 400);
    }

    client.send_bytes("GET /1 HTTP/1.1\r\nHost: h\r\n\r\nGET /2 HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n");
    CHECK(client.read_reply().body == "GET /1 ");
    CHECK(client.read_reply().body == "GET /2 ");
    CHECK(client.read_to_end() == 0);
}

TEST_CASE("a target may be a whole URL, whose host counts in place of the Host header") {
    const Rig rig;
    WebClient client{rig.port};
    CHECK(client.request("GET", "HTTP://localhost:7777/a%20b?x=1").body == "GET /a b x=1");
    CHECK(client.request("GET", "https://[::1]?x=/").body == "GET / x=/");
    CHECK(client.request("GET", "/a?from=http://b/c").body == "GET /a from=http://b/c");
    CHECK(client.request("GET", "http://rebound.example/who").body == "127.0.0.1");
    CHECK(client.request("GET", "http://localhost/who", {{"Host", "other.example"}}).body == "127.0.0.1 loopback");
    const std::string upload(100'000, 'x');
    CHECK(client.request("PUT", "http://localhost/api/body", {{"Authorization", "x"}}, upload).body == upload);
    for (const char* target : {"http:///a", "http://user@localhost/", "ftp://localhost/"}) {
        CHECK(client.request("GET", target).status == 400);
    }
    CHECK(client.request("OPTIONS", "*").status == 200);

    client.send_bytes("\r\nGET /after-an-empty-line HTTP/1.0\r\n\r\n");
    CHECK(client.read_reply().body == "GET /after-an-empty-line ");
}

TEST_CASE("every response has the date") {
    const Rig rig;
    const auto is_a_date =
        Catch::Matches(R"((Mon|Tue|Wed|Thu|Fri|Sat|Sun), \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT)");
    CHECK_THAT(test::http_get(rig.port, "/").headers.at("date"), is_a_date);
    CHECK_THAT(WebClient{rig.port}.upgrade().headers.at("date"), is_a_date);
}

TEST_CASE("bad HTTP is told what is wrong with it") {
    Rig rig;
    const std::string upgrade = "GET /ws HTTP/1.1\r\nHost: h\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    const std::vector<std::tuple<std::string, unsigned, std::string>> cases{
        {"\x16\x03\x01 hello\r\n\r\n", 400, "not plain HTTP"},
        {"GET / HTTP/1.1\r\nHost: h\r\nCookie: " + std::string(100'000, 'c') + "\r\n\r\n", 431, "header"},
        {"POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 1000000\r\n\r\n", 413, "body"},
        {"GET /ws HTTP/1.1\r\nHost: h\r\n\r\n", 426, "WebSocket"},
        {"GET / HTTP/1.1\r\n\r\n", 400, "one Host header"},
        {"GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400, "one Host header"},
        {"GET / HTTP/1.1\r\nHost: a/b\r\n\r\n", 400, "one Host header"},
        {"POST / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: gzip\r\n\r\nGET / HTTP/1.0\r\n\r\n", 400, "chunked"},
        {"POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400, "chunked"},
        {upgrade + "Sec-WebSocket-Version: 8\r\n\r\n", 426, ""},
        {upgrade + "Sec-WebSocket-Version: 13\r\n\r\nearly", 400, "handshake"},
        {upgrade + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Protocol: chat, v9\r\n\r\n", 400, "wildkeep.json.v1"},
    };
    for (const auto& [bytes, status, word] : cases) {
        WebClient client{rig.port};
        client.send_bytes(bytes);
        const HttpReply reply = client.read_reply();
        CHECK(reply.status == status);
        CHECK(reply.headers.contains("date"));
        CHECK_THAT(reply.body, mentions(word));
        CHECK(client.read_to_end() == 0);
    }
    CHECK_FALSE(rig.has_arrivals());
}

TEST_CASE("the subprotocol is echoed only when it is offered") {
    const Rig rig;
    const HttpReply plain = WebClient{rig.port}.upgrade();
    CHECK(plain.status == 101);
    CHECK_FALSE(plain.headers.contains("sec-websocket-protocol"));

    const HttpReply offered = WebClient{rig.port}.upgrade("chat, wildkeep.json.v1");
    CHECK(offered.status == 101);
    CHECK(offered.headers.at("sec-websocket-protocol") == "wildkeep.json.v1");
}

TEST_CASE("a WebSocket arrives as its opening, its decoded requests and its end") {
    Rig rig;
    WebClient client = test::open_websocket(rig.port);
    client.send(R"({"id": 7, "op": "say", "text": "hello"})");
    client.send("not JSON");
    client.send_binary(numbered_ping(1));
    client.close();

    const auto [id, opened] = rig.expect<Opened>();
    CHECK(opened.origin.address == "127.0.0.1");
    CHECK(opened.origin.loopback);
    const protocol::Request said = rig.expect<protocol::Request>().second;
    CHECK(said.id == protocol::RequestId{7});
    CHECK(std::get<action::Say>(said.op).text == "hello");
    CHECK(std::holds_alternative<protocol::Malformed>(rig.expect<protocol::Request>().second.op));
    CHECK_THAT(std::get<protocol::Malformed>(rig.expect<protocol::Request>().second.op).reason, mentions("binary"));
    CHECK(rig.expect<Closed>().first == id);

    rig.server->send({{id, {"for nobody"}}});
    auto [next, next_id] = rig.join();
    CHECK(next_id != id);
    rig.check_talks(next, next_id);
}

TEST_CASE("messages of every size arrive whole and in order") {
    Rig rig{{.send_buffer_bytes = 8192}};
    auto [client, id] = rig.join();
    std::vector<std::string> messages;
    for (const std::size_t size : {0, 1, 125, 126, 127, 65'535, 65'536, 600'000, 2}) {
        messages.emplace_back(size, static_cast<char>('a' + messages.size()));
    }
    rig.server->send({{id, messages}, {id, {"last"}}});
    for (const std::string& message : messages) {
        CHECK((client.receive() == message));
    }
    CHECK(client.receive() == "last");
}

TEST_CASE("a delivery that closes is read to its end first") {
    Rig rig{{.close_time = 60s}};
    auto [client, id] = rig.join();
    const std::string long_message(2'000'000, 'x');
    const std::string reason = std::string(122, 'r') + "é";
    rig.server->send({{id, {long_message, "goodbye"}, reason}, {id, {"too late"}}});

    CHECK((client.receive() == long_message));
    client.send(numbered_ping(1));
    CHECK(client.receive() == "goodbye");
    CHECK_FALSE(client.receive());
    CHECK(client.close_code() == 1000);
    CHECK(client.close_reason() == std::string(122, 'r'));
    CHECK(rig.expect<Closed>().first == id);
}

TEST_CASE("a client cannot put off a close by not reading") {
    Rig rig{{.idle_time = 1h, .close_time = 50ms}};
    auto [client, id] = rig.join();
    rig.server->send({{id, {std::string(2'000'000, 'x')}, "kicked"}});
    CHECK(rig.expect<Closed>().first == id);
}

TEST_CASE("a message over the size limit closes its connection and no other") {
    Rig rig{{.message_bytes = 1000, .close_time = 60s}};
    auto [bystander, bystander_id] = rig.join();
    auto [client, id] = rig.join();

    client.send(std::string(1000, ' '));
    CHECK(rig.expect<protocol::Request>().first == id);
    client.send(std::string(GENERATE(1001, 3'000'000), ' '));
    CHECK_FALSE(client.receive());
    CHECK(client.close_code() == 1009);
    CHECK(rig.expect<Closed>().first == id);
    CHECK(rig.refused(Refusal::too_large) == 1);
    rig.check_talks(bystander, bystander_id);
}

TEST_CASE("a flood of frames that never make a message closes its connection and no other") {
    Rig rig{{.message_bytes = 1000}};
    auto [bystander, bystander_id] = rig.join();
    auto [client, id] = rig.join();

    const bool pongs = GENERATE(true, false);
    const std::string masked_and_empty{"\x80\0\0\0\0", 5};
    std::string flood;
    for (int frame = 0; frame < 50'000; ++frame) {
        flood += (pongs ? '\x8a' : '\x00') + masked_and_empty;
    }
    client.send_bytes((pongs ? '\x8a' : '\x01') + masked_and_empty);
    for (int round = 0; round < 100 && rig.refused(Refusal::too_large) == 0; ++round) {
        client.send_bytes(flood);
    }
    CHECK(rig.expect<Closed>().first == id);
    CHECK(rig.refused(Refusal::too_large) == 1);
    rig.check_talks(bystander, bystander_id);
}

TEST_CASE("a client that never reads is cut at the queue limit, and one that reads is not") {
    constexpr int limit = 1'000'000;
    Rig rig{{.output_queue_bytes = limit}};
    auto [deaf, deaf_id] = rig.join();
    auto [reader, reader_id] = rig.join();

    const std::string message(20'000, 'x');
    std::size_t sent = 0;
    while (!rig.has_arrivals()) {
        REQUIRE(sent < std::size_t{4} * limit); // The kernel's buffers hold far less than the difference.
        rig.server->send({{deaf_id, {message}}, {reader_id, {message}}});
        REQUIRE((reader.receive() == message));
        sent += message.size();
    }
    CHECK(sent > limit);
    CHECK(rig.expect<Closed>().first == deaf_id);
    CHECK(deaf.read_to_end() < sent);
    CHECK(rig.server->counters().cut_off == 1);
    rig.check_talks(reader, reader_id);
}

TEST_CASE("a flood is taken a share at a time, with nothing lost") {
    constexpr std::size_t share = 20;
    constexpr int flood = 500;
    Rig rig{{.waiting_requests = share}};
    auto [client, id] = rig.join();
    for (int number = 0; number < flood; ++number) {
        client.send(numbered_ping(number));
    }

    int next = 0;
    const auto take_a_batch = [&] {
        const std::vector<Arrival> batch = rig.server->take_arrivals();
        REQUIRE(batch.size() <= share);
        for (const Arrival& arrival : batch) {
            REQUIRE(std::get<protocol::Request>(arrival.what).id == protocol::RequestId{next});
            ++next;
        }
        return next == flood;
    };
    REQUIRE(eventually(take_a_batch));
}

TEST_CASE("a client that sends without end is read no faster than its allowance, with nothing lost") {
    constexpr int rate = 2560;
    constexpr int at_once = 80; // Eight seconds' worth, at 256 bytes each.
    constexpr int flood = at_once + 6;
    Rig rig{{.input_bytes_per_second = rate, .close_time = 60s}};
    const auto began = std::chrono::steady_clock::now();
    auto [client, id] = rig.join();
    for (int number = 0; number < flood; ++number) {
        client.send(fmt::format("{:256}", numbered_ping(number)));
    }
    for (int number = 0; number < flood; ++number) {
        REQUIRE(rig.expect<protocol::Request>().second.id == protocol::RequestId{number});
    }
    CHECK(std::chrono::steady_clock::now() - began >= 500ms);

    client.send(std::string(16'000, ' ')); // Its debt lasts for seconds, and must not hold up a close.
    rig.expect<protocol::Request>();
    rig.server->send({{id, {}, "kicked"}});
    CHECK_FALSE(client.receive());
    CHECK(rig.expect<Closed>().first == id);
}

TEST_CASE("a silent client stays only while it answers pings") {
    Rig rig{{.idle_time = 2s}};
    auto [mute, mute_id] = rig.join();
    auto [polite, polite_id] = rig.join();
    auto waiting = std::async(std::launch::async, [&client = polite] { return client.receive(); });

    CHECK(rig.expect<Closed>().first == mute_id);
    // Pings come twice in the idle time, so by the third the other's would be up too.
    REQUIRE(test::eventually([&client = polite] { return client.pings_seen() >= 3; }));
    rig.server->send({{polite_id, {"still there"}}});
    CHECK(waiting.get() == "still there");
}

TEST_CASE("a client that does not finish its request is dropped") {
    const Rig rig{{.request_time = 50ms}};
    WebClient client{rig.port};
    client.send_bytes(GENERATE("", "GET /ws HTTP/1.1\r\nUpgr"));
    CHECK(client.read_to_end() == 0);
    CHECK(rig.refused(Refusal::timeout) == 1);
}

TEST_CASE("a full server gives stalled connections a fifth of their time") {
    const Rig rig{{.connections = 1, .request_time = 10s}};
    const auto began = std::chrono::steady_clock::now();
    CHECK(WebClient{rig.port}.read_to_end() == 0);
    CHECK(std::chrono::steady_clock::now() - began < 10s);
}

TEST_CASE("the counters follow connections and every byte") {
    Rig rig;
    auto [client, id] = rig.join();
    rig.check_talks(client, id);
    const auto counts = [&](auto field, std::uint64_t wanted) {
        return eventually([&] { return rig.server->counters().*field == wanted; });
    };
    REQUIRE(eventually([&] { return rig.server->backlog() == 0; }));
    const Counters before = rig.server->counters();

    WebClient browser{rig.port};
    const std::string request = "GET / HTTP/1.0\r\n\r\n";
    browser.send_bytes(request);
    CHECK(counts(&Counters::bytes_out, before.bytes_out + browser.read_to_end()));
    CHECK(counts(&Counters::bytes_in, before.bytes_in + request.size()));
    CHECK(counts(&Counters::accepted, 2));
    CHECK(counts(&Counters::websockets, 1));
    client.close();
    CHECK(counts(&Counters::websockets, 0));
    CHECK(counts(&Counters::connections, 0));
}

TEST_CASE("a full server says so, and has room again once a slow reader's time is up") {
    const Rig rig{{.connections = 1, .request_time = 1h, .response_time = 50ms}};
    WebClient slow{rig.port};
    const HttpReply refusal = WebClient{rig.port}.read_reply();
    CHECK(refusal.status == 503);
    CHECK_THAT(refusal.body, mentions("full"));

    slow.send_bytes("GET /large HTTP/1.1\r\nHost: h\r\n\r\n");
    CHECK(eventually([&] { return test::http_get(rig.port, "/").status == 200; }));
    CHECK(slow.read_to_end() < large_page_bytes);
}

// UBSan opens a pipe to check an object's type, and reports a false error when it cannot.
#ifndef __SANITIZE_ADDRESS__
TEST_CASE("the server accepts again after it has run out of descriptors") {
    const auto log = std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(8);
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("", log));
    Rig rig;
    auto [bystander, bystander_id] = rig.join();
    rig.check_talks(bystander, bystander_id);
    const int waiting = socket(AF_INET, SOCK_STREAM, 0);
    const sockaddr_in address{AF_INET, htons(rig.port), {htonl(INADDR_LOOPBACK)}};

    rlimit usual{};
    getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit none{0, usual.rlim_max};
    setrlimit(RLIMIT_NOFILE, &none);
    const int connected = connect(waiting, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    CHECK(test::eventually([&] {
        return std::ranges::any_of(log->last_formatted(),
                                   [](const std::string& line) { return line.contains("cannot accept"); });
    }));
    setrlimit(RLIMIT_NOFILE, &usual);

    CHECK(connected == 0);
    CHECK(test::http_get(rig.port, "/").status == 200);
    rig.check_talks(bystander, bystander_id);
    close(waiting);
}
#endif

TEST_CASE("a server that stops sends what it has, and its port is free at once") {
    Rig rig{{.close_time = 60s}};
    auto [client, id] = rig.join();
    const WebClient idle{rig.port};
    const auto second = Server::listen({"127.0.0.1", rig.port}, {}, rig.pages);
    REQUIRE_FALSE(second);
    CHECK_THAT(second.error().message, mentions("already in use"));

    rig.server->send({{id, {"goodbye"}}});
    const std::jthread stopping{[&] { rig.server.reset(); }};
    CHECK(client.receive() == "goodbye");
    CHECK_FALSE(client.receive());
    CHECK(client.close_code() == 1001);
    CHECK(Server::listen({"127.0.0.1", rig.port}, {}, rig.pages).has_value());
}

TEST_CASE("the server listens on IPv6") {
    const int probe = socket(AF_INET6, SOCK_STREAM, 0);
    const sockaddr_in6 loopback{.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
    const bool has_ipv6 = bind(probe, reinterpret_cast<const sockaddr*>(&loopback), sizeof loopback) == 0;
    close(probe);
    if (!has_ipv6) {
        WARN("this machine has no IPv6 loopback");
        return;
    }
    Rig rig{{}, {}, {"::1", 0}};
    WebClient client{rig.port, test::Family::ipv6};
    CHECK(client.upgrade().status == 101);
    const Origin origin = rig.expect<Opened>().second.origin;
    CHECK(origin.address == "::1");
    CHECK(origin.loopback);
}

} // namespace
} // namespace wildkeep::net
