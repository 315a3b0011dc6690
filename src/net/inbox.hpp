// The batch that the net thread fills and the tick takes: the only state that both touch.
#pragma once

#include "wildkeep/net/server.hpp"

#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

namespace wildkeep::net {

class Inbox {
public:
    /// How much of the present batch is one connection's.
    struct Share {
        std::uint64_t batch = 0;
        int requests = 0;
    };

    struct Batch {
        std::vector<Arrival> arrivals;
        std::vector<ConnectionId> paused; ///< These are not read until they are told to resume.
    };

    void add(Arrival arrival) {
        const std::scoped_lock lock{mutex_};
        batch_.arrivals.push_back(std::move(arrival));
    }

    /// False if this request fills the connection's share, so that it must pause.
    bool add_request(ConnectionId connection, protocol::Request request, Share& share, int limit) {
        const std::scoped_lock lock{mutex_};
        batch_.arrivals.push_back({connection, std::move(request)});
        if (share.batch != number_) {
            share = {.batch = number_};
        }
        if (++share.requests < limit) {
            return true;
        }
        batch_.paused.push_back(connection);
        return false;
    }

    Batch take() {
        const std::scoped_lock lock{mutex_};
        ++number_;
        return std::exchange(batch_, {});
    }

private:
    std::mutex mutex_;
    Batch batch_;
    std::uint64_t number_ = 0;
};

} // namespace wildkeep::net
