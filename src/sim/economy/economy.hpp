// Shops, crafting and the bank.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/dealings.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Wares& wares);
Outcome perform(World& world, Character& character, const action::Buy& buy);
Outcome perform(World& world, Character& character, const action::Sell& sell);
Outcome perform(World& world, Character& character, const action::BuyBack& buy_back);

Outcome perform(World& world, Character& character, const action::Recipes& recipes);
Outcome perform(World& world, Character& character, const action::Craft& craft);

Outcome perform(World& world, Character& character, const action::Bank& bank);
Outcome perform(World& world, Character& character, const action::BankDeposit& deposit);
Outcome perform(World& world, Character& character, const action::BankWithdrawal& withdrawal);

using NpcFilter = bool (*)(const World&, const Body&);

/// That NPC, or the nearest, if it suits and the character can deal with it.
Result<const Npc*> npc_at_hand(const World& world, const Character& character, std::optional<EntityId> id,
                               NpcFilter suits, PhraseKey<0> if_none);

} // namespace wildkeep::sim
