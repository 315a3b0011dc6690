#include "commands/text/typing.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a script reads the sky, and its command takes the place of a newer built-in one") {
    Game game{{{"scripts/rules/almanac.lua",
                R"(return { commands = { time = { help = "Asks the almanac.", run = function(player)
        local sky = world.sky(player)
        return ("%s %s %s %d %s %s"):format(world.date().time, sky.season, sky.weather, sky.hour, tostring(sky.roofed),
                                            world.sky({ x = 1, y = 1, space = "cellar" }).weather)
    end } } })"}}};
    Client& admin = game.join("admin");
    for (const char* text : {".time dusk", ".weather wind", ".weather snow 0 cellar"}) {
        game.command(admin, text);
    }
    CHECK(game.command(admin, "time") == "dusk spring wind 17 false snow");
    CHECK_FALSE(game.command(admin, "help").contains("Tells the time"));
}
