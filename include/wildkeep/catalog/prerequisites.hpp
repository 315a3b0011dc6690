// What dialogues, quests, shops and recipes ask of a character.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/catalog/loot.hpp"
#include "wildkeep/core/props.hpp"

#include <optional>
#include <vector>

namespace wildkeep {

enum class QuestStatus : std::uint8_t { not_started, available, active, ready, done };
constexpr auto names_of(QuestStatus /*status*/) {
    return name_list({"not_started", "available", "active", "ready", "done"});
}

/// It holds if all its parts do.
struct CharacterTest {
    struct Quest {
        ContentId quest;
        QuestStatus status = QuestStatus::done;
        ContentId stage; ///< In place of the status.
    };

    std::vector<ItemAmount> items;
    std::vector<ContentId> classes; ///< Any one of them.
    std::int32_t level = 0;         ///< At least.
    std::vector<Quest> quests;
    Props props; ///< False also matches a prop that is not set.
    std::optional<SkyCondition> sky;
};

struct Prerequisites {
    std::optional<CharacterTest> when;
    std::optional<CharacterTest> unless;
};

} // namespace wildkeep
