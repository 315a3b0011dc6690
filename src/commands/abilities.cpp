// The typed commands for abilities.
#include "commands/groups.hpp"
#include "commands/naming.hpp"
#include "wildkeep/catalog/phrases/combat.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/known_abilities.hpp"

namespace wildkeep::commands {

namespace {

/// A whole id or name wins over the start of one.
const Ability* ability_called(const Call& call, std::string_view text) {
    const std::string wanted = lower_case(text);
    const Ability* begun = nullptr;
    for (const KnownAbility& known : abilities_of(call.world, call.character())) {
        for (const std::string& name : {lower_case(known.ability->id.text()), lower_case(known.ability->name)}) {
            if (name == wanted) {
                return known.ability;
            }
            begun = begun == nullptr && !wanted.empty() && name.starts_with(wanted) ? known.ability : begun;
        }
    }
    return begun;
}

/// For one who names no target and is in no fight of their own making.
std::optional<EntityId> nearest_assailant(const Call& call, Length range) {
    const auto& fights = call.world.activity.fights;
    const Character& self = call.character();
    for (const Body* body : fights.contains(self.id) ? std::vector<const Body*>{} : in_sight(call)) {
        const auto fight = fights.find(body->id);
        if (fight != fights.end() && fight->second.target == self.id &&
            within(self.place.position, body->place.position, range)) {
            return body->id;
        }
    }
    return std::nullopt;
}

Result<Effect> cast_named_ability(Call& call) {
    const Arguments& arguments = call.arguments;
    // The name takes as many words as fit one, as in "fire pot rat", and the rest is the target.
    const Ability* ability = nullptr;
    std::size_t used = 0;
    for (std::string name; arguments.has(used); ++used) {
        name += fmt::format("{}{}", used > 0 ? " " : "", arguments.word(used));
        const Ability* longer = ability_called(call, name);
        if (longer == nullptr) {
            break;
        }
        ability = longer;
    }
    if (ability == nullptr) {
        return refuse(*call.world.catalog, Code::not_found, {combat_phrases, "no_such_ability"}, arguments.word(0));
    }
    const std::string id{ability->id.text()};
    const std::string whom = lower_case(arguments.rest(used));
    if (ability->aim != Aim::enemy &&
        (whom.empty() || whom == "me" || whom == "self" || whom == lower_case(call.character().name))) {
        return call.intent(action::Cast{.ability = id});
    }
    if (!arguments.has(used)) {
        return call.intent(action::Cast{.ability = id, .target = nearest_assailant(call, ability->range)});
    }
    if (const Result<Vec> point = position_argument(arguments, used); point && !arguments.has(used + 2)) {
        return call.intent(action::Cast{.ability = id, .point = *point});
    }
    const auto is_actor = [](const Body& body) { return Entities::as<Actor>(body) != nullptr; };
    const Body* target = TRY(body_called(call, arguments.rest(used), is_actor));
    return call.intent(action::Cast{.ability = id, .target = target->id});
}

Result<Effect> list_abilities(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    std::vector<std::string> lines;
    for (const auto& [ability, ready] : abilities_of(call.world, call.character())) {
        const std::string range = fmt::format("{:.3g}", to_metres(ability->range));
        lines.push_back(ready <= call.world.now()
                            ? phrase(catalog, {combat_phrases, "ability_ready"}, ability->name, ability->id, range)
                            : phrase(catalog, {combat_phrases, "ability_waiting"}, ability->name, ability->id, range,
                                     seconds_to_wait(call.world, ready)));
        for (const auto& [resource, amount] : ability->cost) {
            lines.back() += ", " + phrase(catalog, {rules_phrases, "ability_cost"},
                                          fmt::format("{} {}", amount, catalog.game->resources.find(resource)->name));
        }
        if (ability->aim == Aim::ally) {
            lines.back() += ", " + phrase(catalog, {rules_phrases, "ability_for_allies"});
        }
        if (!ability->description.empty()) {
            lines.back() += ". " + ability->description;
        }
    }
    return join_lines(std::move(lines));
}

Result<Effect> count_battle(Call& call) {
    const Battle& battle = *call.world.battle;
    std::size_t effects = 0;
    const auto count = [&](const Actor& actor) { effects += actor.condition->effects.size(); };
    call.world.entities.for_each<Character>(count);
    call.world.entities.for_each<Npc>(count);
    return fmt::format("{} fights, {} casts, {} effects, {} areas, {} projectiles in flight and {} waiting.\n"
                       "Since the start: {} launched, and {} projectiles or areas left out for being over a limit.",
                       call.world.activity.fights.size(), battle.casts.size(), effects, battle.areas.size(),
                       battle.projectiles.size(), battle.launches.size(), battle.launched, battle.over_limit);
}

} // namespace

void add_ability_commands(Table& table) {
    table.add({"cast", "ABILITY [TARGET...]", Role::player, Needs::character,
               "Uses an ability on a name, on the point X Y, or on whoever you are fighting.", cast_named_ability});
    table.add({"abilities", "", Role::player, Needs::character, "Lists your abilities, and when each is ready.",
               list_abilities});
    table.add({".battle", "", Role::gm, Needs::nothing,
               "Counts the fights, casts, effects, areas and projectiles under way.", count_battle});
}

} // namespace wildkeep::commands
