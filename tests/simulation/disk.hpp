// A disk in memory, under SQLite as a VFS, that fails in the ways that real ones do.
#pragma once

#include "wildkeep/core/random.hpp"

#include <sqlite3.h>

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::test {

/// For one connection at a time.
class Disk {
public:
    explicit Disk(std::uint64_t seed);
    Disk(const Disk&) = delete;
    Disk& operator=(const Disk&) = delete;
    ~Disk();

    static constexpr const char* vfs_name = "faulty";

    struct Faults {
        int errors_in_1000 = 0;           ///< Of reads, writes and syncs.
        std::optional<std::int64_t> room; ///< How many more bytes the files may grow by.
        std::optional<int> dies_in;       ///< After this many more operations nothing reaches the disk.

        /// After this many more operations the files lose their names. They go on working for whoever has them open,
        /// and have them again once this is cleared. If they are closed first, all that was written meanwhile is lost.
        std::optional<int> vanishes_in;
    };

    Faults faults;
    bool ignores_syncs = false; ///< As SQLite does with synchronous = OFF.
    std::function<void()> before_sync;

    [[nodiscard]] bool is_dead() const { return faults.dies_in == 0; }
    [[nodiscard]] bool has_vanished() const { return faults.vanishes_in == 0; }
    [[nodiscard]] std::uint64_t operations() const { return operations_; }

    /// Each write since its file's last sync is kept, lost or torn. Returns how many were not kept whole.
    int cut_power();

private:
    struct Vfs;

    struct Write {
        std::size_t offset = 0;
        std::string bytes; ///< None for a truncation.
    };

    struct File {
        std::string cached;
        std::string durable;
        std::vector<Write> unsynced;
    };

    /// Counts an operation, and says whether it fails.
    bool fails();
    int write(File& file, Write change);
    int sync(File& file);
    static void apply(const Write& change, std::string& bytes);

    Random random_;
    sqlite3_vfs vfs_{};
    std::map<std::string, File> files_;
    std::map<std::string, File> as_they_vanished_;
    std::deque<std::vector<char>> shared_memory_;
    std::uint64_t operations_ = 0;
};

} // namespace wildkeep::test
