#include "wildkeep/net/admission.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <span>

namespace wildkeep::net {

namespace {

std::string text_of(int family, const void* address) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(family, address, text.data(), text.size());
    return text.data();
}

} // namespace

Origin origin_of(const std::string& address) {
    const std::string unscoped = address.substr(0, address.find('%'));
    in6_addr six{};
    if (inet_pton(AF_INET6, unscoped.c_str(), &six) != 1) {
        return {.address = address, .network = address, .loopback = address.starts_with("127.")};
    }
    const std::span bytes{six.s6_addr};
    if (IN6_IS_ADDR_V4MAPPED(&six)) {
        return origin_of(text_of(AF_INET, bytes.last<4>().data()));
    }
    const bool loopback = IN6_IS_ADDR_LOOPBACK(&six);
    std::ranges::fill(bytes.last<8>(), 0);
    return {.address = unscoped, .network = text_of(AF_INET6, &six) + "/64", .loopback = loopback};
}

Admission::Admission(const Limits& limits)
    : most_in_all_(limits.connections), most_for_one_(limits.connections_per_address) {}

Result<> Admission::admit(const Origin& origin) {
    if (open_ >= most_in_all_) {
        return fail(Code::unavailable, "The server is full: its limit is {} connections.", most_in_all_);
    }
    if (!origin.loopback) {
        int& from_there = by_network_[origin.network];
        if (from_there >= most_for_one_) {
            return fail(Code::rate_limited, "{} has reached the limit of {} connections from one address.",
                        origin.network, most_for_one_);
        }
        ++from_there;
    }
    ++open_;
    return {};
}

void Admission::release(const Origin& origin) {
    --open_;
    if (!origin.loopback && --by_network_[origin.network] == 0) {
        by_network_.erase(origin.network);
    }
}

} // namespace wildkeep::net
