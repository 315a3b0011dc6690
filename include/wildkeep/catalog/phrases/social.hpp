// What the server says to players about chat, trades and following each other.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto social_phrases = std::to_array<Phrase>({
    {"chat_line", "[{0}] {1}: {2}"},
    {"chat_post", "[{0}] {1}"},
    {"chat_tells", "{0} tells you: {1}"},
    {"chat_told", "You tell {0}: {1}"},
    {"chat_emote", "* {0} {1}"},
    {"chat_staff", "[staff] {0}"},
    {"chat_no_reply", "Nobody has told you anything yet."},
    {"chat_ignoring", "You ignore {0}, so you would hear no answer."},
    {"chat_no_channel", "You are in no channel \"{0}\". Yours are: {1}."},
    {"chat_silenced", "You have turned the channel {0} off."},
    {"chat_listening", "You hear the channel {0}."},
    {"chat_busy", "The channel {0} is too busy. Try again in a moment."},
    {"trade_asked", "You ask {0} to trade."},
    {"trade_request", "{0} wants to trade with you."},
    {"trade_ask_later", "You can ask {0} again in {1} s."},
    {"trade_declined", "{0} does not want to trade."},
    {"trade_busy", "{0} is in another trade."},
    {"trade_already", "You are in a trade already."},
    {"trade_begun", "You are trading with {0}."},
    {"trade_none", "You are in no trade."},
    {"trade_terms", "You offer {0}. {1} offers {2}."},
    {"trade_nothing", "nothing"},
    {"trade_holding", "{0} (holding {1})"},
    {"trade_not_offered", "That is not in your offer."},
    {"trade_changed", "The offer has changed. Look at it again before you accept."},
    {"trade_accepted", "You accept, and wait for {0}."},
    {"trade_they_accept", "{0} accepts."},
    {"trade_done", "The trade is done: you give {0}, and get {1}."},
    {"trade_cancelled", "The trade is cancelled."},
    {"follow_begun", "You follow {0}."},
    {"follow_lost", "You have lost whom you were following."},
    {"flee_calm", "You are in no fight."},
    {"flee_cornered", "There is nowhere to run."},
    {"flee_begun", "You flee!"},
    {"recall_off", "There is no recalling in this world."},
    {"recall_fighting", "You cannot recall in a fight."},
    {"recalled", "You are back where all journeys start."},
    {"consider_friendly", "{0} is no enemy of yours."},
    {"consider_easy", "{0} would be easy."},
    {"consider_even", "{0} would be a fair fight."},
    {"consider_hard", "{0} would be dangerous."},
    {"consider_deadly", "{0} would kill you."},
    {"nothing_to_wear", "You carry nothing more to wear."},
    {"nothing_to_repeat", "There is no command to repeat."},
    {"help_topics", "For more, ask for help on a topic or a command, or for \"help all\"."},
    {"party_apart",
     "{0} is in another run of this dungeon. To be together, whoever does not lead must leave it and come in again."},
});

} // namespace wildkeep
