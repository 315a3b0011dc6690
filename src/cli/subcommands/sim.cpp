#include "wildkeep/cli/load_content.hpp"
#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <cmath>

namespace wildkeep::cli {

namespace {

void print_world_json(const World& world, const std::string& hash) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ticks", tick_number(world.now())).field("state_hash", hash);
    json.field("npcs", world.entities.count<Npc>()).key("regions").begin_array();
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        const RegionState& state = world.tables.regions.at(region.id);
        json.begin_object().field("id", region.id.text()).field("live", state.live).field("max", region.max);
        json.field("off", state.off).end_object();
    }
    json.end_array().end_object();
    fmt::print("{}\n", text);
}

void print_world_table(const World& world, const std::string& hash) {
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        const RegionState& state = world.tables.regions.at(region.id);
        fmt::print("{:<32} {:>6} of {}{}\n", region.id, state.live, region.max, state.off ? ", off" : "");
    }
    fmt::print("{} NPCs after {} ticks; state hash {}\n", world.entities.count<Npc>(), tick_number(world.now()), hash);
}

} // namespace

Result<int> run_sim(const SimOptions& options) {
    const std::shared_ptr<const Catalog> catalog = load_or_report(options.content);
    if (!catalog) {
        return exit_failure;
    }
    InlineExecutor executor;
    const std::unique_ptr<Store> store = TRY(sqlite::open_in_memory());
    const std::unique_ptr<Host> host = TRY(Host::start({.seed = options.seed}, catalog, *store, executor));

    const Tick end = tick_at(std::llround(options.minutes * 60 * ticks_per_second));
    while (host->now() < end) {
        host->tick();
    }
    const World& world = host->world();
    (options.json ? print_world_json : print_world_table)(world, fmt::format("{:016x}", state_hash(world)));
    return exit_success;
}

} // namespace wildkeep::cli
