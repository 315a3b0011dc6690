#include "replay/recording_folder.hpp"

#include "replay/chunks.hpp"
#include "replay/codec.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>

namespace wildkeep::replay {

namespace {

/// From errno.
std::unexpected<Failure> cannot(std::string_view verb, const std::filesystem::path& folder) {
    const int number = errno;
    const bool may_pass = number == ENOSPC || number == EDQUOT || number == EIO;
    return fail(may_pass ? Code::unavailable : Code::forbidden, "cannot {} the recording's folder {}: {}", verb,
                folder.string(), std::generic_category().message(number));
}

bool is_same_file(const Descriptor& held, const std::filesystem::path& path) {
    struct stat ours{};
    struct stat named{};
    return ::fstat(held.get(), &ours) == 0 && ::stat(path.c_str(), &named) == 0 && ours.st_dev == named.st_dev &&
           ours.st_ino == named.st_ino;
}

} // namespace

Result<> RecordingFolder::claim() {
    // An operator may move the folder aside to keep it, and then a new one is made.
    if (is_same_file(folder_, options_.folder)) {
        return {};
    }
    // Only at the start. Later it would put an empty folder in the place of a data folder that has been moved.
    if (std::error_code seen_below; !folder_.is_open()) {
        std::filesystem::create_directories((options_.folder / "").parent_path().parent_path(), seen_below);
    }
    if (::mkdir(options_.folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
        return cannot("make", options_.folder);
    }
    Descriptor folder{::open(options_.folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (!folder.is_open() || ::faccessat(folder.get(), ".", W_OK, AT_EACCESS) != 0) {
        return cannot("use", options_.folder);
    }
    if (::flock(folder.get(), LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK ? fail(Code::locked, "another server is recording in {}", options_.folder.string())
                                    : cannot("lock", options_.folder);
    }
    folder_ = std::move(folder);
    return {};
}

Result<> RecordingFolder::begin_segment() {
    close_segment();
    TRY(claim());
    const std::vector<StoredFile> files = TRY(list_files(options_.folder));
    number_ = files.empty() ? 1 : files.back().number + 1;
    Descriptor created = TRY(create({number_}));
    segment_ = std::move(created);
    return take_stock();
}

Result<> RecordingFolder::append(std::string_view bytes) {
    return write(segment_, bytes);
}

Result<std::string> RecordingFolder::keep_content(const content::SourceFiles& sources) {
    const std::string bytes = packed(sources);
    const StoredFile wanted{number_, digest_of(bytes)};
    const auto earlier = std::ranges::find(older_, wanted.digest, &StoredFile::digest);
    if (earlier != older_.end() &&
        ::renameat(folder_.get(), earlier->name().c_str(), folder_.get(), wanted.name().c_str()) != 0 &&
        errno != ENOENT) {
        return cannot("write in", options_.folder);
    }
    const Result<bool> is_there = has_whole(wanted);
    Result<> kept = is_there ? take_stock() : std::unexpected{is_there.error()};
    if (kept && !*is_there) {
        const Result<std::string> chunk = ChunkMaker{"content"}.add(bytes);
        const Result<Descriptor> file = chunk ? create(wanted) : std::unexpected{chunk.error()};
        kept = file ? write(*file, *chunk) : std::unexpected{file.error()};
        if (!kept) {
            ::unlinkat(folder_.get(), wanted.name().c_str(), 0);
        }
    }
    if (!kept) {
        return std::unexpected{kept.error()};
    }
    return wanted.digest;
}

void RecordingFolder::discard_segment() {
    if (segment_.is_open()) {
        ::unlinkat(folder_.get(), StoredFile{number_}.name().c_str(), 0);
    }
    close_segment();
}

/// Removes one that was cut short. One that only cannot be read just now stays, since older segments need it.
Result<bool> RecordingFolder::has_whole(const StoredFile& file) {
    if (::faccessat(folder_.get(), file.name().c_str(), F_OK, 0) != 0) {
        return false;
    }
    const Result<content::SourceFiles> read = read_content(options_.folder, file.digest);
    if (!read && read.error().code != Code::bad_request) {
        return std::unexpected{read.error()};
    }
    if (!read) {
        ::unlinkat(folder_.get(), file.name().c_str(), 0);
    }
    return read.has_value();
}

Result<Descriptor> RecordingFolder::create(const StoredFile& file) const {
    // Only for the server's user, since it holds what players said.
    Descriptor descriptor{
        ::openat(folder_.get(), file.name().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!descriptor.is_open()) {
        return cannot("write in", options_.folder);
    }
    return descriptor;
}

Result<> RecordingFolder::write(const Descriptor& descriptor, std::string_view bytes) {
    struct stat status{};
    if (!is_same_file(folder_, options_.folder) || (::fstat(descriptor.get(), &status) == 0 && status.st_nlink == 0)) {
        return fail(Code::unavailable, "its files were moved or deleted");
    }
    TRY(make_room(bytes.size()));
    needed_bytes_ += bytes.size();
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return cannot("write in", options_.folder);
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return {};
}

Result<> RecordingFolder::make_room(std::uint64_t bytes) {
    if (needed_bytes_ + bytes > options_.most_bytes) {
        return fail(Code::unavailable, "one segment and its content do not fit in the limit of {} bytes",
                    options_.most_bytes);
    }
    while (older_bytes_ + needed_bytes_ + bytes > options_.most_bytes) {
        for (const std::int64_t oldest = older_.front().number; !older_.empty() && older_.front().number == oldest;) {
            if (::unlinkat(folder_.get(), older_.front().name().c_str(), 0) != 0 && errno != ENOENT) {
                return cannot("prune", options_.folder);
            }
            older_bytes_ -= older_.front().size;
            older_.erase(older_.begin());
        }
    }
    // Nothing is pruned for this: whatever filled the disk may be the very thing to look into.
    if (struct statvfs disk{}; ::fstatvfs(folder_.get(), &disk) == 0 && disk.f_blocks > 0 &&
                               disk.f_bavail * disk.f_frsize < options_.spare_bytes + bytes) {
        return fail(Code::unavailable, "its disk has less than {} MiB to spare", options_.spare_bytes >> 20U);
    }
    return {};
}

Result<> RecordingFolder::take_stock() {
    std::vector<StoredFile> files = TRY(list_files(options_.folder));
    older_bytes_ = 0;
    needed_bytes_ = 0;
    older_ = std::move(files);
    for (const StoredFile& file : older_) {
        (file.number < number_ ? older_bytes_ : needed_bytes_) += file.size;
    }
    std::erase_if(older_, [&](const StoredFile& file) { return file.number >= number_; });
    return {};
}

} // namespace wildkeep::replay
