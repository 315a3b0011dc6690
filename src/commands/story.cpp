// What any player can type to talk to NPCs, and to see their quests.
#include "wildkeep/catalog/phrases/story.hpp"
#include "commands/naming.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/quests.hpp"

namespace wildkeep::commands {

namespace {

Result<Effect> talk(Call& call) {
    std::string_view name = call.arguments.rest(0);
    if (const std::string first = lower_case(call.arguments.word(0));
        call.arguments.has(1) && (first == "to" || first == "with")) {
        name = call.arguments.rest(1);
    }
    Result<const Body*> npc = body_called(call, name, [&](const Body& body) { return talks(call.world, body); });
    if (!npc && name.empty()) {
        return call.intent(action::Talk{});
    }
    const Body* one =
        TRY(npc ? npc : body_called(call, name, [](const Body& body) { return body.kind == EntityKind::npc; }));
    return after_nearing(call, *one, action::Talk{one->id});
}

std::vector<protocol::QuestState> journal_of(const Call& call) {
    const Catalog& catalog = *call.world.catalog;
    std::vector<protocol::QuestState> states;
    for (const ActiveQuest& active : call.character().journal->active) {
        if (const QuestDefinition* quest = catalog.story->quests.find(active.quest)) {
            states.push_back(quest_state(catalog, call.character(), *quest));
        }
    }
    call.work += 4 * std::ssize(states);
    return states;
}

Result<protocol::QuestState> quest_called(const Call& call) {
    const std::vector<protocol::QuestState> journal = journal_of(call);
    const auto* quest = one_called<protocol::QuestState>(call, journal, call.arguments.rest(0), [](const auto& one) {
        return std::pair{std::string_view{one.name}, one.id};
    });
    return quest != nullptr ? Result<protocol::QuestState>{*quest}
                            : refuse(*call.world.catalog, Code::not_found, {story_phrases, "quest_not_active"},
                                     call.arguments.rest(0));
}

Result<Effect> list_quests(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    Prose prose;
    const auto add_line = [&](const Prose& line) {
        prose.add(prose.spans.empty() || line.spans.empty() ? "" : "\n").add(line);
    };
    if (call.arguments.has(0)) {
        const protocol::QuestState quest = TRY(quest_called(call));
        add_line(describe_quest(quest));
        add_line(Prose{}.add(quest.description, Style::detail));
        add_line(
            Prose{}.add(quest.reward.empty() ? "" : phrase(catalog, {story_phrases, "quest_reward"}, quest.reward)));
        return prose;
    }
    for (const protocol::QuestState& quest : journal_of(call)) {
        add_line(describe_quest(quest));
    }
    if (prose.spans.empty()) {
        prose.add(phrase(catalog, {story_phrases, "quest_none"}));
    }
    if (const std::vector<std::string> finished = finished_quest_names(catalog, call.character()); !finished.empty()) {
        add_line(Prose{}.add(
            phrase(catalog, {story_phrases, "quest_done_list"}, fmt::format("{}", fmt::join(finished, ", "))),
            Style::dim));
    }
    return prose;
}

Result<Effect> abandon(Call& call) {
    const protocol::QuestState quest = TRY(quest_called(call));
    return call.intent(action::Abandon{std::string{quest.id.text()}});
}

} // namespace

Result<Effect> choose(Call& call) {
    const Conversation* conversation = conversation_of(call.world, call.caller.character);
    if (conversation == nullptr || conversation->choices.empty()) {
        return refuse(*call.world.catalog, Code::not_found, {story_phrases, "choice_none"});
    }
    const std::int64_t number = TRY(call.arguments.integer(0, 1, std::ssize(conversation->choices)));
    OfferId offer = conversation->offer;
    if (call.arguments.has(1)) {
        offer = static_cast<OfferId>(TRY(call.arguments.integer(1, 1, protocol::largest_id)));
    }
    return call.intent(action::Choose{static_cast<std::int32_t>(number), offer});
}

void add_story_commands(Table& table) {
    table.begin_topic("questing");
    add_for_players(table, "talk", "[NAME...]", "Talks to that NPC, or the nearest. A ! marks one with a quest.", talk,
                    {"greet"});
    add_for_players(table, "choose", "N [OFFER]", "Answers with that choice. The number alone does too.", choose);
    add_for_players(table, "goodbye", "", "Ends a talk.", [](Call& call) { return call.intent(action::Goodbye{}); },
                    {"bye"});
    add_for_players(table, "quests", "[NAME...]", "Lists your quests, or shows one in full.", list_quests,
                    {"quest", "journal"});
    add_for_players(table, "abandon", "NAME...", "Gives up a quest.", abandon);
}

} // namespace wildkeep::commands
