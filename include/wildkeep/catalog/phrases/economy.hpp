// What the server says to players about shops, crafting, the bank and bags.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto economy_phrases = std::to_array<Phrase>({
    {"shop_none", "There is no shop near you."},
    {"shop_title", "{0}. You have {1}."},
    {"shop_sells", "For sale:"},
    {"shop_buys", "Would buy from you, each for:"},
    {"shop_buy_back", "To buy back:"},
    {"shop_stock", "{0} left"},
    {"shop_lacks", "{0} sells no \"{1}\"."},
    {"shop_short", "{0} has only {1} of that left."},
    {"shop_price_changed", "The price is now {0}."},
    {"shop_too_dear", "That costs {0}, and you have {1}."},
    {"shop_too_much", "One deal is for at most {0}."},
    {"shop_unwanted", "{0} does not buy {1}."},
    {"shop_bought", "You buy {0} for {1}."},
    {"shop_sold", "You sell {0} for {1}."},
    {"shop_not_sold_here", "You have sold nothing like that here lately."},
    {"recipes_title", "You can craft:"},
    {"recipes_none", "You know no recipe."},
    {"recipe_station", "at {0}"},
    {"recipe_unknown", "You know no recipe \"{0}\"."},
    {"recipe_needs_station", "For that you must stand by the {0}."},
    {"recipe_lacks", "For that you need {0}."},
    {"crafted", "You make {0}."},
    {"bank_none", "There is no banker near you."},
    {"bank_holds", "Your bank holds {0} of {1} stacks."},
    {"bank_full", "Your bank has no room for {0}."},
    {"bank_lacks", "Your bank holds no \"{0}\"."},
    {"bank_deposited", "You deposit {0}."},
    {"bank_withdrew", "You withdraw {0}."},
    {"bag_none", "{0} is no bag."},
});

} // namespace wildkeep
