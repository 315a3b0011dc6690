#include "simulation/disk.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace wildkeep::test {

namespace {

constexpr std::size_t sector_bytes = 512;

} // namespace

/// SQLite's two tables of functions.
struct Disk::Vfs {
    struct Handle : sqlite3_file {
        Disk* disk;
        File* file;
    };

    static Handle& of(sqlite3_file* file) { return *static_cast<Handle*>(file); }
    static Disk& of(sqlite3_vfs* vfs) { return *static_cast<Disk*>(vfs->pAppData); }

    static int read(sqlite3_file* file, void* out, int size, sqlite3_int64 offset) {
        if (of(file).disk->fails()) {
            return SQLITE_IOERR_READ;
        }
        const std::string& bytes = of(file).file->cached;
        std::memset(out, 0, size);
        const std::size_t copied =
            bytes.copy(static_cast<char*>(out), size, std::min<std::size_t>(offset, bytes.size()));
        return copied == static_cast<std::size_t>(size) ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
    }

    static int write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
        return of(file).disk->write(
            *of(file).file, {static_cast<std::size_t>(offset), std::string(static_cast<const char*>(bytes), size)});
    }

    static int truncate(sqlite3_file* file, sqlite3_int64 size) {
        return of(file).disk->write(*of(file).file, {static_cast<std::size_t>(size)});
    }

    static int measure(sqlite3_file* file, sqlite3_int64* size) {
        *size = std::ssize(of(file).file->cached);
        return SQLITE_OK;
    }

    static int control(sqlite3_file* file, int question, void* answer) {
        if (question != SQLITE_FCNTL_HAS_MOVED) {
            return SQLITE_NOTFOUND;
        }
        *static_cast<int*>(answer) = of(file).disk->has_vanished() ? 1 : 0;
        return SQLITE_OK;
    }

    static int close(sqlite3_file* file) {
        if (Disk& disk = *of(file).disk; disk.has_vanished()) {
            for (const auto& [name, earlier] : disk.as_they_vanished_) {
                disk.files_[name] = earlier;
            }
        }
        return SQLITE_OK;
    }

    static int map_memory(sqlite3_file* file, int region, int size, int extend, void volatile** memory) {
        auto& regions = of(file).disk->shared_memory_;
        while (extend != 0 && std::ssize(regions) <= region) {
            regions.emplace_back(size);
        }
        *memory = region < std::ssize(regions) ? regions[region].data() : nullptr;
        return SQLITE_OK;
    }

    static int unmap_memory(sqlite3_file* file, int /*remove*/) {
        of(file).disk->shared_memory_.clear();
        return SQLITE_OK;
    }

    static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* granted) {
        static constexpr sqlite3_io_methods methods{
            .iVersion = 2,
            .xClose = close,
            .xRead = read,
            .xWrite = write,
            .xTruncate = truncate,
            .xSync = [](sqlite3_file* synced, int) { return of(synced).disk->sync(*of(synced).file); },
            .xFileSize = measure,
            .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xCheckReservedLock = [](sqlite3_file*, int* held) { return *held = 0; },
            .xFileControl = control,
            .xSectorSize = [](sqlite3_file*) { return static_cast<int>(sector_bytes); },
            // As SQLite takes every Unix disk to be: a write never harms the bytes beside it.
            .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_POWERSAFE_OVERWRITE; },
            .xShmMap = map_memory,
            .xShmLock = [](sqlite3_file*, int, int, int) { return SQLITE_OK; },
            .xShmBarrier = [](sqlite3_file*) {},
            .xShmUnmap = unmap_memory};
        file->pMethods = nullptr;
        if (name == nullptr || of(vfs).fails()) {
            return SQLITE_CANTOPEN;
        }
        of(file) = {{&methods}, &of(vfs), &of(vfs).files_[name]};
        if (granted != nullptr) {
            *granted = flags;
        }
        return SQLITE_OK;
    }

    /// The removal too can be undone by a power cut.
    static int remove(sqlite3_vfs* vfs, const char* name, int /*sync_folder*/) {
        File& file = of(vfs).files_[name];
        const int status = of(vfs).write(file, {});
        return status == SQLITE_OK && std::string_view{name}.ends_with("-journal") ? of(vfs).sync(file) : status;
    }

    static int look_for(sqlite3_vfs* vfs, const char* name, int /*flags*/, int* exists) {
        *exists = of(vfs).files_[name].cached.empty() ? 0 : 1;
        return SQLITE_OK;
    }

    static int resolve(sqlite3_vfs* /*vfs*/, const char* name, int size, char* full) {
        sqlite3_snprintf(size, full, "%s", name);
        return SQLITE_OK;
    }
};

Disk::Disk(std::uint64_t seed) : random_(Random::for_purpose(seed, "disk")), vfs_(*sqlite3_vfs_find(nullptr)) {
    vfs_.szOsFile = sizeof(Vfs::Handle);
    vfs_.zName = vfs_name;
    vfs_.pAppData = this;
    vfs_.xOpen = Vfs::open;
    vfs_.xDelete = Vfs::remove;
    vfs_.xAccess = Vfs::look_for;
    vfs_.xFullPathname = Vfs::resolve;
    sqlite3_vfs_register(&vfs_, 0);
}

Disk::~Disk() {
    sqlite3_vfs_unregister(&vfs_);
}

bool Disk::fails() {
    ++operations_;
    if (faults.dies_in > 0) {
        --*faults.dies_in;
    }
    if (faults.vanishes_in > 0 && --*faults.vanishes_in == 0) {
        as_they_vanished_ = files_;
    }
    return is_dead() || (faults.errors_in_1000 > 0 && random_.between(0, 999) < faults.errors_in_1000);
}

void Disk::apply(const Write& change, std::string& bytes) {
    const std::size_t end = change.offset + change.bytes.size();
    bytes.resize(change.bytes.empty() ? end : std::max(end, bytes.size()));
    bytes.replace(change.offset, change.bytes.size(), change.bytes);
}

int Disk::write(File& file, Write change) {
    int status = fails() ? SQLITE_IOERR_WRITE : SQLITE_OK;
    if (is_dead() || (status != SQLITE_OK && change.bytes.empty())) {
        return status;
    }
    // One that fails may have written a part.
    const bool truncates = change.bytes.empty();
    if (status != SQLITE_OK) {
        change.bytes.resize(random_.below(change.bytes.size() + 1));
    }
    const std::int64_t growth =
        std::ssize(change.bytes) + static_cast<std::int64_t>(change.offset) - std::ssize(file.cached);
    if (faults.room && growth > 0) {
        const std::int64_t excess = std::clamp<std::int64_t>(growth - *faults.room, 0, std::ssize(change.bytes));
        change.bytes.resize(change.bytes.size() - excess);
        status = excess > 0 ? SQLITE_FULL : status;
        faults.room = std::max<std::int64_t>(0, *faults.room - growth);
    }
    if (truncates || !change.bytes.empty()) {
        apply(change, file.cached);
        file.unsynced.push_back(std::move(change));
    }
    return status;
}

int Disk::sync(File& file) {
    if (before_sync) {
        before_sync();
    }
    if (fails()) {
        return SQLITE_IOERR_FSYNC;
    }
    if (!ignores_syncs) {
        for (const Write& change : std::exchange(file.unsynced, {})) {
            apply(change, file.durable);
        }
    }
    return SQLITE_OK;
}

int Disk::cut_power() {
    // Often all or nothing, since a commit that is whole but was never reported is a case of its own.
    constexpr std::array losses_in_100{0, 5, 50, 100};
    const int losses = losses_in_100.at(random_.below(losses_in_100.size()));
    int harmed = 0;
    for (auto& [name, file] : files_) {
        for (Write& change : std::exchange(file.unsynced, {})) {
            if (random_.between(0, 99) >= losses) {
                apply(change, file.durable);
                continue;
            }
            ++harmed;
            change.bytes.resize(random_.below(change.bytes.size() / sector_bytes + 1) * sector_bytes);
            if (!change.bytes.empty() && random_.below(2) == 0) {
                apply(change, file.durable);
            }
        }
        file.cached = file.durable;
    }
    return harmed;
}

} // namespace wildkeep::test
