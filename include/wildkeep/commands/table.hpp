// Typed commands. One entry gives a command's name, arguments, role, help and handler; parsing, permission checks and
// `help` all come from the table.
#pragma once

#include "wildkeep/commands/plan.hpp"
#include "wildkeep/commands/rank.hpp"
#include "wildkeep/commands/work.hpp"
#include "wildkeep/core/prose.hpp"
#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace wildkeep::commands {

/// The words after a command's name. Double quotes make one word of several.
class Arguments {
public:
    Arguments(std::string_view text, std::string_view usage);

    /// Whether there are as many as the usage asks for.
    [[nodiscard]] bool fit_usage() const;

    [[nodiscard]] bool has(std::size_t index) const { return index < words_.size(); }

    /// Empty if there is none.
    [[nodiscard]] std::string_view word(std::size_t index) const;

    /// All from that word on, as it was typed.
    [[nodiscard]] std::string_view rest(std::size_t index) const;

    /// These fail with a message that names the argument as the usage does.
    [[nodiscard]] Result<std::int64_t> integer(std::size_t index, std::int64_t min, std::int64_t max) const;
    [[nodiscard]] Result<Length> coordinate(std::size_t index) const;
    [[nodiscard]] Result<EntityId> entity(std::size_t index) const;

private:
    struct Word {
        std::string_view text;
        std::string_view rest;
    };

    static std::vector<Word> split(std::string_view text);
    [[nodiscard]] std::unexpected<Failure> must_be(std::size_t index, std::string_view what) const;

    std::vector<Word> words_;
    std::vector<Word> usage_;
};

/// Gets a command's output, or why it failed.
using Answer = std::move_only_function<void(Result<std::string>)>;

class Table;

struct Call {
    const World& world;
    const Table& table;
    const Caller& caller;
    Arguments arguments;
    Answer& answer;                                       ///< For a handler that returns Later to take.
    Work& work;                                           ///< A handler adds what it does that grows with the world.
    mutable std::optional<std::vector<const Body*>> seen; ///< What is in sight, once a handler has asked.

    /// For a command that needs a character.
    [[nodiscard]] const Character& character() const { return *world.entities.find<Character>(caller.character); }

    [[nodiscard]] Input intent(Action action) const;

    /// For an argument that is an id or a player's name. "#17" is an id, and so is "17" unless a player has that name.
    [[nodiscard]] std::optional<EntityId> id_argument(std::size_t index) const;

    /// The name of the player whom such an argument means, or "#17" for an id that no player in the world has.
    [[nodiscard]] std::string player_argument(std::size_t index) const;
};

/// The handler has taken the answer, and will call it.
struct Later {};

/// Text to show now, or an input whose outcome is the answer. A handler never changes the world itself.
using Effect = std::variant<std::string, Input, Later, Prose, Plan>;

enum class Needs : std::uint8_t { nothing, character };

struct Command {
    std::string_view name;
    std::string_view usage; ///< "X Y [MAP]": brackets mark what may be left out, and "..." takes the rest of the line.
    Role role = Role::player;
    Needs needs = Needs::character;
    std::string_view help;
    std::function<Result<Effect>(Call&)> run;
    std::vector<std::string_view> aliases;
    bool secret = false;               ///< Its arguments may hold a password, so they are kept out of the log.
    std::optional<std::size_t> speech; ///< Of a staff command, the first argument whose words reach players.
    std::string_view topic;            ///< Under which `help` lists it. The table sets it.
};

/// Makes the order for one actor, or says why there is none.
using ActorOrder = std::function<Result<Order>(const Actor&)>;
using PlayerChange = std::variant<Amendment, ActorOrder>;

/// How commands reach a player, named as by `Call::player_argument`. As it starts out, it knows only those who are in
/// the world, and nothing of their roles.
struct Roster {
    std::function<Result<Effect>(Call&, std::string_view name)> inspect;
    std::function<Result<Effect>(Call&, std::string_view name, PlayerChange)> change;
    /// Whether rank lets the caller move or otherwise change this character, which is in the world.
    std::function<Result<>(const Caller&, EntityId character)> check_rank;
    std::set<std::string, std::less<>> numeric_names; ///< Of accounts that were made when those were allowed.
};

class Table {
public:
    /// With all the commands that need only the world.
    Table();

    Roster roster;

    /// The players' commands that are added from now on belong to this topic.
    void begin_topic(std::string_view topic) { topic_ = topic; }
    void add(Command command);
    [[nodiscard]] std::span<const Command> all() const { return commands_; }

    /// The command that a line names. At the console the dot of a staff command may be left out.
    [[nodiscard]] const Command* find(const Caller& caller, std::string_view line) const;

    /// Also runs the commands that the world's scripts have registered. Adds what it cost to `work`.
    Result<Effect> run(const World& world, const Caller& caller, std::string_view line, Answer& answer,
                       Work* work = nullptr) const;

private:
    std::vector<Command> commands_;
    std::string_view topic_;
};

/// "name USAGE"
std::string synopsis(const Command& command);

/// One to a line. A list that is too long to read is cut, and says so.
std::string join_lines(std::vector<std::string> lines);

/// What `.inspect` shows. A character need not be in the world.
std::string describe_actor(const World& world, const Actor& actor);

/// "12.5, 8.5 in town", with the level if it is not 0.
std::string describe_place(const Place& place);

/// When a region next spawns, or why it does not.
std::string region_status(const World& world, const RegionState& state);

} // namespace wildkeep::commands
