// The flags of `wildkeep account`.
#include "cli/flags/flags.hpp"

namespace wildkeep::cli {

namespace {

Result<Role> parse_role(std::string_view text) {
    if (const std::optional<Role> role = enum_named<Role>(text)) {
        return *role;
    }
    return fail(Code::bad_request, "\"{}\" is not player, builder, gm or admin", text);
}

constexpr const char* password_footer = "The password is asked for, or is the first line of standard input.";

void add_account_password(CLI::App& account, Action& chosen) {
    const auto run = [](const DaemonFlags& given) {
        return with_config(
            given, [&](const daemon::Config& config) { return run_account_password(config.data, given.account); });
    };
    const auto [command, flags] = add_command<DaemonFlags>(
        account, chosen, "password", "Reset a password and end the account's sessions, whether or not the daemon runs",
        run);
    command->add_option("name", flags->account, "The account's name")->required();
    add_data_flags(*command, *flags);
    command->footer(password_footer);
}

void add_accounts(CLI::App& program, Action& chosen) {
    const auto run = [](const DaemonFlags& given) {
        return with_config(given, [&](const daemon::Config& config) {
            return run_account_add(config.data, given.account, given.role);
        });
    };
    CLI::App& account = *program.add_subcommand("account", "Work with accounts");
    const auto [command, flags] =
        add_command<DaemonFlags>(account, chosen, "add", "Make an account, whether or not the daemon runs", run);
    command->add_option("name", flags->account, "1 to 32 letters, digits, _ or -")->required();
    add_parsed(*command, "--role", flags->role, parse_role, "player (the default), builder, gm or admin")
        ->type_name("ROLE");
    add_data_flags(*command, *flags);
    command->footer(password_footer);
    add_account_password(account, chosen);
}

} // namespace

void add_account_commands(CLI::App& program, Action& chosen) {
    add_accounts(program, chosen);
}

} // namespace wildkeep::cli
