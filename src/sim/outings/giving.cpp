#include "sim/outings/giving.hpp"

#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Hand& hand) {
    if (world.saving_paused) {
        return cannot_save(world);
    }
    auto* recipient = world.entities.find<Character>(hand.to);
    if (recipient == nullptr || recipient == &character || recipient->place.space != character.place.space) {
        return refuse(*world.catalog, Code::not_found, {scenery_phrases, "no_recipient"});
    }
    if (const Result<> near = check_reach(world, character.place, recipient->place, recipient->name); !near) {
        return std::unexpected{near.error()};
    }
    const Result<Portion> portion = find_portion(world, character.pack, hand.stack, hand.quantity);
    if (!portion) {
        return std::unexpected{portion.error()};
    }
    const std::string what = describe_stack(*world.catalog, portion->sample);
    if (room_for(world, *recipient, portion->sample) < portion->sample.quantity) {
        return refuse(*world.catalog, Code::pack_full, {scenery_phrases, "their_pack_full"}, recipient->name, what);
    }
    hand_over(world, character, *recipient, *portion, {Cause::hand, character.name});
    notify(world, recipient->id, {scenery_phrases, "given"}, character.name, what);
    return done(world, {scenery_phrases, "gave"}, what, recipient->name);
}

} // namespace wildkeep::sim
