// A headless server that is recorded, and ways to look at and spoil what it wrote.
#pragma once

#include "support/files.hpp"
#include "support/game.hpp"
#include "wildkeep/replay/playback.hpp"
#include "wildkeep/replay/recorder.hpp"

namespace wildkeep::test {

class Recording {
public:
    /// The folder in `options` is left out.
    explicit Recording(const SourceFiles& files = yard_world(), replay::RecordOptions options = {});

    Headless* operator->() { return server_.get(); }
    replay::Recorder& recorder() { return *recorder_; }
    const World& world() { return server_->host().world(); }
    [[nodiscard]] std::filesystem::path folder() const { return scratch_.path() / "recording"; }

    Client& join(const std::string& name);
    void reload();

    /// Waits for the writing thread after each tick, so that what it does shows at a known tick.
    void run_in_step(Ticks ticks);

    /// Returns the segments.
    std::vector<replay::Segment> finish();

    /// From now on notes the world's hash after each tick. `check_replays` finishes, and holds each segment against
    /// those.
    void note_hashes();
    void check_replays();

    [[nodiscard]] std::uintmax_t size() const;
    [[nodiscard]] std::vector<std::filesystem::path> files(std::string_view extension) const;

private:
    ScratchDir scratch_;
    std::unique_ptr<replay::Recorder> recorder_;
    std::unique_ptr<Headless> server_;
    std::map<Tick, std::uint64_t> hashes_;
};

/// To its end. Returns the last tick's number, and gives `each` the world at the start and after every tick.
Result<std::int64_t> replay_segment(const std::filesystem::path& file,
                                    const std::function<void(const World&)>& each = {});

/// Why it does not replay, or nothing.
std::string replay_fault(const std::filesystem::path& file);

void overwrite(const std::filesystem::path& file, std::string_view bytes);
std::vector<replay::Entry> read_entries(const std::filesystem::path& file);

/// With good checksums, as a forger would.
void write_entries(const std::filesystem::path& file, std::span<const replay::Entry> entries);

} // namespace wildkeep::test
