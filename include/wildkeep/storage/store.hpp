// A world's SQLite database: its records and its accounts. Every call is one transaction, on disk when it returns.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/world/records.hpp"

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep {

/// No registered name starts with this, in any case.
inline constexpr std::string_view guest_prefix = "guest-";

struct Account {
    AccountId id{};
    std::string name;
    std::string password_hash; ///< Empty for a guest.
    Role role = Role::player;
    std::optional<std::string> ban; ///< The reason, which may be empty.
};

/// An account on its way into the world.
struct Admission {
    Account account;
    std::shared_ptr<const Character> character; ///< Null if it has never entered.
};

/// A token as it is stored: by its hash, so that a copy of the database lets nobody in.
struct TokenUse {
    std::string hash;
    std::chrono::sys_seconds now;
    std::chrono::seconds lifetime{}; ///< Since it was last used.
};

/// For one thread at a time. A failure of the disk is Code::unavailable, and leaves the last commit as it was.
class Store {
public:
    static constexpr std::string_view file_name = "world.db";

    /// Makes the folder if need be, locks it and migrates its database. Fails with Code::locked if another process
    /// has the folder, and leaves a database from a newer version untouched.
    static Result<std::unique_ptr<Store>> open(const std::filesystem::path& folder);
    static Result<std::unique_ptr<Store>> open_in_memory();
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Empty for a world that has never been saved.
    Result<std::optional<Snapshot>> load_world();
    Result<> commit(const Snapshot& snapshot);

    /// Names are compared without regard to case. Fails with Code::name_taken.
    Result<Account> add_account(std::string_view name, std::string_view password_hash, Role role);

    /// These fail with Code::not_found, and return the account as it now is.
    Result<Account> find_account(std::string_view name);
    Result<Account> set_role(std::string_view name, Role role);
    Result<Account> set_ban(std::string_view name, const std::optional<std::string>& reason);

    /// These three store the token and load the character. A banned account is Code::forbidden, and a token that is
    /// unknown or has lapsed is Code::unauthorized.
    Result<Admission> admit(AccountId account, const TokenUse& token);
    Result<Admission> admit_guest(const TokenUse& token);
    Result<Admission> admit_by_token(const TokenUse& token);

    Result<> end_token(std::string_view hash);

private:
    struct State;
    explicit Store(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace wildkeep
