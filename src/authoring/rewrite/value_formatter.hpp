// Text for values that a file does not hold yet.
#pragma once

#include "authoring/rewrite/scanner.hpp"

namespace wildkeep::authoring {

inline constexpr std::size_t widest_line = 120;

class ValueFormatter {
public:
    explicit ValueFormatter(const Formatting& formatting) : formatting_(formatting) {}

    /// With the quotes of `like`, the text of another scalar, if they can hold it.
    [[nodiscard]] std::string scalar(const Node& node, bool in_flow, std::string_view like = "") const;

    [[nodiscard]] std::string key(std::string_view name, std::string_view like = "") const;

    /// A key and what parts it from its value.
    [[nodiscard]] std::string head(std::string_view name, std::string_view like = "") const;

    [[nodiscard]] std::string on_one_line(const Node& node) const;

    /// In brackets, over several lines if it is long and the format allows. It starts at `column`, on a line that
    /// starts with `margin`.
    [[nodiscard]] std::string bracketed(const Node& node, std::string_view margin, std::size_t column) const;

    /// Entries that are text already, one to a line.
    [[nodiscard]] std::string spread(bool is_table, std::span<const std::string> entries,
                                     std::string_view margin) const;

    /// All that follows the colon or the dash of a YAML entry that starts at `column`. `like` is a neighbour's shape.
    [[nodiscard]] std::string yaml_tail(const Node& node, std::size_t column, bool of_key,
                                        std::optional<Piece::Shape> like = {}) const;

    /// The entries of a YAML block, each line indented, with no line feed after the last.
    [[nodiscard]] std::string yaml_block(const Node& node, std::size_t column) const;

    /// A header and lines indented by `step` past `column`. Empty for text that cannot be written so.
    [[nodiscard]] static std::string yaml_text(std::string_view text, bool folded, std::size_t column,
                                               std::size_t step);

    [[nodiscard]] std::string deeper(std::string_view margin) const;

private:
    [[nodiscard]] bool wants_block(const Node& node, std::size_t column) const;

    Formatting formatting_;
};

} // namespace wildkeep::authoring
