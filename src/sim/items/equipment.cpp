#include "sim/items/equipment.hpp"

#include "sim/actors/actors.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/catalog/phrases/gear.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::sim {

namespace {

Result<Stack*> stack_to_wear(World& world, Character& character, ItemId id) {
    const Portion portion = TRY(find_portion(world, character.pack, id, std::nullopt));
    TRY(check_can_save(world));
    return &character.pack[portion.index];
}

} // namespace

Outcome perform(World& world, Character& character, const action::Equip& equip) {
    Stack* found = TRY(stack_to_wear(world, character, equip.stack));
    const Catalog& catalog = *world.catalog;
    Stack& stack = *found;
    const std::string name{item_name(catalog, stack)};
    const std::string_view slot = slot_of(catalog, stack);
    if (slot.empty()) {
        return refuse(catalog, Code::forbidden, {gear_phrases, "cannot_equip"}, sentence(name));
    }
    if (stack.worn) {
        return done(world, {gear_phrases, "already_equipped"}, sentence(name));
    }
    if (!may_wear(catalog, character, stack)) {
        return refuse(catalog, Code::forbidden, {rules_phrases, "unfit_to_wear"}, name,
                      describe_requirements(catalog, stack));
    }
    Done equipped = done(world, {gear_phrases, "equipped"}, name);
    for (Stack& other : character.pack) {
        if (other.worn && slot_of(catalog, other) == slot) {
            other.worn = false;
            equipped = done(world, {gear_phrases, "equipped_instead"}, name, item_name(catalog, other));
        }
    }
    stack.worn = true;
    pack_changed(world, character);
    return equipped;
}

Outcome perform(World& world, Character& character, const action::Unequip& unequip) {
    Stack* found = TRY(stack_to_wear(world, character, unequip.stack));
    const std::string name{item_name(*world.catalog, *found)};
    if (!std::exchange(found->worn, false)) {
        return refuse(*world.catalog, Code::bad_request, {gear_phrases, "not_equipped"}, sentence(name));
    }
    pack_changed(world, character);
    return done(world, {gear_phrases, "unequipped"}, name);
}

void fit_gear(World& world, Character& character) {
    const Catalog& catalog = *world.catalog;
    std::array<bool, slot_names.size()> taken{};
    for (Stack& stack : character.pack) {
        // A dormant stack keeps its flag, and is worn again when its template is back, if its slot is still free.
        if (!stack.worn || catalog.items.find(stack.item) == nullptr) {
            continue;
        }
        const Wearable* wearable = catalog.gear->wearable(stack.item);
        if (wearable == nullptr || !suits_class_and_level(character, wearable->requirements) ||
            std::exchange(taken.at(*wearable->slot), true)) {
            stack.worn = false;
            world.entities.note(character, Change::pack);
            world.save(character);
            notify(world, character.id, {gear_phrases, "no_longer_fits"}, item_name(catalog, stack));
        }
    }
}

} // namespace wildkeep::sim

wildkeep::Outcome wildkeep::script_api::set_worn(World& world, EntityId character, ItemId stack, bool worn) {
    auto* wearer = world.entities.find<Character>(character);
    if (wearer == nullptr) {
        return sim::no_such("player", character);
    }
    return worn ? sim::perform(world, *wearer, action::Equip{stack})
                : sim::perform(world, *wearer, action::Unequip{stack});
}
