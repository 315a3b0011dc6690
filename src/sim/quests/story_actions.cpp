// What a choice or a reward does to a character.
#include "sim/combat/effects.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/inventory.hpp"
#include "sim/progress/progress.hpp"
#include "sim/quests/quests.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/world/shops.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::sim {

namespace {

ItemProperties made_out_to(const Character& character, ItemProperties properties) {
    properties.name = addressed_to(character, properties.name);
    for (auto& [name, value] : properties.props) {
        if (auto* text = std::get_if<std::string>(&value)) {
            *text = addressed_to(character, *text);
        }
    }
    return properties;
}

Result<> hand_gifts(World& world, Character& character, std::span<const Gift> gifts, const Reason& why,
                    WhenFull when_full) {
    std::vector<Stack> received;
    std::vector<Stack> waiting;
    for (const Gift& gift : gifts) {
        StackInTransit made = make_stack(world, gift.amount, why, made_out_to(character, gift.properties));
        const bool waits =
            when_full == WhenFull::keep_waiting && room_for(world, character, made.stack) < made.stack.quantity;
        (waits ? waiting : received).push_back(made.stack);
        TRY(waits ? check_lost_and_found_has_room(world, character.id, 1) : Result<>{});
        TRY(deposit(world, {character.id, waits ? lost_and_found : ""}, std::move(made), character.id));
    }
    if (!received.empty()) {
        notify(world, character.id, {story_phrases, "story_received"}, list_briefly(*world.catalog, received));
    }
    if (!waiting.empty()) {
        notify(world, character.id, {belongings_phrases, "lost_returned"}, list_briefly(*world.catalog, waiting));
    }
    return {};
}

void reveal_spawn(World& world, Character& character, ContentId spawn) {
    character.journal.edit().revealed.push_back(spawn);
    for (const Body* body : world.entities.near(character.place, 64 * metre)) {
        if (const auto* drop = Entities::as<GroundDrop>(*body); drop != nullptr && drop->spawn == spawn) {
            world.entities.note(*drop, Change::identity); // So that views ask again who may see it.
        }
    }
}

} // namespace

Result<> apply_story_actions(World& world, EntityId id, const StoryActions& actions, const Reason& why,
                             WhenFull when_full) {
    const Story& story = *world.catalog->story;
    Character& character = *world.entities.find<Character>(id);
    world.save(character);
    if (!actions.take.empty()) {
        TRY(exchange_items(world, character, {.take = actions.take}, why));
        notify(world, id, {story_phrases, "story_handed_over"}, describe_amounts(*world.catalog, actions.take));
    }
    if (actions.finish_quest) {
        TRY(script_api::finish_quest(world, id, *story.quests.find(actions.finish_quest)));
    }
    TRY(hand_gifts(world, character, actions.give, why, when_full));
    for (const auto& [name, value] : actions.props) {
        character.traits.edit().props[name] = value;
    }
    if (actions.character_class) {
        TRY(execute(world, order::SetClass{id, actions.character_class}));
    }
    if (actions.experience > 0) {
        TRY(execute(world, order::AddExperience{id, actions.experience}));
    }
    if (actions.effect) {
        add_effect(world, character, *world.catalog->game->effects.find(actions.effect), {});
    }
    for (const ContentId spawn : actions.reveal) {
        reveal_spawn(world, character, spawn);
    }
    if (actions.start_quest) {
        // A reward is given whether or not the next quest can be begun.
        const Result<> started = script_api::start_quest(world, id, *story.quests.find(actions.start_quest));
        return when_full == WhenFull::refuse ? started : Result<>{};
    }
    return {};
}

} // namespace wildkeep::sim
