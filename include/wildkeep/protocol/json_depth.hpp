// Copying and printing a JSON tree recurse, so the depth of one from outside is checked first.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>

namespace wildkeep::protocol {

/// It looks no deeper than it must.
inline bool nests_deeper_than(const nlohmann::json& json, int levels) {
    return json.is_structured() && (levels == 0 || std::ranges::any_of(json, [&](const nlohmann::json& part) {
                                        return nests_deeper_than(part, levels - 1);
                                    }));
}

} // namespace wildkeep::protocol
