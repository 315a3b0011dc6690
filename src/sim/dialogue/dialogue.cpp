#include "sim/dialogue/dialogue.hpp"

#include "sim/actors/actors.hpp"
#include "sim/economy/economy.hpp"
#include "sim/quests/quests.hpp"
#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/scripts.hpp"

namespace wildkeep::sim {

namespace {

using ChoiceKind = Choice::Kind;

constexpr std::size_t most_quests_listed = 32;

void end_conversation(World& world, EntityId character) {
    world.undo.keep(world.dealings->conversations, character);
    if (world.dealings->conversations.erase(character) > 0) {
        show_panel(world, character, Panel::dialogue);
    }
}

Done present(World& world, EntityId character, Conversation conversation, bool unasked = false) {
    conversation.offer = world.new_id<OfferId>();
    world.undo.keep(world.dealings->conversations, character);
    world.events.emplace_back(
        event::PanelChanged{.character = character, .panel = Panel::dialogue, .unasked = unasked});
    return Done::saying(
        describe_conversation(*world.catalog, world.dealings->conversations[character] = std::move(conversation)));
}

Conversation words_of(const World& world, const Npc& npc, std::string text) {
    return {.npc = npc.id, .speaker = opening_name(world, npc), .text = std::move(text)};
}

bool is_offered(const World& world, const Character& character, const DialogueChoice& choice) {
    const Definitions<QuestDefinition>& quests = world.catalog->story->quests;
    const StoryActions& does = choice.actions;
    // The quest that it finishes may be what the one that it starts requires.
    return meets(world, character, choice.prerequisites) &&
           (does.finish_quest ? is_ready(character, *quests.find(does.finish_quest))
                              : !does.start_quest || is_available(world, character, *quests.find(does.start_quest)));
}

void add_node(const World& world, const Character& character, const DialogueDefinition& dialogue,
              const DialogueNode& node, Conversation& conversation) {
    conversation.dialogue = dialogue.id;
    conversation.node = node.id;
    for (std::size_t index = 0; index < node.choices.size(); ++index) {
        if (const DialogueChoice& choice = node.choices[index]; is_offered(world, character, choice)) {
            const auto mark = choice.actions.finish_quest  ? std::optional{QuestMark::ready}
                              : choice.actions.start_quest ? std::optional{QuestMark::offer}
                                                           : std::nullopt;
            conversation.choices.push_back({.kind = ChoiceKind::authored,
                                            .text = addressed_to(character, choice.text),
                                            .mark = mark,
                                            .index = index});
        }
    }
}

/// For the quests that its dialogue does not deal with itself.
void add_quest_choices(const World& world, const Character& character, const Speaker& speaker,
                       std::vector<Choice>& choices) {
    const Catalog& catalog = *world.catalog;
    for (const auto& [id, is_in_dialogue] : speaker.takes) {
        if (const QuestDefinition& quest = *catalog.story->quests.find(id);
            !is_in_dialogue && is_ready(character, quest)) {
            choices.push_back({ChoiceKind::finish_quest, phrase(catalog, {story_phrases, "choice_finish"}, quest.name),
                               QuestMark::ready, id});
        }
    }
    for (const auto& [id, is_in_dialogue] : speaker.gives) {
        if (const QuestDefinition& quest = *catalog.story->quests.find(id);
            !is_in_dialogue && choices.size() < most_quests_listed && is_available(world, character, quest)) {
            choices.push_back({ChoiceKind::hear_quest, phrase(catalog, {story_phrases, "choice_quest"}, quest.name),
                               QuestMark::offer, id});
        }
    }
}

/// What the character still has to do for one who waits for it.
std::string reminder_from(const World& world, const Character& character, const Speaker& speaker) {
    for (const Speaker::Errand& errand : speaker.takes) {
        const ActiveQuest* active = active_quest(character, errand.quest);
        const QuestStage* stage =
            active != nullptr ? stage_of(*world.catalog->story->quests.find(errand.quest), *active) : nullptr;
        if (stage != nullptr) {
            return stage->text;
        }
    }
    return {};
}

/// How the NPC begins, with a choice for each of its quests and services. `text` takes the place of its usual words.
Conversation opening_of(const World& world, const Character& character, const Npc& npc, std::string text) {
    const Catalog& catalog = *world.catalog;
    static const Speaker silent;
    const Speaker* own = catalog.story->speaker(npc.mobile);
    const Speaker& speaker = own != nullptr ? *own : silent;
    const DialogueDefinition* dialogue = catalog.story->dialogues.find(speaker.dialogue);
    const DialogueNode* start = nullptr;
    for (const std::size_t index : dialogue != nullptr ? std::span{dialogue->starts} : std::span<const std::size_t>{}) {
        start = start == nullptr && meets(world, character, dialogue->nodes[index].prerequisites)
                    ? &dialogue->nodes[index]
                    : start;
    }
    if (text.empty()) {
        text = start != nullptr ? start->text : reminder_from(world, character, speaker);
    }
    Conversation opening = words_of(world, npc, addressed_to(character, text));
    add_quest_choices(world, character, speaker, opening.choices);
    const auto add_service = [&](bool has_it, Service service, ChoiceKind kind, PhraseKey<0> label) {
        const auto opens_it = [&](const DialogueChoice& choice) { return choice.opens == service; };
        if (has_it && (dialogue == nullptr || !dialogue->has_choice(opens_it))) {
            opening.choices.push_back({kind, phrase(catalog, label)});
        }
    };
    add_service(keeps_a_shop(world, npc), Service::shop, ChoiceKind::shop, {story_phrases, "choice_shop"});
    add_service(is_a_banker(world, npc), Service::bank, ChoiceKind::bank, {story_phrases, "choice_bank"});
    if (start != nullptr) {
        add_node(world, character, *dialogue, *start, opening);
    }
    return opening;
}

Outcome open_service(World& world, Character& character, Service service, EntityId npc) {
    Outcome opened = service == Service::shop ? perform(world, character, action::Wares{npc})
                                              : perform(world, character, action::Bank{});
    if (opened) {
        end_conversation(world, character.id);
    }
    return opened;
}

std::unexpected<Failure> withdrawn(World& world, EntityId character) {
    end_conversation(world, character);
    return refuse(*world.catalog, Code::not_found, {story_phrases, "choice_gone"});
}

/// Null if a reload has changed it, or the character no longer qualifies.
const DialogueChoice* authored_choice(const World& world, const Character& character, const Conversation& conversation,
                                      const Choice& shown) {
    const DialogueDefinition* dialogue = world.catalog->story->dialogues.find(conversation.dialogue);
    if (dialogue == nullptr) {
        return nullptr;
    }
    const auto node = std::ranges::find(dialogue->nodes, conversation.node, &DialogueNode::id);
    const DialogueChoice* choice =
        node != dialogue->nodes.end() && shown.index < node->choices.size() ? &node->choices[shown.index] : nullptr;
    const bool stands = choice != nullptr && addressed_to(character, choice->text) == shown.text &&
                        is_offered(world, character, *choice);
    return stands ? choice : nullptr;
}

Outcome take_authored(World& world, Character& character, const Conversation& conversation, const Choice& shown) {
    const DialogueChoice* choice = authored_choice(world, character, conversation, shown);
    if (choice == nullptr) {
        return withdrawn(world, character.id);
    }
    const EntityId id = character.id;
    const DialogueDefinition& dialogue = *world.catalog->story->dialogues.find(conversation.dialogue);
    const Proposal proposal{.character = id,
                            .script = choice->id.empty() ? ContentId{} : dialogue.script,
                            .what = choice->id,
                            .npc = conversation.npc};
    Done said = TRY(with_consent(world, proposal, [&] {
        end_conversation(world, id);
        return apply_story_actions(world, id, choice->actions, {Cause::dialogue, character.name, dialogue.id},
                                   WhenFull::refuse);
    }));
    const auto* npc = world.entities.find<Npc>(conversation.npc);
    if (npc == nullptr || conversation_of(world, id) != nullptr) {
        return said; // The script has removed the NPC, or asks something of its own.
    }
    if (choice->opens) {
        said = open_service(world, character, *choice->opens, npc->id).value_or(said);
    }
    if (!choice->next) {
        return said.text.empty() ? said
               : choice->opens   ? said
                                 : present(world, id, words_of(world, *npc, plain_text(said.text)));
    }
    const DialogueNode& node = dialogue.nodes[*choice->next];
    const std::string text =
        said.text.empty() || choice->opens ? addressed_to(character, node.text) : plain_text(said.text);
    Conversation next = words_of(world, *npc, text);
    if (std::ranges::count(dialogue.starts, *choice->next) > 0) {
        next = opening_of(world, character, *npc, node.text);
        next.text = text;
        std::erase_if(next.choices, [](const Choice& one) { return one.kind == ChoiceKind::authored; });
    }
    add_node(world, character, dialogue, node, next);
    return present(world, id, std::move(next));
}

Conversation quest_offer(const World& world, const Character& character, const Npc& npc, const QuestDefinition& quest) {
    const Catalog& catalog = *world.catalog;
    Conversation offer =
        words_of(world, npc, quest.description.empty() ? quest.name + "." : addressed_to(character, quest.description));
    if (const std::string reward = describe_reward(catalog, quest.reward); !reward.empty()) {
        offer.text += " " + phrase(catalog, {story_phrases, "quest_reward"}, addressed_to(character, reward));
    }
    offer.choices = {
        {ChoiceKind::take_quest, phrase(catalog, {story_phrases, "choice_accept"}), QuestMark::offer, quest.id},
        {ChoiceKind::leave, phrase(catalog, {story_phrases, "choice_decline"})}};
    return offer;
}

Outcome take_quest_choice(World& world, Character& character, EntityId speaker, const Choice& choice) {
    const QuestDefinition* quest = world.catalog->story->quests.find(choice.quest);
    if (quest == nullptr || world.entities.find<Npc>(speaker) == nullptr) {
        return withdrawn(world, character.id);
    }
    if (choice.kind == ChoiceKind::hear_quest) {
        return present(world, character.id, quest_offer(world, character, *world.entities.find<Npc>(speaker), *quest));
    }
    const bool finishes = choice.kind == ChoiceKind::finish_quest;
    TRY(finishes ? script_api::finish_quest(world, character.id, *quest)
                 : script_api::start_quest(world, character.id, *quest));
    end_conversation(world, character.id);
    const auto* npc = world.entities.find<Npc>(speaker);
    if (!finishes || npc == nullptr) {
        return Done{};
    }
    const std::string thanks =
        quest->thanks.empty() ? phrase(*world.catalog, {story_phrases, "talk_thanks"}) : quest->thanks;
    return present(world, character.id, opening_of(world, character, *npc, thanks));
}

bool has_parted(const World& world, EntityId id, const Conversation& conversation) {
    const Body* character = world.entities.find(id);
    const Body* npc = world.entities.find(conversation.npc);
    return character == nullptr || (conversation.npc != EntityId::none &&
                                    (npc == nullptr || npc->place.space != character->place.space ||
                                     npc->place.level != character->place.level ||
                                     !within(npc->place.position, character->place.position, parting_range)));
}

} // namespace

Outcome perform(World& world, Character& character, const action::Talk& talk) {
    const auto suits = talk.target ? NpcFilter{[](const World& /*world*/, const Body& /*any NPC*/) { return true; }}
                                   : NpcFilter{talks};
    const Npc* npc = TRY(npc_at_hand(world, character, talk.target, suits, {story_phrases, "talk_nobody"}));
    if (!talks(world, *npc)) {
        return refuse(*world.catalog, Code::forbidden, {story_phrases, "talk_silent"}, opening_name(world, *npc));
    }
    std::string answers;
    const std::vector<const Objective*> met = credit(world, character.id, ObjectiveKind::talk, npc->mobile);
    for (const Objective* objective : met) {
        answers += (answers.empty() || objective->says.empty() ? "" : " ") + objective->says;
    }
    Conversation opening = opening_of(world, character, *npc, answers);
    if (opening.text.empty()) {
        const std::vector<Choice>& choices = opening.choices;
        if (choices.empty() && met.empty()) {
            return refuse(*world.catalog, Code::forbidden, {story_phrases, "talk_silent"}, opening.speaker);
        }
        if (choices.size() == 1 && (choices[0].kind == ChoiceKind::shop || choices[0].kind == ChoiceKind::bank)) {
            return open_service(world, character, choices[0].kind == ChoiceKind::shop ? Service::shop : Service::bank,
                                npc->id);
        }
        opening.text = choices.empty() ? phrase(*world.catalog, {story_phrases, "talk_thanks"})
                                       : phrase(*world.catalog, {story_phrases, "talk_greeting"});
    }
    return present(world, character.id, std::move(opening));
}

Outcome perform(World& world, Character& character, const action::Choose& choose) {
    const Conversation* open = conversation_of(world, character.id);
    if (open == nullptr || open->offer != choose.offer || open->choices.empty()) {
        return refuse(*world.catalog, Code::not_found, {story_phrases, "choice_gone"});
    }
    if (choose.choice > std::ssize(open->choices)) {
        return refuse(*world.catalog, Code::bad_request, {story_phrases, "choice_range"}, open->choices.size());
    }
    const Conversation conversation = *open;
    if (has_parted(world, character.id, conversation)) {
        return withdrawn(world, character.id);
    }
    const Choice& choice = conversation.choices[choose.choice - 1];
    switch (choice.kind) {
    case ChoiceKind::authored:
        return take_authored(world, character, conversation, choice);
    case ChoiceKind::scripted:
        return with_consent(
            world,
            {.character = character.id, .script = conversation.script, .what = choice.id, .npc = conversation.npc},
            [&] {
                end_conversation(world, character.id);
                return Result<>{};
            });
    case ChoiceKind::shop:
    case ChoiceKind::bank:
        return open_service(world, character, choice.kind == ChoiceKind::shop ? Service::shop : Service::bank,
                            conversation.npc);
    case ChoiceKind::leave:
        return perform(world, character, action::Goodbye{});
    default:
        return take_quest_choice(world, character, conversation.npc, choice);
    }
}

Outcome perform(World& world, Character& character, const action::Goodbye& /*goodbye*/) {
    end_conversation(world, character.id);
    return done(world, {story_phrases, "talk_ended"});
}

void tend_conversations(World& world) {
    auto& conversations = world.dealings->conversations;
    for (auto entry = conversations.begin(); entry != conversations.end();) {
        const auto& [id, conversation] = *entry++;
        // Many may leave a script's question open, and only logging out ends one.
        if (conversation.npc != EntityId::none && has_parted(world, id, conversation)) {
            end_conversation(world, EntityId{id});
        }
    }
}

} // namespace wildkeep::sim

namespace wildkeep {

Result<> script_api::ask(World& world, EntityId character, const Question& question, bool may_interrupt) {
    const auto* player = std::as_const(world).entities.find<Character>(character);
    if (player == nullptr) {
        return sim::no_such("player", character);
    }
    if (const Conversation* open = conversation_of(world, character);
        open != nullptr && !open->choices.empty() && !may_interrupt) {
        return refuse(*world.catalog, Code::forbidden, {story_phrases, "talk_busy"}, player->name);
    }
    const auto* npc = std::as_const(world).entities.find<Npc>(question.npc);
    Conversation conversation =
        npc != nullptr ? sim::words_of(world, *npc, question.text) : Conversation{.text = question.text};
    conversation.script = question.script;
    for (const auto& [id, text] : question.answers) {
        conversation.choices.push_back({.kind = Choice::Kind::scripted, .text = text, .id = id});
    }
    sim::present(world, character, std::move(conversation), /*unasked=*/true);
    return {};
}

} // namespace wildkeep
