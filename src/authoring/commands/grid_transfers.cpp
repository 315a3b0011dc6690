// A map's segments, with the blueprints of their buildings, as one file in exports/.
#include "authoring/commands/commands.hpp"
#include "wildkeep/authoring/rewrite.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace wildkeep::authoring {

namespace {

using commands::Call;

/// Files and their trees, by the id that each defines.
using FilesById = std::map<std::string, std::pair<std::string, const Node*>, std::less<>>;

Result<std::string> export_path(std::string_view name) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
    };
    if (name.empty() || name.starts_with('.') || !std::ranges::all_of(name, is_plain)) {
        return fail(Code::bad_request, "NAME is a file in {} of the content folder: letters, digits, - and _ only.",
                    content::exports_folder);
    }
    return fmt::format("{}{}{}", content::exports_folder, name, format_of(name) ? "" : ".json");
}

Result<FilesById> files_by_id(Workspace& workspace, std::string_view folder) {
    FilesById files;
    for (const std::string& path : workspace.data_files(folder)) {
        const Result<Node>& tree = workspace.tree(path);
        if (!tree) {
            return fail(Code::bad_request, "Nothing was changed, because the content has errors:\n{}",
                        tree.error().message);
        }
        files.emplace(text_of(*tree, "id"), std::pair{path, &*tree});
    }
    return files;
}

Result<Draft> export_grid(Workspace& workspace, const std::string& path, const std::string& map) {
    const FilesById segments = TRY(files_by_id(workspace, "segments/"));
    const FilesById blueprints = TRY(files_by_id(workspace, "interiors/"));
    const std::optional<std::string> old = TRY(workspace.folder().read(path));
    Node outdoors = list_node();
    Node indoors = list_node();
    std::set<std::string_view> used;
    for (const auto& [id, file] : segments) {
        if (text_of(*file.second, "map") != map) {
            continue;
        }
        outdoors.children.push_back(*file.second);
        for (const Node& building : children_of(*file.second, "buildings")) {
            const auto blueprint = blueprints.find(text_of(building, "blueprint"));
            if (blueprint != blueprints.end() && used.insert(blueprint->first).second) {
                indoors.children.push_back(*blueprint->second.second);
            }
        }
    }
    std::string summary =
        fmt::format("Exported {}. Segments: {}. Blueprints: {}.", map, outdoors.children.size(), used.size());
    Node tree =
        table_node({{"map", text_node(map)}, {"segments", std::move(outdoors)}, {"interiors", std::move(indoors)}});
    return Draft{.edits = {{path, old ? std::optional{content::version_of(*old)} : std::nullopt, std::move(tree)}},
                 .summary = std::move(summary)};
}

/// Each replaces the definition with its id, or gets a file. Those that it does not name stay in `present`.
Result<> import_definitions(Workspace& workspace, const Node& exported, std::string_view list, FilesById& present,
                            Draft& draft) {
    std::set<std::string_view> seen;
    for (const Node& definition : children_of(exported, list)) {
        const std::string_view id = text_of(definition, "id");
        if (id.empty() || !seen.insert(id).second) {
            return fail(Code::bad_request, "Line {} of the export: each of its {} needs an id of its own.",
                        definition.line, list);
        }
        if (const auto found = present.find(id); found != present.end()) {
            const std::string& path = found->second.first;
            draft.edits.push_back({path, content::version_of(workspace.files().at(path)), definition});
            present.erase(found);
            continue;
        }
        std::string path = free_path(workspace, fmt::format("{}/", list), id, ".yaml");
        for (int number = 2; std::ranges::count(draft.edits, path, &FileEdit::path) > 0; ++number) {
            path = free_path(workspace, fmt::format("{}/", list), fmt::format("{}_{}", id, number), ".yaml");
        }
        draft.edits.push_back({path, std::nullopt, definition});
    }
    return {};
}

Result<Node> read_export(Workspace& workspace, const std::string& path) {
    const std::optional<std::string> bytes = TRY(workspace.folder().read(path));
    if (!bytes) {
        return fail(Code::not_found, "There is no {} in the content folder.", path);
    }
    Node exported = TRY(parse_or_fail(path, *bytes));
    const Node* segments = exported.find("segments");
    if (segments == nullptr || segments->kind != Node::Kind::list || text_of(exported, "map").empty()) {
        return fail(Code::bad_request, R"({} is not an export: it needs a "map" and a list of "segments".)", path);
    }
    return exported;
}

Result<Draft> import_grid(Workspace& workspace, const std::string& path, bool replace) {
    const Node exported = TRY(read_export(workspace, path));
    FilesById segments = TRY(files_by_id(workspace, "segments/"));
    FilesById blueprints = TRY(files_by_id(workspace, "interiors/"));
    Draft draft;
    TRY(import_definitions(workspace, exported, "segments", segments, draft));
    TRY(import_definitions(workspace, exported, "interiors", blueprints, draft));
    std::erase_if(segments,
                  [&](const auto& entry) { return text_of(*entry.second.second, "map") != text_of(exported, "map"); });
    draft.summary = fmt::format("Imported {}.", path);
    if (replace) {
        for (const auto& [id, file] : segments) {
            draft.edits.push_back({file.first, content::version_of(workspace.files().at(file.first))});
        }
    } else if (!segments.empty()) {
        draft.summary += fmt::format(" Other segments of its map, which --replace would remove: {}.", segments.size());
    }
    return draft;
}

} // namespace

void add_grid_transfers(const BuilderCommands& add) {
    add.edit("@grid.export", "NAME [MAP]", commands::Needs::nothing, "Writes a map's segments to exports/NAME.json.",
             [](const Call& call) -> Result<Drafter> {
                 const Catalog& catalog = *call.world.catalog;
                 const auto* self = call.world.entities.find<Character>(call.caller.character);
                 const SpaceDefinition& here =
                     call.world.definition(self != nullptr ? self->place.space : catalog.rules.start.space);
                 const std::string map{call.arguments.has(1) ? call.arguments.word(1)
                                                             : (here.outside ? here.outside->space : here.id).text()};
                 const std::string path = TRY(export_path(call.arguments.word(0)));
                 if (const SpaceDefinition* space = catalog.spaces.find(map); space == nullptr || space->blueprint) {
                     return fail(Code::not_found, "\"{}\" is not a map. Give MAP.", map);
                 }
                 return [path, map](Workspace& workspace) { return export_grid(workspace, path, map); };
             });
    add.edit("@grid.import", "NAME [--replace]", commands::Needs::nothing, "Makes segments as an export has them.",
             [](const Call& call) -> Result<Drafter> {
                 const std::string path = TRY(export_path(call.arguments.word(0)));
                 const bool replace = call.arguments.word(1) == "--replace";
                 if (replace != call.arguments.has(1)) {
                     return fail(Code::bad_request, "Usage: @grid.import NAME [--replace]");
                 }
                 return [path, replace](Workspace& workspace) { return import_grid(workspace, path, replace); };
             });
}

} // namespace wildkeep::authoring
