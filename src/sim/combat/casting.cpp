#include "sim/combat/casting.hpp"

#include "sim/actors/actors.hpp"
#include "sim/actors/condition.hpp"
#include "sim/combat/areas.hpp"
#include "sim/combat/combat.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/projectiles.hpp"
#include "wildkeep/catalog/phrases/combat.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/core/trigonometry.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/known_abilities.hpp"

namespace wildkeep::sim {

namespace {

void start_cooldown(World& world, Actor& caster, const Ability& ability) {
    const Tick ready = world.now() + ability.cooldown;
    world.save_soon(caster);
    if (ability.id == Abilities::plain_attack()) {
        caster.next_strike = ready;
        return;
    }
    std::vector<Cooldown>& cooldowns = caster.kind == EntityKind::player ? static_cast<Character&>(caster).cooldowns
                                                                         : world.battle->fighters[caster.id].cooldowns;
    std::erase_if(cooldowns, [&](const Cooldown& cooldown) { return cooldown.ready_at <= world.now(); });
    cooldowns.push_back({ability.id, ready});
}

bool is_plain_blow(const Ability& ability) {
    const AbilityStep& step = ability.timeline.back();
    return ability.id == Abilities::plain_attack() && ability.timeline.size() == 1 && step.strikes() &&
           step.aim == Aim::enemy && !ability.script && step.at + ability.recovery == Ticks{};
}

Yaw facing_towards(const Actor& caster, Vec aim) {
    return aim != caster.place.position ? exact_yaw_of(aim - caster.place.position) : caster.yaw;
}

void take_cast_step(World& world, const Actor& caster, Casting& cast, const Ability& ability, const AbilityStep& step) {
    auto* target = world.entities.find<Actor>(cast.target);
    const bool on_target = target != nullptr && in_range(world, caster.place, target->place, ability.range);
    if (on_target) {
        cast.aim = target->place;
        cast.yaw = facing_towards(caster, cast.aim.position);
    }
    if (step.projectile) {
        fire_volley(world, caster, cast, ability, step);
    } else if (step.strikes() && (step.aim == Aim::self || (step.aim == Aim::ally && target == &caster))) {
        delay_blow(world, roll_blow(world, caster, cast.from, ability.id, step),
                   caster.id); // It may end this very cast.
    } else if (step.strikes() && on_target && is_aimed_at(world, cast.from, step.aim, *target)) {
        land_blow(world, roll_blow(world, caster, cast.from, ability.id, step), *target);
    }
    const bool is_heard =
        ability.script || (world.scripts && ability.id != Abilities::plain_attack() && world.scripts->hears_casts());
    if (&step == &ability.timeline.front() && is_heard) {
        world.events.emplace_back(
            event::CastLanded{caster.id, ability.id, on_target ? cast.target : EntityId::none, cast.aim});
    }
}

/// Returns whether the cast is over. A blow hurts only others, so the caster and its cast outlast each step.
bool advance_cast(World& world, const Actor& caster, Casting& cast, const Ability& ability) {
    const Ticks elapsed = world.now() - cast.began;
    for (const AbilityStep& step : ability.timeline) {
        if (step.at > cast.done && step.at <= elapsed) {
            take_cast_step(world, caster, cast, ability, step);
        }
    }
    cast.done = elapsed;
    return world.now() >= cast.ends_at;
}

Result<> check_readiness(const World& world, const Actor& caster, const Ability& ability) {
    const Catalog& catalog = *world.catalog;
    TRY(check_can_save(world));
    if (const Tick ready = ready_at(world, caster, ability.id); ready > world.now()) {
        return refuse(catalog, Code::rate_limited, {combat_phrases, "ability_not_ready"}, ability.name,
                      seconds_to_wait(world, ready));
    }
    TRY(check_means(world, caster, ability));
    if (is_staggered(world, caster.id)) {
        return refuse(catalog, Code::rate_limited, {combat_phrases, "staggered"});
    }
    // A plain attack gives way, or one with a wind-up would leave no moment for anything else.
    const auto under_way = world.battle->casts.find(caster.id);
    if (under_way != world.battle->casts.end() && under_way->second.ability != Abilities::plain_attack()) {
        return refuse(catalog, Code::rate_limited, {combat_phrases, "still_casting"});
    }
    return {};
}

Result<Actor*> find_ally(World& world, Actor& caster, const Ability& ability, std::optional<EntityId> named) {
    auto* ally = named ? world.entities.find<Actor>(*named) : &caster;
    if (ally == nullptr || ally->place.space != caster.place.space) {
        return refuse(*world.catalog, Code::not_found, "no_such_target");
    }
    if (!is_ally(world, allegiance_of(world, caster), *ally)) {
        return refuse(*world.catalog, Code::forbidden, {rules_phrases, "no_ally"}, opening_name(world, *ally));
    }
    TRY(check_range(world, caster, *ally, ability.range));
    return ally;
}

/// Whom the cast names, or else whom the caster is fighting if that one is in range. Null for neither.
Result<Actor*> choose_cast_target(World& world, Actor& caster, const Ability& ability, const action::Cast& cast) {
    if (ability.aim == Aim::self) {
        return &caster;
    }
    if (ability.aim == Aim::ally) {
        const bool is_for_a_point = cast.point && std::ranges::none_of(ability.timeline, &AbilityStep::strikes);
        return is_for_a_point ? nullptr : find_ally(world, caster, ability, cast.target);
    }
    if (cast.target) {
        const Result<Actor*> named = find_victim(world, caster, *cast.target);
        TRY(named ? check_range(world, caster, **named, ability.range) : Result<>{});
        return named;
    }
    const auto fight = cast.point ? world.activity.fights.end() : world.activity.fights.find(caster.id);
    auto* foe = fight != world.activity.fights.end() ? world.entities.find<Actor>(fight->second.target) : nullptr;
    if (foe != nullptr && in_range(world, caster.place, foe->place, ability.range) &&
        find_victim(world, caster, foe->id)) {
        return foe;
    }
    if (ability.needs_target()) {
        return refuse(*world.catalog, Code::bad_request, {combat_phrases, "needs_target"}, ability.name);
    }
    return nullptr;
}

/// A point beyond the range counts as the furthest one in that direction.
Place aim_at_point(const Actor& caster, const Ability& ability, const std::optional<Vec>& point) {
    Place aim = caster.place;
    if (!point) {
        aim.position = aim.position + heading(caster.yaw, ability.range);
    } else if (within(aim.position, *point, ability.range)) {
        aim.position = *point;
    } else {
        // Halved, since the whole gap between two positions may be more than a Length holds.
        const Vec direction{point->x / 2 - aim.position.x / 2, point->y / 2 - aim.position.y / 2};
        aim.position = aim.position + scaled_to(direction, ability.range);
    }
    return aim;
}

Outcome try_cast(World& world, Actor& caster, const Ability& ability, const action::Cast& cast) {
    TRY(check_readiness(world, caster, ability));
    Actor* target = TRY(choose_cast_target(world, caster, ability, cast));
    interrupt_cast(world, caster.id);
    begin_cast(world, caster, ability, target,
               target != nullptr ? target->place : aim_at_point(caster, ability, cast.point));
    Done used = done(world, {combat_phrases, "casting"}, ability.name);
    used.takes = ability.timeline.back().at + ability.recovery;
    return used;
}

} // namespace

bool in_range(const World& world, const Place& from, const Place& to, Length range) {
    return from.space == to.space && from.level == to.level && within(from.position, to.position, range) &&
           line_of_sight(world.ground(from.space), from.level, from.position, to.position);
}

Result<> check_range(const World& world, const Actor& caster, const Actor& target, Length range) {
    if (in_range(world, caster.place, target.place, range)) {
        return {};
    }
    std::string name{display_name(world, target)};
    return caster.place.level == target.place.level && within(caster.place.position, target.place.position, range)
               ? refuse(*world.catalog, Code::unreachable, "in_the_way", name)
               : refuse(*world.catalog, Code::too_far, "out_of_reach", sentence(std::move(name)));
}

Result<Actor*> find_victim(World& world, const Actor& caster, EntityId target) {
    auto* victim = world.entities.find<Actor>(target);
    if (victim == nullptr || victim->place.space != caster.place.space) {
        return refuse(*world.catalog, Code::not_found, "no_such_target");
    }
    Allegiance from = allegiance_of(world, caster);
    from.mark = caster.kind == EntityKind::npc ? target : EntityId::none;
    if (may_hurt(world, from, *victim)) {
        return victim;
    }
    return is_of_the_players(*victim) && !from.pvp
               ? refuse(*world.catalog, Code::forbidden, "no_player_fights")
               : refuse(*world.catalog, Code::forbidden, {combat_phrases, "cannot_hurt"}, display_name(world, *victim));
}

bool is_free_to_act(const World& world, const Actor& actor) {
    return !world.battle->casts.contains(actor.id) && !is_staggered(world, actor.id) &&
           !hindrances_of(*world.catalog, actor).stunned;
}

Result<> check_means(const World& world, const Actor& caster, const Ability& ability) {
    const Catalog& catalog = *world.catalog;
    const Hindrances hindrances = hindrances_of(catalog, caster);
    if (hindrances.stunned) {
        return refuse(catalog, Code::forbidden, {rules_phrases, "stunned"});
    }
    if (hindrances.silenced && ability.id != Abilities::plain_attack()) {
        return refuse(catalog, Code::forbidden, {rules_phrases, "silenced"});
    }
    if (const ResourceAmount* unpaid = unpaid_part(world, caster, ability.cost)) {
        const ResourceDefinition& resource = *catalog.game->resources.find(unpaid->resource);
        return refuse(catalog, Code::forbidden, {rules_phrases, "cannot_pay"}, ability.name, unpaid->amount,
                      resource.name, resource_of(world, caster, resource));
    }
    return {};
}

void begin_cast(World& world, Actor& caster, const Ability& ability, Actor* target, const Place& aim) {
    Casting cast{.ability = ability.id,
                 .from = allegiance_of(world, caster),
                 .target = target != nullptr ? target->id : EntityId::none,
                 .aim = aim,
                 .began = world.now(),
                 .ends_at = world.now() + ability.timeline.back().at + ability.recovery};
    const bool is_npc = caster.kind == EntityKind::npc;
    const bool has_foe = target != nullptr && ability.aim == Aim::enemy;
    if (is_npc && has_foe && !may_hurt(world, cast.from, *target)) {
        cast.from.mark = target->id;
    }
    start_cooldown(world, caster, ability);
    for (const auto& [resource, amount] : ability.cost) {
        add_resource(world, caster, *world.catalog->game->resources.find(resource), -amount);
    }
    if (!is_npc && std::ranges::count(ability.timeline, Aim::enemy, &AbilityStep::aim) > 0) {
        world.battle->fighters[caster.id].calm_until = {}; // Striking ends the grace after a death.
    }
    if (has_foe) {
        note_fighting(world, caster);
        note_fighting(world, *target);
    }
    const bool is_plain = target != nullptr && is_plain_blow(ability);
    const bool stands = is_npc && !is_plain;
    if (stands) {
        halt(world, caster);
    }
    if ((stands || caster.velocity == Vec{}) && caster.place.position != aim.position) {
        caster.yaw = yaw_of(aim.position - caster.place.position);
        world.entities.note(caster, Change::motion);
    }
    if (is_plain) {
        land_blow(world, roll_blow(world, caster, cast.from, ability.id, ability.timeline.front()), *target);
        return;
    }
    cast.yaw = facing_towards(caster, aim.position);
    world.events.emplace_back(event::CastBegan{caster.sector, caster.id, ability.id, ability.name, cast.target,
                                               cast.yaw, world.now() + ability.timeline.front().at, cast.ends_at,
                                               world.now() + ability.cooldown});
    // Areas are fixed now, so that what a warning shows is just what lands.
    for (const AbilityStep& step : ability.timeline) {
        if (step.area) {
            place_area(world, caster, cast, step);
        }
    }
    world.battle->casts[caster.id] = cast;
}

void advance_casts(World& world) {
    auto& casts = world.battle->casts;
    for (auto entry = casts.begin(); entry != casts.end();) {
        auto& [key, cast] = *entry;
        const EntityId id = key;
        const Actor& caster = *world.entities.find<Actor>(id);
        const Ability* ability = world.catalog->abilities->all.find(cast.ability);
        const auto* player = Entities::as<Character>(caster);
        if (ability == nullptr || caster.place.space != cast.aim.space || caster.place.level != cast.aim.level ||
            (player != nullptr && player->frozen)) {
            ++entry;
            interrupt_cast(world, id);
        } else {
            entry = advance_cast(world, caster, cast, *ability) ? casts.erase(entry) : std::next(entry);
        }
    }
}

Outcome perform(World& world, Character& character, const action::Cast& cast) {
    for (const KnownAbility& known : abilities_of(world, character)) {
        if (known.ability->id.text() == cast.ability) {
            return try_cast(world, character, *known.ability, cast);
        }
    }
    return refuse(*world.catalog, Code::not_found, {combat_phrases, "no_such_ability"}, plain_text(cast.ability));
}

} // namespace wildkeep::sim

namespace wildkeep {

Outcome script_api::cast(World& world, EntityId npc, const action::Cast& cast) {
    auto* caster = world.entities.find<Npc>(npc);
    const Ability* ability = world.catalog->abilities->all.find(cast.ability);
    if (caster == nullptr || ability == nullptr) {
        return fail(Code::not_found, "Only an NPC in the world can be made to cast, and only an ability that exists.");
    }
    return sim::try_cast(world, *caster, *ability, cast);
}

} // namespace wildkeep
