// The one tree that YAML, TOML and JSON all parse into, with the line that each value came from.
#pragma once

#include "wildkeep/document/diagnostic.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::document {

inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_values = 1'000'000;
inline constexpr std::size_t max_aliased_values = 200'000;

struct Node {
    enum class Kind : std::uint8_t { null, boolean, integer, number, string, list, table };

    Kind kind = Kind::null;
    int line = 1;    ///< For a member of a table, its key's.
    std::string key; ///< Of a member of a table.
    /// Of any scalar. YAML's are as written, so `010` and `1.50` keep their zeros. A table that stands for a thing in
    /// another format may name that here, and messages about its values then start with the name.
    std::string text;
    std::int64_t integer = 0;   ///< Of an integer, or 1 for true.
    double number = 0;          ///< Of an integer or a number. It may be infinite or NaN.
    std::vector<Node> children; ///< A list's elements or a table's members, in the file's order. Keys are unique.

    [[nodiscard]] bool is_scalar() const { return kind != Kind::null && kind != Kind::list && kind != Kind::table; }

    /// The member of a table, or null.
    [[nodiscard]] const Node* find(std::string_view name) const;
};

enum class Format : std::uint8_t { yaml, toml, json };

/// By the extension, in any case: .yaml, .yml, .toml or .json.
std::optional<Format> format_of(std::string_view file_name);

/// Decodes `bytes` as decode_text does and parses them. Anchors and merge keys are resolved, and a file with no values
/// is an empty table. Gives nothing after an error that leaves no tree; a duplicate key is an error that leaves one.
std::optional<Node> parse_document(std::string_view bytes, Format format, const Report& report);

/// The same, in the format that the name of the report's file says.
std::optional<Node> parse_document(std::string_view bytes, const Report& report);

/// Reads a file and parses it in the format that its name says.
std::optional<Node> read_document(const std::filesystem::path& file, const Report& report);

/// Unwinds a parser, also from inside a library's callbacks. It never leaves the function that was asked to parse.
class SyntaxError : public std::runtime_error {
public:
    SyntaxError(int line, const std::string& message) : std::runtime_error(message), line_(line) {}

    [[nodiscard]] int line() const { return line_; }

private:
    int line_;
};

} // namespace wildkeep::document
