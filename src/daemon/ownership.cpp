#include "wildkeep/daemon/ownership.hpp"

#include "wildkeep/daemon/installation.hpp"
#include "wildkeep/document/text_file.hpp"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;

constexpr int deepest_handed_back = 16;

/// The nearest of `path` and the folders above it that exists, and the entry of that which leads on to `path`.
std::pair<fs::path, fs::path> nearest_existing(const fs::path& path) {
    std::error_code error;
    fs::path nearest = fs::absolute(path, error);
    fs::path below = ".";
    while (nearest.has_relative_path() && !fs::exists(nearest, error)) {
        below = nearest.filename();
        nearest = nearest.parent_path();
    }
    return {nearest, below};
}

} // namespace

HandBack::HandBack(const fs::path& data) {
    if (geteuid() != 0) {
        return;
    }
    const auto [nearest, below] = nearest_existing(data);
    Descriptor folder{open(nearest.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
    if (below != ".." && fstat(folder.get(), &owner_) == 0 && owner_.st_uid != 0) {
        nearest_ = std::move(folder);
        below_ = below;
        since_ = std::time(nullptr) - 1; // The file system's clock is coarser.
    }
}

HandBack::~HandBack() {
    if (nearest_.is_open()) {
        give(nearest_, below_, 0);
    }
}

// The owner can change the folder meanwhile. So each entry is opened once, and no link of either kind is followed.
void HandBack::give(const Descriptor& folder, const fs::path& name, int depth) const {
    const Descriptor entry{openat(folder.get(), name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    struct stat status{};
    if (fstat(entry.get(), &status) != 0 || status.st_dev != owner_.st_dev) {
        return;
    }
    const bool is_folder = S_ISDIR(status.st_mode);
    if (is_folder && depth < deepest_handed_back) {
        for (const std::string& inner : document::names_in(fmt::format("/proc/self/fd/{}", entry.get()))) {
            give(entry, inner, depth + 1);
        }
    }
    const bool made_by_us = status.st_uid == 0 && status.st_ctime >= since_;
    if (made_by_us && (is_folder || (S_ISREG(status.st_mode) && status.st_nlink == 1)) &&
        fchownat(entry.get(), "", owner_.st_uid, owner_.st_gid, AT_EMPTY_PATH) != 0) {
        spdlog::warn("{} in the data folder still belongs to root", name.string());
    }
}

bool is_service_user() {
    const passwd* user = getpwnam(service_user);
    return user != nullptr && user->pw_uid == geteuid();
}

Result<> become_service_user_for(const fs::path& data) {
    const passwd* user = geteuid() == 0 ? getpwnam(service_user) : nullptr;
    struct stat folder{};
    if (user == nullptr || stat(nearest_existing(data).first.c_str(), &folder) != 0 || folder.st_uid != user->pw_uid) {
        return {};
    }
    const uid_t id = user->pw_uid;
    const gid_t group = user->pw_gid;
    if (initgroups(service_user, group) != 0 || setgid(group) != 0 || setuid(id) != 0) {
        return fail(Code::forbidden, "{} belongs to the user {}, and root cannot become that user: {}", data.string(),
                    service_user, std::generic_category().message(errno));
    }
    spdlog::info("running as the user {}, who owns {}", service_user, data.string());
    return {};
}

} // namespace wildkeep::daemon
