#include "wildkeep/world/quests.hpp"

#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/sky.hpp"

namespace wildkeep {

namespace {

std::int64_t carried(const Character& character, ContentId item) {
    std::int64_t quantity = 0;
    for (const Stack& stack : character.pack) {
        quantity += stack.item == item ? stack.quantity : 0;
    }
    return quantity;
}

bool has_prop(const Character& character, const std::string& name, const PropValue& wanted) {
    const auto own = character.traits->props.find(name);
    const auto is_equal = Overloaded{[]<typename T>(const T& one, const T& other) { return one == other; },
                                     [](std::int64_t one, double other) { return static_cast<double>(one) == other; },
                                     [](double one, std::int64_t other) { return one == static_cast<double>(other); },
                                     [](const auto& /*one*/, const auto& /*of another kind*/) { return false; }};
    return own != character.traits->props.end() ? std::visit(is_equal, own->second, wanted)
                                                : wanted == PropValue{false};
}

bool passes(const World& world, const Character& character, const CharacterTest::Quest& test) {
    const QuestDefinition& quest = *world.catalog->story->quests.find(test.quest);
    const ActiveQuest* active = active_quest(character, test.quest);
    if (test.stage) {
        const QuestStage* stage = active != nullptr ? stage_of(quest, *active) : nullptr;
        return stage != nullptr && stage->id == test.stage;
    }
    switch (test.status) {
    case QuestStatus::not_started:
        return active == nullptr && finished_quest(character, test.quest) == nullptr;
    case QuestStatus::available:
        return is_available(world, character, quest);
    case QuestStatus::active:
        return active != nullptr;
    case QuestStatus::ready:
        return is_ready(character, quest);
    case QuestStatus::done:
        break;
    }
    return finished_quest(character, test.quest) != nullptr;
}

bool passes(const World& world, const Character& character, const CharacterTest& test) {
    using std::ranges::all_of;
    return character.level >= test.level &&
           (test.classes.empty() || std::ranges::count(test.classes, character.progress->character_class) > 0) &&
           all_of(test.quests, [&](const auto& quest) { return passes(world, character, quest); }) &&
           all_of(test.items, [&](const auto& amount) { return carried(character, amount.item) >= amount.quantity; }) &&
           all_of(test.props, [&](const auto& prop) { return has_prop(character, prop.first, prop.second); }) &&
           (!test.sky || test.sky->allows(sky_at(world, character.place).sky_state()));
}

bool may_repeat(const World& world, const QuestDefinition& quest, const FinishedQuest& finished) {
    // A time this far ahead came from a clock that was wrong, and must not lock the player out.
    constexpr std::int64_t wrong_clock = 2 * seconds_per_day;
    const std::int64_t since = world.clock.real.at(world.now()) - finished.last_at;
    return quest.repeat_seconds && (std::max<std::int64_t>(since, 0) >= *quest.repeat_seconds || since < -wrong_clock);
}

} // namespace

std::int64_t spendable(const Character& character, ContentId item) {
    std::int64_t quantity = 0;
    for (const Stack& stack : character.pack) {
        quantity += stack.item == item && is_plain(stack) ? stack.quantity : 0;
    }
    return quantity;
}

bool meets(const World& world, const Character& character, const Prerequisites& prerequisites) {
    return (!prerequisites.when || passes(world, character, *prerequisites.when)) &&
           (!prerequisites.unless || !passes(world, character, *prerequisites.unless));
}

const ActiveQuest* active_quest(const Character& character, ContentId quest) {
    const std::vector<ActiveQuest>& all = character.journal->active;
    const auto found = std::ranges::find(all, quest, &ActiveQuest::quest);
    return found != all.end() ? &*found : nullptr;
}

const FinishedQuest* finished_quest(const Character& character, ContentId quest) {
    const std::vector<FinishedQuest>& all = character.journal->finished;
    const auto found = std::ranges::lower_bound(all, quest, {}, &FinishedQuest::quest);
    return found != all.end() && found->quest == quest ? &*found : nullptr;
}

const QuestStage* stage_of(const QuestDefinition& quest, const ActiveQuest& active) {
    const auto stage = std::ranges::find_if(
        quest.stages, [&](const QuestStage& one) { return std::ranges::count(active.passed, one.id) == 0; });
    return stage != quest.stages.end() ? &*stage : nullptr;
}

std::span<const Objective> objectives_of(const QuestDefinition& quest, const ActiveQuest& active) {
    const QuestStage* stage = stage_of(quest, active);
    return stage != nullptr ? stage->objectives : quest.hand_in;
}

std::int32_t stored_count(const ActiveQuest& active, const Objective& objective) {
    const auto counted = std::ranges::find_if(active.counts, [&](const ObjectiveCount& one) {
        return one.kind == objective.kind && one.target == objective.target;
    });
    return counted != active.counts.end() ? counted->count : 0;
}

std::int32_t progress_of(const Character& character, const ActiveQuest& active, const Objective& objective) {
    const std::int64_t count = objective.kind != ObjectiveKind::collect ? stored_count(active, objective)
                               : objective.keep                         ? carried(character, objective.target)
                                                                        : spendable(character, objective.target);
    return static_cast<std::int32_t>(std::min<std::int64_t>(count, objective.count));
}

bool meets_objectives(const Character& character, const QuestDefinition& quest, const ActiveQuest& active) {
    return std::ranges::all_of(objectives_of(quest, active), [&](const Objective& objective) {
        return progress_of(character, active, objective) == objective.count;
    });
}

bool is_ready(const Character& character, const QuestDefinition& quest) {
    const ActiveQuest* active = active_quest(character, quest.id);
    return active != nullptr && stage_of(quest, *active) == nullptr && meets_objectives(character, quest, *active);
}

bool is_available(const World& world, const Character& character, const QuestDefinition& quest) {
    if (active_quest(character, quest.id) != nullptr) {
        return false;
    }
    const FinishedQuest* finished = finished_quest(character, quest.id);
    return (finished == nullptr || may_repeat(world, quest, *finished)) && meets(world, character, quest.prerequisites);
}

QuestStatus status_of(const World& world, const Character& character, const QuestDefinition& quest) {
    if (active_quest(character, quest.id) != nullptr) {
        return is_ready(character, quest) ? QuestStatus::ready : QuestStatus::active;
    }
    if (is_available(world, character, quest)) {
        return QuestStatus::available;
    }
    return finished_quest(character, quest.id) != nullptr ? QuestStatus::done : QuestStatus::not_started;
}

std::optional<QuestMark> mark_for(const World& world, const Character& character, const Body& body) {
    const Story& story = *world.catalog->story;
    const auto* npc = Entities::as<Npc>(body);
    const Speaker* speaker = npc != nullptr && npc->employer == EntityId::none ? story.speaker(npc->mobile) : nullptr;
    if (speaker == nullptr) {
        return std::nullopt;
    }
    std::optional<QuestMark> mark;
    for (const ActiveQuest& active : character.journal->active) {
        const QuestDefinition* quest = story.quests.find(active.quest);
        if (quest == nullptr) {
            continue;
        }
        const auto sends_here = [&](const Objective& objective) {
            return objective.kind == ObjectiveKind::talk && objective.target == npc->mobile &&
                   stored_count(active, objective) == 0;
        };
        if (std::ranges::any_of(objectives_of(*quest, active), sends_here) ||
            (quest->taker == npc->mobile && is_ready(character, *quest))) {
            return QuestMark::ready;
        }
        mark = quest->taker == npc->mobile ? QuestMark::waiting : mark;
    }
    const auto is_on_offer = [&](const Speaker::Errand& errand) {
        return is_available(world, character, *story.quests.find(errand.quest));
    };
    return std::ranges::any_of(speaker->gives, is_on_offer) ? QuestMark::offer : mark;
}

std::string addressed_to(const Character& character, std::string_view text) {
    constexpr std::string_view slot = "{player}";
    std::string filled;
    while (text.contains(slot)) {
        filled.append(take_until(text, slot)).append(character.name);
    }
    return filled.append(text);
}

std::string describe_reward(const Catalog& catalog, const StoryActions& reward) {
    auto parts = to_vector<std::string>(reward.give, [&](const Gift& gift) {
        return describe_stack(
            catalog, {.item = gift.amount.item, .quantity = gift.amount.quantity, .properties = gift.properties});
    });
    if (reward.experience > 0) {
        parts.push_back(phrase(catalog, {story_phrases, "quest_experience"}, reward.experience));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

protocol::QuestState quest_state(const Catalog& catalog, const Character& character, const QuestDefinition& quest) {
    using Status = protocol::QuestState::Status;
    const auto stages = static_cast<std::int32_t>(quest.stages.size());
    protocol::QuestState state{.id = quest.id,
                               .name = quest.name,
                               .status =
                                   finished_quest(character, quest.id) != nullptr ? Status::done : Status::abandoned,
                               .description = addressed_to(character, quest.description),
                               .stage = stages,
                               .stages = stages,
                               .reward = addressed_to(character, describe_reward(catalog, quest.reward))};
    const ActiveQuest* active = active_quest(character, quest.id);
    if (active == nullptr) {
        return state;
    }
    state.status = is_ready(character, quest) ? Status::ready : Status::active;
    if (const QuestStage* stage = stage_of(quest, *active)) {
        state.stage = static_cast<std::int32_t>(stage - quest.stages.data()) + 1;
        state.text = addressed_to(character, stage->text);
    } else if (quest.taker) {
        state.text = phrase(catalog, {story_phrases, "quest_return"}, catalog.mobiles.find(quest.taker)->name);
    }
    for (const Objective& objective : objectives_of(quest, *active)) {
        state.objectives.push_back({objective.kind, objective.target, addressed_to(character, objective.text),
                                    progress_of(character, *active, objective), objective.count});
    }
    return state;
}

std::vector<std::string> finished_quest_names(const Catalog& catalog, const Character& character) {
    std::vector<std::string> names;
    for (const FinishedQuest& finished : character.journal->finished) {
        if (const QuestDefinition* quest = catalog.story->quests.find(finished.quest)) {
            names.push_back(quest->name);
        }
    }
    return names;
}

std::string describe_objective(const protocol::ObjectiveState& objective) {
    return fmt::format("{} {}/{}", objective.text, objective.have, objective.need);
}

Prose describe_quest(const protocol::QuestState& quest) {
    Prose prose;
    prose.add(quest.name, Style::title).add(quest.text.empty() ? "" : ": ").add(quest.text);
    for (const protocol::ObjectiveState& objective : quest.objectives) {
        prose.add("\n  ").add(describe_objective(objective),
                              objective.have == objective.need ? Style::dim : Style::plain);
    }
    return plain_prose(std::move(prose));
}

} // namespace wildkeep
