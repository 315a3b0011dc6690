// What any player can type to handle items.
#include "commands/naming.hpp"

namespace wildkeep::commands {

namespace {

Result<Effect> inventory(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const std::vector<const Stack*> pack = usable(catalog, call.character().pack);
    std::vector<std::string> lines{phrase(catalog, "pack_holds", pack.size(), catalog.rules.player.pack_size)};
    for (const Stack* stack : pack) {
        lines.push_back("  " + describe_stack(catalog, *stack));
    }
    return join_lines(std::move(lines));
}

Result<Effect> get(Call& call) {
    if (!call.arguments.has(0)) {
        return call.intent(action::Pickup{});
    }
    return effect_of(nearest_called(call, EntityKind::drop, call.arguments.rest(0)),
                     [&](EntityId target) { return call.intent(action::Pickup{target}); });
}

Result<Effect> drop(Call& call) {
    return effect_of(stack_called(call, call.character().pack, true),
                     [&](const NamedStack& stack) { return call.intent(action::Drop{stack.id, stack.quantity}); });
}

Result<Effect> use(Call& call) {
    return effect_of(stack_called(call, call.character().pack, true),
                     [&](const NamedStack& stack) { return call.intent(action::Use{stack.id}); });
}

Result<Effect> transfer(Call& call, bool into_container) {
    const GroundDrop* container = nearest_container(call.world, call.character());
    if (container == nullptr) {
        return refuse(*call.world.catalog, Code::not_found, "no_container");
    }
    const std::vector<Stack>& source = into_container ? call.character().pack : container->stack.contents;
    return effect_of(stack_called(call, source, into_container), [&](const NamedStack& stack) {
        return call.intent(action::Transfer{container->id, stack.id, stack.quantity, into_container});
    });
}

} // namespace

void add_item_commands(Table& table) {
    table.add({"inventory", "", Role::player, Needs::character, "Lists your pack.", inventory, {"i", "inv"}});
    table.add(
        {"get", "[NAME...]", Role::player, Needs::character, "Picks up that item, or the nearest.", get, {"take"}});
    table.add({"drop", "[N] NAME...", Role::player, Needs::character, "Drops a stack, or N of it.", drop});
    table.add({"use", "NAME...", Role::player, Needs::character, "Uses an item in your pack.", use});
    table.add({"loot", "[N] NAME...", Role::player, Needs::character, "Takes from the nearest container.",
               [](Call& call) { return transfer(call, false); }});
    table.add({"put", "[N] NAME...", Role::player, Needs::character, "Puts into the nearest container.",
               [](Call& call) { return transfer(call, true); }});
}

} // namespace wildkeep::commands
