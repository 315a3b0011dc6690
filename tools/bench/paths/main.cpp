// bench-paths: times the daemon's pathfinder and Boost.Graph on the same problems, and checks that they agree.
#include "boost_peer.hpp"
#include "courses.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/grid/path.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>

namespace wildkeep::bench {

namespace {

/// A side that is quicker than this goes through the problems again, so that its time is not mostly noise.
constexpr double least_seconds = 0.3;

struct Options {
    std::optional<std::filesystem::path> folder;
    std::size_t problems = 100;
    bool json = false;
};

struct Timing {
    double microseconds = 0; ///< For a problem.
    std::vector<std::optional<double>> costs;
};

struct Row {
    const Course* course = nullptr;
    double wildkeep_us = 0;
    double boost_us = 0;

    [[nodiscard]] std::string_view costs() const { return course->mixed_costs ? "mixed" : "uniform"; }
};

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

template <typename Solve>
Timing time_solver(const Course& course, const Solve& solve) {
    Timing timing;
    std::size_t solved = 0;
    const double began = cpu_seconds();
    do {
        timing.costs.clear();
        for (const importers::movingai::Problem& problem : course.problems) {
            timing.costs.push_back(solve(problem.from, problem.to));
        }
        solved += course.problems.size();
    } while (cpu_seconds() - began < least_seconds);
    timing.microseconds = (cpu_seconds() - began) * 1e6 / static_cast<double>(solved);
    return timing;
}

/// On a new grid, so that what the search builds as it first reads the map is in its time.
Timing time_wildkeep(const Course& course) {
    const Grid grid{course.grid->plan()};
    PathSearch search;
    return time_solver(course, [&](CellPos from, CellPos to) {
        std::int64_t budget = std::numeric_limits<std::int64_t>::max();
        search.start({.from = from, .to = to});
        const bool found = search.resume({.grid = &grid}, budget) == PathStatus::found;
        return found ? std::optional{search.path().cost} : std::nullopt;
    });
}

Timing time_boost(const Course& course) {
    BoostPeer peer{*course.grid};
    return time_solver(course, [&](CellPos from, CellPos to) { return peer.solve(from, to); });
}

/// Prints each problem on which they do not.
bool agree(const Course& course, const Timing& ours, const Timing& theirs) {
    const auto text = [](std::optional<double> cost) { return cost ? fmt::to_string(*cost) : "no path"; };
    bool all = true;
    for (std::size_t index = 0; index < course.problems.size(); ++index) {
        const std::optional<double> our = ours.costs[index];
        const std::optional<double> their = theirs.costs[index];
        if (our && their ? std::abs(*our - *their) > *their * 1e-9 : our != their) {
            const importers::movingai::Problem& problem = course.problems[index];
            fmt::print(stderr, "bench-paths: {}{}, ({}, {}) to ({}, {}): Wildkeep gives {} and Boost.Graph {}\n",
                       course.name, course.mixed_costs ? " with mixed costs" : "", problem.from.x, problem.from.y,
                       problem.to.x, problem.to.y, text(our), text(their));
            all = false;
        }
    }
    return all;
}

void print_json(std::span<const Row> rows) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("maps").begin_array();
    for (const Row& row : rows) {
        json.begin_object().field("map", row.course->name).field("costs", row.costs());
        json.field("problems", std::ssize(row.course->problems)).field("wildkeep_us", row.wildkeep_us);
        json.field("boost_us", row.boost_us).field("ratio", row.boost_us / row.wildkeep_us).end_object();
    }
    json.end_array().end_object();
    fmt::print("{}\n", text);
}

void print_table(std::span<const Row> rows) {
    fmt::print("{:<20} {:<8} {:>8} {:>12} {:>12} {:>8}\n", "map", "costs", "problems", "Wildkeep us", "Boost us",
               "ratio");
    for (const Row& row : rows) {
        fmt::print("{:<20} {:<8} {:>8} {:>12.1f} {:>12.1f} {:>8.1f}\n", row.course->name, row.costs(),
                   row.course->problems.size(), row.wildkeep_us, row.boost_us, row.boost_us / row.wildkeep_us);
    }
}

std::vector<Course> uniform_courses(const Options& options) {
    if (!options.folder) {
        return {generated_course(options.problems)};
    }
    document::Diagnostics diagnostics;
    std::vector<Course> courses = read_courses(*options.folder, options.problems, diagnostics);
    for (const document::Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", document::describe(diagnostic));
    }
    if (document::has_errors(diagnostics)) {
        throw std::runtime_error{"nothing was timed, because of the errors above"};
    }
    if (courses.empty()) {
        throw std::runtime_error{fmt::format("{} has no X.map with an X.map.scen", options.folder->string())};
    }
    return courses;
}

int run(const Options& options) {

    std::vector<Course> courses = uniform_courses(options);
    const auto named = std::ranges::find(courses, "den520d", &Course::name);
    courses.push_back(with_mixed_costs(named != courses.end() ? *named : courses.front()));

    std::vector<Row> rows;
    bool agreed = true;
    for (const Course& course : courses) {
        const Timing ours = time_wildkeep(course);
        const Timing theirs = time_boost(course);
        // Timing ours on both sides of the peer's much longer run evens out a drift in the machine's speed.
        const Timing ours_again = time_wildkeep(course);
        agreed = agree(course, ours, theirs) && agreed;
        rows.push_back({&course, (ours.microseconds + ours_again.microseconds) / 2, theirs.microseconds});
    }
    options.json ? print_json(rows) : print_table(rows);
    return agreed ? 0 : 1;
}

} // namespace

} // namespace wildkeep::bench

int main(int count, char** arguments) try {
    wildkeep::bench::Options options;
    CLI::App program{"Times Wildkeep and Boost.Graph, and exits with 1 if they disagree on a cost", "bench-paths"};
    program.add_option("DIR", options.folder, "Has Moving AI's X.map and X.map.scen (default: a small generated map)");
    program.add_option("--problems", options.problems, "The most for each map, evenly spaced (default: 100)")
        ->check(CLI::Range(1, 1'000'000));
    program.add_flag("--json", options.json, "Print JSON instead of a table");
    try {
        program.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    return wildkeep::bench::run(options);
} catch (const std::exception& error) {
    fmt::print(stderr, "bench-paths: {}\n", error.what());
    return 1;
}
