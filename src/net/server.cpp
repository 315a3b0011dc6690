#include "wildkeep/net/server.hpp"

#include "net/connection.hpp"

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <thread>

namespace wildkeep::net {

namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

/// How many connections the process has descriptors for, once it has asked for all that it may have.
int make_room_for(int connections) {
    // Clients must never take the descriptors that the database, the console and a reload need.
    constexpr rlim_t reserved = 64;
    const rlim_t wanted = connections + reserved;
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur < wanted) {
        limit.rlim_cur = std::min(wanted, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
        getrlimit(RLIMIT_NOFILE, &limit);
    }
    if (limit.rlim_cur >= wanted) {
        return connections;
    }
    const int possible = static_cast<int>(std::max(limit.rlim_cur, reserved + 1) - reserved);
    spdlog::warn("this process may open only {} files, so it takes {} connections and not {}; raise `ulimit -Hn`",
                 limit.rlim_cur, possible, connections);
    return possible;
}

} // namespace

class Server::Loop {
public:
    Loop(const Limits& limits, HttpHandler& handler) : admission_(limits) {
        surroundings_.limits = limits;
        surroundings_.http = &handler;
        surroundings_.forget = [this](ConnectionId id, const Origin& origin) { forget(id, origin); };
    }

    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    ~Loop() {
        if (thread_.joinable()) {
            asio::post(io_, [this] { wind_down(); });
            thread_.join();
        }
    }

    /// Throws what Asio throws.
    void bind(const Address& address) {
        const auto found =
            tcp::resolver{io_}.resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service);
        // "localhost" has both kinds of address, and every client can reach the IPv4 one.
        const auto four = std::find_if(found.begin(), found.end(),
                                       [](const auto& entry) { return entry.endpoint().address().is_v4(); });
        const tcp::endpoint endpoint = *(four != found.end() ? four : found.begin());

        acceptor_.open(endpoint.protocol());
        acceptor_.set_option(tcp::acceptor::reuse_address{true});
        if (endpoint.address().is_v6()) {
            acceptor_.set_option(asio::ip::v6_only{false});
        }
        // Accepted sockets inherit these two.
        acceptor_.set_option(tcp::no_delay{true});
        acceptor_.set_option(tcp::acceptor::send_buffer_size{surroundings_.limits.send_buffer_bytes});
        acceptor_.bind(endpoint);
        acceptor_.listen();
        address_ = {endpoint.address().to_string(), acceptor_.local_endpoint().port()};
    }

    [[nodiscard]] const Address& address() const { return address_; }

    void start() {
        accept();
        keep_time();
        thread_ = std::thread{[this] { io_.run(); }};
    }

    std::vector<Arrival> take_arrivals() {
        Inbox::Batch batch = surroundings_.inbox.take();
        if (!batch.paused.empty()) {
            asio::post(io_, [this, paused = std::move(batch.paused)] {
                for (const ConnectionId id : paused) {
                    if (Connection* connection = find(id)) {
                        connection->resume_reading();
                    }
                }
            });
        }
        return std::move(batch.arrivals);
    }

    void send(std::vector<protocol::Delivery> batch) {
        asio::post(io_, [this, deliveries = std::move(batch)] {
            for (const protocol::Delivery& delivery : deliveries) {
                if (Connection* connection = find(delivery.connection)) {
                    connection->deliver(delivery);
                }
            }
        });
    }

private:
    Connection* find(ConnectionId id) {
        const auto found = connections_.find(id);
        return found == connections_.end() ? nullptr : found->second.get();
    }

    void accept() {
        acceptor_.async_accept(io_.get_executor(), peer_, [this](error_code error, Socket socket) {
            if (!acceptor_.is_open()) {
                return;
            }
            if (error) {
                // The client is still in the kernel's queue, so trying again at once would spin.
                warn_now_and_then(fmt::format("cannot accept a connection: {}", error.message()));
                accept_failed_ = true;
                return;
            }
            welcome(std::move(socket), origin_of(peer_.address().to_string()));
            accept();
        });
    }

    void welcome(Socket socket, Origin origin) {
        error_code error;
        if (socket.non_blocking(true, error)) {
            return;
        }
        if (const Result<> admitted = admission_.admit(origin); !admitted) {
            warn_now_and_then(fmt::format("turned {} away: {}", origin.address, admitted.error().message));
            turn_away(socket, admitted.error());
            return;
        }
        const ConnectionId id{++last_id_};
        connections_.emplace(id, start_web_connection(std::move(socket), id, std::move(origin), surroundings_));
    }

    /// For what a crowd of clients can cause thousands of times a second.
    void warn_now_and_then(const std::string& message) {
        if (const Clock::time_point now = Clock::now(); now >= next_warning_) {
            next_warning_ = now + 10s;
            spdlog::warn("{}", message);
        }
    }

    void keep_time() {
        timer_.expires_after(200ms);
        timer_.async_wait([this](error_code) {
            const Clock::time_point now = Clock::now();
            for (const auto& [id, connection] : connections_) {
                connection->check_time(now);
            }
            if (acceptor_.is_open() && std::exchange(accept_failed_, false)) {
                accept();
            }
            if (!finished()) {
                keep_time();
            }
        });
    }

    void forget(ConnectionId id, const Origin& origin) {
        connections_.erase(id);
        admission_.release(origin);
        if (finished()) {
            timer_.cancel();
        }
    }

    void wind_down() {
        acceptor_.close();
        for (const auto& [id, connection] : connections_) {
            connection->wind_down();
        }
        timer_.cancel();
    }

    [[nodiscard]] bool finished() const { return !acceptor_.is_open() && connections_.empty(); }

    Surroundings surroundings_;
    Admission admission_;
    asio::io_context io_{1};
    tcp::acceptor acceptor_{io_};
    asio::steady_timer timer_{io_};
    tcp::endpoint peer_;
    Address address_;
    boost::unordered_flat_map<ConnectionId, std::shared_ptr<Connection>> connections_;
    std::uint64_t last_id_ = 0;
    bool accept_failed_ = false;
    Clock::time_point next_warning_;
    std::thread thread_;
};

Result<std::unique_ptr<Server>> Server::listen(const Address& address, Limits limits, HttpHandler& handler) {
    limits.connections = make_room_for(limits.connections);
    try {
        auto loop = std::make_unique<Loop>(limits, handler);
        loop->bind(address);
        return std::unique_ptr<Server>{new Server{std::move(loop)}};
    } catch (const boost::system::system_error& error) {
        const bool in_use = error.code() == asio::error::address_in_use;
        return fail(Code::unavailable, "cannot listen on {}: {}", describe(address),
                    in_use ? "the port is already in use; stop what has it, or pick another" : error.code().message());
    }
}

Server::Server(std::unique_ptr<Loop> loop) : loop_(std::move(loop)) {}

Server::~Server() = default;

const Address& Server::address() const {
    return loop_->address();
}

void Server::start() {
    loop_->start();
}

std::vector<Arrival> Server::take_arrivals() {
    return loop_->take_arrivals();
}

void Server::send(std::vector<protocol::Delivery> deliveries) {
    if (!deliveries.empty()) {
        loop_->send(std::move(deliveries));
    }
}

} // namespace wildkeep::net
