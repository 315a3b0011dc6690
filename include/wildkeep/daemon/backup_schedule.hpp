// Backups at intervals, on a thread of their own, and which of the old ones are kept.
#pragma once

#include "wildkeep/core/failure.hpp"

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace wildkeep::daemon {

struct BackupPlan {
    std::chrono::seconds every{0};               ///< Zero for no backups.
    std::optional<std::filesystem::path> folder; ///< backups/ in the data folder, if not given.
    int keep = 6;                                ///< The newest are kept,
    int keep_days = 7;                           ///< and so is the last of each of this many days that have any.
};

using BackupTime = std::chrono::sys_seconds;

std::string backup_name(BackupTime time);

/// Those of `times` that the plan has no more use for. None after `now` is, as the clock may have been set back.
std::vector<BackupTime> expired_backups(std::vector<BackupTime> times, const BackupPlan& plan, BackupTime now);

class BackupSchedule {
public:
    /// Writes a backup to the file, and says how many problems its audit found.
    using Copy = std::function<Result<std::size_t>(const std::filesystem::path& file, std::stop_token stop)>;

    struct Status {
        std::optional<BackupTime> last; ///< Of the newest backup, which may be from an earlier run.
        std::uint64_t failures = 0;
        std::size_t audit_problems = 0; ///< In the last one that this run made.
    };

    /// `plan` has a folder and an interval. The first backup is due an interval after the newest that is there.
    BackupSchedule(BackupPlan plan, Copy copy);

    [[nodiscard]] Status status() const;

private:
    void run(const std::stop_token& stop);
    Result<> take_one(const std::stop_token& stop);

    BackupPlan plan_;
    Copy copy_;
    mutable std::mutex mutex_;
    std::condition_variable_any stopped_;
    Status status_;
    std::jthread thread_;
};

} // namespace wildkeep::daemon
