// A recording's folder, as the server writes it: locked, private, and never larger than its limit.
#pragma once

#include "replay/files.hpp"
#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/replay/recorder.hpp"

namespace wildkeep::replay {

class RecordingFolder {
public:
    explicit RecordingFolder(RecordOptions options) : options_(std::move(options)) {}

    /// Makes and locks the folder. The code is `unavailable` if the fault is the disk's, and may pass.
    Result<> claim();

    Result<> begin_segment();
    Result<> append(std::string_view bytes);

    /// For the current segment. Returns the digest.
    Result<std::string> keep_content(const content::SourceFiles& sources);

    void close_segment() { segment_ = Descriptor{}; }
    void discard_segment();

private:
    Result<bool> has_whole(const StoredFile& file);
    [[nodiscard]] Result<Descriptor> create(const StoredFile& file) const;
    Result<> write(const Descriptor& descriptor, std::string_view bytes);
    Result<> make_room(std::uint64_t bytes);
    Result<> take_stock();

    RecordOptions options_;
    Descriptor folder_;
    Descriptor segment_;
    std::int64_t number_ = 0;
    std::vector<StoredFile> older_; ///< What the current segment can do without, oldest first.
    std::uint64_t older_bytes_ = 0;
    std::uint64_t needed_bytes_ = 0;
};

} // namespace wildkeep::replay
