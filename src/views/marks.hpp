// The quest marks over the NPCs in one player's view.
#pragma once

#include "views/sector_set.hpp"
#include "wildkeep/protocol/frame_writer.hpp"
#include "wildkeep/world/world.hpp"

#include <boost/container/small_vector.hpp>

namespace wildkeep::views {

class Marks {
public:
    [[nodiscard]] bool empty() const { return speakers_.empty(); }

    /// For an NPC that may have a mark, and that the viewer is being shown.
    void admit(const World& world, const Character& viewer, const Npc& npc);

    /// Forgets the NPCs that are outside `seen`, and works out the marks of the rest again.
    void review(const World& world, const Character& viewer, const SectorSet& seen);

    /// Writes all the marks, if any is news.
    void show(protocol::FrameWriter& frame);

private:
    struct Speaker {
        EntityId id{};
        ContentId mobile; ///< None for a worker.
        std::optional<QuestMark> mark;
    };

    /// Those of one template have the same mark, so it is taken from one of `known` if it can be.
    static Speaker describe(const World& world, const Character& viewer, const Npc& npc,
                            std::span<const Speaker> known);

    boost::container::small_vector<Speaker, 8> speakers_;
    bool has_news_ = false;
    bool names_leavers_ = false; ///< What was last written has marks of NPCs that are forgotten, which is no news.
};

} // namespace wildkeep::views
