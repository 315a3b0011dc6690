#include "courses.hpp"

#include "wildkeep/core/random.hpp"
#include "wildkeep/grid/ground.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace wildkeep::bench {

namespace {

namespace fs = std::filesystem;
namespace movingai = importers::movingai;

constexpr Cell wall{0};
constexpr Cell plain{1};

/// The terrains after `wall`.
constexpr std::array ground_costs{1000, 1500, 2000, 3000, 5000};
constexpr std::int32_t side_of_one_cost = 4;

GridPlan walled_plan(const Rect& bounds) {
    GridPlan plan{.bounds = bounds, .terrains = {{.movement = Movement::none}}, .fill = wall};
    for (const std::int32_t cost : ground_costs) {
        plan.terrains.push_back({.cost = cost});
    }
    return plan;
}

/// The middle one of each of `most` equal stretches, since the files go from short problems to long.
std::vector<movingai::Problem> evenly_spaced(const std::vector<movingai::Problem>& problems, std::size_t most) {
    const std::size_t count = std::min(most, problems.size());
    std::vector<movingai::Problem> chosen;
    chosen.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        chosen.push_back(problems[(2 * index + 1) * problems.size() / (2 * count)]);
    }
    return chosen;
}

std::optional<Course> read_course(const fs::path& map_file, const fs::path& problem_file, std::size_t most_problems,
                                  document::Diagnostics& diagnostics) {
    const document::Report map_report{map_file.string(), diagnostics};
    const document::Report problem_report{problem_file.string(), diagnostics};
    const std::optional<movingai::Map> map = movingai::read_map(map_file, map_report);
    const auto problems = map ? movingai::read_problems(problem_file, *map, problem_report) : std::nullopt;
    const std::shared_ptr<const Grid> grid = problems ? movingai::load_grid(*map, map_report) : nullptr;
    if (!grid) {
        return std::nullopt;
    }
    if (problems->empty()) {
        problem_report.error(1, "there is no problem to time");
    }
    for (const movingai::Problem& problem : *problems) {
        for (const CellPos end : {problem.from, problem.to}) {
            if (!can_stand({.grid = grid.get()}, {}, end)) {
                problem_report.error(problem.line, "({}, {}) is not passable", end.x, end.y);
            }
        }
    }
    return Course{.name = map_file.stem().string(), .grid = grid, .problems = evenly_spaced(*problems, most_problems)};
}

} // namespace

std::vector<Course> read_courses(const fs::path& folder, std::size_t most_problems,
                                 document::Diagnostics& diagnostics) {
    std::map<fs::path, fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator{folder}) {
        if (file.extension() != ".map" && file.extension() != ".scen") {
            continue;
        }
        if (const auto [entry, is_new] = files.emplace(file.filename(), file); !is_new) {
            document::Report{file.string(), diagnostics}.error(1, "{} has the same name", entry->second.string());
        }
    }
    std::vector<Course> courses;
    for (const auto& [name, file] : files) {
        if (name.extension() != ".map") {
            continue;
        }
        auto problems = files.find(name.string() + ".scen");
        if (problems == files.end()) {
            problems = files.find(name.stem().string() + ".scen");
        }
        if (problems == files.end()) {
            document::Report{file.string(), diagnostics}.warning(1, "left out, as there is no {}.scen", name.string());
        } else if (std::optional<Course> course = read_course(file, problems->second, most_problems, diagnostics)) {
            courses.push_back(std::move(*course));
        }
    }
    return courses;
}

Course generated_course(std::size_t problems) {
    constexpr std::int32_t last = 127;
    constexpr int walls = 60;
    Random random{1};
    const auto any_cell = [&] { return CellPos{random.between(0, last), random.between(0, last)}; };
    GridPlan plan = walled_plan({0, 0, last, last});
    plan.fill = plain;
    for (int count = 0; count < walls; ++count) {
        const CellPos corner = any_cell();
        const CellPos size = count % 2 == 0 ? CellPos{random.between(4, 24), 1} : CellPos{1, random.between(4, 24)};
        const Rect area{corner.x, corner.y, std::min(corner.x + size.x, last), std::min(corner.y + size.y, last)};
        plan.patches.push_back({.area = area, .cells = {wall}});
    }
    Course course{.name = "generated", .grid = std::make_shared<Grid>(std::move(plan))};
    while (course.problems.size() < problems) {
        const movingai::Problem problem{.from = any_cell(), .to = any_cell()};
        if (course.grid->at(problem.from) == plain && course.grid->at(problem.to) == plain) {
            course.problems.push_back(problem);
        }
    }
    return course;
}

Course with_mixed_costs(const Course& course) {
    const Rect& bounds = course.grid->bounds();
    Patch patch{.area = bounds};
    for (std::int32_t y = 0; y <= bounds.y2; ++y) {
        for (std::int32_t x = 0; x <= bounds.x2; ++x) {
            const std::int64_t square = std::int64_t{y / side_of_one_cost} * bounds.width() + x / side_of_one_cost;
            const Cell cell{static_cast<TerrainIndex>(plain.terrain + mix_bits(square) % ground_costs.size())};
            patch.cells.push_back(can_stand({.grid = course.grid.get()}, {}, {x, y}) ? cell : wall);
        }
    }
    GridPlan plan = walled_plan(bounds);
    plan.patches.push_back(std::move(patch));
    return {course.name, true, std::make_shared<Grid>(std::move(plan)), course.problems};
}

} // namespace wildkeep::bench
