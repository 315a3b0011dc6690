// `wildkeep import`: writes what an importer made, and prints its report.
#include "wildkeep/app/subcommands.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/importers/movingai.hpp"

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
    print_report(stdout);
    fmt::print("wrote {} files to {}: {}\n", imported.files.size(), plain_text(options.out.string()), imported.summary);
    return exit_success;
}

} // namespace

int run_import_movingai(const ImportOptions& options) {
    return write_and_report(importers::movingai::import_map(options.source), options);
}

} // namespace wildkeep::app
