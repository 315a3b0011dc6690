#include "storage/accounts.hpp"

#include "storage/records.hpp"
#include "wildkeep/core/text.hpp"

namespace wildkeep::storage {

namespace {

constexpr std::int64_t tokens_per_account = 16;

template <typename Key>
std::optional<Account> account_where(Database& database, std::string_view column, const Key& key) {
    Rows row = database.query(
        fmt::format("SELECT id, name, password_hash, role, ban FROM accounts WHERE {} = ?", column), key);
    if (!row.next()) {
        return std::nullopt;
    }
    return Account{.id = static_cast<AccountId>(row.integer(0)),
                   .name = std::string{row.text(1)},
                   .password_hash = std::string{row.text(2)},
                   .role = role_named(row.text(3)).value_or(Role::player),
                   .ban = row.is_null(4) ? std::nullopt : std::optional{std::string{row.text(4)}}};
}

std::optional<AccountId> holder_of(Database& database, const TokenUse& token) {
    const std::int64_t oldest = (token.now - token.lifetime).time_since_epoch().count();
    Rows row = database.query("SELECT account FROM tokens WHERE hash = ? AND last_used >= ?", token.hash, oldest);
    return row.next() ? std::optional{static_cast<AccountId>(row.integer(0))} : std::nullopt;
}

} // namespace

Result<Account> add_account(Database& database, std::string_view name, std::string_view password_hash, Role role) {
    if (account_where(database, "name", name)) {
        return fail(Code::name_taken, "There is already an account called {}.", name);
    }
    database.run("INSERT INTO accounts (name, password_hash, role) VALUES (?, ?, ?)", name, password_hash,
                 name_of(role));
    return find_account(database, name);
}

Result<Account> find_account(Database& database, std::string_view name) {
    if (std::optional<Account> account = account_where(database, "name", name)) {
        return std::move(*account);
    }
    return fail(Code::not_found, "There is no account called {}.", plain_text(name));
}

Result<Account> set_role(Database& database, std::string_view name, Role role) {
    database.run("UPDATE accounts SET role = ? WHERE name = ?", name_of(role), name);
    return find_account(database, name);
}

Result<Account> set_ban(Database& database, std::string_view name, const std::optional<std::string>& reason) {
    database.run("UPDATE accounts SET ban = ? WHERE name = ?", reason, name);
    return find_account(database, name);
}

Result<Admission> admit(Database& database, AccountId account, const TokenUse& token) {
    const auto key = static_cast<std::int64_t>(account);
    std::optional<Account> found = account_where(database, "id", key);
    if (!found) {
        return fail(Code::unauthorized, "That account is gone.");
    }
    if (found->ban) {
        return fail(Code::forbidden, "This account is banned{}{}", found->ban->empty() ? "." : ": ", *found->ban);
    }
    // REPLACE gives the row a new rowid, so rowids are in the order of last use.
    database.run("REPLACE INTO tokens (hash, account, last_used) VALUES (?, ?, ?)", token.hash, key,
                 std::int64_t{token.now.time_since_epoch().count()});
    database.run("DELETE FROM tokens WHERE rowid IN "
                 "(SELECT rowid FROM tokens WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                 key, tokens_per_account);
    return Admission{std::move(*found), read_character(database, account)};
}

Result<Admission> admit_guest(Database& database, const TokenUse& token) {
    const std::int64_t number = database.integer("SELECT seq FROM sqlite_sequence WHERE name = 'accounts'") + 1;
    const Result<Account> account = add_account(database, fmt::format("{}{}", guest_prefix, number), "", Role::player);
    return account ? admit(database, account->id, token) : std::unexpected{account.error()};
}

Result<Admission> admit_by_token(Database& database, const TokenUse& token) {
    const std::optional<AccountId> account = holder_of(database, token);
    return account ? admit(database, *account, token)
                   : fail(Code::unauthorized, "That token is unknown or has lapsed.");
}

} // namespace wildkeep::storage
