// Keeps a rolling recording of a running world. The tick only packs bytes: a thread of its own does the writing.
#pragma once

#include "wildkeep/core/tick.hpp"
#include "wildkeep/host/step_observer.hpp"

#include <filesystem>
#include <memory>

namespace wildkeep::replay {

struct RecordOptions {
    std::filesystem::path folder;
    std::string version;                                  ///< Of the program.
    std::uint64_t most_bytes = std::uint64_t{1} << 30U;   ///< In all the recording's files together.
    Ticks start_interval = std::chrono::minutes{10};      ///< The longest time between two starting states.
    std::uint64_t spare_bytes = std::uint64_t{64} << 20U; ///< It stops short of filling the database's disk.
    std::size_t queue_bytes = std::size_t{64} << 20U;     ///< The most that waits for a slow disk.
};

/// Whatever goes wrong once it is open is logged and leaves a gap in the recording; the game goes on.
class Recorder final : public StepObserver {
public:
    /// Fails if the folder cannot be made or written, or another server records in it. A full disk is no failure.
    static Result<std::unique_ptr<Recorder>> open(RecordOptions options);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() override;

    void before_step(World& world, std::span<const Input> inputs) override;
    void after_step(const World& world, std::span<const Input> inputs, std::span<const Outcome> outcomes) override;

    /// After the last tick: ends the recording with a hash of the whole world.
    void finish(const World& world);

    /// False during a gap.
    [[nodiscard]] bool is_recording() const;

    /// Waits until the writing thread has dealt with all that it was given. False if `limit` was not enough.
    bool catch_up(std::chrono::seconds limit);

private:
    struct Parts;
    explicit Recorder(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

/// Has a crashing process wait a moment before it dies, so that the inputs that crashed it reach the recording.
void flush_on_crash();

} // namespace wildkeep::replay
