// Whole fights in instances.
#include "support/crypt.hpp"
#include "support/files.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/snapshot.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("the same fight gives the same state hash at every tick, and another seed another") {
    const auto hashes_of = [](std::uint64_t seed) {
        Game game{at_war(with_crypt(), 45), {.seed = seed}};
        Client& ada = game.join("ada");
        Client& bob = game.join("bob");
        form_party(game, ada, bob);
        const ContentId space = enter_crypt(game, ada);
        enter_crypt(game, bob);
        std::vector<std::uint64_t> hashes;
        game->after_tick = [&] { hashes.push_back(state_hash(game.world())); };
        REQUIRE(fight(*game.operator->(), {&ada, &bob}, war_abilities, 2min));
        CHECK(find_encounter_room_state(game.world(), {space, ContentId{"crypt::hall"}})->cleared);
        CHECK(game.world().battle->launched > 10);
        return hashes;
    };
    const std::vector<std::uint64_t> first = hashes_of(1);
    CHECK(hashes_of(2).back() != first.back());
    CHECK(hashes_of(1) == first);
}

TEST_CASE("an instance can close with a fight under way in it") {
    Game game{at_war(with_crypt(), 300)};
    Client& ada = game.join("ada");
    enter_crypt(game, ada);
    game.command(ada, "go chute");
    const Battle& battle = *game.world().battle;
    const auto is_raging = [&] {
        return !battle.projectiles.empty() && !battle.areas.empty() && !battle.casts.empty();
    };
    for (int round = 0; round < 100 && !is_raging(); ++round) {
        game->send(ada, R"({"op": "cast", "ability": "pot", "x": 8.5, "y": 1.5})");
        game->send(ada, R"({"op": "cast", "ability": "stamp"})");
        game->run_until(is_raging, Ticks{10});
    }
    REQUIRE(is_raging());
    if (GENERATE(true, false)) {
        game.command(ada, ".close_instance");
    } else {
        change_file(game, "segments/yard.yaml", "{ id: crypt,", "{ id: other,");
        game.reload();
    }
    const std::int32_t health = game.character(ada).health;
    game->run(2s);
    CHECK((battle.projectiles.empty() && battle.areas.empty() && battle.casts.empty() && battle.launches.empty()));
    CHECK((game.world().activity.fights.empty() && game.character(ada).health >= health));
    CHECK(ada.violations.empty());
}

TEST_CASE("in one fight the Barrow King uses every kind of flight and every shape") {
    document::Diagnostics diagnostics;
    const Game quiet; // Turns the log off.
    const auto server =
        Headless::start(content::read_world_files(source_dir() / "content", diagnostics).value()).value();
    Client& ada = *server->join("ada", Role::admin).value();
    for (const char* text : {".dungeon barrow", ".tp 15.5 10.5", ".trigger king"}) {
        REQUIRE(server->command(ada, text).ok);
    }
    const World& world = server->host().world();
    const EntityId king = ada.sees("barrow_king", server->now()).at(0).id;
    std::set<Ballistics::Behavior> flights;
    std::set<AreaShape::Shape> shapes;
    server->after_tick = [&] {
        for (const Projectile& projectile : world.battle->projectiles) {
            if (projectile.blow.from.caster == king) {
                flights.insert(projectile.flight.behavior);
            }
        }
        for (const AreaEffect& area : world.battle->areas) {
            if (area.blow.from.caster == king) {
                shapes.insert(area.figure.shape);
            }
        }
    };
    // One who dies is put back in the tomb, since its door is locked.
    const auto is_over = [&] { return world.entities.find(king) == nullptr || flights.size() + shapes.size() == 8; };
    for (int round = 0; round < 600 && !is_over(); ++round) {
        const Vec at = world.entities.find(king)->place.position;
        server->command(ada, fmt::format(".tp {} {}", to_metres(at.x), to_metres(at.y)));
        server->send(ada, targeted("attack", king));
        server->send(ada, R"({"op": "cast", "ability": "sling"})");
        server->run(1s);
    }
    CHECK(flights.size() == 4);
    CHECK(shapes.size() == 4);
}
