#include "sim/resources/resources.hpp"

#include "sim/actors/actors.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"
#include "sim/wilds/wilds.hpp"

namespace wildkeep::sim {

namespace {

/// The nearest node within reach, one that is ready before any that is spent.
const ResourceNode* nearest_node(const World& world, const Character& character) {
    const ResourceNode* best = nullptr;
    for (const Body* body : world.entities.near(character.place, reach)) {
        const auto* node = Entities::as<ResourceNode>(*body);
        if (node != nullptr && (best == nullptr || (best->spent && !node->spent)) &&
            in_reach(world, character.place, node->place)) {
            best = node;
        }
    }
    return best;
}

/// Null only for a node of the wilderness that a reload has yet to sweep away.
const ResourceSite* definition_of(const World& world, const ResourceNode& node) {
    return node.site ? world.catalog->resource_nodes.find(node.site) : wild_resource(world, node);
}

void schedule_regrowth(World& world, const NodeState& state) {
    if (state.regrows_at) {
        world.timers.schedule(std::max(*state.regrows_at, world.now() + Ticks{1}),
                              {.kind = Timer::Kind::regrow, .site = state.id});
    }
}

void set_spent(World& world, const ResourceSite& site, bool spent) {
    NodeState& state = world.tables.nodes.at(site.id);
    state.depleted = spent;
    state.regrows_at = spent && site.respawn > Ticks{} ? std::optional{world.now() + site.respawn} : std::nullopt;
    schedule_regrowth(world, state);
    world.tables.nodes.save(site.id);
    ResourceNode& node = *world.entities.find<ResourceNode>(state.entity);
    node.spent = spent;
    world.entities.note(node, Change::quantity);
}

/// The yield goes into the pack, and what does not fit onto the ground, reserved like loot.
void reap(World& world, Character& character, const ResourceNode& node, const ResourceSite& site) {
    std::vector<std::string> names;
    std::vector<StackInTransit> overflow;
    for (StackInTransit& loose : roll_stacks(world, site.loot, {Cause::harvest, character.name, site.id})) {
        const Stack& stack = loose.stack;
        names.push_back(describe_stack(*world.catalog, stack));
        const std::int32_t room = room_for(world, character, stack);
        if (room < stack.quantity) {
            overflow.push_back(room > 0 ? take_part(world, loose, stack.quantity - room) : loose);
        }
        if (room > 0) {
            world.events.emplace_back(event::PickedUp{character.id, stack});
            stow(world, character, std::move(loose));
        }
    }
    const bool overflowed = !overflow.empty();
    spread_loot(world, std::move(overflow), character.place, &character);
    node.site ? set_spent(world, site, true) : spend_wild_node(world, node, site.respawn);
    names.empty() ? notify(world, character.id, "harvested_nothing", site.name)
                  : notify(world, character.id, "harvested", fmt::format("{}", fmt::join(names, ", ")));
    if (overflowed) {
        notify(world, character.id, "harvest_overflow");
    }
}

} // namespace

Outcome perform(World& world, Character& character, const action::Harvest& harvest) {
    const ResourceNode* node =
        harvest.target ? world.entities.find<ResourceNode>(*harvest.target) : nearest_node(world, character);
    const ResourceSite* site = node != nullptr ? definition_of(world, *node) : nullptr;
    if (site == nullptr || node->place.space != character.place.space) {
        return refuse(*world.catalog, Code::not_found, "no_node");
    }
    TRY(check_reach(world, character.place, node->place, node->name));
    if (node->spent) {
        return refuse(*world.catalog, Code::not_found, "node_spent", sentence(node->name));
    }
    TRY(check_can_save(world));
    halt(world, character);
    // Asking again does not start the work over.
    Harvesting& work = world.activity.harvests[character.id];
    if (work.node != node->id) {
        work = {node->id, world.now() + site->harvest_time};
    }
    return Done{.text = phrase(*world.catalog, "harvesting", node->name), .takes = work.done_at - world.now()};
}

void finish_harvests(World& world) {
    std::erase_if(world.activity.harvests, [&](const auto& entry) {
        Character& character = *world.entities.find<Character>(entry.first);
        const auto* node = world.entities.find<ResourceNode>(entry.second.node);
        if (node == nullptr || character.velocity != Vec{} || !in_reach(world, character.place, node->place)) {
            return true;
        }
        if (node->spent) {
            notify(world, character.id, "node_spent", sentence(node->name));
            return true;
        }
        if (world.now() < entry.second.done_at || world.saving_paused) {
            return false;
        }
        if (const ResourceSite* site = definition_of(world, *node)) {
            reap(world, character, *node, *site);
        }
        return true;
    });
}

void regrow_node(World& world, ContentId site) {
    if (!world.tables.nodes.contains(site)) {
        return; // It has been renamed since the timer was set.
    }
    const ResourceSite* definition = world.catalog->resource_nodes.find(site);
    const std::optional<Tick> due = world.tables.nodes.at(site).regrows_at;
    if (definition != nullptr && due && *due <= world.now()) {
        set_spent(world, *definition, false);
    }
}

void fit_resource_nodes(World& world) {
    for (const auto& [id, state] : world.tables.nodes) {
        const auto* node = world.entities.find<ResourceNode>(state.entity);
        const ResourceSite* site = world.catalog->resource_nodes.find(id);
        if (node != nullptr && (site == nullptr || site->place != node->place || site->item != node->item ||
                                site->name != node->name || surface_at(world, site->place) != node->z)) {
            world.entities.remove(node->id);
        }
    }
    for (const ResourceSite& site : world.catalog->resource_nodes) {
        NodeState& state = world.tables.nodes[site.id];
        if (!state.id) {
            state = {.id = site.id, .entity = world.new_id<EntityId>()};
            world.tables.nodes.save(site.id);
        }
        if (world.entities.find(state.entity) == nullptr) {
            world.entities.add(ResourceNode{{state.entity, site.place, surface_at(world, site.place)},
                                            site.id,
                                            site.item,
                                            site.name,
                                            state.depleted});
            schedule_regrowth(world, state);
        }
    }
}

} // namespace wildkeep::sim
