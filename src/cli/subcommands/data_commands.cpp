// The subcommands that work on a data folder. Each returns the exit status.
#include "cli/subcommands/server_data.hpp"
#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/storage/sqlite_backup.hpp"

namespace wildkeep::cli {

namespace {

int report_unreadable(const Failure& failure, bool as_json) {
    if (as_json) {
        std::string text;
        JsonWriter json{text};
        json.begin_object().field("ok", false).list("problems", std::array{failure.message});
        json.end_object();
        fmt::print("{}\n", text);
    }
    return daemon::report_failure(failure.message);
}

std::string audit_json(const Audit& audit) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ok", audit.problems.empty()).field("schema", audit.schema);
    json.field("has_ledger", audit.has_ledger).field("tick", tick_number(audit.tick));
    json.field("stacks", audit.stacks).field("entries", audit.entries).key("templates").begin_array();
    for (const Audit::Balance& balance : audit.balances) {
        json.begin_object().field("id", balance.item).field("made", balance.made).field("ended", balance.ended);
        json.field("existing", balance.existing).end_object();
    }
    json.end_array().list("problems", audit.problems);
    json.end_object();
    return text;
}

void write_side(JsonWriter& json, std::string_view name, const LedgerEntry::Side& side) {
    constexpr std::array places{"nowhere", "pack", "ground", "container", "storage"};
    json.key(name).begin_object().field("id", std::to_underlying(side.stack));
    json.field("in", places.at(std::to_underlying(side.kind) % places.size())).field("holder", side.holder);
    json.field("after", side.after).end_object();
}

std::string trace_json(const Trace& trace) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ok", true).key("entries").begin_array();
    for (const auto& [entry, line] : trace.steps) {
        json.begin_object().field("tick", tick_number(entry.tick)).field("time", entry.time);
        json.field("template_id", entry.item.text()).field("quantity", entry.quantity);
        json.field("cause", name_of(entry.why.cause));
        json.field("actor", entry.why.actor).field("source", entry.why.source.text());
        write_side(json, "from", entry.from);
        write_side(json, "to", entry.to);
        json.field("text", line).end_object();
    }
    json.end_array().list("outcome", trace.outcome);
    json.end_object();
    return text;
}

std::string describe_contents(const Audit& audit) {
    if (!audit.is_counted) {
        return fmt::format("schema {}", audit.schema);
    }
    return fmt::format("tick {}, {} stacks of items, {} ledger entries", tick_number(audit.tick), audit.stacks,
                       audit.entries);
}

void warn_if_unbalanced(const Audit& audit) {
    if (!audit.problems.empty()) {
        daemon::print_plainly(stderr, fmt::format("Warning: it is intact, but does not pass \"wildkeep audit\". {}",
                                                  audit.problems.front()));
    }
}

} // namespace

int run_audit(const std::filesystem::path& data, bool json) {
    const Result<std::unique_ptr<Store>> store = sqlite::open_read_only(data);
    const Result<Audit> audit = store ? (*store)->audit() : std::unexpected{store.error()};
    if (!audit) {
        return report_unreadable(audit.error(), json);
    }
    if (json) {
        fmt::print("{}\n", audit_json(*audit));
    } else {
        for (const std::string& problem : audit->problems) {
            daemon::print_plainly(stdout, problem);
        }
        const std::string_view verdict =
            !audit->problems.empty() ? "Failed: the database is intact, but its items do not add up"
            : audit->has_ledger      ? "Passed: the database is intact, and every item is accounted for"
                                : "Passed: the database is intact, but has no ledger until the server starts on it";
        fmt::print("{} ({}).\n", verdict, describe_contents(*audit));
    }
    return audit->problems.empty() ? exit_success : exit_failure;
}

int run_trace(const std::filesystem::path& data, const TraceQuery& query, bool json) {
    const Result<std::unique_ptr<Store>> store = sqlite::open_read_only(data);
    const Result<Trace> trace = store ? (*store)->trace(query) : std::unexpected{store.error()};
    if (!trace) {
        return report_unreadable(trace.error(), json);
    }
    if (json) {
        fmt::print("{}\n", trace_json(*trace));
        return exit_success;
    }
    for (const std::string& line : trace->lines()) {
        daemon::print_plainly(stdout, line);
    }
    return exit_success;
}

Result<int> run_backup(const std::filesystem::path& data, const std::filesystem::path& file, bool overwrite) {
    const Audit audit = TRY(sqlite::back_up(data, file, {.overwrite = overwrite}));
    daemon::print_plainly(stdout, fmt::format("Wrote and verified {} ({}).", file.string(), describe_contents(audit)));
    warn_if_unbalanced(audit);
    return exit_success;
}

Result<int> run_restore(const std::filesystem::path& file, const std::filesystem::path& data, bool with_accounts) {
    const sqlite::Restored restored =
        TRY(sqlite::restore(file, data, with_accounts ? sqlite::RollBack::everything : sqlite::RollBack::world));
    daemon::print_plainly(stdout, fmt::format("Restored {} into {} ({}).", file.string(), data.string(),
                                              describe_contents(restored.audit)));
    if (restored.replaced) {
        daemon::print_plainly(stdout, fmt::format("What it replaced is kept in {}.", restored.replaced->string()));
    }
    if (!restored.unreadable.empty()) {
        daemon::print_plainly(stdout, fmt::format("A replaced database cannot be read: {}.", restored.unreadable));
    }
    daemon::print_plainly(
        stdout,
        restored.kept_access
            ? "Passwords, bans, demotions, logouts, mutes, freezes, maintenance and closed registration are kept as "
              "they were before this restore."
            : "Passwords, bans, roles, logouts, mutes, freezes, maintenance and registration go back to the backup. "
              "Set again any that were changed since.");
    warn_if_unbalanced(restored.audit);
    return exit_success;
}

} // namespace wildkeep::cli
