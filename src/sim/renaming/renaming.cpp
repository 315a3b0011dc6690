#include "sim/renaming/renaming.hpp"

#include "sim/items/pack.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Visits each id in a record that a rename can change, but for a stack's and a room's.
void visit_ids(const Renames& renames, Is<Character> auto& character, auto&& visit) {
    for (auto& claim : character.claims) {
        visit(renames.item_spawns, claim.spawn);
    }
}

void visit_ids(const Renames& renames, Is<Npc> auto& npc, auto&& visit) {
    visit(renames.mobiles, npc.mobile);
    visit(renames.regions, npc.region);
    open_sparse(npc.outfit, [&](auto& outfit) {
        for (auto& worn : outfit) {
            visit(renames.items, worn);
        }
    });
}

void visit_ids(const Renames& renames, Is<GroundDrop> auto& drop, auto&& visit) {
    visit(renames.regions, drop.region);
}

/// Calls `visit` with each list of stacks in a record, and its holder.
void visit_stacks(Character& character, auto visit) {
    for_each_inventory(character, visit);
}

void visit_stacks(GroundDrop& drop, auto visit) {
    visit(std::span{&drop.stack, 1}, ground_at(drop.place));
}

void visit_stacks(Npc& /*npc*/, auto /*visit*/) {}

bool has_former_item(const Renames& renames, std::span<const Stack> stacks) {
    return std::ranges::any_of(stacks, [&](const Stack& stack) {
        return renames.items.contains(stack.item) || has_former_item(renames, stack.contents);
    });
}

bool has_former_script(const Renames& renames, const Actor& actor) {
    return std::ranges::any_of(actor.traits->script_timers,
                               [&](const ScriptTimer& timer) { return renames.scripts.contains(timer.script); });
}

template <typename Record>
bool has_former_id(const Renames& renames, Record& record) {
    bool found = renames.spaces.contains(record.place.space);
    visit_stacks(record,
                 [&](std::span<Stack> stacks, const Holder&) { found = found || has_former_item(renames, stacks); });
    visit_ids(renames, record, [&](const FormerIds& former, ContentId id) { found = found || former.contains(id); });
    if constexpr (std::derived_from<Record, Actor>) {
        found = found || has_former_script(renames, record);
    }
    return found;
}

void rename_stacks(World& world, std::span<Stack> stacks, const Holder& holder) {
    for (Stack& stack : stacks) {
        if (const ContentId item = world.catalog->renames.items.follow(stack.item); item != stack.item) {
            rename_stack(world, stack, holder, item);
        }
        rename_stacks(world, stack.contents, inside(stack, holder.place));
    }
}

/// All but its place, which for a live entity is not the record's alone to change.
template <typename Record>
void rename_within(World& world, Record& record) {
    const Renames& renames = world.catalog->renames;
    if constexpr (std::same_as<Record, Character>) {
        const std::vector<Claim> claims = record.claims;
        std::erase_if(record.claims, [&](const Claim& claim) {
            const ContentId spawn = renames.item_spawns.follow(claim.spawn);
            return spawn != claim.spawn && std::ranges::count(claims, spawn, &Claim::spawn) > 0;
        });
    }
    visit_ids(renames, record, [](const FormerIds& former, ContentId& id) { id = former.follow(id); });
    visit_stacks(record, [&](std::span<Stack> stacks, const Holder& holder) { rename_stacks(world, stacks, holder); });
    if constexpr (std::derived_from<Record, Actor>) {
        if (has_former_script(renames, record)) {
            for (ScriptTimer& timer : record.traits.edit().script_timers) {
                timer.script = renames.scripts.follow(timer.script);
            }
        }
    }
}

template <typename Record>
void rename_live(World& world) {
    const Renames& renames = world.catalog->renames;
    std::vector<EntityId> affected;
    world.entities.for_each<Record>([&](const Record& record) {
        if (has_former_id(renames, const_cast<Record&>(record))) {
            affected.push_back(record.id);
        }
    });
    std::ranges::sort(affected);
    for (const EntityId id : affected) {
        Record& record = *world.entities.find<Record>(id);
        world.entities.note(record, Change::identity);
        world.save(record);
        rename_within(world, record);
        if (Place place = record.place; renames.spaces.contains(place.space)) {
            place.space = renames.spaces.follow(place.space);
            world.entities.relocate(record, place);
            world.activity.routing.requests.erase(id);
        }
    }
}

template <typename Record>
void rename_dormant(World& world, std::map<EntityId, Record>& dormant) {
    for (auto& [id, record] : dormant) {
        if (has_former_id(world.catalog->renames, record)) {
            rename_within(world, record);
            record.place.space = world.catalog->renames.spaces.follow(record.place.space);
            world.save(record);
        }
    }
}

template <typename State>
std::vector<ContentId> former_keys(const FormerIds& former, const std::map<ContentId, State>& states) {
    std::vector<ContentId> keys;
    for (const auto& [id, present] : former.present) {
        if (states.contains(id)) {
            keys.push_back(id);
        }
    }
    std::ranges::sort(keys);
    return keys;
}

/// Calls `moved` with each state that now has its present id.
void move_states(const FormerIds& former, auto& states, auto moved) {
    for (const ContentId id : former_keys(former, states)) {
        if (const auto [entry, is_new] = states.try_emplace(former.follow(id), states.at(id)); is_new) {
            entry->second.id = entry->first;
            states.erase(id);
            states.save(id);
            states.save(entry->first);
            moved(entry->second);
        }
    }
}

void forget_states(const FormerIds& former, auto& states) {
    for (const ContentId id : former_keys(former, states)) {
        states.erase(id);
        states.save(id);
    }
}

/// A character may have taken it under its new id before, and must then stop seeing it.
void show_personal_drops_anew(World& world) {
    std::set<EntityId> renamed;
    world.entities.for_each<GroundDrop>([&](const GroundDrop& drop) {
        if (drop.personal && world.catalog->renames.item_spawns.contains(drop.spawn)) {
            renamed.insert(drop.id);
        }
    });
    for (const EntityId id : renamed) {
        world.entities.note(*world.entities.find<GroundDrop>(id), Change::identity);
    }
}

void move_all_states(World& world) {
    const Renames& renames = world.catalog->renames;
    move_states(renames.item_spawns, world.tables.spawns, [&](const SpawnState& state) {
        const auto dormant = world.dormant_drops.find(state.drop);
        GroundDrop* drop =
            dormant != world.dormant_drops.end() ? &dormant->second : world.entities.find<GroundDrop>(state.drop);
        if (drop != nullptr) {
            drop->spawn = state.id;
            world.save(*drop);
        }
    });
    move_states(renames.resource_nodes, world.tables.nodes, [&](const NodeState& state) {
        if (world.entities.find(state.entity) != nullptr) {
            world.entities.remove(state.entity); // The fitting makes it again, with its timer.
        }
    });
    move_states(renames.doors, world.tables.doors, [](const DoorRecord& /*door*/) {});
    move_states(renames.shops, world.tables.shops, [](const ShopState& /*shop*/) {});
    move_states(renames.regions, world.tables.regions, [](const RegionState& /*region*/) {});
    // A region's members follow it even where its timer does not.
    for (const ContentId id : former_keys(renames.regions, world.tables.regions)) {
        world.tables.regions.at(renames.regions.follow(id)).live += std::exchange(world.tables.regions.at(id).live, 0);
    }
}

} // namespace

void follow_renames(World& world, Character& character) {
    if (has_former_id(world.catalog->renames, character)) {
        rename_within(world, character);
        character.place.space = world.catalog->renames.spaces.follow(character.place.space);
    }
}

void follow_renames(World& world) {
    if (world.catalog->renames.empty()) {
        return;
    }
    show_personal_drops_anew(world);
    move_all_states(world);
    follow_stock_renames(world);
    rename_dormant(world, world.dormant_npcs);
    rename_dormant(world, world.dormant_drops);
    rename_live<Character>(world);
    rename_live<Npc>(world);
    rename_live<GroundDrop>(world);
}

void forget_former_ids(World& world) {
    const Renames& renames = world.catalog->renames;
    forget_states(renames.item_spawns, world.tables.spawns);
    forget_states(renames.resource_nodes, world.tables.nodes);
    forget_states(renames.doors, world.tables.doors);
    forget_states(renames.shops, world.tables.shops);
    forget_states(renames.regions, world.tables.regions);
}

} // namespace wildkeep::sim
