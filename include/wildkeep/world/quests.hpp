// Questions about a character's quests, and whether it meets prerequisites.
#pragma once

#include "wildkeep/catalog/story.hpp"
#include "wildkeep/protocol/panels.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// Of the stacks in the pack that could be spent: those with no name, props or contents of their own.
std::int64_t spendable(const Character& character, ContentId item);

bool meets(const World& world, const Character& character, const Prerequisites& prerequisites);

/// Each is null if there is none.
const ActiveQuest* active_quest(const Character& character, ContentId quest);
const FinishedQuest* finished_quest(const Character& character, ContentId quest);
/// Null once all have been passed.
const QuestStage* stage_of(const QuestDefinition& quest, const ActiveQuest& active);

/// Those of its stage, or after the last what is to be handed in.
std::span<const Objective> objectives_of(const QuestDefinition& quest, const ActiveQuest& active);

/// As saved, for `progress_of` and for noticing a change.
std::int32_t stored_count(const ActiveQuest& active, const Objective& objective);
/// From 0 to its `count`.
std::int32_t progress_of(const Character& character, const ActiveQuest& active, const Objective& objective);
bool meets_objectives(const Character& character, const QuestDefinition& quest, const ActiveQuest& active);

bool is_ready(const Character& character, const QuestDefinition& quest);
bool is_available(const World& world, const Character& character, const QuestDefinition& quest);
/// The first that holds of ready, active, available, done and not started.
QuestStatus status_of(const World& world, const Character& character, const QuestDefinition& quest);

std::optional<QuestMark> mark_for(const World& world, const Character& character, const Body& body);

/// With the character's name in place of "{player}".
std::string addressed_to(const Character& character, std::string_view text);

/// "Glowcap, 20 experience"; empty for nothing.
std::string describe_reward(const Catalog& catalog, const StoryActions& reward);

/// For one that is not under way, the status is `done` if it has ever been finished.
protocol::QuestState quest_state(const Catalog& catalog, const Character& character, const QuestDefinition& quest);
std::vector<std::string> finished_quest_names(const Catalog& catalog, const Character& character);
/// "Kill Rat 1/3".
std::string describe_objective(const protocol::ObjectiveState& objective);
/// What to do now, with a line for each objective.
Prose describe_quest(const protocol::QuestState& quest);

} // namespace wildkeep
