// HTTP, WebSocket and telnet connections on a thread of their own, which swaps one batch each way with the tick.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/net/address.hpp"
#include "wildkeep/net/counters.hpp"
#include "wildkeep/net/http.hpp"
#include "wildkeep/net/limits.hpp"
#include "wildkeep/net/origin.hpp"
#include "wildkeep/net/security.hpp"
#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/request.hpp"

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace wildkeep::net {

struct Opened {
    Origin origin;
    protocol::Encoding encoding = protocol::Encoding::json;
    bool text = false; ///< Telnet: each line is a Command, and the end of its input a Logout.
};

struct Closed {};

/// A player's connection gives one Opened, then its requests in order, then one Closed, whichever side ends it.
struct Arrival {
    ConnectionId connection{};
    std::variant<Opened, protocol::Request, Closed> what;
};

/// Every call comes from one thread, which is not the net thread, unless it says otherwise.
class Server {
public:
    /// Reads the certificate, takes the port, and raises the process's limit on open files to fit `limits`. Clients
    /// wait until `start`. `handler` outlives the server.
    static Result<std::unique_ptr<Server>> listen(const Address& address, Limits limits, HttpHandler& handler,
                                                  Security security = {});
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Sends what is queued and closes every connection, waiting at most `Limits::close_time`.
    ~Server();

    /// Numeric, and with the port that the system picked.
    [[nodiscard]] const Address& address() const;

    /// `Limits::connections`, or fewer if the process may not open that many files.
    [[nodiscard]] int most_connections() const;

    /// Takes a port for telnet, before `start`, and gives its address likewise. TLS needs the server's certificate.
    Result<Address> listen_for_telnet(const Address& address, bool with_tls);

    void start();

    /// All that has come in since the last call.
    std::vector<Arrival> take_arrivals();

    /// Each delivery leaves in one write. One for a connection that has gone is dropped.
    void send(std::vector<protocol::Delivery> deliveries);

    /// How many batches from `send` the net thread has yet to finish.
    [[nodiscard]] int backlog() const;

    // These three may be called from any thread.

    [[nodiscard]] Counters counters() const;

    /// The one that new connections get. Empty without TLS.
    [[nodiscard]] std::optional<CertificateFacts> certificate() const;

    /// Reads the certificate and key again, on the caller's thread. After a failure the old ones stay in use.
    Result<CertificateFacts> reload_certificate();

private:
    class Loop;

    explicit Server(std::unique_ptr<Loop> loop);

    std::unique_ptr<Loop> loop_;
};

} // namespace wildkeep::net
