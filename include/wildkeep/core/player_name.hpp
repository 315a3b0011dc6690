// The form of an account's name, which is also its character's.
#pragma once

#include "wildkeep/core/text.hpp"

namespace wildkeep {

inline constexpr std::size_t longest_name = 32;

/// ASCII alone, so that no name can pass for another.
inline bool is_player_name(std::string_view name) {
    return !name.empty() && name.size() <= longest_name &&
           lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

} // namespace wildkeep
