// What the server says to players about parties and dungeons.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto dungeon_phrases = std::to_array<Phrase>({
    {"instances_full", "{0} cannot be entered now: all {1} dungeon instances are in use. Try again in a few minutes."},
    {"instance_gone", "The dungeon that you were in has closed."},
    {"instance_not_yours", "That dungeon belongs to a party that you are no longer in."},
    {"room_cleared", "{0} is cleared."},
    {"party_no_player", "There is no such player in the world."},
    {"party_self", "You cannot do that to yourself."},
    {"party_leader_only", "Only {0}, who leads the party, can do that."},
    {"party_taken", "{0} is in a party already."},
    {"party_full", "A party has at most {0} members."},
    {"party_asked_already", "You have invited {0} already."},
    {"party_ask_later", "You can invite {0} again in {1} s."},
    {"party_invited", "You invite {0} to your party."},
    {"party_invitation", "{0} invites you to a party. Type \"join {0}\" to accept."},
    {"party_no_invitation", "You have no such invitation."},
    {"party_leave_first", "Leave your party first."},
    {"party_joined", "You join the party of {0}."},
    {"party_member_joined", "{0} joins the party."},
    {"party_declined", "You decline the invitation of {0}."},
    {"party_was_declined", "{0} declines your invitation."},
    {"party_none", "You are in no party."},
    {"party_not_member", "Your party has no such member."},
    {"party_left", "You leave the party."},
    {"party_member_left", "{0} leaves the party."},
    {"party_removed", "You remove {0} from the party."},
    {"party_was_removed", "You have been removed from the party."},
    {"party_ended", "The party has broken up."},
    {"party_members", "Your party, led by {0}:"},
    {"party_member_here", "{0}: health {1}/{2}, in {3}"},
    {"party_member_away", "{0}: away"},
    {"party_inviters", "You are invited by {0}."},
});

} // namespace wildkeep
