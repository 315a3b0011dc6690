// The flags of `wildkeep account` and `wildkeep key`.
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

void add_keys(CLI::App& program, Action& chosen) {
    CLI::App& key = *program.add_subcommand("key", "Work with the service keys of a studio's backend");
    const auto add = [&](const std::string& name, const std::string& purpose, auto run) {
        const auto added = add_command<DaemonFlags>(key, chosen, name, purpose, [run](const DaemonFlags& given) {
            return with_config(given, [&](const daemon::Config& config) { return run(config.data, given); });
        });
        add_data_flags(*added.first, *added.second);
        return added;
    };
    const auto [making, made] =
        add("add", "Make a key and print it, whether or not the daemon runs",
            [](const auto& data, const DaemonFlags& given) { return run_key_add(data, given.account, given.words); });
    making->add_option("name", made->account, "1 to 32 letters, digits, _ or -")->required();
    making
        ->add_option("--scope", made->words,
                     "Any of sessions, grants, read, calls, erase and staff (default: the first four)")
        ->type_name("SCOPE,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->take_all();
    making->footer("Only a hash of the key is stored, so it cannot be shown again.");

    add("list", "List the keys with their scopes",
        [](const auto& data, const DaemonFlags& /*given*/) { return run_key_list(data); });
    const auto [revoking, revoked] = add("revoke", "End a key at once", [](const auto& data, const DaemonFlags& given) {
        return run_key_revoke(data, given.account);
    });
    revoking->add_option("name", revoked->account, "The key's name")->required();
}

} // namespace

void add_account_commands(CLI::App& program, Action& chosen) {
    add_accounts(program, chosen);
    add_keys(program, chosen);
}

} // namespace wildkeep::cli
