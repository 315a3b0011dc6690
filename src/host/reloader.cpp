#include "host/reloader.hpp"

#include "host/log.hpp"
#include "host/off_tick.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

constexpr std::size_t most_diagnostics_shown = 100;

/// One to a line, errors first.
std::string list_diagnostics(std::vector<content::Diagnostic> diagnostics) {
    std::ranges::stable_sort(diagnostics, {}, &content::Diagnostic::severity);
    std::string lines;
    for (std::size_t i = 0; i < std::min(diagnostics.size(), most_diagnostics_shown); ++i) {
        lines += "\n" + content::describe(diagnostics[i]);
    }
    if (diagnostics.size() > most_diagnostics_shown) {
        lines += fmt::format("\n... and {} more, which are in the log.", diagnostics.size() - most_diagnostics_shown);
    }
    return lines;
}

} // namespace

void Reloader::reload(Answer answer) {
    waiting_.push_back(std::move(answer));
    if (loading_.empty()) {
        load();
    }
}

void Reloader::load() {
    loading_ = std::exchange(waiting_, {});
    if (!services_.options.load_content) {
        finish(fail(Code::unavailable, "This server has no content to load again."));
        return;
    }
    off_tick(
        services_.workers, Lane::content, [read = services_.options.load_content] { return with_scripts(read()); },
        [this](const ScriptedContent& loaded) { on_loaded(loaded); });
}

void Reloader::on_loaded(const ScriptedContent& loaded) {
    for (const content::Diagnostic& diagnostic : loaded.diagnostics) {
        write_log(diagnostic.severity == content::Severity::error ? Severity::error : Severity::warning,
                  content::describe(diagnostic));
    }
    const std::string diagnostics = list_diagnostics(loaded.diagnostics);
    if (!loaded.catalog) {
        log(Severity::error, "The reload failed, and the old content stays live");
        finish(fail(Code::bad_request, "The content has errors, so nothing was changed.{}", diagnostics));
        return;
    }
    services_.inputs.submit_first(
        order::UseCatalog{loaded.catalog, loaded.scripts}, [this, diagnostics](const Outcome& outcome) {
            if (!outcome) {
                log(Severity::error, "The reload failed: {}", outcome.error().message);
                finish(std::unexpected{outcome.error()});
                return;
            }
            log(Severity::info, "Reloaded the content");
            const std::string dormant = describe_dormant(services_.world);
            const std::string text = fmt::format("Reloaded: the new content is live.{}{}{}",
                                                 dormant.empty() ? "" : "\nKept dormant: ", dormant, diagnostics);
            services_.saver.after_commit(services_.world.now(), [this, text] { finish(text); });
        });
}

void Reloader::finish(const Result<std::string>& result) {
    for (Answer& answer : std::exchange(loading_, {})) {
        answer(result);
    }
    if (loading_.empty() && !waiting_.empty()) {
        load();
    }
}

} // namespace wildkeep::host
