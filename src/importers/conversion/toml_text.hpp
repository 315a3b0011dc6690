// TOML laid out as a person would write it.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep::importers {

/// `key = [...]` of values that are TOML already: on one line if they fit, else on several.
std::string toml_list(std::string_view key, const std::vector<std::string>& values);

std::vector<std::string> each_quoted(const std::vector<std::string>& texts);

/// Dice that roll from `low` to `high` evenly.
std::string toml_dice(std::int64_t low, std::int64_t high);

/// "3" or "1-3", without the quotes.
std::string range_text(std::int64_t low, std::int64_t high);

/// One of an NPC list's entries.
struct ListEntry {
    std::string id;
    bool is_list = false;
    std::int64_t weight = 1;
};

std::string npc_list_toml(std::string_view id, const std::vector<ListEntry>& entries);

/// The most that a region's `max` and `call` may be.
inline constexpr std::int64_t max_population = 100'000;

struct RegionDraft {
    std::string id;
    std::string name;
    std::vector<std::string> mobiles;
    std::vector<std::string> lists;
    std::vector<std::string> items;
    std::int64_t max = 0;
    std::int64_t call = 1;
    double min_minutes = 0;
    double max_minutes = 0;
    Rect area;
    std::vector<Rect> exclude;
    bool only_outside = false;
    std::optional<std::int64_t> pref_z;
    std::optional<std::int64_t> z;
};

/// A height below 0 is written as a comment, as it would be under the flat ground.
std::string region_toml(const RegionDraft& region);

} // namespace wildkeep::importers
