// The subcommands that look at or change a saved world, with a daemon on it and without.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"

namespace wildkeep::test {
namespace {

TEST_CASE("account password resets a password whether or not the daemon runs, and logs none") {
    const GameFolder folder;
    const auto reset = [&](const std::string& name, const std::string& password) {
        return run(folder.command({"account", "password", name}, password + "\n"));
    };
    CHECK_THAT(reset("ada", "first secret").err, mentions("no world in the data folder"));
    REQUIRE(run(folder.command({"account", "add", "ada"}, "first secret\n")).status == 0);
    CHECK(reset("ada", "\uFEFFsecond secret\r").status == 0);
    using namespace std::string_literals;
    // A lone CR, Windows-1252, then both orders of UTF-16 with a letter that has a line feed among its bytes.
    for (const std::string& bytes : {"long secret\rmore"s, "caf\xe9 secret"s, "\xff\xfex\0x\0x\0x\0x\0x\0x\0x\0\nNx\0"s,
                                     "\xfe\xff\0x\0x\0x\0x\0x\0x\0x\0xN\n\0x"s}) {
        CHECK_THAT(reset("ada", bytes).err, mentions("not plain text in UTF-8"));
    }

    Daemon daemon{folder.serve()};
    Player ada{daemon.port(), login_request("ada", "second secret")};
    CHECK_THAT(reset("nobody", "third secret").err, mentions("no account called nobody"));
    CHECK(reset("ada", "short").status == 1);
    CHECK(reset("ADA", "third\t\"secret\"").status == 0);
    CHECK(ada.farewell() == "revoked");
    CHECK(Player{daemon.port(), login_request("ada", "third\t\"secret\"")}.welcome.at("name") == "ada");
    const std::string log = daemon.stop().err;
    CHECK_THAT(log, mentions("reset the password of ada"));
    CHECK_FALSE(log.contains("secret"));
}

TEST_CASE("check --data lists what would be dormant, beside a daemon and after it") {
    const GameFolder folder;
    const auto check = [&](const std::string& flag) {
        return run(folder.command({"check", "content", "--data", "data", flag}));
    };
    CHECK(check("--json").status == 1);
    folder.write("content/items/plum.toml", "stackable = true");
    Daemon daemon{folder.serve()};
    const std::string name = Player{daemon.port()}.welcome.at("name");
    REQUIRE(run(folder.command({"console", "give", "plum", "2", name})).status == 0);
    CHECK_THAT(check("--strict").out, mentions("Nothing that is saved would be dormant"));

    folder.write("content/items/plum.toml", "id = 'damson'");
    const Outcome strict = check("--strict");
    CHECK(strict.status == 1);
    CHECK_THAT(strict.out, mentions("carried stacks of item plum (1): " + name));
    CHECK(run(folder.command({"console", "reload"})).status == 1);
    CHECK(run(folder.command({"console", "reload", "--force"})).status == 0);
    daemon.stop();

    const Outcome listed = check("--json");
    CHECK(listed.status == 0);
    CHECK(Json::parse(listed.out).at("dormant") == Json::parse(R"([{"what": "carried stacks", "kind": "item",
        "id": "plum", "count": 1, "players": 1, "carriers": ["guest-1"]}])"));
    folder.write("content/items/plum.toml", "id = 'damson'\nrenamed_from = 'plum'");
    CHECK(check("--strict").status == 0);
}

} // namespace
} // namespace wildkeep::test
