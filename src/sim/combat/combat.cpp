#include "sim/combat/combat.hpp"

#include "sim/actors/actors.hpp"
#include "sim/combat/areas.hpp"
#include "sim/combat/casting.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/effects.hpp"
#include "sim/combat/enemies.hpp"
#include "sim/combat/projectiles.hpp"

namespace wildkeep::sim {

namespace {

constexpr std::int64_t ticks_between_tidying = 300;

bool keeps_fighting(const World& world, const Actor& player, const Actor* target) {
    const Length range = world.catalog->abilities->attack().range;
    return target != nullptr && target->place.space == player.place.space &&
           within(player.place.position, target->place.position, std::max(range, reach) + parting_margin) &&
           may_hurt(world, allegiance_of(world, player), *target);
}

bool bides_its_time(const World& world, EntityId attacker, const Fight& fight) {
    return fight.from_afar && !is_time_to_choose(world, attacker);
}

void take_turns(World& world) {
    const Ability& attack = world.catalog->abilities->attack();
    // A death ends fights and a blow starts one, so the place in the map is found again after each.
    auto& fights = world.activity.fights;
    for (auto fight = fights.begin(); fight != fights.end();) {
        const EntityId id = fight->first;
        if (bides_its_time(world, id, fight->second)) {
            ++fight;
            continue;
        }
        Actor& attacker = *world.entities.find<Actor>(id);
        const bool chooses = attacker.kind == EntityKind::npc && is_time_to_choose(world, id);
        const bool is_due = world.now() >= attacker.next_strike;
        auto* target = chooses || is_due ? world.entities.find<Actor>(fight->second.target) : nullptr;
        const bool attacks =
            target != nullptr && is_due && in_range(world, attacker.place, target->place, attack.range);
        if (target == nullptr || !(chooses || attacks) || !is_free_to_act(world, attacker)) {
            ++fight;
            continue;
        }
        const bool has_cast =
            attacker.kind == EntityKind::npc && use_ability(world, static_cast<Npc&>(attacker), *target);
        if (attacks && !has_cast) {
            begin_cast(world, attacker, attack, target, target->place);
        }
        fight = fights.upper_bound(id);
    }
}

void forget_idle_fighters(World& world) {
    std::erase_if(world.battle->fighters, [&](const auto& entry) {
        const auto& [id, fighter] = entry;
        const auto is_past = [&](const Cooldown& cooldown) { return cooldown.ready_at <= world.now(); };
        return !world.activity.fights.contains(id) && std::ranges::all_of(fighter.cooldowns, is_past) &&
               (fighter.threats.empty() || !world.activity.wounded.contains(id)) &&
               std::max({fighter.poise_returns_at, fighter.steady_until, fighter.calm_until, fighter.evades_until,
                         fighter.fighting_until}) <= world.now();
    });
}

} // namespace

Outcome perform(World& world, Character& character, const action::Attack& attack) {
    Actor* target = TRY(find_victim(world, character, attack.target));
    TRY(check_can_save(world));
    TRY(check_range(world, character, *target, world.catalog->abilities->attack().range));
    world.activity.fights[character.id] = {.target = attack.target};
    return done(world, "attacking", display_name(world, *target));
}

void end_fights_against(World& world, EntityId target) {
    for (auto& [attacker, fight] : world.activity.fights) {
        if (fight.target == target) {
            world.undo.keep(world.activity.fights, attacker);
            fight.target = EntityId::none;
        }
    }
}

void chase_targets(World& world) {
    std::erase_if(world.battle->staggered_until, [&](const auto& stagger) { return stagger.second <= world.now(); });
    notice_players(world);
    auto& fights = world.activity.fights;
    for (auto fight = fights.begin(); fight != fights.end();) {
        if (bides_its_time(world, fight->first, fight->second)) {
            ++fight;
            continue;
        }
        Actor& attacker = *world.entities.find<Actor>(fight->first);
        const auto* target = world.entities.find<Actor>(fight->second.target);
        const bool goes_on = attacker.kind == EntityKind::npc
                                 ? pursue(world, static_cast<Npc&>(attacker), fight->second, target)
                                 : keeps_fighting(world, attacker, target);
        fight = goes_on ? std::next(fight) : fights.erase(fight);
    }
    if (tick_number(world.now()) % ticks_between_tidying == 0) {
        forget_idle_fighters(world);
    }
}

void exchange_blows(World& world) {
    Battle& battle = *world.battle;
    if (world.saving_paused) {
        // A kill makes items. Clients cannot be told to hold a shot in mid-air, so all that is under way comes to
        // nothing.
        while (!battle.casts.empty()) {
            interrupt_cast(world, battle.casts.begin()->first);
        }
        end_all_projectiles(world);
        battle.areas.clear();
        battle.delayed.clear();
        run_effects(world);
        return;
    }
    take_turns(world);
    advance_casts(world);
    TargetIndex targets{world.entities};
    fly_projectiles(world, targets);
    launch_projectiles(world);
    apply_areas(world, targets);
    land_delayed_blows(world);
    run_effects(world);
    land_delayed_blows(world);
}

} // namespace wildkeep::sim
