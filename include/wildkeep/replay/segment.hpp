// A recording is a folder of segments, each a starting state and the ticks that followed, and the content that they
// need. These entries are the same in every build, so any build can list any recording.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/replay/wall_time.hpp"

#include <filesystem>
#include <memory>
#include <span>
#include <variant>
#include <vector>

namespace wildkeep::replay {

namespace entry {

/// When the step to that tick began. One comes every second.
struct Clock {
    Tick tick;
    WallTime time;
};

/// Comes first.
struct Opening {
    Clock clock;             ///< With the tick of the starting state.
    bool new_process = true; ///< The server has just started.
};

/// Comes before the State or the Step that uses it.
struct Content {
    std::string digest;
};

struct State {
    std::string bytes;
    std::uint64_t hash = 0;
};

struct Step {
    std::string inputs;
};

/// Of the Step before.
struct TickHash {
    std::uint32_t hash = 0;
};

struct WorldHash {
    std::uint64_t hash = 0;
};

/// Comes last, unless the segment was cut short.
struct Closing {
    bool goes_on = false;   ///< In the next segment, for which the world has forgotten its searches.
    std::uint64_t hash = 0; ///< Of the world.
};

} // namespace entry

using Entry = std::variant<entry::Opening, entry::Clock, entry::Content, entry::State, entry::Step, entry::TickHash,
                           entry::WorldHash, entry::Closing>;

class ChunkMaker;
class ChunkReader;

/// Makes the bytes of one segment's file.
class SegmentMaker {
public:
    explicit SegmentMaker(std::string_view build);
    ~SegmentMaker();

    /// What to append. A reader gets all of these entries or, if the file is cut within them, none.
    Result<std::string> add(std::span<const Entry> entries);

private:
    std::unique_ptr<ChunkMaker> chunks_;
};

class SegmentReader {
public:
    explicit SegmentReader(const std::filesystem::path& file);
    ~SegmentReader();

    /// Empty at the end of the file, or where it was cut.
    Result<std::optional<Entry>> next();

    /// Known once there has been an entry.
    [[nodiscard]] const std::string& build() const;

private:
    std::unique_ptr<ChunkReader> chunks_;
    std::vector<Entry> entries_;
    std::size_t taken_ = 0;
};

struct Segment {
    std::int64_t number = 0;
    std::filesystem::path file;
};

/// Oldest first.
Result<std::vector<Segment>> list_segments(const std::filesystem::path& folder);

enum class Ending : std::uint8_t { cut, goes_on, stopped };

/// What a segment holds, as far as it was read.
struct SegmentSummary {
    std::string build;
    bool new_process = false;
    bool has_state = false;
    std::vector<entry::Clock> clocks; ///< The first is the opening's; none if the file was cut before that.
    Tick last;
    Ending ending = Ending::cut;
    std::optional<Failure> damage;

    [[nodiscard]] Tick first() const { return clocks.front().tick; }
    [[nodiscard]] WallTime time_at(Tick tick) const;
    [[nodiscard]] std::optional<Tick> tick_at_time(WallTime time) const;
};

enum class Reading : std::uint8_t { opening, whole };

/// Runs no simulation.
SegmentSummary survey(const std::filesystem::path& file, Reading reading);

/// The version, and an id that differs between any two programs that could behave differently.
std::string describe_build(std::string_view version);

} // namespace wildkeep::replay
