// Dialogues and quests.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/prerequisites.hpp"
#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/core/quest_kinds.hpp"

namespace wildkeep {

/// What a choice or a finished quest does to a character, all or nothing.
struct StoryActions {
    std::vector<ItemAmount> take;
    std::vector<Gift> give;
    std::int64_t experience = 0;
    ContentId character_class;
    ContentId effect;
    Props props;
    std::vector<ContentId> reveal; ///< Item spawns that are `reward_only`.
    ContentId finish_quest;
    ContentId start_quest;
};

/// What an NPC can open for a player.
enum class Service : std::uint8_t { shop, bank };

struct DialogueChoice {
    std::string id; ///< With one, the dialogue's script hears of it.
    std::string text;
    Prerequisites prerequisites;
    StoryActions actions;
    std::optional<Service> opens;
    std::optional<std::size_t> next;
};

struct DialogueNode {
    ContentId id;
    std::string text;
    Prerequisites prerequisites; ///< For beginning here.
    std::vector<DialogueChoice> choices;
};

struct DialogueDefinition {
    ContentId id;
    std::vector<DialogueNode> nodes;
    std::vector<std::size_t> starts; ///< The first whose prerequisites hold is used.
    ContentId script;                ///< Need not exist.

    [[nodiscard]] bool has_choice(auto is_wanted) const {
        return std::ranges::any_of(
            nodes, [&](const DialogueNode& node) { return std::ranges::any_of(node.choices, is_wanted); });
    }
};

struct Objective {
    ObjectiveKind kind{};
    ContentId target;
    std::int32_t count = 1;
    std::string text;
    std::string says;  ///< The answer of whoever is to be talked to.
    bool keep = false; ///< What is collected is not handed in.
};

struct QuestStage {
    ContentId id;
    std::string text;
    std::vector<Objective> objectives;
};

struct QuestDefinition {
    ContentId id;
    std::string name;
    std::string description;
    std::string thanks;
    ContentId taker; ///< With none, it is finished as soon as it is ready.
    Prerequisites prerequisites;
    std::optional<std::int64_t> repeat_seconds; ///< Of real time.
    bool party_credit = true;
    std::vector<QuestStage> stages;
    std::vector<Objective> hand_in; ///< All that its stages collect and do not keep.
    StoryActions reward;
    ContentId script; ///< Need not exist.
};

/// What the NPCs of one template have to say.
struct Speaker {
    struct Errand {
        ContentId quest;
        bool is_in_dialogue = false; ///< So the opening needs no choice for it.
    };

    ContentId dialogue;
    std::vector<Errand> gives;
    std::vector<Errand> takes;
};

struct Story {
    Definitions<DialogueDefinition> dialogues;
    Definitions<QuestDefinition> quests;
    boost::unordered_flat_map<ContentId, Speaker> speakers; ///< By mobile, with all whom a quest sends players to.

    [[nodiscard]] const Speaker* speaker(ContentId mobile) const {
        const auto found = speakers.find(mobile);
        return found != speakers.end() ? &found->second : nullptr;
    }
};

} // namespace wildkeep
