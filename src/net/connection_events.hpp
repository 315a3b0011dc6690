// What the server and the tick are told of a connection, whatever it speaks: one Opened, its requests, and one Closed.
#pragma once

#include "net/connection.hpp"
#include "net/wire.hpp"

#include <boost/asio/post.hpp>

#include <memory>
#include <utility>

namespace wildkeep::net {

class ConnectionEvents {
public:
    ConnectionEvents(AcceptedSocket& accepted, Surroundings& surroundings)
        : surroundings_(&surroundings), id_(accepted.id), counted_as_(std::move(accepted.share)) {}

    [[nodiscard]] ConnectionId id() const { return id_; }

    /// Whether the tick has been told Opened, and not yet Closed.
    [[nodiscard]] bool is_announced() const { return announced_in_ != nullptr; }

    /// Has the connection count against the limits of `client`.
    Result<> count_as(const Origin& client) {
        return surroundings_->admission.transfer(counted_as_, ConnectionLimiter::share_of(client));
    }

    void announce(Opened opened) {
        announced_in_ = opened.text ? &surroundings_->tally.telnets : &surroundings_->tally.websockets;
        announced_in_->add();
        surroundings_->inbox.add({id_, std::move(opened)});
    }

    /// False if the connection must now pause until the tick has taken its requests.
    bool pass_on(protocol::Request request) {
        return surroundings_->inbox.add_request(id_, std::move(request), share_,
                                                surroundings_->limits.waiting_requests);
    }

    void announce_end() {
        if (Count* count = std::exchange(announced_in_, nullptr)) {
            count->take_one();
            surroundings_->inbox.add({id_, Closed{}});
        }
    }

    /// Closes the socket, and has the server forget the connection, which is `owner`. Call it once.
    void end(Wire& wire, std::shared_ptr<Connection> owner) {
        announce_end();
        beast_close_socket(wire);
        asio::post(wire.get_executor(), [this, kept = std::move(owner)] { surroundings_->forget(id_, counted_as_); });
    }

private:
    Surroundings* surroundings_;
    ConnectionId id_;
    ConnectionLimiter::Share counted_as_;
    Inbox::Share share_;
    Count* announced_in_ = nullptr;
};

} // namespace wildkeep::net
