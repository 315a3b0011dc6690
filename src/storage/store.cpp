#include "wildkeep/storage/store.hpp"

#include "storage/accounts.hpp"
#include "storage/records.hpp"
#include "storage/schema.hpp"
#include "wildkeep/core/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <system_error>

namespace wildkeep {

namespace fs = std::filesystem;

namespace {

std::string last_error() {
    return std::generic_category().message(errno);
}

Descriptor open_private(const fs::path& path, int flags) {
    return Descriptor{::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)};
}

/// The system lets go of the lock however the process ends.
Result<Descriptor> lock_folder(const fs::path& folder) {
    std::error_code error;
    if (fs::create_directories(folder, error)) {
        fs::permissions(folder, fs::perms::owner_all, error);
    }
    Descriptor lock = open_private(folder, O_RDONLY | O_DIRECTORY);
    if (error || !lock.is_open()) {
        return fail(Code::unavailable, "Cannot use {} as the data folder: {}.", folder.string(),
                    error ? error.message() : last_error());
    }
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK
                   ? fail(Code::locked, "Another Wildkeep process is using the data folder {}.", folder.string())
                   : fail(Code::unavailable, "Cannot lock the data folder {}: {}.", folder.string(), last_error());
    }
    return lock;
}

void checkpoint_on_close(const storage::Database& database, bool allowed) {
    sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, allowed ? 0 : 1, nullptr);
}

} // namespace

struct Store::State {
    Descriptor lock;
    std::string file;
    storage::Database database{file};

    /// Runs `work` in a transaction. This is where the module's exceptions stop.
    template <typename Work>
    auto atomically(Work work) -> decltype(work()) {
        try {
            return database.transaction(work);
        } catch (const storage::StorageError& error) {
            return fail(Code::unavailable, "{}: {}", file, error.what());
        }
    }

    static Result<std::unique_ptr<Store>> open(Descriptor folder_lock, const std::string& path, bool has_log) {
        try {
            auto state = std::make_unique<State>(std::move(folder_lock), path);
            // Closing would fold a log that was left behind into the file, which a refusal must not do.
            checkpoint_on_close(state->database, !has_log);
            storage::check_version(state->database);
            checkpoint_on_close(state->database, true);
            storage::migrate(state->database);
            return std::unique_ptr<Store>{new Store{std::move(state)}};
        } catch (const storage::StorageError& error) {
            return fail(Code::unavailable, "Cannot open {}: {}.", path, error.what());
        }
    }
};

Store::Store(std::unique_ptr<State> state) : state_(std::move(state)) {}

Store::~Store() = default;

Result<std::unique_ptr<Store>> Store::open(const fs::path& folder) {
    Result<Descriptor> lock = lock_folder(folder);
    if (!lock) {
        return std::unexpected{lock.error()};
    }
    // Made here so that only its owner can read it, whatever the folder allows: it holds password hashes.
    const fs::path file = fs::absolute(folder / file_name);
    if (!open_private(file, O_RDWR | O_CREAT).is_open()) {
        return fail(Code::unavailable, "Cannot open {}: {}.", file.string(), last_error());
    }
    std::error_code ignored;
    return State::open(std::move(*lock), file.string(), fs::exists(file.string() + "-wal", ignored));
}

Result<std::unique_ptr<Store>> Store::open_in_memory() {
    return State::open(Descriptor{}, ":memory:", false);
}

Result<std::optional<Snapshot>> Store::load_world() {
    return state_->atomically(
        [&]() -> Result<std::optional<Snapshot>> { return storage::read_world(state_->database); });
}

Result<> Store::commit(const Snapshot& snapshot) {
    return state_->atomically([&] {
        storage::write_snapshot(state_->database, snapshot);
        return Result<>{};
    });
}

Result<Account> Store::add_account(std::string_view name, std::string_view password_hash, Role role) {
    return state_->atomically([&] { return storage::add_account(state_->database, name, password_hash, role); });
}

Result<Account> Store::find_account(std::string_view name) {
    return state_->atomically([&] { return storage::find_account(state_->database, name); });
}

Result<Account> Store::set_role(std::string_view name, Role role) {
    return state_->atomically([&] { return storage::set_role(state_->database, name, role); });
}

Result<Account> Store::set_ban(std::string_view name, const std::optional<std::string>& reason) {
    return state_->atomically([&] { return storage::set_ban(state_->database, name, reason); });
}

Result<Admission> Store::admit(AccountId account, const TokenUse& token) {
    return state_->atomically([&] { return storage::admit(state_->database, account, token); });
}

Result<Admission> Store::admit_guest(const TokenUse& token) {
    return state_->atomically([&] { return storage::admit_guest(state_->database, token); });
}

Result<Admission> Store::admit_by_token(const TokenUse& token) {
    return state_->atomically([&] { return storage::admit_by_token(state_->database, token); });
}

Result<> Store::end_token(std::string_view hash) {
    return state_->atomically([&] {
        state_->database.run("DELETE FROM tokens WHERE hash = ?", hash);
        return Result<>{};
    });
}

} // namespace wildkeep
