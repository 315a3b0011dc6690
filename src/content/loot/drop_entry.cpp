#include "content/loot/drop_entry.hpp"

#include "content/values.hpp"
#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/text.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

std::vector<std::string_view> split_at_commas(std::string_view text) {
    std::vector<std::string_view> fields;
    while (text.contains(',')) {
        fields.push_back(take_until(text, ","));
    }
    fields.push_back(text);
    return fields;
}

/// "gem, 2,5" is far more likely a chance of 2.5 than five gems at 2 percent: its other comma has a space after it.
bool has_decimal_comma(const std::vector<std::string_view>& fields) {
    const auto is_digits = [](std::string_view text) {
        return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
    };
    if (fields.size() < 3 || !is_digits(trimmed(fields[1])) || fields[1].ends_with(' ') ||
        !is_digits(fields[2].substr(0, fields[2].find_first_of(" %")))) {
        return false;
    }
    const bool reads_as_fraction = fields[1] == "0" || fields[2].starts_with('0');
    return fields.size() > 3 || fields[1].starts_with(' ') || reads_as_fraction;
}

std::expected<std::uint64_t, std::string> parse_chance(std::string_view text) {
    const std::optional<double> percent =
        parse_number(trimmed(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0))));
    if (!percent || *percent < 0 || *percent > 100) {
        return std::unexpected{fmt::format("the chance must be a number from 0 to 100, not {}", in_quotes(text))};
    }
    constexpr std::uint64_t one_percent = certain / 100;
    const auto chance = static_cast<std::uint64_t>(std::llround(*percent * one_percent));
    if (chance == 0 && *percent > 0) {
        return std::unexpected{"the chance is below the limit of 0.000000001 percent"};
    }
    return chance;
}

} // namespace

std::expected<DropEntry, std::string> parse_drop_entry(std::string_view text) {
    const std::vector<std::string_view> fields = split_at_commas(text);
    DropEntry entry{.name = trimmed(fields.front())};
    if (entry.name.starts_with('!')) {
        entry.is_table = true;
        entry.name = trimmed(entry.name.substr(1));
    }
    if (has_decimal_comma(fields)) {
        return std::unexpected{
            fmt::format("this looks like a decimal comma; write {0}.{1} for a chance, or \"{0}, {1}\" "
                        "for a chance and a quantity",
                        trimmed(fields[1]), trimmed(fields[2]))};
    }
    if (entry.name.empty() || fields.size() > 3 || (fields.size() == 1 && !entry.is_table)) {
        return std::unexpected{R"(write "item, chance", "item, chance, min-max" or "!table")"};
    }
    if (fields.size() > 1) {
        entry.chance = TRY(parse_chance(trimmed(fields[1])));
    }
    if (fields.size() > 2) {
        entry.amount = TRY(parse_range(fields[2]));
    }
    return entry;
}

} // namespace wildkeep::content
