// What is wrong with a file, and where.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace wildkeep::document {

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string file; ///< Relative to the world's folder.
    int line = 1;     ///< From 1.
    std::string message;

    friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// "file:line: error: message", safe to print on a terminal.
std::string describe(const Diagnostic& diagnostic);

/// One to a line, with no line break after the last.
std::string describe_all(std::span<const Diagnostic> diagnostics);

bool has_errors(std::span<const Diagnostic> diagnostics);

/// Orders by file, then line, and keeps one of any that are the same.
void sort_diagnostics(Diagnostics& diagnostics);

/// Adds one file's diagnostics to a list, which must outlive it.
class Report {
public:
    Report(std::string file, Diagnostics& out) : file_(std::move(file)), out_(&out) {}

    [[nodiscard]] const std::string& file() const { return file_; }

    void add(Severity severity, int line, std::string message) const;

    template <typename... Args>
    void error(int line, fmt::format_string<Args...> format, Args&&... args) const {
        add(Severity::error, line, fmt::format(format, std::forward<Args>(args)...));
    }

    template <typename... Args>
    void warning(int line, fmt::format_string<Args...> format, Args&&... args) const {
        add(Severity::warning, line, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    std::string file_;
    Diagnostics* out_;
};

} // namespace wildkeep::document
