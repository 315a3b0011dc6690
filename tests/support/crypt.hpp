// The yard with a small dungeon, whose doorway is within reach of the start.
#pragma once

#include "support/game.hpp"
#include "wildkeep/world/dungeons.hpp"

#include <array>
#include <span>

namespace wildkeep::test {

inline constexpr std::string_view crypt_yaml = R"(
id: crypt
name: The Crypt
instanced: true
area_level: 3
encounter: undead
legend: { "_": floor, "#": wall }
tiles:
#    0123456789012345
  - "################"
  - "#___#____#_____#"
  - "#______________#"
  - "#___#____#_____#"
  - "################"
entrance: { x: 1.5, y: 2.5 }
doors: [{ id: flap, x: 4, y: 2 }, { id: gate, x: 9, y: 2, state: locked }]
exits: [{ name: chute, x: 2, y: 3, to: { x: 6.5, y: 2.5 } }]
rooms:
  - id: hall
    name: the hall
    x1: 5
    y1: 1
    x2: 8
    y2: 3
    on_cleared: { open_doors: [gate], chest: { item_template: chest, x: 7.5, y: 1.5 } }
  - { id: vault, x1: 10, y1: 1, x2: 14, y2: 3 }
spawners:
  - id: guards
    room_id: hall
    spawn_count_range: 3
    spawn_points: [{ x: 5.5, y: 1.5 }, { x: 6.5, y: 1.5 }, { x: 7.5, y: 3.5 }]
  - { id: keeper, room_id: vault, trigger: { enter: vault }, x: 13.5, y: 2.5 }
world_item_spawns:
  - { id: snack, item_template: pear, x: 2.5, y: 2.5, respawn_ticks: 90, scatter_m: 0 }
  - { id: relic, item_template: ring, x: 2.5, y: 1.5, once_per_character: true, scatter_m: 0 }
  - { id: urn, item_template: chest, x: 1.5, y: 1.5, scatter_m: 0 }
)";

inline constexpr std::string_view undead_toml = R"(
[[encounter]]
id = "undead"
enemies = [{ mobile = "ghoul", weight = 3 }, { mobile = "archer" }]

[[encounter]]
id = "moles"
enemies = [{ mobile = "mole" }]
)";

inline constexpr std::string_view ghouls_toml = R"(
mobile = [
  { id = "ghoul", hits = 8, damage = 1, tags = ["Enemy.Role.Melee"], drop_table = { drops = ["bone, 100"] } },
  { id = "archer", hits = 8, damage = 1, tags = ["Enemy.Role.Ranged.Bow"] },
]
)";

/// Changes for yard_world. `rules` are the keys of [dungeons].
inline SourceFiles with_crypt(std::string_view rules = "linger_minutes = 0.1", SourceFiles files = {}) {
    const SourceFiles yard = yard_world(files);
    files["world.toml"] = fmt::format("{}\n[dungeons]\n{}\n", yard.at("world.toml"), rules);
    files["segments/yard.yaml"] = replaced(yard.at("segments/yard.yaml"), "buildings:\n",
                                           "buildings:\n  - { id: crypt, blueprint: crypt, x: 4.5, y: 4.5 }\n");
    files.emplace("interiors/crypt.yaml", crypt_yaml);
    files.emplace("encounters/undead.toml", undead_toml);
    files.emplace("mobiles/ghouls.toml", ghouls_toml);
    return files;
}

inline constexpr std::string_view war_toml = R"(
[[ability]]
id = "bolt"
cooldown = 20
range = 12
damage = "1d3"
poise_damage = 4
timeline = [{ tick = 3, projectile = "seeker", pattern = { generator = "cone", num_projectiles = 3, cone_angle = 30, stagger_delay = 2 } }]

[[ability]]
id = "pot"
cooldown = 45
range = 12
damage = "1d4"
timeline = [{ tick = 3, projectile = "pot" }]

[[ability]]
id = "stamp"
cooldown = 40
range = 3
damage = "2d4"
poise_damage = 10
timeline = [{ tick = 8, area = { shape = "cylinder", radius = 2.5, effect_duration = 10 } }]

[[projectile]]
id = "seeker"
behavior = "delayed_homing"
hover_duration = 3
initial_speed = 6
max_homing_angle_per_second = 180

[[projectile]]
id = "pot"
behavior = "arc"
initial_speed = 8
burst = { shape = "sphere", radius = 1.5 }
)";

/// Makes the crypt's enemies hostile, and gives them and the players abilities. Each has `hits` at level 1.
inline SourceFiles at_war(SourceFiles files, int hits) {
    files["world.toml"] =
        replaced(files.at("world.toml"), "[player]", "[player]\nabilities = ['bolt', 'pot', 'stamp']");
    files["abilities/war.toml"] = war_toml;
    std::string& mobiles = files.at("mobiles/ghouls.toml");
    for (const char* abilities : {"['stamp']", "['pot', 'bolt']"}) {
        mobiles = replaced(mobiles, "hits = 8,",
                           fmt::format("hits={}, poise = 8, script_id = 'monster', abilities = {},", hits, abilities));
    }
    return files;
}

/// For up to `limit`, each player uses its abilities in turn on the oldest NPC that it sees. Returns whether all are
/// dead.
inline bool fight(Headless& server, std::initializer_list<Client*> players, std::span<const std::string_view> abilities,
                  Ticks limit) {
    constexpr Ticks round{7};
    for (std::size_t turn = 0; limit > Ticks{}; limit -= round, ++turn) {
        bool any_left = false;
        for (Client* player : players) {
            const auto foe =
                std::ranges::find_if(player->seen, [](const auto& one) { return one.second.kind == "npc"; });
            if (foe != player->seen.end()) {
                any_left = true;
                server.send(*player,
                            fmt::format(R"({{"op": "move", "x": {}, "y": {}}})", foe->second.x, foe->second.y));
                server.send(*player, fmt::format(R"({{"op": "cast", "ability": "{}", "target": {}}})",
                                                 abilities[turn % abilities.size()], std::to_underlying(foe->first)));
            }
        }
        if (!any_left) {
            return true;
        }
        server.run(round);
    }
    return false;
}

inline constexpr std::array<std::string_view, 3> war_abilities{"bolt", "pot", "stamp"};

/// Returns the instance's id.
inline ContentId enter_crypt(Game& game, Client& client) {
    game.command(client, ".tp 4.5 4.5 field");
    game.command(client, "enter");
    game->run(Ticks{2});
    return game.character(client).place.space;
}

inline std::vector<const Npc*> npcs_in(Game& game, ContentId space) {
    std::vector<const Npc*> npcs = game.npcs();
    std::erase_if(npcs, [&](const Npc* npc) { return npc->place.space != space; });
    return npcs;
}

inline void kill_npcs_in(Game& game, ContentId space, std::size_t spared = 0) {
    for (std::size_t left = npcs_in(game, space).size(); left > spared; --left) {
        REQUIRE(game->console(fmt::format(".kill {}", std::to_underlying(npcs_in(game, space).front()->id))).ok);
    }
    game->run(Ticks{2});
}

inline DoorState door_in(Game& game, ContentId space, std::size_t door) {
    return game.world().ground(space).doors[door];
}

inline void form_party(Game& game, Client& leader, Client& member) {
    game.command(leader, "invite " + game.character(member).name);
    game.command(member, "join");
}

inline void change_file(Game& game, const std::string& path, std::string_view from, std::string_view to) {
    game->files()[path] = replaced(game->files().at(path), from, to);
}

} // namespace wildkeep::test
