// HOST[:PORT], as it stands in a URL, a Host header, a proxy's header or a flag.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wildkeep::net {

struct Authority {
    std::string host; ///< Not empty, and without brackets.
    std::optional<std::uint16_t> port;
};

std::optional<Authority> parse_authority(std::string_view text);

} // namespace wildkeep::net
