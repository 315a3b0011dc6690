// Where the warps of a world's Tiled maps lie and lead.
#pragma once

#include "content/loading.hpp"
#include "content/tiled/settings.hpp"

#include <expected>

namespace wildkeep::content {

class Warps {
public:
    struct Plan {
        std::vector<CellPos> cells;
        Node to; ///< As an exit has it.
    };

    /// Finds each map's start, and opens the walls that doors and warps were put on. That comes before any warp is
    /// planned, since none may lead on to a door or another warp.
    explicit Warps(Loading& loading);

    /// The error says why the warp is left out, as the end of a sentence.
    std::expected<Plan, std::string> plan(TiledMap& map, const tiled::Object& warp, Settings& settings);

    /// The one in its middle comes first.
    [[nodiscard]] const std::vector<CellPos>& cells_of_door(const tiled::Object& door) const {
        return cells_.at(&door);
    }

    [[nodiscard]] bool is_target(const tiled::Object& object) const { return targets_.contains(&object); }

private:
    struct Aim {
        TiledMap* map = nullptr; ///< Null if it leads to a building, or to a map that is not Tiled's.
        CellPos cell;
        Node to;
    };

    [[nodiscard]] ContentId map_meant(const TiledMap& from, std::string written) const;
    void find_start(TiledMap& map);
    void mark_doors_and_warps(TiledMap& map);
    void mark_door(TiledMap& map, const tiled::Object& door);
    void mark_warp(TiledMap& map, const tiled::Object& warp);
    std::expected<Aim, std::string> aim_of(TiledMap& map, Settings& settings);
    [[nodiscard]] bool can_stand(const TiledMap& map, CellPos cell, Movement movement) const;
    [[nodiscard]] std::optional<CellPos> arrival_near(const TiledMap& map, CellPos aim) const;

    Loading* loading_;
    std::map<std::string, ContentId> by_path_; ///< In lower case, with no extension.
    std::map<std::string, ContentId> by_other_name_;
    std::map<const tiled::Object*, std::vector<CellPos>> cells_;      ///< Of doors and warps.
    std::map<const TiledMap*, std::map<CellPos, ObjectClass>> taken_; ///< By doors and warps.
    std::set<const tiled::Object*> targets_;
};

} // namespace wildkeep::content
