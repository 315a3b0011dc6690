// Blocking clients for a server on loopback. Whatever takes longer than any sound server could is an exception.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wildkeep::test {

struct HttpReply {
    unsigned status = 0;
    std::map<std::string, std::string> headers; ///< By name, in lower case.
    std::string body;
};

/// Sent besides the usual ones. Host replaces the usual "localhost".
using Headers = std::vector<std::pair<std::string, std::string>>;

enum class TlsVersion : std::uint8_t { v1_1, v1_2, v1_3 };

enum class Family : std::uint8_t { ipv4, ipv6 };

/// One TCP connection, which speaks raw bytes, HTTP, or after `upgrade` WebSocket.
class WebClient {
public:
    explicit WebClient(std::uint16_t port, Family family = Family::ipv4);
    WebClient(WebClient&&) noexcept;
    WebClient& operator=(WebClient&&) noexcept;
    ~WebClient();

    /// Goes on in TLS, whatever the server's certificate. Gives that one's common name, or nothing if it is refused.
    std::optional<std::string> start_tls(TlsVersion version = TlsVersion::v1_3);

    /// False once the server has gone.
    bool send_bytes(std::string_view bytes);

    /// The server sees the end of the stream, and may still send.
    void stop_sending();

    /// From now on nothing that the server sends arrives or is acknowledged, as when a cable is pulled.
    void vanish();

    /// Raw input up to the end of `wanted`, or all that is left if the connection ends first.
    std::string read_through(std::string_view wanted);

    /// Discards input until the server ends the connection, and says how much there was.
    std::size_t read_to_end();

    HttpReply request(std::string_view method, std::string_view target, const Headers& headers = {},
                      std::string_view body = {});
    HttpReply read_reply(bool has_body = true);

    /// Asks for the WebSocket at /ws, offering `subprotocols` unless that is empty.
    HttpReply upgrade(std::string_view subprotocols = {}, const Headers& headers = {});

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

/// Writes a new key and a self-signed certificate for the common name `name`, good for a day.
void write_certificate(const std::filesystem::path& certificate, const std::filesystem::path& key,
                       const std::string& name);

/// The first message of a TLS handshake, which makes a server do the costly part.
std::string tls_hello();

} // namespace wildkeep::test
