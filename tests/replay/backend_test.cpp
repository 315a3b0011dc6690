// What a studio's backend does is in the recording.
#include "replay/recording.hpp"
#include "wildkeep/host/backend.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("grants, service calls, events, upgrades and erasures replay exactly") {
    Recording game{yard_world({{"scripts/rules/site.lua", R"(return {
        service_calls = { roll = function() world.emit("rolled", world.roll("1d100")) end },
        on_erase = function(name) world.store("gone"):set(name, true) end,
        on_login = function(player) world.store("logins"):add(player.name, 1) end,
        on_rename = function(_, name) world.store("luck"):set(name, world.roll("1d100")) end,
    })"}}),
                   {.start_interval = Ticks{7}}};
    game.note_hashes();
    Backend& backend = game->host().backend();
    const ServiceKey key{.name = "site"};
    int done = 0;
    const auto count = [&](const auto& answer) { done += answer ? 1 : 0; };

    REQUIRE(game->join("ada"));
    game->disconnect(game.join("bob"));
    backend.sign_in(key, {.external_id = "3", .name = "cyd"}, count);
    for (const std::string name : {"ada", "bob", "cyd"}) {
        backend.grant(key, {name, {name}, {{"sword", 6}, {"pear", 2}}}, count);
        backend.call(key, {.name = "roll"}, count);
        game->run(Ticks{5});
    }
    Client& guest = game->connect();
    REQUIRE(game->ask(guest, R"({"op": "guest"})").ok);
    game->run(Ticks{10}); // So that a later segment starts with the guest's entry in it.
    REQUIRE(game->ask(guest, R"({"op": "upgrade", "name": "dee", "password": "a password"})").ok);
    REQUIRE(game.world().tables.stores.contains({ContentId{"logins"}, "dee"}));
    Client& leaver = game->connect();
    REQUIRE(game->ask(leaver, R"({"op": "guest"})").ok);
    game->disconnect(leaver);
    backend.sign_in(key, {.external_id = "5", .name = "eve", .link_token = leaver.token}, count);
    game.join("bob");
    for (const std::string name : {"ada", "cyd"}) {
        backend.erase_account(key, {name}, count);
        game->run(Ticks{5});
    }
    REQUIRE(done == 10);
    game.check_replays();
}
