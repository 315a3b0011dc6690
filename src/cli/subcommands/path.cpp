// `wildkeep path`: the daemon's pathfinder on Moving AI problems.
#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/importers/movingai.hpp"

#include <chrono>

namespace wildkeep::cli {

namespace {

namespace movingai = importers::movingai;

using Lengths = std::vector<std::optional<double>>;

void print_json(const Lengths& lengths, double seconds) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("lengths").begin_array();
    for (const std::optional<double>& length : lengths) {
        if (length) {
            json.value(*length);
        } else {
            json.raw("null");
        }
    }
    json.end_array().field("search_seconds", seconds).end_object();
    fmt::print("{}\n", text);
}

void print_table(std::span<const movingai::Problem> problems, const Lengths& lengths, double seconds) {
    const auto place = [](CellPos cell) { return fmt::format("{},{}", cell.x, cell.y); };
    constexpr std::string_view row = "{:>6}  {:>11}  {:>11}  {:>11}\n";
    fmt::print(row, "line", "from", "to", "length");
    std::size_t solved = 0;
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const std::optional<double>& length = lengths[index];
        fmt::print(row, problems[index].line, place(problems[index].from), place(problems[index].to),
                   length ? fmt::format("{:.4f}", *length) : "no path");
        solved += length ? 1 : 0;
    }
    fmt::print("solved {} of {} in {:.3f} s\n", solved, problems.size(), seconds);
}

void solve_and_print(const PathOptions& options, document::Diagnostics& diagnostics) {
    const document::Report map_report{options.map.string(), diagnostics};
    const document::Report scenario_report{options.scenario.string(), diagnostics};
    const std::optional<movingai::Map> map = movingai::read_map(options.map, map_report);
    const auto problems = map ? movingai::read_problems(options.scenario, *map, scenario_report) : std::nullopt;
    const std::shared_ptr<const Grid> grid = problems ? movingai::load_grid(*map, map_report) : nullptr;
    if (!grid) {
        return;
    }
    const auto began = std::chrono::steady_clock::now();
    const Lengths lengths = movingai::solve(*grid, *problems, scenario_report);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    if (options.json) {
        print_json(lengths, taken.count());
    } else {
        print_table(*problems, lengths, taken.count());
    }
}

} // namespace

int run_path(const PathOptions& options) {
    document::Diagnostics diagnostics;
    solve_and_print(options, diagnostics);
    std::fflush(stdout);
    for (const document::Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", document::describe(diagnostic));
    }
    return document::has_errors(diagnostics) ? exit_failure : exit_success;
}

} // namespace wildkeep::cli
