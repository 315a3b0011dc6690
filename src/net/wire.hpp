// A socket, with or without TLS, that takes every write whole and at once and queues what the kernel does not.
//
// Beast reads through it, and writes its handshake, pongs and close frames to it. As none of those is ever half
// written, the connection may write frames of its own at any moment and send a tick's messages with one system call.
#pragma once

#include "net/connection.hpp"

#include <boost/asio/buffer.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/role.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace wildkeep::net {

class Wire {
public:
    using executor_type = Socket::executor_type;

    /// Takes the entrant's socket and session. `wrote` is called after each write that is Beast's or OpenSSL's own,
    /// and after `take_back`.
    Wire(AcceptedSocket& accepted, Surroundings& surroundings, std::function<void()> wrote);

    Socket& socket() { return socket_; }

    /// One system call, or none while earlier bytes wait.
    void write(std::string_view bytes);

    /// Leaves the system call to the burst. False, with nothing done, if earlier bytes wait or the burst is full.
    bool write_in(Burst& burst, std::string_view bytes);

    /// What a burst could not send.
    void take_back(std::string_view rest);

    /// Hands the kernel as much of the queue as it takes without waiting.
    void send_queued();

    [[nodiscard]] std::size_t unsent() const { return queue_.size() - sent_; }
    [[nodiscard]] bool is_broken() const { return broken_; }

    /// What has been read since the last call. Reading fails if that grows far beyond a message.
    std::size_t take_received() { return std::exchange(received_, 0); }

    /// Nothing may follow a close frame, so Beast's writes are dropped from now on.
    void seal() { sealed_ = true; }

    /// Nothing more will be written.
    void finish();

    /// Sends more of the queue once the kernel takes it, and calls `then`. One wait is under way at a time.
    template <typename Then>
    void when_there_is_room(Then then) {
        if (!std::exchange(waiting_for_room_, true)) {
            socket_.async_wait(Socket::wait_write, [this, then = std::move(then)](error_code) {
                waiting_for_room_ = false;
                send_queued();
                then();
            });
        }
    }

    /// Counts and logs a client that has left too much unread, and has the socket's closing free all that it holds.
    void cut_off(std::string_view client);

    /// The client sees the end of the stream.
    void stop_sending();

    /// Discards input, and calls `then` at its end.
    void drain(std::function<void()> then);

    // The rest is what Beast asks of a stream.

    executor_type get_executor() { return socket_.get_executor(); }

    /// Never defined: Beast wants a stream that could wait for input in order to accept a request that is already read.
    template <typename Buffers, typename... Error>
    std::size_t read_some(const Buffers& buffers, Error&... error);

    template <typename Buffers, typename Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        std::span<char> room;
        for (const asio::mutable_buffer part : boost::beast::buffers_range_ref(buffers)) {
            room = room.empty() ? std::span{static_cast<char*>(part.data()), part.size()} : room;
        }
        if (tls_ && tls_->has_input()) {
            asio::post(get_executor(), [this, room, then = std::forward<Handler>(handler)]() mutable {
                decrypt_into(room, std::move(then));
            });
        } else {
            receive_into(room, std::forward<Handler>(handler));
        }
    }

    template <typename Buffers>
    std::size_t write_some(const Buffers& buffers) {
        if (!sealed_) {
            write(boost::beast::buffers_to_string(buffers));
            wrote_();
        }
        return asio::buffer_size(buffers);
    }

    template <typename Buffers>
    std::size_t write_some(const Buffers& buffers, error_code& error) {
        error = {};
        return write_some(buffers);
    }

    template <typename Buffers, typename Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
        const std::size_t size = write_some(buffers);
        asio::post(get_executor(),
                   boost::beast::bind_front_handler(std::forward<Handler>(handler), error_code{}, size));
    }

    /// The connection ends the TCP stream itself, once the queue is empty.
    template <typename Handler>
    friend void async_teardown(boost::beast::role_type /*role*/, Wire& wire, Handler&& handler) {
        asio::post(wire.get_executor(), boost::beast::bind_front_handler(std::forward<Handler>(handler), error_code{}));
    }

    friend void beast_close_socket(Wire& wire) {
        error_code ignored;
        std::ignore = wire.socket_.close(ignored);
    }

private:
    /// With TLS the reader's room holds the records first, so that a waiting connection needs no buffer for them.
    template <typename Handler>
    void receive_into(std::span<char> room, Handler handler) {
        socket_.async_read_some(asio::buffer(room.data(), room.size()),
                                [this, room, then = std::move(handler)](error_code error, std::size_t size) mutable {
                                    surroundings_->tally.bytes_in.add(size);
                                    // Beast reads control frames and fragments without end, and reports none.
                                    received_ += size;
                                    if (received_ > most_received()) {
                                        error = asio::error::message_size;
                                    }
                                    if (!tls_ || error) {
                                        then(error, size);
                                        return;
                                    }
                                    tls_->feed({room.data(), size});
                                    decrypt_into(room, std::move(then));
                                });
    }

    template <typename Handler>
    void decrypt_into(std::span<char> room, Handler handler) {
        const std::optional<std::size_t> size = decrypt(room);
        if (size == 0U) {
            receive_into(room, std::move(handler));
        } else {
            handler(size ? error_code{} : error_code{asio::error::eof}, size.value_or(0));
        }
    }

    /// Enough for the longest message in fragments of one byte.
    [[nodiscard]] std::size_t most_received() const {
        constexpr std::size_t spare = std::size_t{64} * 1024;
        return spare + 8 * static_cast<std::size_t>(surroundings_->limits.message_bytes);
    }

    std::optional<std::size_t> decrypt(std::span<char> room);

    /// As they go on the socket. Good until the next call on any wire.
    std::string_view encrypt(std::string_view bytes);

    void send_or_queue(std::string_view bytes);
    std::size_t send(std::string_view bytes);

    Socket socket_;
    std::unique_ptr<TlsSession> tls_;
    Surroundings* surroundings_;
    std::string queue_;
    std::size_t sent_ = 0; ///< How much of the queue's start has gone already.
    std::size_t received_ = 0;
    bool broken_ = false;
    bool sealed_ = false;
    bool waiting_for_room_ = false;
    std::function<void()> wrote_;
};

} // namespace wildkeep::net
