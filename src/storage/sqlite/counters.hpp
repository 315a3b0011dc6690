// How far a world's clock and ids have got. The data folder keeps a note of that beside the database, so it can tell
// when the database has gone or been put back in time. These throw StorageError.
#pragma once

#include "storage/sqlite/database.hpp"
#include "storage/sqlite/folder.hpp"

namespace wildkeep::sqlite {

struct Counters {
    std::int64_t world = 0; ///< Random, and the same in every copy of one database.
    std::int64_t tick = 0;
    std::int64_t next_id = 0;
    std::int64_t accounts = 0; ///< The last account's id, which is also the number in a guest's name.

    friend bool operator==(const Counters&, const Counters&) = default;
};

Counters read_counters(Database& database);

/// Empty if the folder has no note, and all zeros if that is damaged.
std::optional<Counters> read_noted_counters(const fs::path& folder);

/// Whether a database with `found` lacks something that the folder has held.
bool has_gone_back(const Counters& found, const Counters& noted);

/// Moves the counters of a database that is a copy past every id that the original can have handed out since.
void skip_used_ids(Database& database, const std::optional<Counters>& noted);

/// Writes the note after each commit. It syncs only now and then, and `skip_used_ids` allows for the difference.
class CounterNote {
public:
    /// False if it could not be written, with the reason in `errno`.
    bool write(const Descriptor& folder, const Counters& counters);

private:
    std::optional<Counters> synced_;
};

} // namespace wildkeep::sqlite
