// Blocking clients for a server on loopback. Whatever takes longer than any sound server could is an exception.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::test {

struct HttpReply {
    unsigned status = 0;
    std::map<std::string, std::string> headers; ///< By name, in lower case.
    std::string body;
};

enum class Family : std::uint8_t { ipv4, ipv6 };

/// One TCP connection, which speaks raw bytes, HTTP, or after `upgrade` WebSocket.
class WebClient {
public:
    explicit WebClient(std::uint16_t port, Family family = Family::ipv4);
    WebClient(WebClient&&) noexcept;
    WebClient& operator=(WebClient&&) noexcept;
    ~WebClient();

    /// False once the server has gone.
    bool send_bytes(std::string_view bytes);

    /// Discards input until the server ends the connection, and says how much there was.
    std::size_t read_to_end();

    HttpReply request(std::string_view method, std::string_view target);
    HttpReply read_reply(bool has_body = true);

    /// Asks for the WebSocket at /ws, offering `subprotocols` unless that is empty.
    HttpReply upgrade(std::string_view subprotocols = {});

    /// These are false once the server has gone.
    bool send(std::string_view text);
    bool send_binary(std::string_view bytes);

    /// The next message, or nothing once the connection has ended. Pings are answered while this waits.
    std::optional<std::string> receive();

    void close();

    /// From the server's close frame; 0 and empty if it sent none.
    [[nodiscard]] int close_code() const;
    [[nodiscard]] std::string close_reason() const;

    [[nodiscard]] int pings_seen() const;

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

HttpReply http_get(std::uint16_t port, std::string_view target);

/// A client whose handshake has succeeded.
WebClient open_websocket(std::uint16_t port);

} // namespace wildkeep::test
