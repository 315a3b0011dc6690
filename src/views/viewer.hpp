// One player's view: the sectors that it follows, and the frame being built for it.
#pragma once

#include "views/describe.hpp"
#include "views/marks.hpp"
#include "views/personal.hpp"
#include "views/sector_set.hpp"
#include "wildkeep/protocol/frame_writer.hpp"
#include "wildkeep/world/world.hpp"

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

namespace wildkeep::views {

/// A piece of a frame, encoded when a viewer first needs it in its encoding.
template <typename Encode>
class Piece {
public:
    explicit Piece(Encode encode) : encode_(encode) {}

    std::string_view in(protocol::Encoding encoding) {
        std::string& encoded = encoded_[std::to_underlying(encoding)];
        if (encoded.empty()) {
            encoded = encode_(encoding);
        }
        return encoded;
    }

private:
    Encode encode_;
    std::array<std::string, 2> encoded_;
};

/// Each tick goes over thousands of these several times, so it is kept small.
struct Viewer {
    int window = 0; ///< How many ticks this tick's frame covers; 0 if it is not its turn.
    SectorSet has;
    SectorSet had; ///< As of its last frame.
    protocol::FrameWriter frame;

    EntityId id{};
    const Character* character = nullptr; ///< Null until its first frame.
    std::int64_t stagger = 0;
    Tick updated_at;
    Place aimed_at; ///< Where the character stood when `has` was worked out.
    bool needs_frame = true;
    bool needs_space = true;
    bool needs_pack = true;
    bool needs_party = true;
    bool needs_sheet = true;
    bool marks_are_stale = false;
    bool has_new_speakers = false;
    bool terrain_is_stale = false; ///< The content has been reloaded, and this view has yet to hear of it.
    SentDigests told;
    std::unique_ptr<SentMotion> told_motion; ///< Null unless the client predicts.
    ConnectionId connection{};
    std::optional<std::uint32_t> delivery; ///< Where its messages are among this tick's, if it has any.
    Sparse<std::map<EntityId, std::uint32_t>> personal_drops; ///< Those that the client holds now, with their handles.

    /// The drops that it has been shown without their props, since it had no line of sight.
    Sparse<std::set<EntityId>> veiled_drops;

    Sparse<Marks> marks;

    /// Works out `has` for where the character is now.
    void aim();

    /// Whether it is to be shown something that has come into its sectors. If so, show it.
    bool admits(const World& world, const Body& body);

    /// What it is to be told of something that it is being shown.
    Detail detail_for(const World& world, const Body& body);

    /// Describes anew the veiled drops that have come into sight.
    void unveil(const World& world);

    /// Tells it the quest marks, if they are news.
    void show_marks(const World& world);

    /// Does nothing if the client does not hold it.
    void hide_personal(EntityId drop);
};

} // namespace wildkeep::views
