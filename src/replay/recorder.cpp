#include "wildkeep/replay/recorder.hpp"

#include "replay/writer.hpp"
#include "wildkeep/replay/state.hpp"

#include <spdlog/spdlog.h>

#include <thread>

namespace wildkeep::replay {

namespace {

constexpr Ticks world_hash_interval = std::chrono::seconds{30};
constexpr Ticks first_retry = std::chrono::seconds{1};
constexpr Ticks longest_retry = std::chrono::minutes{1};
constexpr std::chrono::seconds last_write_limit{5};

/// A starting state would set a long search back, so it waits this long for a tick with none.
constexpr Ticks patience_for_search = std::chrono::seconds{5};

/// Segments are pruned whole, so each is kept to a small part of the limit.
constexpr std::uint64_t segments_in_limit = 8;
constexpr std::size_t bytes_around_a_step = 24;

WallTime wall_time_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

std::size_t size_of_sources(const Catalog& catalog) {
    std::size_t size = 0;
    for (const auto& [path, bytes] : catalog.sources) {
        size += path.size() + bytes.size();
    }
    return size;
}

} // namespace

struct Recorder::Parts {
    RecordOptions options;
    std::shared_ptr<RecordingWriter>
        writer; ///< Shared with its thread, which is left behind if the disk never answers.
    std::thread thread{[shared = writer] { shared->run(); }};

    std::uint64_t take = 0;
    bool recording = false;
    Tick next_start;
    Ticks retry_delay = first_retry;
    std::uint64_t step_bytes = 0; ///< In this segment, before compression.
    WallTime clocked;
    std::vector<Entry> entries{}; ///< They go out with the next tick's inputs.

    void post(const World& world, Batch batch);
    void leave_gap(const World& world);
    [[nodiscard]] bool is_time_to_start(const World& world) const;
    void start_segment(World& world);
    void record_inputs(const World& world, std::span<const Input> inputs);
};

void Recorder::Parts::post(const World& world, Batch batch) {
    batch.take = take;
    batch.entries = std::exchange(entries, {});
    if (recording && !writer->post(std::move(batch))) {
        spdlog::error("Recording has stopped at tick {}, until its disk catches up", tick_number(world.now()));
        leave_gap(world);
    }
}

void Recorder::Parts::leave_gap(const World& world) {
    recording = false;
    entries.clear();
    next_start = world.now() + std::exchange(retry_delay, std::min(retry_delay * 2, longest_retry));
}

bool Recorder::Parts::is_time_to_start(const World& world) const {
    if (world.now() < next_start) {
        return false;
    }
    if (!recording) {
        return writer->wait_until_idle({});
    }
    return !world.activity.routing.is_searching() || world.now() >= next_start + patience_for_search;
}

void Recorder::Parts::start_segment(World& world) {
    forget_searches(world);
    const std::uint64_t hash = world_hash(world);
    if (recording) {
        entries.emplace_back(entry::Closing{.goes_on = true, .hash = hash});
        post(world, {});
        if (!recording) {
            return;
        }
        retry_delay = first_retry;
    }
    recording = true;
    step_bytes = 0;
    next_start = world.now() + options.start_interval;
    clocked = wall_time_now();
    entries.emplace_back(entry::Opening{{world.now(), clocked}, ++take == 1});
    post(world, {});

    std::string state = pack_state(world);
    const std::size_t weight = state.size();
    entries.emplace_back(entry::State{std::move(state), hash});
    post(world, {.catalogs = {world.catalog}, .weight = weight});
}

/// Before the step, so that if it crashes, its inputs are on their way to the file.
void Recorder::Parts::record_inputs(const World& world, std::span<const Input> inputs) {
    if (world.now().time_since_epoch() % world_hash_interval == Ticks{} && step_bytes > 0) {
        entries.emplace_back(entry::WorldHash{world_hash(world)});
    }
    if (const WallTime now = wall_time_now(); std::chrono::abs(now - clocked) >= std::chrono::seconds{1}) {
        entries.emplace_back(entry::Clock{world.now() + Ticks{1}, now});
        clocked = now;
    }
    PackedInputs step = pack_inputs(inputs);
    std::size_t weight = step.bytes.size();
    for (const std::shared_ptr<const Catalog>& catalog : step.catalogs) {
        weight += size_of_sources(*catalog);
    }
    step_bytes += weight + bytes_around_a_step;
    if (step_bytes > options.most_bytes / segments_in_limit) {
        next_start = std::min(next_start, world.now());
    }
    entries.emplace_back(entry::Step{std::move(step.bytes)});
    post(world, {.catalogs = std::move(step.catalogs), .weight = weight});
}

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Recorder::~Recorder() {
    const bool idle = catch_up(last_write_limit);
    parts_->writer->quit();
    idle ? parts_->thread.join() : parts_->thread.detach();
}

Result<std::unique_ptr<Recorder>> Recorder::open(RecordOptions options) {
    auto writer = std::make_shared<RecordingWriter>(options);
    if (const Result<> claimed = writer->claim_folder(); !claimed && claimed.error().code != Code::unavailable) {
        return std::unexpected{claimed.error()};
    }
    return std::unique_ptr<Recorder>{new Recorder{std::make_unique<Parts>(std::move(options), std::move(writer))}};
}

void Recorder::before_step(World& world, std::span<const Input> inputs) {
    Parts& parts = *parts_;
    if (parts.recording && parts.writer->has_given_up(parts.take)) {
        parts.leave_gap(world);
    }
    if (parts.is_time_to_start(world)) {
        parts.start_segment(world);
    }
    if (parts.recording) {
        parts.record_inputs(world, inputs);
    }
}

void Recorder::after_step(const World& world, std::span<const Input> inputs, std::span<const Outcome> outcomes) {
    if (parts_->recording) {
        parts_->entries.emplace_back(entry::TickHash{tick_hash(world, inputs, outcomes)});
    }
}

void Recorder::finish(const World& world) {
    if (!is_recording()) {
        return;
    }
    const std::uint64_t hash = world_hash(world);
    parts_->entries.emplace_back(entry::Closing{.hash = hash});
    parts_->post(world, {});
    if (catch_up(last_write_limit) && is_recording()) {
        spdlog::info("The recording ends at tick {} with the state hash {:016x}", tick_number(world.now()), hash);
    }
    parts_->recording = false;
}

bool Recorder::is_recording() const {
    return parts_->recording && !parts_->writer->has_given_up(parts_->take);
}

bool Recorder::catch_up(std::chrono::seconds limit) {
    return parts_->writer->wait_until_idle(limit);
}

} // namespace wildkeep::replay
