// HTTP and WebSocket connections on a thread of their own, which swaps one batch each way with the tick.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/net/address.hpp"
#include "wildkeep/net/admission.hpp"
#include "wildkeep/net/http.hpp"
#include "wildkeep/net/limits.hpp"
#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/request.hpp"

#include <memory>
#include <variant>
#include <vector>

namespace wildkeep::net {

struct Opened {
    Origin origin;
};

struct Closed {};

/// A WebSocket gives one Opened, then its requests in order, then one Closed, whichever side ends it.
struct Arrival {
    ConnectionId connection{};
    std::variant<Opened, protocol::Request, Closed> what;
};

/// Every call comes from one thread, which is not the net thread.
class Server {
public:
    /// Takes the port, and raises the process's limit on open files to fit `limits`. Clients wait until `start`.
    /// `handler` outlives the server.
    static Result<std::unique_ptr<Server>> listen(const Address& address, Limits limits, HttpHandler& handler);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// Sends what is queued and closes every connection, waiting at most `Limits::close_time`.
    ~Server();

    /// Numeric, and with the port that the system picked.
    [[nodiscard]] const Address& address() const;

    void start();

    /// All that has come in since the last call.
    std::vector<Arrival> take_arrivals();

    /// Each delivery leaves in one write. One for a connection that has gone is dropped.
    void send(std::vector<protocol::Delivery> deliveries);

private:
    class Loop;

    explicit Server(std::unique_ptr<Loop> loop);

    std::unique_ptr<Loop> loop_;
};

} // namespace wildkeep::net
