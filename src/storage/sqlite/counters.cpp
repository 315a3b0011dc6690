#include "storage/sqlite/counters.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "wildkeep/storage/sqlite.hpp"

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t most_unsynced_ids = 1'000'000;
constexpr std::int64_t most_unsynced_accounts = 100;

/// Counters that no world has reached yet, since they grow faster than any world's. Its ids stay exact in JavaScript
/// until the year 2310.
Counters counters_by_the_clock() {
    using namespace std::chrono;
    constexpr std::int64_t microseconds_an_account = 10'000;
    const std::int64_t elapsed = floor<microseconds>(system_clock::now() - sys_days{2025y / January / 1}).count();
    return {.next_id = elapsed, .accounts = elapsed / microseconds_an_account};
}

} // namespace

Counters read_counters(Database& database) {
    Rows row = database.query("SELECT (SELECT value FROM settings WHERE key = 'world'), "
                              "(SELECT record ->> 'tick' FROM clockwork WHERE json_valid(record)), "
                              "coalesce((SELECT record ->> 'next_id' FROM clockwork WHERE json_valid(record)), "
                              "         (SELECT value FROM settings WHERE key = 'first_id')), "
                              "(SELECT seq FROM sqlite_sequence WHERE name = 'accounts')");
    row.next();
    return {row.integer(0), row.integer(1), row.integer(2), row.integer(3)};
}

std::optional<Counters> read_noted_counters(const fs::path& folder) {
    std::ifstream file{folder / counters_file_name};
    if (!file) {
        return std::nullopt;
    }
    Counters noted;
    return file >> noted.world >> noted.tick >> noted.next_id >> noted.accounts ? noted : Counters{};
}

bool has_gone_back(const Counters& found, const Counters& noted) {
    return found.world != noted.world || found.tick < noted.tick || found.next_id < noted.next_id ||
           found.accounts < noted.accounts;
}

void skip_used_ids(Database& database, const std::optional<Counters>& noted) {
    database.transaction([&] {
        const Counters found = read_counters(database);
        // The note knows how far the world got only if the world ran here. Then ids and guests' names can stay short.
        const bool ran_here = noted && !has_gone_back(*noted, found);
        const Counters known = ran_here ? *noted : counters_by_the_clock();
        const Counters here = noted.value_or(found);
        const std::int64_t next_id = std::max({found.next_id, here.next_id, known.next_id}) + most_unsynced_ids;
        const std::int64_t accounts =
            std::max({found.accounts, here.accounts, known.accounts}) + most_unsynced_accounts;
        database.run("UPDATE clockwork SET record = json_set(record, '$.next_id', ?) WHERE json_valid(record)",
                     next_id);
        database.run("REPLACE INTO settings SELECT 'first_id', ? WHERE NOT EXISTS (SELECT 1 FROM clockwork)", next_id);
        database.run("DELETE FROM sqlite_sequence WHERE name = 'accounts'");
        database.run("INSERT INTO sqlite_sequence VALUES ('accounts', ?)", accounts);
        return true;
    });
}

bool CounterNote::write(const Descriptor& folder, const Counters& counters) {
    const Descriptor file{::openat(folder.get(), std::string{counters_file_name}.c_str(),
                                   O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    // Always of one length, so that it is written in place and needs no room on a full disk.
    const std::string line =
        fmt::format("{:20} {:20} {:20} {:20}\n", counters.world, counters.tick, counters.next_id, counters.accounts);
    if (!file.is_open() || ::pwrite(file.get(), line.data(), line.size(), 0) != std::ssize(line)) {
        return false;
    }
    if (synced_ && counters.next_id < synced_->next_id + most_unsynced_ids &&
        counters.accounts < synced_->accounts + most_unsynced_accounts) {
        return true;
    }
    if (::fsync(file.get()) != 0 || (!synced_ && ::fsync(folder.get()) != 0 && errno != EINVAL)) {
        return false;
    }
    synced_ = counters;
    return true;
}

} // namespace wildkeep::sqlite
