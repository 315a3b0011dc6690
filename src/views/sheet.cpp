#include "wildkeep/views/sheet.hpp"

#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/stats.hpp"

#include <fmt/ranges.h>

namespace wildkeep {

protocol::CharacterSheet character_sheet(const Catalog& catalog, const Character& character) {
    const GameRules& game = *catalog.game;
    protocol::CharacterSheet sheet{.level = character.level, .experience = character.progress->experience};
    if (const CharacterClass* own = class_of(catalog, character)) {
        sheet.character_class = {own->id, own->name};
    }
    if (!game.level_totals.empty()) {
        sheet.level_from =
            std::min(game.total_for(character.level).value_or(game.level_totals.back()), sheet.experience);
        sheet.next_level_at = game.total_for(std::int64_t{character.level} + 1);
    }
    for (const StatDefinition& definition : game.stats) {
        if (const Stat stat = game.index_of(definition); !game.is_maximum(stat)) {
            sheet.stats.push_back(
                {definition.id, stat_name(catalog, stat), shown_value(stat, stat_of(catalog, character, stat))});
        }
    }
    return sheet;
}

std::vector<protocol::ResourceState> resource_states(const World& world, const Actor& actor) {
    std::vector<protocol::ResourceState> states;
    for (const ResourceDefinition& resource : world.catalog->game->resources) {
        if (const ResourcePool pool = pool_of(world, actor, resource); pool.max > 0) {
            const std::int64_t thousandths = pool.parts / ticks_per_second;
            states.push_back({resource.id, resource.name, static_cast<double>(thousandths) / unit_scale, pool.max,
                              static_cast<double>(resource.per_second) / unit_scale, resource.color});
        }
    }
    return states;
}

std::string describe_effect(const World& world, const protocol::EffectState& effect) {
    std::vector<std::string> notes;
    if (effect.ends_at) {
        notes.push_back(
            phrase(*world.catalog, {rules_phrases, "effect_time"}, seconds_to_wait(world, *effect.ends_at)));
    }
    if (effect.shield > 0) {
        notes.push_back(phrase(*world.catalog, {rules_phrases, "effect_shield"}, effect.shield));
    }
    return effect.name + (effect.stacks > 1 ? fmt::format(" x{}", effect.stacks) : "") +
           (notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, ", ")));
}

} // namespace wildkeep
