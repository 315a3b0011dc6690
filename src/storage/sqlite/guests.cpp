// Removing the guests who can no longer come back. Their names and ids come from counters that never go back.
#include "storage/sqlite/accounts.hpp"
#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/records.hpp"
#include "wildkeep/world/record_json.hpp"

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t accounts_in_a_page = 1000;
constexpr std::size_t guests_in_a_page = 32;

/// Of an account in `accounts`: whether it is a mere guest, and when its last token was used.
constexpr std::string_view guest_columns = "password_hash = '' AND role = 'player', "
                                           "(SELECT max(last_used) FROM tokens WHERE account = accounts.id)";

/// From a row that starts with `guest_columns`.
bool has_lapsed(const Rows& row, const TokenUse& clock) {
    return row.integer(0) != 0 && !row.is_null(1) && row.integer(1) < unix_time(clock.now - clock.lifetime);
}

/// `last` has the time, the place and the cause. What a container holds ends before it does.
void end_stacks(Database& database, const std::vector<Stack>& stacks, const Holder& holder, LedgerEntry last) {
    for (const Stack& stack : stacks) {
        end_stacks(database, stack.contents, inside(stack, holder.place), last);
        last.item = stack.item;
        last.quantity = stack.quantity;
        last.from = {stack.id, holder.kind, holder.id};
        last.remains = stack.properties.empty() ? "" : to_json(Stack{.properties = stack.properties});
        append_entries(database, {&last, 1});
    }
}

/// Returns the id of its character, which is none if it had never entered. Empty if it stays: it is no longer lapsed,
/// or its character cannot be read and so its items cannot be ended.
std::optional<EntityId> remove_guest(Database& database, const TokenUse& clock, AccountId account) {
    const auto key = static_cast<std::int64_t>(account);
    if (Rows row = database.query(fmt::format("SELECT {} FROM accounts WHERE id = ?", guest_columns), key);
        !row.next() || !has_lapsed(row, clock)) {
        return std::nullopt;
    }
    std::shared_ptr<const Character> character;
    try {
        character = read_character(database, account);
    } catch (const Damage&) {
        return std::nullopt; // The audit reports it.
    }
    if (character) {
        const LedgerEntry last{.tick = read_tick(database),
                               .time = unix_time(clock.now),
                               .place = character->place,
                               .why = {Cause::lapsed, character->name}};
        for_each_inventory(*character, [&](const std::vector<Stack>& stacks, const Holder& holder) {
            end_stacks(database, stacks, holder, last);
        });
    }
    delete_account(database, account);
    return character ? character->id : EntityId::none;
}

} // namespace

Result<GuestPage> find_lapsed_guests(Database& database, const TokenUse& clock, AccountId after) {
    GuestPage page;
    std::vector<std::int64_t> undated;
    std::int64_t seen = 0;
    for (Rows rows = database.query(fmt::format("SELECT {}, id FROM accounts WHERE id > ? ORDER BY id", guest_columns),
                                    static_cast<std::int64_t>(after));
         page.resume_after == AccountId::none && rows.next();) {
        const auto account = static_cast<AccountId>(rows.integer(2));
        if (has_lapsed(rows, clock)) {
            page.lapsed.push_back(account);
        } else if (rows.integer(0) != 0 && rows.is_null(1)) {
            undated.push_back(rows.integer(2));
        }
        if (++seen == accounts_in_a_page || page.lapsed.size() + undated.size() == guests_in_a_page) {
            page.resume_after = account;
        }
    }
    // Nothing says when a guest with no token last played, so its time starts now.
    for (const std::int64_t account : undated) {
        database.run("INSERT INTO tokens (hash, account, last_used) VALUES ('ended ' || ?1, ?1, ?2)", account,
                     unix_time(clock.now));
    }
    return page;
}

Result<std::vector<EntityId>> remove_lapsed_guests(Database& database, const TokenUse& clock,
                                                   std::span<const AccountId> away,
                                                   std::span<const AccountId> playing) {
    for (const AccountId account : playing) {
        database.run("UPDATE tokens SET last_used = ? WHERE rowid = (SELECT max(rowid) FROM tokens WHERE account = ?)",
                     unix_time(clock.now), static_cast<std::int64_t>(account));
    }
    std::vector<EntityId> removed;
    for (const AccountId account : away) {
        if (const std::optional<EntityId> character = remove_guest(database, clock, account)) {
            removed.push_back(*character);
        }
    }
    return removed;
}

} // namespace wildkeep::sqlite
