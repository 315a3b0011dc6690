#include "sim/combat/enemies.hpp"

#include "sim/actors/actors.hpp"
#include "sim/combat/casting.hpp"
#include "sim/combat/damage.hpp"
#include "sim/combat/threat.hpp"
#include "sim/movement/routes.hpp"
#include "sim/npcs/wandering.hpp"
#include "wildkeep/core/tags.hpp"
#include "wildkeep/core/trigonometry.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/known_abilities.hpp"

#include <cmath>

namespace wildkeep::sim {

namespace {

using FightRole = Tactics::Role;

constexpr Ticks reaction_time{15};
constexpr Ticks chase_interval{10};
constexpr std::int64_t ticks_between_choices = 10;
/// How long an enemy that has given up walks home without looking round.
constexpr Ticks calm_time = std::chrono::seconds{5};
/// How long an enemy stands with no way to strike its target, and how long if it has been hurt.
constexpr Ticks enemy_patience = std::chrono::seconds{8};
constexpr Ticks hurt_patience = std::chrono::seconds{2};
/// An ability may have the range and still never land. Once hurt, an enemy that lands no blow for so long closes in,
/// and if it cannot, gives up after the second time, or the third if it has struck before.
constexpr Ticks closing_patience = std::chrono::seconds{3};
constexpr Ticks first_blow_patience = std::chrono::seconds{5};
constexpr Ticks next_blow_patience = std::chrono::seconds{10};
/// As far as any ability reaches, and a little more.
constexpr Length furthest_threat = 32 * metre + parting_margin;

const MobileTemplate& template_of_enemy(const World& world, const Npc& npc) {
    return *world.catalog->mobiles.find(npc.mobile);
}

FightRole fight_role_of(const MobileTemplate& mobile) {
    if (mobile.tactics.role) {
        return *mobile.tactics.role;
    }
    return has_tag_under(mobile.tags, "Enemy.Role.Ranged") ? FightRole::ranged : FightRole::melee;
}

bool is_within_leash(const Npc& npc, const MobileTemplate& mobile, Vec position) {
    const CellPos cell = cell_of(position, 0);
    const CellPos home{std::clamp(cell.x, npc.home.x1, npc.home.x2), std::clamp(cell.y, npc.home.y1, npc.home.y2)};
    return npc.employer != EntityId::none || !mobile.patrol.empty() ||
           within(position, centre_of(home), mobile.tactics.leash);
}

bool is_calm(const World& world, EntityId actor) {
    const auto fighter = world.battle->fighters.find(actor);
    return fighter != world.battle->fighters.end() && world.now() < fighter->second.calm_until;
}

bool is_healthy_enough_to_spare(const Actor& actor, const Ability& ability) {
    return std::int64_t{actor.health} * 100 > std::int64_t{actor.max_health} * ability.below_health;
}

bool has_no_need(const World& world, const Actor& ally, const Ability& ability) {
    return is_healthy_enough_to_spare(ally, ability) || !is_of_use_to(*world.catalog, ally, ability);
}

/// Of those in range who need it, the one with the least of its health left. Others count only while they are fighting.
Actor* ally_to_help(World& world, Npc& npc, const Ability& ability) {
    const Actor* neediest = has_no_need(world, npc, ability) ? nullptr : &npc;
    const Allegiance side = allegiance_of(world, npc);
    for (const Body* body :
         ability.aim == Aim::ally ? world.entities.near(npc.place, ability.range) : std::vector<const Body*>{}) {
        const auto* other = Entities::as<Actor>(*body);
        if (other != nullptr && world.activity.fights.contains(other->id) &&
            (neediest == nullptr ||
             std::int64_t{other->health} * neediest->max_health < std::int64_t{neediest->health} * other->max_health) &&
            is_ally(world, side, *other) && !has_no_need(world, *other, ability) &&
            in_range(world, npc.place, other->place, ability.range)) {
            neediest = other;
        }
    }
    return neediest != nullptr ? world.entities.find<Actor>(neediest->id) : nullptr;
}

/// From how far it can do anything at all.
Length fighting_range(const World& world, const Npc& npc) {
    Length range = 0;
    for (const KnownAbility& known : abilities_of(world, npc)) {
        const bool counts = known.ability->aim == Aim::enemy && !is_healthy_enough_to_spare(npc, *known.ability) &&
                            unpaid_part(world, npc, known.ability->cost) == nullptr;
        range = counts ? std::max(range, known.ability->range) : range;
    }
    return range;
}

/// How far a target at that place may get before the NPC lets it go.
Length parting_distance_from(const World& world, const Npc& npc, const Place& place) {
    const auto distance =
        static_cast<Length>(std::sqrt(static_cast<double>(distance_squared(npc.place.position, place.position))));
    const Length noticed = is_hostile(world, npc) ? template_of_enemy(world, npc).tactics.notice_range : 0;
    return std::max({reach, std::min(distance, 64 * metre), noticed}) + parting_margin;
}

void begin_fight(World& world, Npc& npc, const Actor& target) {
    npc.next_strike = std::max(npc.next_strike, world.now() + reaction_time);
    world.activity.fights[npc.id] = {.target = target.id,
                                     .looked_at = world.now(),
                                     .parting_distance = parting_distance_from(world, npc, target.place)};
    note_fighting(world, target);
}

/// One that could hurt nobody, such as a practice dummy, is no easier to kill from where it cannot come.
bool is_harmless(const Npc& npc, const MobileTemplate& mobile) {
    return mobile.damage.max() <= 0 && mobile.tactics.abilities.empty() && npc.outfit->empty();
}

bool would_evade(const Npc& npc, const MobileTemplate& mobile) {
    return npc.health < npc.max_health && npc.employer == EntityId::none && !is_harmless(npc, mobile);
}

/// Turns it to a greater threat than `current`, if there is one that it might get at, and returns that one.
const Actor* turn_to_threat(World& world, const Npc& npc, Fight& fight, const Actor* current) {
    // A target that has just been given up is further than its parting distance, and must not be chosen again.
    const Actor* other = greater_threat(world, npc, current, [&](const Actor& one) {
        return one.id != fight.target && one.place.space == npc.place.space &&
               within(npc.place.position, one.place.position, furthest_threat) && !is_untouchable(world, one) &&
               !(is_of_the_players(one) && is_of_the_players(npc));
    });
    if (other != nullptr) {
        fight = {.target = other->id,
                 .looked_at = fight.looked_at,
                 .blocked = fight.blocked,
                 .fruitless = fight.fruitless,
                 .parting_distance = parting_distance_from(world, npc, other->place)};
        note_fighting(world, *other);
    }
    return other;
}

/// A sector's NPCs look round together, so that its list is not gone through in each tick that has a player near.
bool is_time_to_look_round(const World& world, const SectorKey& sector) {
    return (tick_number(world.now()) + sector.x + 3 * std::int64_t{sector.y}) % ticks_between_choices == 0;
}

/// The NPCs that would start a fight now. Each sector is gone through once in a tick, however many players are near it.
class AggroIndex {
public:
    explicit AggroIndex(const World& world) : world_(&world) {}

    /// Good until the next call.
    std::span<const Npc* const> in(const SectorKey& sector) {
        const auto [run, is_new] = runs_.try_emplace(sector, found_.size(), 0);
        if (is_new) {
            for (const Body* body : world_->entities.in_sector(sector)) {
                if (const auto* npc = Entities::as<Npc>(*body); npc != nullptr && is_looking(*npc)) {
                    found_.push_back(npc);
                    ++run->second.second;
                }
            }
        }
        return std::span{found_}.subspan(run->second.first, run->second.second);
    }

private:
    [[nodiscard]] bool is_looking(const Npc& npc) const {
        const World& world = *world_;
        return !world.activity.fights.contains(npc.id) && is_hostile(world, npc) && !is_calm(world, npc.id) &&
               is_within_leash(npc, template_of_enemy(world, npc), npc.place.position);
    }

    const World* world_;
    boost::unordered_flat_map<SectorKey, std::pair<std::size_t, std::size_t>> runs_; ///< Start and size in `found_`.
    std::vector<const Npc*> found_;
};

/// Others just go on with their day, which takes them home too.
void go_home(World& world, const Npc& npc, const MobileTemplate& mobile, bool in_vain) {
    if (!is_hostile(world, npc)) {
        return;
    }
    if (in_vain) {
        world.battle->fighters[npc.id].calm_until = world.now() + calm_time;
    }
    halt(world, npc);
    if (const CellPos home = nearest_home_cell(npc); home != npc.place.cell() && mobile.patrol.empty()) {
        ask_for_route(world, npc, centre_place(npc.place.space, home));
    }
}

void close_in(World& world, const Npc& npc, Fight& fight, const Actor& target) {
    if (world.now() >= fight.chases_at && !world.activity.routing.requests.contains(npc.id)) {
        fight.chases_at = world.now() + chase_interval;
        ask_for_route(world, npc, target.place);
    }
}

/// One cell, straight away from the target or to either side of that.
void back_away(World& world, const Npc& npc, const MobileTemplate& mobile, const Actor& target) {
    const Yaw away = yaw_of(npc.place.position - target.place.position);
    const Ground ground = world.ground(npc.place.space);
    for (const std::int32_t eighths : {0, 1, -1}) {
        const Vec spot = centre_of(npc.place.cell()) + heading(turned(away, Yaw{eighths * yaw_per_turn / 8}), metre);
        const std::array cells{npc.place.cell(), cell_of(spot, npc.place.level)};
        if (can_step(ground, walker_of(world, npc), cells[0], cells[1]) &&
            is_within_leash(npc, mobile, centre_of(cells[1]))) {
            follow_cells(world, npc, cells, centre_of(cells[1]));
            return;
        }
    }
    halt(world, npc);
}

bool cannot_come(const MobileTemplate& mobile, const Fight& fight) {
    return fight.no_way || fight_role_of(mobile) == FightRole::sentry || mobile.speed == 0;
}

/// Returns whether something keeps it from striking its target, now and for as long as things stay as they are.
bool take_position(World& world, const Npc& npc, const MobileTemplate& mobile, Fight& fight, const Actor& target) {
    const bool presses = fight.fruitless >= closing_patience && fight_role_of(mobile) == FightRole::ranged;
    const FightRole role = presses ? FightRole::melee : fight_role_of(mobile);
    const Length attack_range = world.catalog->abilities->attack().range;
    fight.from_afar = role != FightRole::melee;
    const Length range = role == FightRole::melee ? attack_range : fighting_range(world, npc);
    const bool can_fight = in_range(world, npc.place, target.place, range);
    if (!can_fight && role != FightRole::sentry) {
        close_in(world, npc, fight, target);
    } else if (role == FightRole::ranged && range > attack_range &&
               within(npc.place.position, target.place.position, range / 3)) {
        back_away(world, npc, mobile, target);
    } else {
        halt(world, npc);
    }
    if (can_fight) {
        fight.blocked = {};
        fight.no_way = false;
        return false;
    }
    return cannot_come(mobile, fight) && !in_range(world, npc.place, target.place, fighting_range(world, npc));
}

} // namespace

bool is_hostile(const World& world, const Npc& npc) {
    const MobileTemplate& mobile = template_of_enemy(world, npc);
    if (npc.employer != EntityId::none || !wildkeep::is_hostile(mobile)) {
        return false;
    }
    // A world's own monster.lua that directs its NPCs takes the built-in enemy's place.
    return mobile.tactics.hostile.has_value() || !is_directed_by(world, mobile.script);
}

void notice_players(World& world) {
    const Length range = world.catalog->abilities->longest_notice;
    if (range == 0 || world.saving_paused) {
        return;
    }
    AggroIndex aggro_index{world};
    std::map<EntityId, const Character*> nearest; // For each NPC that sees any.
    for (const auto& [account, id] : world.players) {
        const Character& player = *world.entities.find<Character>(id);
        const auto look = [&](const Npc* npc) {
            if (player.frozen ||
                !in_range(world, npc->place, player.place, template_of_enemy(world, *npc).tactics.notice_range) ||
                is_calm(world, player.id)) {
                return;
            }
            const Character*& seen = nearest.try_emplace(npc->id, &player).first->second;
            const Vec eye = npc->place.position;
            if (distance_squared(eye, player.place.position) < distance_squared(eye, seen->place.position)) {
                seen = &player;
            }
        };
        for_sectors_around(player.place, range, [&](const SectorKey& sector) {
            if (is_time_to_look_round(world, sector)) {
                std::ranges::for_each(aggro_index.in(sector), look);
            }
        });
    }
    for (const auto& [npc, player] : nearest) {
        begin_fight(world, *world.entities.find<Npc>(npc), *player);
    }
}

void provoke(World& world, Npc& npc, EntityId attacker) {
    if (world.activity.fights.contains(npc.id)) {
        return;
    }
    if (const auto* target = world.entities.find<Actor>(attacker)) {
        begin_fight(world, npc, *target);
    }
}

bool pursue(World& world, Npc& npc, Fight& fight, const Actor* target) {
    const MobileTemplate& mobile = template_of_enemy(world, npc);
    // A fight that a script began has had no `begin_fight`.
    if (fight.parting_distance == 0) {
        fight.parting_distance = reach + parting_margin;
        fight.looked_at = world.now();
    }
    const Ticks elapsed = world.now() - std::exchange(fight.looked_at, world.now());
    const auto give_up = [&](bool in_vain, bool was_kept_off) {
        if (was_kept_off && would_evade(npc, mobile)) {
            evade(world, npc, calm_time);
        }
        go_home(world, npc, mobile, in_vain);
        return false;
    };
    if (!is_within_leash(npc, mobile, npc.place.position)) {
        return give_up(true, true);
    }

    const auto is_near = [&](Length range) { return within(npc.place.position, target->place.position, range); };
    const bool lost = target == nullptr || target->place.space != npc.place.space ||
                      (!is_near(fight.parting_distance) && !is_near(fighting_range(world, npc) + parting_margin));
    if (lost || is_time_to_choose(world, npc.id)) {
        const Actor* other = turn_to_threat(world, npc, fight, lost ? nullptr : target);
        if (lost && other == nullptr) {
            return give_up(false, target != nullptr);
        }
        if (lost && target != nullptr) {
            note_unreachable(world, npc, target->id);
        }
        target = other != nullptr ? other : target;
    }

    const bool is_taking_blows = would_evade(npc, mobile) &&
                                 !in_range(world, npc.place, target->place, world.catalog->abilities->attack().range);
    fight.fruitless = is_taking_blows ? fight.fruitless + elapsed : Ticks{};
    const bool strikes_in_vain =
        cannot_come(mobile, fight) && fight.fruitless >= (fight.has_struck ? next_blow_patience : first_blow_patience);

    // A cast or a stagger halted it when it began.
    const bool is_blocked = is_free_to_act(world, npc) && take_position(world, npc, mobile, fight, *target);
    if (!is_blocked && !strikes_in_vain) {
        return true;
    }
    fight.blocked += elapsed;
    note_unreachable(world, npc, target->id);
    if (turn_to_threat(world, npc, fight, nullptr) != nullptr) {
        return true;
    }
    const bool has_had_enough = would_evade(npc, mobile) ? strikes_in_vain || fight.blocked >= hurt_patience
                                                         : fight.blocked > enemy_patience && is_hostile(world, npc);
    return !has_had_enough || give_up(true, true);
}

bool evades_death(World& world, Npc& npc, EntityId attacker) {
    const MobileTemplate& mobile = template_of_enemy(world, npc);
    const auto found = world.activity.fights.find(npc.id);
    const auto* striker = world.entities.find<Actor>(attacker);
    if (found == world.activity.fights.end() || found->second.has_struck || striker == nullptr ||
        !would_evade(npc, mobile)) {
        return false;
    }
    const Fight& fight = found->second;
    const bool is_kept_off = fight.blocked > Ticks{} && cannot_come(mobile, fight) &&
                             is_worn_down_from_afar(world, npc, attacker) &&
                             !in_range(world, npc.place, striker->place, fighting_range(world, npc));
    const bool strikes_in_vain = fight.no_way && fight.target == attacker && fight.fruitless >= closing_patience;
    if (!is_kept_off && !strikes_in_vain) {
        return false;
    }
    evade(world, npc, calm_time);
    world.activity.fights.erase(found);
    go_home(world, npc, mobile, true);
    return true;
}

bool is_time_to_choose(const World& world, EntityId actor) {
    return (tick_number(world.now()) + static_cast<std::int64_t>(actor)) % ticks_between_choices == 0;
}

bool use_ability(World& world, Npc& npc, Actor& target) {
    const MobileTemplate& mobile = template_of_enemy(world, npc);
    if (mobile.script && world.scripts && world.scripts->leads_fights(mobile.script) &&
        !is_set_aside(world, mobile.script)) {
        if (is_time_to_choose(world, npc.id)) {
            world.events.emplace_back(event::Fights{npc.id, target.id});
        }
        return false;
    }
    if (mobile.tactics.abilities.empty() && npc.outfit->empty()) {
        return false;
    }
    for (const KnownAbility& known : abilities_of(world, npc)) {
        const Ability* ability = known.ability;
        if (ability->id == Abilities::plain_attack() || known.ready_at > world.now() ||
            !check_means(world, npc, *ability)) {
            continue;
        }
        const auto suits_the_foe = [&] {
            return !is_healthy_enough_to_spare(npc, *ability) &&
                   distance_squared(npc.place.position, target.place.position) >= squared(ability->min_range) &&
                   in_range(world, npc.place, target.place, ability->range);
        };
        const bool needs_the_foe =
            std::ranges::count(ability->timeline, Aim::enemy, &AbilityStep::aim) > 0 || ability->aim == Aim::enemy;
        if (needs_the_foe && !suits_the_foe()) {
            continue;
        }
        if (Actor* chosen = ability->aim == Aim::enemy ? &target : ally_to_help(world, npc, *ability)) {
            begin_cast(world, npc, *ability, chosen, chosen->place);
            return true;
        }
    }
    return false;
}

} // namespace wildkeep::sim
