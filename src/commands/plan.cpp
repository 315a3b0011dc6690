#include "wildkeep/commands/plan.hpp"

#include "commands/groups.hpp"

#include <algorithm>

namespace wildkeep::commands {

WalkPolicy haste_of(const Command* command) {
    static constexpr auto idle = std::to_array<std::string_view>(
        {"look",      "map",   "exits", "places",    "time",     "weather", "say",     "who",
         "inventory", "score", "help",  "equipment", "party",    "effects", "tell",    "reply",
         "emote",     "shout", "psay",  "chat",      "channels", "quests",  "consider"});
    if (command == nullptr) {
        return WalkPolicy::waits;
    }
    if (command->name == "stop" || command->name == "flee") {
        return WalkPolicy::interrupts;
    }
    return command->role > Role::player || std::ranges::count(idle, command->name) > 0 ? WalkPolicy::on_the_way
                                                                                       : WalkPolicy::waits;
}

bool may_move_items(const Command& command) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"get", "drop", "give", "use", "loot", "put", "reclaim", "harvest", "hire", "call", "choose", "buy", "sell",
         "buyback", "craft", "deposit", "withdraw", "offer", "accept"});
    return std::ranges::count(names, command.name) > 0;
}

std::span<const std::string_view> reserved_names() {
    // This list never grows, so that a new built-in command breaks no world's scripts.
    static constexpr auto names = std::to_array<std::string_view>(
        {"help", "?",    "look", "l",       "say",     "attack", "stop",  "enter", "exit",   "go",
         "up",   "down", "hire", "dismiss", "harvest", "open",   "close", "lock",  "unlock", "inventory",
         "i",    "inv",  "get",  "take",    "drop",    "use",    "loot",  "put",   "who"});
    return names;
}

bool names_an_exit(const World& world, EntityId character, std::string_view line) {
    constexpr Length range = 16 * metre;
    const auto* self = world.entities.find<Character>(character);
    const std::string wanted = lower_case(trimmed(line));
    return self != nullptr && std::ranges::any_of(world.definition(self->place.space).exits, [&](const Exit& exit) {
               return exit.cell.level == self->place.level &&
                      within(self->place.position, centre_of(exit.cell), range) && !exit.name.empty() &&
                      lower_case(exit.name) == wanted;
           });
}

} // namespace wildkeep::commands
