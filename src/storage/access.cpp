#include "storage/access.hpp"

#include "storage/counters.hpp"
#include "storage/ledger.hpp"
#include "storage/schema.hpp"

#include <fmt/core.h>

namespace wildkeep::storage {

namespace {

constexpr std::int64_t first_with_dated_accounts = 6;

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

/// A role only ever falls, since a restore is also the way to undo an intruder's work.
void carry_accounts(Database& both, bool are_dated) {
    both.execute(fmt::format(R"sql(
        UPDATE main.accounts AS old
        SET password_hash = new.password_hash, ban = new.ban {},
            role = iif(instr(' player builder gm admin', ' ' || new.role) <
                       instr(' player builder gm admin', ' ' || old.role), new.role, old.role)
        FROM live.accounts AS new
        WHERE new.id = old.id AND new.name = old.name AND {}
          AND (new.password_hash, new.ban, new.role) IS NOT (old.password_hash, old.ban, old.role))sql",
                             are_dated ? ", changed = new.changed" : "",
                             are_dated ? "new.changed >= old.changed" : "true")
                     .c_str());
}

/// A token stays good only if both have it, or if its account is newer than the live database.
void carry_tokens(Database& both) {
    both.execute(R"sql(
        UPDATE main.tokens AS old SET last_used = max(old.last_used, new.last_used)
        FROM live.tokens AS new WHERE new.hash = old.hash;
        DELETE FROM main.tokens
        WHERE account IN (SELECT id FROM main.accounts JOIN live.accounts USING (id, name))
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

std::int64_t tick_in(Database& both, std::string_view schema) {
    return both.integer(fmt::format("SELECT record ->> 'tick' FROM {}.clockwork WHERE json_valid(record)", schema));
}

} // namespace

bool carry_access_over(const fs::path& replaced, const Draft& restored) {
    check_database_file(replaced);
    Database both{restored.path().string(), Access::write};
    both.execute("PRAGMA synchronous = OFF");
    both.run("ATTACH ? AS live", uri_of(replaced, "mode=ro"));
    const std::int64_t version = std::min(version_of(both), both.integer("PRAGMA live.user_version"));
    const bool have_settings = version >= first_ledger_version;
    return both.transaction([&] {
        if (!is_same_world(both, have_settings)) {
            return false;
        }
        carry_accounts(both, version >= first_with_dated_accounts);
        carry_tokens(both);
        // These have no dates, and what is replaced may be a stale copy on a spare machine.
        if (tick_in(both, "live") >= tick_in(both, "main")) {
            carry_restraints(both);
            if (have_settings) {
                carry_policy(both);
            }
        }
        return true;
    });
}

} // namespace wildkeep::storage
