#include "replay/recording.hpp"

#include "wildkeep/world/snapshot.hpp"

#include <spdlog/spdlog.h>

#include <fstream>

namespace wildkeep::test {

Recording::Recording(const SourceFiles& files, replay::RecordOptions options) {
    spdlog::set_level(spdlog::level::off);
    options.folder = folder();
    recorder_ = replay::Recorder::open(std::move(options)).value();
    HostOptions host_options;
    host_options.guests = true;
    host_options.observer = recorder_.get();
    host_options.limits.says_per_minute = 1'000'000; // Speech is how these tests fill a recording.
    Result<std::unique_ptr<Headless>> started = Headless::start(files, std::move(host_options));
    INFO((started ? "" : started.error().message));
    REQUIRE(started);
    server_ = std::move(*started);
}

Client& Recording::join(const std::string& name) {
    return *server_->join(name, Role::admin).value();
}

void Recording::reload() {
    REQUIRE(server_->console(".reload").ok);
}

void Recording::run_in_step(Ticks ticks) {
    for (; ticks > Ticks{}; --ticks) {
        server_->tick();
        REQUIRE(recorder_->catch_up(60s));
    }
}

void Recording::note_hashes() {
    server_->after_tick = [this] { hashes_[world().now()] = state_hash(world()); };
}

void Recording::check_replays() {
    std::int64_t reached = 0;
    for (const replay::Segment& segment : finish()) {
        const Result<std::int64_t> last = replay_segment(segment.file, [&](const World& replayed) {
            REQUIRE((replayed.now() == Tick{} || state_hash(replayed) == hashes_.at(replayed.now())));
        });
        INFO((last ? "" : last.error().message));
        REQUIRE(last);
        reached = *last;
    }
    CHECK(reached == server_->now());
}

std::vector<replay::Segment> Recording::finish() {
    recorder_->finish(world());
    REQUIRE(recorder_->catch_up(60s));
    return replay::list_segments(folder()).value();
}

std::uintmax_t Recording::size() const {
    std::uintmax_t total = 0;
    for (const auto& file : std::filesystem::directory_iterator{folder()}) {
        total += file.file_size();
    }
    return total;
}

std::vector<std::filesystem::path> Recording::files(std::string_view extension) const {
    std::vector<std::filesystem::path> found;
    for (const auto& file : std::filesystem::directory_iterator{folder()}) {
        if (file.path().extension() == extension) {
            found.push_back(file.path());
        }
    }
    return found;
}

Result<std::int64_t> replay_segment(const std::filesystem::path& file, const std::function<void(const World&)>& each) {
    replay::LoadedCatalog loaded;
    const auto playback = replay::Playback::open(file, loaded);
    if (!playback) {
        return std::unexpected{playback.error()};
    }
    for (Result<bool> advanced = true; !advanced || *advanced; advanced = (*playback)->advance()) {
        if (!advanced) {
            return std::unexpected{advanced.error()};
        }
        if (each) {
            each((*playback)->world());
        }
    }
    return tick_number((*playback)->world().now());
}

std::string replay_fault(const std::filesystem::path& file) {
    const Result<std::int64_t> last = replay_segment(file);
    return last ? "" : last.error().message;
}

void overwrite(const std::filesystem::path& file, std::string_view bytes) {
    std::filesystem::remove(file);
    std::ofstream{file, std::ios::binary} << bytes;
}

std::vector<replay::Entry> read_entries(const std::filesystem::path& file) {
    std::vector<replay::Entry> entries;
    replay::SegmentReader reader{file};
    while (std::optional<replay::Entry> entry = reader.next().value()) {
        entries.push_back(std::move(*entry));
    }
    return entries;
}

void write_entries(const std::filesystem::path& file, std::span<const replay::Entry> entries) {
    overwrite(file, replay::SegmentMaker{"a forger's"}.add(entries).value());
}

} // namespace wildkeep::test
