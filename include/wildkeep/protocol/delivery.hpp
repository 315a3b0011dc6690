// What one tick has for one connection.
#pragma once

#include "wildkeep/core/ids.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wildkeep::protocol {

struct Delivery {
    ConnectionId connection{};
    std::vector<std::string> messages; ///< Encoded, and to be sent in this order.
    /// Close once they are sent, giving this short reason. The host has already forgotten the connection.
    std::optional<std::string> close;
};

} // namespace wildkeep::protocol
