// The account and token tables. These run inside the caller's transaction, and do what Store's members of the same
// names say.
#pragma once

#include "storage/sqlite/database.hpp"
#include "wildkeep/storage/store.hpp"

namespace wildkeep::storage {

inline std::int64_t unix_time(std::chrono::sys_seconds time) {
    return time.time_since_epoch().count();
}

Result<Account> add_account(Database& database, std::string_view name, std::string_view password_hash, Role role);
Result<Account> find_account(Database& database, std::string_view name);
Result<Account> set_role(Database& database, std::string_view name, Role role);
Result<Account> set_ban(Database& database, std::string_view name, const std::optional<std::string>& reason);

Result<Admission> admit(Database& database, AccountId account, const TokenUse& token);
Result<Admission> admit_guest(Database& database, const TokenUse& token);
Result<Account> find_token_holder(Database& database, const TokenUse& token);
Result<Admission> admit_by_token(Database& database, const TokenUse& token);
Result<AccountId> end_token(Database& database, std::string_view hash);
Result<Account> set_password(Database& database, std::string_view name, std::string_view password_hash);
Result<Admission> admit_if_unchanged(Database& database, const Account& checked, const TokenUse& token);
Result<> change_password(Database& database, const Account& checked, std::string_view password_hash,
                         const TokenUse& token);
Result<Admission> find_character(Database& database, std::string_view name);
Result<CharacterPage> find_carriers(Database& database, const std::optional<std::vector<ContentId>>& items,
                                    EntityId after);

// In guests.cpp.
Result<GuestPage> find_lapsed_guests(Database& database, const TokenUse& clock, AccountId after);
Result<std::vector<EntityId>> remove_lapsed_guests(Database& database, const TokenUse& clock,
                                                   std::span<const AccountId> away, std::span<const AccountId> playing);

} // namespace wildkeep::storage
