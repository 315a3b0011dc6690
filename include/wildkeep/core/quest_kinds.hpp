// The kinds of thing that a quest can ask for, and of mark that it puts over an NPC.
#pragma once

#include "wildkeep/core/enum_names.hpp"

#include <cstdint>

namespace wildkeep {

/// The numbers are stored, so none may change.
enum class ObjectiveKind : std::uint8_t { kill = 0, collect = 1, reach = 2, talk = 3, craft = 4, custom = 5 };
constexpr auto names_of(ObjectiveKind /*kind*/) {
    return name_list({"kill", "collect", "reach", "talk", "craft", "custom"});
}

/// An NPC shows the last of these that applies.
enum class QuestMark : std::uint8_t { waiting, offer, ready };
constexpr auto names_of(QuestMark /*mark*/) {
    return name_list({"waiting", "offer", "ready"});
}

} // namespace wildkeep
