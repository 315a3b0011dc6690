// Staff commands for regions and item spawns.
#include "commands/groups.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

Result<Effect> list_regions(Call& call) {
    const World& world = call.world;
    const std::string filter = lower_case(call.arguments.word(0));
    const bool here_only = filter.empty() && call.caller.character != EntityId::none;
    const auto is_listed = [&](const SpawnRegion& region) {
        if (!here_only) {
            return filter == "all" || lower_case(region.id.text()).contains(filter) ||
                   lower_case(region.name).contains(filter);
        }
        const Place& here = call.character().place;
        const auto holds = [&](const Rect& area) { return area.contains(here.cell().x, here.cell().y); };
        return region.map == here.space && std::ranges::any_of(region.areas, holds);
    };

    std::vector<std::string> lines;
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        if (is_listed(region)) {
            const RegionState& state = world.tables.regions.at(region.id);
            const auto key = region.items.empty() ? PhraseKey<5>{"region_npcs"} : PhraseKey<5>{"region_items"};
            lines.push_back(phrase(*world.catalog, key, region.name, region.id, state.live, region.max,
                                   region_status(world, state)));
        }
    }
    if (lines.empty()) {
        return here_only ? phrase(*world.catalog, "no_region_here") : "No spawn region matches.";
    }
    return join_lines(std::move(lines));
}

std::string spawn_status(const ItemSpawn& spawn, const SpawnState& state) {
    if (state.phase == SpawnState::Phase::respawning) {
        return fmt::format("respawning at tick {}", tick_number(state.respawns_at));
    }
    if (state.phase == SpawnState::Phase::consumed) {
        return "consumed";
    }
    return spawn.once_per_character ? fmt::format("spawned, once per character, taken by {}", state.collectors)
                                    : "spawned";
}

Result<Effect> list_item_spawns(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const std::string filter = lower_case(call.arguments.word(0));
    std::vector<std::string> lines;
    for (const ItemSpawn& spawn : catalog.item_spawns) {
        std::string line =
            fmt::format("{}: {}; {} at {}{}", spawn.id, spawn_status(spawn, call.world.tables.spawns.at(spawn.id)),
                        describe_amount(catalog, {spawn.item, spawn.quantity}), describe_place(spawn.place),
                        spawn.label.empty() ? "" : fmt::format(" ({})", spawn.label));
        if (lower_case(line).contains(filter)) {
            lines.push_back(std::move(line));
        }
    }
    return lines.empty() ? "No item spawn matches." : join_lines(std::move(lines));
}

Result<Effect> list_nodes(Call& call) {
    const std::string filter = lower_case(call.arguments.word(0));
    std::vector<std::string> lines;
    for (const ResourceSite& site : call.world.catalog->resource_nodes) {
        const NodeState& state = call.world.tables.nodes.at(site.id);
        const std::string spent =
            state.regrows_at ? fmt::format("spent until tick {}", tick_number(*state.regrows_at)) : "spent";
        std::string line = fmt::format("{}: {}; {} at {}", site.id, state.depleted ? spent : "ready", site.name,
                                       describe_place(site.place));
        if (lower_case(line).contains(filter)) {
            lines.push_back(std::move(line));
        }
    }
    return lines.empty() ? "No resource node matches." : join_lines(std::move(lines));
}

Result<Effect> reset(Call& call) {
    const ItemSpawn* spawn = TRY(look_up(call.world.catalog->item_spawns, "item spawn", call.arguments.word(0)));
    return order::ResetSpawn{spawn->id, call.caller.name};
}

Result<Effect> list_dormant(Call& call) {
    const std::string dormant = describe_dormant(call.world);
    return dormant.empty() ? "Nothing is dormant." : fmt::format("Dormant: {}.", dormant);
}

} // namespace

void add_spawn_commands(Table& table) {
    table.add({".spawns", "[FILTER]", Role::builder, Needs::nothing,
               "Lists the regions where you stand, those that match, or all.", list_regions});
    table.add({".itemspawns", "[FILTER]", Role::builder, Needs::nothing, "Lists item spawns and their state.",
               list_item_spawns});
    table.add(
        {".nodes", "[FILTER]", Role::builder, Needs::nothing, "Lists resource nodes and their state.", list_nodes});
    table.add({".dormant", "", Role::builder, Needs::nothing, "Lists what is kept for definitions that have gone.",
               list_dormant});
    table.add({".reset", "SPAWN_ID", Role::gm, Needs::nothing, "Puts an item spawn back now, for everyone.", reset});
    table.add({".initial_spawn", "", Role::admin, Needs::nothing, "Fills every region at the next check.",
               [](Call& /*call*/) { return order::FillRegions{}; }});
}

} // namespace wildkeep::commands
