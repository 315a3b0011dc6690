#include "sim/objects/objects.hpp"

#include "sim/combat/effects.hpp"
#include "sim/rules.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/shops.hpp"

namespace wildkeep::sim {

namespace {

using DoorVerb = action::UseDoor::Verb;

/// Opens them, or if `may_shut` and the first is open, puts each back as it began. Returns what came of the first.
Outcome work_doors(World& world, ContentId space, const std::vector<ContentId>& doors, bool may_shut) {
    std::optional<Outcome> first;
    bool shuts = false;
    for (const ContentId id : doors) {
        if (const std::optional<script_api::DoorPosition> door = script_api::find_door(world, space, id.text())) {
            shuts = first ? shuts : may_shut && world.ground(door->space).doors[door->index] == DoorState::open;
            const bool locks = world.definition(door->space).doors[door->index].initial == DoorState::locked;
            const Outcome worked = script_api::work_door(world, *door,
                                                         !shuts  ? DoorVerb::open
                                                         : locks ? DoorVerb::lock
                                                                 : DoorVerb::close);
            if (!worked && !first) {
                return worked;
            }
            first = first.value_or(worked);
        }
    }
    return first.value_or(Done{});
}

void affect(World& world, EntityId character, const Reaction& reaction) {
    if (const EffectDefinition* effect = world.catalog->game->effects.find(reaction.effect)) {
        add_effect(world, *world.entities.find<Character>(character), *effect, {});
    }
    if (reaction.damage.max() > 0) {
        std::ignore =
            script_api::damage(world, character, std::max(0, reaction.damage.roll(world.random.combat)), {}, false);
    }
}

Prose text_of(const Reaction& reaction) {
    return plain_prose(Prose{}.add(reaction.text));
}

} // namespace

Outcome perform(World& world, Character& character, const action::Interact& interact) {
    const EntityId id = character.id;
    const ContentId space = character.place.space;
    bool exists = false;
    const WorldObject* found =
        nearest_in_reach(world, character, world.definition(space).objects, [&](const WorldObject& candidate) {
            const bool wanted = !interact.object || answers_to(candidate.id, *interact.object);
            exists = exists || wanted;
            return wanted ? std::optional{Place{space, candidate.position, candidate.level}} : std::nullopt;
        });
    if (found == nullptr) {
        return refuse(*world.catalog, exists ? Code::too_far : Code::not_found, {rules_phrases, "no_object"});
    }
    TRY(check_can_save(world));

    const WorldObject object = *found; // A script may close the instance that holds it.
    const std::optional<Outcome> answer = world.scripts ? world.scripts->interact(world, id, object) : std::nullopt;
    if (answer && !*answer) {
        return *answer;
    }
    const Done doors = TRY(work_doors(world, space, object.doors, /*may_shut=*/true));
    affect(world, id, object);
    const bool serves_recipes = std::ranges::any_of(world.catalog->economy->recipes, [&](const Recipe& recipe) {
        return recipe.station && is_station(object, recipe.station);
    });
    if (serves_recipes) {
        show_panel(world, id, Panel::recipes);
    }
    if (answer && !(*answer)->text.empty()) {
        return *answer;
    }
    if (!object.text.empty()) {
        return Done::saying(text_of(object));
    }
    if (serves_recipes) {
        return Done::saying(describe_recipes(world, character));
    }
    return !doors.text.empty() ? doors
           : object.script     ? Done{}
                               : done(world, {rules_phrases, "object_used"}, object.name);
}

void spring_triggers(World& world) {
    if (world.saving_paused) {
        return;
    }
    for (const Footfall& footfall : std::exchange(world.activity.footfalls, {})) {
        const StepTrigger* trigger = world.catalog->triggers.find(footfall.trigger);
        if (trigger == nullptr || world.entities.find(footfall.character) == nullptr) {
            continue;
        }
        world.events.emplace_back(footfall);
        if (!footfall.leaves) {
            if (!trigger->text.empty()) {
                script_api::tell(world, footfall.character, text_of(*trigger));
            }
            std::ignore = work_doors(world, footfall.space, trigger->doors, /*may_shut=*/false);
            affect(world, footfall.character, *trigger);
        }
    }
}

} // namespace wildkeep::sim
