#include "wildkeep/net/server.hpp"

#include "net/connection.hpp"
#include "net/headers.hpp"
#include "wildkeep/core/prefetch.hpp"
#include "wildkeep/core/text.hpp"

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <list>
#include <mutex>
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

std::string machine_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

} // namespace

void RareWarning::give(std::string_view message) {
    if (const Clock::time_point now = Clock::now(); now >= next_) {
        next_ = now + 10s;
        spdlog::warn("{}", message);
    }
}

HttpResponse Surroundings::no_room_for(const Origin& client, const Failure& why) {
    const bool full = why.code == Code::unavailable;
    tally.refuse(full ? Refusal::full : Refusal::per_address);
    warnings.room.give(fmt::format("turned {} away: {}", client.address, why.message));
    return refusal(full ? http::status::service_unavailable : http::status::too_many_requests, why.message);
}

class Server::Loop {
public:
    Loop(const Limits& limits, HttpHandler& handler, Security security)
        : surroundings_(limits, std::move(security), handler) {
        surroundings_.forget = [this](ConnectionId id, const ConnectionLimiter::Share& share) { forget(id, share); };
        surroundings_.replace = [this](ConnectionId id, std::shared_ptr<Connection> next) {
            connections_.at(id) = std::move(next);
        };
    }

    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;

    ~Loop() {
        if (thread_.joinable()) {
            asio::post(io_, [this] { wind_down(); });
            thread_.join();
        }
        surroundings_.answers->close();
    }

    Result<Address> open(const Address& address, PortKind port_kind) {
        try {
            Port& port = ports_.emplace_back(bind(address), port_kind);
            const tcp::endpoint bound = port.acceptor.local_endpoint();
            const Address numeric{bound.address().to_string(), bound.port()};
            if (port_kind == PortKind::web) {
                address_ = numeric;
                surroundings_.own_names = {lower_case(address.host), lower_case(machine_name())};
            }
            return Address{numeric};
        } catch (const boost::system::system_error& error) {
            const bool in_use = error.code() == asio::error::address_in_use;
            return fail(Code::unavailable, "cannot listen on {}: {}", describe(address),
                        in_use ? "the port is already in use; stop what has it, or pick another"
                               : error.code().message());
        }
    }

    [[nodiscard]] const Address& address() const { return address_; }

    [[nodiscard]] int most_connections() const { return surroundings_.limits.connections; }

    void start() {
        if (surroundings_.security.has_tls()) {
            handshakes_.emplace(1);
        }
        burst_.emplace(surroundings_.limits.lone_writing_time);
        surroundings_.answers->open(io_.get_executor());
        for (Port& port : ports_) {
            accept(port);
        }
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
        ++backlog_;
        asio::post(io_, [this, deliveries = std::move(batch)] {
            deliver_all(deliveries);
            --backlog_;
        });
    }

    [[nodiscard]] int backlog() const { return backlog_; }

    [[nodiscard]] Counters counters() const { return surroundings_.tally.read(); }

    [[nodiscard]] std::optional<Certificate> certificate() const {
        const std::scoped_lock lock{certificate_mutex_};
        return certificate_;
    }

    Result<CertificateFacts> reload_certificate() {
        const Certificate read = TRY(read_certificate(surroundings_.security));
        const std::scoped_lock lock{certificate_mutex_};
        certificate_ = read;
        return read.facts;
    }

private:
    struct Port {
        Port(tcp::acceptor listening, PortKind kind) : acceptor(std::move(listening)), port_kind(kind) {}

        tcp::acceptor acceptor;
        PortKind port_kind;
        tcp::endpoint peer;
        bool accept_failed = false;
    };

    /// Throws what Asio throws.
    tcp::acceptor bind(const Address& address) {
        const auto found =
            tcp::resolver{io_}.resolve(address.host, std::to_string(address.port), tcp::resolver::numeric_service);
        // "localhost" has both kinds of address, and every client can reach the IPv4 one.
        const auto four = std::find_if(found.begin(), found.end(),
                                       [](const auto& entry) { return entry.endpoint().address().is_v4(); });
        const tcp::endpoint endpoint = *(four != found.end() ? four : found.begin());

        tcp::acceptor acceptor{io_, endpoint.protocol()};
        acceptor.set_option(tcp::acceptor::reuse_address{true});
        if (endpoint.address().is_v6()) {
            acceptor.set_option(asio::ip::v6_only{false});
        }
        // Accepted sockets inherit these two.
        acceptor.set_option(tcp::no_delay{true});
        acceptor.set_option(tcp::acceptor::send_buffer_size{surroundings_.limits.send_buffer_bytes});
        acceptor.bind(endpoint);
        acceptor.listen();
        return acceptor;
    }

    /// The look-ups come first, so that each connection can be fetched ahead. None is forgotten during a call from
    /// here.
    void deliver_all(const std::vector<protocol::Delivery>& deliveries) {
        using StartOfConnection = std::array<char, 256>;
        std::vector<Connection*> receivers(deliveries.size() + prefetch_distance);
        std::ranges::transform(deliveries, receivers.begin(), [this](const auto& one) { return find(one.connection); });
        for (std::size_t i = 0; i < deliveries.size(); ++i) {
            prefetch(reinterpret_cast<const StartOfConnection*>(receivers[i + prefetch_distance]));
            if (receivers[i] != nullptr && receivers[i]->offer(deliveries[i], *burst_)) {
                receivers[i] = nullptr;
            }
        }
        surroundings_.tally.bytes_out.add(burst_->send());
        for (std::size_t i = 0; i < deliveries.size(); ++i) {
            if (receivers[i] != nullptr) {
                receivers[i]->deliver(deliveries[i]);
            }
        }
    }

    Connection* find(ConnectionId id) {
        const auto found = connections_.find(id);
        return found == connections_.end() ? nullptr : found->second.get();
    }

    void accept(Port& port) {
        port.acceptor.async_accept(io_.get_executor(), port.peer, [this, &port](error_code error, Socket socket) {
            if (stopping_) {
                return;
            }
            if (error) {
                // The client is still in the kernel's queue, so trying again at once would spin.
                accept_warning_.give(fmt::format("cannot accept a connection: {}", error.message()));
                port.accept_failed = true;
                return;
            }
            welcome(std::move(socket), origin_of(port.peer.address().to_string()), port.port_kind);
            accept(port);
        });
    }

    void welcome(Socket socket, Origin peer, PortKind port_kind) {
        error_code error;
        if (socket.non_blocking(true, error)) {
            return;
        }
        const bool with_tls = handshakes_ && port_kind != PortKind::telnet;
        // A proxy's connection counts against its client, who is not known until a request has come.
        const bool proxied = port_kind == PortKind::web && is_among(peer, surroundings_.security.trusted_proxies);
        ConnectionLimiter::Share share = proxied ? "" : ConnectionLimiter::share_of(peer);
        if (const Result<> admitted = surroundings_.admission.admit(share); !admitted) {
            const HttpResponse why = surroundings_.no_room_for(peer, admitted.error());
            if (!with_tls) { // Saying it over TLS would cost the handshake that is being refused.
                const std::string said =
                    port_kind == PortKind::web ? head_of(why, false) + why.body : admitted.error().message + "\r\n";
                socket.write_some(asio::buffer(said), error);
            }
            return;
        }
        surroundings_.tally.accepted.add();
        surroundings_.tally.connections.add();
        const ConnectionId id{++last_id_};
        AcceptedSocket accepted{std::move(socket), id, std::move(peer), std::move(share), port_kind};
        connections_.emplace(id, with_tls
                                     ? start_handshake(std::move(accepted), *certificate(), *handshakes_, surroundings_)
                                     : start_connection(std::move(accepted), surroundings_));
    }

    void keep_time() {
        timer_.expires_after(200ms);
        timer_.async_wait([this](error_code) {
            const Clock::time_point now = Clock::now();
            for (const auto& [id, connection] : connections_) {
                connection->check_time(now);
            }
            for (Port& port : ports_) {
                if (!stopping_ && std::exchange(port.accept_failed, false)) {
                    accept(port);
                }
            }
            if (!finished()) {
                keep_time();
            }
        });
    }

    void forget(ConnectionId id, const ConnectionLimiter::Share& share) {
        connections_.erase(id);
        surroundings_.admission.release(share);
        surroundings_.tally.connections.take_one();
        if (finished()) {
            timer_.cancel();
        }
    }

    void wind_down() {
        stopping_ = true;
        for (Port& port : ports_) {
            port.acceptor.close();
        }
        for (const auto& [id, connection] : connections_) {
            connection->wind_down();
        }
        timer_.cancel();
    }

    [[nodiscard]] bool finished() const { return stopping_ && connections_.empty(); }

    Surroundings surroundings_;
    asio::io_context io_{1};
    std::list<Port> ports_;
    asio::steady_timer timer_{io_};
    Address address_;
    boost::unordered_flat_map<ConnectionId, std::shared_ptr<Connection>> connections_;
    std::uint64_t last_id_ = 0;
    bool stopping_ = false;
    RareWarning accept_warning_;
    mutable std::mutex certificate_mutex_;
    std::optional<Certificate> certificate_;
    std::optional<asio::thread_pool> handshakes_;
    std::optional<Burst> burst_;
    std::atomic<int> backlog_ = 0;
    std::thread thread_;
};

Result<std::unique_ptr<Server>> Server::listen(const Address& address, Limits limits, HttpHandler& handler,
                                               Security security) {
    limits.connections = make_room_for(limits.connections);
    try {
        const bool has_tls = security.has_tls();
        auto loop = std::make_unique<Loop>(limits, handler, std::move(security));
        if (has_tls) {
            TRY(loop->reload_certificate());
        }
        TRY(loop->open(address, PortKind::web));
        return std::unique_ptr<Server>{new Server{std::move(loop)}};
    } catch (const boost::system::system_error& error) {
        return fail(Code::unavailable, "cannot listen on {}: {}", describe(address), error.code().message());
    }
}

Server::Server(std::unique_ptr<Loop> loop) : loop_(std::move(loop)) {}

Server::~Server() = default;

const Address& Server::address() const {
    return loop_->address();
}

int Server::most_connections() const {
    return loop_->most_connections();
}

Result<Address> Server::listen_for_telnet(const Address& address, bool with_tls) {
    if (with_tls && !loop_->certificate()) {
        return fail(Code::bad_request,
                    "telnet over TLS needs a certificate: set [tls], or give --tls-certificate and --tls-key");
    }
    return loop_->open(address, with_tls ? PortKind::telnet_tls : PortKind::telnet);
}

void Server::start() {
    loop_->start();
}

std::vector<Arrival> Server::take_arrivals() {
    return loop_->take_arrivals();
}

int Server::backlog() const {
    return loop_->backlog();
}

Counters Server::counters() const {
    return loop_->counters();
}

std::optional<CertificateFacts> Server::certificate() const {
    const std::optional<Certificate> present = loop_->certificate();
    return present ? std::optional{present->facts} : std::nullopt;
}

Result<CertificateFacts> Server::reload_certificate() {
    return loop_->reload_certificate();
}

void Server::send(std::vector<protocol::Delivery> deliveries) {
    if (!deliveries.empty()) {
        loop_->send(std::move(deliveries));
    }
}

} // namespace wildkeep::net
