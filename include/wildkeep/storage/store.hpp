#pragma once
#include "wildkeep/core/failure.hpp"
#include <filesystem>
#include <memory>
namespace wildkeep {
class Store {
public:
    /// Makes the folder if need be, locks it and migrates its database. Fails with Code::locked if another process
    /// has the folder, and leaves a database from a newer version untouched.
    static Result<std::unique_ptr<Store>> open(const std::filesystem::path& folder);
    static Result<std::unique_ptr<Store>> open_in_memory();
    ~Store();
};
} // namespace wildkeep
