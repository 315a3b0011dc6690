#include "wildkeep/world/dormant.hpp"

#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/storages.hpp"

#include <fmt/format.h>

#include <optional>

#include <algorithm>

namespace wildkeep {

namespace {

struct MissingDefinition {
    std::string_view kind;
    ContentId id;
};

template <typename Definition>
bool lacks(const Definitions<Definition>& definitions, const FormerIds& former, ContentId id) {
    return definitions.find(former.follow(id)) == nullptr;
}

bool lacks_item(const Catalog& catalog, ContentId id) {
    return lacks(catalog.items, catalog.renames.items, id);
}

bool lacks_spawn(const Catalog& catalog, ContentId id) {
    return lacks(catalog.item_spawns, catalog.renames.item_spawns, id);
}

std::optional<MissingDefinition> missing_definition(const Catalog& catalog, const GroundDrop& drop) {
    if (drop.spawn) {
        // Its spawn replaces or removes it, unless it is a container that could not be made again as it is.
        const bool stranded = has_been_used(drop.stack) && lacks_spawn(catalog, drop.spawn) &&
                              original_space(catalog, drop.place.space) == drop.place.space;
        return stranded ? std::optional{MissingDefinition{"item spawn", drop.spawn}} : std::nullopt;
    }
    if (drop.region && lacks(catalog.item_regions, catalog.renames.regions, drop.region)) {
        return MissingDefinition{"region", drop.region};
    }
    if (lacks_item(catalog, drop.stack.item)) {
        return MissingDefinition{"item", drop.stack.item};
    }
    if (const ContentId space = original_space(catalog, drop.place.space);
        lacks(catalog.spaces, catalog.renames.spaces, space)) {
        return MissingDefinition{"space", space};
    }
    return std::nullopt;
}

template <typename Definition>
std::vector<ContentId> gone_from(const Definitions<Definition>& before, const FormerIds& former_before,
                                 const Definitions<Definition>& after, const FormerIds& former_after) {
    std::vector<ContentId> gone;
    for (const Definition& definition : before) {
        if (lacks(after, former_after, definition.id)) {
            gone.push_back(definition.id);
        }
    }
    for (const auto& [id, present] : former_before.present) {
        if (before.find(present) != nullptr && lacks(after, former_after, id)) {
            gone.push_back(id);
        }
    }
    return gone;
}

} // namespace

std::string describe(const DormantGroup& group, bool in_detail) {
    std::string detail;
    if (in_detail && !group.carriers.empty()) {
        detail = fmt::format(": {}{}", fmt::join(group.carriers, ", "),
                             group.carriers.size() == DormantGroup::most_carriers_named ? " and perhaps others" : "");
    } else if (in_detail && group.players > 0) {
        detail = fmt::format(": {} dropped or stocked by players", group.players);
    }
    return fmt::format("{} of {} {} ({}){}", group.what, group.kind, group.id, group.count, detail);
}

DormantGroup& DormantCensus::count(std::string_view what, std::string_view kind, ContentId id, bool of_players) {
    DormantGroup& group = groups_.try_emplace({what, kind, id}, DormantGroup{what, kind, id}).first->second;
    ++group.count;
    group.players += of_players ? 1 : 0;
    return group;
}

void DormantCensus::add_stacks(const std::vector<Stack>& stacks, const Character* carrier, bool of_players) {
    for (const Stack& stack : stacks) {
        if (before_ != nullptr && lacks_item(*before_, stack.item)) {
            continue;
        }
        if (!lacks_item(*catalog_, stack.item)) {
            add_stacks(stack.contents, carrier, of_players);
            continue;
        }
        DormantGroup& group =
            count(carrier != nullptr ? "carried stacks" : "stored stacks", "item", stack.item, of_players);
        if (carrier != nullptr && group.carriers.size() < DormantGroup::most_carriers_named) {
            group.carriers.insert(carrier->name);
        }
    }
}

void DormantCensus::add_timers(const Actor& actor) {
    for (const ScriptTimer& timer : actor.traits->script_timers) {
        if (lacks(catalog_->scripts, catalog_->renames.scripts, timer.script)) {
            count(timer.name.empty() ? "first logins" : "timers", "script", timer.script);
        }
    }
}

void DormantCensus::add(const Character& character) {
    add_timers(character);
    for_each_inventory(character,
                       [&](const std::vector<Stack>& stacks, const Holder&) { add_stacks(stacks, &character, true); });
}

void DormantCensus::add(const GroundDrop& drop) {
    if (before_ != nullptr && missing_definition(*before_, drop)) {
        return;
    }
    const bool of_players = drop.discarded || has_deposits(drop.stack);
    if (const std::optional<MissingDefinition> missing = missing_definition(*catalog_, drop)) {
        count("drops", missing->kind, missing->id, of_players);
    } else {
        add_stacks(drop.stack.contents, nullptr, of_players);
    }
}

void DormantCensus::add(const Npc& npc, bool is_dormant) {
    if (npc.origin->wild_site != 0 && npc.employer == EntityId::none) {
        return; // The wilderness ends it and makes another.
    }
    add_timers(npc);
    const Renames& renames = catalog_->renames;
    const ContentId space = original_space(*catalog_, npc.place.space);
    if (npc.region && lacks(catalog_->npc_regions, renames.regions, npc.region)) {
        count("NPCs", "region", npc.region);
    } else if (lacks(catalog_->mobiles, renames.mobiles, npc.mobile)) {
        count("NPCs", "mobile", npc.mobile);
    } else if (is_dormant || (npc.employer == EntityId::none && lacks(catalog_->spaces, renames.spaces, space))) {
        count("NPCs", "space", space);
    }
}

void DormantCensus::add(const SpawnState& spawn) {
    if (lacks_spawn(*catalog_, spawn.id)) {
        count("states", "item spawn", spawn.id);
    }
}

void DormantCensus::add(const Snapshot& saved) {
    const auto add_all = [&](const auto& records) {
        for (const auto& record : records) {
            add(record);
        }
    };
    add_all(saved.characters);
    add_all(saved.npcs);
    add_all(saved.drops);
    for (const auto& [id, spawn] : saved.tables.spawns) {
        add(spawn);
    }

    const Renames& renames = catalog_->renames;
    for (const auto& [id, region] : saved.tables.regions) {
        if (lacks(catalog_->npc_regions, renames.regions, region.id) &&
            lacks(catalog_->item_regions, renames.regions, region.id)) {
            count("states", "region", region.id);
        }
    }
    for (const auto& [id, node] : saved.tables.nodes) {
        if (lacks(catalog_->resource_nodes, renames.resource_nodes, node.id)) {
            count("states", "resource node", node.id);
        }
    }
    std::set<ContentId> doors;
    for (const SpaceDefinition& space : catalog_->spaces) {
        for (const Door& door : space.doors) {
            doors.insert(door.id);
        }
    }
    for (const auto& [id, door] : saved.tables.doors) {
        if (!doors.contains(renames.doors.follow(door.id))) {
            count("states", "door", door.id);
        }
    }
}

std::vector<DormantGroup> DormantCensus::groups() const {
    std::vector<DormantGroup> all;
    all.reserve(groups_.size());
    for (const auto& [key, group] : groups_) {
        all.push_back(group);
    }
    return all;
}

GoneDefinitions::GoneDefinitions(const Catalog& before, const Catalog& after)
    : items(gone_from(before.items, before.renames.items, after.items, after.renames.items)),
      places(!gone_from(before.spaces, {}, after.spaces, after.renames.spaces).empty() ||
             !gone_from(before.item_regions, {}, after.item_regions, after.renames.regions).empty() ||
             std::ranges::any_of(before.item_spawns, [&](const ItemSpawn& spawn) {
                 return before.items.find(spawn.item)->container && lacks_spawn(after, spawn.id);
             })) {}

} // namespace wildkeep
