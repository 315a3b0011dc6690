// Handing items from one player to another.
#include "sim/item_actions/item_actions.hpp"

#include "sim/items/inventory.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Give& give) {
    TRY(check_can_save(world));
    auto* recipient = world.entities.find<Character>(give.to);
    if (recipient == nullptr || recipient == &character || recipient->place.space != character.place.space) {
        return refuse(*world.catalog, Code::not_found, {scenery_phrases, "no_recipient"});
    }
    TRY(check_reach(world, character.place, recipient->place, recipient->name));
    const Catalog& catalog = *world.catalog;
    if (ignores(*recipient, character.name)) {
        return refuse(catalog, Code::forbidden, {belongings_phrases, "ignored_by"}, recipient->name);
    }
    Transaction transaction{world};
    const std::ptrdiff_t stacks_before = std::ssize(usable(catalog, recipient->pack));
    const Stack given = TRY(move_item(world, {character.id}, {recipient->id}, give.stack, give.quantity, character.id,
                                      {Cause::give, character.name}));
    // Or anyone could fill another's pack with junk.
    const std::ptrdiff_t most_from_strangers =
        std::max<std::ptrdiff_t>(stacks_before, catalog.rules.player.pack_size / 2);
    if (std::ssize(usable(catalog, recipient->pack)) > most_from_strangers &&
        !same_party(world, character.id, recipient->id)) {
        return refuse(catalog, Code::pack_full, {belongings_phrases, "gift_from_stranger"}, recipient->name);
    }
    transaction.commit();
    const std::string what = describe_stack(catalog, given);
    notify(world, recipient->id, {scenery_phrases, "given"}, character.name, what);
    return done(world, {scenery_phrases, "gave"}, what, recipient->name);
}

} // namespace wildkeep::sim
