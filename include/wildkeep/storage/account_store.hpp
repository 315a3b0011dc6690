// The part of the Store that keeps accounts and their tokens.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/world/records.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wildkeep {

namespace storage {
struct Connection;
} // namespace storage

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

/// Some of the saved characters, in the order of their ids.
struct CharacterPage {
    std::vector<Character> characters;
    std::optional<EntityId> resume_after; ///< Empty on the last page.
};

/// Some of the guests who have no password, and whose tokens have all lapsed.
struct GuestPage {
    std::vector<AccountId> lapsed;
    AccountId resume_after{}; ///< None on the last page.
};

class AccountStore {
public:
    AccountStore(const AccountStore&) = delete;
    AccountStore& operator=(const AccountStore&) = delete;

    /// Names are compared without regard to case. Fails with Code::name_taken.
    Result<Account> add_account(std::string_view name, std::string_view password_hash, Role role);

    /// These fail with Code::not_found, and return the account as it now is. A new role, a ban and a password each
    /// end its tokens, but a guest has no other way back in, so its tokens work again once a ban is lifted.
    Result<Account> find_account(std::string_view name);
    Result<Account> set_role(std::string_view name, Role role);
    Result<Account> set_ban(std::string_view name, const std::optional<std::string>& reason);
    Result<Account> set_password(std::string_view name, std::string_view password_hash);

    /// These three store the token and load the character. A banned account is Code::forbidden, and a token that is
    /// unknown or has lapsed is Code::unauthorized.
    Result<Admission> admit(AccountId account, const TokenUse& token);
    Result<Admission> admit_guest(const TokenUse& token);
    Result<Admission> admit_by_token(const TokenUse& token);

    /// For an account whose password was checked since it was read. Both fail with Code::unauthorized if that is no
    /// longer its password. The second leaves `token` as its only one.
    Result<Admission> admit_if_unchanged(const Account& checked, const TokenUse& token);
    Result<> change_password(const Account& checked, std::string_view password_hash, const TokenUse& token);

    /// Only reads, so it does not count as a use of the token. Fails as `admit_by_token` does.
    Result<Account> find_token_holder(const TokenUse& token);

    /// Returns whose it was, or AccountId::none if it is unknown or had ended.
    Result<AccountId> end_token(std::string_view hash);

    /// An account and its character, with nobody admitted. In place of a name, "#17" is a character's id.
    Result<Admission> find_character(std::string_view name);

    /// Whether any other administrator could log in.
    Result<bool> has_admin_besides(AccountId account);

    /// The names that are only digits.
    Result<std::vector<std::string>> numeric_names();

    /// Those after `after` that carry any of `items`, or with no list all. A page takes a few milliseconds.
    Result<CharacterPage> find_carriers(const std::optional<std::vector<ContentId>>& items, EntityId after);

    /// Those after `after`. A token that has ended lapses when it would have, which leaves staff time to give a guest
    /// a password. Of `clock`, only the time and the lifetime count. A page takes a few milliseconds.
    Result<GuestPage> find_lapsed_guests(const TokenUse& clock, AccountId after);

    /// Removes those of `away` who are still lapsed, ends their items in the ledger, and returns their characters' ids.
    /// No newer state of their characters may be waiting to be saved. For those in `playing` it renews the last token.
    Result<std::vector<EntityId>> remove_lapsed_guests(const TokenUse& clock, std::span<const AccountId> away,
                                                       std::span<const AccountId> playing);

    /// What staff have set by command. Setting nothing removes it.
    Result<std::optional<std::string>> setting(std::string_view name);
    Result<> set_setting(std::string_view name, const std::optional<std::string>& value);

protected:
    explicit AccountStore(std::unique_ptr<storage::Connection> connection);
    ~AccountStore();

    [[nodiscard]] storage::Connection& connection() { return *connection_; }

private:
    std::unique_ptr<storage::Connection> connection_;
};

} // namespace wildkeep
