#include "wildkeep/commands/table.hpp"

#include "commands/groups.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::commands {

namespace {

constexpr std::size_t longest_line = 1000;
constexpr std::size_t most_lines = 200;

std::string_view first_word(std::string_view line) {
    line = trimmed(line);
    return line.substr(0, line.find(' '));
}

bool is_usable(const Command& command, const Caller& caller) {
    return caller.role >= command.role && (command.needs == Needs::nothing || caller.character != EntityId::none);
}

std::unexpected<Failure> unknown_command(const Table& table, const Caller& caller, std::string_view word) {
    std::vector<std::string_view> names;
    for (const Command& command : table.all()) {
        if (is_usable(command, caller)) {
            names.push_back(command.name);
        }
    }
    const std::string suggestion = did_you_mean(word, names);
    return fail(Code::not_found, "There is no command \"{}\"{}", word, suggestion.empty() ? "; try help." : suggestion);
}

Result<Effect> help(Call& call) {
    if (call.arguments.has(0)) {
        const Command* command = call.table.find(call.caller, call.arguments.word(0));
        if (command == nullptr || call.caller.role < command->role) {
            return unknown_command(call.table, call.caller, call.arguments.word(0));
        }
        const std::string aliases = fmt::format(" Also: {}.", fmt::join(command->aliases, ", "));
        return fmt::format("{}\n{}{}", synopsis(*command), command->help, command->aliases.empty() ? "" : aliases);
    }
    std::vector<std::string> lines;
    for (const Command& command : call.table.all()) {
        if (is_usable(command, call.caller)) {
            lines.push_back(fmt::format("{:<30} {}", synopsis(command), command.help));
        }
    }
    return join_lines(std::move(lines));
}

} // namespace

Input Call::intent(Action action) const {
    return Intent{caller.character, std::move(action), caller.role >= Role::gm};
}

Table::Table() {
    add({"help",
         "[COMMAND]",
         Role::player,
         Needs::nothing,
         "Lists the commands that you can use.",
         help,
         {".help", "?"}});
    add_player_commands(*this);
    add_grid_commands(*this);
    add_spawn_commands(*this);
    add_staff_commands(*this);
}

void Table::add(Command command) {
    commands_.push_back(std::move(command));
}

const Command* Table::find(const Caller& caller, std::string_view line) const {
    const auto named = [&](const std::string& name) -> const Command* {
        const auto found = std::ranges::find_if(commands_, [&](const Command& command) {
            return command.name == name || std::ranges::count(command.aliases, name) > 0;
        });
        return found != commands_.end() ? &*found : nullptr;
    };
    const std::string name = lower_case(first_word(plain_text(line)));
    const Command* dotted = caller.character == EntityId::none ? named("." + name) : nullptr;
    return dotted != nullptr ? dotted : named(name);
}

Result<Effect> Table::run(const World& world, const Caller& caller, std::string_view line, Answer& answer) const {
    if (trimmed(line).empty() || line.size() > longest_line) {
        return fail(Code::bad_request, "A command is from 1 to {} bytes; try help.", longest_line);
    }
    const std::string plain = plain_text(line);
    const std::string_view name = first_word(plain);
    const Command* command = find(caller, plain);
    if (command == nullptr) {
        return unknown_command(*this, caller, name);
    }
    if (caller.role < command->role) {
        return fail(Code::forbidden, "{} needs the role {}.", command->name, name_of(command->role));
    }
    if (command->needs == Needs::character && world.entities.find<Character>(caller.character) == nullptr) {
        return fail(Code::bad_request, "{} needs a character in the world.", command->name);
    }
    Call call{world, *this, caller, Arguments{trimmed(plain).substr(name.size()), command->usage}, answer};
    if (!call.arguments.fit_usage()) {
        return fail(Code::bad_request, "Usage: {}", synopsis(*command));
    }
    return command->run(call);
}

std::string synopsis(const Command& command) {
    return fmt::format("{}{}{}", command.name, command.usage.empty() ? "" : " ", command.usage);
}

std::string join_lines(std::vector<std::string> lines) {
    if (const std::size_t count = lines.size(); count > most_lines) {
        lines.resize(most_lines);
        lines.push_back(fmt::format("... and {} more lines.", count - most_lines));
    }
    // Names and descriptions come from content files, and this may be shown on a terminal.
    std::ranges::transform(lines, lines.begin(), [](const std::string& line) { return plain_text(line); });
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string describe_place(const Place& place) {
    const auto rounded = [](Length length) { return std::round(to_metres(length) * 100) / 100; };
    return fmt::format("{}, {} in {}{}", rounded(place.position.x), rounded(place.position.y), place.space,
                       place.level == 0 ? "" : fmt::format(", level {}", place.level));
}

} // namespace wildkeep::commands
