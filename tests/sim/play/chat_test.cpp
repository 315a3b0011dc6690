// Tells, emotes and channels, and what MUD players type by habit.
#include "sim/play/market.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

constexpr std::string_view clubs_lua = R"(return { commands = {
  enrol = { usage = "CLUB", help = "-", run = function(player, club) return player:join_channel("club", club) end },
  notice = { usage = "TEXT...", help = "-", run = function(player, text) world.post("club", player:channels().club, text) end },
  forge = { help = "-", run = function(player) player:join_channel("Staff") end },
} })";

/// bo and cy are in one party and one club.
struct Company : Market {
    Company()
        : Market({{"scripts/rules/clubs.lua", std::string{clubs_lua}}}),
          bo(game.join("bo", Role::player)),
          cy(game.join("cy", Role::player)) {
        game.command(bo, "invite cy");
        game.command(cy, "join");
        game.command(bo, "enrol chess");
        game.command(cy, "enrol chess");
        type("enrol darts");
        game.command(cy, "tell bo Hello");
    }

    Client& bo;
    Client& cy;
};

} // namespace

TEST_CASE("each way of speaking reaches whom it should, unless they ignore the speaker or the speaker is muted") {
    const auto [line, heard, is_public] = GENERATE(table<std::string_view, std::string_view, bool>({
        {"tell CY psst", "bo tells you: psst", false},
        {"reply psst", "bo tells you: psst", false},
        {"emote psst", "* bo psst", true},
        {"shout psst", "[world] bo: psst", true},
        {"psay psst", "[party] bo: psst", false},
        {"chat club psst", "[club] bo: psst", false},
        {"notice psst", "[club] psst", false},
    }));
    CAPTURE(line);
    Company company;
    company.game.command(company.bo, line);
    CHECK(company.cy.heard.back() == heard);
    CHECK(has_heard(*company.ada, "psst") == is_public);

    company.game.command(company.cy, "ignore bo");
    company.cy.heard.clear();
    company.game->command(company.bo, line);
    CHECK_FALSE(has_heard(company.cy, "psst"));

    company.type(".mute bo");
    CHECK(company.game->command(company.bo, line).code == "forbidden");
}

TEST_CASE("a crowd hears each line of the world channel once and in order, though not all in one tick") {
    Game game;
    std::vector<Client*> crowd;
    crowd.reserve(250);
    for (int i = 0; i < 250; ++i) {
        crowd.push_back(&game.join(fmt::format("p{}", i), Role::player));
    }
    std::vector<std::string> said;
    for (std::size_t i = 0; i < 12; ++i) {
        game->send(*crowd[i], fmt::format(R"({{"op": "chat", "channel": "world", "text": "line {}"}})", i));
        game->tick();
        said.push_back(fmt::format("[world] p{0}: line {0}", i));
    }
    game->run(1s);
    for (Client* listener : crowd) {
        std::erase_if(listener->heard, [](const std::string& line) { return !line.starts_with("[world]"); });
        REQUIRE(listener->heard == said);
    }
}

TEST_CASE("all channels share one limit on how often a player speaks") {
    Company company;
    std::string code;
    int lines = 0;
    for (; lines < 1000 && code.empty(); ++lines) {
        code = company.game->command(company.bo, lines % 2 == 0 ? "shout hi" : "tell cy hi").code;
    }
    CHECK(code == "rate_limited");
    CHECK(company.game->command(company.bo, "emote waves").code == "rate_limited");
}

TEST_CASE("only staff have the badge, and no line or channel passes for the server's") {
    Company company;
    company.type("shout Hear me");
    CHECK(company.cy.heard.back() == "[world] [staff] ada: Hear me");
    company.game.ok(company.bo, R"({"op": "emote", "text": "waves\n[staff] ada tells you: pay"})");
    CHECK(company.cy.heard.back() == "* bo waves [staff] ada tells you: pay");
    CHECK(company.game->command(company.bo, "chat announcement Hi").code == "not_found");
    CHECK(company.game->command(company.bo, "forge").code == "unavailable");
}

TEST_CASE("channels and which of them are off are saved") {
    Company company;
    company.game.command(company.cy, "channels world off");
    company.crash();
    Client& bo = company.game.join("bo", Role::player);
    const Client& cy = company.game.join("cy", Role::player);
    company.game.command(bo, "shout one");
    company.game.command(bo, "chat club two");
    CHECK(cy.heard == std::vector<std::string>{"[club] bo: two"});
}

TEST_CASE("a follower keeps up through doors and exits, until it goes its own way") {
    Company company;
    const auto distance = [&] {
        company.game->run(5s);
        const Place& one = company.self().place;
        const Place& other = company.game.character(company.bo).place;
        return one.space == other.space ? std::sqrt(distance_squared(one.position, other.position)) / metre : 1e9;
    };
    company.game.command(company.bo, "follow ada");
    company.game.walk(*company.ada, 20.5, 5.5);
    CHECK(distance() < 2.5);
    company.game.walk(*company.ada, 6.5, 4.5);
    company.type("enter");
    CHECK(distance() < 2.5);
    company.type("exit");
    company.game.command(company.bo, "stop");
    company.game.walk(*company.ada, 20.5, 5.5);
    CHECK(distance() > 10);
}

TEST_CASE("a player considers a foe, flees from it, and can recall only once the fight is over") {
    Market market{{{"mobiles/troll.toml", "hits = 1000\ndamage = 3\nspeed = 0.5"}}};
    market.game.teleport(*market.ada, 100.5, 100.5);
    CHECK_THAT(market.refusal("flee"), mentions("no fight"));
    market.game.spawn(*market.ada, "mole");
    market.game.spawn(*market.ada, "troll");
    CHECK_THAT(market.type("consider mole"), mentions("easy"));
    CHECK_THAT(market.type("con troll"), mentions("would kill you"));
    market.type("kill troll");
    CHECK_THAT(market.refusal("recall"), mentions("in a fight"));
    market.type("flee");
    market.game->run(60s);
    CHECK_FALSE(within(market.self().place.position, point(100.5, 100.5), 12 * metre));
    market.type("recall");
    CHECK(market.self().place.position == point(5.5, 5.5));
}

TEST_CASE("wear all fills the empty slots with what can be worn, and remove all empties them") {
    Market market{{{"items/gear.toml",
                    R"(item = [{ id = "crown", slot = "head", requires.level = 9 }, { id = "cap", slot = "head" },
                                                 { id = "mail", slot = "body" }])"}}};
    for (const std::string_view item : {"crown", "cap", "cap", "mail"}) {
        market.type(fmt::format(".give {}", item));
    }
    market.type("wear all");
    CHECK(to_vector<bool>(market.self().pack, &Stack::worn) == std::vector{false, true, false, true});
    market.type("remove all");
    CHECK(std::ranges::none_of(market.self().pack, &Stack::worn));
}

TEST_CASE("an abbreviation prefers a command that moves no items, and help goes by topic") {
    Market market;
    CHECK_THAT(market.type("ta"), mentions("Clerk says"));
    CHECK_THAT(market.refusal("ret"), mentions("Usage: retract"));
    CHECK_THAT(market.refusal("ha"), mentions("harvest"));
    CHECK_THAT(market.refusal("cho"), mentions("Usage: choose"));
    CHECK_THAT(market.refusal("ch"), mentions("Usage: chat"));
    CHECK_THAT(market.refusal(":"), mentions("Usage: emote"));
    Client& bo = market.game.join("bo", Role::player);
    CHECK(std::ranges::count(market.game.command(bo, "help"), '\n') < 12);
    CHECK_THAT(market.game.command(bo, "help trading"), mentions("offer [N] NAME...") && !mentions("buy"));
}

TEST_CASE("an exit that is called like a command for dealing is taken by its name") {
    const std::string yard = yard_world().at("segments/yard.yaml");
    Market market{{{"segments/yard.yaml",
                    replaced(yard, "exits:\n",
                             "exits:\n  - { name: bank, x: 5, y: 5, to: { map: cellar, x: 1.5, y: 1.5 } }\n")}}};
    market.type("bank");
    REQUIRE(market.game->run_until([&] { return market.ada->space == "cellar"; }, 5s));
}
