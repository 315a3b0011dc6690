// What the server and a connection know of each other. All of it runs on the net thread.
#pragma once

#include "net/inbox.hpp"
#include "wildkeep/net/server.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <chrono>
#include <functional>
#include <memory>

namespace wildkeep::net {

namespace asio = boost::asio;
using boost::system::error_code;

using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

/// What all of a server's connections share.
struct Surroundings {
    Limits limits;
    HttpHandler* http = nullptr;
    Inbox inbox;
    /// Called once by each connection as it ends, and never from within a call by the server.
    std::function<void(ConnectionId, const Origin&)> forget;
};

class Connection {
public:
    virtual ~Connection() = default;

    virtual void deliver(const protocol::Delivery& delivery) = 0;
    virtual void resume_reading() = 0;

    /// Called a few times a second in place of a timer for each connection, which every message would have to move.
    virtual void check_time(Clock::time_point now) = 0;

    /// The server is stopping.
    virtual void wind_down() = 0;
};

/// Serves HTTP on `socket`, and a WebSocket once the client asks for one at /ws.
std::shared_ptr<Connection> start_web_connection(Socket socket, ConnectionId id, Origin origin,
                                                 Surroundings& surroundings);

/// Tells a client why it is not let in, as far as that can be done without waiting.
void turn_away(Socket& socket, const Failure& why);

} // namespace wildkeep::net
