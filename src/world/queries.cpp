#include "wildkeep/world/queries.hpp"

#include "wildkeep/core/player_name.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/dormant.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep {

namespace {

bool is_near(const Place& from, const Place& to) {
    return from.space == to.space && from.level == to.level && within(from.position, to.position, reach);
}

} // namespace

std::string_view display_name(const World& world, const Body& body) {
    if (const auto* npc = Entities::as<Npc>(body)) {
        return world.catalog->mobiles.find(npc->mobile)->name;
    }
    if (const auto* drop = Entities::as<GroundDrop>(body)) {
        return item_name(*world.catalog, drop->stack);
    }
    if (const auto* node = Entities::as<ResourceNode>(body)) {
        return node->name;
    }
    return static_cast<const Character&>(body).name;
}

std::string describe_amount(const Catalog& catalog, const ItemAmount& amount) {
    return describe_stack(catalog, {.item = amount.item, .quantity = amount.quantity});
}

std::string_view item_name(const Catalog& catalog, const Stack& stack) {
    if (!stack.properties.name.empty()) {
        return stack.properties.name;
    }
    const ItemTemplate* item = catalog.items.find(stack.item);
    return item != nullptr ? std::string_view{item->name} : stack.item.text();
}

std::string describe_stack(const Catalog& catalog, const Stack& stack) {
    const std::string_view name = item_name(catalog, stack);
    return stack.quantity == 1 ? std::string{name} : fmt::format("{} x {}", stack.quantity, name);
}

const ContainerRules* container_rules(const Catalog& catalog, const Stack& stack) {
    static const ContainerRules former{.capacity = 0};
    const ItemTemplate* item = catalog.items.find(stack.item);
    if (item != nullptr && item->container) {
        return &*item->container;
    }
    // What a reload has made a plain item can still be emptied.
    return stack.contents.empty() ? nullptr : &former;
}

bool is_locked(const Catalog& catalog, const Stack& stack) {
    const ContainerRules* rules = container_rules(catalog, stack);
    return rules != nullptr && rules->key && !stack.unlocked;
}

bool can_get_at(const World& world, const Character& character, const GroundDrop& container) {
    const CellPos here = character.place.cell();
    const CellPos there = container.place.cell();
    return container.place.space == character.place.space && here.level == there.level &&
           Rect{here.x - 2, here.y - 2, here.x + 2, here.y + 2}.contains(there.x, there.y) &&
           line_of_sight(world.ground(character.place.space), here.level, character.place.position,
                         container.place.position);
}

const GroundDrop* nearest_container(const World& world, const Character& character) {
    for (const Body* body : world.entities.near(character.place, 5 * metre)) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        if (drop != nullptr && container_rules(*world.catalog, drop->stack) != nullptr &&
            can_get_at(world, character, *drop)) {
            return drop;
        }
    }
    return nullptr;
}

std::vector<const Npc*> workers_of(const World& world, EntityId employer) {
    std::vector<const Npc*> workers;
    for (auto entry = world.workers.lower_bound({employer, {}});
         entry != world.workers.end() && entry->first == employer; ++entry) {
        workers.push_back(world.entities.find<Npc>(entry->second));
    }
    return workers;
}

bool is_bag(const Catalog& catalog, const Stack& stack) {
    return container_rules(catalog, stack) != nullptr && catalog.items.find(stack.item)->movable;
}

const Character* player_called(const World& world, std::string_view name) {
    const Character* found = nullptr;
    const std::string wanted = lower_case(name.substr(0, longest_name + 1));
    world.entities.for_each<Character>([&](const Character& character) {
        found = character.name.size() == wanted.size() && lower_case(character.name) == wanted ? &character : found;
    });
    return found;
}

bool is_in_a_fight(const World& world, EntityId character) {
    const auto fighter = world.battle->fighters.find(character);
    return fighter != world.battle->fighters.end() && world.now() < fighter->second.fighting_until;
}

bool may_see(const World& world, const Character& character, const Body& body) {
    const auto* drop = Entities::as<GroundDrop>(body);
    if (drop == nullptr || !drop->personal) {
        return true;
    }
    if (const ItemSpawn* spawn = world.catalog->item_spawns.find(drop->spawn); spawn != nullptr && spawn->reward_only) {
        return std::ranges::count(character.journal->revealed, spawn->id) > 0;
    }
    const auto claim = std::ranges::find(character.claims, drop->spawn, &Claim::spawn);
    return claim == character.claims.end() || claim->round != world.tables.spawns.at(drop->spawn).round;
}

bool is_reserved_from(const World& world, const GroundDrop& drop, EntityId character) {
    return drop.owner != EntityId::none && drop.owner != character && world.now() < drop.free_at &&
           std::ranges::count(drop.shared_with, character) == 0;
}

bool ignores(const Character& character, std::string_view name) {
    return !character.ignored.empty() && std::ranges::binary_search(character.ignored, lower_case(name));
}

void go_on_ignoring(Character& character, std::string_view old_name, std::string_view new_name) {
    std::erase(character.ignored, lower_case(old_name));
    if (std::string name = lower_case(new_name); !ignores(character, name)) {
        const auto place = std::ranges::lower_bound(character.ignored, name);
        character.ignored.insert(place, std::move(name));
    }
}

bool is_set_aside(const World& world, ContentId script) {
    const auto record = world.script_records.find(script);
    return record != world.script_records.end() && world.now() < record->second.set_aside_until;
}

bool in_sight(const World& world, const Place& from, const Place& to) {
    return from.space == to.space && from.level == to.level &&
           line_of_sight(world.ground(from.space), from.level, from.position, to.position);
}

bool in_reach(const World& world, const Place& from, const Place& to) {
    return is_near(from, to) && in_sight(world, from, to);
}

Result<> check_reach(const World& world, const Place& from, const Place& to, std::string_view what) {
    if (in_reach(world, from, to)) {
        return {};
    }
    return is_near(from, to) ? refuse(*world.catalog, Code::unreachable, "in_the_way", std::string{what})
                             : refuse(*world.catalog, Code::too_far, "out_of_reach", sentence(std::string{what}));
}

Walker player_walker(const Catalog& catalog) {
    return {.movement = catalog.rules.player.swimming ? Movement::both : Movement::land};
}

Walker walker_of(const World& world, const Actor& actor) {
    const auto* npc = Entities::as<Npc>(actor);
    if (npc == nullptr) {
        return player_walker(*world.catalog);
    }
    Walker walker = world.catalog->mobiles.find(npc->mobile)->walker;
    walker.opens_doors = walker.opens_doors || npc->employer != EntityId::none;
    return walker;
}

std::vector<const Stack*> usable(const Catalog& catalog, const std::vector<Stack>& stacks) {
    std::vector<const Stack*> known;
    for (const Stack& stack : stacks) {
        if (catalog.items.find(stack.item) != nullptr) {
            known.push_back(&stack);
        }
    }
    return known;
}

std::vector<std::string> tags_of(const World& world, const Actor& actor) {
    std::set<std::string> tags{actor.traits->tags.begin(), actor.traits->tags.end()};
    if (const auto* npc = Entities::as<Npc>(actor)) {
        const std::vector<std::string>& inherited = world.catalog->mobiles.find(npc->mobile)->tags;
        tags.insert(inherited.begin(), inherited.end());
    }
    return {tags.begin(), tags.end()};
}

Props props_of(const World& world, const Actor& actor) {
    Props props = actor.traits->props;
    if (const auto* npc = Entities::as<Npc>(actor)) {
        props.merge(Props{world.catalog->mobiles.find(npc->mobile)->props});
        if (npc->region) {
            props["spawn.region"] = std::string{npc->region.text()};
            fields(npc->home, [&](std::string_view corner, std::int64_t value) {
                props[fmt::format("spawn.{}", corner)] = value;
            });
        }
    }
    return props;
}

std::string opening_name(const World& world, const Body& body) {
    const std::string name{display_name(world, body)};
    return body.kind == EntityKind::player ? name : sentence(name);
}

std::vector<const WorldObject*> objects_near(const World& world, const Place& place, Length range) {
    std::vector<const WorldObject*> near;
    for (const WorldObject& object : world.definition(place.space).objects) {
        if (within(place.position, object.position, range) &&
            in_sight(world, place, {place.space, object.position, object.level})) {
            near.push_back(&object);
        }
    }
    std::ranges::sort(near, {}, [&](const WorldObject* object) {
        return std::pair{distance_squared(place.position, object->position), object->id.text()};
    });
    return near;
}

const Room* room_at(const World& world, const Place& place) {
    const CellPos cell = place.cell();
    const Room* smallest = nullptr;
    for (const Room& room : world.definition(place.space).rooms) {
        const bool holds = room.level == cell.level && room.area.contains(cell.x, cell.y);
        if (holds && (smallest == nullptr || room.area.area() < smallest->area.area())) {
            smallest = &room;
        }
    }
    return smallest;
}

std::vector<std::reference_wrapper<const SpawnRegion>> all_regions(const Catalog& catalog) {
    std::vector<std::reference_wrapper<const SpawnRegion>> regions{catalog.npc_regions.begin(),
                                                                   catalog.npc_regions.end()};
    regions.insert(regions.end(), catalog.item_regions.begin(), catalog.item_regions.end());
    return regions;
}

Population region_population(const World& world) {
    Population population;
    for (const SpawnRegion& region : world.catalog->npc_regions) {
        population.live += world.tables.regions.at(region.id).live;
        population.capacity += region.max;
    }
    return population;
}

std::string describe_dormant(const World& world) {
    DormantCensus census{*world.catalog};
    for (const auto& [id, npc] : world.dormant_npcs) {
        census.add(npc, /*is_dormant=*/true);
    }
    for (const auto& [id, drop] : world.dormant_drops) {
        census.add(drop);
    }
    world.entities.for_each<GroundDrop>([&](const GroundDrop& drop) {
        if (!drop.stack.contents.empty()) {
            census.add(drop);
        }
    });
    world.entities.for_each<Character>([&](const Character& character) { census.add(character); });
    world.entities.for_each<Npc>([&](const Npc& npc) {
        if (!npc.traits->script_timers.empty()) {
            census.add(npc);
        }
    });
    for (const auto& [id, spawn] : world.tables.spawns) {
        census.add(spawn);
    }

    constexpr std::size_t most_named = 20;
    const std::vector<DormantGroup> groups = census.groups();
    std::vector<std::string> parts;
    for (const DormantGroup& group : groups) {
        if (parts.size() == most_named) {
            parts.push_back(fmt::format("{} more kinds", groups.size() - most_named));
            break;
        }
        parts.push_back(describe(group, /*in_detail=*/false));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string sentence(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

} // namespace wildkeep
