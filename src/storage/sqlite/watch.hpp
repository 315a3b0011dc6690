// Keeps an open database and the files that bear its name the same. SQLite goes on committing to a file that has been
// deleted or replaced, and the next start would not find those commits. These throw StorageError.
#pragma once

#include "storage/sqlite/counters.hpp"
#include "wildkeep/storage/sqlite.hpp"

namespace wildkeep::sqlite {

class FolderWatch {
public:
    /// Holds the lock of the folder.
    FolderWatch(fs::path folder, Descriptor lock, StoreWarning warn);
    FolderWatch(const FolderWatch&) = delete;
    FolderWatch& operator=(const FolderWatch&) = delete;
    ~FolderWatch();

    /// The latest commits are only in the log, so it has a second, hidden name while the database is open. If the
    /// process was killed and the log has been deleted, this gives it its first name back, and returns true.
    static bool bring_back_log(const fs::path& file);
    static bool can_bring_back_log(const fs::path& file);

    /// Once the database is in WAL mode. From then on this does its checkpoints.
    void start(Database& database);

    /// Whether the folder exists under another name. Nothing is lost then, so commits only wait for it to come back.
    [[nodiscard]] bool has_moved() const;

    /// Between transactions. If someone else has deleted or changed a file, writes all anew from what is still open,
    /// and puts the new connection in `database`.
    void mend(Database& database);

    /// After each transaction, since even one that fails may write to the log.
    void accept_log();

    /// After a commit, with the counters that it holds. When this returns, the next start will find the commit.
    void confirm(Database& database, const Counters& counters);

private:
    struct FileState {
        std::uint64_t inode = 0; ///< 0 for no file.
        std::int64_t size = 0;
        std::int64_t modified = 0;

        friend bool operator==(const FileState&, const FileState&) = default;
    };

    struct Files {
        FileState database;
        FileState log;
        FileState index;

        friend bool operator==(const Files&, const Files&) = default;
    };

    static FileState state_of(const fs::path& file);
    static fs::path spare_log_of(const fs::path& file, const FileState& state);
    void link_spare_log();
    [[nodiscard]] Files look() const;
    [[nodiscard]] std::string describe_change(const Files& found) const;
    bool was_changed_through_sqlite(Database& database);
    void write_anew(Database& database, bool overwritten);

    fs::path folder_;
    Descriptor lock_;
    StoreWarning warn_;
    fs::path file_;
    fs::path spare_log_;
    Files files_;
    Counters counters_; ///< Of the last commit.
    CounterNote note_;
    std::int64_t data_version_ = 0;
    int log_pages_ = 0;
    std::optional<std::string> beyond_repair_;
};

} // namespace wildkeep::sqlite
