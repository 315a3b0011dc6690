// Copying and printing a JSON tree recurse, so the depth of one from outside is checked first.
#pragma once

#include <algorithm>

namespace wildkeep::protocol {

/// It looks no deeper than it must. `Json` is nlohmann's, whose header is too slow to include here.
template <typename Json>
bool nests_deeper_than(const Json& json, int levels) {
    return json.is_structured() && (levels == 0 || std::ranges::any_of(json, [&](const Json& part) {
                                        return nests_deeper_than(part, levels - 1);
                                    }));
}

} // namespace wildkeep::protocol
