// The thread that compresses and writes a recording, so that the tick never waits for the disk.
#pragma once

#include "replay/recording_folder.hpp"
#include "wildkeep/replay/segment.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace wildkeep::replay {

/// Entries that reach the file together.
struct Batch {
    std::uint64_t take = 0; ///< Counts the segments that this process has tried to record.
    std::vector<Entry> entries;
    std::vector<std::shared_ptr<const Catalog>> catalogs; ///< For the last entry.
    std::size_t weight = 0;                               ///< About what it holds in memory.
};

class RecordingWriter {
public:
    explicit RecordingWriter(const RecordOptions& options);

    /// Before `run`.
    Result<> claim_folder() { return recording_folder_.claim(); }

    /// The thread's work, until `quit`.
    void run();
    void quit();

    /// False if the queue is over its limit already.
    bool post(Batch batch);

    bool wait_until_idle(std::chrono::seconds limit);

    /// What is posted for such a take is dropped.
    [[nodiscard]] bool has_given_up(std::uint64_t take) const { return failed_take_ == take; }

private:
    void deal_with(Batch& batch);
    Result<> write(Batch& batch);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Batch> queue_;
    std::size_t unwritten_ = 0; ///< The weight of the queue and of the batch in hand.
    std::size_t most_unwritten_;
    bool quitting_ = false;
    std::atomic<std::uint64_t> failed_take_ = 0;

    // Only the thread touches these.
    RecordingFolder recording_folder_;
    std::string build_;
    std::optional<SegmentMaker> maker_;
    bool has_state_ = false;
    std::string last_failure_;
};

} // namespace wildkeep::replay
