#include "net/rig.hpp"
#include "support/files.hpp"

#include <sys/stat.h>

namespace wildkeep::net {
namespace {

using test::TlsVersion;

WebClient secure_client(const Rig& rig, TlsVersion version = TlsVersion::v1_3) {
    WebClient client{rig.port};
    REQUIRE(client.start_tls(version));
    return client;
}

std::pair<WebClient, ConnectionId> join_securely(Rig& rig, TlsVersion version = TlsVersion::v1_3) {
    WebClient client = secure_client(rig, version);
    REQUIRE(client.upgrade().status == 101);
    const auto [id, opened] = rig.expect<Opened>();
    CHECK(opened.origin.secure);
    return {std::move(client), id};
}

TEST_CASE("TLS carries HTTP, pipelined or large") {
    const Keys keys;
    const Rig rig{{.send_buffer_bytes = 8192}, keys.security};
    WebClient client = secure_client(rig, GENERATE(TlsVersion::v1_2, TlsVersion::v1_3));
    CHECK(client.request("GET", "/who", {{"Cookie", std::string(30'000, 'c')}}).body == "127.0.0.1 loopback secure");
    CHECK(client.request("GET", "/large").body.size() == large_page_bytes);

    client.send_bytes("GET /1 HTTP/1.1\r\nHost: h\r\n\r\nGET /2 HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n");
    CHECK(client.read_reply().body == "GET /1 ");
    CHECK(client.read_reply().body == "GET /2 ");
    CHECK(client.read_to_end() == 0);
}

TEST_CASE("TLS carries a WebSocket's messages of every size, both ways, to its close") {
    const Keys keys;
    Rig rig{{.waiting_requests = 3, .send_buffer_bytes = 8192, .close_time = 60s}, keys.security};
    auto [client, id] = join_securely(rig, GENERATE(TlsVersion::v1_2, TlsVersion::v1_3));

    constexpr int requests = 20;
    for (int number = 0; number < requests; ++number) {
        client.send(numbered_ping(number) + std::string(number % 4 == 0 ? 800U * number : 0, ' '));
    }
    for (int number = 0; number < requests; ++number) {
        CHECK(rig.expect<protocol::Request>().second.id == protocol::RequestId{number});
    }

    const std::vector<std::string> messages{"", "a", std::string(16'384, 'b'), std::string(600'000, 'c')};
    rig.server->send({{id, messages}, {id, {"last"}, "kicked"}});
    for (const std::string& message : messages) {
        CHECK((client.receive() == message));
    }
    CHECK(client.receive() == "last");
    CHECK_FALSE(client.receive());
    CHECK(client.close_reason() == "kicked");
    CHECK(rig.expect<Closed>().first == id);
}

TEST_CASE("a TLS client that never reads is cut at the queue limit") {
    const Keys keys;
    Rig rig{{.output_queue_bytes = 100'000}, keys.security};
    auto [deaf, id] = join_securely(rig);
    rig.server->send(std::vector<protocol::Delivery>(200, {id, {std::string(20'000, 'x')}}));
    CHECK(rig.expect<Closed>().first == id);
    CHECK(rig.server->counters().cut_off == 1);
}

TEST_CASE("the TLS port refuses old versions, and tells plain HTTP what to do") {
    const Keys keys;
    Rig rig{{}, keys.security};
    CHECK_FALSE(WebClient{rig.port}.start_tls(TlsVersion::v1_1));
    const HttpReply reply = test::http_get(rig.port, "/who");
    CHECK(reply.status == 400);
    CHECK_THAT(reply.body, mentions("https://"));
    CHECK(WebClient{rig.port}.upgrade().status == 400);
    CHECK(eventually([&] { return rig.refused(Refusal::tls) == 3; }));
    CHECK_FALSE(rig.has_arrivals());
}

TEST_CASE("a TLS handshake that stalls at any point is dropped, and players are served meanwhile") {
    const Keys keys;
    Rig rig{{.request_time = 1500ms}, keys.security};
    auto [player, id] = join_securely(rig);
    const std::string hello = test::tls_hello();
    std::vector<WebClient> stalled;
    for (const std::size_t size : {std::size_t{0}, std::size_t{1}, hello.size() / 2, hello.size()}) {
        stalled.emplace_back(rig.port).send_bytes(hello.substr(0, size));
    }
    stalled.push_back(secure_client(rig));
    rig.check_talks(player, id);
    for (WebClient& client : stalled) {
        client.read_to_end();
    }
    CHECK(rig.refused(Refusal::timeout) == stalled.size());
    CHECK(eventually([&] { return rig.server->counters().connections == 1; }));
    rig.check_talks(player, id);
}

TEST_CASE("a server stops cleanly with handshakes under way") {
    const Keys keys;
    Rig rig{{}, keys.security};
    const std::string hello = test::tls_hello();
    std::vector<WebClient> clients;
    for (int i = 0; i < 50; ++i) {
        clients.emplace_back(rig.port).send_bytes(hello);
    }
    rig.server.reset();
    for (WebClient& client : clients) {
        CHECK_NOTHROW(client.read_to_end());
    }
}

TEST_CASE("a reread certificate serves new connections, and a bad one changes nothing") {
    const Keys keys;
    Rig rig{{}, keys.security};
    auto [player, id] = join_securely(rig);
    keys.renew("second");
    CHECK(WebClient{rig.port}.start_tls() == "first");
    const CertificateFacts facts = rig.server->reload_certificate().value();
    CHECK_THAT(describe(facts), mentions("CN=second, which expires on 2"));
    CHECK(std::chrono::round<std::chrono::hours>(facts.expires - std::chrono::system_clock::now()) == 24h);
    CHECK(WebClient{rig.port}.start_tls() == "second");

    const auto check_refused = [&](const std::string& file, const std::string& cause) {
        const Result<CertificateFacts> reread = rig.server->reload_certificate();
        REQUIRE_FALSE(reread);
        CHECK_THAT(reread.error().message, mentions(file) && mentions(cause));
        CHECK(WebClient{rig.port}.start_tls() == "second");
        CHECK(rig.server->certificate()->subject == "CN=second");
        CHECK_FALSE(Server::listen({"127.0.0.1", 0}, {}, rig.pages, keys.security));
    };
    test::write_certificate(keys.security.certificate_file, keys.path() / "other.pem", "half renewed");
    check_refused("key.pem", "does not belong");
    keys.write("key.pem", "");
    check_refused("key.pem", "no TLS private key");
    std::filesystem::remove(keys.security.key_file);
    check_refused("key.pem", "No such file");
    REQUIRE(mkfifo(keys.security.key_file.c_str(), 0600) == 0);
    check_refused("key.pem", "not a file");
    keys.write("certificate.pem", test::read_bytes(keys.security.certificate_file).substr(0, 200));
    check_refused("certificate.pem", "no usable TLS certificate");
    rig.check_talks(player, id);
}

TEST_CASE("a certificate needs its key, which may be in the same file") {
    const Keys keys;
    const auto both = keys.write("both.pem", test::read_bytes(keys.security.key_file) +
                                                 test::read_bytes(keys.security.certificate_file));
    Rig rig{{}, {.certificate_file = both, .key_file = both}};
    CHECK(WebClient{rig.port}.start_tls() == "first");
    const auto half = Server::listen({"127.0.0.1", 0}, {}, rig.pages, {.certificate_file = both});
    REQUIRE_FALSE(half);
    CHECK_THAT(half.error().message, mentions("both"));
}

} // namespace
} // namespace wildkeep::net
