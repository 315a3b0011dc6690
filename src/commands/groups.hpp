// The groups of commands that the table starts with, and what they share.
#pragma once

#include "wildkeep/commands/table.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::commands {

void add_player_commands(Table& table);
void add_item_commands(Table& table);
void add_gear_commands(Table& table);
void add_ability_commands(Table& table);
void add_object_commands(Table& table);
void add_staff_commands(Table& table);
void add_character_commands(Table& table);
void add_spawn_commands(Table& table);
void add_grid_commands(Table& table);
void add_wilderness_commands(Table& table);
void add_dungeon_commands(Table& table);
void add_belongings_commands(Table& table);
void add_script_commands(Table& table);
void add_store_commands(Table& table);
void add_trade_commands(Table& table);
void add_story_commands(Table& table);
void add_economy_commands(Table& table);
void add_chat_commands(Table& table);

/// The command `choose`, which a number alone stands for.
Result<Effect> choose(Call& call);

/// A map, a building or an instance.
Result<const SpaceDefinition*> space_named(const World& world, std::string_view id);

/// An X and the Y after it.
Result<Vec> position_argument(const Arguments& arguments, std::size_t index = 0);

/// One who is in the world.
Result<const Character*> player_named(const World& world, std::string_view name);

/// The player whom an argument means, or the caller if it was left out.
Result<std::string> name_argument(const Call& call, std::size_t index);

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
