#include "sim/characters/characters.hpp"

#include "sim/combat/combat.hpp"
#include "sim/items/pack.hpp"
#include "sim/movement/travel.hpp"
#include "sim/movement/walking.hpp"
#include "sim/scripting/hooks.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

Place footing_for(const World& world, const Character& character) {
    const Place& start = world.catalog->rules.start;
    // The nearest cell to a door that was locked on someone could be on the wrong side of it.
    const bool has_space = world.spaces.contains(character.place.space);
    const Ground ground = has_space ? world.ground(character.place.space) : Ground{};
    const std::optional<std::size_t> door = has_space ? ground.grid->door_at(character.place.cell()) : std::nullopt;
    if (door && ground.doors[*door] == DoorState::locked) {
        return start;
    }
    return footing_near(world, player_walker(*world.catalog), character.place).value_or(start);
}

void fit_character(World& world, Character& character) {
    const Place place = footing_for(world, character);
    if (place != character.place || surface_at(world, place) != character.z) {
        teleport(world, character, place);
    }
    const std::int32_t max_health = world.catalog->rules.player.health;
    const bool unhurt = character.health == character.max_health;
    if (!unhurt || character.max_health != max_health) {
        character.max_health = max_health;
        set_health(world, character, unhurt ? max_health : character.health);
    }
}

Character& create_character(World& world, const order::Join& join) {
    const PlayerRules& rules = world.catalog->rules.player;
    Character made;
    made.id = world.new_id<EntityId>();
    made.place = world.catalog->rules.start;
    made.level = rules.level;
    made.tags = rules.tags;
    made.props = rules.props;
    made.account = join.account;
    made.name = join.name;
    Character& character = world.entities.add(std::move(made));
    for (ItemAmount amount : rules.starting_items) {
        amount.quantity = room_for(world, character, {.item = amount.item, .quantity = amount.quantity});
        if (amount.quantity > 0) {
            stow(world, character, make_stack(world, amount));
        }
    }
    return character;
}

} // namespace

Outcome obey(World& world, const order::Join& join) {
    if (const auto present = world.players.find(join.account); present != world.players.end()) {
        stand_down(world, *world.entities.find<Character>(present->second));
        return Done{.entity = present->second};
    }
    if (world.saving_paused && !join.saved) {
        return cannot_save(world);
    }
    Character& character = join.saved ? world.entities.add(*join.saved) : create_character(world, join);
    fit_character(world, character);
    world.players.emplace(join.account, character.id);
    world.save(character);

    schedule_alarms(world, character);
    world.events.emplace_back(event::LoggedIn{character.id, !join.saved});
    note_room(world, character);

    if (const std::size_t dormant = character.pack.size() - usable(*world.catalog, character.pack).size();
        dormant > 0) {
        notify(world, character.id, "stacks_dormant", dormant);
    }
    return Done{.entity = character.id};
}

Outcome obey(World& world, const order::Leave& leave) {
    if (const auto present = world.players.extract(leave.account)) {
        const EntityId id = present.mapped();
        // From here on the event carries the record to storage.
        world.events.emplace_back(event::Departed{*world.entities.find<Character>(id)});
        world.unsaved.entities.erase(id);
        forget_activity(world, id);
        world.entities.remove(id);
    }
    return Done{};
}

Outcome perform(World& world, Character& character, const action::Say& say) {
    const std::string text{trimmed(plain_text(say.text))};
    if (text.empty() || say.text.size() > longest_speech) {
        return refuse(*world.catalog, Code::bad_request, "bad_speech", longest_speech);
    }
    world.events.emplace_back(event::Speech{character.id, character.name, character.place, text});
    return Done{};
}

void fit_characters(World& world) {
    for (const auto& [account, id] : world.players) {
        Character& character = *world.entities.find<Character>(id);
        fit_character(world, character);
        world.entities.note(character, Change::pack);
    }
}

} // namespace wildkeep::sim
