// Whom staff may change, and how they name them.
#include "host/own_store.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::string with_subject(std::string_view command, std::string_view subject) {
    return replaced(std::string{command}, "WHO", subject);
}

std::string id_of(const Client& client) {
    return std::to_string(std::to_underlying(client.self));
}

std::string log_in_as(std::string_view name) {
    return fmt::format(R"({{"op": "login", "name": "{}", "password": "{}"}})", name, Headless::password);
}

/// Lets the process map only so much more while it lives.
class MemoryLimit {
public:
    explicit MemoryLimit(rlim_t more) {
        rlim_t pages = 0;
        std::ifstream{"/proc/self/statm"} >> pages;
        getrlimit(RLIMIT_AS, &usual_);
        const rlimit lowered{std::min(usual_.rlim_cur, pages * static_cast<rlim_t>(getpagesize()) + more),
                             usual_.rlim_max};
        REQUIRE(setrlimit(RLIMIT_AS, &lowered) == 0);
    }
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;
    ~MemoryLimit() { setrlimit(RLIMIT_AS, &usual_); }

private:
    rlimit usual_{};
};

} // namespace

TEST_CASE("every command that changes a player goes by rank, by name or by id, online or not") {
    Game game;
    const Role role = GENERATE(Role::builder, Role::gm, Role::admin);
    const bool online = GENERATE(true, false);
    Client& other = game.join("other", role);
    Client& gm = game.join("gm", Role::gm);
    if (!online) {
        game->disconnect(other);
        game->run(Ticks{5});
    }
    const std::string subject = GENERATE_COPY(as<std::string>{}, "other", id_of(other), "#" + id_of(other));
    for (const std::string_view command :
         {".level WHO 9", ".tag WHO odd", ".untag WHO odd", ".prop WHO luck 1", ".give pear 1 WHO", ".take pear 1 WHO",
          ".move WHO", ".mute WHO", ".unmute WHO", ".freeze WHO", ".unfreeze WHO", ".kill WHO", ".kick WHO", ".ban WHO",
          ".unban WHO"}) {
        CAPTURE(role, online, subject, command);
        const bool needs_presence = command.starts_with(".kick") || (command.starts_with(".kill") && role < Role::gm);
        const std::string_view expected = !online && needs_presence ? "not_found" : role < Role::gm ? "" : "forbidden";
        CHECK(game->command(gm, with_subject(command, subject)).code == expected);
    }
    CHECK_THAT(game.command(gm, ".inspect " + subject), mentions(role < Role::gm ? "level 9" : "level 1"));
}

TEST_CASE("a game master may change their own character, but not their own rights") {
    Game game;
    Client& gm = game.join("gm", Role::gm);
    for (const char* text : {".level gm 2", ".tag gm odd", ".prop gm luck 1", ".give pear", ".kill gm"}) {
        game.command(gm, text);
    }
    for (const char* text : {".mute gm", ".unfreeze gm", ".kick gm", ".ban gm"}) {
        CAPTURE(text);
        CHECK(game->command(gm, text).code == "forbidden");
    }
}

TEST_CASE("muted staff reach no player with words of their own") {
    Game game;
    const Client& pest = game.join("pest", Role::player);
    Client& admin = game.join("admin");
    REQUIRE(game->console(".mute admin").ok);
    for (const char* text :
         {".say psst", ".kick pest psst", ".ban pest psst", ".maintenance on psst", ".shutdown 9 psst"}) {
        CAPTURE(text);
        CHECK_THAT(game->command(admin, text).text, mentions("muted"));
    }
    game.command(admin, ".kick pest");
    CHECK((pest.closed == "kicked" && !has_heard(pest, "psst")));
}

TEST_CASE("changes to someone who is away all last, however they overlap each other and a login") {
    Game game;
    Client& first = game.join("ada", Role::player);
    game->disconnect(first);
    game->run(Ticks{5});
    const int lead = GENERATE(range(-2, 6), 99);
    int successes = 0;
    for (int tick = -2; tick < 20; ++tick) {
        if (tick == lead) {
            game->send(game->connect(), fmt::format(R"({{"op": "resume", "token": "{}"}})", first.token));
        }
        if (tick == 0) {
            for (const char* text :
                 {".prop ada a 1", ".mute ada", ".prop ada b 2", ".give pear 1 ada", ".tag ada odd", ".level ada 4"}) {
                game->host().run_console_command(
                    "console", text, [&](const Result<std::string>& result) { successes += result ? 1 : 0; });
            }
        }
        game->tick();
    }
    CHECK(successes == 6);
    game.restart(Headless::Stop::crash);
    CHECK_THAT(game->console(".inspect ada").text, mentions("level 4") && mentions(R"(tags: ["odd"])") &&
                                                       mentions(R"({"a":1,"b":2})") && mentions("muted\n  1 x pear"));
}

TEST_CASE("the last administrator cannot be banned or demoted, even by two at once") {
    Game game;
    Client& ada = game.join("ada");
    CHECK_THAT(game->command(ada, ".ban ada").text, mentions("last administrator"));
    CHECK(game->command(ada, ".role ada gm").code == "forbidden");
    game.join("banned");
    game.command(ada, ".ban banned");
    CHECK(game->command(ada, ".role ada gm").code == "forbidden");

    Client& bob = game.join("bob");
    game->send(ada, R"({"op": "command", "text": ".role bob player"})");
    game->send(bob, R"({"op": "command", "text": ".ban ada"})");
    game->run(1s);
    CHECK((!ada.closed && bob.closed == "revoked"));
}

TEST_CASE("a name that reads as an id or as the game's own word cannot be registered") {
    Game game;
    Client& client = game->connect();
    for (const char* name : {"1", "17", "-1", "SYSTEM", "_system_", "You", "me", "console", "all"}) {
        CAPTURE(name);
        CHECK(game.code(client, replaced(log_in_as(name), "login", "register")) == "bad_request");
    }
    game.ok(client, replaced(log_in_as("17b"), "login", "register"));
}

TEST_CASE("for an account whose name is a number the name wins, and # marks the id") {
    HostWithStore server;
    Client& ada = server.connect();
    REQUIRE(server.ask(ada, replaced(log_in_as("ada"), "login", "register")).ok);
    const std::string number = id_of(ada);
    REQUIRE(server.store->add_account(number, server.store->find_account("ada")->password_hash, Role::player));
    server.restart();
    Client& numbered = server.connect();
    REQUIRE(server.ask(numbered, log_in_as(number)).ok);
    Client& back = server.connect();
    REQUIRE(server.ask(back, log_in_as("ada")).ok);
    Client& third = server.connect();
    REQUIRE(server.ask(third, R"({"op": "guest"})").ok);
    const auto look = [&](const std::string& name) {
        return server.ask(third, fmt::format(R"({{"op": "command", "text": "look {}"}})", name)).text;
    };
    CHECK(look(number).starts_with(number + "\n"));
    CHECK(look("#" + number).starts_with("ada\n"));

    if (GENERATE(false, true)) {
        server.host->disconnect(numbered.connection);
        server.run(Ticks{5});
        CHECK_THAT(server.console(".kill " + number), mentions("No player called " + number));
    }
    CHECK(server.console(".level " + number + " 3") == "Changed the level of " + number + ".");
    CHECK(server.console(".level #" + number + " 3") == "Changed the level of ada.");
    CHECK(server.console(".inspect " + number).starts_with(number + " ["));
    CHECK_THAT(server.console(".trace " + number), mentions("the pack of " + number));
    CHECK_THAT(server.console(".trace #" + number), mentions("the pack of ada"));
}

TEST_CASE("a banned guest is told of the ban, and comes back by its token once that is lifted") {
    Game game{{}, {.guests = true}};
    Client& guest = game->connect();
    game.ok(guest, R"({"op": "guest"})");
    const std::string resume = fmt::format(R"({{"op": "resume", "token": "{}"}})", guest.token);
    REQUIRE(game->console(".ban guest-1 spam").ok);
    CHECK(describe(game->ask(game->connect(), resume)) == "forbidden: This account is banned: spam");
    REQUIRE(game->console(".unban guest-1").ok);
    game.ok(game->connect(), resume);
}

TEST_CASE("a guest whose role changes comes back by its token") {
    Game game{{}, {.guests = true}};
    Client& guest = game->connect();
    game.ok(guest, R"({"op": "guest"})");
    REQUIRE(game->console(".role guest-1 builder").ok);
    Client& back = game->connect();
    game.ok(back, fmt::format(R"({{"op": "resume", "token": "{}"}})", guest.token));
    game.command(back, ".spawns");
}

TEST_CASE("too little memory to check a password is not a wrong password") {
    HostWithStore server;
    REQUIRE(server.ask(server.connect(), replaced(log_in_as("ada"), "login", "register")).ok);
    const std::string needs_4_gib = replaced(server.store->find_account("ada")->password_hash, "m=8,", "m=4194304,");
    REQUIRE(server.store->add_account("bob", needs_4_gib, Role::player));
    const MemoryLimit limit{rlim_t{1} << 30U};
    for (int attempt = 0; attempt < 8; ++attempt) {
        CHECK(server.ask(server.connect(), log_in_as("bob")).code == "unavailable");
    }
}
