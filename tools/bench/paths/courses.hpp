// What the pathfinders are timed on: maps with their problems.
#pragma once

#include "wildkeep/importers/movingai.hpp"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace wildkeep::bench {

struct Course {
    std::string name;
    bool mixed_costs = false;
    std::shared_ptr<const Grid> grid;
    std::vector<importers::movingai::Problem> problems;
};

/// Each X.map at any depth in `folder` that has an X.map.scen or X.scen there too, by name, with at most
/// `most_problems` evenly spaced problems. Whatever is wrong goes to `diagnostics`.
std::vector<Course> read_courses(const std::filesystem::path& folder, std::size_t most_problems,
                                 document::Diagnostics& diagnostics);

/// A small map of scattered walls, always the same.
Course generated_course(std::size_t problems);

/// The same walls and problems, with seeded squares of ground that cost from 1 to 5.
Course with_mixed_costs(const Course& course);

} // namespace wildkeep::bench
