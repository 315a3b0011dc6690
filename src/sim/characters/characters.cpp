#include "sim/characters/characters.hpp"

#include "sim/actors/actors.hpp"
#include "sim/actors/condition.hpp"
#include "sim/chat/chat.hpp"
#include "sim/dungeon_state/dungeon_state.hpp"
#include "sim/dungeons/instances.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/dormancy.hpp"
#include "sim/items/pack.hpp"
#include "sim/parties/parties.hpp"
#include "sim/progress/progress.hpp"
#include "sim/renaming/renaming.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/core/player_name.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

Place footing_for(const World& world, const Character& character) {
    const Place& start = world.catalog->rules.start;
    if (const std::optional<Place> door = door_for(world, character.place)) {
        return *door;
    }
    if (!world.spaces.contains(character.place.space)) {
        return start;
    }
    const Instance* instance = find_instance(world, character.place.space);
    const Place& refuge = instance != nullptr ? world.definition(instance->id).entrance : start;
    // The nearest cell to a door that was locked on someone could be on the wrong side of it.
    const Ground ground = world.ground(character.place.space);
    const std::optional<std::size_t> door = ground.grid->door_at(character.place.cell());
    if (door && ground.doors[*door] == DoorState::locked) {
        return refuge;
    }
    return footing_near(world, player_walker(*world.catalog), character.place).value_or(refuge);
}

/// So that scripts do not hear of a renamed room as one that the character has just entered.
void follow_room(const World& world, Character& character) {
    const FormerIds& former = world.catalog->renames.rooms;
    if (former.contains(character.room) && world.spaces.contains(character.place.space)) {
        const Room* room = room_at(world, character.place);
        character.room = room != nullptr && room->id == former.follow(character.room) ? room->id : character.room;
    }
}

void fit_character(World& world, Character& character) {
    follow_room(world, character);
    follow_play_renames(world.catalog->renames, character);
    const Place place = footing_for(world, character);
    if (place != character.place || surface_at(world, place) != character.z) {
        teleport(world, character, place);
    }
    // Being put on a trigger by a login or a reload is no step.
    std::erase_if(world.activity.footfalls,
                  [&](const Footfall& footfall) { return footfall.character == character.id; });
    world.activity.standing_on.erase(character.id);
    if (std::vector<ContentId> under = triggers_under(world, character); !under.empty()) {
        world.activity.standing_on.emplace(character.id, std::move(under));
    }

    if (character.progress->experience == 0) {
        match_experience(*world.catalog, character); // Its level is from before the world had levels.
    }
    const bool unhurt = character.health == character.max_health && character.condition->withheld == 0;
    const std::int32_t had = character.max_health;
    follow_progress(world, character);
    fit_condition(world, character);
    if (!unhurt || character.max_health != had) {
        set_health(world, character, unhurt ? character.max_health : character.health);
    }
}

Place first_place(World& world) {
    constexpr int most_tries = 64;
    const Place& start = world.catalog->rules.start;
    const std::int32_t spread = world.catalog->rules.player.start_spread;
    const Ground ground = world.ground(start.space);
    const Rect bounds = ground.grid->bounds();
    const CellPos middle = start.cell();
    const auto pick = [&](std::int32_t around, std::int32_t low, std::int32_t high) {
        return world.random.scatter.between(std::max(low, around - spread), std::min(high, around + spread));
    };
    for (int tries = 0; spread > 0 && tries < most_tries; ++tries) {
        const CellPos cell{pick(middle.x, bounds.x1, bounds.x2), pick(middle.y, bounds.y1, bounds.y2), middle.level};
        if (can_stand(ground, player_walker(*world.catalog), cell)) {
            return centre_place(start.space, cell);
        }
    }
    return start;
}

void depart(World& world, EntityId id, Tick left_at) {
    const std::size_t first_new = world.events.size();
    world.events.emplace_back(event::LoggingOut{id});
    run_hooks(world, first_new);

    Character& character = *world.entities.find<Character>(id);
    if (!character.condition->empty()) {
        edit_condition(world, character);
    }
    world.players.erase(character.account);
    close_channels(world, character);
    world.dealings->conversations.erase(id);
    note_passage(world, character, character.place.space, {}, world.now() - left_at);
    // From here on the event carries the record to storage.
    world.events.emplace_back(event::Departed{character});
    world.unsaved.entities.erase(id);
    forget_activity(world, id);
    world.entities.remove(id);
    note_presence(world, id);
}

void tell_of_restraints(World& world, const Character& character) {
    if (character.muted) {
        notify(world, character.id, "muted");
    }
    if (character.frozen) {
        notify(world, character.id, "frozen");
    }
}

} // namespace

Character make_character(World& world, AccountId account, std::string name) {
    const PlayerRules& rules = world.catalog->rules.player;
    Character made;
    made.id = world.new_id<EntityId>();
    made.place = first_place(world);
    made.health = made.max_health = 0;
    made.level = rules.level;
    if (const ContentId starting_class = world.catalog->game->starting_class) {
        made.progress.edit().character_class = starting_class;
    }
    made.traits.edit() = {.tags = rules.tags, .props = rules.props};
    made.account = account;
    made.name = std::move(name);
    for (ItemAmount amount : rules.starting_items) {
        amount.quantity = room_for(world, made, {.item = amount.item, .quantity = amount.quantity});
        if (amount.quantity > 0) {
            stow_in(world, made.pack, pack_of(made), make_stack(world, amount, {Cause::starting}));
        }
    }
    return made;
}

std::optional<Character> take_latest(World& world, AccountId account, const Character* saved) {
    const auto amended = std::ranges::find_if(world.events, [&](const Event& event) {
        const auto* departed = std::get_if<event::Departed>(&event);
        return departed != nullptr && departed->character.account == account;
    });
    if (amended == world.events.end()) {
        return saved != nullptr ? std::optional{*saved} : std::nullopt;
    }
    Character latest = std::move(std::get<event::Departed>(*amended).character);
    world.events.erase(amended);
    return latest;
}

Outcome execute(World& world, const order::Join& join) {
    if (const auto present = world.players.find(join.account); present != world.players.end()) {
        Character& character = *world.entities.find<Character>(present->second);
        world.activity.lingering.erase(character.id);
        stand_down(world, character);
        tell_of_restraints(world, character);
        world.events.emplace_back(event::Resumed{character.id});
        tell_of_storages(world, character);
        return take_name(world, character, join.name);
    }
    std::optional<Character> known = take_latest(world, join.account, join.saved.get());
    const bool is_first_time = !known || !known->has_entered();
    if (!known) {
        TRY(check_can_save(world));
    } else {
        take_undelivered(world, *known);
        follow_renames(world, *known);
        resume_condition(world, *known);
        known->place = door_at_login(world, *known).value_or(known->place);
    }
    Character& character =
        world.entities.add(known ? std::move(*known) : make_character(world, join.account, join.name));
    note_passage(world, character, {}, character.place.space);
    fit_character(world, character);
    note_dormancy(world, character);
    world.players.emplace(join.account, character.id);
    world.save(character);

    note_presence(world, character.id);
    open_channels(world, character);
    hasten_failed_script_timers(world, character);
    schedule_script_timers(world, character);
    world.events.emplace_back(event::LoggedIn{character.id, is_first_time});
    note_room(world, character);

    if (const std::size_t dormant = character.pack.size() - usable(*world.catalog, character.pack).size();
        dormant > 0) {
        notify(world, character.id, "stacks_dormant", dormant);
    }
    tell_of_storages(world, character);
    tell_of_restraints(world, character);
    return take_name(world, character, join.name);
}

Outcome execute(World& world, const order::Leave& leave) {
    const auto present = world.players.find(leave.account);
    if (present == world.players.end()) {
        return Done{};
    }
    if (!leave.at_once && is_in_a_fight(world, present->second)) {
        stand_down(world, *world.entities.find<Character>(present->second));
        world.activity.lingering.try_emplace(present->second, world.now());
    } else {
        depart(world, present->second, world.now());
    }
    return Done{};
}

void end_lingering(World& world) {
    constexpr Ticks longest_stay = std::chrono::seconds{60};
    for (const auto& [id, left_at] : std::map{world.activity.lingering}) {
        if (world.now() >= left_at + longest_stay || !is_in_a_fight(world, id)) {
            depart(world, id, left_at);
        }
    }
}

Outcome perform(World& world, Character& character, const action::Ignore& ignore) {
    constexpr std::size_t most_ignored = 500;
    const std::string name = lower_case(ignore.name);
    if (!is_player_name(name) || name == lower_case(character.name)) {
        return refuse(*world.catalog, Code::bad_request, {belongings_phrases, "ignore_bad_name"});
    }
    world.save(character);
    if (!ignore.on) {
        std::erase(character.ignored, name);
        return done(world, {belongings_phrases, "not_ignoring"}, ignore.name);
    }
    if (!ignores(character, name)) {
        if (character.ignored.size() >= most_ignored) {
            return refuse(*world.catalog, Code::forbidden, {belongings_phrases, "ignoring_too_many"}, most_ignored);
        }
        character.ignored.insert(std::ranges::lower_bound(character.ignored, name), name);
        decline_ignored(world, character);
    }
    return done(world, {belongings_phrases, "ignoring"}, ignore.name);
}

Result<> check_restraint(const World& world, const Character& character, const Action& action) {
    if (character.frozen && !about(action).while_frozen) {
        return refuse(*world.catalog, Code::forbidden, "frozen");
    }
    if (character.muted && is_speech(action)) {
        return refuse(*world.catalog, Code::forbidden, "muted");
    }
    const Hindrances hindrances = hindrances_of(*world.catalog, character);
    if (hindrances.stunned && !about(action).while_stunned && !about(action).while_frozen) {
        return refuse(*world.catalog, Code::forbidden, {rules_phrases, "stunned"});
    }
    if (hindrances.rooted && about(action).travels) {
        return refuse(*world.catalog, Code::forbidden, {rules_phrases, "rooted"});
    }
    return {};
}

void fit_characters(World& world) {
    for (const auto& [account, id] : world.players) {
        Character& character = *world.entities.find<Character>(id);
        fit_character(world, character);
        world.entities.note(character, Change::pack);
        if (!character.journal->empty()) {
            world.dealings->stale_journals.insert(id);
        }
    }
}

Outcome execute(World& world, const order::Deliver& deliver) {
    TRY(check_can_save(world));
    if (!world.players.contains(deliver.saved->account)) {
        Character away = *take_latest(world, deliver.saved->account, deliver.saved.get());
        take_undelivered(world, away);
        world.events.emplace_back(event::Departed{std::move(away)});
    }
    return Done{};
}

} // namespace wildkeep::sim
