// The flags of `loot` and `balance` that say whose loot or fight it is.
#include "cli/flags/flags.hpp"

#include "wildkeep/core/text.hpp"

#include <cmath>

namespace wildkeep::cli {

namespace {

constexpr std::int32_t highest_level = 1'000'000;

auto count_parser(std::int32_t min, std::int32_t max) {
    return [=](std::string_view text) -> Result<std::int32_t> {
        const std::optional<std::int64_t> count = parse_integer(text);
        if (!count || *count < min || *count > max) {
            return fail(Code::bad_request, "\"{}\" is not a whole number from {} to {}", text, min, max);
        }
        return static_cast<std::int32_t>(*count);
    };
}

Result<Scale> parse_loot_multiplier(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    if (!number || (*number != 0 && (*number < 0.001 || *number > 100))) {
        return fail(Code::bad_request, "\"{}\" is not 0 or a number from 0.001 to 100", text);
    }
    return static_cast<Scale>(std::lround(*number * unit_scale));
}

/// One value each time that it is given, or several joined by commas.
CLI::Option* as_list(CLI::Option* option, const std::string& kind) {
    return option->type_name(kind)->delimiter(',')->allow_extra_args(false)->take_all();
}

} // namespace

void add_loot_context_flags(CLI::App& command, LootOptions& options) {
    add_parsed(command, "--level", options.level, count_parser(0, highest_level),
               "The source's level; a mobile is then scaled as a spawner's would be")
        ->type_name("N");
    command.add_option("--tier", options.tier, "The source's threat tier")->type_name("ID");
    command.add_option("--archetype", options.archetype, "The source's archetype")->type_name("ID");
    as_list(command.add_option("--tag", options.tags, "More tags for the source"), "TAG,...");
    add_parsed(command, "--multiplier", options.multiplier, parse_loot_multiplier, "A further quantity multiplier")
        ->type_name("X");
}

void add_balance_flags(CLI::App& command, BalanceOptions& options) {
    command.add_option("mobile", options.mobiles, "Mobiles to scale and fight (default: those that are scaled)")
        ->type_name("ID")
        ->take_all();
    const auto store_levels = [&options](const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            const Result<std::int32_t> level = count_parser(0, highest_level)(word);
            if (!level) {
                throw CLI::ValidationError{"--level", level.error().message};
            }
            options.levels.push_back(*level);
        }
    };
    as_list(command.add_option_function<std::vector<std::string>>("--level", store_levels, "Area levels"), "N,...");
    as_list(command.add_option("--tier", options.tiers, "Threat tiers, or all"), "ID,...");
    as_list(command.add_option("--archetype", options.archetypes, "Archetypes, or all"), "ID,...");
    as_list(command.add_option("--gear", options.gear, "Items that each player wears"), "ID,...");
    as_list(command.add_option("--class", options.classes, "The players' classes, dealt out in turn"), "ID,...");
    add_parsed(command, "--player-level", options.player_level, count_parser(1, highest_level),
               "The players' level (default: that of a new character)")
        ->type_name("N");
    as_list(command.add_option("--effect", options.effects, "Effects that each player starts with"), "ID,...");
    add_parsed(command, "--players", options.players, count_parser(1, 20),
               "How many fight together (default: one for each class)")
        ->type_name("N");
    add_parsed(command, "--fights", options.fights, count_parser(0, 100'000),
               fmt::format("How many fights for each row; 0 for none (default: {})", options.fights))
        ->type_name("N");
}

} // namespace wildkeep::cli
