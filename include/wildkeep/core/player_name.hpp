// The form of an account's name, which is also its character's.
#pragma once

#include "wildkeep/core/text.hpp"

namespace wildkeep {

inline constexpr std::size_t longest_name = 32;

/// A guest's name is this and a number. No registered name starts with it, in any case, or has a guest's in it.
inline constexpr std::string_view guest_prefix = "guest-";

/// ASCII alone, so that no name can pass for another.
inline bool is_player_name(std::string_view name) {
    return !name.empty() && name.size() <= longest_name &&
           lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

/// The parts of `text` that are guests' names, with no letter or digit beside them. Prose is passed over, which is any
/// text with a space in it. In JSON, that goes for each string by itself.
std::vector<std::string_view> guests_named_in(std::string_view text);

/// A guest's name, and the one that it takes.
struct NameChange {
    std::string from;
    std::string to;

    /// Changes what `guests_named_in` finds. No name needs escaping in JSON.
    [[nodiscard]] std::string in(std::string_view text) const;
};

} // namespace wildkeep
