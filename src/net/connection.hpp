// What the server and a connection know of each other. All of it runs on the net thread.
#pragma once

#include "net/answers.hpp"
#include "net/burst.hpp"
#include "net/deferred_jobs.hpp"
#include "net/inbox.hpp"
#include "net/tally.hpp"
#include "net/tls.hpp"
#include "wildkeep/net/admission.hpp"
#include "wildkeep/net/server.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/thread_pool.hpp>

#include <chrono>
#include <functional>
#include <memory>

namespace wildkeep::net {

namespace asio = boost::asio;
using boost::system::error_code;

using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

class Connection {
public:
    virtual ~Connection() = default;

    /// Puts the delivery in the burst if it can, and then no later one. What it declines is for `deliver`, afterwards.
    virtual bool offer(const protocol::Delivery& /*delivery*/, Burst& /*burst*/) { return false; }

    virtual void deliver(const protocol::Delivery& delivery) = 0;
    virtual void resume_reading() = 0;

    /// Called a few times a second in place of a timer for each connection, which every message would have to move.
    virtual void check_time(Clock::time_point now) = 0;

    /// The server is stopping.
    virtual void wind_down() = 0;
};

/// A warning of what a crowd of clients can cause thousands of times a second.
class RareWarning {
public:
    void give(std::string_view message);

private:
    Clock::time_point next_;
};

/// What all of a server's connections share.
struct Surroundings {
    Surroundings(const Limits& given_limits, Security given_security, HttpHandler& handler)
        : limits(given_limits), security(std::move(given_security)), http(&handler), admission(given_limits) {}

    /// Whether one that began a handshake or a request at `since` has had its time. That is shorter on a full server,
    /// so that connections that say nothing cannot keep players out for long.
    [[nodiscard]] bool is_stalled(Clock::time_point since, Clock::time_point now) const {
        constexpr int speed_up_when_full = 5;
        return now - since >= limits.request_time / (admission.is_full() ? speed_up_when_full : 1);
    }

    /// Counts and logs a failure of `admission`, and gives the answer for the client.
    HttpResponse no_room_for(const Origin& client, const Failure& why);

    Limits limits;
    Security security;
    std::vector<std::string> own_names; ///< For `is_own_host`.
    HttpHandler* http;
    ConnectionLimiter admission;
    std::shared_ptr<Answers> answers = std::make_shared<Answers>(limits);
    Inbox inbox;
    Tally tally;
    DeferredJobs long_messages;

    struct {
        RareWarning room, page, proxy, cut_off;
    } warnings;

    // Used within one call. Being shared, they stay in the processor's cache and cost a connection no memory.
    std::string frames;
    std::string records;
    std::array<char, std::size_t{16} * 1024> input{};

    /// Called once by each connection as it ends, and never from within a call by the server.
    std::function<void(ConnectionId, const ConnectionLimiter::Share&)> forget;

    /// Puts a connection in the place of the handshake that led to it.
    std::function<void(ConnectionId, std::shared_ptr<Connection>)> replace;
};

/// What a port speaks.
enum class PortKind : std::uint8_t { web, telnet, telnet_tls };

/// A socket that has been let in.
struct AcceptedSocket {
    Socket socket;
    ConnectionId id{};
    Origin peer;
    ConnectionLimiter::Share share;
    PortKind port_kind = PortKind::web;
    std::unique_ptr<TlsSession> tls; ///< Once its handshake is done.
    std::string unsent;              ///< The end of that handshake.
};

/// Serves HTTP, and a WebSocket once the client asks for one at /ws.
std::shared_ptr<Connection> start_web_connection(AcceptedSocket accepted, Surroundings& surroundings);

std::shared_ptr<Connection> start_telnet_connection(AcceptedSocket accepted, Surroundings& surroundings);

/// Whichever of those the entrant's door is for.
inline std::shared_ptr<Connection> start_connection(AcceptedSocket accepted, Surroundings& surroundings) {
    const auto start = accepted.port_kind == PortKind::web ? start_web_connection : start_telnet_connection;
    return start(std::move(accepted), surroundings);
}

/// Goes through a TLS handshake, with the arithmetic on `worker`, and then starts the connection.
std::shared_ptr<Connection> start_handshake(AcceptedSocket accepted, Certificate certificate, asio::thread_pool& worker,
                                            Surroundings& surroundings);

} // namespace wildkeep::net
