// What the server says to players about their lost and found, and about those whom they want nothing from.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto belongings_phrases = std::to_array<Phrase>({
    {"lost_returned", "Now in your lost and found: {0}. Type \"reclaim all\" to take it."},
    {"lost_waiting", "Your lost and found holds: {0}. Type \"reclaim all\" to take it."},
    {"lost_lacks", "Your lost and found holds no \"{0}\"."},
    {"lost_empty", "Your lost and found is empty."},
    {"lost_full",
     "You have {0} stacks in containers and in your lost and found, which is the limit. Take some back first."},
    {"reclaimed", "You reclaim {0}."},
    {"not_empty", "{0} is not empty."},
    {"no_room", "{0} has no room for that."},
    {"and_more", "{0} and {1} more"},
    {"too_much_litter", "You have {0} piles lying about, which is the limit. Pick some up, or wait for them to decay."},
    {"gift_from_stranger", "{0} has half a pack full, and takes more only from their party."},
    {"item_dormant", "The world no longer has {0}, so yours is put aside until it does."},
    {"ignoring", "You ignore {0}."},
    {"not_ignoring", "You do not ignore {0}."},
    {"ignoring_nobody", "You ignore nobody."},
    {"ignoring_too_many", "You can ignore at most {0} players."},
    {"ignore_bad_name", "That is no other player's name."},
    {"ignored_by", "{0} wants nothing from you."},
});

} // namespace wildkeep
