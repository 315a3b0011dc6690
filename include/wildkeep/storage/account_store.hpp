// The part of the Store that keeps accounts and their tokens.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/player_name.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/world/records.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wildkeep {

/// No password's hash starts with this.
inline constexpr std::string_view no_password = "!";

struct Account {
    AccountId id{};
    std::string name;
    std::string password_hash; ///< Empty for a guest. It starts with `no_password` for one that only a studio signs in.
    Role role = Role::player;
    std::optional<std::string> ban; ///< The reason, which may be empty.
    std::string external_id;        ///< What the studio's own accounts know it by, if they do.

    [[nodiscard]] bool is_guest() const { return password_hash.empty(); }
    [[nodiscard]] bool has_password() const { return !is_guest() && !password_hash.starts_with(no_password); }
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

/// A studio's word that someone is one of its own users.
struct ExternalSignIn {
    std::string external_id;
    Result<std::string> name;     ///< For a new account or a guest's. If it is needed, a failure here is the answer.
    std::optional<TokenUse> link; ///< Its holder is to be that user's account.
    bool admits_staff = false;
};

struct SignedIn {
    Account account;
    bool is_new = false;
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

    /// Names are compared without regard to case. Fails with Code::name_taken, also for an erased account's name.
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

    /// Finds, links or makes the account, and stores a token for it. That pushes out no token that has been used.
    /// Fails with Code::conflict if the external id or the linked account has another partner. A linked guest's
    /// old token ends when a new one is first used.
    virtual Result<SignedIn> sign_in(const ExternalSignIn& user, const TokenUse& token) = 0;

    /// Gives a guest a name and a password, and leaves `token` as its only one.
    virtual Result<Account> upgrade_guest(AccountId guest, std::string_view name, std::string_view password_hash,
                                          const TokenUse& token) = 0;

    /// Only reads, so it does not count as a use of the token. Fails as `admit_by_token` does.
    virtual Result<Account> find_token_holder(const TokenUse& token) = 0;

    /// Returns whose it was, or AccountId::none if it is unknown or had ended.
    virtual Result<AccountId> end_token(std::string_view hash) = 0;

    /// An account and its character, with nobody admitted. In place of a name, "#17" is a character's id.
    virtual Result<LoadedAccount> find_character(std::string_view name) = 0;
    virtual Result<LoadedAccount> find_external(std::string_view external_id) = 0;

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
