// A command that takes several actions, such as walking over to an apple and picking it up.
#pragma once

#include "wildkeep/world/input.hpp"

#include <functional>
#include <span>

namespace wildkeep {
class World;
}

namespace wildkeep::commands {

/// The host does each step when the one before is over, and answers with all their texts once the last is saved.
struct Plan {
    std::vector<Action> steps;
    bool keeps_going = false; ///< A step that fails is reported, but ends nothing.

    /// Makes the rest of the plan, for what can be named only on arrival. The texts of the steps so far are dropped.
    std::function<Result<Plan>(const World&, const Character&)> then;
};

/// How a command gets on with a typed walk that is under way.
enum class WalkPolicy : std::uint8_t {
    waits,      ///< It takes effect where the walk ends.
    on_the_way, ///< The same, but it need not wait out a long journey.
    interrupts,
};

struct Command;

/// `command` is null for one of a script's.
WalkPolicy haste_of(const Command* command);

/// Whether a slip with it could cost the player an item.
bool may_move_items(const Command& command);

/// The names that no script may register. A script's command takes the place of any other.
std::span<const std::string_view> reserved_names();

/// Whether a line that is no command is the name of an exit near by.
bool names_an_exit(const World& world, EntityId character, std::string_view line);

} // namespace wildkeep::commands
