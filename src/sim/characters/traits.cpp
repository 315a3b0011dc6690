// The level, tags and props that characters and NPCs carry.
#include "sim/characters/characters.hpp"
#include "sim/progress/progress.hpp"

namespace wildkeep::sim {

namespace {

Outcome change_in_world(World& world, const auto& set) {
    auto* actor = world.entities.find<Actor>(set.target);
    if (actor == nullptr) {
        return no_such("player or NPC", set.target);
    }
    world.save(*actor);
    return change_trait(world, *actor, set);
}

Done trait_changed(const World& world, const Actor& actor, std::string_view what) {
    return done("Changed the {} of {}.", what, display_name(world, actor));
}

} // namespace

Done change_trait(const World& world, Actor& actor, const order::SetLevel& set) {
    actor.level = set.level;
    if (Entities::as<Character>(actor) != nullptr) {
        match_experience(*world.catalog, static_cast<Character&>(actor));
    }
    return trait_changed(world, actor, "level");
}

Done change_trait(const World& world, Actor& actor, const order::SetTag& set) {
    std::erase(actor.traits.edit().tags, set.tag);
    if (set.present) {
        actor.traits.edit().tags.push_back(set.tag);
    }
    return trait_changed(world, actor, "tags");
}

Done change_trait(const World& world, Actor& actor, const order::SetProp& set) {
    if (set.value) {
        actor.traits.edit().props[set.name] = *set.value;
    } else {
        actor.traits.edit().props.erase(set.name);
    }
    return trait_changed(world, actor, "props");
}

Outcome execute(World& world, const order::SetLevel& set) {
    if (const Body* actor = world.entities.find<Actor>(set.target)) {
        world.entities.note(*actor, Change::vitals);
    }
    Outcome changed = change_in_world(world, set);
    if (auto* character = world.entities.find<Character>(set.target)) {
        follow_progress(world, *character);
    }
    return changed;
}

Outcome execute(World& world, const order::SetTag& set) {
    return change_in_world(world, set);
}

Outcome execute(World& world, const order::SetProp& set) {
    return change_in_world(world, set);
}

} // namespace wildkeep::sim
