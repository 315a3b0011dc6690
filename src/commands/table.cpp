#include "wildkeep/commands/table.hpp"

#include "commands/groups.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/sim/scripts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::commands {

namespace {

constexpr std::size_t longest_line = 1000;
constexpr std::size_t most_lines = 200;
constexpr std::string_view own_topic = "extras";

std::string_view first_word(std::string_view line) {
    line = trimmed(line);
    return line.substr(0, line.starts_with('\'') || line.starts_with(':') ? 1 : line.find(' '));
}

bool is_usable(const Command& command, const Caller& caller) {
    return caller.role >= command.role && (command.needs == Needs::nothing || caller.character != EntityId::none);
}

/// The table's commands, and after them those that the world's scripts have now.
class CommandSet {
public:
    CommandSet(const Table& table, const World& world)
        : table_(table), registered_(world.scripts ? world.scripts->commands() : std::vector<ScriptCommand>{}) {
        for (const ScriptCommand& command : registered_) {
            const auto run = [&command](Call& call) -> Result<Effect> {
                return call.intent(action::Custom{command.name, std::string{call.arguments.rest(0)}});
            };
            scripted_.push_back({command.name, command.usage, Role::player, Needs::character, command.help, run});
            scripted_.back().topic = own_topic;
        }
    }

    CommandSet(const CommandSet&) = delete;
    CommandSet& operator=(const CommandSet&) = delete;

    [[nodiscard]] const Command* find(const Caller& caller, std::string_view name) const {
        const Command* built_in = table_.find(caller, name);
        const auto found = std::ranges::find(scripted_, lower_case(name), &Command::name);
        const bool yields = built_in == nullptr || caller.character != EntityId::none;
        return found != scripted_.end() && yields ? &*found : built_in;
    }

    [[nodiscard]] std::vector<const Command*> usable_by(const Caller& caller) const {
        std::vector<const Command*> usable;
        for (const std::span<const Command> commands : {table_.all(), std::span{scripted_}}) {
            for (const Command& command : commands) {
                const bool is_replaced = commands.data() != scripted_.data() &&
                                         std::ranges::count(scripted_, command.name, &Command::name) > 0;
                if (is_usable(command, caller) && !is_replaced) {
                    usable.push_back(&command);
                }
            }
        }
        return usable;
    }

    /// Of the players' commands that begin so: one that moves no items if there is any, then the one with the shortest
    /// name, then the first.
    [[nodiscard]] const Command* find_abbreviated(const Caller& caller, std::string_view word) const {
        const std::string beginning = lower_case(word);
        const Command* best = nullptr;
        std::pair least{true, SIZE_MAX};
        const auto consider = [&](const Command* command, std::string_view name) {
            if (command->role != Role::player || !name.starts_with(beginning)) {
                return;
            }
            if (const std::pair rank{command->topic == own_topic || may_move_items(*command), name.size()};
                rank < least) {
                best = command;
                least = rank;
            }
        };
        if (beginning.size() < 2 || beginning.starts_with('.') || caller.character == EntityId::none) {
            return nullptr;
        }
        for (const Command* command : usable_by(caller)) {
            consider(command, command->name);
            for (const std::string_view alias : command->aliases) {
                consider(command, alias);
            }
        }
        return best;
    }

private:
    const Table& table_;
    std::vector<ScriptCommand> registered_;
    std::vector<Command> scripted_; ///< These point into `registered_`.
};

/// Worlds have exits called "bank" or "shop".
bool gives_way_to_an_exit(const Command& command) {
    constexpr auto topics = std::to_array<std::string_view>({"shopping", "questing", "trading", "talking"});
    return (std::ranges::count(topics, command.topic) > 0 && command.name != "who") || command.name == "recall" ||
           command.name == "flee";
}

std::unexpected<Failure> unknown_command(const CommandSet& repertoire, const Caller& caller, std::string_view word) {
    std::vector<std::string_view> names;
    std::ranges::transform(repertoire.usable_by(caller), std::back_inserter(names), &Command::name);
    const std::string suggestion = did_you_mean(word, names);
    return fail(Code::not_found, "There is no command \"{}\"{}", word, suggestion.empty() ? "; try help." : suggestion);
}

/// A line for each, with the names of its commands.
std::string list_topics(const Catalog& catalog, std::span<const Command* const> commands) {
    std::vector<std::string_view> topics;
    std::map<std::string_view, std::vector<std::string>> names;
    for (const Command* command : commands) {
        if (!names.contains(command->topic)) {
            topics.push_back(command->topic);
        }
        names[command->topic].push_back(command->topic == own_topic ? synopsis(*command) : std::string{command->name});
    }
    auto lines = to_vector<std::string>(
        topics, [&](std::string_view topic) { return fmt::format("{}: {}", topic, fmt::join(names[topic], ", ")); });
    lines.push_back(phrase(catalog, {social_phrases, "help_topics"}));
    return join_lines(std::move(lines));
}

Result<Effect> help(Call& call) {
    const CommandSet repertoire{call.table, call.world};
    const std::vector<const Command*> usable = repertoire.usable_by(call.caller);
    const std::string asked = lower_case(call.arguments.word(0));
    if (asked.empty() && call.caller.character != EntityId::none) {
        return list_topics(*call.world.catalog, usable);
    }
    std::vector<std::string> lines;
    for (const Command* command : usable) {
        if (asked.empty() || asked == "all" || asked == command->topic) {
            lines.push_back(fmt::format("{:<29}  {}", synopsis(*command), command->help));
        }
    }
    if (!lines.empty()) {
        return join_lines(std::move(lines));
    }
    const Command* command = repertoire.find(call.caller, asked);
    if (command == nullptr || call.caller.role < command->role) {
        return unknown_command(repertoire, call.caller, call.arguments.word(0));
    }
    const std::string aliases = fmt::format(" Also: {}.", fmt::join(command->aliases, ", "));
    return fmt::format("{}\n{}{}", synopsis(*command), command->help, command->aliases.empty() ? "" : aliases);
}

} // namespace

Input Call::intent(Action action) const {
    return Intent{caller.character, std::move(action), caller.role >= Role::gm};
}

Table::Table() {
    begin_topic("looking");
    add({"help",
         "[TOPIC]",
         Role::player,
         Needs::nothing,
         "Lists the commands by topic, or explains a topic, a command or all.",
         help,
         {".help", "?"}});
    add_player_commands(*this);
    begin_topic("fighting");
    add_ability_commands(*this);
    begin_topic("things");
    add_object_commands(*this); // After those, so that "ca" stays short for "cast".
    begin_topic("company");
    add_grid_commands(*this);
    add_wilderness_commands(*this);
    add_spawn_commands(*this);
    add_dungeon_commands(*this);
    add_belongings_commands(*this);
    add_script_commands(*this);
    add_store_commands(*this);
    add_staff_commands(*this);
    add_character_commands(*this);
    add_trade_commands(*this);
    add_story_commands(*this);
    add_economy_commands(*this);
    add_chat_commands(*this);
}

void Table::add(Command command) {
    command.topic = command.role > Role::player ? "staff" : topic_;
    commands_.push_back(std::move(command));
}

const Command* Table::find(const Caller& caller, std::string_view line) const {
    const auto named = [&](const std::string& name) -> const Command* {
        const auto found = std::ranges::find_if(commands_, [&](const Command& command) {
            return command.name == name || std::ranges::count(command.aliases, name) > 0;
        });
        return found != commands_.end() ? &*found : nullptr;
    };
    const std::string name = lower_case(first_word(plain_text(line.substr(0, longest_line))));
    const Command* plain = named(name);
    const Command* dotted = caller.character == EntityId::none ? named("." + name) : nullptr;
    // A builder who types "who" means the players' command.
    const bool means_plain =
        dotted == nullptr || (plain != nullptr && is_usable(*plain, caller) && !is_usable(*dotted, caller));
    return means_plain ? plain : dotted;
}

Result<Effect> Table::run(const World& world, const Caller& caller, std::string_view line, Answer& answer,
                          Work* work) const {
    constexpr Work work_of_parsing = 10;
    Work uncounted = 0;
    Work& spent = work != nullptr ? *work : uncounted;
    // A name is taken apart several times over.
    spent += work_of_parsing + 4 * work_of_text(std::min(line.size(), longest_line));
    if (trimmed(line).empty() || line.size() > longest_line) {
        return fail(Code::bad_request, "A command is from 1 to {} bytes; try help.", longest_line);
    }
    const std::string plain = plain_text(line);
    const std::string_view name = first_word(plain);
    const CommandSet repertoire{*this, world};
    const Command* command = repertoire.find(caller, name);
    if ((command == nullptr || gives_way_to_an_exit(*command)) && names_an_exit(world, caller.character, plain)) {
        return run(world, caller, "go " + plain, answer, work);
    }
    if (command == nullptr && parse_integer(trimmed(plain)) && caller.character != EntityId::none) {
        Call answering{world, *this, caller, Arguments{plain, "N"}, answer, spent};
        return choose(answering);
    }
    command = command != nullptr ? command : repertoire.find_abbreviated(caller, name);
    if (command == nullptr) {
        return unknown_command(repertoire, caller, name);
    }
    Call call{world, *this, caller, Arguments{trimmed(plain).substr(name.size()), command->usage}, answer, spent};
    const bool speaks = command->speech && call.arguments.has(*command->speech);
    TRY(check_may_use(*world.catalog, caller, command->name, command->role, speaks));
    if (command->needs == Needs::character && world.entities.find<Character>(caller.character) == nullptr) {
        return fail(Code::bad_request, "{} needs a character in the world.", command->name);
    }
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
