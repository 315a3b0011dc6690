// One line of a drop script: "item, chance[, min-max]", "!table" or "!table, chance[, min-max]".
#pragma once

#include "wildkeep/catalog/loot.hpp"

#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::content {

/// A chance of 100 percent. Percentages are exact to nine decimal places.
inline constexpr std::uint64_t certain = 100'000'000'000;

struct DropEntry {
    std::string_view name;
    bool is_table = false;
    std::optional<std::uint64_t> chance; ///< Out of `certain`. Only a table may go without.
    Range amount;
};

/// Fails with a sentence that names the cause.
std::expected<DropEntry, std::string> parse_drop_entry(std::string_view text);

} // namespace wildkeep::content
