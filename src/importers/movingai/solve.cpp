// Solves a benchmark's problems with the daemon's pathfinder.
#include "wildkeep/importers/movingai.hpp"

#include "wildkeep/grid/path.hpp"

#include <cmath>

namespace wildkeep::importers::movingai {

namespace {

/// The files round their lengths to as few as six digits.
constexpr double tolerance = 0.01;

Result<double> best_length(const Ground& ground, const Problem& problem, PathSearch& search) {
    // A creature may step off a blocked cell, but the benchmark's walker may not start on one.
    for (const CellPos end : {problem.from, problem.to}) {
        if (!can_stand(ground, {}, end)) {
            return fail(Code::unreachable, "({}, {}) is not passable", end.x, end.y);
        }
    }
    search.start({.from = problem.from, .to = problem.to});
    std::int64_t budget = std::numeric_limits<std::int64_t>::max();
    switch (search.resume(ground, budget)) {
    case PathStatus::found:
        return search.path().cost;
    case PathStatus::unreachable:
        return fail(Code::unreachable, "they are not connected");
    default:
        return fail(Code::unreachable, "the search reached its limit of {} units of work", max_search_work);
    }
}

} // namespace

std::vector<std::optional<double>> solve(const Grid& grid, std::span<const Problem> problems,
                                         const document::Report& report) {
    std::vector<std::optional<double>> lengths;
    PathSearch search;
    for (const Problem& problem : problems) {
        const Result<double> length = best_length({.grid = &grid}, problem, search);
        lengths.push_back(length ? std::optional{*length} : std::nullopt);
        if (!length) {
            report.error(problem.line, "no path from ({}, {}) to ({}, {}): {}", problem.from.x, problem.from.y,
                         problem.to.x, problem.to.y, length.error().message);
        } else if (std::abs(*length - problem.optimal_length) > tolerance) {
            report.warning(problem.line, "the best path is {:.4f} long, but the file says {}", *length,
                           problem.optimal_length);
        }
    }
    return lengths;
}

} // namespace wildkeep::importers::movingai
