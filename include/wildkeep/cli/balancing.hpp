// The subcommands for tuning a world: `wildkeep loot` and `wildkeep balance`.
#pragma once

#include "wildkeep/core/scale.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::cli {

struct LootOptions {
    std::string name;
    std::filesystem::path content;
    std::int64_t rolls = 10'000;
    std::optional<std::uint64_t> seed;
    bool json = false;

    std::optional<std::int32_t> level;
    std::string tier;
    std::string archetype;
    std::vector<std::string> tags;
    Scale multiplier = unit_scale;
};
int run_loot(const LootOptions& options);

/// An empty list stands for its default.
struct BalanceOptions {
    std::filesystem::path content;
    std::vector<std::string> mobiles;
    std::vector<std::int32_t> levels;
    std::vector<std::string> tiers;
    std::vector<std::string> archetypes;
    std::vector<std::string> gear;
    std::vector<std::string> classes;
    std::optional<std::int32_t> player_level;
    std::vector<std::string> effects;
    std::optional<std::int32_t> players;
    std::int32_t fights = 20;
    std::optional<std::uint64_t> seed;
    bool json = false;
};
int run_balance(const BalanceOptions& options);

} // namespace wildkeep::cli
