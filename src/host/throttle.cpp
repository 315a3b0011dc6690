#include "host/throttle.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <array>

namespace wildkeep::host {

std::string network_of(const std::string& address) {
    std::array<unsigned char, sizeof(in6_addr)> bytes{};
    // A link-local address ends with its interface, as in "%eth0".
    if (inet_pton(AF_INET6, address.substr(0, address.find('%')).c_str(), bytes.data()) != 1) {
        return address;
    }
    std::fill(bytes.begin() + bytes.size() / 2, bytes.end(), 0);
    std::array<char, INET6_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET6, bytes.data(), text.data(), text.size());
}

} // namespace wildkeep::host
