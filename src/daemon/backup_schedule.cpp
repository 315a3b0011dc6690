#include "wildkeep/daemon/backup_schedule.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <ctime>
#include <set>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds backup_retry = std::chrono::minutes{5};

BackupTime backup_clock() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// Empty for any name but one that the schedule gives, so that nothing else in the folder is ever removed.
std::optional<BackupTime> backup_time_of(const std::string& name) {
    std::tm parts{};
    if (strptime(name.c_str(), "scheduled-%Y%m%dT%H%M%SZ.db", &parts) == nullptr) {
        return std::nullopt;
    }
    const BackupTime time{std::chrono::seconds{timegm(&parts)}};
    return backup_name(time) == name ? std::optional{time} : std::nullopt;
}

std::vector<BackupTime> backups_in(const fs::path& folder) {
    std::vector<BackupTime> times;
    for (const std::string& name : document::names_in(folder)) {
        if (const std::optional<BackupTime> time = backup_time_of(name)) {
            times.push_back(*time);
        }
    }
    return times;
}

void remove_backup_file(const fs::path& file) {
    if (std::error_code error; !fs::remove(file, error) && error) {
        spdlog::warn("cannot remove {}: {}", plain_text(file.string()), error.message());
    }
}

} // namespace

std::string backup_name(BackupTime time) {
    return fmt::format("scheduled-{:%Y%m%dT%H%M%S}Z.db", fmt::gmtime(time.time_since_epoch().count()));
}

std::vector<BackupTime> expired_backups(std::vector<BackupTime> times, const BackupPlan& plan, BackupTime now) {
    std::erase_if(times, [&](BackupTime time) { return time > now; });
    std::ranges::sort(times, std::greater{});
    std::vector<BackupTime> expired;
    std::set<std::chrono::sys_days> days;
    for (int newer = 0; const BackupTime time : times) {
        const bool last_of_its_day = days.insert(std::chrono::floor<std::chrono::days>(time)).second;
        if (newer++ >= plan.keep && !(last_of_its_day && std::ssize(days) <= plan.keep_days)) {
            expired.push_back(time);
        }
    }
    return expired;
}

BackupSchedule::BackupSchedule(BackupPlan plan, Copy copy) : plan_(std::move(plan)), copy_(std::move(copy)) {
    std::error_code ignored; // The first backup reports it.
    fs::create_directories(*plan_.folder, ignored);
    for (const BackupTime time : backups_in(*plan_.folder)) {
        if (time <= backup_clock()) {
            status_.last = std::max(time, status_.last.value_or(time));
        }
    }
    thread_ = std::jthread{[this](const std::stop_token& stop) { run(stop); }};
}

BackupSchedule::Status BackupSchedule::status() const {
    const std::scoped_lock lock{mutex_};
    return status_;
}

void BackupSchedule::run(const std::stop_token& stop) {
    const std::optional<BackupTime> last = status().last;
    std::chrono::seconds wait = last ? *last + plan_.every - backup_clock() : std::chrono::seconds{0};
    while (true) {
        std::unique_lock lock{mutex_};
        stopped_.wait_for(lock, stop, wait, [] { return false; });
        lock.unlock();
        if (stop.stop_requested()) {
            return;
        }
        const Result<> taken = take_one(stop);
        wait = taken ? plan_.every : std::min(plan_.every, backup_retry);
        if (!taken && !stop.stop_requested()) {
            spdlog::error("the scheduled backup failed, and is tried again in {}: {}", wait,
                          plain_text(taken.error().message));
            lock.lock();
            ++status_.failures;
        }
    }
}

Result<> BackupSchedule::take_one(const std::stop_token& stop) {
    const fs::path& folder = *plan_.folder;
    // Not its parents, which would put an empty folder in the place of a data folder that has been moved.
    if (std::error_code error; !fs::create_directory(folder, error) && error) {
        return fail(Code::unavailable, "cannot make {}: {}", folder.string(), error.message());
    }
    for (const std::string& name : document::names_in(folder)) {
        if (name.starts_with(".wildkeep-draft-")) {
            remove_backup_file(folder /
                               name); // Left by a crash. A server that keeps crashing would leave one each time.
        }
    }
    const BackupTime now = backup_clock();
    const fs::path file = folder / backup_name(now);
    const std::size_t problems = TRY(copy_(file, stop));
    spdlog::info("backed up to {}", plain_text(file.string()));
    for (const BackupTime time : expired_backups(backups_in(folder), plan_, now)) {
        remove_backup_file(folder / backup_name(time));
    }
    const std::scoped_lock lock{mutex_};
    status_.last = now;
    status_.audit_problems = problems;
    return {};
}

} // namespace wildkeep::daemon
