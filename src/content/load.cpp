// Parse every file, declare the ids, decode with each reference checked, join up the spaces, and freeze.
#include "wildkeep/content/load.hpp"

#include "content/decoders.hpp"
#include "content/templates/templates.hpp"
#include "content/wilds/wilds.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <span>

namespace wildkeep::content {

namespace {

/// Takes note that a file could not be used, and gives the ids that it may have defined, if others can name them.
Names* note_loss(Loading& loading, FileKind kind) {
    switch (kind) {
    case FileKind::world:
        return &loading.maps;
    case FileKind::tiled_map:
        loading.segments_lost = true;
        return &loading.maps;
    case FileKind::terrain:
        return &loading.terrains;
    case FileKind::segment:
        loading.segments_lost = true;
        return &loading.buildings;
    case FileKind::interior:
        return &loading.blueprints;
    case FileKind::item:
        return &loading.items;
    case FileKind::mobile:
        return &loading.mobiles;
    case FileKind::loot:
    case FileKind::drops:
        return &loading.loot_tables;
    case FileKind::npc_list:
        return &loading.npc_lists;
    case FileKind::messages:
        return &loading.languages;
    case FileKind::ability:
        return &loading.abilities;
    case FileKind::encounter:
        return &loading.encounters;
    case FileKind::balance:
        loading.tiers.doubt_everything();
        loading.archetypes.doubt_everything();
        return nullptr;
    case FileKind::effect:
        return &loading.effects;
    case FileKind::character_class:
        return &loading.classes;
    case FileKind::quest:
        return &loading.quests;
    case FileKind::recipe:
        return &loading.recipes;
    case FileKind::biome:
        return &loading.biomes;
    default:
        return nullptr;
    }
}

void parse_file(Loading& loading, FileKind kind, const std::string& bytes, const Report& report) {
    std::optional<Node> root = parse_document(bytes, report);
    if (root && root->kind != Node::Kind::table) {
        Value{*root, report}.must_be("a table of keys and values");
        root.reset();
    }
    if (!root) {
        if (Names* names = note_loss(loading, kind)) {
            Diagnostics unused;
            const std::optional<std::string> text = decode_text(bytes, {"", unused});
            text ? names->doubt(fmt::format("{} {}", report.file(), *text)) : names->doubt_everything();
        }
        return;
    }
    drop_foreign_keys(*root);
    if (root->children.empty() && kind != FileKind::world) {
        report.warning(1, "the file defines nothing");
        return;
    }
    loading.files.push_back({.kind = kind, .report = report, .root = std::move(*root)});
}

void decode(Loading& loading, const SourceFiles& files, std::span<const std::string> tiled_maps) {
    read_terrains(loading);
    read_tiled_maps(loading, files, tiled_maps);
    declare_biomes(loading);
    read_stats_and_levels(loading);
    read_effects(loading);
    read_abilities(loading);
    read_classes(loading);
    read_balance(loading);
    const TemplateDefinitions templates = declare_templates(loading);
    read_world_file(loading);
    LootTables loot_tables{loading};
    read_templates(loading, templates, loot_tables);
    read_modifiers(loading);
    check_starting_items(loading);
    read_npc_lists(loading);
    place_tiled_objects(loading);
    read_regions(loading);
    read_messages(loading);
    loading.catalog.renames.scripts = loading.former_scripts.settle({&loading.scripts});
}

LoadResult load(const SourceFiles& files, std::span<const std::string> unreadable, Diagnostics diagnostics,
                TiledSurvey* survey = nullptr, ReferenceIndex* index = nullptr) {
    Loading loading{.diagnostics = &diagnostics, .survey = survey};
    loading.references.enabled = index != nullptr;
    bool has_world = false;
    for (const std::string& path : unreadable) {
        const std::optional<FileKind> kind = path.ends_with('/') ? kind_of_folder(path) : kind_of(path, diagnostics);
        has_world = has_world || kind == FileKind::world;
        if (Names* names = kind ? note_loss(loading, *kind) : nullptr) {
            names->doubt_everything();
        }
    }

    std::vector<const SourceFiles::value_type*> sprites;
    std::vector<std::string> tiled_maps;
    const bool has_tiled_maps =
        std::ranges::any_of(files, [](const auto& file) { return tiled::is_map_name(file.first); });
    for (const auto& file : files) {
        // A file that a Tiled map names may be in any folder, and comes with its bytes.
        Diagnostics unused;
        const bool is_of_map = has_tiled_maps && !file.second.empty() &&
                               (tiled::is_image_name(file.first) || tiled::is_part_name(file.first));
        const std::optional<FileKind> kind = kind_of(file.first, is_of_map ? unused : diagnostics);
        const Report report{file.first, diagnostics};
        if (kind == FileKind::tiled_map) {
            tiled_maps.push_back(file.first);
        } else if (kind == FileKind::sprite) {
            sprites.push_back(&file);
        } else if (kind == FileKind::script) {
            read_script(loading, file.second, report);
        } else if (kind == FileKind::world && std::exchange(has_world, true)) {
            report.error(1, "there is more than one world file; keep one of them");
        } else if (kind) {
            parse_file(loading, *kind, file.second, report);
        }
    }
    if (!has_world) {
        Report{"world.toml", diagnostics}.error(1, "there is no world.toml");
        loading.maps.doubt_everything();
    }

    decode(loading, files, tiled_maps);
    read_sprites(loading, sprites, diagnostics);
    Spaces spaces = read_spaces(loading);
    read_calendar(loading);
    read_play(loading, spaces);

    if (survey != nullptr) {
        std::erase_if(survey->missing_blueprints, [&](const std::string& id) {
            return !id_problem(id).empty() || loading.blueprints.contains(ContentId::find(id));
        });
    }

    sort_diagnostics(diagnostics);
    if (index != nullptr) {
        *index = make_index(loading, files);
    }
    if (index != nullptr || has_errors(diagnostics)) {
        return {.diagnostics = std::move(diagnostics)};
    }
    // A replay needs no art.
    std::ranges::copy_if(files, std::inserter(loading.catalog.sources, loading.catalog.sources.end()),
                         [](const auto& file) {
                             return !tiled::is_image_name(file.first) || kind_of_folder(file.first) == FileKind::sprite;
                         });
    add_spaces(loading, std::move(spaces));
    return {.catalog = std::make_shared<const Catalog>(std::move(loading.catalog)),
            .diagnostics = std::move(diagnostics)};
}

} // namespace

LoadResult load_world(const SourceFiles& files) {
    return load(files, {}, {});
}

ReferenceIndex index_world(const SourceFiles& files) {
    ReferenceIndex index;
    Diagnostics diagnostics = load(files, {}, {}, nullptr, &index).diagnostics;
    index.diagnostics = std::move(diagnostics);
    return index;
}

TiledSurvey survey_tiled_maps(const SourceFiles& files) {
    TiledSurvey survey;
    survey.loaded = load(files, {}, {}, &survey);
    return survey;
}

LoadResult load_world(const std::filesystem::path& folder) {
    Diagnostics diagnostics;
    const std::optional<Sources> sources = read_sources(folder, diagnostics);
    if (!sources) {
        sort_diagnostics(diagnostics);
        return {.diagnostics = std::move(diagnostics)};
    }
    return load(sources->files, sources->unreadable, std::move(diagnostics));
}

} // namespace wildkeep::content
