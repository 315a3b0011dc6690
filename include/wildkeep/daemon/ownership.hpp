// Keeping a data folder usable by its owner after root has run a subcommand on it.
#pragma once

#include "wildkeep/core/descriptor.hpp"
#include "wildkeep/core/failure.hpp"

#include <sys/stat.h>

#include <filesystem>

namespace wildkeep::daemon {

/// When it ends, gives the owner of `data` whatever root made or changed there while it lived. A folder that does not
/// exist yet goes to the owner of the nearest one above it. For any user but root, it does nothing.
class HandBack {
public:
    explicit HandBack(const std::filesystem::path& data);
    HandBack(const HandBack&) = delete;
    HandBack& operator=(const HandBack&) = delete;
    ~HandBack();

private:
    void give(const Descriptor& folder, const std::filesystem::path& name, int depth) const;

    Descriptor nearest_;
    struct stat owner_{};
    std::filesystem::path below_ = "."; ///< The entry of `nearest_` that is or leads to the data folder.
    time_t since_ = 0;
};

bool is_service_user();

/// Makes root the service's user for good, if `data` is that user's. A daemon cannot leave it to HandBack, since it
/// may be killed.
Result<> become_service_user_for(const std::filesystem::path& data);

} // namespace wildkeep::daemon
