// The `expect` step: what a player holds and sees, and the state of regions, item spawns, doors and the world.
#include "scenario/checks.hpp"
#include "scenario/steps.hpp"

#include "scenario/clearing.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/record_json.hpp"
#include "wildkeep/world/storages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace wildkeep::scenario {

namespace {

using document::Fields;
using document::Value;
using Runs = std::vector<Run>;

constexpr double position_tolerance = 0.05;

void read_belongings(Fields& fields, std::vector<PlayerRun>& checks) {
    for_each_id(fields["pack"], checks, [](const std::string& item, const Value& value) {
        return [item, bounds = Bounds::read(value)](Play& play, Client& client) -> Checked<> {
            const Catalog& catalog = *world_of(play).catalog;
            return catalog.items.find(item) != nullptr ? bounds.check(item + " in the pack", client.carries(item))
                                                       : unknown(catalog.items, "item", item);
        };
    });
    for_each_id(fields["sees"], checks, [](const std::string& what, const Value& value) {
        return [what, bounds = Bounds::read(value)](Play& play, Client& client) -> Checked<> {
            const Catalog& catalog = *world_of(play).catalog;
            if (catalog.items.find(what) == nullptr && catalog.mobiles.find(what) == nullptr &&
                !play.players.contains(lower_case(what))) {
                return unknown(catalog.items, "item, mobile or player", what);
            }
            return bounds.check(what + " in sight", client.sees(what, play.server.now()).size());
        };
    });
    for_each_id(fields["holds"], checks, [](const std::string& item, const Value& value) {
        return [item, bounds = Bounds::read(value)](Play& play, Client& client) -> Checked<> {
            const Catalog& catalog = *world_of(play).catalog;
            const GroundDrop* container = nearest_container(world_of(play), character_of(play, client));
            if (container == nullptr || catalog.items.find(item) == nullptr) {
                return container == nullptr ? mismatch("a container within reach", "there is none")
                                            : unknown(catalog.items, "item", item);
            }
            return bounds.check(item + " in the container", quantity_in(container->stack.contents, item));
        };
    });
    for_each_id(fields["named"], checks, [](const std::string& name, const Value& value) {
        return [name, bounds = Bounds::read(value)](Play& /*play*/, Client& client) {
            return bounds.check(fmt::format("stacks called \"{}\"", name),
                                std::ranges::count(client.pack, name, &Carried::name));
        };
    });
    if (const Value workers = fields["workers"]) {
        checks.emplace_back([bounds = Bounds::read(workers)](Play& play, Client& client) {
            return bounds.check("workers", workers_of(world_of(play), client.self).size());
        });
    }
    if (const std::optional<std::string> part = fields["heard"].text()) {
        checks.emplace_back([part](Play& /*play*/, Client& client) -> Checked<> {
            if (std::ranges::any_of(client.heard, [&](const std::string& text) { return text.contains(*part); })) {
                return {};
            }
            return mismatch(fmt::format("a message that says \"{}\"", *part), to_json(client.heard));
        });
    }
}

void read_character(Fields& fields, std::vector<PlayerRun>& checks) {
    const auto number = [&](const Value& value, double tolerance, double (*measure)(const Character&)) {
        if (value) {
            checks.emplace_back([measure, what = std::string{value.key()},
                                 bounds = Bounds::read(value, tolerance)](Play& play, Client& client) {
                return bounds.check(what, measure(character_of(play, client)));
            });
        }
    };
    number(fields["character_level"], 0, [](const Character& character) -> double { return character.level; });

    Fields at{fields["at"]};
    number(at["x"], position_tolerance,
           [](const Character& character) { return to_metres(character.place.position.x); });
    number(at["y"], position_tolerance,
           [](const Character& character) { return to_metres(character.place.position.y); });
    number(at["level"], 0, [](const Character& character) -> double { return character.place.level; });
    if (const std::optional<std::string> space = at["space"].text()) {
        checks.emplace_back([space](Play& /*play*/, Client& client) {
            return check_text("space", *space, dungeon_part(client.space) == *space ? *space : client.space);
        });
    }
    at.finish();

    for_each_id(fields["props"], checks, [](const std::string& name, const Value& value) {
        return [name, expected = to_json(value.scalar().value_or(false))](Play& play, Client& client) {
            const Props& props = character_of(play, client).traits->props;
            return check_text("prop " + name, expected, props.contains(name) ? to_json(props.at(name)) : "not set");
        };
    });
}

void read_dungeons(Fields& fields, std::vector<PlayerRun>& checks) {
    if (const Value party = fields["party"]) {
        checks.emplace_back([bounds = Bounds::read(party)](Play& play, Client& client) {
            const Party* own = party_of(world_of(play), client.self);
            return bounds.check("members of the party", own != nullptr ? own->members.size() : 0);
        });
    }
    for_each_id(fields["rooms"], checks, [](const std::string& room, const Value& value) {
        const std::string expected = value.choice({"cleared", "uncleared"}) == 1U ? "uncleared" : "cleared";
        return [room, expected](Play& play, Client& client) -> Checked<> {
            const Character& character = character_of(play, client);
            const EncounterRoom* encounter_room = TRY(find_room_to_clear(world_of(play), character, room));
            const bool cleared =
                find_encounter_room_state(world_of(play), {character.place.space, encounter_room->id})->cleared;
            return check_text("room " + room, expected, cleared ? "cleared" : "uncleared");
        };
    });
}

/// The state of a dungeon's door or item spawn is that of the player's instance. Null for any other space.
Checked<const Instance*> instance_of(Play& play, const std::string& player, ContentId space) {
    const World& world = world_of(play);
    if (world.catalog->dungeons->instanced.find(space) == nullptr) {
        return nullptr;
    }
    const auto found = play.players.find(lower_case(player));
    const Instance* instance = found != play.players.end() ? instance_for(world, found->second->self, space) : nullptr;
    if (instance == nullptr) {
        return mismatch(fmt::format("the player to have an instance of {}", space), "there is none");
    }
    return instance;
}

Run read_region(const std::string& id, const Value& value) {
    const bool by_state = value.is(document::Node::Kind::string);
    if (by_state && value.text() != "off") {
        value.must_be("a count of live NPCs, or \"off\"");
    }
    return [id, by_state, bounds = by_state ? Bounds{} : Bounds::read(value)](Play& play) -> Checked<> {
        const World& world = world_of(play);
        const SpawnRegion* region = world.catalog->npc_regions.find(id);
        region = region != nullptr ? region : world.catalog->item_regions.find(id);
        if (region == nullptr) {
            return unknown(world.catalog->npc_regions, "region", id);
        }
        const RegionState& state = world.tables.regions.at(region->id);
        return by_state ? check_text("region " + id, "off", state.off ? "off" : "on")
                        : bounds.check("live in region " + id, state.live);
    };
}

Run read_item_spawn(const std::string& player, const std::string& id, const Value& value) {
    static constexpr std::array phases{"spawned", "respawning", "consumed"};
    const std::string expected = phases.at(value.choice({phases[0], phases[1], phases[2]}).value_or(0));
    return [id, expected, player](Play& play) -> Checked<> {
        const World& world = world_of(play);
        const ItemSpawn* spawn = world.catalog->item_spawns.find(id);
        if (spawn == nullptr) {
            return unknown(world.catalog->item_spawns, "item spawn", id);
        }
        const Instance* instance = TRY(instance_of(play, player, spawn->place.space));
        const SpawnState& state = instance != nullptr ? *std::ranges::find(instance->spawns, spawn->id, &SpawnState::id)
                                                      : world.tables.spawns.at(spawn->id);
        return check_text("item spawn " + id, expected, phases.at(std::to_underlying(state.phase)));
    };
}

Run read_node(const std::string& id, const Value& value) {
    const std::string expected = value.choice({"ready", "spent"}) == 1U ? "spent" : "ready";
    return [id, expected](Play& play) -> Checked<> {
        const World& world = world_of(play);
        const ResourceSite* site = world.catalog->resource_nodes.find(id);
        return site != nullptr
                   ? check_text("node " + id, expected, world.tables.nodes.at(site->id).depleted ? "spent" : "ready")
                   : unknown(world.catalog->resource_nodes, "resource node", id);
    };
}

Run read_door(const std::string& player, const std::string& id, const Value& value) {
    const auto state = static_cast<DoorState>(value.choice({"open", "closed", "locked"}).value_or(0));
    return [id, state, player](Play& play) -> Checked<> {
        const World& world = world_of(play);
        for (const SpaceDefinition& space : world.catalog->spaces) {
            const auto door = std::ranges::find(space.doors, ContentId::find(id), &Door::id);
            if (door != space.doors.end()) {
                const Instance* instance = TRY(instance_of(play, player, space.id));
                const Ground ground = world.ground(instance != nullptr ? instance->id : space.id);
                return check_text("door " + id, std::string{name_of(state)},
                                  name_of(ground.doors[door - space.doors.begin()]));
            }
        }
        return mismatch(fmt::format("the content to have the door \"{}\"", id), "it has none");
    };
}

Run read_ground(const std::string& id, const Value& value) {
    return [id, bounds = Bounds::read(value)](Play& play) -> Checked<> {
        const World& world = world_of(play);
        const ItemTemplate* item = world.catalog->items.find(id);
        if (item == nullptr) {
            return unknown(world.catalog->items, "item", id);
        }
        std::int64_t quantity = 0;
        for (const GroundDrop* drop : world.entities.all<GroundDrop>()) {
            quantity += drop->stack.item == item->id ? drop->stack.quantity : 0;
        }
        return bounds.check(id + " on the ground", quantity);
    };
}

Run read_npcs(const std::string& id, const Value& value) {
    return [id, bounds = Bounds::read(value)](Play& play) -> Checked<> {
        const World& world = world_of(play);
        const MobileTemplate* mobile = world.catalog->mobiles.find(id);
        if (mobile == nullptr) {
            return unknown(world.catalog->mobiles, "mobile", id);
        }
        return bounds.check(id + " alive", std::ranges::count(world.entities.all<Npc>(), mobile->id, &Npc::mobile));
    };
}

} // namespace

Run read_expectations(const Value& value, const std::string& player) {
    Fields fields{value};
    std::vector<PlayerRun> about_player;
    read_belongings(fields, about_player);
    read_character(fields, about_player);
    read_dungeons(fields, about_player);
    read_rule_checks(fields, about_player);
    if (!about_player.empty() && player.empty()) {
        value.error("this asks about a player, and none has joined yet");
    }

    Runs checks;
    for (PlayerRun& check : about_player) {
        checks.push_back(as_player(player, std::move(check)));
    }
    for_each_id(fields["regions"], checks, read_region);
    for_each_id(fields["item_spawns"], checks, std::bind_front(read_item_spawn, player));
    for_each_id(fields["nodes"], checks, read_node);
    for_each_id(fields["doors"], checks, std::bind_front(read_door, player));
    for_each_id(fields["ground"], checks, read_ground);
    for_each_id(fields["npcs"], checks, read_npcs);
    read_store_checks(fields["stores"], checks);
    read_emitted_checks(fields["emitted"], checks);
    if (const Value instances = fields["instances"]) {
        checks.emplace_back([bounds = Bounds::read(instances)](Play& play) {
            return bounds.check("instances", world_of(play).tables.instances.size());
        });
    }
    if (fields.finish() && checks.empty()) {
        value.error("this expects nothing, so it could never fail");
    }

    return [checks = std::move(checks)](Play& play) -> Checked<> {
        for (const Run& check : checks) {
            if (Checked<> held = check(play); !held) {
                return held;
            }
        }
        return {};
    };
}

} // namespace wildkeep::scenario
