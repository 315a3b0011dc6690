// One player's view: the sectors that it follows, and the frame being built for it.
#pragma once

#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/world/world.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace wildkeep::views {

struct Viewer {
    EntityId id{};
    std::optional<Place> aimed_at; ///< Where the character stood when `sectors` was worked out.
    std::vector<SectorKey> sectors;
    std::vector<SectorKey> gained;     ///< This tick.
    std::vector<SectorKey> lost;       ///< This tick.
    std::set<EntityId> personal_drops; ///< Those that the client holds now.

    bool needs_space = true;
    bool needs_pack = true;
    bool needs_ack = false;
    std::optional<protocol::RequestId> ack;
    protocol::FrameParts frame;
    std::vector<std::string> messages;

    /// Whether it follows a sector now, and whether it did when the tick began.
    [[nodiscard]] bool has(const SectorKey& sector) const;
    [[nodiscard]] bool had(const SectorKey& sector) const;

    /// Works out `sectors`, `gained` and `lost` for a character at `place`.
    void aim(const Place& place);

    void show(const World& world, const Body& body);
    void hide(EntityId entity, bool personal);
};

} // namespace wildkeep::views
