// Counts open connections, in all and by where they come from, to decide whether one more may come in.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/net/limits.hpp"
#include "wildkeep/net/origin.hpp"

#include <map>
#include <string>

namespace wildkeep::net {

class ConnectionLimiter {
public:
    /// The network that a connection is counted against. Empty if it counts only towards the total.
    using Share = std::string;

    static Share share_of(const Origin& origin) { return origin.loopback ? Share{} : origin.network; }

    explicit ConnectionLimiter(const Limits& limits);

    /// Counts the connection, or says why there is no room for it.
    Result<> admit(const Share& share);
    void release(const Share& share);

    /// Counts a proxy's connection against the client that now uses it, unless that has no room.
    Result<> transfer(Share& share, Share to);

    [[nodiscard]] bool is_full() const { return open_ >= most_in_all_; }

private:
    Result<> take(const Share& share);
    void give_back(const Share& share);

    int most_in_all_;
    int most_for_one_;
    int open_ = 0;
    std::map<Share, int> by_network_;
};

} // namespace wildkeep::net
