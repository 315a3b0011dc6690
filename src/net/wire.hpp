// A socket behind an output queue that takes every write whole and at once.
//
// Beast reads through it, and writes its handshake, pongs and close frames to it. As none of those is ever half
// queued, the connection may queue frames of its own at any moment and send a tick's messages with one system call.
#pragma once

#include "net/connection.hpp"

#include <boost/asio/buffer.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace wildkeep::net {

class Wire {
public:
    using executor_type = Socket::executor_type;

    /// `flush` is called after each of Beast's writes.
    Wire(Socket socket, std::function<void()> flush) : socket_(std::move(socket)), flush_(std::move(flush)) {}

    Socket& socket() { return socket_; }

    /// Append to this.
    std::string& queue() { return queue_; }
    [[nodiscard]] std::size_t unsent() const { return queue_.size() - sent_; }

    /// Nothing may follow a close frame, so Beast's writes are dropped from now on.
    void seal() { sealed_ = true; }

    /// Hands the kernel what it will take without waiting. False if the connection is broken.
    bool send_some() {
        constexpr std::size_t kept_capacity = std::size_t{16} * 1024;
        error_code error;
        sent_ += socket_.write_some(asio::buffer(queue_) + sent_, error);
        // Dropping the sent part only once it is the larger one keeps a slow reader's cost linear.
        if (sent_ >= unsent()) {
            queue_.erase(0, std::exchange(sent_, 0));
        }
        if (queue_.empty() && queue_.capacity() > kept_capacity) {
            queue_.shrink_to_fit();
        }
        return !error || error == asio::error::would_block;
    }

    // The rest is what Beast asks of a stream.

    executor_type get_executor() { return socket_.get_executor(); }

    template <typename Buffers, typename... Error>
    std::size_t read_some(const Buffers& buffers, Error&... error) {
        return socket_.read_some(buffers, error...);
    }

    template <typename Buffers, typename Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
        socket_.async_read_some(buffers, std::forward<Handler>(handler));
    }

    template <typename Buffers>
    std::size_t write_some(const Buffers& buffers) {
        if (!sealed_) {
            for (const asio::const_buffer part : boost::beast::buffers_range_ref(buffers)) {
                queue_ += std::string_view{static_cast<const char*>(part.data()), part.size()};
            }
            flush_();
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
    Socket socket_;
    std::function<void()> flush_;
    std::string queue_;
    std::size_t sent_ = 0; ///< How much of the queue's start has gone already.
    bool sealed_ = false;
};

} // namespace wildkeep::net
