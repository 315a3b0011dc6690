// The builders' commands. Each reads its arguments and the world on the tick, and leaves a drafter for the files.
#pragma once

#include "authoring/commands/sites.hpp"

namespace wildkeep::authoring {

class BuilderCommands {
public:
    BuilderCommands(commands::Table& table, Publishing& publishing) : table_(&table), publishing_(&publishing) {}

    /// Adds a command that publishes. With `--force` in its usage, that may end its arguments.
    void edit(std::string_view name, std::string_view usage, commands::Needs needs, std::string_view help,
              std::function<Result<Drafter>(const commands::Call&)> plan) const;

    using Look = std::move_only_function<Result<std::string>(Workspace&)>;

    /// Adds a command that only reads the files.
    void look(std::string_view name, commands::Needs needs, std::string_view help,
              std::function<Look(const commands::Call&)> plan) const;

private:
    commands::Table* table_;
    Publishing* publishing_;
};

void add_grid_edits(const BuilderCommands& add);
void add_room_edits(const BuilderCommands& add);
void add_landmark_edits(const BuilderCommands& add);
void add_grid_transfers(const BuilderCommands& add);

/// The file that defines a landmark, and its entry there.
Result<Site> file_of_landmark(Workspace& workspace, std::string_view id);
Node& landmark_in(Site& file, std::string_view id);

/// X1 Y1 X2 Y2 from `first` on, with the corners in any order.
Result<Rect> corners_argument(const commands::Arguments& arguments, std::size_t first);

/// A level, or `otherwise` if there is no such argument or it is an option.
Result<std::int32_t> storey_argument(const commands::Arguments& arguments, std::size_t index, std::int32_t otherwise);

/// The rest of the line, less the quotes if one pair encloses it all.
std::string text_argument(const commands::Arguments& arguments, std::size_t first);

/// The same, but it may not be empty.
Result<std::string> words_argument(const commands::Call& call, std::size_t first);

/// Whether the last word is `option`.
bool ends_with_option(const commands::Arguments& arguments, std::string_view option);

} // namespace wildkeep::authoring
