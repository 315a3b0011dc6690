#include "content/folder/sources.hpp"

#include "content/folder/journal.hpp"
#include "wildkeep/content/tiled.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"
#include "wildkeep/tiled/files.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::content {

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::size_t max_files = 100'000;
constexpr std::size_t max_world_size = 512 * mebibyte;

struct Folder {
    std::string_view name;
    FileKind kind;
};

constexpr std::array folders{
    Folder{"segments", FileKind::segment},   Folder{"interiors", FileKind::interior},
    Folder{"items", FileKind::item},         Folder{"mobiles", FileKind::mobile},
    Folder{"ents", FileKind::mobile},        Folder{"loots", FileKind::loot},
    Folder{"drops", FileKind::drops},        Folder{"npc_lists", FileKind::npc_list},
    Folder{"spawns", FileKind::spawn},       Folder{"sprites", FileKind::sprite},
    Folder{"scripts", FileKind::script},     Folder{"messages", FileKind::messages},
    Folder{"abilities", FileKind::ability},  Folder{"encounters", FileKind::encounter},
    Folder{"balance", FileKind::balance},    Folder{"biomes", FileKind::biome},
    Folder{"landmarks", FileKind::landmark}, Folder{"modifiers", FileKind::modifier},
    Folder{"effects", FileKind::effect},     Folder{"classes", FileKind::character_class},
    Folder{"dialogues", FileKind::dialogue}, Folder{"quests", FileKind::quest},
    Folder{"shops", FileKind::shop},         Folder{"recipes", FileKind::recipe},
    Folder{"maps", FileKind::tiled_map},
};

constexpr std::array reserved_folders{"scenarios"sv, "exports"sv};

std::string_view top_of(std::string_view path) {
    return path.substr(0, path.find('/'));
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

bool is_hidden_or_backup(std::string_view name) {
    constexpr std::array endings{"~"sv, ".bak"sv, ".old"sv, ".orig"sv, ".rej"sv, ".swo"sv, ".swp"sv, ".tmp"sv};
    const std::string lowered = lower_case(name);
    return name.starts_with('.') || (name.starts_with('#') && name.ends_with('#')) || name == "__MACOSX" ||
           lowered == "thumbs.db" || lowered == "desktop.ini" ||
           std::ranges::any_of(endings, [&](std::string_view ending) { return lowered.ends_with(ending); });
}

bool is_passed_over(std::string_view path) {
    if (std::ranges::find(reserved_folders, top_of(path)) != reserved_folders.end()) {
        return true;
    }
    while (path.contains('/') && !is_hidden_or_backup(top_of(path))) {
        path.remove_prefix(path.find('/') + 1);
    }
    return is_hidden_or_backup(top_of(path));
}

bool is_note(std::string_view name) {
    const std::string lowered = lower_case(name);
    const std::string_view stem = stem_of(lowered);
    return lowered.ends_with(".md") || stem == "readme" || stem == "license" || stem == "licence" || stem == "copying";
}

bool is_picture(std::string_view name) {
    const std::string lowered = lower_case(name);
    return lowered.ends_with(".svg") || lowered.ends_with(".png");
}

std::optional<FileKind> kind_at_top(std::string_view name, const Report& report) {
    const std::string lowered = lower_case(name);
    const std::string_view stem = stem_of(lowered);
    if (format_of(name) && (stem == "world" || stem == "terrain")) {
        return stem == "world" ? FileKind::world : FileKind::terrain;
    }
    const std::string advice = did_you_mean(name, std::array{"world.toml"sv, "terrain.toml"sv});
    if (format_of(name) || format_of(stem) || !advice.empty()) {
        report.warning(1, "not loaded: only world.toml and terrain.toml are read at the top of a world{}", advice);
    }
    return std::nullopt;
}

void warn_of_stray_folder(std::string_view path, Diagnostics& diagnostics) {
    std::vector<std::string_view> names{reserved_folders.begin(), reserved_folders.end()};
    for (const Folder& folder : folders) {
        names.push_back(folder.name);
    }
    const std::string_view top = top_of(path);
    std::string advice = did_you_mean(top, names);
    if (tiled::is_map_name(path)) {
        advice = "; move its Tiled maps into maps/";
    } else if (top == "templates" && format_of(path)) {
        advice = "; move the folders inside it up beside world.toml";
    }
    if (format_of(path) || !advice.empty()) {
        Report{std::string{top}, diagnostics}.warning(1, "not loaded: {} is not one of a world's folders{}",
                                                      in_quotes(top), advice);
    }
}

class FolderWalk {
public:
    FolderWalk(fs::path root, Diagnostics& diagnostics) : root_(std::move(root)), diagnostics_(&diagnostics) {}

    void visit(const std::string& path) {
        if (is_passed_over(path) || past_limits()) {
            return;
        }
        ++entries_;
        std::error_code failure;
        const fs::file_status status = fs::status(root_ / path, failure);
        const bool in_known_folder = kind_of_folder(path).has_value();
        if (fs::is_directory(status)) {
            in_known_folder ? descend(path) : sample(path);
        } else if (failure && in_known_folder && !fs::path{path}.has_extension()) {
            give_up(path, failure.message());
        } else {
            read(path);
        }
    }

    /// Tilesets, templates and images may be anywhere in the world, so only those that a map names are read.
    void read_parts_of_tiled_maps() {
        std::vector<std::string> maps;
        for (const auto& [path, bytes] : sources_.files) {
            if (tiled::is_map_name(path) && !bytes.empty()) {
                maps.push_back(path);
            }
        }
        for (const std::string& map : maps) {
            tiled::add_files_of(map, sources_.files, [this](const std::string& path) { return read_part(path); });
        }
    }

    [[nodiscard]] bool past_limits() const { return entries_ > max_files || bytes_ > max_world_size; }

    Sources take_sources() { return std::move(sources_); }

private:
    void read(const std::string& path) {
        // The warnings are given later, by the code that files from memory go through as well.
        Diagnostics unused;
        const std::optional<FileKind> kind = kind_of(path, unused);
        const std::size_t most = kind == FileKind::tiled_map ? tiled::max_file_size : max_file_size;
        std::optional<std::string> bytes =
            kind ? read_file(root_ / path, Report{path, *diagnostics_}, most) : std::string{};
        if (bytes) {
            bytes_ += bytes->size();
            sources_.files.emplace(path, std::move(*bytes));
        } else {
            sources_.unreadable.push_back(path);
        }
    }

    std::optional<std::string> read_part(const std::string& path) {
        std::error_code failure;
        const fs::path real = fs::canonical(root_ / path, failure);
        // Images are public, so one is not read through a link that leaves the world.
        const bool is_inside = std::ranges::mismatch(root_, real).in1 == root_.end();
        if (failure || past_limits() || path.starts_with('.') || path.contains("/.") ||
            (tiled::is_image_name(path) && !is_inside)) {
            return std::nullopt;
        }
        std::optional<std::string> bytes = read_file(real, Report{path, *diagnostics_}, tiled::max_file_size);
        if (!bytes) {
            sources_.unreadable.push_back(path);
        }
        ++entries_;
        bytes_ += bytes ? bytes->size() : 0;
        return bytes;
    }

    void descend(const std::string& path) {
        std::error_code failure;
        const fs::path real = fs::canonical(root_ / path, failure);
        const auto is_inside_real = [&](const fs::path& ancestor) {
            return std::ranges::mismatch(real, ancestor).in1 == real.end();
        };
        if (!failure && (std::ranges::any_of(ancestors_, is_inside_real) || is_inside_real(root_))) {
            Report{path, *diagnostics_}.error(1, "this link leads to a folder that it is in, which makes a loop");
            return;
        }
        const std::vector<std::string> names = names_in(root_ / path, &failure);
        if (failure) {
            give_up(path, failure.message());
            return;
        }
        ancestors_.push_back(real);
        for (const std::string& name : names) {
            visit(fmt::format("{}/{}", path, name));
        }
        ancestors_.pop_back();
    }

    /// A folder that is not ours may be anything, of any size: its first few names are enough to warn by.
    void sample(const std::string& path) {
        constexpr int most_names = 200;
        std::error_code failure;
        fs::recursive_directory_iterator entry{root_ / path, fs::directory_options::skip_permission_denied, failure};
        for (int seen = 0; !failure && entry != fs::recursive_directory_iterator{} && seen < most_names; ++seen) {
            sources_.files.emplace(entry->path().lexically_relative(root_).generic_string(), "");
            entry.increment(failure);
        }
    }

    void give_up(const std::string& folder, const std::string& reason) {
        Report{folder, *diagnostics_}.error(1, "cannot read the folder: {}", reason);
        sources_.unreadable.push_back(folder + '/');
    }

    fs::path root_;
    Diagnostics* diagnostics_;
    Sources sources_;
    std::vector<fs::path> ancestors_;
    std::size_t entries_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace

std::string_view stem_of(std::string_view path) {
    const std::string_view name = name_of(path);
    return name.substr(0, name.rfind('.'));
}

std::optional<FileKind> kind_of_folder(std::string_view path) {
    const auto* folder = std::ranges::find(folders, top_of(path), &Folder::name);
    return folder != folders.end() ? std::optional{folder->kind} : std::nullopt;
}

bool is_content_folder(std::string_view name) {
    return kind_of_folder(name).value_or(FileKind::tiled_map) != FileKind::tiled_map || is_passed_over(name);
}

std::optional<FileKind> kind_of(std::string_view path, Diagnostics& diagnostics) {
    if (is_passed_over(path)) {
        return std::nullopt;
    }
    const Report report{std::string{path}, diagnostics};
    const std::optional<FileKind> kind = kind_of_folder(path);
    if ((kind || !path.contains('/')) && tiled::is_map_name(path)) {
        return FileKind::tiled_map;
    }
    if ((kind == FileKind::tiled_map || !path.contains('/')) && is_tiled_mapping(path)) {
        return FileKind::tiled_mapping;
    }
    if (!path.contains('/')) {
        return kind_at_top(path, report);
    }
    if (kind == FileKind::tiled_map) {
        if (format_of(path)) {
            report.warning(1, "not loaded: a map's name must end in .tmx or .tmj, and a mapping is called tiled.toml");
        }
        return std::nullopt;
    }
    if (!kind) {
        warn_of_stray_folder(path, diagnostics);
        return std::nullopt;
    }
    const auto [fits, endings] =
        *kind == FileKind::sprite   ? std::pair{is_picture(path) || format_of(path), ".svg or .png"sv}
        : *kind == FileKind::script ? std::pair{lower_case(path).ends_with(".lua"), ".lua"sv}
                                    : std::pair{format_of(path).has_value(), ".toml, .yaml, .yml or .json"sv};
    if (fits) {
        return kind;
    }
    if (!is_note(name_of(path))) {
        report.warning(1, "not loaded: the name must end in {}", endings);
    }
    return std::nullopt;
}

std::optional<Sources> read_sources(const fs::path& folder, Diagnostics& diagnostics) {
    const Report report{"world.toml", diagnostics};
    std::error_code failure;
    const fs::path root = fs::canonical(folder, failure);
    const std::vector<std::string> names = failure ? std::vector<std::string>{} : names_in(root, &failure);
    if (failure) {
        report.error(1, "cannot read the world's folder \"{}\": {}", folder.string(), failure.message());
        return std::nullopt;
    }
    Diagnostics near_misses;
    if (std::ranges::none_of(names, [&](const auto& name) { return kind_of(name, near_misses) == FileKind::world; })) {
        diagnostics.insert(diagnostics.end(), near_misses.begin(), near_misses.end());
        report.error(1, "there is no world.toml in \"{}\"", folder.string());
        return std::nullopt;
    }
    FolderWalk walk{root, diagnostics};
    for (const std::string& name : names) {
        walk.visit(name);
    }
    walk.read_parts_of_tiled_maps();
    if (walk.past_limits()) {
        report.error(1, "the world is larger than the limit of {} files or {} MiB", max_files,
                     max_world_size / mebibyte);
        return std::nullopt;
    }
    Sources sources = walk.take_sources();
    overlook_pending_write(root, sources.files);
    return sources;
}

std::optional<SourceFiles> read_world_files(const std::filesystem::path& folder, Diagnostics& diagnostics) {
    std::optional<Sources> sources = read_sources(folder, diagnostics);
    if (!sources || !sources->unreadable.empty()) {
        return std::nullopt;
    }
    return std::move(sources->files);
}

} // namespace wildkeep::content
