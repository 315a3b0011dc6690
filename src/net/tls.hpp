// OpenSSL with no socket: bytes go in and out as strings, so that a connection sends and waits as it does without TLS.
#pragma once

#include "wildkeep/net/security.hpp"

#include <openssl/types.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wildkeep::net {

struct Certificate {
    std::shared_ptr<SSL_CTX> context;
    CertificateFacts facts;
};

Result<Certificate> read_certificate(const Security& security);

/// Any one thread at a time may use it. Whatever takes `out` appends to it what must be sent to the client.
class TlsSession {
public:
    /// Null if OpenSSL has no memory for one.
    static std::unique_ptr<TlsSession> start(const Certificate& certificate);

    TlsSession(const TlsSession&) = delete;
    TlsSession& operator=(const TlsSession&) = delete;
    ~TlsSession();

    /// Takes what the client has sent.
    void feed(std::string_view bytes) { pipe_.incoming += bytes; }

    /// Goes as far as the input allows, and says whether that was to the end.
    Result<bool> shake_hands(std::string& out);

    /// Whether `decrypt` has anything to work on.
    [[nodiscard]] bool has_input() const;

    /// How much of `room` it filled: 0 if it needs more input, and nothing once the stream has ended or is broken.
    std::optional<std::size_t> decrypt(std::span<char> room, std::string& out);

    [[nodiscard]] bool encrypt(std::string_view bytes, std::string& out);

    /// Tells the client that nothing was cut from the end.
    void finish(std::string& out);

    /// What OpenSSL has in place of a socket.
    struct Pipe {
        std::string incoming;
        std::string* outgoing = nullptr;
    };

private:
    TlsSession() = default;

    Pipe pipe_;
    SSL* ssl_ = nullptr;
};

} // namespace wildkeep::net
