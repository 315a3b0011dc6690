// Turns a catalog's Lua files into the Scripts that the simulation calls. docs/scripting.md is their reference.
#pragma once

#include "wildkeep/sim/scripts.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace wildkeep::script {

struct Problem {
    std::string file;
    int line = 1;
    std::string message;
    std::vector<std::string> traceback; ///< Of a call that failed, the innermost function first.
    bool over_budget = false;
};

struct Compiled {
    std::shared_ptr<Scripts> scripts; ///< Serves one world. Null if there is an error.
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
};

/// Runs the top level of each file, which cannot reach a world, so any thread may call this.
Compiled compile(const Catalog& catalog, std::span<const std::string> built_in_commands);

/// All that the server adds to Lua, as in "world.spawn", "Entity:say", "Entity.name" and "Script.on_think".
std::vector<std::string> api_names();

} // namespace wildkeep::script
