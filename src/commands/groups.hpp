// The groups of commands that the table starts with, and what they share.
#pragma once

#include "wildkeep/commands/table.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::commands {

void add_player_commands(Table& table);
void add_item_commands(Table& table);
void add_staff_commands(Table& table);
void add_spawn_commands(Table& table);
void add_grid_commands(Table& table);

/// The X and Y that a command's arguments start with.
Result<Vec> position_argument(const Arguments& arguments);

/// A LEVEL argument, or `otherwise` if it was left out.
Result<std::int32_t> level_argument(const Arguments& arguments, std::size_t index, std::int32_t otherwise);

/// The definition that an argument names.
template <typename Definition>
Result<const Definition*> look_up(const Definitions<Definition>& definitions, std::string_view kind,
                                  std::string_view id) {
    if (const Definition* found = definitions.find(id)) {
        return found;
    }
    return fail(Code::not_found, "There is no {} \"{}\"{}", kind, id, definitions.suggestion(id));
}

} // namespace wildkeep::commands
