#include "support/game.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::uint64_t held_id(const Client& client, std::string_view item) {
    const auto held = std::ranges::find(client.pack, item, &scenario::Carried::template_id);
    REQUIRE(held != client.pack.end());
    return std::to_underlying(held->id);
}

void check_story(const std::string& story, const std::vector<std::string>& parts_in_order) {
    std::size_t at = 0;
    for (const std::string& part : parts_in_order) {
        at = story.find(part, at);
        INFO(story << "\nlacks, in its place: " << part);
        REQUIRE(at != std::string::npos);
    }
}

} // namespace

TEST_CASE("staff can tell a player where their sword went, knowing only its name") {
    Game game;
    Client& gm = game.join("gm", Role::gm);
    Client& ada = game.join("ada", Role::player);
    Client& bob = game.join("bob", Role::player);
    game.ok(ada, game.pickup(ada, "sword"));
    game.ok(ada, game.pickup(ada, "pear"));
    const std::uint64_t sword = held_id(ada, "sword");
    game.ok(ada, Game::drop(ada, "sword"));
    game.ok(bob, game.pickup(bob, "sword"));
    game->disconnect(ada);

    const std::string story = game.command(gm, ".trace ADA Sword");
    const std::string now = fmt::format("#{} (1 sword) is in the pack of bob.", sword);
    check_story(story,
                {" UTC, tick ", "picked up by ada", "5.5, 5.5 in field", "dropped by ada", "picked up by bob", now});
    CHECK_THAT(story, !mentions("pear"));
    CHECK_THAT(game.command(gm, ".trace ada"), mentions("5 pear"));
    check_story(game.command(gm, fmt::format(".trace #{}", sword)),
                {"placed by the spawn sword", "dropped by ada", now});

    CHECK_FALSE(game->command(bob, ".trace ada").ok);
    CHECK_THAT(game->command(gm, ".trace nobody").text, mentions("no character called nobody"));
    CHECK_THAT(game->command(gm, ".trace 999999").text, mentions("nothing about item 999999"));
    CHECK_THAT(game.command(gm, ".trace ada %"), mentions("Nothing came into"));
}

TEST_CASE("a story is followed across a split, a merge and a container") {
    Game game;
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    game.command(ada, ".give bone 9");
    game.command(bob, ".give bone 1");
    const std::uint64_t first = held_id(ada, "bone");
    const std::uint64_t last = held_id(bob, "bone");
    game.ok(ada, Game::drop(ada, "bone", 4));
    const EntityId drop = ada.sees("bone", game->now()).at(0).id;
    const auto part = std::to_underlying(game.world().entities.find<GroundDrop>(drop)->stack.id);
    CHECK_THAT(game.command(ada, fmt::format(".trace {}", std::to_underlying(drop))),
               mentions(fmt::format("The story of #{}", part)));
    game.ok(bob, game.pickup(bob, "bone"));
    for (const char* text : {".give barrel", "drop barrel", "put bone"}) {
        game.command(bob, text);
    }
    check_story(game.command(ada, fmt::format(".trace {}", part)),
                {"9 bone given by ada",
                 fmt::format("#{} in the pack of ada (5 left) -> #{} on the ground", first, part),
                 fmt::format("#{} in the pack of bob (merged, now 5)", last), "5 bone put into barrel by bob",
                 fmt::format("#{} was merged into #{}.", part, last), "(5 bone) is in the container",
                 "(1 barrel) is on the ground"});
}

TEST_CASE("a story goes through dormancy, a renaming, decay and a reissue") {
    Game game{{{"items/plum.toml", "name = 'Plum'"}}};
    Client& ada = game.join("ada");
    game.command(ada, ".give plum");
    const std::uint64_t plum = held_id(ada, "plum");
    game->files().erase("items/plum.toml");
    game.command(ada, ".reload --force");
    CHECK_THAT(game.command(ada, fmt::format(".trace {}", plum)), mentions("is dormant in the pack of ada"));
    game.reload({{"items/prune.toml", "renamed_from = 'plum'"}});
    game.ok(ada, Game::drop(ada, "prune"));
    game->run(121s);
    CHECK_THAT(game.command(ada, ".trace ada prune"), mentions(fmt::format("#{} (1 prune) has ended: decayed.", plum)));
    game.command(ada, fmt::format(".reissue {} ada", plum));
    game.restart(Headless::Stop::crash);
    check_story(game->console(fmt::format("trace {}", plum)).text,
                {"1 plum given by ada", "went dormant", "1 prune renamed from plum", "woke", "decayed",
                 "reissued by ada", "was reissued as", "is in the pack of ada"});
}

TEST_CASE("a trade that is refused leaves nothing in the ledger, and one that is made names its script") {
    Game game{{{"scripts/rules/toll.lua", "return { on_pickup = function(player) "
                                          "player:exchange { take = { gold = 2 }, give = { lamp = 9 } } "
                                          "player:exchange { take = { gold = 1 } } end }"}}};
    Client& ada = game.join("ada");
    game.command(ada, ".give gold 5");
    game.ok(ada, game.pickup(ada, "sword"));
    const std::string story = game.command(ada, ".trace ada");
    check_story(story, {"1 gold exchanged by the script rules/toll", "(4 left) -> ended"});
    CHECK_THAT(story, !mentions("2 gold") && !mentions("lamp"));
}
