#include "sim/characters/traits.hpp"

namespace wildkeep::sim {

namespace {

template <typename Edit>
Outcome edit_actor(World& world, EntityId id, std::string_view what, Edit edit) {
    auto* actor = world.entities.find<Actor>(id);
    if (actor == nullptr) {
        return no_such("player or NPC", id);
    }
    edit(*actor);
    world.save(*actor);
    return done("Changed the {} of {}.", what, display_name(world, *actor));
}

} // namespace

Outcome obey(World& world, const order::SetLevel& set) {
    return edit_actor(world, set.target, "level", [&](Actor& actor) {
        actor.level = set.level;
        world.entities.note(actor, Change::vitals);
    });
}

Outcome obey(World& world, const order::SetTag& set) {
    return edit_actor(world, set.target, "tags", [&](Actor& actor) {
        std::erase(actor.traits.edit().tags, set.tag);
        if (set.present) {
            actor.traits.edit().tags.push_back(set.tag);
        }
    });
}

Outcome obey(World& world, const order::SetProp& set) {
    return edit_actor(world, set.target, "props", [&](Actor& actor) {
        if (set.value) {
            actor.traits.edit().props[set.name] = *set.value;
        } else {
            actor.traits.edit().props.erase(set.name);
        }
    });
}

} // namespace wildkeep::sim
