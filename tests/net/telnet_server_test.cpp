#include "net/rig.hpp"
#include "support/files.hpp"
#include "wildkeep/protocol/messages.hpp"

namespace wildkeep::net {

namespace {

std::string next_line(Rig& rig) {
    return std::get<protocol::Command>(rig.expect<protocol::Request>().second.op).text;
}

std::string said_plainly(std::string_view text) {
    return protocol::encode_text(protocol::Channel::game, text);
}

} // namespace

TEST_CASE("a telnet client's lines arrive in order through pauses, and its messages and its end reach it") {
    Rig rig{{.message_bytes = 100, .waiting_requests = 3}};
    WebClient client{rig.telnet_port};
    const auto [id, opened] = rig.expect<Opened>();
    CHECK(opened.text);
    CHECK(rig.server->counters().telnets == 1);
    std::string lines;
    for (int number = 0; number < 20; ++number) {
        lines += fmt::format("line {}\r\n", number);
    }
    client.send_bytes(lines + std::string(5000, 'x') + "\n");
    for (int number = 0; number < 20; ++number) {
        CHECK(next_line(rig) == fmt::format("line {}", number));
    }
    CHECK_THAT(std::get<protocol::Malformed>(rig.expect<protocol::Request>().second.op).reason, mentions("100 bytes"));

    rig.server->send({{id, {said_plainly("Farewell."), R"({"type":"frame"})"}, "logout"}});
    CHECK_THAT(client.read_through("Farewell.\r\n"), !mentions("frame"));
    CHECK(client.read_to_end() == 0);
    CHECK(rig.expect<Closed>().first == id);
    CHECK(rig.server->counters().telnets == 0);
}

TEST_CASE("a telnet client that stops sending is logged out after its lines, and can still read") {
    Rig rig{{.close_time = 60s}};
    WebClient client{rig.telnet_port};
    const ConnectionId id = rig.expect<Opened>().first;
    client.send_bytes("look\n");
    client.stop_sending();
    CHECK(next_line(rig) == "look");
    CHECK(std::holds_alternative<protocol::Logout>(rig.expect<protocol::Request>().second.op));
    rig.server->send({{id, {said_plainly("A field.")}, "logout"}});
    CHECK_THAT(client.read_through("A field."), mentions("A field."));
    CHECK(rig.expect<Closed>().first == id);
}

TEST_CASE("an HTTP request to the telnet port makes no request") {
    Rig rig;
    WebClient client{rig.telnet_port};
    client.send_bytes("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n\r\nguest\nlook\n");
    CHECK_THAT(client.read_through("MUD client"), mentions("speaks telnet"));
    const ConnectionId id = rig.expect<Opened>().first;
    CHECK(rig.expect<Closed>().first == id);
    CHECK(rig.refused(Refusal::bad_request) == 1);
}

TEST_CASE("telnet shares the limit on connections, and one that never reads is cut off") {
    Rig rig{{.connections = 2, .output_queue_bytes = 50'000}};
    const auto [web, web_id] = rig.join();
    const WebClient deaf{rig.telnet_port};
    const ConnectionId id = rig.expect<Opened>().first;
    CHECK_THAT(WebClient{rig.telnet_port}.read_through("\r\n"), mentions("The server is full"));

    CHECK(eventually([&] {
        if (rig.server->backlog() == 0) {
            rig.server->send({{id, {said_plainly(std::string(20'000, 'x'))}}});
        }
        return rig.server->counters().cut_off == 1;
    }));
    CHECK(rig.expect<Closed>().first == id);
}

TEST_CASE("a telnet peer that vanishes is dropped, also with output unsent, and one that is only silent stays") {
    Rig rig{{.idle_time = 2s}};
    WebClient silent{rig.telnet_port};
    const ConnectionId stays = rig.expect<Opened>().first;
    WebClient gone{rig.telnet_port};
    const ConnectionId goes = rig.expect<Opened>().first;
    gone.vanish();
    if (GENERATE(false, true)) {
        rig.server->send({{goes, {said_plainly("A rat arrives.")}}});
    }
    CHECK(rig.expect<Closed>().first == goes);
    silent.send_bytes("look\n");
    CHECK(rig.expect<protocol::Request>().first == stays);
}

TEST_CASE("telnet over TLS has the server's certificate as last read, and takes nothing in the clear") {
    const test::ScratchDir folder;
    const Security security{.certificate_file = folder.path() / "cert.pem", .key_file = folder.path() / "key.pem"};
    test::write_certificate(security.certificate_file, security.key_file, "first");
    Rig rig{{}, security};
    test::write_certificate(security.certificate_file, security.key_file, "second");
    REQUIRE(rig.server->reload_certificate());

    WebClient plain{rig.telnet_tls_port};
    plain.send_bytes("ann\r\n");
    CHECK_THAT(plain.read_through("\r\n"), mentions("TLS"));

    WebClient client{rig.telnet_tls_port};
    CHECK(client.start_tls() == "second");
    const auto [id, opened] = rig.expect<Opened>();
    CHECK((opened.text && opened.origin.secure));
    client.send_bytes("look\r\n");
    CHECK(next_line(rig) == "look");
    rig.server->send({{id, {said_plainly("A field.")}}});
    CHECK_THAT(client.read_through("A field."), mentions("A field."));

    const WebClient in_the_clear{rig.telnet_port};
    CHECK_FALSE(rig.expect<Opened>().second.origin.secure);
}

} // namespace wildkeep::net
