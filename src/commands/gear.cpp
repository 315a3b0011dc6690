// What any player can type to wear items.
#include "wildkeep/catalog/phrases/gear.hpp"
#include "commands/naming.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::commands {

namespace {

/// Of two swords, `equip` means the one in the pack and `unequip` the one in the hand.
Result<NamedStack> gear_called(const Call& call, bool worn) {
    const std::vector<Stack>& pack = call.character().pack;
    std::vector<Stack> likely = pack;
    std::erase_if(
        likely, [&](const Stack& stack) { return stack.worn != worn || slot_of(*call.world.catalog, stack).empty(); });
    const Result<NamedStack> named = stack_called(call, likely, true);
    return named ? named : stack_called(call, pack, true);
}

bool means_all(const Call& call) {
    return lower_case(call.arguments.rest(0)) == "all";
}

/// For each empty slot, the first thing that goes there and that the character may wear.
Result<Effect> equip_all(const Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const auto worn = to_vector<std::string_view>(worn_by(catalog, call.character()),
                                                  [&](const Stack* stack) { return slot_of(catalog, *stack); });
    Plan plan{.keeps_going = true};
    std::set<std::string_view> taken{worn.begin(), worn.end()};
    taken.insert("");
    for (const Stack* stack : usable(catalog, call.character().pack)) {
        if (!taken.contains(slot_of(catalog, *stack)) && may_wear(catalog, call.character(), *stack)) {
            taken.insert(slot_of(catalog, *stack));
            plan.steps.emplace_back(action::Equip{stack->id});
        }
    }
    return plan.steps.empty() ? refuse(catalog, Code::not_found, {social_phrases, "nothing_to_wear"})
                              : Result<Effect>{plan};
}

Result<Effect> equip_item(Call& call) {
    if (means_all(call)) {
        return equip_all(call);
    }
    const NamedStack stack = TRY(gear_called(call, false));
    return call.intent(action::Equip{stack.id});
}

Result<Effect> unequip_item(Call& call) {
    if (const std::vector<const Stack*> worn = worn_by(*call.world.catalog, call.character()); means_all(call)) {
        const auto take_off = [](const Stack* stack) { return action::Unequip{stack->id}; };
        return worn.empty() ? refuse(*call.world.catalog, Code::not_found, {gear_phrases, "nothing_equipped"})
                            : Result<Effect>{Plan{.steps = to_vector<Action>(worn, take_off), .keeps_going = true}};
    }
    const NamedStack stack = TRY(gear_called(call, true));
    return call.intent(action::Unequip{stack.id});
}

Result<Effect> list_equipment(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const Character& self = call.character();
    const std::vector<const Stack*> worn = worn_by(catalog, self);
    std::vector<std::string> lines{worn.empty() ? phrase(catalog, {gear_phrases, "nothing_equipped"})
                                                : phrase(catalog, {gear_phrases, "your_equipment"})};
    for (const Stack* stack : worn) {
        const std::string bonuses = describe_bonuses(catalog, *stack);
        lines.push_back(fmt::format("  {}{}{}", item_name(catalog, *stack), bonuses.empty() ? "" : ": ", bonuses));
    }
    const Stats stats = stats_of(catalog, self);
    const Dice& dice = catalog.rules.player.damage;
    lines.push_back(phrase(catalog, {gear_phrases, "your_stats"}, self.health, self.max_health, stats.armour,
                           stats.poise, stats.damage(dice.min()), stats.damage(dice.max())));
    return join_lines(std::move(lines));
}

} // namespace

void add_gear_commands(Table& table) {
    table.add({"equip",
               "NAME...",
               Role::player,
               Needs::character,
               "Wears or wields an item in your pack, or all that fits.",
               equip_item,
               {"wear", "wield"}});
    table.add(
        {"unequip", "NAME...", Role::player, Needs::character, "Takes off an item, or all.", unequip_item, {"remove"}});
    table.add({"equipment",
               "",
               Role::player,
               Needs::character,
               "Lists what you wear, and your stats.",
               list_equipment,
               {"eq"}});
}

} // namespace wildkeep::commands
