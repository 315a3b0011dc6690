// Nodes and NPCs that come and go with players, and what is kept of them.
#include "sim/wilds/heath.hpp"

#include <set>

namespace wildkeep::test {
namespace {

constexpr double far_x = -700'000.5;
constexpr double far_y = 900'000.5;

struct Heath : Game {
    explicit Heath(const SourceFiles& files = heath_world()) : Game(files), ann(&join("Ann")) { visit(far_x, far_y); }

    void visit(double x, double y) {
        teleport(*ann, x, y);
        (*this)->run(Ticks{3});
    }

    void stand_at(Vec position) { teleport(*ann, to_metres(position.x), to_metres(position.y)); }

    /// Until all that she left behind is unloaded.
    void go_away_and_return(Ticks away = 10s) {
        const Vec here = character(*ann).place.position;
        visit(0.5, -5000.5);
        (*this)->run(away);
        visit(to_metres(here.x), to_metres(here.y));
    }

    void restart_and_rejoin(Headless::Stop stop) {
        (*this)->run(2s);
        restart(stop);
        ann = &join("Ann");
        (*this)->run(Ticks{3});
    }

    template <typename Record>
    const Record& nearest() {
        for (const Body* body : world().entities.near(character(*ann).place, 45 * metre)) {
            if (const auto* record = Entities::as<Record>(*body)) {
                return *record;
            }
        }
        throw std::runtime_error{"none is near"};
    }

    std::vector<const Npc*> npcs_of(std::uint64_t site) {
        std::vector<const Npc*> found = npcs();
        std::erase_if(found, [&](const Npc* npc) { return npc->origin->wild_site != site; });
        return found;
    }

    std::set<CellPos> node_cells() {
        std::set<CellPos> cells;
        for (const Body* body : world().entities.near(character(*ann).place, 32 * metre)) {
            if (body->kind == EntityKind::node) {
                cells.insert(body->place.cell());
            }
        }
        return cells;
    }

    const Grid& grid() { return *world().ground(ContentId{"field"}).grid; }

    Client* ann;
};

TEST_CASE("Nodes and NPCs appear round a player, go when nobody is near, and come back in the same places") {
    Heath game;
    const std::set<CellPos> nodes = game.node_cells();
    const EntityId mole = game.nearest<Npc>().id;
    CHECK(nodes.size() > 1);
    CHECK(game.seen(*game.ann, "mole") > 0);

    game.go_away_and_return();
    CHECK(game.world().entities.find(mole) == nullptr);
    CHECK(game.node_cells() == nodes);

    game->disconnect(*game.ann);
    game->run(12s);
    CHECK(game.world().entities.count<ResourceNode>() == 0);
    CHECK(game.npcs().empty());
    CHECK(game.world().wildlife->live.empty());
    CHECK(game.world().tables.depleted_sites.empty());
    CHECK(game.grid().chunk_tally().held == 0);
}

TEST_CASE("A dropped item is there after its chunk has unloaded, unless it has decayed") {
    Heath game;
    game.command(*game.ann, ".give sword");
    game.ok(*game.ann, Game::drop(*game.ann, "sword"));
    const CellPos cell = game.character(*game.ann).place.cell();
    game.visit(0.5, -5000.5);
    game->run(15s);
    const std::int64_t made = game.grid().chunk_tally().made;
    static_cast<void>(game.grid().at(cell));
    REQUIRE(game.grid().chunk_tally().made == made + 1);

    game.visit(far_x, far_y);
    CHECK(game.seen(*game.ann, "sword") == 1);
    game.restart_and_rejoin(Headless::Stop::crash);
    CHECK(game.seen(*game.ann, "sword") == 1);
    game.go_away_and_return(2min);
    CHECK(game.seen(*game.ann, "sword") == 0);
}

TEST_CASE("A harvested node stays spent through unloading, a reload and a crash, until it has grown back") {
    Heath game;
    game.stand_at(game.nearest<ResourceNode>().place.position);
    game.command(*game.ann, "harvest");
    game->run(1s);
    REQUIRE(game.ann->carries("pear") == 1);

    game.go_away_and_return();
    CHECK(game.nearest<ResourceNode>().spent);
    game.reload({{"items/more.toml", "name = 'More'"}});
    game->run(3s);
    CHECK(game.nearest<ResourceNode>().spent);
    game.restart_and_rejoin(Headless::Stop::crash);
    CHECK(game.nearest<ResourceNode>().spent);
    CHECK_FALSE(game->command(*game.ann, "harvest").ok);

    game->run(45s);
    CHECK_FALSE(game.nearest<ResourceNode>().spent);
    game.restart_and_rejoin(Headless::Stop::clean);
    CHECK(game.world().tables.depleted_sites.empty());
    game.command(*game.ann, "harvest");
    game->run(1s);
    CHECK(game.ann->carries("pear") == 2);
}

TEST_CASE("A killed or removed NPC stays away through unloading and a crash, until it respawns") {
    Heath game;
    const std::uint64_t site = game.nearest<Npc>().origin->wild_site;
    game.command(*game.ann,
                 fmt::format("{} {}", GENERATE(".kill", ".remove"), std::to_underlying(game.nearest<Npc>().id)));
    game.go_away_and_return();
    CHECK(game.npcs_of(site).empty());
    game.restart_and_rejoin(Headless::Stop::crash);
    CHECK(game.npcs_of(site).empty());
    game->run(52s);
    CHECK(game.npcs_of(site).size() == 1);
}

TEST_CASE("Restarts and reloads keep the same NPCs, and add none") {
    Heath game;
    game->run(10s);
    const std::vector<EntityId> before = game.npc_ids();
    game.reload({{"items/more.toml", "name = 'More'"}});
    game->run(3s);
    CHECK(game.npc_ids() == before);
    game.restart_and_rejoin(Headless::Stop::clean);
    CHECK(game.npc_ids() == before);
}

TEST_CASE("A wounded NPC is not made anew by leaving and returning") {
    // One that could strike back would evade, and heal.
    SourceFiles files = heath_world("", "gentle_ogre");
    files["mobiles/gentle_ogre.toml"] = "base_id = 'ogre'\ndamage = 0";
    Heath game{files};
    const EntityId ogre = game.nearest<Npc>().id;
    game.stand_at(game.nearest<Npc>().place.position);
    game.ok(*game.ann, targeted("attack", ogre));
    game.go_away_and_return(Ticks{280});
    REQUIRE(game.world().entities.find<Npc>(ogre) != nullptr);
    CHECK(game.world().entities.find<Npc>(ogre)->health < 1000);
}

TEST_CASE("A hired NPC follows its employer, leaves its site empty, and goes once dismissed and left") {
    Heath game{heath_world("", "porter")};
    const EntityId porter = game.nearest<Npc>().id;
    const std::uint64_t site = game.nearest<Npc>().origin->wild_site;
    game.command(*game.ann, ".give gold 3");
    game.stand_at(game.nearest<Npc>().place.position);
    game.command(*game.ann, "hire porter");
    game.go_away_and_return();
    game.restart_and_rejoin(Headless::Stop::crash);
    CHECK(game.npcs_of(site).empty());
    REQUIRE(game.world().entities.find(porter) != nullptr);

    game.command(*game.ann, "dismiss");
    game.go_away_and_return();
    CHECK(game.world().entities.find(porter) == nullptr);
}

TEST_CASE("A reload that changes a biome's tables or removes the wilderness leaves nothing of the old") {
    Heath game;
    SourceFiles files = heath_world("", "newt");
    files["biomes/heath.toml"] = replaced(files["biomes/heath.toml"], "pear", "bone");
    files["mobiles/mobiles.toml"] = "[[mobile]]\nid = 'newt'";
    game.reload(files);
    game->run(4s);
    CHECK(game.nearest<ResourceNode>().item.text() == "bone");
    CHECK(std::ranges::all_of(game.npcs(), [](const Npc* npc) { return npc->mobile.text() == "newt"; }));
    CHECK(game.seen(*game.ann, "newt") > 0);
    CHECK(game.world().dormant_npcs.empty());

    game.reload({{"world.toml", yard_world().at("world.toml")}});
    game->run(4s);
    CHECK(game.world().entities.count<ResourceNode>() == 0);
    CHECK(game.npcs().empty());
    CHECK(game.world().dormant_npcs.empty());
    CHECK(game.ann->violations.empty());
}

TEST_CASE("What was taken stays taken when its map is renamed") {
    Heath game;
    game.stand_at(game.nearest<ResourceNode>().place.position);
    game.command(*game.ann, "harvest");
    game->run(1s);
    std::string world =
        replaced(heath_world().at("world.toml"), "id = \"field\"", "id = 'moor'\nrenamed_from = ['field']");
    game.reload({{"world.toml", replaced(world, "\"field\"", "'moor'")},
                 {"segments/yard.yaml", replaced(yard_world().at("segments/yard.yaml"), "map: field", "map: moor")}});
    game->run(3s);
    CHECK(game.nearest<ResourceNode>().spent);
    game.restart_and_rejoin(Headless::Stop::clean);
    CHECK(game.nearest<ResourceNode>().spent);
    CHECK(game.world().tables.depleted_sites.size() == 1);
}

TEST_CASE("An endless walk holds no more at its end than at its start") {
    Heath game;
    game.ok(*game.ann, R"({"op": "steer", "dx": 1, "dy": 0})");
    const auto most_over = [&](int seconds) {
        std::array<std::size_t, 6> most{};
        for (int second = 0; second < seconds; ++second) {
            game->run(1s);
            const World& world = game.world();
            std::size_t timers = 0;
            world.timers.for_each([&](Tick, const Timer&) { ++timers; });
            const std::array now{game.grid().chunk_tally().held,
                                 world.wildlife->live.size(),
                                 world.entities.count<Npc>() + world.entities.count<ResourceNode>(),
                                 timers,
                                 world.wildlife->to_stock.size() + world.tables.depleted_sites.size(),
                                 game.ann->seen.size()};
            std::ranges::transform(most, now, most.begin(), std::ranges::max);
        }
        return most;
    };
    const auto early = most_over(20);
    most_over(80);
    const auto late = most_over(20);
    REQUIRE(to_metres(game.character(*game.ann).place.position.x) > far_x + 2300);
    for (std::size_t index = 0; index < early.size(); ++index) {
        INFO(index);
        CHECK(late.at(index) <= early.at(index) * 3 / 2 + 5);
    }
    // The saved rows are as few.
    game.restart(Headless::Stop::clean);
    CHECK(game.npcs().size() <= late[2]);
}

TEST_CASE("The edge stops a player with a message, once for each push") {
    Game game{heath_world("min_x = -10\nedge_message = 'Mist.'")};
    Client& ann = game.join("Ann");
    game.teleport(ann, -8.5, -20.5);
    const auto warnings = [&] { return std::ranges::count(ann.heard, "Mist."); };
    game.ok(ann, R"({"op": "steer", "dx": -1, "dy": -1})");
    game->run(2s);
    CHECK(game.character(ann).place.cell().x == -10);
    CHECK(warnings() == 1);
    game.ok(ann, R"({"op": "steer", "dx": 0, "dy": 0})");
    game.ok(ann, R"({"op": "steer", "dx": -1, "dy": 0})");
    game->run(1s);
    CHECK(warnings() == 2);
    const Reply refusal = game->ask(ann, R"({"op": "move", "x": -11, "y": 0})");
    CHECK(refusal.code == "unreachable");
    CHECK(refusal.text == "Mist.");
}

TEST_CASE("An unbounded wilderness ends where coordinates do, and a path leads from a segment into it") {
    Game game{heath_world()};
    Client& ann = game.join("Ann");
    game.walk(ann, -40.5, -30.5);
    CHECK(game.character(ann).place.cell() == CellPos{-41, -31});
    for (const int side : {-1, 1}) {
        ann.heard.clear();
        game.teleport(ann, side * 1'199'995.5, side * 1'199'995.5);
        game.ok(ann, fmt::format(R"({{"op": "steer", "dx": {0}, "dy": {0}}})", side));
        game->run(1s);
        CHECK(has_heard(ann, "The world ends here"));
    }
    CHECK(ann.violations.empty());
}

TEST_CASE("A region as wide as the wilderness spawns, and one with no place for its mobile makes no land to find out") {
    SourceFiles files = heath_world();
    const bool fits = GENERATE(true, false);
    files.insert(den(fits ? "mobile_ids = ['ogre']\nmax = 5" : "mobile_ids = ['eel']\nmax = 5",
                     {-1'000'000, -1'000'000, 1'000'000, 1'000'000}));
    Game game{files};
    game->run(11s);
    CHECK(game.npcs().size() == (fits ? 5 : 0));
    CHECK(game.world().ground(ContentId{"field"}).grid->chunk_tally().made < 20);
}

TEST_CASE("Staff can preview land without making it, and count what is there") {
    Heath game;
    const std::int64_t made = game.grid().chunk_tally().made;
    const std::string preview = game.command(*game.ann, "@wilderness.preview 2 -1 -1");
    CHECK_THAT(preview, mentions("aaaaa\naaaaa\naa@aa\naaa##\naaa##\n@ -1, -1 in field: heath"));
    CHECK_THAT(game->console("@wilderness.preview 900000 0 0").text, mentions("45000 m to a character"));
    CHECK(game.grid().chunk_tally().made == made);
    CHECK_THAT(
        game.command(*game.ann, "@wilderness.stats"),
        mentions(fmt::format("Nodes: {}. NPCs: {}.", game.world().entities.count<ResourceNode>(), game.npcs().size())));
    CHECK(game->command(*game.ann, "@wilderness.stats cellar").code == "not_found");
    CHECK(game->command(*game.ann, "@wilderness.preview 5 7").code == "bad_request");
}

TEST_CASE("A script can ask which biome someone is in") {
    SourceFiles files = heath_world();
    files["biomes/heath.toml"] += "flags = ['WET']\n";
    files["scripts/rules/where.lua"] = R"(return { commands = { land = { help = "Names it.", run = function(player)
        local biome = world.biome(player)
        return biome and biome.flags.wet and "wet " .. biome.id or "built on"
    end } } })";
    Heath game{files};
    CHECK(game.command(*game.ann, "land") == "wet heath");
    game.visit(5.5, 5.5);
    CHECK(game.command(*game.ann, "land") == "built on");
}

} // namespace
} // namespace wildkeep::test
