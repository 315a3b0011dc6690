// `.scripts`: how each script has fared.
#include "commands/groups.hpp"
#include "wildkeep/world/known_abilities.hpp"

namespace wildkeep::commands {

namespace {

Result<Effect> list_script_errors(const Call& call) {
    const World& world = call.world;
    std::vector<std::string> lines;
    std::size_t failing = 0;
    for (const auto& [script, record] : world.script_records) {
        if (record.errors == 0) {
            continue;
        }
        ++failing;
        const std::string state =
            is_set_aside(world, script)
                ? fmt::format("; set aside for {} s more", seconds_to_wait(world, record.set_aside_until))
                : "";
        lines.push_back(
            fmt::format("{}: {} error{}, the last {} s ago{}", script, record.errors, record.errors == 1 ? "" : "s",
                        std::chrono::floor<std::chrono::seconds>(world.now() - record.failed_at).count(), state));
        lines.push_back("  " + record.report);
        for (const std::string& frame : record.traceback) {
            lines.push_back("    " + frame);
        }
    }
    lines.insert(lines.begin(), fmt::format("Scripts: {}, of which {} failed since the server started.",
                                            world.catalog->scripts.size(), failing));
    return join_lines(std::move(lines));
}

} // namespace

void add_script_commands(Table& table) {
    table.add({".scripts", "", Role::builder, Needs::nothing,
               "Lists each script's errors, with the last one's traceback.", list_script_errors});
}

} // namespace wildkeep::commands
