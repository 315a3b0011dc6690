#include "storage/sqlite/accounts.hpp"

#include "storage/sqlite/records.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/record_json.hpp"

#include <set>

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t tokens_per_account = 16;

template <typename Key>
std::optional<Account> account_where(Database& database, std::string_view column, const Key& key) {
    Rows row = database.query(
        fmt::format("SELECT id, name, password_hash, role, ban, external_id FROM accounts WHERE {} = ?", column), key);
    if (!row.next()) {
        return std::nullopt;
    }
    return Account{.id = static_cast<AccountId>(row.integer(0)),
                   .name = std::string{row.text(1)},
                   .password_hash = std::string{row.text(2)},
                   .role = enum_named<Role>(row.text(3)).value_or(Role::player),
                   .ban = row.is_null(4) ? std::nullopt : std::optional{std::string{row.text(4)}},
                   .external_id = std::string{row.text(5)}};
}

std::optional<AccountId> holder_of(Database& database, const TokenUse& token) {
    const std::int64_t oldest = unix_time(token.now - token.lifetime);
    Rows row = database.query("SELECT account FROM tokens WHERE hash = ? AND last_used >= ?", token.hash, oldest);
    return row.next() ? std::optional{static_cast<AccountId>(row.integer(0))} : std::nullopt;
}

/// Tokens that nobody has entered with yet have a limit of their own, so that they push out none that is in use.
void keep_token(Database& database, AccountId account, const TokenUse& token, bool is_unused = false) {
    const auto key = static_cast<std::int64_t>(account);
    // REPLACE gives the row a new rowid, so rowids are in the order of last use.
    database.run("REPLACE INTO tokens (hash, account, last_used, unused, provisional) "
                 "VALUES (?1, ?2, ?3, ?4, EXISTS (SELECT 1 FROM tokens WHERE hash = ?1 AND provisional))",
                 token.hash, key, unix_time(token.now), std::int64_t{is_unused});
    database.run("DELETE FROM tokens WHERE rowid IN "
                 "(SELECT rowid FROM tokens WHERE account = ? AND unused = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                 key, std::int64_t{is_unused}, tokens_per_account);
}

/// Anyone may have had a guest's token. Its row stays under a key that is no token's hash, for a link that is retried.
void end_provisional_tokens(Database& database, AccountId account, const TokenUse& used) {
    database.run("UPDATE tokens SET hash = 'ended ' || hash, provisional = 0 WHERE account = ? AND provisional AND "
                 "NOT EXISTS (SELECT 1 FROM tokens WHERE hash = ? AND provisional)",
                 static_cast<std::int64_t>(account), used.hash);
}

void end_tokens(Database& database, std::string_view name) {
    database.run("DELETE FROM tokens WHERE account = (SELECT id FROM accounts WHERE name = ?)", name);
}

Result<> check_not_banned(const Account& account) {
    if (account.ban) {
        return fail(Code::forbidden, "This account is banned{}{}", account.ban->empty() ? "." : ": ", *account.ban);
    }
    return {};
}

Result<Account> find_by_character(Database& database, std::int64_t id) {
    Rows row = database.query("SELECT name FROM characters JOIN accounts ON account = accounts.id "
                              "WHERE characters.id = ?",
                              id);
    return row.next() ? find_account(database, row.text(0)) : fail(Code::not_found, "Nobody has the id {}.", id);
}

Result<> check_same_password(Database& database, const Account& checked) {
    const std::optional<Account> now = account_where(database, "id", static_cast<std::int64_t>(checked.id));
    if (!now || now->password_hash != checked.password_hash) {
        return fail(Code::unauthorized, "The password has just been changed.");
    }
    return {};
}

Result<> check_name_is_free(Database& database, std::string_view name, std::string_view external_id = {}) {
    if (account_where(database, "name", name)) {
        return fail(Code::name_taken, "There is already an account called {}.", name);
    }
    if (is_reserved(database, name, external_id)) {
        return fail(Code::name_taken, "The name {} has been used before, and cannot be taken again.", name);
    }
    return {};
}

Result<Account> insert_account(Database& database, std::string_view name, std::string_view password_hash, Role role) {
    database.run("INSERT INTO accounts (name, password_hash, role) VALUES (?, ?, ?)", name, password_hash,
                 name_of(role));
    return find_account(database, name);
}

/// Those whom the character ignores may have been guests, and have taken names while it was away.
LoadedAccount with_character(Database& database, Account account) {
    const std::shared_ptr<Character> character = read_character(database, account.id);
    const std::vector<std::string> before = character ? character->ignored : std::vector<std::string>{};
    for (const std::string& ignored : before) {
        if (!ignored.starts_with(guest_prefix)) {
            continue;
        }
        if (Rows row = database.query("SELECT name FROM accounts WHERE guest_name = ?", ignored); row.next()) {
            go_on_ignoring(*character, ignored, row.text(0));
        }
    }
    return {std::move(account), character};
}

/// Random, since a restore tells worlds apart by their accounts' hashes.
std::string hash_of_no_password(Database& database) {
    return fmt::format("{}{:x}", no_password, static_cast<std::uint64_t>(database.integer("SELECT random()")));
}

Result<> check_may_sign_in(const ExternalSignIn& user, const Account& account) {
    if (account.role != Role::player && !user.admits_staff) {
        return fail(Code::forbidden, R"({} is a member of staff, and this key lacks the scope "staff".)", account.name);
    }
    return check_not_banned(account);
}

/// The account that has the external id, or is to get it. Empty if one must be made.
Result<std::optional<Account>> account_for(Database& database, const ExternalSignIn& user) {
    std::optional<Account> known = account_where(database, "external_id", user.external_id);
    if (!user.link) {
        return known;
    }
    TokenUse ended = *user.link;
    ended.hash.insert(0, "ended ");
    if (known && holder_of(database, ended) == known->id) {
        return known; // The link has been made already.
    }
    const std::optional<AccountId> holder = holder_of(database, *user.link);
    if (!holder) {
        return fail(Code::bad_request, R"(The field "link_token" is unknown or has lapsed.)");
    }
    if (known && known->id != *holder) {
        return fail(Code::conflict, R"(The field "external_id" belongs to another account than "link_token" does.)");
    }
    std::optional<Account> linked = account_where(database, "id", static_cast<std::int64_t>(*holder));
    if (!known && !linked->external_id.empty()) {
        return fail(Code::conflict, R"(The account of the field "link_token" has another "external_id".)");
    }
    return linked;
}

/// Looks at a record's text for a stack of one of the items, which is many times quicker than parsing it. A prop called
/// "item" may match too, which costs only the parsing.
bool may_carry(std::string_view record, const std::set<std::string, std::less<>>& quoted_items) {
    constexpr std::string_view key = R"("item":)";
    for (std::size_t at = record.find(key); at != std::string_view::npos; at = record.find(key, at + 1)) {
        const std::string_view rest = record.substr(at + key.size());
        // No quoted id begins another, so only the last that sorts no later than the text can begin it.
        const auto next = quoted_items.upper_bound(rest);
        if (next != quoted_items.begin() && rest.starts_with(*std::prev(next))) {
            return true;
        }
    }
    return false;
}

} // namespace

Result<Account> add_account(Database& database, std::string_view name, std::string_view password_hash, Role role) {
    TRY(check_name_is_free(database, name));
    return insert_account(database, name, password_hash, role);
}

Result<Account> find_account(Database& database, std::string_view name) {
    if (std::optional<Account> account = account_where(database, "name", name)) {
        return std::move(*account);
    }
    return fail(Code::not_found, "There is no account called {}.", plain_text(name));
}

Result<Account> set_role(Database& database, std::string_view name, Role role) {
    // A guest has no other way in than its token.
    if (const std::optional<Account> before = account_where(database, "name", name);
        before && before->role != role && !before->is_guest()) {
        end_tokens(database, name);
    }
    database.run("UPDATE accounts SET role = ? WHERE name = ?", name_of(role), name);
    return find_account(database, name);
}

Result<Account> set_ban(Database& database, std::string_view name, const std::optional<std::string>& reason) {
    // The tokens open nothing during a ban, and are kept until it is lifted so that their holder can be told of it.
    if (const std::optional<Account> before = account_where(database, "name", name);
        before && before->ban && !reason && !before->is_guest()) {
        end_tokens(database, name);
    }
    database.run("UPDATE accounts SET ban = ? WHERE name = ?", reason, name);
    return find_account(database, name);
}

Result<LoadedAccount> admit(Database& database, AccountId account, const TokenUse& token) {
    std::optional<Account> found = account_where(database, "id", static_cast<std::int64_t>(account));
    if (!found) {
        return fail(Code::unauthorized, "That account is gone.");
    }
    TRY(check_not_banned(*found));
    end_provisional_tokens(database, account, token);
    keep_token(database, account, token);
    return with_character(database, std::move(*found));
}

Result<LoadedAccount> admit_guest(Database& database, const TokenUse& token) {
    const std::int64_t number = database.integer("SELECT seq FROM sqlite_sequence WHERE name = 'accounts'") + 1;
    const Account account = TRY(add_account(database, fmt::format("{}{}", guest_prefix, number), "", Role::player));
    return admit(database, account.id, token);
}

Result<SignedIn> sign_in(Database& database, const ExternalSignIn& user, const TokenUse& token) {
    std::optional<Account> account = TRY(account_for(database, user));
    const bool is_new = !account;
    TRY(account ? check_may_sign_in(user, *account) : Result<>{});
    if (is_new || account->is_guest()) {
        const std::string name = TRY(user.name);
        if (!check_name_is_free(database, name, user.external_id)) {
            return fail(Code::name_taken, R"(The field "name" is "{}", which another account has or had.)", name);
        }
        if (is_new) {
            account = TRY(insert_account(database, name, hash_of_no_password(database), Role::player));
        } else {
            database.run("UPDATE accounts SET name = ?, password_hash = ? WHERE id = ?", name,
                         hash_of_no_password(database), static_cast<std::int64_t>(account->id));
        }
    }
    database.run("UPDATE accounts SET external_id = ? WHERE id = ? AND external_id IS NULL", user.external_id,
                 static_cast<std::int64_t>(account->id));
    keep_token(database, account->id, token, /*is_unused=*/true);
    return SignedIn{*account_where(database, "external_id", user.external_id), is_new};
}

Result<Account> upgrade_guest(Database& database, AccountId guest, std::string_view name,
                              std::string_view password_hash, const TokenUse& token) {
    const auto key = static_cast<std::int64_t>(guest);
    if (const std::optional<Account> before = account_where(database, "id", key); !before || !before->is_guest()) {
        return fail(Code::forbidden, "This is not a guest's account.");
    }
    TRY(check_name_is_free(database, name));
    database.run("UPDATE accounts SET name = ? WHERE id = ?", name, key);
    Result<Account> account = set_password(database, name, password_hash);
    keep_token(database, guest, token);
    return account;
}

Result<Account> find_token_holder(Database& database, const TokenUse& token) {
    const std::optional<AccountId> holder = holder_of(database, token);
    std::optional<Account> account =
        holder ? account_where(database, "id", static_cast<std::int64_t>(*holder)) : std::nullopt;
    if (!account) {
        return fail(Code::unauthorized, "That token is unknown or has lapsed.");
    }
    TRY(check_not_banned(*account));
    return std::move(*account);
}

Result<LoadedAccount> admit_by_token(Database& database, const TokenUse& token) {
    const Account account = TRY(find_token_holder(database, token));
    return admit(database, account.id, token);
}

Result<AccountId> end_token(Database& database, std::string_view hash) {
    AccountId holder{};
    if (Rows row = database.query("SELECT account FROM tokens WHERE hash = ?", hash); row.next()) {
        holder = static_cast<AccountId>(row.integer(0));
    }
    // A guest's row stays under a key that is no token's hash, since its time says when the guest is removed.
    database.run("UPDATE tokens SET hash = 'ended ' || hash WHERE hash = ? AND "
                 "(SELECT password_hash FROM accounts WHERE id = account) = ''",
                 hash);
    database.run("DELETE FROM tokens WHERE hash = ?", hash);
    return holder;
}

Result<Account> set_password(Database& database, std::string_view name, std::string_view password_hash) {
    end_tokens(database, name);
    database.run("UPDATE accounts SET password_hash = ? WHERE name = ?", password_hash, name);
    return find_account(database, name);
}

Result<LoadedAccount> admit_if_unchanged(Database& database, const Account& checked, const TokenUse& token) {
    TRY(check_same_password(database, checked));
    return admit(database, checked.id, token);
}

Result<> change_password(Database& database, const Account& checked, std::string_view password_hash,
                         const TokenUse& token) {
    TRY(check_same_password(database, checked));
    const Account account = TRY(set_password(database, checked.name, password_hash));
    keep_token(database, account.id, token);
    return {};
}

Result<LoadedAccount> find_character(Database& database, std::string_view name) {
    const std::optional<std::int64_t> id = name.starts_with('#') ? parse_integer(name.substr(1)) : std::nullopt;
    Account account = TRY(id ? find_by_character(database, *id) : find_account(database, name));
    return with_character(database, std::move(account));
}

Result<LoadedAccount> find_external(Database& database, std::string_view external_id) {
    if (const std::optional<Account> account = account_where(database, "external_id", external_id)) {
        return with_character(database, *account);
    }
    return fail(Code::not_found, "No account has the external id {}.", plain_text(external_id));
}

void delete_account(Database& database, AccountId account) {
    const auto key = static_cast<std::int64_t>(account);
    database.run("DELETE FROM characters WHERE account = ?", key);
    database.run("DELETE FROM tokens WHERE account = ?", key);
    database.run("DELETE FROM accounts WHERE id = ?", key);
}

Result<bool> has_admin_besides(Database& database, AccountId account) {
    return database
        .query("SELECT 1 FROM accounts WHERE role = ? AND ban IS NULL AND password_hash != '' AND id != ?",
               name_of(Role::admin), static_cast<std::int64_t>(account))
        .next();
}

Result<std::vector<std::string>> numeric_names(Database& database) {
    std::vector<std::string> names;
    // The range lets it use the index of names.
    for (Rows rows =
             database.query("SELECT name FROM accounts WHERE name >= '0' AND name < ':' AND name NOT GLOB '*[^0-9]*'");
         rows.next();) {
        names.emplace_back(rows.text(0));
    }
    return names;
}

Result<std::optional<std::string>> setting(Database& database, std::string_view name) {
    Rows row = database.query("SELECT value FROM settings WHERE key = ?", name);
    return row.next() ? std::optional{std::string{row.text(0)}} : std::nullopt;
}

Result<> set_setting(Database& database, std::string_view name, const std::optional<std::string>& value) {
    value ? database.run("REPLACE INTO settings (key, value) VALUES (?, ?)", name, *value)
          : database.run("DELETE FROM settings WHERE key = ?", name);
    return {};
}

Result<CharacterPage> find_carriers(Database& database, const std::optional<std::vector<ContentId>>& items,
                                    EntityId after) {
    constexpr std::size_t most_bytes_looked_at = std::size_t{2} << 20U;
    constexpr std::size_t most_bytes_parsed = std::size_t{128} << 10U;
    std::set<std::string, std::less<>> quoted_items;
    for (const ContentId item : items.value_or(std::vector<ContentId>{})) {
        quoted_items.insert(to_json(item));
    }
    CharacterPage page;
    std::size_t looked_at = 0;
    std::size_t parsed = 0;
    Rows rows = database.query("SELECT id, account, record FROM characters WHERE id > ? ORDER BY id",
                               static_cast<std::int64_t>(after));
    while (!page.resume_after && rows.next()) {
        const std::string_view record = rows.text(2);
        looked_at += record.size();
        if (!items || may_carry(record, quoted_items)) {
            parsed += record.size();
            page.characters.push_back(*read_character(database, static_cast<AccountId>(rows.integer(1))));
        }
        if (looked_at >= most_bytes_looked_at || parsed >= most_bytes_parsed) {
            page.resume_after = static_cast<EntityId>(rows.integer(0));
        }
    }
    return page;
}

} // namespace wildkeep::sqlite
