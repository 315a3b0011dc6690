#include "sim/combat/combat.hpp"

#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "sim/movement/walking.hpp"
#include "sim/npcs/npcs.hpp"
#include "sim/npcs/wandering.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

using std::chrono::seconds;

constexpr Ticks strike_interval = seconds{1};
constexpr Ticks reaction_time{15};
constexpr Ticks chase_interval{10};
constexpr Length parting_distance = 8 * metre;
/// How far from its home an NPC follows a target.
constexpr Length leash = 16 * metre;
constexpr Ticks healing_delay = seconds{10};
/// Each second restores this part of an actor's health, and at least 1.
constexpr std::int32_t healing_divisor = 50;

bool in_reach(const World& world, const Actor& attacker, const Actor& target) {
    return check_reach(world, attacker.place, target.place, {}).has_value();
}

bool is_over(const World& world, const Actor& attacker, const Actor* target) {
    if (target == nullptr || target->place.space != attacker.place.space ||
        !within(attacker.place.position, target->place.position, parting_distance)) {
        return true;
    }
    const auto* npc = Entities::as<Npc>(attacker);
    const bool keeps_to_home =
        npc != nullptr && npc->employer == EntityId::none && world.catalog->mobiles.find(npc->mobile)->patrol.empty();
    return keeps_to_home && !within(npc->place.position, centre_of(nearest_home_cell(*npc)), leash);
}

void slay_npc(World& world, const Npc& npc, EntityId killer) {
    if (const auto* worker = world.entities.find<Npc>(killer);
        worker != nullptr && worker->employer != EntityId::none) {
        killer = worker->employer;
    }
    const auto* player = world.entities.find<Character>(killer);
    spread_loot(world, roll_stacks(world, world.catalog->mobiles.find(npc.mobile)->loot), npc.place, player);
    if (player != nullptr) {
        notify(world, killer, "killed", display_name(world, npc));
    }
    world.events.emplace_back(event::Slain{npc, killer});
    remove_npc(world, npc);
}

/// A player loses nothing, and wakes at the start.
void revive_player(World& world, Actor& player) {
    std::erase_if(world.activity.fights,
                  [&](const auto& fight) { return fight.first == player.id || fight.second.target == player.id; });
    teleport(world, player, world.catalog->rules.start);
    set_health(world, player, player.max_health);
    notify(world, player.id, "died");
}

void die(World& world, Actor& victim, EntityId killer) {
    world.events.emplace_back(event::Death{victim.sector, victim.id});
    if (const auto* npc = Entities::as<Npc>(victim)) {
        slay_npc(world, *npc, killer);
    } else {
        revive_player(world, victim);
        world.events.emplace_back(event::PlayerDied{victim.id, killer});
    }
}

void strike(World& world, Actor& attacker, Actor& target) {
    const auto* npc = Entities::as<Npc>(attacker);
    const Catalog& catalog = *world.catalog;
    const Dice& dice = npc != nullptr ? catalog.mobiles.find(npc->mobile)->damage : catalog.rules.player.damage;
    const std::int32_t damage = std::max(0, dice.roll(world.clockwork.combat));

    attacker.next_strike = world.now() + strike_interval;
    if (attacker.velocity == Vec{} && attacker.place.position != target.place.position) {
        attacker.yaw = yaw_of(target.place.position - attacker.place.position);
        world.entities.note(attacker, Change::motion);
    }
    world.save_soon(attacker);
    world.events.emplace_back(event::Hit{target.sector, attacker.id, target.id, damage});
    target.hurt_at = world.now();
    set_health(world, target, target.health - damage);

    if (target.health == 0) {
        die(world, target, attacker.id);
    } else if (target.kind == EntityKind::npc && world.activity.fights.emplace(target.id, Fight{attacker.id}).second) {
        target.next_strike = std::max(target.next_strike, world.now() + reaction_time);
    }
}

} // namespace

Outcome perform(World& world, Character& character, const action::Attack& attack) {
    const auto* target = world.entities.find<Actor>(attack.target);
    if (target == nullptr || target->place.space != character.place.space) {
        return refuse(*world.catalog, Code::not_found, "no_such_target");
    }
    if (const auto* npc = Entities::as<Npc>(*target); npc == nullptr || npc->employer != EntityId::none) {
        return refuse(*world.catalog, Code::forbidden, "no_player_fights");
    }
    if (world.saving_paused) {
        return cannot_save(world);
    }
    const std::string_view name = display_name(world, *target);
    if (const Result<> near = check_reach(world, character.place, target->place, name); !near) {
        return std::unexpected{near.error()};
    }
    world.activity.fights[character.id] = {.target = target->id};
    return done(world, "attacking", name);
}

Outcome obey(World& world, const order::Kill& kill) {
    auto* victim = world.entities.find<Actor>(kill.target);
    if (victim == nullptr) {
        return no_such("player or NPC", kill.target);
    }
    if (world.saving_paused) {
        return cannot_save(world);
    }
    Done killed = done("Killed {}.", display_name(world, *victim));
    die(world, *victim, EntityId::none);
    return killed;
}

void set_health(World& world, Actor& actor, std::int32_t health) {
    actor.health = std::clamp(health, 0, actor.max_health);
    if (actor.health < actor.max_health) {
        world.activity.wounded.insert(actor.id);
    } else {
        world.activity.wounded.erase(actor.id);
    }
    world.entities.note(actor, Change::vitals);
    world.save_soon(actor);
}

void chase_targets(World& world) {
    std::erase_if(world.activity.fights, [&](const auto& fight) {
        return is_over(world, *world.entities.find<Actor>(fight.first),
                       world.entities.find<Actor>(fight.second.target));
    });
    for (auto& [id, fight] : world.activity.fights) {
        const auto* npc = world.entities.find<Npc>(id);
        if (npc == nullptr) {
            continue;
        }
        const Actor& target = *world.entities.find<Actor>(fight.target);
        if (in_reach(world, *npc, target)) {
            halt(world, *npc);
        } else if (world.now() >= fight.chases_at && !world.activity.routing.requests.contains(id)) {
            fight.chases_at = world.now() + chase_interval;
            ask_for_route(world, *npc, target.place);
        }
    }
}

void exchange_blows(World& world) {
    if (world.saving_paused) {
        return; // A kill makes items.
    }
    // A death ends fights and a blow starts one, so the place in the map is found again each time.
    auto& fights = world.activity.fights;
    for (auto fight = fights.begin(); fight != fights.end();) {
        const EntityId id = fight->first;
        Actor& attacker = *world.entities.find<Actor>(id);
        auto* target = world.entities.find<Actor>(fight->second.target);
        if (target != nullptr && world.now() >= attacker.next_strike && in_reach(world, attacker, *target)) {
            strike(world, attacker, *target);
        }
        fight = fights.upper_bound(id);
    }
}

void heal_wounded(World& world) {
    if (tick_number(world.now()) % ticks_per_second != 0) {
        return;
    }
    for (const EntityId id : std::vector(world.activity.wounded.begin(), world.activity.wounded.end())) {
        Actor& actor = *world.entities.find<Actor>(id);
        if (world.now() >= actor.hurt_at + healing_delay) {
            const std::int32_t healed = std::max(1, actor.max_health / healing_divisor);
            set_health(world, actor, actor.health + std::min(healed, actor.max_health - actor.health));
        }
    }
}

} // namespace wildkeep::sim
