#include "wildkeep/authoring/outline.hpp"

#include "authoring/documents.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::authoring {

Rect outline_of(const Node& table) {
    const auto whole = [](const Node* holder, std::string_view key) {
        const double number = holder != nullptr ? number_of(*holder, key) : 0;
        return static_cast<std::int32_t>(std::clamp<double>(number, -max_coordinate, max_coordinate));
    };
    std::vector<std::string_view> rows = split_lines(text_of(table, "tiles"));
    std::ranges::transform(children_of(table, "tiles"), std::back_inserter(rows),
                           [](const Node& row) -> std::string_view { return row.text; });
    std::int32_t width = whole(&table, "width");
    for (const std::string_view row : rows) {
        const std::size_t cells = count_characters(row.substr(0, row.find('\n')));
        width = std::max(width, static_cast<std::int32_t>(cells));
    }
    const std::int32_t height = std::max(whole(&table, "height"), static_cast<std::int32_t>(rows.size()));
    const std::int32_t x = whole(table.find("origin"), "x");
    const std::int32_t y = whole(table.find("origin"), "y");
    return {x, y, x + width - 1, y + height - 1};
}

} // namespace wildkeep::authoring
