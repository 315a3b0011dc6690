// The fields of a frame that are about the viewer alone. Each is sent only when it differs from the last.
#pragma once

#include "wildkeep/protocol/frame_writer.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::views {

/// Digests of what a client was last told, or 0 for nothing.
struct SentDigests {
    std::uint32_t abilities = 0;
    std::uint32_t party = 0;
    std::uint32_t sky = 0;
    std::uint32_t sheet = 0;
    std::uint32_t resources = 0;
    std::uint32_t effects = 0;
};

/// What a client that predicts knows of its own movement.
struct SentMotion {
    std::optional<protocol::OwnMotion> motion;
    Tick as_of;
    Length speed = 0; ///< The character's, which is too dear to work out for each frame.
};

/// It is news unless the character has only gone on at its last velocity.
void show_motion(const World& world, const Character& viewer, bool has_new_stats, SentMotion& told,
                 protocol::FrameWriter& frame);
void show_abilities(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame);
/// With its resources and effects.
void show_sheet(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame);
void show_party(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame);
void show_sky(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame);

} // namespace wildkeep::views
