#include "replay/writer.hpp"

#include "wildkeep/core/text.hpp"

#include <spdlog/spdlog.h>

namespace wildkeep::replay {

RecordingWriter::RecordingWriter(const RecordOptions& options)
    : most_unwritten_(options.queue_bytes), recording_folder_(options), build_(describe_build(options.version)) {}

void RecordingWriter::run() {
    std::unique_lock lock{mutex_};
    while (true) {
        changed_.wait(lock, [this] { return quitting_ || !queue_.empty(); });
        if (quitting_) {
            return;
        }
        Batch batch = std::move(queue_.front());
        queue_.pop_front();
        lock.unlock();
        deal_with(batch);
        const std::size_t weight = std::exchange(batch, {}).weight; // Freed before the tick can be kept waiting.
        lock.lock();
        unwritten_ -= weight;
        changed_.notify_all();
    }
}

void RecordingWriter::quit() {
    const std::scoped_lock lock{mutex_};
    quitting_ = true;
    changed_.notify_all();
}

bool RecordingWriter::post(Batch batch) {
    batch.weight += sizeof(Batch) + batch.entries.capacity() * sizeof(Entry);
    {
        const std::scoped_lock lock{mutex_};
        if (unwritten_ > most_unwritten_) {
            return false;
        }
        unwritten_ += batch.weight;
        queue_.push_back(std::move(batch));
    }
    changed_.notify_all();
    return true;
}

bool RecordingWriter::wait_until_idle(std::chrono::seconds limit) {
    std::unique_lock lock{mutex_};
    return changed_.wait_for(lock, limit, [this] { return unwritten_ == 0; });
}

void RecordingWriter::deal_with(Batch& batch) {
    if (has_given_up(batch.take)) {
        return;
    }
    Result<> written;
    try {
        written = write(batch);
    } catch (const std::bad_alloc&) {
        written = fail(Code::unavailable, "there is not enough memory");
    }
    if (written) {
        return;
    }
    has_state_ ? recording_folder_.close_segment() : recording_folder_.discard_segment();
    if (std::exchange(last_failure_, written.error().message) != written.error().message) {
        spdlog::error("Recording has stopped, and will be tried again: {}", plain_text(last_failure_));
    }
    failed_take_ = batch.take;
}

Result<> RecordingWriter::write(Batch& batch) {
    if (std::holds_alternative<entry::Opening>(batch.entries.front())) {
        has_state_ = false;
        maker_.emplace(build_);
        TRY(recording_folder_.begin_segment());
    }
    for (const std::shared_ptr<const Catalog>& catalog : batch.catalogs) {
        std::string digest = TRY(recording_folder_.keep_content(catalog->sources));
        batch.entries.emplace(std::prev(batch.entries.end()), entry::Content{std::move(digest)});
    }
    const std::string bytes = TRY(maker_->add(batch.entries));
    TRY(recording_folder_.append(bytes));
    if (std::holds_alternative<entry::State>(batch.entries.back())) {
        has_state_ = true;
        if (!std::exchange(last_failure_, {}).empty()) {
            spdlog::info("Recording has resumed");
        }
    }
    return {};
}

} // namespace wildkeep::replay
