#include "commands/text/typing.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/world/sky.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// The yard in a patchwork of two open biomes, with a landmark.
SourceFiles patchwork() {
    return {
        {"world.toml",
         replaced(world_with("[calendar]\nweather.spring = { rain = 1 }\nclimates.dry.spring = { wind = 1 }").second,
                  "width = 300, height = 300", "width = 300, height = 300, wilderness = { scale = 20, relief = 0 }")},
        {"biomes/all.toml", R"(
[[biome]]
id = "dry"
terrain = "grass"
moisture = { max = 0 }
description = { base = "Dust.", weather_effects = { wind = "It blows about." } }

[[biome]]
id = "damp"
terrain = "grass"
moisture = { min = 0 }
description = "Dew."
)"},
        {"landmarks/all.toml", R"(
[[landmark]]
id = "stone"
name = "The Grey Stone"
map = "field"
x = 80
y = 60
radius = 3
terrain = "grass"
centre = "wall"
description = { base = "It leans.", time_variants = { morning = "Its shadow points west." } }
)"}};
}

std::string_view biome_under(Game& game, CellPos cell) {
    return wild_at(*game.world().catalog, ContentId{"field"}, cell).biome->id.text();
}

} // namespace

TEST_CASE("a direction stops where the biome changes, and a look tells of that biome in its own weather") {
    Game game{patchwork()};
    Client& admin = game.join("admin");
    game.teleport(admin, 20.5, 150.5);
    int changes = 0;
    for (CellPos from{20, 150}; from.x < 200;) {
        const CellPos to = walk_by(game, admin, "e");
        CAPTURE(from.x, to.x);
        const bool has_changed = biome_under(game, to) != biome_under(game, from);
        REQUIRE((has_changed ? to.x > from.x : to.x == from.x + 8));
        CHECK_THAT(game.command(admin, "look"),
                   mentions(biome_under(game, to) == "dry" ? "Dust. It blows about."
                                                           : "Dew. It is morning. Rain is falling."));
        changes += has_changed && to.x < from.x + 8 ? 1 : 0;
        from = to;
    }
    CHECK(changes > 2);
}

TEST_CASE("a landmark is walked to by name, though its middle is solid") {
    Game game{patchwork()};
    Client& player = game.join("player", Role::player);
    walk_by(game, player, "walk to the grey stone");
    const std::string view = game.command(player, "look");
    CHECK(view.starts_with("The Grey Stone"));
    CHECK_THAT(view, mentions("It leans. Its shadow points west."));
}

TEST_CASE("a direction over the edge of a wilderness is refused with its message") {
    Game game{patchwork()};
    Client& admin = game.join("admin");
    game.teleport(admin, 299.5, 150.5);
    const std::string edge = edge_message(*game.world().catalog, ContentId{"field"}, {300, 150});
    REQUIRE_FALSE(edge.empty());
    CHECK(game->command(admin, "e").text == edge);
    CHECK(game->command(admin, "walk 400 150").text == edge);
}

TEST_CASE("a look points to a landmark from afar, but not from within") {
    Game game{patchwork()};
    Client& admin = game.join("admin");
    game.teleport(admin, 80.5, 150.5);
    CHECK_THAT(game.command(admin, "look"), mentions("Not far off: The Grey Stone (90 m north)."));
    game.teleport(admin, 80.5, 61.5);
    CHECK_THAT(game.command(admin, "look"), !mentions("Not far off"));
}

TEST_CASE("a far journey goes in legs, and passes by a spot that cannot be reached") {
    SourceFiles files = patchwork();
    files["world.toml"] = R"(start = { map = "field", x = 20.5, y = 150.5 }
player = { speed = 20 }
map = [{ id = "cellar", width = 8, height = 8 }, { id = "field", wilderness = { scale = 20, relief = 0 } }])";
    // Just where the first leg would end.
    files["segments/pen.yaml"] = R"(
id: pen
map: field
origin: { x: 219, y: 149 }
legend: { ".": grass, "#": wall }
tiles: ["###", "#.#", "###"]
)";
    Game game{files};
    Client& player = game.join("player", Role::player);
    int arrivals = 0;
    game->after_tick = [&] {
        for (const Event& event : game.world().events) {
            arrivals += std::holds_alternative<event::Arrived>(event) ? 1 : 0;
        }
    };
    SECTION("to its end") {
        CHECK(walk_by(game, player, "walk 2020.5 150.5") == CellPos{2020, 150});
        CHECK(arrivals == 1);
        CHECK_FALSE(has_heard(player, "no way"));
    }
    SECTION("until it is stopped, on its way across the whole world") {
        game.command(player, "walk 1199000 150");
        REQUIRE(game->run_until([&] { return game.character(player).place.cell().x > 500; }, 60s));
        game.command(player, "stop");
        game->run(1s);
        CHECK_FALSE(is_under_way(game.world(), player.self));
        CHECK(game.character(player).place.cell().x < 510);
    }
}
