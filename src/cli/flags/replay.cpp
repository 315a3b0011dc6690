// The flags of `wildkeep replay`.
#include "cli/subcommands/replay.hpp"

#include "cli/flags/flags.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/replay/wall_time.hpp"

namespace wildkeep::cli {

namespace {

Result<std::string> parse_moment(const std::string& text) {
    if (parse_integer(text).value_or(-1) < 0 && !replay::parse_wall_time(text, {})) {
        return fail(Code::bad_request, "must be a tick, or a time such as 14:05 or \"2026-03-01 14:05:30\"");
    }
    return text;
}

Result<std::int64_t> parse_segment_number(const std::string& text) {
    if (const std::int64_t number = parse_integer(text).value_or(-1); number >= 0) {
        return number;
    }
    return fail(Code::bad_request, "must be the number of a segment, as --list shows it");
}

} // namespace

void add_replay_commands(CLI::App& program, Action& chosen) {
    const auto [command, options] = add_command<ReplayOptions>(
        program, chosen, "replay", "Run a recording again, or look at the world at a moment in it", run_replay);
    add_path(*command, "folder", "DIR", options->folder, "Where `serve --record` wrote it")->required();
    CLI::Option* until =
        add_parsed(*command, "--until", options->until, parse_moment, "Stop at this tick, or at this local time")
            ->type_name("TICK|TIME");
    CLI::Option* commands =
        command->add_option("--command", options->commands, "Then run a command that only looks; may be repeated")
            ->type_name("TEXT")
            ->allow_extra_args(false)
            ->take_all();
    const auto any_name = [](const std::string& name) { return Result<std::string>{name}; };
    add_parsed(*command, "--as", options->character, any_name, "Run the commands where this character stands")
        ->type_name("NAME")
        ->needs(commands);
    add_parsed(*command, "--segment", options->segment, parse_segment_number, "Use only this segment")->type_name("N");
    command->add_flag("--list", options->list, "Show the ticks and times that it holds, and replay nothing")
        ->excludes(until)
        ->excludes(commands);
    command->add_flag("--any-build", options->any_build, "Also try the segments that another build recorded");
    command->footer("Exits 1 at the first tick that differs from the recording.");
}

} // namespace wildkeep::cli
