// A real server, for tests that play the parts of both the clients and the tick.
#pragma once

#include "support/files.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "support/web_client.hpp"
#include "wildkeep/net/server.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

namespace wildkeep::net {

using namespace std::chrono_literals;
using test::eventually;
using test::HttpReply;
using test::mentions;
using test::WebClient;

inline constexpr std::size_t large_page_bytes = 6'000'000;

class EchoPages final : public HttpHandler {
public:
    HttpResponse respond(const HttpRequest& request) override {
        if (request.path == "/large") {
            return {.body = std::string(large_page_bytes, 'x')};
        }
        if (request.path == "/who") {
            const Origin& origin = request.origin;
            return {.body = fmt::format("{}{}{}{}{}", origin.address, origin.loopback ? " loopback" : "",
                                        origin.forwarded ? " forwarded" : "", origin.secure ? " secure" : "",
                                        request.authorization.empty() ? "" : " " + request.authorization)};
        }
        return {.body = fmt::format("{} {} {}", request.method, request.path, request.query),
                .headers = {{"X-Page", "echo"}}};
    }

    void take(HttpRequest&& request, HttpAnswer answer) override {
        if (request.path.ends_with("/later")) {
            const std::scoped_lock lock{mutex_};
            kept_.push_back(std::move(answer));
        } else if (request.path.ends_with("/body")) {
            answer({.media_type = request.content_type, .body = std::move(request.body)});
        } else {
            answer(respond(request));
        }
    }

    /// Waits for a request for .../later.
    HttpAnswer next_kept() {
        HttpAnswer answer;
        REQUIRE(eventually([&] {
            const std::scoped_lock lock{mutex_};
            if (!answer && !kept_.empty()) {
                answer = std::move(kept_.front());
                kept_.pop_front();
            }
            return static_cast<bool>(answer);
        }));
        return answer;
    }

private:
    std::mutex mutex_;
    std::deque<HttpAnswer> kept_;
};

struct Keys : test::ScratchDir {
    Security security{.certificate_file = path() / "certificate.pem", .key_file = path() / "key.pem"};

    Keys() { renew("first"); }

    void renew(const std::string& name) const {
        test::write_certificate(security.certificate_file, security.key_file, name);
    }
};

/// A server on a free port, with the test in the place of the tick.
struct Rig {
    EchoPages pages;
    std::unique_ptr<Server> server;
    std::uint16_t port;
    std::uint16_t telnet_port = server->listen_for_telnet({"127.0.0.1", 0}, false).value().port;
    std::uint16_t telnet_tls_port = server->listen_for_telnet({"127.0.0.1", 0}, true).value_or(Address{}).port;
    std::deque<Arrival> arrived;

    explicit Rig(const Limits& limits = {}, const Security& security = {}, const Address& address = {"127.0.0.1", 0})
        : server(Server::listen(address, limits, pages, security).value()), port(server->address().port) {
        server->start();
    }

    [[nodiscard]] std::uint64_t refused(Refusal why) const {
        return server->counters().refused.at(std::to_underlying(why));
    }

    bool has_arrivals() {
        std::ranges::move(server->take_arrivals(), std::back_inserter(arrived));
        return !arrived.empty();
    }

    template <typename What>
    std::pair<ConnectionId, What> expect() {
        REQUIRE(eventually([&] { return !arrived.empty() || has_arrivals(); }));
        const Arrival arrival = std::move(arrived.front());
        arrived.pop_front();
        REQUIRE(std::holds_alternative<What>(arrival.what));
        return {arrival.connection, std::get<What>(arrival.what)};
    }

    std::pair<WebClient, ConnectionId> join() {
        WebClient client = test::open_websocket(port);
        return {std::move(client), expect<Opened>().first};
    }

    void check_talks(WebClient& client, ConnectionId id) {
        client.send(R"({"op": "ping"})");
        CHECK(expect<protocol::Request>().first == id);
        server->send({{id, {"pong"}}});
        CHECK(client.receive() == "pong");
    }
};

inline std::string numbered_ping(int number) {
    return fmt::format(R"({{"id": {}, "op": "ping"}})", number);
}

} // namespace wildkeep::net
