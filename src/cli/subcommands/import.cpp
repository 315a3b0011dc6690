// `wildkeep import`: writes what an importer made, and prints its report.
#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/importers/movingai.hpp"
#include "wildkeep/importers/tiled.hpp"
#include "wildkeep/importers/ultima.hpp"

namespace wildkeep::cli {

namespace {

/// A report that has a file of its own is printed too if it has no more than `most_shown` entries.
int write_and_report(const importers::Import& imported, const ImportOptions& options, std::size_t most_shown = 0) {
    const auto print_report = [&](std::FILE* stream) {
        for (const document::Diagnostic& diagnostic : imported.report) {
            fmt::print(stream, "{}\n", document::describe(diagnostic));
        }
    };
    if (document::has_errors(imported.report)) {
        print_report(stderr);
        return exit_failure;
    }
    const std::filesystem::path& folder = options.into.empty() ? options.out : options.into;
    const Result<std::filesystem::path> backup =
        options.force ? importers::back_up_what_changes(imported, folder) : std::filesystem::path{};
    if (!backup) {
        fmt::print(stderr, "error: {}\n", backup.error().message);
        return exit_failure;
    }
    const Result<> written = options.into.empty()
                                 ? importers::write_world(imported.files, folder, options.force, imported.kept)
                                 : importers::add_to_world(imported.files, folder);
    if (!written) {
        fmt::print(stderr, "error: {}\n", written.error().message);
        return exit_failure;
    }
    if (imported.files.contains(imported.report_name)) {
        if (imported.report.size() <= most_shown) {
            print_report(stdout);
        }
        for (const std::string& note : imported.notes) {
            fmt::print("{}\n", plain_text(note));
        }
        fmt::print("{} repairs and omissions are listed, with file and line, in {}\n", imported.report.size(),
                   plain_text((folder / imported.report_name).string()));
    } else {
        print_report(stdout);
    }
    if (!backup->empty()) {
        fmt::print("The files that were changed or removed are kept in {}\n", plain_text(backup->string()));
    }
    fmt::print("wrote {} files to {}: {}\n", imported.files.size(), plain_text(folder.string()), imported.summary);
    return exit_success;
}

void show_progress(std::string_view stage) {
    fmt::print(stderr, "{}...\n", stage);
}

} // namespace

int run_import_movingai(const ImportOptions& options) {
    return write_and_report(importers::movingai::import_map(options.source, options.encoding), options);
}

int run_import_tiled(const ImportOptions& options) {
    constexpr std::size_t a_screenful = 50;
    if (options.out.empty() && options.into.empty()) {
        fmt::print(stderr, "error: give --out DIR for a new world, or --into WORLD to add to one\n");
        return exit_usage;
    }
    using enum importers::Writing;
    const bool is_adding = !options.into.empty();
    const importers::TiledImportOptions choices{options.sources, is_adding ? options.into : options.out,
                                                is_adding       ? adding
                                                : options.force ? forced
                                                                : fresh,
                                                options.encoding};
    return write_and_report(importers::import_tiled(choices), options, a_screenful);
}

int run_import_uox3(const ImportOptions& options) {
    return write_and_report(importers::import_uox3(options.source, {options.encoding, show_progress}), options);
}

int run_import_modernuo(const ImportOptions& options) {
    const importers::ModernUoOptions choices{.era = options.era, .only = options.only, .templates = options.templates};
    return write_and_report(importers::import_modernuo(options.source, choices, {options.encoding, show_progress}),
                            options);
}

int run_import_moongate(const ImportOptions& options) {
    return write_and_report(importers::import_moongate(options.source, {options.encoding, show_progress}), options);
}

} // namespace wildkeep::cli
