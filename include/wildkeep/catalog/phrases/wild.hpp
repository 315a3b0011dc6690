// What the server says to players about the wilderness.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr std::array wild_phrases{
    Phrase{"world_edge", "The world ends here, and you can go no further that way."},
};

} // namespace wildkeep
