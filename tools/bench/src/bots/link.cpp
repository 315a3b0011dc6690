#include "bots/link.hpp"

#include "system/scratch.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/address.hpp"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace wildkeep::bench {

namespace {

constexpr std::size_t longest_short_payload = 125;
constexpr std::size_t longest_message = 64U << 20U;
constexpr std::size_t longest_handshake = 64U << 10U;

} // namespace

Endpoint Endpoint::resolve(std::string_view text) {
    std::string_view name = text;
    if (name.starts_with("http://") || name.starts_with("ws://")) {
        name.remove_prefix(name.find("//") + 2);
    }
    name = name.substr(0, name.find('/'));
    const Result<net::Address> address = net::parse_address(name);
    if (!address) {
        throw std::invalid_argument{fmt::format("a server is HOST:PORT, with no TLS, not \"{}\"", text)};
    }
    const std::string port = std::to_string(address->port);

    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(address->host.c_str(), port.c_str(), &wanted, &found); error != 0) {
        throw std::runtime_error{fmt::format("cannot find {}: {}", name, gai_strerror(error))};
    }
    Endpoint endpoint{.name = std::string{name}, .size = found->ai_addrlen};
    std::memcpy(&endpoint.address, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return endpoint;
}

Descriptor Endpoint::connect() const {
    Descriptor made{::socket(address.ss_family, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    const timeval patience{.tv_sec = 20};
    const int on = 1;
    // Thousands of ports left in TIME_WAIT would starve the next run.
    const linger at_once{.l_onoff = 1, .l_linger = 0};
    setsockopt(made.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(made.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(made.get(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    setsockopt(made.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (!made.is_open() || ::connect(made.get(), reinterpret_cast<const sockaddr*>(&address), size) != 0) {
        throw_errno("cannot connect to " + name);
    }
    return made;
}

Link::Link(Descriptor socket, std::string_view host, std::string_view path, std::string_view subprotocol)
    : socket_(std::move(socket)), subprotocol_(subprotocol), masks_{static_cast<std::uint64_t>(socket_.get())} {
    unsent_ =
        fmt::format("GET {} HTTP/1.1\r\nHost: {}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: d2lsZGtlZXAtYmVuY2gtMQ==\r\n{}\r\n",
                    path, host, subprotocol.empty() ? "" : fmt::format("Sec-WebSocket-Protocol: {}\r\n", subprotocol));
    flush();
}

void Link::send(std::string_view payload, Opcode opcode) {
    WILDKEEP_ASSERT(payload.size() <= UINT16_MAX);
    const auto mask = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(masks_.next()));
    unsent_ += static_cast<char>(0x80U | std::to_underlying(opcode));
    if (payload.size() <= longest_short_payload) {
        unsent_ += static_cast<char>(0x80U | payload.size());
    } else {
        unsent_ += static_cast<char>(0x80U | (longest_short_payload + 1));
        unsent_ += static_cast<char>(payload.size() >> 8U);
        unsent_ += static_cast<char>(payload.size());
    }
    unsent_.append(mask.data(), mask.size());
    for (std::size_t index = 0; index < payload.size(); ++index) {
        unsent_ += static_cast<char>(payload[index] ^ mask[index % mask.size()]);
    }
    flush();
}

void Link::flush() {
    if (!ending_ && !unsent_.empty()) {
        // A broken connection is left for `read` to find, after the server's last words.
        const ssize_t sent = ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        unsent_.erase(0, std::max<ssize_t>(sent, 0));
    }
}

void Link::read(Listener& listener) {
    static thread_local std::array<char, 1U << 16U> buffer;
    flush();
    for (ssize_t size = std::ssize(buffer); size == std::ssize(buffer) && !ending_;) {
        size = recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
        if (size <= 0) {
            if (size == 0 || errno != EAGAIN) {
                end(size == 0 ? "the server hung up" : std::generic_category().message(errno));
            }
            return;
        }
        bytes_ += size;
        std::string_view bytes{buffer.data(), static_cast<std::size_t>(size)};
        if (!unread_.empty()) {
            bytes = unread_.append(bytes);
        }
        for (std::size_t used = 1; used > 0 && !ending_; bytes.remove_prefix(used)) {
            used = open_ ? take_frame(bytes, listener) : take_handshake(bytes, listener);
        }
        unread_ = std::string{bytes};
    }
}

std::size_t Link::take_handshake(std::string_view bytes, Listener& listener) {
    const std::size_t size = bytes.find("\r\n\r\n");
    if (size == std::string_view::npos && bytes.size() < longest_handshake) {
        return 0;
    }
    const std::string_view header = bytes.substr(0, size);
    if (!header.starts_with("HTTP/1.1 101") || size == std::string_view::npos) {
        end("the handshake got " + plain_text(header.substr(0, std::min<std::size_t>(header.find('\r'), 100))));
        return 0;
    }
    if (!header.contains(subprotocol_)) {
        end("the server does not speak " + subprotocol_);
        return 0;
    }
    open_ = true;
    listener.opened();
    return size + 4;
}

std::size_t Link::take_frame(std::string_view bytes, Listener& listener) {
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(bytes[index]); };
    if (bytes.size() < 2) {
        return 0;
    }
    std::size_t size = byte(1) & 0x7fU;
    const std::size_t header = size <= longest_short_payload ? 2 : (size == 126 ? 4 : 10);
    if (bytes.size() < header) {
        return 0;
    }
    for (std::size_t index = 2; index < header; ++index) {
        size = (index == 2 ? 0 : size << 8U) | byte(index);
    }
    const auto opcode = static_cast<Opcode>(byte(0) & 0x7fU);
    const bool is_control = opcode >= Opcode::close && opcode <= Opcode::pong;
    const bool is_masked = (byte(1) & 0x80U) != 0;
    if (is_masked || (!is_control && opcode > Opcode::binary) ||
        size > (is_control ? longest_short_payload : longest_message - fragments_.size())) {
        end("the server sent a malformed WebSocket frame");
        return 0;
    }
    if (bytes.size() < header + size) {
        return 0;
    }

    const std::string_view payload = bytes.substr(header, size);
    const bool is_final = (byte(0) & 0x80U) != 0;
    if (opcode == Opcode::ping) {
        send(payload, Opcode::pong);
    } else if (opcode == Opcode::close) {
        end("the server closed it: " + plain_text(payload.substr(std::min<std::size_t>(2, size))));
    } else if (!is_control && !is_final) {
        fragments_ += payload;
    } else if (opcode == Opcode::continuation) {
        listener.heard(std::exchange(fragments_, {}).append(payload));
    } else if (!is_control) {
        listener.heard(payload);
    }
    return header + size;
}

void Link::end(std::string why) {
    ending_ = std::move(why);
    socket_ = Descriptor{};
}

} // namespace wildkeep::bench
