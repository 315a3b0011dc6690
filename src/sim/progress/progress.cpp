#include "sim/progress/progress.hpp"

#include "sim/actors/condition.hpp"
#include "sim/items/equipment.hpp"
#include "sim/rules.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::sim {

namespace {

constexpr Length sharing_range = 48 * metre;

void gain_level(World& world, Character& character) {
    ++character.level;
    world.entities.note(character, Change::vitals);
    world.save(character);
    notify(world, character.id, {rules_phrases, "gained_level"}, character.level);
    if (const CharacterClass* trade = class_of(*world.catalog, character)) {
        for (const auto& [ability, level] : trade->abilities) {
            if (level == character.level) {
                notify(world, character.id, {rules_phrases, "gained_ability"},
                       world.catalog->abilities->all.find(ability)->name);
            }
        }
    }
    world.events.emplace_back(event::LevelGained{character.id, character.level});
}

void follow_former_ids(const Renames& renames, Progress& progress) {
    progress.character_class = renames.classes.follow(progress.character_class);
    for (std::vector<ContentId>* abilities : {&progress.granted, &progress.revoked}) {
        for (ContentId& ability : *abilities) {
            ability = renames.abilities.follow(ability);
        }
    }
}

Outcome change_progress(World& world, const auto& order) {
    auto* character = world.entities.find<Character>(order.target);
    if (character == nullptr) {
        return no_such("player", order.target);
    }
    Done changed = TRY(change_trait(world, *character, order));
    world.save(*character);
    follow_progress(world, *character);
    return changed;
}

} // namespace

Outcome change_trait(const World& world, Character& character, const order::SetClass& set) {
    if (set.character_class && world.catalog->game->classes.find(set.character_class) == nullptr) {
        return fail(Code::not_found, "There is no class \"{}\".", set.character_class);
    }
    character.progress.edit().character_class = set.character_class;
    return done("Changed the class of {}.", character.name);
}

Outcome change_trait(const World& /*world*/, Character& character, const order::AddExperience& add) {
    std::int64_t& experience = character.progress.edit().experience;
    experience = std::clamp<std::int64_t>(experience + add.amount, 0, protocol::largest_id);
    return done("{} has {} experience.", character.name, experience);
}

Outcome execute(World& world, const order::SetClass& set) {
    return change_progress(world, set);
}

Outcome execute(World& world, const order::AddExperience& add) {
    if (add.amount > 0 && std::as_const(world).entities.find<Character>(add.target) != nullptr) {
        notify(world, add.target, {rules_phrases, "gained_experience"}, add.amount);
    }
    return change_progress(world, add);
}

void match_experience(const Catalog& catalog, Character& character) {
    const GameRules& game = *catalog.game;
    if (!game.level_totals.empty() && game.level_for(character.progress->experience) != character.level) {
        character.progress.edit().experience = game.total_for(character.level).value_or(game.level_totals.back());
    }
}

void follow_progress(World& world, Character& character) {
    const GameRules& game = *world.catalog->game;
    if (!character.progress->empty()) {
        follow_former_ids(world.catalog->renames, character.progress.edit());
    }
    while (!game.level_totals.empty() && character.level < game.level_for(character.progress->experience)) {
        gain_level(world, character);
    }
    fit_gear(world, character);
    follow_stats(world, character);
    world.entities.note(character, Change::sheet);
}

std::vector<EntityId> party_members_near(const World& world, EntityId killer, const Place& place) {
    std::vector<EntityId> others;
    if (const Party* party = party_of(world, killer)) {
        for (const PartyMember& member : party->members) {
            const Body* body = world.entities.find(member.character);
            if (body != nullptr && body->id != killer && body->place.space == place.space &&
                within(body->place.position, place.position, sharing_range)) {
                others.push_back(body->id);
            }
        }
    }
    return others;
}

void reward_kill(World& world, const Npc& npc, EntityId killer) {
    const std::int64_t experience = world.catalog->game->of_mobile(npc.mobile).experience;
    const std::vector<EntityId> others = party_members_near(world, killer, npc.place);
    const std::int64_t share = experience / (std::ssize(others) + 1);
    const auto reward = [&](EntityId player, std::int64_t amount) {
        if (amount > 0) {
            std::ignore = execute(world, order::AddExperience{player, amount});
        }
    };
    reward(killer, experience - share * std::ssize(others));
    for (const EntityId other : others) {
        reward(other, share);
    }
}

} // namespace wildkeep::sim

namespace wildkeep::script_api {

Result<> set_ability(World& world, EntityId character, ContentId ability, bool known) {
    auto* player = world.entities.find<Character>(character);
    if (player == nullptr) {
        return sim::no_such("player", character);
    }
    if (ability == Abilities::plain_attack()) {
        return fail(Code::forbidden, "Everyone has the plain attack.");
    }
    Progress& progress = player->progress.edit();
    std::erase(progress.granted, ability);
    std::erase(progress.revoked, ability);
    const auto is_it = [&](const KnownAbility& one) { return one.ability->id == ability; };
    if (known || std::ranges::any_of(abilities_of(world, *player), is_it)) {
        (known ? progress.granted : progress.revoked).push_back(ability);
    }
    world.entities.note(*player, Change::sheet);
    world.save(*player);
    return {};
}

} // namespace wildkeep::script_api
