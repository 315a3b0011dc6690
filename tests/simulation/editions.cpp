#include "simulation/editions.hpp"

#include "simulation/rule_content.hpp"
#include "support/crypt.hpp"
#include "support/dealings.hpp"

namespace wildkeep::test {

namespace {

/// A vendor of sorts, whose trade is often refused halfway, and who often fails once it is made.
constexpr std::string_view trade_lua = R"(
local function gamble(player)
  player:exchange { take = { gold = 1 }, give = { bone = 1 } }
  player:set_timer("again", 0.3)
  local near = player:look(8)
  local other = near[math.random(#near + 1)]
  if other and other.kind == "npc" then other:kill() elseif other then other:remove() end
  if math.random(4) == 1 then player:teleport { x = 5.5, y = 5.5, space = "field" } end
  if math.random(4) > 1 then player:exchange { give = { swrod = 1 } } end
end
return {
  on_pickup = function(player)
    player:exchange { take = { bone = 1, pear = 2 }, give = { gold = 7, lamp = math.random(0, 2) } }
  end,
  on_timer = function(player)
    player:exchange { give = { pear = 1 } }
    assert(math.random(2) == 1)
  end,
  commands = { gamble = { help = "Gambles.", run = gamble } },
})";

SourceFiles first_edition() {
    SourceFiles files = yard_world(
        {den("mobile_ids = ['mole', 'porter']\nmax = 4\ncall = 4", {4, 4, 7, 6}),
         {"spawns/field/hoard.toml",
          replaced(den("item_ids = ['chest', 'plum']\nmax = 3\ncall = 3", {4, 4, 7, 6}).second, "'den'", "'hoard'")},
         {"items/plum.toml", "stackable = true"},
         {"items/mail.toml", "slot = 'body'\narmour = 20\nhealth = 10"},
         {"scripts/rules/trade.lua", std::string{trade_lua}}});
    files = at_war(with_crypt("max_instances = 2\nlinger_minutes = 0.02\nspawns_per_tick = 2", files), 4);
    files["world.toml"] = replaced(files["world.toml"], "health = 50", "health = 12");
    files["world.toml"] = replaced(files["world.toml"], "decay_minutes = 2", "decay_minutes = 0.05");
    files["world.toml"] = replaced(files["world.toml"], "pack_size = 4",
                                   "pack_size = 6\nstarting_items = [{ item = 'gold', quantity = 4 }]");
    std::string& items = files["items/items.toml"];
    items = replaced(items, "max_items = 3, decay_minutes = 2", "max_items = 4, decay_minutes = 0.1");
    std::string& crypt = files["interiors/crypt.yaml"];
    crypt = replaced(crypt, "spawn_count_range: 3", "spawn_count_range: 1-3");
    std::string& yard = files["segments/yard.yaml"];
    yard = replaced(yard, "respawn_ticks: 1800 }",
                    "respawn_ticks: 40 }\n  - { id: box, item_template: chest, x: 5.5, y: 4.5, respawn_ticks: 20 }");
    yard +=
        "resource_nodes: [{ id: tree, item_template: pear, x: 4.5, y: 6.5, harvest_ticks: 3, respawn_ticks: 15 }]\n";
    // So that the crypt's is the nearest way in from the start.
    yard = replaced(yard, "blueprint: shed, x: 6.5, y: 4.5", "blueprint: shed, x: 8.5, y: 4.5");
    yard += "spawners: [{ id: hill, encounter: moles, respawn_ticks: 30, x: 6.5, y: 7.5 }]\n";
    return with_dealings(with_own_rules(files));
}

} // namespace

const std::vector<content::LoadResult>& editions() {
    static const std::vector<content::LoadResult> all = [] {
        std::vector<SourceFiles> sources(7, first_edition());
        const auto edit = [&](std::size_t edition, const std::string& file, std::string_view from,
                              std::string_view to) {
            sources[edition][file] = replaced(sources[edition][file], from, to);
        };
        sources[1].erase("items/plum.toml");
        sources[1].erase("spawns/field/hoard.toml");
        sources[2].erase("items/plum.toml");
        sources[2]["items/prune.toml"] = "stackable = true\nrenamed_from = 'plum'";
        edit(2, "spawns/field/hoard.toml", "plum", "prune");
        edit(3, "spawns/field/den.toml", "max = 4\ncall = 4", "max = 1");
        edit(3, "spawns/field/hoard.toml", "max = 3\ncall = 3", "max = 1");
        edit(4, "segments/yard.yaml", "x: 5.5, y: 4.5", "x: 6.5, y: 6.5");
        edit(4, "segments/yard.yaml", "quantity: 5", "quantity: 9");
        edit(5, "segments/yard.yaml", "id: box, item_template: chest", "id: tub, item_template: barrel");
        edit(5, "segments/yard.yaml", "  - \"........#.......\"", "  - \".......##.......\"");
        edit(1, "mobiles/ghouls.toml", "archer", "slinger");
        edit(1, "encounters/undead.toml", "archer", "slinger");
        edit(2, "segments/yard.yaml", "id: crypt,", "id: tomb, renamed_from: crypt,");
        edit(3, "interiors/crypt.yaml", "id: guards", "id: wardens");
        edit(3, "items/mail.toml", "'body'", "'weapon'");
        edit(4, "interiors/crypt.yaml", "id: urn, item_template: chest", "id: vat, item_template: barrel");
        edit(5, "interiors/crypt.yaml", "instanced: true", "instanced: false");
        sources[1].erase("scripts/rules/prizes.lua");
        sources[2].erase("effects/frailty.toml");
        edit(3, "world.toml", "max = 20", "max = 8");
        edit(4, "effects/effects.toml", "every = 10", "every = 3");
        edit(5, "classes/classes.toml", "max_health = 15", "max_health = 9");
        edit(3, "quests/a.toml", "collect = \"pear\"", "collect = \"gold\"");
        edit(4, "shops/a.toml", "stock = 3", "stock = 1");
        sources[6]["items/broken.toml"] = "base_id = 'nothing'";

        std::vector<content::LoadResult> loaded;
        for (const SourceFiles& files : sources) {
            loaded.push_back(content::load_world(files));
            INFO(document::describe_all(loaded.back().diagnostics));
            REQUIRE((loaded.back().catalog == nullptr) == (loaded.size() == sources.size()));
        }
        return loaded;
    }();
    return all;
}

} // namespace wildkeep::test
