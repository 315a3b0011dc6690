// Runs one segment of a recording again, and checks each tick against it.
#pragma once

#include "wildkeep/replay/segment.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::replay {

/// Loading content can take longer than replaying a segment, so the catalog last used is kept for the next.
struct LoadedCatalog {
    std::string digest;
    std::shared_ptr<const Catalog> catalog;
};

class Playback {
public:
    /// Begins at the segment's starting state. Whether this is the build that it needs is the caller's concern.
    static Result<std::unique_ptr<Playback>> open(const std::filesystem::path& file, LoadedCatalog& loaded);

    /// Runs one tick; false if there is none left. Fails if the tick differs from the recording, or that is damaged.
    Result<bool> advance();

    [[nodiscard]] const World& world() const { return world_; }

private:
    Playback(const std::filesystem::path& file, LoadedCatalog& loaded)
        : folder_(file.parent_path()), reader_(file), loaded_(loaded) {}

    Result<> read_to_next_step();
    Result<> take(Entry& entry);
    Result<> load(const std::string& digest);
    Result<> begin(const entry::State& state);
    Result<> check_world(std::uint64_t recorded);

    std::filesystem::path folder_;
    SegmentReader reader_;
    LoadedCatalog& loaded_;
    World world_;
    std::vector<ScriptedContent> contents_; ///< For the state or the step that comes next.
    std::optional<std::string> next_inputs_;
    std::optional<Failure> obstacle_; ///< To the next step. The ticks before it are good.
    std::uint32_t tick_hash_ = 0;
    Tick world_checked_;
};

} // namespace wildkeep::replay
