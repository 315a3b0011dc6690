// The real process, killed again and again while a player fights through an instance.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "wildkeep/core/random.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

namespace wildkeep::test {
namespace {

constexpr std::int64_t imps = 12;

/// One room of imps, each of which dies of one bolt and drops one gold. Clearing it gives a crown.
void add_pit(const GameFolder& game) {
    game.write("content/world.toml",
               read_bytes(game.path() / "content/world.toml") + "player = { abilities = ['bolt'], speed = 10 }\n");
    game.write("content/abilities/bolt.toml", R"(
ability = [{ id = "bolt", cooldown = 6, range = 12, damage = 5, timeline = [{ tick = 1, projectile = "dart" }] }]
projectile = [{ id = "dart", initial_speed = 30 }]
)");
    game.write("content/mobiles/imp.toml", "hits = 1\ndrop_table = { drops = ['gold, 100'] }");
    game.write("content/encounters/imps.toml", "encounter = [{ id = 'imps', enemies = [{ mobile = 'imp' }] }]");
    game.write("content/segments/middle.yaml", "{ id: middle, map: field, width: 20, height: 20, fill: grass, "
                                               "buildings: [{ id: pit, blueprint: pit, x: 10.5, y: 11.5 }] }");
    Words points;
    points.reserve(imps);
    for (int imp = 0; imp < imps; ++imp) {
        points.push_back(fmt::format("{{ x: {}.5, y: {}.5 }}", 1 + imp % 4, 1 + imp / 4));
    }
    game.write("content/interiors/pit.yaml", fmt::format(R"(id: pit
instanced: true
encounter: imps
width: 6
height: 6
fill: floor
entrance: {{ x: 0.5, y: 0.5 }}
rooms: [{{ id: all, x1: 0, y1: 0, x2: 5, y2: 5, on_cleared: {{ chest: {{ item_template: crown, x: 3, y: 3 }} }} }}]
spawners: [{{ id: imps, room_id: all, spawn_count_range: {}, spawn_points: [{}] }}]
)",
                                                         imps, fmt::join(points, ", ")));
}

std::int64_t count_seen(const Player& player, std::string_view template_id) {
    std::int64_t count = 0;
    for (const auto& [id, entity] : player.seen) {
        count += entity.value("template_id", "") == template_id ? entity.value("quantity", 1) : 0;
    }
    return count;
}

void shoot_an_imp(Player& player) {
    const auto imp = std::ranges::find_if(player.seen, [](const auto& one) { return one.second.at("kind") == "npc"; });
    if (imp != player.seen.end()) {
        player.attempt({{"op", "cast"}, {"ability", "bolt"}, {"target", imp->first}});
    }
}

bool try_for_gold(Player& player) {
    const Json* gold = player.drop_of("gold");
    if (gold == nullptr) {
        shoot_an_imp(player);
        return false;
    }
    const Json drop = *gold;
    player.attempt({{"op", "move"}, {"x", drop.at("x")}, {"y", drop.at("y")}});
    return player.attempt({{"op", "pickup"}, {"target", drop.at("id")}}).at("ok") == true;
}

TEST_CASE("SIGKILL in an instance never keeps the loot and undoes the kill, or the other way round") {
    const GameFolder game;
    add_pit(game);
    Random random{3};
    Json entry{{"op", "guest"}};
    std::string instance;
    for (std::int64_t carried = 0; carried <= imps; ++carried) {
        CAPTURE(carried);
        Daemon daemon{game.serve()};
        Player player{daemon.port(), entry};
        entry = player.resume_request();
        if (carried == 0) {
            player.act({{"op", "enter"}});
            instance = player.space;
        }
        REQUIRE((player.space == instance && instance.starts_with("pit#")));
        REQUIRE(player.holdings()["gold"] == carried);
        REQUIRE(count_seen(player, "imp") + count_seen(player, "gold") + carried == imps);
        REQUIRE(count_seen(player, "crown") == (count_seen(player, "imp") == 0 ? 1 : 0));

        player.read_until([&] { return carried == imps || try_for_gold(player); });
        // The kill of this one may be in the air, done or committed.
        shoot_an_imp(player);
        const auto now = [&] { return player.act({{"op", "ping"}}).at("tick").get<std::uint64_t>(); };
        if (random.below(2) == 1) {
            player.read_until([&, end = now() + random.below(36)] { return now() >= end; });
        }
        daemon.signal(SIGKILL);
        REQUIRE(daemon.wait().status == 128 + SIGKILL);
    }
    CHECK(run(game.command({"audit"})).status == 0);
}

} // namespace
} // namespace wildkeep::test
