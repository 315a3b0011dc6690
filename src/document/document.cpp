#include "wildkeep/document/document.hpp"

#include "document/tree_builder.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>

namespace wildkeep::document {

namespace {

std::string_view line_of(std::string_view text, int line) {
    for (; line > 1 && text.contains('\n'); --line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    return text.substr(0, text.find('\n'));
}

/// Whether a value on the line is written like `= 1,5`.
bool has_decimal_comma(std::string_view line) {
    constexpr std::string_view digits = "0123456789";
    for (std::size_t comma = line.find(',', 1); comma != std::string_view::npos; comma = line.find(',', comma + 1)) {
        if (comma + 1 < line.size() && digits.contains(line[comma - 1]) && digits.contains(line[comma + 1])) {
            const std::size_t before = line.find_last_not_of("0123456789- ", comma - 1);
            if (before != std::string_view::npos && (line[before] == '=' || line[before] == ':')) {
                return true;
            }
        }
    }
    return false;
}

/// The libraries say what they expected. This says what a person probably did.
std::string_view likely_cause(std::string_view line, Format format) {
    if (line.starts_with("<<<<<<<") || line.starts_with("=======")) {
        return "; this looks like an unresolved merge conflict";
    }
    if (line.starts_with("```")) {
        return "; take out the Markdown code fence";
    }
    if (has_decimal_comma(line)) {
        return "; write numbers with a decimal point and no comma";
    }
    if (line.contains("\u201c") || line.contains("\u201d")) {
        return "; use straight quotes, not curly ones";
    }
    if (format != Format::toml && line.contains("\u00a0")) {
        return "; the line holds a no-break space";
    }
    if (format == Format::yaml && line.substr(0, line.find_first_not_of(" \t")).contains('\t')) {
        return "; indent YAML with spaces, not tabs";
    }
    return {};
}

std::optional<Format> format_or_report(std::string_view file_name, const Report& report) {
    const std::optional<Format> format = format_of(file_name);
    if (!format) {
        report.error(1, "the file's name must end in .toml, .yaml, .yml or .json");
    }
    return format;
}

} // namespace

const Node* Node::find(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Node::key);
    return kind == Kind::table && found != children.end() ? &*found : nullptr;
}

std::optional<Format> format_of(std::string_view file_name) {
    const std::string name = lower_case(file_name);
    if (name.ends_with(".yaml") || name.ends_with(".yml")) {
        return Format::yaml;
    }
    if (name.ends_with(".toml")) {
        return Format::toml;
    }
    if (name.ends_with(".json")) {
        return Format::json;
    }
    return std::nullopt;
}

std::optional<Node> parse_document(std::string_view bytes, Format format, const Report& report) {
    if (bytes.size() > max_file_size) {
        report.error(1, "the file is larger than the limit of {} MiB", max_file_size / mebibyte);
        return std::nullopt;
    }
    const std::optional<std::string> text = decode_text(bytes, report);
    if (!text) {
        return std::nullopt;
    }
    try {
        const auto parse = format == Format::yaml ? parse_yaml : format == Format::toml ? parse_toml : parse_json;
        Node root = trimmed(*text).empty() ? Node{} : parse(*text, report);
        if (root.kind == Node::Kind::null) {
            root = {.kind = Node::Kind::table};
        }
        return root;
    } catch (const SyntaxError& error) {
        const auto last_line = static_cast<int>(std::ranges::count(*text, '\n')) + (text->ends_with('\n') ? 0 : 1);
        const int line = std::min(error.line(), last_line);
        std::string_view cause = likely_cause(line_of(*text, line), format);
        if (cause.empty() && format == Format::yaml && line > 1 && line_of(*text, line - 1).contains(":\u00a0")) {
            cause = "; the line before has a no-break space after its colon";
        }
        report.error(line, "{}{}", error.what(), cause);
        return std::nullopt;
    }
}

std::optional<Node> parse_document(std::string_view bytes, const Report& report) {
    const std::optional<Format> format = format_or_report(report.file(), report);
    return format ? parse_document(bytes, *format, report) : std::nullopt;
}

std::optional<Node> read_document(const std::filesystem::path& file, const Report& report) {
    const std::optional<std::string> bytes = read_file(file, report);
    const std::optional<Format> format = bytes ? format_or_report(file.string(), report) : std::nullopt;
    return format ? parse_document(*bytes, *format, report) : std::nullopt;
}

} // namespace wildkeep::document
