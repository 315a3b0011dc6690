// The account and token tables. These run inside the caller's transaction, and do what Store's members of the same
// names say.
#pragma once

#include "storage/sqlite/database.hpp"
#include "wildkeep/storage/store.hpp"

namespace wildkeep::sqlite {

inline std::int64_t unix_time(std::chrono::sys_seconds time) {
    return time.time_since_epoch().count();
}

Result<Account> add_account(Database& database, std::string_view name, std::string_view password_hash, Role role);
Result<Account> find_account(Database& database, std::string_view name);
Result<Account> set_role(Database& database, std::string_view name, Role role);
Result<Account> set_ban(Database& database, std::string_view name, const std::optional<std::string>& reason);

Result<LoadedAccount> admit(Database& database, AccountId account, const TokenUse& token);
Result<LoadedAccount> admit_guest(Database& database, const TokenUse& token);
Result<SignedIn> sign_in(Database& database, const ExternalSignIn& user, const TokenUse& token);
Result<Account> upgrade_guest(Database& database, AccountId guest, std::string_view name,
                              std::string_view password_hash, const TokenUse& token);
Result<Account> find_token_holder(Database& database, const TokenUse& token);
Result<LoadedAccount> admit_by_token(Database& database, const TokenUse& token);
Result<AccountId> end_token(Database& database, std::string_view hash);
Result<Account> set_password(Database& database, std::string_view name, std::string_view password_hash);
Result<LoadedAccount> admit_if_unchanged(Database& database, const Account& checked, const TokenUse& token);
Result<> change_password(Database& database, const Account& checked, std::string_view password_hash,
                         const TokenUse& token);
Result<LoadedAccount> find_character(Database& database, std::string_view name);
Result<LoadedAccount> find_external(Database& database, std::string_view external_id);
Result<CharacterPage> find_carriers(Database& database, const std::optional<std::vector<ContentId>>& items,
                                    EntityId after);

Result<bool> has_admin_besides(Database& database, AccountId account);
Result<std::vector<std::string>> numeric_names(Database& database);
Result<std::optional<std::string>> setting(Database& database, std::string_view name);
Result<> set_setting(Database& database, std::string_view name, const std::optional<std::string>& value);

/// With its character and tokens. The caller ends the character's items in the ledger.
void delete_account(Database& database, AccountId account);

// In erasure.cpp.
void erase_account(Database& database, AccountId account);
/// Whether it was the name of an erased account, other than the studio's user `external_id`.
bool is_reserved(Database& database, std::string_view name, std::string_view external_id);
/// Takes erased accounts' names out of the next stretch of the ledger.
void scrub_ledger(Database& database);

// In guests.cpp.
Result<GuestPage> find_lapsed_guests(Database& database, const TokenUse& clock, AccountId after);
Result<std::vector<EntityId>> remove_lapsed_guests(Database& database, const TokenUse& clock,
                                                   std::span<const AccountId> away, std::span<const AccountId> playing);

} // namespace wildkeep::sqlite
