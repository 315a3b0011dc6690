#include "content/folder/files_below.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace wildkeep::content {

namespace {

/// Hidden, so the loader passes over one that a crash leaves.
constexpr const char* unfinished_name = ".wildkeep.tmp";
constexpr int folder_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

std::unexpected<Failure> file_trouble(std::string_view verb, std::string_view path, int error = errno) {
    const bool denied = verb == "write" && (error == EROFS || error == EACCES || error == EPERM);
    return fail(Code::unavailable, "Cannot {} {}: {}{}.", verb, path, denied ? "it is read-only to the server; " : "",
                std::generic_category().message(error));
}

std::unexpected<Failure> through_a_link(std::string_view path) {
    return fail(Code::forbidden, "{} is a symbolic link or lies behind one, so it can only be edited by hand.", path);
}

bool is_link_at(const Descriptor& folder, const std::string& name) {
    struct stat status{};
    return ::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode);
}

/// The system would let it be replaced or removed all the same, but it is meant to be left alone.
bool is_read_only_at(const Descriptor& folder, const std::string& name) {
    struct stat status{};
    return ::fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 && (status.st_mode & 0222U) == 0;
}

bool write_and_sync(const Descriptor& file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return ::fsync(file.get()) == 0;
}

Result<> replace_at(const Descriptor& folder, const std::string& name, std::string_view path, std::string_view bytes) {
    struct stat old{};
    const bool existed = ::fstatat(folder.get(), name.c_str(), &old, AT_SYMLINK_NOFOLLOW) == 0;
    ::unlinkat(folder.get(), unfinished_name, 0);
    const Descriptor file{::openat(folder.get(), unfinished_name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (file.is_open() && existed) {
        // Both are best efforts: only root may give a file away, and some file systems have no modes.
        [[maybe_unused]] const bool same_owner = ::fchown(file.get(), old.st_uid, old.st_gid) == 0 ||
                                                 ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid) == 0;
        ::fchmod(file.get(), old.st_mode & 0777U);
    }
    if (!file.is_open() || !write_and_sync(file, bytes) ||
        ::renameat(folder.get(), unfinished_name, folder.get(), name.c_str()) != 0) {
        const int error = errno;
        ::unlinkat(folder.get(), unfinished_name, 0);
        return file_trouble("write", path, error);
    }
    return {};
}

} // namespace

Result<FilesBelow> FilesBelow::open(const std::filesystem::path& root) {
    Descriptor folder{::open(root.c_str(), folder_flags)};
    if (!folder.is_open()) {
        return file_trouble("open", "the content folder");
    }
    return FilesBelow{std::move(folder)};
}

bool FilesBelow::lock() const {
    return ::flock(root_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

Result<> FilesBelow::check_writable() const {
    struct stat status{};
    // Root may write anywhere, but a folder with no write bit is meant to be left alone.
    const bool unmarked = ::fstat(root_.get(), &status) == 0 && (status.st_mode & 0222U) == 0;
    if (unmarked || ::faccessat(root_.get(), ".", W_OK, AT_EACCESS) != 0) {
        return fail(Code::unavailable, "The content folder is read-only to the server, so nothing can be published.");
    }
    return {};
}

Result<FilesBelow::Spot> FilesBelow::locate(std::string_view path, bool making) const {
    const std::string_view verb = making ? "write" : "read";
    Descriptor folder{::openat(root_.get(), ".", folder_flags)};
    if (!folder.is_open()) {
        return file_trouble(verb, path);
    }
    std::string_view rest = path;
    while (true) {
        std::string name{rest.substr(0, rest.find('/'))};
        if (is_link_at(folder, name)) {
            return through_a_link(path);
        }
        if (!rest.contains('/')) {
            return Spot{std::move(folder), std::move(name)};
        }
        rest.remove_prefix(name.size() + 1);
        if (making &&
            (::mkdirat(folder.get(), name.c_str(), 0777) == 0 ? ::fsync(folder.get()) != 0 : errno != EEXIST)) {
            return file_trouble(verb, path);
        }
        Descriptor inner{::openat(folder.get(), name.c_str(), folder_flags | O_NOFOLLOW)};
        if (!inner.is_open() && errno == ENOTDIR) {
            return fail(Code::bad_request, "{} cannot be a path, because {} is not a folder.", path, name);
        }
        if (!inner.is_open()) {
            return errno == ENOENT && !making ? Result<Spot>{} : file_trouble(verb, path);
        }
        folder = std::move(inner);
    }
}

Result<std::optional<std::string>> FilesBelow::read(std::string_view path, std::size_t max_size) const {
    const Spot spot = TRY(locate(path, /*making=*/false));
    if (!spot.folder.is_open()) {
        return std::nullopt;
    }
    const Descriptor file{
        ::openat(spot.folder.get(), spot.name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)};
    struct stat status{};
    if (!file.is_open() || ::fstat(file.get(), &status) != 0) {
        return errno == ENOENT ? Result<std::optional<std::string>>{} : file_trouble("read", path);
    }
    if (!S_ISREG(status.st_mode) || std::cmp_greater(status.st_size, max_size)) {
        return fail(Code::bad_request, "{} is not a regular file of at most {} MiB.", path, max_size >> 20U);
    }
    std::string bytes(status.st_size, '\0');
    for (std::size_t filled = 0; filled < bytes.size();) {
        const ssize_t got = ::read(file.get(), &bytes[filled], bytes.size() - filled);
        if (got < 0 && errno != EINTR) {
            return file_trouble("read", path);
        }
        filled += std::max<ssize_t>(got, 0);
        if (got == 0) {
            bytes.resize(filled);
        }
    }
    return bytes;
}

Result<> FilesBelow::put(std::string_view path, const std::optional<std::string>& bytes) const {
    const Spot spot = TRY(locate(path, bytes.has_value()));
    if (!spot.folder.is_open()) {
        return {};
    }
    if (is_read_only_at(spot.folder, spot.name) || is_read_only_at(spot.folder, ".")) {
        return file_trouble("write", path, EACCES);
    }
    if (bytes) {
        TRY(replace_at(spot.folder, spot.name, path, *bytes));
    } else if (::unlinkat(spot.folder.get(), spot.name.c_str(), 0) != 0 && errno != ENOENT) {
        return file_trouble("write", path);
    }
    return ::fsync(spot.folder.get()) == 0 ? Result<>{} : file_trouble("write", path);
}

void FilesBelow::forget_unfinished(std::string_view path) const {
    if (const Result<Spot> spot = locate(path, /*making=*/false); spot && spot->folder.is_open()) {
        ::unlinkat(spot->folder.get(), unfinished_name, 0);
    }
}

void FilesBelow::prune_folders_of(std::string_view path) const {
    while (path.contains('/')) {
        path = path.substr(0, path.rfind('/'));
        const Result<Spot> spot = locate(path, /*making=*/false);
        if (spot && spot->folder.is_open() && ::unlinkat(spot->folder.get(), spot->name.c_str(), AT_REMOVEDIR) != 0 &&
            errno != ENOENT) {
            return;
        }
    }
}

Result<> FilesBelow::rename(std::string_view path, const char* new_name) const {
    const Spot spot = TRY(locate(path, /*making=*/true));
    const int folder = spot.folder.get();
    if (::renameat(folder, spot.name.c_str(), folder, new_name) != 0 || ::fsync(folder) != 0) {
        return file_trouble("write", path);
    }
    return {};
}

} // namespace wildkeep::content
