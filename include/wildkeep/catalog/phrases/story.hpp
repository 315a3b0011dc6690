// What the server says to players about dialogues and quests.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto story_phrases = std::to_array<Phrase>({
    {"talk_nobody", "There is nobody near to talk to."},
    {"talk_too_far", "{0} is too far away."},
    {"talk_silent", "{0} has nothing to say to you."},
    {"talk_greeting", "What can I do for you?"},
    {"talk_thanks", "Thank you."},
    {"talk_ended", "You take your leave."},
    {"talk_busy", "{0} is in the middle of a talk."},
    {"talk_how", "Answer with a number."},
    {"looks_talkative", "You can talk to them."},
    {"choice_gone", "That choice is no longer on offer."},
    {"choice_none", "Nobody is waiting for your answer."},
    {"choice_range", "Choose from 1 to {0}."},
    {"choice_shop", "Show me your wares."},
    {"choice_bank", "Show me my bank."},
    {"choice_quest", "Quest: {0}"},
    {"choice_finish", "Hand in: {0}"},
    {"choice_accept", "I will do it."},
    {"choice_decline", "Not now."},
    {"objective_kill", "Kill {0}"},
    {"objective_collect", "Collect {0}"},
    {"objective_reach", "Go to {0}"},
    {"objective_talk", "Talk to {0}"},
    {"objective_craft", "Craft {0}"},
    {"quest_started", "Quest begun: {0}."},
    {"quest_progress", "{0}: {1}"},
    {"quest_return", "Return to {0}."},
    {"quest_finished", "Quest finished: {0}."},
    {"quest_reward", "Reward: {0}."},
    {"quest_experience", "{0} experience"},
    {"quest_abandoned", "You give up {0}."},
    {"quest_unavailable", "You cannot take on {0} now."},
    {"quest_not_ready", "{0} is not ready to be handed in."},
    {"quest_not_active", "You are on no quest \"{0}\"."},
    {"quest_too_many", "You can be on at most {0} quests. Finish or abandon one."},
    {"quest_none", "You are on no quest. Talk to those marked with ! to find one."},
    {"quest_done_list", "Finished: {0}."},
    {"story_received", "You receive {0}."},
    {"story_handed_over", "You hand over {0}."},
});

} // namespace wildkeep
