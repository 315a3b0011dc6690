// `wildkeep import`: writes what an importer made, and prints its report.
#include "wildkeep/app/subcommands.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/importers/movingai.hpp"
#include "wildkeep/importers/ultima.hpp"

namespace wildkeep::app {

namespace {

int write_and_report(const importers::Import& imported, const ImportOptions& options) {
    const auto print_report = [&](std::FILE* stream) {
        for (const content::Diagnostic& diagnostic : imported.report) {
            fmt::print(stream, "{}\n", content::describe(diagnostic));
        }
    };
    if (content::has_errors(imported.report)) {
        print_report(stderr);
        return exit_failure;
    }
    if (const Result<> written = importers::write_world(imported.files, options.out, options.force); !written) {
        fmt::print(stderr, "error: {}\n", written.error().message);
        return exit_failure;
    }
    if (imported.files.contains(importers::report_file)) {
        for (const std::string& note : imported.notes) {
            fmt::print("{}\n", plain_text(note));
        }
        fmt::print("{} repairs and omissions are listed, with file and line, in {}\n", imported.report.size(),
                   plain_text((options.out / importers::report_file).string()));
    } else {
        print_report(stdout);
    }
    fmt::print("wrote {} files to {}: {}\n", imported.files.size(), plain_text(options.out.string()), imported.summary);
    return exit_success;
}

void show_progress(std::string_view stage) {
    fmt::print(stderr, "{}...\n", stage);
}

} // namespace

int run_import_movingai(const ImportOptions& options) {
    return write_and_report(importers::movingai::import_map(options.source), options);
}

int run_import_uox3(const ImportOptions& options) {
    return write_and_report(importers::import_uox3(options.source, show_progress), options);
}

int run_import_modernuo(const ImportOptions& options) {
    const importers::ModernUoOptions choices{.era = options.era, .only = options.only, .templates = options.templates};
    return write_and_report(importers::import_modernuo(options.source, choices, show_progress), options);
}

int run_import_moongate(const ImportOptions& options) {
    return write_and_report(importers::import_moongate(options.source, show_progress), options);
}

} // namespace wildkeep::app
