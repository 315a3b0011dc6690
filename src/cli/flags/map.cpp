// The flags of `wildkeep map`.
#include "cli/subcommands/map/map.hpp"

#include "cli/flags/flags.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep::cli {

namespace {

Result<std::int32_t> parse_map_number(std::string_view text, std::int32_t least, std::int32_t most) {
    const std::optional<std::int64_t> number = parse_integer(trimmed(text));
    if (!number || *number < least || *number > most) {
        return fail(Code::bad_request, "\"{}\" is not a whole number from {} to {}", text, least, most);
    }
    return static_cast<std::int32_t>(*number);
}

Result<Rect> parse_map_area(std::string_view text) {
    std::vector<std::int32_t> numbers;
    for (const auto part : std::views::split(text, ',')) {
        const std::int32_t number = TRY(parse_map_number({part.begin(), part.end()}, -max_coordinate, max_coordinate));
        numbers.push_back(number);
    }
    if (numbers.size() != 4) {
        return fail(Code::bad_request, "\"{}\" is not two corners, as in -100,-100,99,99", text);
    }
    return Rect{std::min(numbers[0], numbers[2]), std::min(numbers[1], numbers[3]), std::max(numbers[0], numbers[2]),
                std::max(numbers[1], numbers[3])};
}

} // namespace

void add_map_commands(CLI::App& program, Action& chosen) {
    constexpr std::int32_t furthest_level = 16;
    const auto [command, options] =
        add_command<MapOptions>(program, chosen, "map", "Draw part of a map as text or as a PNG", run_map);
    command->add_option("space", options->space, "A map or a building (default: where players start)");
    options->content = daemon::Config{}.content;
    add_path(*command, "--content", "DIR", options->content, "The world's folder (default: content)");
    add_path(*command, "--out", "FILE", options->out, "Write a PNG there, in place of text");
    add_parsed(*command, "--area", options->area, parse_map_area, "Two opposite corners, in cells")
        ->type_name("X1,Y1,X2,Y2");
    const auto level = [](std::string_view text) { return parse_map_number(text, -furthest_level, furthest_level); };
    add_parsed(*command, "--level", options->level, level, "Which level (default: 0)")->type_name("N");
    const auto size = [](std::string_view text) { return parse_map_number(text, 1, largest_map_size); };
    add_parsed(*command, "--size", options->size, size,
               "The longer side, at most (default: 80 characters or 1024 pixels)")
        ->type_name("N");
    command->add_flag("--regions", options->regions, "Outline the spawn regions");
    command->add_flag("--spawns", options->spawns, "Mark item spawns, resource nodes and encounters");
    command->add_flag("--color", options->color, "Colour the text");
}

} // namespace wildkeep::cli
