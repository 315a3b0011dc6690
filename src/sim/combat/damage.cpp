#include "sim/combat/damage.hpp"

#include "sim/actors/actors.hpp"
#include "sim/combat/combat.hpp"
#include "sim/combat/effects.hpp"
#include "sim/combat/enemies.hpp"
#include "sim/combat/threat.hpp"
#include "sim/dungeons/dungeons.hpp"
#include "sim/items/loot_drops.hpp"
#include "sim/progress/progress.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// This much armour halves a blow.
constexpr std::int64_t halving_armour = 100;
constexpr Ticks poise_recovery = std::chrono::seconds{5};
constexpr Ticks stagger_time{20};
/// After a stagger, so that no crowd can keep anyone staggered for good.
constexpr Ticks steady_time{45};
constexpr Ticks grace_after_death = std::chrono::seconds{5};
constexpr Ticks fight_aftermath = std::chrono::seconds{10};
constexpr Ticks healing_delay = std::chrono::seconds{10};
/// Each second restores this part of an actor's health, and at least 1.
constexpr std::int32_t healing_divisor = 50;

EntityId player_behind(const Actor& actor) {
    const auto* npc = Entities::as<Npc>(actor);
    return npc != nullptr ? npc->employer : actor.id;
}

std::int32_t after_armour(std::int32_t damage, std::int32_t armour) {
    const std::int64_t divisor = halving_armour + std::max(armour, 0);
    const auto left = static_cast<std::int32_t>((damage * halving_armour + divisor / 2) / divisor);
    return damage > 0 ? std::max(left, 1) : 0;
}

void wear_down_poise(World& world, const Actor& target, std::int32_t poise_damage, std::int32_t poise) {
    Fighter& fighter = world.battle->fighters[target.id];
    if (world.now() < fighter.steady_until) {
        return;
    }
    const std::int64_t lost =
        std::int64_t{poise_damage} + (world.now() < fighter.poise_returns_at ? fighter.poise_lost : 0);
    if (lost <= poise) {
        fighter.poise_lost = static_cast<std::int32_t>(lost);
        fighter.poise_returns_at = world.now() + poise_recovery;
        return;
    }
    fighter.poise_lost = 0;
    const Tick recovers_at = world.now() + stagger_time;
    world.battle->staggered_until[target.id] = recovers_at;
    fighter.steady_until = recovers_at + steady_time;
    world.events.emplace_back(event::Staggered{target.sector, target.id, recovers_at});
    interrupt_cast(world, target.id);
    if (target.kind == EntityKind::npc) {
        halt(world, target);
    }
}

void slay_npc(World& world, const Npc& npc, EntityId killer, const std::string& staff) {
    const auto* player = world.entities.find<Character>(killer);
    drop_loot(world, npc, player, {Cause::loot, player != nullptr ? player->name : staff, npc.mobile});
    if (player != nullptr) {
        notify(world, killer, "killed", display_name(world, npc));
        reward_kill(world, npc, killer);
    }
    world.events.emplace_back(event::Slain{npc, killer});
    remove_npc(world, npc);
}

/// A player loses nothing.
void revive_player(World& world, Character& player, EntityId killer) {
    world.activity.fights.erase(player.id);
    end_fights_against(world, player.id);
    interrupt_cast(world, player.id);
    world.battle->staggered_until.erase(player.id);
    world.battle->fighters[player.id] = {.calm_until = world.now() + grace_after_death};
    reset_condition(world, player);
    teleport(world, player, return_place(world, player));
    set_health(world, player, player.max_health);
    notify(world, player.id, "died");
    world.events.emplace_back(event::PlayerDied{player.id, killer});
}

/// `staff` is the name of whoever ordered it, if it was no blow.
void die(World& world, Actor& victim, const Allegiance& by, const std::string& staff = {}) {
    const bool by_blow = by.caster != EntityId::none;
    world.events.emplace_back(event::Death{victim.sector, victim.id});
    if (const auto* npc = Entities::as<Npc>(victim)) {
        slay_npc(world, *npc, by_blow ? credited_with(world, *npc) : EntityId::none, staff);
    } else {
        revive_player(world, static_cast<Character&>(victim), by.caster);
    }
}

bool scripts_change_damage(const World& world) {
    return world.scripts && world.scripts->changes_damage();
}

struct Wound {
    std::int32_t taken = 0;
    bool stands = false; ///< The target is still there for the rest of the blow.
};

Wound hurt(World& world, const Blow& blow, EntityId id) {
    auto* target = world.entities.find<Actor>(id);
    if (is_untouchable(world, *target)) {
        return {};
    }
    const Stats stats = blow.ignores_armour ? Stats{} : stats_of(*world.catalog, *target);
    std::int32_t damage = after_armour(blow.damage, stats.armour);
    if (scripts_change_damage(world)) {
        damage = world.scripts->change_damage(world, id, blow.from.caster, damage, blow.ability);
        target = world.entities.find<Actor>(id);
        if (target == nullptr || is_untouchable(world, *target)) {
            return {};
        }
    }
    damage = absorb(world, *target, damage);
    if (damage >= target->health && target->kind == EntityKind::npc &&
        evades_death(world, static_cast<Npc&>(*target), blow.from.caster)) {
        return {};
    }
    world.events.emplace_back(event::Hit{target->sector, blow.from.caster, id, damage});
    target->hurt_at = world.now();
    if (const auto fight = world.activity.fights.find(blow.from.caster); fight != world.activity.fights.end()) {
        fight->second.fruitless = {};
        fight->second.has_struck = true;
    }
    const std::int32_t taken = std::min(damage, target->health);
    note_offence(world, blow.from, *target, taken);
    set_health(world, *target, target->health - taken);
    if (target->health == 0) {
        die(world, *target, blow.from);
        return {taken};
    }
    if (blow.poise_damage > 0) {
        wear_down_poise(world, *target, blow.poise_damage, stats.poise);
    }
    return {taken, true};
}

/// Returns how much health it took.
std::int32_t resolve_blow(World& world, const Blow& blow, EntityId id) {
    auto* target = world.entities.find<Actor>(id);
    if (target == nullptr || (blow.aim == Aim::enemy && !blow.hurts && is_untouchable(world, *target))) {
        return 0;
    }
    const Wound wound = blow.hurts ? hurt(world, blow, id) : Wound{.stands = true};
    const Consequences& rest = blow.consequences;
    if (!wound.stands || (blow.heal == 0 && rest.empty())) {
        return wound.taken;
    }
    target = world.entities.find<Actor>(id);
    if (blow.aim == Aim::enemy && !blow.hurts) {
        note_offence(world, blow.from, *target, 0);
    }
    script_api::heal(world, id, blow.heal, blow.from.caster);
    if (rest.dispel) {
        dispel(world, *target, rest.dispel.text());
    }
    if (rest.knockback > 0) {
        script_api::knock_back(world, id, blow.origin, rest.knockback);
    }
    if (const EffectDefinition* effect = world.catalog->game->effects.find(rest.effect)) {
        add_effect(world, *target, *effect, blow.from);
    }
    return wound.taken;
}

} // namespace

bool is_of_the_players(const Actor& actor) {
    return player_behind(actor) != EntityId::none;
}

Allegiance allegiance_of(const World& world, const Actor& actor) {
    using Side = Allegiance::Side;
    if (const EntityId player = player_behind(actor); player != EntityId::none) {
        return {
            .side = Side::players, .pvp = allows_pvp(world, actor.place.space), .caster = actor.id, .player = player};
    }
    const bool friendly = world.catalog->mobiles.find(Entities::as<Npc>(actor)->mobile)->tactics.friendly;
    return {.side = friendly ? Side::villagers : Side::wild, .caster = actor.id};
}

bool may_hurt(const World& world, const Allegiance& from, const Actor& target) {
    using Side = Allegiance::Side;
    if (target.kind == EntityKind::player && is_untouchable(world, target)) {
        return false;
    }
    if (target.id == from.caster || target.id == from.mark) {
        return target.id != from.caster;
    }
    if (const EntityId player = player_behind(target); player != EntityId::none) {
        // Whoever has left may have left a party too, and what they fired must not turn on it.
        return from.side == Side::wild ||
               (from.pvp && player != from.player && world.entities.find(from.player) != nullptr &&
                !same_party(world, from.player, player));
    }
    if (from.side == Side::wild) {
        return false;
    }
    const Npc& npc = *Entities::as<Npc>(target);
    return from.side == Side::players ? !world.catalog->mobiles.find(npc.mobile)->tactics.friendly
                                      : is_hostile(world, npc);
}

Allegiance allegiance_of(World& world, EntityId actor) {
    const auto* found = world.entities.find<Actor>(actor);
    return found != nullptr ? allegiance_of(world, *found) : Allegiance{};
}

bool is_ally(const World& world, const Allegiance& from, const Actor& target) {
    const Allegiance theirs = allegiance_of(world, target);
    if ((from.side == Allegiance::Side::wild) != (theirs.side == Allegiance::Side::wild)) {
        return false;
    }
    const bool are_rivals = from.pvp && theirs.player != EntityId::none && theirs.player != from.player &&
                            !same_party(world, from.player, theirs.player);
    return !are_rivals;
}

bool is_aimed_at(const World& world, const Allegiance& from, Aim aim, const Actor& target) {
    return aim == Aim::enemy ? may_hurt(world, from, target) : is_ally(world, from, target);
}

void note_offence(World& world, const Allegiance& from, Actor& target, std::int32_t damage) {
    note_fighting(world, target);
    if (const auto* striker = world.entities.find<Character>(from.player)) {
        note_fighting(world, *striker);
    }
    if (target.kind == EntityKind::npc && from.caster != EntityId::none && from.caster != target.id) {
        add_threat(world, static_cast<Npc&>(target), from, damage);
        if (damage < target.health) {
            provoke(world, static_cast<Npc&>(target), from.caster);
        }
    }
}

bool is_untouchable(const World& world, const Actor& actor) {
    if (const auto* player = Entities::as<Character>(actor); player != nullptr && player->frozen) {
        return true;
    }
    const auto fighter = world.battle->fighters.find(actor.id);
    return fighter != world.battle->fighters.end() &&
           world.now() < (actor.kind == EntityKind::player ? fighter->second.calm_until : fighter->second.evades_until);
}

void note_fighting(World& world, const Actor& actor) {
    if (actor.kind == EntityKind::player) {
        world.undo.keep(world.battle->fighters, actor.id);
        world.battle->fighters[actor.id].fighting_until = world.now() + fight_aftermath;
    }
}

Blow roll_blow(World& world, const Actor& caster, const Allegiance& from, ContentId ability, const AbilityStep& step) {
    const auto* npc = Entities::as<Npc>(caster);
    const Catalog& catalog = *world.catalog;
    const Dice& own = npc != nullptr ? catalog.mobiles.find(npc->mobile)->damage : catalog.rules.player.damage;
    std::int64_t thousandths = 0;
    for (const auto& [stat, scale] : step.per_stat) {
        thousandths += std::llround(shown_value(stat, stat_of(catalog, caster, stat))) * scale;
    }
    const auto roll = [&](const Dice& dice) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>(dice.roll(world.random.combat) + thousandths / unit_scale, -INT32_MAX, INT32_MAX));
    };
    return {.from = from,
            .ability = ability,
            .damage = step.hurts ? stats_of(catalog, caster).damage(roll(step.damage ? *step.damage : own)) : 0,
            .poise_damage = step.poise_damage,
            .aim = step.aim,
            .hurts = step.hurts,
            .heal = step.heal.max() > 0 ? std::max(0, roll(step.heal)) : 0,
            .consequences = step.consequences,
            .origin = caster.place.position};
}

void land_blow(World& world, const Blow& blow, Actor& target) {
    if (blow.hurts && scripts_change_damage(world)) {
        delay_blow(world, blow, target.id);
    } else {
        resolve_blow(world, blow, target.id);
    }
}

void delay_blow(World& world, const Blow& blow, EntityId target) {
    world.undo.keep_size(world.battle->delayed);
    world.battle->delayed.push_back({blow, target});
}

void land_delayed_blows(World& world) {
    // Those that these set off wait for the next time, so that no chain of them is endless.
    for (const auto& [blow, target] : std::exchange(world.battle->delayed, {})) {
        resolve_blow(world, blow, target);
    }
}

bool is_staggered(const World& world, EntityId actor) {
    const auto stagger = world.battle->staggered_until.find(actor);
    return stagger != world.battle->staggered_until.end() && world.now() < stagger->second;
}

Outcome execute(World& world, const order::Kill& kill) {
    auto* victim = world.entities.find<Actor>(kill.target);
    if (victim == nullptr) {
        return no_such("player or NPC", kill.target);
    }
    TRY(check_can_save(world));
    Done killed = done("Killed {}.", display_name(world, *victim));
    die(world, *victim, {}, kill.by);
    return killed;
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

namespace wildkeep::script_api {

Result<std::int32_t> damage(World& world, EntityId actor, std::int32_t amount, EntityId source, bool through_armour) {
    if (world.entities.find<Actor>(actor) == nullptr) {
        return sim::no_such("player or NPC", actor);
    }
    TRY(sim::check_can_save(world));
    return sim::resolve_blow(
        world, {.from = sim::allegiance_of(world, source), .damage = amount, .ignores_armour = !through_armour}, actor);
}

bool can_hurt(const World& world, EntityId actor, EntityId target) {
    const auto* striker = world.entities.find<Actor>(actor);
    const auto* victim = world.entities.find<Actor>(target);
    return striker != nullptr && victim != nullptr &&
           sim::may_hurt(world, sim::allegiance_of(world, *striker), *victim);
}

std::int32_t heal(World& world, EntityId actor, std::int32_t amount, EntityId source) {
    auto* patient = world.entities.find<Actor>(actor);
    const std::int32_t healed = patient != nullptr ? std::clamp(amount, 0, patient->max_health - patient->health) : 0;
    if (healed > 0) {
        sim::set_health(world, *patient, patient->health + healed);
        world.events.emplace_back(event::Healed{patient->sector, source, actor, healed});
    }
    return healed;
}

} // namespace wildkeep::script_api
