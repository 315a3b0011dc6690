// Counts open connections, in all and by where they come from, to decide whether one more may come in.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/net/limits.hpp"

#include <map>
#include <string>

namespace wildkeep::net {

struct Origin {
    std::string address; ///< Without the port.
    std::string network; ///< What one household has: an IPv4 address, or the first 64 bits of an IPv6 one.
    bool loopback = false;
};

/// Takes a numeric address. An IPv4 client of an IPv6 socket comes out as IPv4.
Origin origin_of(const std::string& address);

class Admission {
public:
    explicit Admission(const Limits& limits);

    /// Counts the connection, or says why there is no room for it.
    Result<> admit(const Origin& origin);
    void release(const Origin& origin);

private:
    int most_in_all_;
    int most_for_one_;
    int open_ = 0;
    std::map<std::string, int> by_network_;
};

} // namespace wildkeep::net
