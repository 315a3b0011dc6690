#include "wildkeep/storage/account_store.hpp"

#include "storage/sqlite/accounts.hpp"
#include "storage/sqlite/connection.hpp"

namespace wildkeep {

AccountStore::AccountStore(std::unique_ptr<storage::Connection> connection) : connection_(std::move(connection)) {}

AccountStore::~AccountStore() = default;

Result<Account> AccountStore::add_account(std::string_view name, std::string_view password_hash, Role role) {
    return connection_->atomically(
        [&] { return storage::add_account(connection_->database, name, password_hash, role); });
}

Result<Account> AccountStore::find_account(std::string_view name) {
    return connection_->atomically([&] { return storage::find_account(connection_->database, name); });
}

Result<Account> AccountStore::set_role(std::string_view name, Role role) {
    return connection_->atomically([&] { return storage::set_role(connection_->database, name, role); });
}

Result<Account> AccountStore::set_ban(std::string_view name, const std::optional<std::string>& reason) {
    return connection_->atomically([&] { return storage::set_ban(connection_->database, name, reason); });
}

Result<Admission> AccountStore::admit(AccountId account, const TokenUse& token) {
    return connection_->atomically([&] { return storage::admit(connection_->database, account, token); });
}

Result<Admission> AccountStore::admit_guest(const TokenUse& token) {
    return connection_->atomically([&] { return storage::admit_guest(connection_->database, token); });
}

Result<Admission> AccountStore::admit_by_token(const TokenUse& token) {
    return connection_->atomically([&] { return storage::admit_by_token(connection_->database, token); });
}

Result<Account> AccountStore::find_token_holder(const TokenUse& token) {
    return connection_->atomically([&] { return storage::find_token_holder(connection_->database, token); });
}

Result<AccountId> AccountStore::end_token(std::string_view hash) {
    return connection_->atomically([&] { return storage::end_token(connection_->database, hash); });
}

Result<Account> AccountStore::set_password(std::string_view name, std::string_view password_hash) {
    return connection_->atomically([&] { return storage::set_password(connection_->database, name, password_hash); });
}

Result<Admission> AccountStore::admit_if_unchanged(const Account& checked, const TokenUse& token) {
    return connection_->atomically([&] { return storage::admit_if_unchanged(connection_->database, checked, token); });
}

Result<> AccountStore::change_password(const Account& checked, std::string_view password_hash, const TokenUse& token) {
    return connection_->atomically(
        [&] { return storage::change_password(connection_->database, checked, password_hash, token); });
}

Result<Admission> AccountStore::find_character(std::string_view name) {
    return connection_->atomically([&] { return storage::find_character(connection_->database, name); });
}

Result<bool> AccountStore::has_admin_besides(AccountId account) {
    return connection_->atomically([&]() -> Result<bool> {
        return connection_->database
            .query("SELECT 1 FROM accounts WHERE role = ? AND ban IS NULL AND password_hash != '' AND id != ?",
                   name_of(Role::admin), static_cast<std::int64_t>(account))
            .next();
    });
}

Result<std::vector<std::string>> AccountStore::numeric_names() {
    return connection_->atomically([&]() -> Result<std::vector<std::string>> {
        std::vector<std::string> names;
        // The range lets it use the index of names.
        for (storage::Rows rows = connection_->database.query(
                 "SELECT name FROM accounts WHERE name >= '0' AND name < ':' AND name NOT GLOB '*[^0-9]*'");
             rows.next();) {
            names.emplace_back(rows.text(0));
        }
        return names;
    });
}

Result<CharacterPage> AccountStore::find_carriers(const std::optional<std::vector<ContentId>>& items, EntityId after) {
    return connection_->atomically([&] { return storage::find_carriers(connection_->database, items, after); });
}

Result<GuestPage> AccountStore::find_lapsed_guests(const TokenUse& clock, AccountId after) {
    return connection_->atomically([&] { return storage::find_lapsed_guests(connection_->database, clock, after); });
}

Result<std::vector<EntityId>> AccountStore::remove_lapsed_guests(const TokenUse& clock, std::span<const AccountId> away,
                                                                 std::span<const AccountId> playing) {
    return connection_->atomically(
        [&] { return storage::remove_lapsed_guests(connection_->database, clock, away, playing); });
}

Result<std::optional<std::string>> AccountStore::setting(std::string_view name) {
    return connection_->atomically([&]() -> Result<std::optional<std::string>> {
        storage::Rows row = connection_->database.query("SELECT value FROM settings WHERE key = ?", name);
        return row.next() ? std::optional{std::string{row.text(0)}} : std::nullopt;
    });
}

Result<> AccountStore::set_setting(std::string_view name, const std::optional<std::string>& value) {
    return connection_->atomically([&] {
        value ? connection_->database.run("REPLACE INTO settings (key, value) VALUES (?, ?)", name, *value)
              : connection_->database.run("DELETE FROM settings WHERE key = ?", name);
        return Result<>{};
    });
}

} // namespace wildkeep
