#include "wildkeep/core/failure.hpp"

#include <array>

namespace wildkeep {

std::string_view name_of(Code code) {
    static constexpr std::array names{"bad_request", "unauthorized", "forbidden",   "not_found",
                                      "too_far",     "pack_full",    "unreachable", "rate_limited",
                                      "unavailable", "name_taken",   "locked"};
    static_assert(names.size() == std::to_underlying(Code::locked) + 1);
    return names.at(std::to_underlying(code));
}

} // namespace wildkeep
