// Tells text clients in words what other clients see in their frames.
#pragma once

#include "host/text/text_client.hpp"
#include "wildkeep/world/world.hpp"

#include <span>

namespace wildkeep::host {

/// A text client's character, for the length of one tick.
struct TextViewer {
    const Character* self = nullptr;
    Awareness* awareness = nullptr;
    bool is_acting = false; ///< It waits for an answer, which will tell what it has done itself.
    std::vector<std::string> messages;
    std::vector<std::string> loot; ///< What has fallen in sight, to be told after the kills that left it.

    void tell(std::string_view text, Style style = Style::plain);

    /// Whether the limit has room. If not, the player is told later that there was more.
    [[nodiscard]] bool can_hear(const auto& limit, Tick now) const {
        awareness->has_missed = awareness->has_missed || !limit.has_room(now);
        return limit.has_room(now);
    }
};

/// How long one line stands for the blows that one other deals to another.
inline constexpr Ticks between_tales_of_a_fight = std::chrono::seconds{15};

bool is_on_journey(const World& world, EntityId character);

/// The tick's speech, blows, deaths and doors.
void narrate_events(const World& world, std::span<TextViewer> viewers);

/// Who has come and gone, and changes in the land and the sky. It looks twice a second, and viewers take turns.
void narrate_changes(const World& world, TextViewer& viewer);

/// Takes all that is in sight now as known.
void reset_awareness(const World& world, TextViewer& viewer);

} // namespace wildkeep::host
