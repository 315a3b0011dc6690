// The bank is one of a character's storages, which any banker opens.
#include "sim/economy/economy.hpp"
#include "sim/items/inventory.hpp"
#include "wildkeep/catalog/phrases/economy.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::sim {

namespace {

Result<> visit_bank(World& world, const Character& character) {
    const Npc* banker = TRY(npc_at_hand(world, character, std::nullopt, is_a_banker, {economy_phrases, "bank_none"}));
    show_panel(world, character.id, Panel::bank, banker->id);
    return {};
}

} // namespace

Outcome perform(World& world, Character& character, const action::Bank& /*bank*/) {
    const Catalog& catalog = *world.catalog;
    TRY(visit_bank(world, character));
    const std::vector<const Stack*> stacks = usable(catalog, stored_in(character, bank_storage));
    Prose listing;
    listing.add(phrase(catalog, {economy_phrases, "bank_holds"}, stacks.size(), catalog.rules.player.bank_size));
    for (const Stack* stack : stacks) {
        listing.add("\n  ").add(describe_stack(catalog, *stack), Style::item,
                                fmt::format("withdraw #{}", std::to_underlying(stack->id)));
    }
    return Done::saying(plain_prose(std::move(listing)));
}

Outcome perform(World& world, Character& character, const action::BankDeposit& deposit) {
    const Catalog& catalog = *world.catalog;
    TRY(check_can_save(world));
    TRY(visit_bank(world, character));
    const Stack goods = TRY(find_portion(world, character.pack, deposit.stack, deposit.quantity)).sample;
    const std::string what = describe_stack(catalog, goods);
    if (room_in(catalog, stored_in(character, bank_storage), catalog.rules.player.bank_size, goods) < goods.quantity) {
        return refuse(catalog, Code::pack_full, {economy_phrases, "bank_full"}, what);
    }
    TRY(move_item(world, {character.id}, {character.id, bank_storage}, goods.id, goods.quantity, character.id,
                  {Cause::bank, character.name}));
    return done(world, {economy_phrases, "bank_deposited"}, what);
}

Outcome perform(World& world, Character& character, const action::BankWithdrawal& withdrawal) {
    TRY(check_can_save(world));
    TRY(visit_bank(world, character));
    const Stack moved = TRY(move_item(world, {character.id, bank_storage}, {character.id}, withdrawal.stack,
                                      withdrawal.quantity, character.id, {Cause::bank, character.name}));
    return done(world, {economy_phrases, "bank_withdrew"}, describe_stack(*world.catalog, moved));
}

} // namespace wildkeep::sim
