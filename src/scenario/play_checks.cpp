// The checks of an `expect` step that are about dialogues, quests and trades.
#include "scenario/checks.hpp"
#include "wildkeep/world/quests.hpp"

namespace wildkeep::scenario {

namespace {

/// A status, or the id of a stage.
PlayerRun read_quest_check(const std::string& id, const document::Value& value) {
    return [id, expected = value.text().value_or("")](Play& play, Client& client) -> Checked<> {
        const World& world = world_of(play);
        const Character& character = character_of(play, client);
        const QuestDefinition* quest = world.catalog->story->quests.find(id);
        if (quest == nullptr) {
            return unknown(world.catalog->story->quests, "quest", id);
        }
        const ActiveQuest* active = active_quest(character, quest->id);
        const QuestStage* stage = active != nullptr ? stage_of(*quest, *active) : nullptr;
        const bool asks_for_stage =
            stage != nullptr && (stage->id.text() == expected || !enum_named<QuestStatus>(expected));
        return check_text("quest " + id, expected,
                          asks_for_stage ? stage->id.text() : name_of(status_of(world, character, *quest)));
    };
}

PlayerRun read_mark_check(const std::string& what, const document::Value& value) {
    return [what, expected = value.text().value_or("")](Play& play, Client& client) -> Checked<> {
        const std::vector<Sighting> seen = client.sees(what, play.server.now());
        if (seen.empty()) {
            return mismatch(what + " in sight", "there is none");
        }
        const auto mark = client.marks.find(seen.front().id);
        return check_text("the mark of " + what, expected, mark != client.marks.end() ? mark->second : "none");
    };
}

PlayerRun read_choices_check(const document::Value& list) {
    const auto parts =
        to_vector<std::string>(list.list(), [](const document::Value& one) { return one.text().value_or(""); });
    return [parts](Play& /*play*/, Client& client) -> Checked<> {
        const auto holds = [](const std::string& text, const std::string& part) { return text.contains(part); };
        return std::ranges::equal(client.choices, parts, holds)
                   ? Checked<>{}
                   : mismatch(fmt::format("the choices [{}]", fmt::join(parts, " | ")),
                              fmt::format("[{}]", fmt::join(client.choices, " | ")));
    };
}

} // namespace

void read_play_checks(document::Fields& fields, std::vector<PlayerRun>& checks) {
    for_each_id(fields["quests"], checks, read_quest_check);
    for_each_id(fields["marks"], checks, read_mark_check);
    if (const std::optional<std::string> part = fields["dialogue"].text()) {
        checks.emplace_back([part](Play& /*play*/, Client& client) {
            return client.dialogue_offer != 0 && client.dialogue.contains(*part)
                       ? Checked<>{}
                       : mismatch(fmt::format("a dialogue with \"{}\"", *part),
                                  client.dialogue_offer != 0 ? client.dialogue : "there is none");
        });
    }
    if (const document::Value choices = fields["choices"]) {
        checks.push_back(read_choices_check(choices));
    }
    if (const std::optional<bool> expected = fields["trading"].flag()) {
        checks.emplace_back([expected](Play& /*play*/, Client& client) {
            return check_text("trading", fmt::to_string(*expected), fmt::to_string(client.trade_offer != 0));
        });
    }
}

} // namespace wildkeep::scenario
