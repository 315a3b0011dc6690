// Loads the maps as a world would, again and again, each time adding what they lack or leaving out what is wrong.
#include "importers/conversion/conversion.hpp"
#include "importers/tiled/additions.hpp"
#include "importers/tiled/ids.hpp"
#include "importers/tiled/start.hpp"
#include "wildkeep/core/names.hpp"
#include "wildkeep/document/text_file.hpp"
#include "wildkeep/document/tree.hpp"
#include "wildkeep/tiled/files.hpp"

#include <algorithm>

namespace wildkeep::importers {

namespace {

std::int64_t blocked_cells(const SpaceDefinition& space) {
    std::int64_t blocked = 0;
    for (const TerrainUse& use : space.grid->terrain_uses()) {
        blocked += overlaps(space.grid->terrains()[use.terrain].movement, Movement::land) ? 0 : use.cells;
    }
    return blocked;
}

bool is_listed(const std::vector<std::string>& paths, std::string_view path) {
    return std::ranges::find(paths, path) != paths.end();
}

bool is_world_file(std::string_view path) {
    return document::format_of(path) && lower_case(path.substr(0, path.rfind('.'))) == "world";
}

class TiledImporter {
public:
    explicit TiledImporter(const TiledImportOptions& options) : options_(&options) {}

    Import run() {
        sources_ = gather_tiled_sources(*options_, result_.report);
        if (!document::has_errors(result_.report) && read_what_is_there() && settle()) {
            finish();
        } else {
            // With no map to import, the reasons for that are the errors.
            const bool has_errors = document::has_errors(result_.report);
            for (document::Diagnostic& entry : result_.report) {
                entry.severity = has_errors ? entry.severity : document::Severity::error;
            }
            result_.files.clear();
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] bool is_on_disk(const std::string& path) const {
        std::error_code error;
        return options_->writing != Writing::fresh && !is_listed(earlier_, path) &&
               std::filesystem::exists(std::filesystem::symlink_status(options_->world / path, error));
    }

    [[nodiscard]] std::string free_name(std::string_view start, std::string_view end) const {
        std::string name = fmt::format("{}{}", start, end);
        for (int number = 2; is_on_disk(name); ++number) {
            name = fmt::format("{}_{}{}", start, number, end);
        }
        return name;
    }

    bool read_what_is_there() {
        const bool is_adding = options_->writing == Writing::adding;
        if (options_->writing == Writing::forced) {
            earlier_ = files_of_earlier_import(options_->world);
        }
        std::optional<content::SourceFiles> there = content::SourceFiles{};
        if (is_adding || (options_->writing == Writing::forced &&
                          std::ranges::any_of(document::names_in(options_->world), is_world_file))) {
            there = content::read_world_files(options_->world, result_.report);
        }
        if (!there) {
            return false;
        }
        keep_from(*there);
        const content::TiledSurvey before = content::survey_tiled_maps(*there);
        assign_map_ids(sources_, maps_among(*there, before), result_.report);
        if (is_adding && before.loaded.catalog) {
            start_to_keep_ = before.loaded.catalog->rules.start.space;
        }
        writes_world_file_ = result_.kept.empty();
        result_.report_name = is_adding ? free_name("import-report", ".txt") : result_.report_name;
        return !document::has_errors(result_.report);
    }

    /// All but the earlier import, and of that what the designer's own maps are drawn with.
    void keep_from(const content::SourceFiles& there) {
        std::vector<std::string> own_maps;
        for (const auto& [path, bytes] : there) {
            if (is_world_file(path) || !is_listed(earlier_, path)) {
                result_.kept.emplace(path, bytes);
                if (tiled::is_map_name(path)) {
                    own_maps.push_back(path);
                }
            }
        }
        for (const std::string& map : own_maps) {
            tiled::add_files_of(map, result_.kept, [&](const std::string& path) {
                std::erase(earlier_, path);
                return there.contains(path) ? std::optional{there.at(path)} : std::nullopt;
            });
        }
    }

    [[nodiscard]] std::vector<ExistingMap> maps_among(const content::SourceFiles& there,
                                                      const content::TiledSurvey& survey) const {
        std::vector<ExistingMap> maps;
        maps.reserve(survey.maps.size());
        for (const auto& [file, map] : survey.maps) {
            maps.push_back({map.id, file, there.at(file), result_.kept.contains(file)});
        }
        for (const auto& [path, bytes] : result_.kept) {
            document::Diagnostics unused;
            const bool declares_maps = is_world_file(path) && !is_listed(earlier_, path);
            const auto root = declares_maps ? document::parse_document(bytes, {path, unused}) : std::nullopt;
            for (const document::Node& map : root ? children_of(*root, "map") : std::span<const document::Node>{}) {
                const std::string id{text_of(map, "id")};
                // One with no size of its own only gives rules to a Tiled map.
                const bool has_size = map.find("width") != nullptr || map.find("wilderness") != nullptr;
                if (has_size && std::ranges::count(maps, id, &ExistingMap::id) == 0) {
                    maps.push_back({.id = id});
                }
            }
        }
        return maps;
    }

    /// The folder in the world that the files go into. Their paths within it stay, as they name each other by those.
    [[nodiscard]] std::string choose_folder(const content::SourceFiles& needed) const {
        const auto fits = [&](const std::string& folder) {
            return std::ranges::all_of(needed, [&](const auto& file) {
                const std::string path = folder + file.first;
                document::Diagnostics unused;
                if (is_on_disk(path)) {
                    return document::read_file(options_->world / path, {"", unused}, file.second.size()) == file.second;
                }
                // A mapping must not reach the maps that are there already.
                return !content::is_tiled_mapping(path) || result_.kept.empty() || folder.size() > std::size("maps/");
            });
        };
        const auto suits_the_top = [&](const auto& file) {
            const std::string_view path = file.first;
            const bool is_ours = is_listed(sources_.maps, path) || content::is_tiled_mapping(path);
            return path.starts_with("maps/") ||
                   (!is_ours && !content::is_content_folder(path.substr(0, path.find('/'))) && !is_world_file(path)) ||
                   (content::is_tiled_mapping(path) && !path.contains('/'));
        };
        std::string folder = std::ranges::all_of(needed, suits_the_top) ? "" : "maps/";
        for (int number = 1; !fits(folder); ++number) {
            folder = fmt::format("maps/{}_{}/", id_from_name(sources_.folder_name), number);
        }
        return folder;
    }

    content::TiledSurvey survey() {
        result_.files = copies_;
        additions_->write(result_.files);
        if (writes_world_file_) {
            result_.files["world.toml"] = world_file_;
        }
        content::SourceFiles whole = result_.files;
        whole.insert(result_.kept.begin(), result_.kept.end());
        return content::survey_tiled_maps(whole);
    }

    void copy_maps() {
        const content::SourceFiles needed = files_needed(sources_);
        folder_ = choose_folder(needed);
        copies_.clear();
        for (const auto& [path, bytes] : needed) {
            (is_on_disk(folder_ + path) ? result_.kept : copies_).insert_or_assign(folder_ + path, bytes);
        }
        const std::string maps_folder = folder_.empty() ? "maps/" : folder_;
        std::map<std::string, std::string> ids;
        for (const auto& [path, id] : sources_.ids) {
            ids.emplace((folder_ + path).substr(maps_folder.size()), id);
        }
        additions_.emplace([this](std::string_view start, std::string_view end) { return free_name(start, end); },
                           maps_folder, std::move(ids));
        start_at(content::tiled_map_id(sources_.maps.front()), "", "");
    }

    void start_at(std::string_view name, std::string_view map, std::string_view point) {
        world_file_ = fmt::format("# Each Tiled map in maps/ is a map of this world.\nname = {}\n", quoted_text(name));
        if (!map.empty()) {
            world_file_ += fmt::format("start = {{ map = {}{} }}\n", quoted_text(map), point);
        }
    }

    /// True once the world loads, with `surveyed_` saying what it holds.
    bool settle() {
        constexpr int most_rounds = 50;
        bool must_copy = true;
        for (int round = 0; round < most_rounds && !sources_.maps.empty(); ++round) {
            if (must_copy) {
                copy_maps();
                repairs_.clear();
            }
            surveyed_ = survey();
            const std::size_t maps = sources_.maps.size();
            if (!additions_->add_placeholders(surveyed_) && !mend() && !keep_start()) {
                return !document::has_errors(result_.report) && surveyed_.loaded.catalog != nullptr;
            }
            must_copy = sources_.maps.size() != maps;
        }
        std::ranges::copy_if(surveyed_.loaded.diagnostics, std::back_inserter(result_.report), [&](const auto& found) {
            return !sources_.maps.empty() && found.severity == document::Severity::error;
        });
        return false;
    }

    /// False if nothing was left to mend, or nothing could be.
    bool mend() {
        document::Diagnostics unmended;
        const std::size_t before = repairs_.size() + result_.report.size();
        for (const document::Diagnostic& found : surveyed_.loaded.diagnostics) {
            if (found.severity != document::Severity::error) {
                continue;
            }
            const bool is_ours = copies_.contains(found.file) && found.file.starts_with(folder_);
            if (const std::string repair = is_ours ? additions_->leave_out(found, surveyed_) : ""; !repair.empty()) {
                document::Report{found.file, repairs_}.warning(found.line, "{}", repair);
            } else if (is_ours && is_listed(sources_.maps, found.file.substr(folder_.size()))) {
                drop_map(found);
            } else {
                unmended.push_back(found);
            }
        }
        for (const std::string& path : std::vector{sources_.maps}) {
            if (unmended.empty() && !surveyed_.maps.contains(folder_ + path)) {
                drop_map({.file = folder_ + path, .message = "a world passes over a hidden file or a backup"});
            }
        }
        if (repairs_.size() + result_.report.size() > before || (!unmended.empty() && try_other_start(unmended))) {
            return true;
        }
        std::ranges::copy(unmended, std::back_inserter(result_.report));
        return false;
    }

    /// A world that names no start takes it from its first map, which may now be an added one. True if that map's
    /// starts were left out.
    bool keep_start() {
        const Catalog* catalog = surveyed_.loaded.catalog.get();
        if (catalog == nullptr || !start_to_keep_ || catalog->rules.start.space == start_to_keep_) {
            return false;
        }
        const std::string advice =
            fmt::format("the world names no start, and players would no longer start in {}; give it \"start\"",
                        document::in_quotes(start_to_keep_.text()));
        for (const auto& [file, map] : surveyed_.maps) {
            if (map.id == catalog->rules.start.space.text() && map.has_start && additions_->leave_out(map.starts)) {
                document::Report{file, repairs_}.warning(1, "left out: the map's start, as {} in world.toml", advice);
                return true;
            }
        }
        document::Report{"world.toml", result_.report}.error(1, "{} first", advice);
        return false;
    }

    void drop_map(const document::Diagnostic& cause) {
        std::erase(sources_.maps, cause.file.substr(folder_.size()));
        const document::Report report{cause.file, result_.report};
        if (sources_.maps.empty()) {
            report.error(cause.line, "{}", cause.message);
        } else {
            report.warning(cause.line, "left out: the whole map: {}", cause.message);
        }
    }

    /// For errors in world.toml: the start is on a map with no room, or on one of an earlier import.
    bool try_other_start(const document::Diagnostics& errors) {
        if (!std::ranges::all_of(errors, [](const auto& error) { return error.file == "world.toml"; })) {
            return false;
        }
        if (!writes_world_file_) {
            writes_world_file_ = is_listed(earlier_, "world.toml");
            return writes_world_file_;
        }
        if (start_candidate_ >= sources_.maps.size()) {
            return false;
        }
        const content::TiledSurvey::Map& map = surveyed_.maps[folder_ + sources_.maps[start_candidate_++]];
        start_at(map.name, map.id, "");
        return true;
    }

    void choose_start() {
        const Catalog& catalog = *surveyed_.loaded.catalog;
        for (const bool with_start : {true, false}) {
            for (const std::string& path : sources_.maps) {
                const content::TiledSurvey::Map& map = surveyed_.maps.at(folder_ + path);
                const SpaceDefinition* space = catalog.spaces.find(map.id);
                const std::optional<CellPos> cell =
                    space != nullptr && !with_start ? good_start_on(*space) : std::nullopt;
                if (space != nullptr && (with_start ? map.has_start : cell.has_value())) {
                    start_at(map.name, map.id,
                             cell ? fmt::format(", x = {}, y = {}", cell->x + 0.5, cell->y + 0.5) : "");
                    return;
                }
            }
        }
    }

    [[nodiscard]] std::string summary(const Catalog& catalog) const {
        content::TiledSurvey::Map all;
        std::int64_t blocked = 0;
        const SpaceDefinition* last = nullptr;
        for (const std::string& path : sources_.maps) {
            const content::TiledSurvey::Map& map = surveyed_.maps.at(folder_ + path);
            all.objects += map.objects;
            all.objects_used += map.objects_used;
            all.warps += map.warps;
            all.warps_used += map.warps_used;
            all.flipped_tiles += map.flipped_tiles;
            last = catalog.spaces.find(map.id);
            blocked += last != nullptr ? blocked_cells(*last) : 0;
        }
        const std::string maps = sources_.maps.size() == 1 && last != nullptr
                                     ? fmt::format("map \"{}\", {} x {},", last->id, last->grid->bounds().width(),
                                                   last->grid->bounds().height())
                                     : fmt::format("{} maps,", sources_.maps.size());
        const Place& start = catalog.rules.start;
        return fmt::format(
            "{} with {} blocked cells, {} flipped tiles and {} objects ({} used), among them {} warps ({} used); "
            "players start in \"{}\" at ({}, {})",
            maps, blocked, all.flipped_tiles, all.objects, all.objects_used, all.warps, all.warps_used, start.space,
            to_metres(start.position.x), to_metres(start.position.y));
    }

    void finish() {
        document::Diagnostics& report = result_.report;
        std::ranges::copy(repairs_, std::back_inserter(report));
        std::ranges::copy_if(surveyed_.loaded.diagnostics, std::back_inserter(report), [&](const auto& found) {
            return result_.files.contains(found.file) && !found.message.ends_with(" lists it");
        });
        additions_->ignore_unknown_names(surveyed_);
        choose_start();
        const content::LoadResult whole = survey().loaded;
        if (!whole.catalog) {
            report = whole.diagnostics;
            result_.files.clear();
            return;
        }
        document::sort_diagnostics(report);
        result_.summary = summary(*whole.catalog);
        result_.notes.push_back(
            fmt::format("The maps are now the world's own files. Edit them in Tiled, in {}, and reload.",
                        folder_.empty() ? "maps/" : folder_));
        if (additions_->has_placeholders()) {
            result_.notes.emplace_back(
                "The items, mobiles and interiors that objects name are placeholders, to be replaced.");
        }
        result_.files.emplace(result_.report_name, report_text(result_, whole.catalog->rules.name));
    }

    const TiledImportOptions* options_;
    Import result_;
    TiledSources sources_;
    std::vector<std::string> earlier_; ///< What the import before this one wrote, if this one is to replace it.
    std::string folder_;
    content::SourceFiles copies_;
    std::optional<TiledAdditions> additions_;
    document::Diagnostics repairs_;
    bool writes_world_file_ = true;
    std::string world_file_;
    std::size_t start_candidate_ = 0;
    ContentId start_to_keep_; ///< The map or building, in a world that is added to.
    content::TiledSurvey surveyed_;
};

} // namespace

Import import_tiled(const TiledImportOptions& options) {
    return TiledImporter{options}.run();
}

} // namespace wildkeep::importers
