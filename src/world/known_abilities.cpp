#include "wildkeep/world/known_abilities.hpp"

#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep {

std::vector<KnownAbility> abilities_of(const World& world, const Actor& actor) {
    const Abilities& abilities = *world.catalog->abilities;
    const auto* npc = Entities::as<Npc>(actor);
    const std::vector<ContentId>& own =
        npc != nullptr ? world.catalog->mobiles.find(npc->mobile)->tactics.abilities : abilities.of_players;
    std::vector<KnownAbility> known;
    known.reserve(own.size() + 1);
    static const Progress none;
    const Progress& progress = npc != nullptr ? none : *static_cast<const Character&>(actor).progress;
    const auto add = [&](ContentId id) {
        const Ability* ability = abilities.all.find(id);
        if (ability != nullptr && std::ranges::count(known, ability, &KnownAbility::ability) == 0 &&
            std::ranges::count(progress.revoked, id) == 0) {
            known.push_back({ability, ready_at(world, actor, id)});
        }
    };
    add(Abilities::plain_attack());
    std::ranges::for_each(own, add);
    if (const CharacterClass* trade = class_of(*world.catalog, actor)) {
        for (const auto& [ability, level] : trade->abilities) {
            add(level <= actor.level ? ability : ContentId{});
        }
    }
    std::ranges::for_each(granted_abilities(world, actor), add);
    std::ranges::for_each(progress.granted, add);
    return known;
}

Tick ready_at(const World& world, const Actor& actor, ContentId ability) {
    if (ability == Abilities::plain_attack()) {
        return actor.next_strike;
    }
    const auto among = [&](const std::vector<Cooldown>& cooldowns) {
        const auto found = std::ranges::find(cooldowns, ability, &Cooldown::ability);
        return found != cooldowns.end() ? found->ready_at : Tick{};
    };
    if (const auto* character = Entities::as<Character>(actor)) {
        return among(character->cooldowns);
    }
    const auto fighter = world.battle->fighters.find(actor.id);
    return fighter != world.battle->fighters.end() ? among(fighter->second.cooldowns) : Tick{};
}

std::int64_t seconds_to_wait(const World& world, Tick moment) {
    return std::chrono::ceil<std::chrono::seconds>(moment - world.now()).count();
}

} // namespace wildkeep
