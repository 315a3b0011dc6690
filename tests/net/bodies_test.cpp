#include "net/rig.hpp"

namespace wildkeep::net {

namespace {

const test::Headers with_token{{"Authorization", "Bearer x"}, {"Content-Type", "text/yaml"}};

std::string upload_head(std::string_view more) {
    return fmt::format("PUT /api/body HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer x\r\n{}\r\n\r\n", more);
}

} // namespace

TEST_CASE("a body of the largest size reaches the handler with its type, and the connection goes on") {
    Rig rig;
    WebClient client{rig.port};
    std::string body(Limits{}.upload_bytes, 'x');
    body.back() = 'y';
    client.send_bytes(fmt::format(
        "POST /api/later HTTP/1.1\r\nHost: h\r\nAuthorization: x\r\nContent-Length: {}\r\n\r\n{}", body.size(), body));
    rig.pages.next_kept()({.status = 201});
    CHECK(client.read_reply().status == 201);

    body.erase(0, body.size() - 500'000);
    const HttpReply reply = client.request("PUT", "/api/body", with_token, body);
    CHECK((reply.body == body));
    CHECK(reply.headers.at("content-type") == "text/yaml");
    CHECK(client.request("POST", "/body", {}, "small").body == "small");
}

TEST_CASE("only a POST or PUT below /api/ with an Authorization header may have a large body") {
    const Rig rig{{.message_bytes = 100, .upload_bytes = 1000}};
    const auto reply_to = [&](std::string_view method, std::string_view path, const test::Headers& headers, int size) {
        return WebClient{rig.port}.request(method, path, headers, std::string(size, 'x'));
    };
    CHECK(reply_to("POST", "/api/body", with_token, 1000).status == 200);
    CHECK(reply_to("POST", "/api/body", {}, 100).status == 200);
    CHECK_THAT(reply_to("POST", "/api/body", with_token, 1001).body, mentions("1000 bytes"));
    CHECK_THAT(reply_to("POST", "/api/body", {}, 101).body, mentions("100 bytes"));
    CHECK(reply_to("POST", "/body", with_token, 101).status == 413);
    CHECK(reply_to("GET", "/api/body", with_token, 101).status == 413);
    CHECK(rig.refused(Refusal::too_large) == 4);
}

TEST_CASE("a body in chunks has the same limit, and a client that asks is told to go on") {
    const Rig rig{{.message_bytes = 10, .upload_bytes = 32}};
    WebClient client{rig.port};
    const std::string chunk = "10\r\n0123456789abcdef\r\n";
    client.send_bytes(upload_head("Transfer-Encoding: chunked\r\nExpect: 100-continue"));
    CHECK(client.read_reply(false).status == 100);
    client.send_bytes(chunk + chunk + "0\r\n\r\n");
    CHECK(client.read_reply().body.size() == 32);
    client.send_bytes(upload_head("Transfer-Encoding: chunked") + chunk + chunk + chunk + "0\r\n\r\n");
    CHECK(client.read_reply().status == 413);
}

TEST_CASE("large bodies are held within a bound, in all and for one address, until they are answered") {
    Rig rig{{.message_bytes = 10, .upload_bytes = 100, .all_upload_bytes = 200},
            {.trusted_proxies = {parse_address_range("127.0.0.1").value()}}};
    const auto upload = [&](std::string_view from, std::string_view path) {
        WebClient client{rig.port};
        client.send_bytes(fmt::format(
            "PUT {} HTTP/1.1\r\nHost: h\r\nAuthorization: x\r\nX-Forwarded-For: {}\r\nContent-Length: 100\r\n\r\n{}",
            path, from, std::string(100, 'x')));
        return client;
    };
    const WebClient first = upload("192.0.2.1", "/api/later");
    HttpAnswer first_answer = rig.pages.next_kept();
    CHECK(upload("192.0.2.1", "/api/body").read_reply().status == 413);
    const WebClient second = upload("192.0.2.2", "/api/later");
    const HttpAnswer second_answer = rig.pages.next_kept();
    CHECK(upload("192.0.2.3", "/api/body").read_reply().headers.contains("retry-after"));

    first_answer({});
    CHECK(upload("192.0.2.1", "/api/body").read_reply().status == 200);
}

TEST_CASE("an upload that stalls is dropped, and gives back its room") {
    const Rig rig{{.message_bytes = 10, .upload_bytes = 100, .all_upload_bytes = 100, .upload_time = 100ms}};
    WebClient client{rig.port};
    client.send_bytes(upload_head("Content-Length: 100"));
    CHECK(client.read_to_end() == 0);
    CHECK(rig.refused(Refusal::timeout) == 1);
    CHECK(eventually([&] {
        return WebClient{rig.port}.request("PUT", "/api/body", with_token, std::string(100, 'x')).status == 200;
    }));
}

TEST_CASE("an answer may come later, once, and holds back only its own connection's next request") {
    Rig rig;
    WebClient client{rig.port};
    client.send_bytes("GET /later HTTP/1.1\r\nHost: h\r\n\r\nGET /next HTTP/1.1\r\nHost: h\r\n\r\nGET /later "
                      "HTTP/1.1\r\nHost: h\r\n\r\n");
    HttpAnswer answer = rig.pages.next_kept();
    CHECK(test::http_get(rig.port, "/other").status == 200);
    answer({.body = "first"});
    CHECK(client.read_reply().body == "first");
    CHECK_THAT(client.read_reply().body, mentions("/next"));

    HttpAnswer dropped = rig.pages.next_kept();
    answer({.body = "again"});
    dropped = nullptr;
    CHECK(client.read_reply().status == 503);
}

TEST_CASE("an answer is safe to give or drop after its connection or its server has gone") {
    const bool stops = GENERATE(false, true);
    Rig rig{{.answer_time = stops ? 60'000ms : 100ms, .close_time = 100ms}};
    WebClient client{rig.port};
    WebClient other{rig.port};
    client.send_bytes("GET /later HTTP/1.1\r\nHost: h\r\n\r\n");
    other.send_bytes("GET /later HTTP/1.1\r\nHost: h\r\n\r\n");
    HttpAnswer given = rig.pages.next_kept();
    const HttpAnswer dropped = rig.pages.next_kept();
    if (stops) {
        rig.server.reset();
    }
    CHECK(client.read_reply().status == (stops ? 503 : 504));
    given({.body = "late"});
    CHECK(client.read_to_end() == 0);
}

} // namespace wildkeep::net
