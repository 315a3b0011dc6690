#include "wildkeep/net/admission.hpp"

#include <utility>

namespace wildkeep::net {

ConnectionLimiter::ConnectionLimiter(const Limits& limits)
    : most_in_all_(limits.connections), most_for_one_(limits.connections_per_address) {}

Result<> ConnectionLimiter::admit(const Share& share) {
    if (is_full()) {
        return fail(Code::unavailable, "The server is full: its limit is {} connections.", most_in_all_);
    }
    Result<> taken = take(share);
    open_ += taken ? 1 : 0;
    return taken;
}

void ConnectionLimiter::release(const Share& share) {
    --open_;
    give_back(share);
}

Result<> ConnectionLimiter::transfer(Share& share, Share to) {
    if (to == share) {
        return {};
    }
    Result<> taken = take(to);
    if (taken) {
        give_back(std::exchange(share, std::move(to)));
    }
    return taken;
}

Result<> ConnectionLimiter::take(const Share& share) {
    if (share.empty()) {
        return {};
    }
    int& from_there = by_network_[share];
    if (from_there >= most_for_one_) {
        return fail(Code::rate_limited, "{} has reached the limit of {} connections from one address.", share,
                    most_for_one_);
    }
    ++from_there;
    return {};
}

void ConnectionLimiter::give_back(const Share& share) {
    if (!share.empty() && --by_network_[share] == 0) {
        by_network_.erase(share);
    }
}

} // namespace wildkeep::net
