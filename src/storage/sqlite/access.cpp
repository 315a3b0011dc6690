#include "storage/sqlite/access.hpp"

#include "storage/sqlite/schema.hpp"
#include "wildkeep/core/role.hpp"
#include "wildkeep/storage/account_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace wildkeep::sqlite {

namespace {

constexpr std::int64_t first_with_dated_accounts = 6;
constexpr std::int64_t first_with_backend = 9;

/// Two worlds may each have an account 1 called guest-1. No two have the same id, salted hash or token, and a backup of
/// an older schema has only the last two.
bool is_same_world(Database& both, bool have_settings) {
    return both.integer("SELECT EXISTS (SELECT 1 FROM main.tokens JOIN live.tokens USING (hash) "
                        "               WHERE hash NOT LIKE 'ended %') OR "
                        "       EXISTS (SELECT 1 FROM main.accounts JOIN live.accounts USING (id, password_hash) "
                        "               WHERE password_hash != '')") != 0 ||
           (have_settings && both.integer("SELECT count(*) FROM main.settings JOIN live.settings USING (key, value) "
                                          "WHERE key = 'world'") != 0);
}

/// A guest who has since become a full account stays one, and an account keeps its external id.
void carry_upgrades(Database& both, bool have_external_ids) {
    both.run(R"sql(
        UPDATE OR IGNORE main.accounts AS old SET name = new.name, password_hash = new.password_hash
        FROM live.accounts AS new
        WHERE new.id = old.id AND old.password_hash = '' AND new.name != old.name AND old.id NOT IN temp.settled
          AND (? OR new.password_hash NOT LIKE ? || '%')
          AND (SELECT id FROM main.characters WHERE account = old.id) =
              (SELECT id FROM live.characters WHERE account = old.id))sql",
             std::int64_t{have_external_ids}, no_password);
    if (have_external_ids) {
        both.execute(R"sql(
            UPDATE OR IGNORE main.accounts AS old SET external_id = new.external_id FROM live.accounts AS new
            WHERE new.id = old.id AND new.name = old.name AND old.external_id IS NULL AND old.id NOT IN temp.settled)sql");
    }
}

/// They are banned and not erased again, since the erasure may be the very thing that the restore is to undo.
void carry_erasures(Database& both) {
    both.execute(R"sql(
        INSERT INTO temp.erased SELECT id FROM live.erased_accounts;
        UPDATE main.accounts SET ban = 'it was erased, and a restore has brought it back.'
        WHERE id IN temp.erased AND id NOT IN temp.settled;
        INSERT OR IGNORE INTO temp.settled SELECT id FROM temp.erased)sql");
}

/// A role only ever falls, since a restore is also the way to undo an intruder's work.
void carry_accounts(Database& both, bool are_dated) {
    std::string ranks; // A role's place in this text is its rank.
    for (int role = 0; role <= std::to_underlying(Role::admin); ++role) {
        ranks += fmt::format(" {}", name_of(static_cast<Role>(role)));
    }
    both.run(fmt::format(R"sql(
        UPDATE main.accounts AS old
        SET password_hash = new.password_hash, ban = new.ban {},
            role = iif(instr(?1, ' ' || new.role) < instr(?1, ' ' || old.role), new.role, old.role)
        FROM live.accounts AS new
        WHERE new.id = old.id AND new.name = old.name AND old.id NOT IN temp.settled AND {}
          AND (new.password_hash, new.ban, new.role) IS NOT (old.password_hash, old.ban, old.role))sql",
                         are_dated ? ", changed = new.changed" : "", are_dated ? "new.changed > old.changed" : "true"),
             ranks);
}

/// A token stays good only if both have it, or if its account is newer than the live database.
void carry_tokens(Database& both) {
    both.execute(R"sql(
        UPDATE main.tokens AS old SET last_used = max(old.last_used, new.last_used)
        FROM live.tokens AS new WHERE new.hash = old.hash;
        DELETE FROM main.tokens
        WHERE account IN (SELECT id FROM main.accounts JOIN live.accounts USING (id, name)) AND account NOT IN temp.settled
          AND hash NOT IN (SELECT hash FROM live.tokens))sql");
}

void carry_restraints(Database& both) {
    both.execute(R"sql(
        UPDATE main.characters AS old
        SET record = json_patch(old.record, json_object('muted', new.record -> 'muted', 'frozen', new.record -> 'frozen'))
        FROM live.characters AS new
        WHERE new.id = old.id AND json_valid(new.record) AND json_valid(old.record)
          AND (new.record ->> 'muted', new.record ->> 'frozen') IS NOT (old.record ->> 'muted', old.record ->> 'frozen'))sql");
}

/// Maintenance and closed registration, which are often turned on for the very incident that the restore is to mend.
void carry_policy(Database& both) {
    both.execute(R"sql(
        DELETE FROM main.settings WHERE key NOT IN ('world', 'first_id');
        INSERT INTO main.settings SELECT key, value FROM live.settings WHERE key NOT IN ('world', 'first_id'))sql");
}

/// As a stale copy on a spare machine is, or an older backup that was tried first. Only guests are removed with no
/// record of it.
bool is_behind(Database& both) {
    return both.integer(R"sql(
        SELECT coalesce((SELECT record ->> 'tick' FROM live.clockwork WHERE json_valid(record)), 0) <
               coalesce((SELECT record ->> 'tick' FROM main.clockwork WHERE json_valid(record)), 0) OR
               EXISTS (SELECT 1 FROM main.accounts
                       WHERE password_hash != '' AND id NOT IN (SELECT id FROM live.accounts) AND id NOT IN temp.erased))sql") !=
           0;
}

/// Returns whether it is the same world and no older, so that there is no need to look further.
bool carry_from(Database& both, const fs::path& source) {
    check_database_file(source);
    both.run("ATTACH ? AS live", uri_of(source, "mode=ro"));
    const std::int64_t live_version = both.integer("PRAGMA live.user_version");
    const std::int64_t version = std::min(version_of(both), live_version);
    const bool have_settings = version >= first_ledger_version;
    const bool is_enough = both.transaction([&] {
        if (!is_same_world(both, have_settings)) {
            return false;
        }
        carry_upgrades(both, version >= first_with_backend);
        carry_accounts(both, version >= first_with_dated_accounts);
        carry_tokens(both);
        if (live_version >= first_with_backend) {
            carry_erasures(both);
        }
        // An account that has been rolled back on purpose must not be changed again by an earlier database.
        both.execute("INSERT OR IGNORE INTO temp.settled SELECT id FROM live.accounts");
        if (is_behind(both)) {
            return false;
        }
        carry_restraints(both);
        if (have_settings) {
            carry_policy(both);
        }
        if (version >= first_with_backend) {
            both.execute("DELETE FROM main.service_keys WHERE hash NOT IN (SELECT hash FROM live.service_keys)");
        }
        return true;
    });
    both.execute("DETACH live");
    return is_enough;
}

} // namespace

bool carry_access_over(const fs::path& replaced, std::span<const fs::path> earlier, const Draft& restored) {
    Database both{restored.path().string(), Access::write};
    both.execute(
        "PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY; CREATE TEMP TABLE settled (id INTEGER PRIMARY KEY);"
        "CREATE TEMP TABLE erased (id INTEGER)");
    return carry_from(both, replaced) ||
           std::ranges::any_of(earlier, [&](const fs::path& source) { return carry_from(both, source); });
}

} // namespace wildkeep::sqlite
