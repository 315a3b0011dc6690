// The segments and blueprints that a builder's command edits. They are found in the files and not in the catalog, so
// that a command sees what those before it did, live or not.
#pragma once

#include "authoring/documents.hpp"
#include "wildkeep/authoring/publishing.hpp"
#include "wildkeep/catalog/spaces.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::authoring {

/// A cell, with what the live world says of it.
struct BuilderLocation {
    std::string map;       ///< Empty indoors.
    std::string blueprint; ///< Empty outdoors.
    CellPos cell;
    std::string terrain;  ///< Empty where there is no cell.
    std::string name;     ///< Of the land there.
    std::string landmark; ///< Empty outside any.
    Length height = 0;
    bool is_wild = false;
};

BuilderLocation standpoint_at(const World& world, ContentId space, CellPos cell);
BuilderLocation standpoint_of(const commands::Call& call);

struct Site {
    std::string path;
    std::optional<std::string> version; ///< Empty for one that has no file yet.
    Node tree;
    Rect area; ///< In its space's coordinates.

    /// x1, y1, x2, y2 and the level, as this file would give them.
    void put_rect(Node& table, const Rect& rect, std::int32_t level) const;

    /// An entry's rectangle in the space's coordinates.
    [[nodiscard]] Rect rect_of(const Node& entry) const;

    /// Lifts a rectangle of one level, unless `height` is 0.
    void put_height(const Rect& rect, std::int32_t level, Length height);

    /// Adds to a list, which is made if there is none.
    Node& add(std::string_view list, Node entry);

    /// Removes the entries that `goes` picks, and the list if that empties it. Gives how many.
    std::size_t remove(std::string_view list, const std::function<bool(const Node&)>& goes);

    [[nodiscard]] Draft saved(std::string summary) const;
    [[nodiscard]] Draft deleted(std::string summary) const;
};

std::int32_t level_of_entry(const Node& entry);

/// Those of the standpoint's space that overlap `area`. Fails if a file that might be one does not parse.
Result<std::vector<Site>> sites_over(Workspace& workspace, const BuilderLocation& where, const Rect& area);

/// The one that holds all of `area`.
Result<Site> site_around(Workspace& workspace, const BuilderLocation& where, const Rect& area);

/// The one that holds the standpoint's cell. Where there is none, a new segment of that one cell, as it looks now.
Result<Site> site_or_new_cell(Workspace& workspace, const BuilderLocation& where);

/// A filled rectangle, with an id and a file that are free.
Site new_segment(Workspace& workspace, const std::string& map, std::string_view kind, const Rect& area,
                 std::string_view fill);

/// Whether a member of a segment is only what shapes a new one: not drawn, and nothing that lies or stands on it.
bool is_bare_ground(const Node& member);

/// Whether it is a segment that `site_or_new_cell` made, and holds nothing any more.
bool is_spent_cell(const Site& site);

/// `stem` with only what is safe in a file's name, and with a number if that is taken.
std::string free_path(const Workspace& workspace, std::string_view folder, std::string_view stem,
                      std::string_view ending);

/// Such as "3, 4 to 5, 6 on level 1".
std::string describe_cells(const Rect& area, std::int32_t level);

} // namespace wildkeep::authoring
