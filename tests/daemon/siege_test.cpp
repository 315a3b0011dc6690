// The real process keeps serving those who play while other clients stall, flood it or use up its descriptors.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"

#include <fmt/core.h>

#include <set>

namespace wildkeep::test::siege {
namespace {

/// Ticks go by, frames show a walk, and an item's move is saved.
void check_plays(Player& player) {
    player.walk_to(10.5, 11.0);
    player.read_until([&] { return player.drop_of("apple") != nullptr; });
    const std::int64_t before = player.holdings()["apple"];
    player.act({{"op", "pickup"}, {"target", player.drop_of("apple")->at("id")}});
    CHECK(player.holdings()["apple"] == before + 5);
    player.walk_to(10.5, 10.5);
}

Json next_reply(WebClient& client) {
    while (const std::optional<std::string> text = client.receive()) {
        if (Json message = Json::parse(*text); message.at("type") == "reply") {
            return message;
        }
    }
    throw Disconnected{};
}

Json ask(WebClient& client, Json request) {
    request["id"] = 1;
    client.send(request.dump());
    return next_reply(client);
}

Launch serve_with(const GameFolder& folder, std::string_view settings) {
    return folder.serve({"--config", folder.write("wildkeep.toml", settings)});
}

std::vector<WebClient> stall(std::uint16_t port, std::size_t count, const Words& beginnings) {
    std::vector<WebClient> clients;
    for (std::size_t i = 0; i < count; ++i) {
        clients.emplace_back(port).send_bytes(beginnings[i % beginnings.size()]);
    }
    return clients;
}

TEST_CASE("connections that stall before or within a request are dropped while people play") {
    const GameFolder folder;
    Daemon daemon{serve_with(folder, "[limits]\nrequest_seconds = 2")};
    Player player{daemon.port()};
    std::vector<WebClient> stalled = stall(
        daemon.port(), 90,
        {"", "GET /ws HTTP/1.1\r\nUpgrade: webs", "POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 100\r\n\r\nshort"});
    check_plays(player);
    CHECK_NOTHROW(Player{daemon.port()});
    for (WebClient& client : stalled) {
        CHECK(client.read_to_end() == 0);
    }
    CHECK(player.attempt({{"op", "ping"}}).at("ok") == true);
    CHECK(daemon.stop().status == 0);
}

TEST_CASE("TLS handshakes that stall are dropped while people enter and ticks go on") {
    const GameFolder folder;
    write_certificate(folder.path() / "certificate.pem", folder.path() / "key.pem", "siege");
    Daemon daemon{serve_with(folder, "tls = { certificate = 'certificate.pem', key = 'key.pem' }\n"
                                     "[limits]\nrequest_seconds = 3")};
    const std::string hello = tls_hello();
    std::vector<WebClient> stalled = stall(daemon.port(), 90, {"", hello.substr(0, 20), hello});

    WebClient player{daemon.port()};
    REQUIRE(player.start_tls() == "siege");
    REQUIRE(player.upgrade().status == 101);
    const std::int64_t entered = ask(player, {{"op", "guest"}}).at("tick");
    CHECK(eventually([&] { return ask(player, {{"op", "ping"}}).at("tick") > entered + 15; }));
    for (WebClient& client : stalled) {
        CHECK_NOTHROW(client.read_to_end());
    }
    CHECK(ask(player, {{"op", "pickup"}}).at("template_id") == "apple");
    CHECK(daemon.stop().status == 0);
}

TEST_CASE("oversized messages end only their own connections") {
    const GameFolder folder;
    Daemon daemon{serve_with(folder, "[limits]\nclose_seconds = 30")};
    Player player{daemon.port()};
    for (const std::size_t size : {16'385, 70'000, 4'000'000}) {
        WebClient client = open_websocket(daemon.port());
        client.send(std::string(size, '['));
        CHECK_FALSE(client.receive());
        CHECK(client.close_code() == 1009);
    }
    // Only the header of a frame of an exabyte: nothing may be set aside for it.
    WebClient boaster = open_websocket(daemon.port());
    boaster.send_bytes(std::string_view{"\x81\xff\x10\0\0\0\0\0\0\0mask", 14});
    CHECK_FALSE(boaster.receive());
    CHECK(boaster.close_code() == 1009);

    WebClient nester = open_websocket(daemon.port());
    nester.send(std::string(16'384, '['));
    CHECK(next_reply(nester).at("error").at("code") == "bad_request");
    CHECK(WebClient{daemon.port()}.request("POST", "/", {{"Content-Length", "99999999999"}}).status == 413);
    check_plays(player);
}

TEST_CASE("a flood of logins is mostly refused unchecked, and keeps nobody from playing or resuming") {
    const GameFolder folder;
    Daemon daemon{serve_with(folder, "trusted_proxies = ['127.0.0.1']\n[limits]\npending_logins = 4")};
    Player player{daemon.port(), {{"op", "register"}, {"name", "alice"}, {"password", "the right one"}}};

    std::vector<WebClient> flood;
    for (int i = 0; i < 60; ++i) {
        const Headers from{{"X-Forwarded-For", fmt::format("192.0.2.{}", i)}};
        REQUIRE(flood.emplace_back(daemon.port()).upgrade({}, from).status == 101);
    }
    for (WebClient& client : flood) {
        client.send(login_request("alice", "a wrong one").dump());
    }
    Player resumed{daemon.port(), player.resume_request()};
    check_plays(resumed);

    std::set<std::string> codes;
    for (WebClient& client : flood) {
        codes.insert(next_reply(client).at("error").at("code").get<std::string>());
    }
    CHECK(codes == std::set<std::string>{"rate_limited", "unauthorized"});
    CHECK_NOTHROW(Player{daemon.port(), login_request("alice", "the right one")});
    CHECK(daemon.stop().status == 0);
}

TEST_CASE("clients cannot take the descriptors that saving, the console and a reload need") {
    const GameFolder folder;
    Launch launch = folder.serve();
    launch.environment = {"prlimit", "--nofile=100"}; // `env` runs this, and this the daemon.
    Daemon daemon{launch};
    CHECK(daemon.logs("takes 36 connections"));
    Player player{daemon.port()};

    std::vector<WebClient> idlers;
    idlers.reserve(35);
    for (int i = 0; i < 35; ++i) {
        idlers.push_back(open_websocket(daemon.port()));
    }
    for (WebClient& late : stall(daemon.port(), 100, {""})) {
        CHECK(late.read_reply().status == 503);
    }
    check_plays(player);
    CHECK(run(folder.command({"console", "reload"})).status == 0);

    idlers.clear();
    player.walk_to(10.5, 11.0); // Time for the daemon to see them go.
    CHECK_NOTHROW(Player{daemon.port()});
    CHECK(daemon.stop().status == 0);
}

} // namespace
} // namespace wildkeep::test::siege
