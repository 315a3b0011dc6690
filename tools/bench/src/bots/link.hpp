// A client's WebSocket, with as little work for each message as RFC 6455 allows.
#pragma once

#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/random.hpp"

#include <sys/socket.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::bench {

struct Endpoint {
    std::string name; ///< HOST:PORT
    sockaddr_storage address{};
    socklen_t size = 0;

    /// Takes HOST:PORT, also within an http:// or ws:// address.
    static Endpoint resolve(std::string_view text);

    /// A blocking socket whose calls give up after some seconds.
    [[nodiscard]] Descriptor connect() const;
};

class Listener {
public:
    virtual ~Listener() = default;
    virtual void opened() {}
    virtual void heard(std::string_view message) = 0;
};

class Link {
public:
    enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

    /// Sends the handshake. An empty `subprotocol` asks for none.
    Link(Descriptor socket, std::string_view host, std::string_view path, std::string_view subprotocol);

    /// `payload` is at most 65,535 bytes.
    void send(std::string_view payload, Opcode opcode = Opcode::text);

    /// Passes on each whole message that has come, and answers pings. Never waits.
    void read(Listener& listener);

    [[nodiscard]] int socket() const { return socket_.get(); }

    /// All that has been read, with the framing.
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

    /// Why it is over, once it is.
    [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }

private:
    /// These return how much of `bytes` they used: nothing if the rest has yet to come.
    std::size_t take_handshake(std::string_view bytes, Listener& listener);
    std::size_t take_frame(std::string_view bytes, Listener& listener);

    void flush();
    void end(std::string why);

    Descriptor socket_;
    std::string subprotocol_;
    Random masks_;
    bool open_ = false;
    std::string unsent_;
    std::string unread_;
    std::string fragments_;
    std::uint64_t bytes_ = 0;
    std::optional<std::string> ending_;
};

} // namespace wildkeep::bench
