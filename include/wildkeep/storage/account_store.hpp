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
struct LoadedAccount {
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
    virtual ~AccountStore() = default;

    /// Names are compared without regard to case. Fails with Code::name_taken.
    virtual Result<Account> add_account(std::string_view name, std::string_view password_hash, Role role) = 0;

    /// These fail with Code::not_found, and return the account as it now is. A new role, a ban and a password each
    /// end its tokens, but a guest has no other way back in, so its tokens work again once a ban is lifted.
    virtual Result<Account> find_account(std::string_view name) = 0;
    virtual Result<Account> set_role(std::string_view name, Role role) = 0;
    virtual Result<Account> set_ban(std::string_view name, const std::optional<std::string>& reason) = 0;
    virtual Result<Account> set_password(std::string_view name, std::string_view password_hash) = 0;

    /// These three store the token and load the character. A banned account is Code::forbidden, and a token that is
    /// unknown or has lapsed is Code::unauthorized.
    virtual Result<LoadedAccount> admit(AccountId account, const TokenUse& token) = 0;
    virtual Result<LoadedAccount> admit_guest(const TokenUse& token) = 0;
    virtual Result<LoadedAccount> admit_by_token(const TokenUse& token) = 0;

    /// For an account whose password was checked since it was read. Both fail with Code::unauthorized if that is no
    /// longer its password. The second leaves `token` as its only one.
    virtual Result<LoadedAccount> admit_if_unchanged(const Account& checked, const TokenUse& token) = 0;
    virtual Result<> change_password(const Account& checked, std::string_view password_hash, const TokenUse& token) = 0;

    /// Only reads, so it does not count as a use of the token. Fails as `admit_by_token` does.
    virtual Result<Account> find_token_holder(const TokenUse& token) = 0;

    /// Returns whose it was, or AccountId::none if it is unknown or had ended.
    virtual Result<AccountId> end_token(std::string_view hash) = 0;

    /// An account and its character, with nobody admitted. In place of a name, "#17" is a character's id.
    virtual Result<LoadedAccount> find_character(std::string_view name) = 0;

    /// Whether any other administrator could log in.
    virtual Result<bool> has_admin_besides(AccountId account) = 0;

    /// The names that are only digits.
    virtual Result<std::vector<std::string>> numeric_names() = 0;

    /// Those after `after` that carry any of `items`, or with no list all. A page takes a few milliseconds.
    virtual Result<CharacterPage> find_carriers(const std::optional<std::vector<ContentId>>& items, EntityId after) = 0;

    /// Those after `after`. A token that has ended lapses when it would have, which leaves staff time to give a guest
    /// a password. Of `clock`, only the time and the lifetime count. A page takes a few milliseconds.
    virtual Result<GuestPage> find_lapsed_guests(const TokenUse& clock, AccountId after) = 0;

    /// Removes those of `away` who are still lapsed, ends their items in the ledger, and returns their characters' ids.
    /// No newer state of their characters may be waiting to be saved. For those in `playing` it renews the last token.
    virtual Result<std::vector<EntityId>> remove_lapsed_guests(const TokenUse& clock, std::span<const AccountId> away,
                                                               std::span<const AccountId> playing) = 0;

    /// What staff have set by command. Setting nothing removes it.
    virtual Result<std::optional<std::string>> setting(std::string_view name) = 0;
    virtual Result<> set_setting(std::string_view name, const std::optional<std::string>& value) = 0;
};

} // namespace wildkeep
