// Parsers of whole folders. An input is their files one after another, each after a line such as "=== items/a.toml".
#include "fuzz/targets.hpp"
#include "support/files.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/importers/movingai.hpp"
#include "wildkeep/importers/tiled.hpp"
#include "wildkeep/importers/ultima.hpp"

namespace wildkeep::fuzz {

namespace {

/// Short, and sure to stay inside the folder that it is written to.
bool is_tame_path(std::string_view path) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const std::size_t dot = path.find('.');
    return path.size() < 100 && path.find_first_not_of(letters) == std::string_view::npos && !path.starts_with('/') &&
           dot < path.size() && dot + 1 < path.size() && path.find_first_of("./", dot + 1) == std::string_view::npos;
}

content::SourceFiles files_in(std::string_view input) {
    constexpr std::string_view mark = "=== ";
    content::SourceFiles files;
    std::string* current = nullptr;
    while (!input.empty()) {
        const std::string_view line = take_line(input);
        if (line.starts_with(mark) && is_tame_path(line.substr(mark.size()))) {
            current = &files[std::string{line.substr(mark.size())}];
        } else if (current != nullptr) {
            current->append(line).push_back('\n');
        }
    }
    return files;
}

struct SourceFolder : test::ScratchDir {
    explicit SourceFolder(std::string_view input) {
        for (const auto& [name, bytes] : files_in(input)) {
            write(name, bytes);
        }
    }
};

bool check_import(const importers::Import& made) {
    expect(made.files.empty() == document::has_errors(made.report), "an import has either files or an error");
    if (made.files.empty()) {
        return false;
    }
    const content::LoadResult loaded = content::load_world(made.files);
    for (const document::Diagnostic& diagnostic : loaded.diagnostics) {
        expect(diagnostic.severity != document::Severity::error,
               "an imported world loads, but " + describe(diagnostic));
    }
    return true;
}

} // namespace

bool world_files(std::string_view input) {
    const content::LoadResult loaded = content::load_world(files_in(input));
    expect((loaded.catalog == nullptr) == document::has_errors(loaded.diagnostics), "a world loads or has an error");
    for (const document::Diagnostic& diagnostic : loaded.diagnostics) {
        expect(diagnostic.line >= 1 && !diagnostic.message.empty(), "a diagnostic has a line and a reason");
        expect(!describe(diagnostic).contains('\x1b'), "a diagnostic is safe to print");
    }
    return loaded.catalog != nullptr;
}

bool uox3(std::string_view input) {
    return check_import(importers::import_uox3(SourceFolder{input}.path()));
}

bool modernuo(std::string_view input) {
    return check_import(importers::import_modernuo(SourceFolder{input}.path()));
}

bool moongate(std::string_view input) {
    return check_import(importers::import_moongate(SourceFolder{input}.path()));
}

bool movingai(std::string_view input) {
    const SourceFolder folder{input};
    document::Diagnostics found;
    const document::Report report{"a.map", found};
    const auto map = importers::movingai::read_map(folder.path() / "a.map", report);
    const auto problems =
        map ? importers::movingai::read_problems(folder.path() / "a.scen", *map, report) : std::nullopt;
    expect(problems.has_value() != document::has_errors(found), "a reader gives nothing exactly after an error");
    return check_import(importers::movingai::import_map(folder.path() / "a.map")) && problems;
}

bool tiled(std::string_view input) {
    return check_import(importers::import_tiled({.sources = {SourceFolder{input}.path() / "a.map"}}));
}

} // namespace wildkeep::fuzz
