#include "wildkeep/world/queries.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep {

std::string_view display_name(const World& world, const Body& body) {
    if (const auto* npc = Entities::as<Npc>(body)) {
        return world.catalog->mobiles.find(npc->mobile)->name;
    }
    if (const auto* drop = Entities::as<GroundDrop>(body)) {
        return world.catalog->items.find(drop->stack.item)->name;
    }
    return static_cast<const Character&>(body).name;
}

std::string describe_amount(const Catalog& catalog, const ItemAmount& amount) {
    const ItemTemplate* item = catalog.items.find(amount.item);
    const std::string_view name = item != nullptr ? std::string_view{item->name} : amount.item.text();
    return amount.quantity == 1 ? std::string{name} : fmt::format("{} x {}", amount.quantity, name);
}

bool may_see(const World& world, const Character& character, const Body& body) {
    const auto* drop = Entities::as<GroundDrop>(body);
    if (drop == nullptr || !drop->personal) {
        return true;
    }
    const auto claim = std::ranges::find(character.claims, drop->spawn, &Claim::spawn);
    return claim == character.claims.end() || claim->round != world.spawns.at(drop->spawn).round;
}

Result<> check_reach(const World& world, const Place& from, const Place& to, std::string_view what) {
    if (from.space != to.space || from.level != to.level || !within(from.position, to.position, reach)) {
        return fail(Code::too_far, "{} is out of reach.", sentence(std::string{what}));
    }
    if (!line_of_sight(world.ground(from.space), from.level, from.position, to.position)) {
        return fail(Code::unreachable, "Something stands between you and {}.", what);
    }
    return {};
}

Walker player_walker(const Catalog& catalog) {
    return {.movement = catalog.rules.player.swimming ? Movement::both : Movement::land};
}

Walker walker_of(const World& world, const Actor& actor) {
    const auto* npc = Entities::as<Npc>(actor);
    return npc != nullptr ? world.catalog->mobiles.find(npc->mobile)->walker : player_walker(*world.catalog);
}

std::vector<Stack> usable_pack(const World& world, const Character& character) {
    std::vector<Stack> usable = character.pack;
    std::erase_if(usable, [&](const Stack& stack) { return world.catalog->items.find(stack.item) == nullptr; });
    return usable;
}

std::vector<std::string> tags_of(const World& world, const Actor& actor) {
    std::set<std::string> tags{actor.tags.begin(), actor.tags.end()};
    if (const auto* npc = Entities::as<Npc>(actor)) {
        const std::vector<std::string>& inherited = world.catalog->mobiles.find(npc->mobile)->tags;
        tags.insert(inherited.begin(), inherited.end());
    }
    return {tags.begin(), tags.end()};
}

Props props_of(const World& world, const Actor& actor) {
    Props props = actor.props;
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

Population region_population(const World& world) {
    Population population;
    for (const SpawnRegion& region : world.catalog->npc_regions) {
        population.live += world.regions.at(region.id).live;
        population.capacity += region.max;
    }
    return population;
}

std::string describe_dormant(const World& world) {
    const Catalog& catalog = *world.catalog;
    std::map<std::string, std::int64_t> counts;
    const auto cause = [&](std::string_view kind, ContentId id, bool id_exists, ContentId space) {
        return id_exists ? fmt::format("space {}", space) : fmt::format("{} {}", kind, id);
    };
    for (const auto& [id, npc] : world.dormant_npcs) {
        const bool has_region = !npc.region || catalog.npc_regions.find(npc.region) != nullptr;
        const bool has_mobile = catalog.mobiles.find(npc.mobile) != nullptr;
        ++counts["NPCs of " + (has_region ? cause("mobile", npc.mobile, has_mobile, npc.place.space)
                                          : fmt::format("region {}", npc.region))];
    }
    for (const auto& [id, drop] : world.dormant_drops) {
        const bool has_item = catalog.items.find(drop.stack.item) != nullptr;
        ++counts["drops of " + cause("item", drop.stack.item, has_item, drop.place.space)];
    }
    for (const Character* character : world.entities.all<Character>()) {
        for (const Stack& stack : character->pack) {
            if (catalog.items.find(stack.item) == nullptr) {
                ++counts[fmt::format("carried stacks of item {}", stack.item)];
            }
        }
    }
    for (const auto& [id, spawn] : world.spawns) {
        if (catalog.item_spawns.find(id) == nullptr) {
            ++counts["item spawn states"];
        }
    }

    constexpr std::size_t most_named = 20;
    std::vector<std::string> parts;
    for (const auto& [what, count] : counts) {
        if (parts.size() == most_named) {
            parts.push_back(fmt::format("{} more kinds", counts.size() - most_named));
            break;
        }
        parts.push_back(fmt::format("{} ({})", what, count));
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
