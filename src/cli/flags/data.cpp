// The flags of the subcommands that work on a data folder.
#include "cli/flags/flags.hpp"
#include "cli/subcommands/server_data.hpp"
#include "wildkeep/core/text.hpp"

namespace wildkeep::cli {

namespace {

struct AuditFlags {
    DaemonFlags daemon;
    std::optional<std::int64_t> item;
    std::optional<std::string> character;
    std::string narrow;
    std::int64_t limit = 200;
    bool json = false;
};

struct CopyFlags {
    DaemonFlags daemon;
    std::filesystem::path file;
    bool force = false;
    bool with_accounts = false;
};

Result<std::int64_t> parse_above_zero(std::string_view text) {
    if (const std::optional<std::int64_t> number = parse_integer(text); number > 0) {
        return *number;
    }
    return fail(Code::bad_request, "\"{}\" is not a whole number above 0", plain_text(text));
}

Result<std::int64_t> parse_item_id(std::string_view text) {
    return parse_above_zero(text.substr(text.starts_with('#') ? 1 : 0));
}

Result<int> audit_or_trace(const AuditFlags& given) {
    return with_config(given.daemon, [&](const daemon::Config& config) {
        if (!given.item && !given.character) {
            return run_audit(config.data, given.json);
        }
        return run_trace(config.data,
                         {.item = static_cast<ItemId>(given.item.value_or(0)),
                          .character = given.character.value_or(""),
                          .narrow = given.narrow,
                          .limit = static_cast<std::size_t>(given.limit)},
                         given.json);
    });
}

void add_audit(CLI::App& program, Action& chosen) {
    const auto [command, flags] = add_command<AuditFlags>(
        program, chosen, "audit", "Check that a saved world is intact and no item is lost, or tell an item's story",
        audit_or_trace);
    add_data_flags(*command, flags->daemon);
    CLI::Option* item =
        add_parsed(*command, "--item", flags->item, parse_item_id, "Tell the story of this item instead")
            ->type_name("ID");
    CLI::Option* character =
        command
            ->add_option("--character", flags->character, "Tell what came into and left this character's pack instead")
            ->type_name("NAME")
            ->excludes(item);
    command->add_option("--template", flags->narrow, "Only items whose template's id holds this, such as \"sword\"")
        ->type_name("TEXT")
        ->needs(character);
    add_parsed(*command, "--limit", flags->limit, parse_above_zero, "How many entries a story goes back (default: 200)")
        ->type_name("N");
    add_json(*command, flags->json);
    command->footer("It only reads, and works while the daemon runs. It exits 1 if it finds damage or a difference.");
}

void add_backup(CLI::App& program, Action& chosen) {
    const auto run = [](const CopyFlags& given) {
        return with_config(given.daemon, [&](const daemon::Config& config) {
            return run_backup(config.data, given.file, given.force);
        });
    };
    const auto [command, flags] = add_command<CopyFlags>(
        program, chosen, "backup", "Write a verified copy of a saved world, even while people play", run);
    add_path(*command, "file", "FILE", flags->file, "The copy to write")->required();
    add_data_flags(*command, flags->daemon);
    command->add_flag("--force", flags->force, "Replace FILE if it exists");
}

void add_restore(CLI::App& program, Action& chosen) {
    const auto run = [](const CopyFlags& given) {
        return with_config(given.daemon, [&](const daemon::Config& config) {
            return run_restore(given.file, config.data, given.with_accounts);
        });
    };
    const auto [command, flags] =
        add_command<CopyFlags>(program, chosen, "restore", "Put a backup in place of a saved world", run);
    add_path(*command, "file", "FILE", flags->file, "The backup to read")->required();
    add_data_flags(*command, flags->daemon);
    command->add_flag("--roll-back-accounts", flags->with_accounts,
                      "Also take passwords, bans, roles, tokens, restraints and maintenance from the backup");
    command->footer("The daemon must be stopped. What is replaced is kept in a folder inside the data folder.");
}

} // namespace

void add_data_commands(CLI::App& program, Action& chosen) {
    add_audit(program, chosen);
    add_backup(program, chosen);
    add_restore(program, chosen);
}

} // namespace wildkeep::cli
