#include "importers/tiled/sources.hpp"

#include "wildkeep/content/tiled.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"
#include "wildkeep/document/tree.hpp"
#include "wildkeep/tiled/files.hpp"

#include <algorithm>
#include <regex>

namespace wildkeep::importers {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_tiled_bytes = 512 * document::mebibyte;

bool lies_in(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

class TiledFinder {
public:
    TiledFinder(const TiledImportOptions& options, document::Diagnostics& report)
        : options_(&options), report_(&report) {}

    TiledSources gather() {
        std::error_code absent;
        const fs::path world = fs::canonical(options_->world, absent);
        for (const fs::path& given : options_->sources) {
            std::error_code error;
            const fs::path source =
                fs::weakly_canonical(fs::absolute(given, error).parent_path(), error) / given.filename();
            const std::size_t before = maps_.size() + report_->size();
            if (options_->writing == Writing::forced && !world.empty() &&
                lies_in(fs::weakly_canonical(source, error), world)) {
                report_on(given).error(1,
                                       "this is inside the folder that --force writes over; import to another folder");
            } else if (fs::is_directory(source, error)) {
                search_folder(fs::canonical(source, error));
            } else if (lower_case(source.extension().string()) == ".world") {
                read_world(source);
            } else {
                add_map(source, document::Severity::error);
            }
            if (maps_.empty() && report_->size() == before) {
                report_on(given).error(1, "there is no Tiled map here");
            }
        }
        return maps_.empty() ? TiledSources{} : move_to_common_folder();
    }

private:
    [[nodiscard]] document::Report report_on(const fs::path& file) const {
        std::error_code error;
        return {fs::proximate(file, error).string(), *report_};
    }

    /// A world's text is UTF-8. What does not decode stays as it is, for the loader to report.
    std::optional<std::string> read(const fs::path& file, const document::Report& report) {
        std::optional<std::string> bytes = document::read_file(file, report, tiled::max_file_size);
        bytes_ += bytes ? bytes->size() : 0;
        if (bytes_ > max_tiled_bytes) {
            report_on(file).error(1, "the maps and their files are larger than the limit of {} MiB",
                                  max_tiled_bytes / document::mebibyte);
            return std::nullopt;
        }
        document::Diagnostics unused;
        if (!bytes || options_->encoding == "UTF-8" || tiled::is_image_name(file.string())) {
            return bytes;
        }
        std::optional<std::string> text = document::decode_text(*bytes, {"", unused}, options_->encoding);
        if (text && text->starts_with("<?xml") && text->contains("?>")) {
            text->replace(0, text->find("?>"), R"(<?xml version="1.0" encoding="UTF-8")");
        }
        return text ? text : bytes;
    }

    void add_map(const fs::path& file, document::Severity if_unreadable) {
        if (files_.contains(file.string())) {
            return;
        }
        document::Diagnostics found;
        std::optional<std::string> bytes = read(file, {"", found});
        if (!bytes) {
            for (const document::Diagnostic& fault : found) {
                report_on(file).add(if_unreadable, 1, fault.message);
            }
            return;
        }
        files_.emplace(file.string(), std::move(*bytes));
        maps_.push_back(file);
        tiled::add_files_of(file.string(), files_, [&](const std::string& path) {
            document::Diagnostics unused; // The loader reports a file that is missing.
            return read(path, {"", unused});
        });
    }

    void add_mappings_in(const fs::path& folder) {
        for (const std::string& name : document::names_in(folder)) {
            const bool is_wanted = content::is_tiled_mapping(name) && !name.starts_with("imported");
            if (const auto bytes = is_wanted ? read(folder / name, report_on(folder / name)) : std::nullopt) {
                files_.emplace((folder / name).string(), *bytes);
            }
        }
    }

    void search_folder(const fs::path& folder) {
        add_mappings_in(folder);
        for (const std::string& name : document::names_in(folder)) {
            const fs::path path = folder / name;
            std::error_code error;
            if (name.starts_with('.') || name == "node_modules" || name == "__MACOSX" ||
                fs::equivalent(path, options_->world, error)) {
                continue;
            }
            if (fs::is_directory(fs::symlink_status(path, error))) {
                search_folder(path);
            } else if (fs::is_directory(path, error)) {
                report_on(path).warning(1, "left out: a link to a folder; name it as a source of its own");
            } else if (tiled::is_map_name(name) || lower_case(name).ends_with(".json")) {
                consider(path);
            }
        }
    }

    void consider(const fs::path& file) {
        document::Diagnostics unused;
        const tiled::Document kind =
            tiled::kind_of_document(document::read_file(file, {"", unused}, tiled::max_file_size).value_or(""));
        std::error_code error;
        const fs::path original = fs::path{file}.replace_extension(".tmx");
        if (kind == tiled::Document::automapping_rules) {
            report_on(file).warning(1, "left out: the map, as it holds rules for automapping");
        } else if (kind == tiled::Document::map && original != file &&
                   lower_case(file.extension().string()) != ".tmx" && fs::exists(original, error)) {
            report_on(file).warning(1, "left out: the map, which is taken for an export of {}",
                                    document::in_quotes(original.filename().string()));
        } else if (kind == tiled::Document::map || tiled::is_map_name(file.string())) {
            add_map(file, document::Severity::warning);
        }
    }

    void read_world(const fs::path& file) {
        const document::Report report = report_on(file);
        const std::optional<std::string> text = read(file, report);
        const std::optional<document::Node> root =
            text ? document::parse_document(*text, document::Format::json, report) : std::nullopt;
        if (!root) {
            return;
        }
        const fs::path folder = file.parent_path();
        const std::size_t before = maps_.size();
        add_mappings_in(folder);
        for (const document::Node& entry : children_of(*root, "maps")) {
            std::string name{text_of(entry, "fileName")};
            std::ranges::replace(name, '\\', '/');
            add_map((folder / name).lexically_normal(), document::Severity::warning);
        }
        for (const document::Node& entry : children_of(*root, "patterns")) {
            try {
                const std::regex pattern{std::string{text_of(entry, "regexp").substr(0, document::max_id_size)}};
                for (const std::string& name : document::names_in(folder)) {
                    if (std::regex_search(name, pattern)) {
                        add_map(folder / name, document::Severity::warning);
                    }
                }
            } catch (const std::regex_error& fault) {
                report.warning(entry.line, "left out: a pattern that cannot be read: {}", fault.what());
            }
        }
        if (maps_.size() > before + 1) {
            report.warning(1, "left out: where the maps lie beside each other; only warps lead from one to the next");
        }
    }

    void add_to(TiledSources& sources, const fs::path& map, const fs::path& root) {
        std::string bytes = std::move(files_.extract(map.string()).mapped());
        fs::path name = map.lexically_relative(root);
        if (!tiled::is_map_name(name.string())) {
            name.replace_extension(bytes.find('{') < bytes.find('<') ? ".tmj" : ".tmx");
        }
        if (!sources.files.emplace(name.generic_string(), std::move(bytes)).second) {
            report_on(map).warning(1, "left out: the map, as {} has its name", document::in_quotes(name.string()));
            return;
        }
        sources.maps.push_back(name.generic_string());
    }

    TiledSources move_to_common_folder() {
        fs::path root = maps_.front().parent_path();
        for (const auto& [path, bytes] : files_) {
            while (!lies_in(path, root)) {
                root = root.parent_path();
            }
        }
        std::set<fs::path> folders;
        for (const fs::path& map : maps_) {
            for (fs::path folder = map.parent_path(); lies_in(folder, root) && folders.insert(folder).second;) {
                add_mappings_in(folder);
                folder = folder.parent_path();
            }
        }
        TiledSources sources{.folder_name = root.filename().string()};
        for (const fs::path& map : maps_) {
            add_to(sources, map, root);
        }
        for (auto& [path, bytes] : files_) {
            // A world reads nothing from a hidden folder.
            if (std::string name = fs::path{path}.lexically_relative(root).generic_string();
                !('/' + name).contains("/.")) {
                sources.files.emplace(std::move(name), std::move(bytes));
            }
        }
        return sources;
    }

    const TiledImportOptions* options_;
    document::Diagnostics* report_;
    tiled::Files files_; ///< By absolute path.
    std::vector<fs::path> maps_;
    std::size_t bytes_ = 0;
};

} // namespace

TiledSources gather_tiled_sources(const TiledImportOptions& options, document::Diagnostics& report) {
    return TiledFinder{options, report}.gather();
}

content::SourceFiles files_needed(const TiledSources& sources) {
    content::SourceFiles needed;
    std::ranges::copy_if(sources.files, std::inserter(needed, needed.end()),
                         [](const auto& file) { return content::is_tiled_mapping(file.first); });
    for (const std::string& map : sources.maps) {
        needed.emplace(map, sources.files.at(map));
        tiled::add_files_of(map, needed, [&](const std::string& path) {
            const auto found = sources.files.find(path);
            return found != sources.files.end() ? std::optional{found->second} : std::nullopt;
        });
    }
    return needed;
}

} // namespace wildkeep::importers
