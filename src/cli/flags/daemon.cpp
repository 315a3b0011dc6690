// The flags of the subcommands that run a daemon or talk to one.
#include "cli/flags/flags.hpp"
#include "wildkeep/daemon/serve.hpp"

#include <fmt/format.h>

namespace wildkeep::cli {

namespace {

void add_serve(CLI::App& program, Action& chosen) {
    const auto run = [](const DaemonFlags& given) { return with_config(given, daemon::run_serve); };
    const auto [command, flags] = add_command<DaemonFlags>(program, chosen, "serve", "Run a world", run);
    flags->serving = true;
    add_data_flags(*command, *flags);
    add_path(*command, "--content", "DIR", flags->content, "The world's folder (default: content)");
    add_parsed(*command, "--listen", flags->listen, net::parse_address,
               "Port 0 picks a free one (default: 127.0.0.1:7777)")
        ->type_name("HOST:PORT");
    add_parsed(*command, "--telnet", flags->telnet, net::parse_address, "Also take MUD clients there, with no TLS")
        ->type_name("HOST:PORT");
    add_parsed(*command, "--telnet-tls", flags->telnet_tls, net::parse_address,
               "The same over TLS, with the server's certificate")
        ->type_name("HOST:PORT");
    command
        ->add_flag_function(
            "--guests,!--no-guests", [&guests = flags->guests](std::int64_t given) { guests = given > 0; },
            "Let people play without an account")
        ->take_last();
    add_parsed(*command, "--frame-rate", flags->frame_rate, daemon::parse_frame_rate,
               fmt::format("The most frames that a client gets in a second: {} (default: {})",
                           fmt::join(frame_rates, ", "), ticks_per_second))
        ->type_name("N");
    add_path(*command, "--record", "DIR", flags->record, "Keep a recording there, for `wildkeep replay`");
    add_path(*command, "--tls-certificate", "FILE", flags->certificate, "Speak TLS, with this PEM certificate chain");
    add_path(*command, "--tls-key", "FILE", flags->key, "The certificate's PEM key");
    add_parsed(*command, "--log-level", flags->log_level, daemon::parse_log_level,
               "The least that is logged (default: info)")
        ->type_name("debug|info|warning|error");
    add_parsed(*command, "--log-format", flags->log_format, daemon::parse_log_format,
               "The default, auto, is journal under systemd and otherwise text")
        ->type_name("auto|text|journal|json");
    command->footer("SIGTERM and SIGINT save and stop. SIGHUP reloads the content and the certificate.");
}

void add_console(CLI::App& program, Action& chosen) {
    const auto run = [](const DaemonFlags& given) {
        std::vector<std::string> words = given.words;
        if (given.force) {
            words.emplace_back("--force");
        }
        return with_config(given, [&](const daemon::Config& config) { return run_console(config.data, words); });
    };
    const auto [command, flags] =
        add_command<DaemonFlags>(program, chosen, "console", "Run staff commands in a running daemon", run);
    add_data_flags(*command, *flags);
    CLI::Option* words =
        command->add_option("command", flags->words, "One command; without it, each line of standard input is one")
            ->take_all();
    command->add_flag("--force", flags->force, "Add --force to the command, as for reload")->needs(words);
    command->footer("Put -- before a command that has a word starting with a dash.");
}

} // namespace

void add_daemon_commands(CLI::App& program, Action& chosen) {
    add_serve(program, chosen);
    add_console(program, chosen);
}

} // namespace wildkeep::cli
