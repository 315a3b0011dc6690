// The test world with rules of its own.
#pragma once

#include "support/game.hpp"
#include "support/test.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::test {

inline constexpr std::string_view temple_toml = R"(
start = { map = "field", x = 25.5, y = 25.5 }
map = [{ id = "field", width = 300, height = 300 }, { id = "cellar", width = 8, height = 8, pvp = true }]
stat = [{ id = "wisdom", base = 10 }]
resource = [{ id = "mana", name = "Mana", max = 50, per_second = 2 }, { id = "rage", max = 20, per_second = -1 }]
levels.experience = [100, 300, 700]
player = { health = 100, damage = 4, abilities = ["mend", "shove", "bless_all", "leech", "frenzy"] }
)";

inline constexpr std::string_view temple_effects = R"(
effect = [
  { id = "chill", duration = 60, multiply = { speed = 0.5 } },
  { id = "poison", duration = 90, every = 30, damage = 3, tags = ["Poison.Weak"], stacking = "stack", max_stacks = 2 },
  { id = "bleed", duration = 100, every = 30, damage = 1, stacking = "per_source" },
  { id = "ward", duration = 300, absorb = 10 },
  { id = "vigour", duration = 30, add = { max_health = 50, max_mana = 50 }, stacking = "extend" },
  { id = "frailty", duration = 30, multiply = { max_health = 0.25 }, stacking = "ignore" },
  { id = "stun", duration = 30, stun = true },
  { id = "root", duration = 30, root = true },
  { id = "hush", duration = 30, silence = true },
  { id = "curse", add = { wisdom = -15, armour = 100 }, survives_death = true },
  { id = "tonic", heal = 20, dispel = "Poison" },
]
)";

inline constexpr std::string_view temple_abilities = R"(
ability = [
  { id = "mend", target = "ally", range = 8, cooldown = 1, cost = { mana = 20 }, heal = 10, per_stat = { wisdom = 0.5 } },
  { id = "shove", cooldown = 1, knockback = 5 },
  { id = "bless_all", target = "self", timeline = [{ area = { shape = "sphere", radius = 5 }, effect = "ward" }] },
  { id = "leech", range = 8, timeline = [{ damage = 2, effect = "poison" }, { target = "self", heal = 7 }] },
  { id = "frenzy", target = "self", timeline = [{ effect = "stun" }, { tick = 5, heal = 5 }] },
  { id = "smite" },
]
)";

inline SourceFiles temple(SourceFiles changes = {}) {
    changes.emplace("world.toml", temple_toml);
    changes.emplace("effects/a.toml", temple_effects);
    changes.emplace("abilities/a.toml", temple_abilities);
    changes.emplace(
        "classes/a.toml",
        R"(class = [{ id = "cleric", stats = { max_health = 80 }, abilities = [{ ability = "smite", level = 2 }],)"
        R"( per_level = { max_health = 10, wisdom = 0.5 } }])");
    changes.emplace("mobiles/rules.toml", R"(mobile = [
  { id = "dummy", hits = 9, damage = 0, experience = 101 },
  { id = "golem", base_id = "dummy", hits = 1000, immune = ["Poison", "stun", "knockback"] },
  { id = "shaman", hits = 100, damage = 0, role = "sentry", abilities = ["mend"], stats = { max_mana = 20 } },
])");
    changes.emplace("items/rules.toml", R"(item = [
  { id = "potion", stackable = true, effect = "tonic" },
  { id = "mitre", slot = "head", add = { wisdom = 2 }, requires = { class = "cleric", level = 2, wisdom = 10 } },
])");
    return changes;
}

/// A game in that world, with one player in it.
struct Temple {
    explicit Temple(const SourceFiles& changes = {}) : game(temple(changes)), ada(&game.join("ada")) {}

    std::string type(std::string_view text) { return game.command(*ada, text); }
    std::string refusal(std::string_view text) { return describe(game->command(*ada, text)); }
    const Character& self() { return game.character(*ada); }
    const Actor& actor(EntityId id) { return *game.world().entities.find<Actor>(id); }
    std::int32_t mana() {
        return resource_of(game.world(), self(), *game.world().catalog->game->resources.find("mana"));
    }

    std::int32_t stat(std::string_view name) {
        const Catalog& catalog = *game.world().catalog;
        return stat_of(catalog, self(), catalog.game->index_of(*catalog.game->stats.find(name)));
    }

    bool has(std::string_view effect) { return has_effect(self(), ContentId{effect}); }

    /// Through a script, as nothing else deals an exact amount.
    void hurt(std::string_view player, int amount) {
        game.reload({{"scripts/rules/hurt.lua",
                      "return { commands = { hurt = { help = '-', usage = 'WHO N', run = function(_, text) "
                      "local who, n = text:match('(%S+) (%d+)') world.player(who):damage(tonumber(n)) end } } }"}});
        type(fmt::format("hurt {} {}", player, amount));
    }

    Game game;
    Client* ada;
};

} // namespace wildkeep::test
