#include "sim/combat/threat.hpp"

#include "sim/actors/actors.hpp"
#include "sim/combat/casting.hpp"
#include "sim/combat/effects.hpp"
#include "wildkeep/catalog/phrases/combat.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr Ticks unreachable_time = std::chrono::seconds{10};

std::span<const Threat> threats_of(const World& world, const Npc& npc) {
    const auto fighter = world.battle->fighters.find(npc.id);
    return fighter != world.battle->fighters.end() ? std::span{fighter->second.threats} : std::span<const Threat>{};
}

Threat& threat_from(World& world, const Npc& npc, EntityId attacker) {
    std::vector<Threat>& threats = world.battle->fighters[npc.id].threats;
    const auto found = std::ranges::find(threats, attacker, &Threat::attacker);
    return found != threats.end() ? *found : threats.emplace_back(attacker, attacker);
}

} // namespace

void add_threat(World& world, const Npc& npc, const Allegiance& from, std::int32_t damage) {
    Threat& threat = threat_from(world, npc, from.caster);
    threat.credited = from.player != EntityId::none ? from.player : from.caster;
    threat.damage += damage;
}

void taunt(World& world, const Npc& npc, EntityId target) {
    Threat& threat = threat_from(world, npc, target);
    threat.taunt += std::ranges::max(threats_of(world, npc), {}, &Threat::weight).weight() - threat.weight();
}

void note_unreachable(World& world, const Npc& npc, EntityId target) {
    threat_from(world, npc, target).unreachable_until = world.now() + unreachable_time;
}

bool is_worn_down_from_afar(const World& world, const Npc& npc, EntityId attacker) {
    std::int64_t damage = 0;
    for (const Threat& threat : threats_of(world, npc)) {
        if (world.now() < threat.unreachable_until) {
            damage += threat.attacker == attacker ? npc.max_health : threat.damage;
        }
    }
    return 2 * damage >= npc.max_health;
}

const Actor* greater_threat(const World& world, const Npc& npc, const Actor* current,
                            const std::function<bool(const Actor&)>& is_candidate) {
    const std::span<const Threat> threats = threats_of(world, npc);
    const auto own = std::ranges::find(threats, current != nullptr ? current->id : EntityId::none, &Threat::attacker);
    // A tenth more, or two who hit alike would have it turn at each blow.
    std::int64_t to_beat = own != threats.end() ? own->weight() + own->weight() / 10 : -1;
    const Actor* chosen = nullptr;
    for (const Threat& threat : threats) {
        const auto* other = threat.weight() > to_beat ? world.entities.find<Actor>(threat.attacker) : nullptr;
        if (other != nullptr && is_candidate(*other) &&
            (world.now() >= threat.unreachable_until || in_range(world, npc.place, other->place, reach))) {
            chosen = other;
            to_beat = threat.weight();
        }
    }
    return chosen;
}

EntityId credited_with(const World& world, const Npc& npc) {
    // Parties and entities take their ids from one counter.
    const auto side_of = [&](EntityId actor) {
        const Party* party = party_of(world, actor);
        return party != nullptr ? std::to_underlying(party->id) : std::to_underlying(actor);
    };
    std::map<std::uint64_t, std::int64_t> by_side;
    std::map<EntityId, std::int64_t> by_actor;
    for (const Threat& threat : threats_of(world, npc)) {
        by_side[side_of(threat.credited)] += threat.damage;
        by_actor[threat.credited] += threat.damage;
    }
    EntityId credited{};
    std::pair<std::int64_t, std::int64_t> most;
    // Of equals, the one who struck first.
    for (const Threat& threat : threats_of(world, npc)) {
        const std::pair dealt{by_side[side_of(threat.credited)], by_actor[threat.credited]};
        if (dealt > most && world.entities.find(threat.credited) != nullptr) {
            credited = threat.credited;
            most = dealt;
        }
    }
    return credited;
}

void evade(World& world, Npc& npc, Ticks time) {
    Fighter& fighter = world.battle->fighters[npc.id];
    for (const Threat& threat : std::exchange(fighter.threats, {})) {
        if (threat.damage > 0 && world.entities.find<Character>(threat.attacker) != nullptr) {
            notify(world, threat.attacker, {combat_phrases, "evades"}, sentence(std::string{display_name(world, npc)}));
        }
    }
    fighter.evades_until = world.now() + time;
    end_effects(world, npc, [](const ActiveEffect& /*active*/, const EffectDefinition* effect) {
        return effect != nullptr && effect->harmful;
    });
    set_health(world, npc, npc.max_health);
}

} // namespace wildkeep::sim
