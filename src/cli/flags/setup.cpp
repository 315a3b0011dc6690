// The flags of the subcommands that set things up: a new world, the manual page and the shell.
#include "cli/flags/flags.hpp"
#include "wildkeep/daemon/new_world.hpp"

namespace wildkeep::cli {

namespace {

void add_init(CLI::App& program, Action& chosen) {
    const auto [command, options] = add_command<daemon::InitOptions>(
        program, chosen, "init", "Start a new world, with a scenario and schemas", daemon::run_init);
    add_path(*command, "folder", "DIR", options->folder, "A new or empty folder")->required();
    command->add_flag("--sample", options->sample, "Start from the whole sample world, and not from a small one");
}

CLI::App& add_printer(CLI::App& program, Action& chosen, const std::string& name, const std::string& purpose,
                      std::string (*write)(const CLI::App&)) {
    const auto print = [&program, write] {
        std::fputs(write(program).c_str(), stdout);
        return exit_success;
    };
    return *program.add_subcommand(name, purpose)->callback([&chosen, print] { chosen = print; });
}

} // namespace

void add_setup_commands(CLI::App& program, Action& chosen) {
    add_init(program, chosen);
    add_printer(program, chosen, "manual", "Print the manual page", manual_page)
        .footer("To read it: wildkeep manual | man -l -");
    add_printer(program, chosen, "completion", "Print the completion script for Bash", bash_completion)
        .footer("To use it in this shell: source <(wildkeep completion)");
}

} // namespace wildkeep::cli
