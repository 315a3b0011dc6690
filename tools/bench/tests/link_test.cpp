#include "bots/link.hpp"
#include "support/test.hpp"

#include <array>
#include <vector>

namespace wildkeep::bench {

namespace {

/// A link whose server is the test.
struct Wire : Listener {
    static std::array<int, 2> socket_pair() {
        std::array<int, 2> ends{};
        REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
        return ends;
    }

    void heard(std::string_view message) override { messages.emplace_back(message); }

    void drip(std::string_view bytes) {
        for (const char byte : bytes) {
            send(server.get(), &byte, 1, MSG_NOSIGNAL);
            link.read(*this);
        }
    }

    [[nodiscard]] std::string sent() const {
        std::string bytes(1000, '\0');
        bytes.resize(std::max<ssize_t>(recv(server.get(), bytes.data(), bytes.size(), MSG_DONTWAIT), 0));
        return bytes;
    }

    std::array<int, 2> ends = socket_pair();
    Descriptor server{ends[0]};
    Link link{Descriptor{ends[1]}, "host:1", "/ws", "chat"};
    std::vector<std::string> messages;
};

constexpr std::string_view upgraded = "HTTP/1.1 101 Yes\r\nSec-WebSocket-Protocol: chat\r\n\r\n";

} // namespace

TEST_CASE_METHOD(Wire, "a link joins fragments, reads long messages and answers pings, a byte at a time") {
    CHECK_THAT(sent(), test::mentions("GET /ws HTTP/1.1"));
    const std::string large(258, 'x');
    const std::string frames = "\x01\x02hi\x89\x01p\x80\x01!\x82\x7e\x01\x02" + large;
    drip(upgraded);
    drip(frames);
    CHECK(messages == std::vector<std::string>{"hi!", large});
    CHECK(link.bytes() == upgraded.size() + frames.size());

    const std::string pong = sent();
    REQUIRE(pong.size() == 7);
    CHECK(pong.starts_with("\x8a\x81"));
    CHECK((pong[6] ^ pong[2]) == 'p');
}

TEST_CASE_METHOD(Wire, "a link says why it ended") {
    const auto [bytes, why] = GENERATE(table<std::string, std::string>({
        {"HTTP/1.1 503 Full\r\n\r\n", "503 Full"},
        {"HTTP/1.1 101 Yes\r\n\r\n", "does not speak chat"},
        {std::string{upgraded} + "\x88\x06\x03\xe8slow", "closed it: slow"},
        {std::string{upgraded} + "\x83\x01x", "malformed"},
        {std::string{upgraded} + "\x82\x7f" + std::string(8, '\xff'), "malformed"},
    }));
    drip(bytes);
    CHECK_THAT(link.ending().value_or(""), test::mentions(why));
    CHECK(messages.empty());
}

} // namespace wildkeep::bench
