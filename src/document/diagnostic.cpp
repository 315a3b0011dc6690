#include "wildkeep/document/diagnostic.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <tuple>

namespace wildkeep::document {

std::string describe(const Diagnostic& diagnostic) {
    const std::string_view severity = diagnostic.severity == Severity::error ? "error" : "warning";
    return plain_text(fmt::format("{}:{}: {}: {}", diagnostic.file, diagnostic.line, severity, diagnostic.message));
}

std::string describe_all(std::span<const Diagnostic> diagnostics) {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines += (lines.empty() ? "" : "\n") + describe(diagnostic);
    }
    return lines;
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& one) { return one.severity == Severity::error; });
}

void sort_diagnostics(Diagnostics& diagnostics) {
    std::ranges::sort(diagnostics, [](const Diagnostic& left, const Diagnostic& right) {
        return std::tie(left.file, left.line, left.severity, left.message) <
               std::tie(right.file, right.line, right.severity, right.message);
    });
    diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end()), diagnostics.end());
}

void Report::add(Severity severity, int line, std::string message) const {
    out_->push_back({.severity = severity, .file = file_, .line = std::max(line, 1), .message = std::move(message)});
}

} // namespace wildkeep::document
