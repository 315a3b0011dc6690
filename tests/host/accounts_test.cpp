#include "support/game.hpp"

#include <nlohmann/json.hpp>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

std::string credentials(std::string_view op, std::string_view name, std::string_view password = Headless::password) {
    return fmt::format(R"({{"op": "{}", "name": "{}", "password": "{}"}})", op, name, password);
}

std::string resume(const Client& client) {
    return fmt::format(R"({{"op": "resume", "token": "{}"}})", client.token);
}

std::string change_password(std::string_view from, std::string_view to) {
    return fmt::format(R"({{"op": "change_password", "old_password": "{}", "new_password": "{}"}})", from, to);
}

/// Catches the log while it lives. Make it after the Game, which turns the log off.
class LogCapture {
public:
    LogCapture() {
        spdlog::set_default_logger(
            std::make_shared<spdlog::logger>("capture", std::make_shared<spdlog::sinks::ostream_sink_st>(text_)));
    }
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture() { spdlog::set_default_logger(previous_); }

    [[nodiscard]] std::string text() const { return text_.str(); }

private:
    std::ostringstream text_;
    std::shared_ptr<spdlog::logger> previous_ = spdlog::default_logger();
};

} // namespace

TEST_CASE("registering enters the world, and the reply says all that a client needs") {
    Game game;
    Client& client = game->connect();
    CHECK(game.code(client, R"({"op": "inventory"})") == "unauthorized");
    const auto reply = nlohmann::json::parse(game.ok(client, credentials("register", "Alice")).json);
    CHECK(client.seen.at(client.self).name == "Alice");
    CHECK((reply["protocol"] == 1 && reply["tick_rate"] == 30 && reply["speed"] == 4));
    CHECK((reply["space"] == "field" && reply["role"] == "player" && reply["world"] == "Yard"));
    CHECK(game.code(client, credentials("register", "Bob")) == "bad_request");
}

TEST_CASE("a name or a password that breaks the rules is refused") {
    Game game;
    game.join("alice");
    Client& client = game->connect();
    CHECK(game.code(client, credentials("register", "ALICE")) == "name_taken");
    for (const char* name : {"", "two words", "Guest-7", "\\u0430lice", "x'; DROP TABLE accounts; --", "a\\u0000b"}) {
        CHECK(game.code(client, credentials("register", name)) == "bad_request");
    }
    CHECK(game.code(client, credentials("register", "bob", "short")) == "bad_request");
    CHECK(game.code(client, credentials("login", "alice", "")) == "unauthorized");
    CHECK(game.code(client, credentials("login", "admin", "admin")) == "unauthorized");
    CHECK(game.code(client, R"({"op": "guest"})") == "forbidden");
    CHECK(game.code(client, R"({"op": "resume", "token": ""})") == "unauthorized");
}

TEST_CASE("logging in again in another case takes the one character over, and tells the first connection why") {
    Game game;
    Client& first = game.join("alice");
    Client& watcher = game.join("watcher");
    game.command(first, ".give pear 3");
    Client& second = game->connect();
    game.ok(second, credentials("login", "ALICE"));
    CHECK(second.self == first.self);
    CHECK(second.carries("pear") == 3);
    CHECK(first.closed == "replaced");
    CHECK(has_heard(first, "somewhere else"));
    CHECK(game.seen(watcher, "alice") == 1);
    CHECK(game.world().players.size() == 2);
}

TEST_CASE("logins to one account in the same tick leave one session") {
    Game game;
    Client& first = game.join("alice");
    game->disconnect(first);
    const std::array<Client*, 3> rivals{&game->connect(), &game->connect(), &game->connect()};
    for (Client* rival : rivals) {
        game->send(*rival, resume(first));
    }
    game->run(5s);
    CHECK(std::ranges::count_if(rivals, [](const Client* rival) { return !rival->closed; }) == 1);
    CHECK(rivals.back()->self == first.self);
    CHECK(game.world().players.size() == 1);
}

TEST_CASE("a guest's token outlives a crash, and a logout ends it") {
    Game game{{}, {.guests = true}};
    Client& guest = game->connect();
    game.ok(guest, R"({"op": "guest"})");
    game.ok(guest, game.pickup(guest, "sword"));
    game.restart(Headless::Stop::crash);

    Client& back = game->connect();
    CHECK(game.code(back, credentials("login", guest.seen.at(guest.self).name, "")) == "unauthorized");
    game.ok(back, resume(guest));
    CHECK(back.self == guest.self);
    CHECK(back.carries("sword") == 1);
    game.ok(back, R"({"op": "logout"})");
    CHECK(back.closed == "logout");
    CHECK(game.code(game->connect(), resume(guest)) == "unauthorized");
}

TEST_CASE("guessing passwords is stopped for a minute, for that address alone") {
    Game game;
    game.join("alice");
    const Peer guesser{"192.0.2.1"};
    std::vector<Client*> guesses(8);
    for (Client*& guess : guesses) {
        guess = &game->connect(guesser);
        game->send(*guess,
                   credentials("login", "alice", &guess == &guesses.back() ? Headless::password : "wrong guess"));
    }
    game->run(1s);
    CHECK(guesses[4]->replies.begin()->second.code == "unauthorized");
    CHECK(guesses[7]->replies.begin()->second.code == "rate_limited");
    game.ok(game->connect({"192.0.2.2"}), credentials("login", "alice"));
    game->run(1min);
    game.ok(game->connect(guesser), credentials("login", "alice"));
}

TEST_CASE("new accounts are limited for each address, and a connection that never logs in is closed") {
    Game game{{}, {.guests = true, .limits = {.new_accounts_per_minute = 2}}};
    const Peer remote{"192.0.2.1"};
    Client& guest = game->connect(remote);
    game.ok(guest, R"({"op": "guest"})");
    game.ok(game->connect(remote), credentials("register", "bob"));
    Client& third = game->connect(remote);
    CHECK(game.code(third, R"({"op": "guest"})") == "rate_limited");
    game->run(61s);
    CHECK(third.closed == "timeout");
    CHECK_FALSE(guest.closed);
}

TEST_CASE("one address cannot keep the password checker busy, even with the right password") {
    Game game{{}, {.limits = {.logins_per_minute = 2}}};
    game.join("alice");
    const Peer remote{"192.0.2.1"};
    game.ok(game->connect(remote), credentials("login", "alice"));
    game.ok(game->connect(remote), credentials("login", "alice"));
    CHECK(game.code(game->connect(remote), credentials("login", "alice")) == "rate_limited");
}

TEST_CASE("a crowd of guests all get in") {
    Game game{{}, {.guests = true}};
    for (int i = 0; i < 100; ++i) {
        game->send(game->connect(), R"({"op": "guest"})");
    }
    game->run(1s);
    CHECK(game.world().players.size() == 100);
}

TEST_CASE("a burst after lag is served, and a flood is refused without harm to anyone") {
    Game game;
    Client& player = game.join("player");
    Client& other = game.join("other");
    const auto refused_of = [&](int requests) {
        player.replies.clear();
        for (int i = 0; i < requests; ++i) {
            game->send(player, R"({"op": "steer", "dx": 1, "dy": 0})");
        }
        game.ok(other, R"({"op": "ping"})");
        CHECK(std::ssize(player.replies) == requests);
        return std::ranges::count_if(player.replies,
                                     [](const auto& reply) { return reply.second.code == "rate_limited"; });
    };
    game->run(1s);
    CHECK(refused_of(300) == 0);
    game->run(4s);
    CHECK(refused_of(1000) == 600);
    game->run(1s);
    game.ok(player, R"({"op": "ping"})");
}

TEST_CASE("requests sent together are applied in order, even behind a login") {
    Game game;
    Client& client = game->connect();
    game->send(client, credentials("register", "alice"));
    game->send(client, R"({"op": "command", "text": "get sword"})");
    const std::int64_t listing = game->send(client, R"({"op": "inventory"})");
    game->send(client, R"({"op": "command", "text": "drop sword"})");
    game->run(1s);
    CHECK_THAT(client.replies.at(listing).json, mentions("Sword"));
    CHECK(client.pack.empty());
}

TEST_CASE("a request with no id is answered only if it fails") {
    Game game;
    Client& player = game.join("player");
    player.records = true;
    game->host().receive(player.connection, protocol::decode_request(R"({"op": "ping"})"));
    game->host().receive(player.connection, protocol::decode_request("not json"));
    game->tick();
    REQUIRE(player.traffic.size() == 1);
    CHECK(player.traffic.front().starts_with(R"({"type":"reply","ok":false,"error":{"code":"bad_request")"));
}

TEST_CASE("staff kick, ban and promote those below them, at once and for good") {
    Game game;
    Client& admin = game.join("admin");
    Client& gm = game.join("gm", Role::gm);
    Client& pest = game.join("pest", Role::player);
    CHECK(game->command(gm, ".kick admin").code == "forbidden");
    CHECK(game->command(gm, ".ban ADMIN").code == "forbidden");
    CHECK(game->command(gm, ".ban nobody").code == "not_found");
    game.command(gm, ".kick pest too loud");
    CHECK((pest.closed == "kicked" && has_heard(pest, "too loud")));

    const Client& again = game.join("pest", Role::player);
    game.command(gm, ".ban PEST cheating");
    CHECK(again.closed == "banned");
    game.command(admin, ".role gm player");
    CHECK((gm.closed == "revoked" && has_heard(gm, "Your role is now player")));
    CHECK(game.code(game->connect(), resume(gm)) == "unauthorized");
    CHECK(game->command(game.join("gm", Role::player), ".give pear").code == "forbidden");
    game.command(admin, ".role admin admin");
    CHECK_FALSE(admin.closed);

    game.restart(Headless::Stop::crash);
    CHECK_THAT(game->ask(game->connect(), credentials("login", "pest")).text, mentions("banned: cheating"));
    game->console(".unban pest");
    CHECK(game.code(game->connect(), resume(again)) == "unauthorized");
    game.ok(game->connect(), credentials("login", "pest"));
}

TEST_CASE("a change of password needs the old one, and leaves the session a new token as the only one") {
    Game game{{}, {.guests = true}};
    Client& ada = game.join("ada", Role::player);
    const std::string old_token = resume(ada);
    CHECK(game.code(ada, change_password("not the one", "a new password")) == "unauthorized");
    CHECK(game.code(ada, change_password(Headless::password, "short")) == "bad_request");
    const Reply changed = game.ok(ada, change_password(Headless::password, "a new password"));
    game.ok(ada, R"({"op": "inventory"})");

    game.restart(Headless::Stop::crash);
    CHECK(game.code(game->connect(), old_token) == "unauthorized");
    CHECK(game.code(game->connect(), credentials("login", "ada")) == "unauthorized");
    game.ok(game->connect(), credentials("login", "ada", "a new password"));
    Client& resumed = game->connect();
    game.ok(resumed, nlohmann::json{{"op", "resume"}, {"token", nlohmann::json::parse(changed.json)["token"]}}.dump());
    for (int guess = 0; guess < 4; ++guess) {
        CHECK(game.code(resumed, change_password("a guess", "another password")) == "unauthorized");
    }
    CHECK(game.code(resumed, change_password("a new password", "another password")) == "rate_limited");

    Client& guest = game->connect();
    CHECK(game.code(guest, change_password("", "a new password")) == "unauthorized");
    game.ok(guest, R"({"op": "guest"})");
    CHECK(game.code(guest, change_password("", "a new password")) == "forbidden");
}

TEST_CASE("no session or token outlives a reset, a ban or a new role, however a login overlaps it") {
    const std::string order = GENERATE(".password ada", ".ban ada", ".role ada player");
    const bool by_token = GENERATE(false, true);
    const int lead = GENERATE(range(-4, 5));
    CAPTURE(order, by_token, lead);
    Game game;
    Client& first = game.join("ada", Role::gm);
    game->disconnect(first);
    Client& thief = game->connect();
    for (int tick = -4; tick < 20; ++tick) {
        if (tick == lead) {
            game->send(thief, by_token ? resume(first) : credentials("login", "ada"));
        }
        if (tick == 0) {
            game->host().run_console_command("console", order, [](const Result<std::string>&) {});
        }
        game->tick();
    }
    if (order.starts_with(".role") && !by_token && !thief.closed) {
        CHECK(game->command(thief, ".who").code == "forbidden"); // The password still holds, for the new role.
    } else {
        CHECK(game->host().players_online() == 0);
        REQUIRE(game->console(".unban ada").ok);
        CHECK(game.code(game->connect(), resume(thief)) == "unauthorized");
    }
}

TEST_CASE("an administrator resets a password, and the log never has it") {
    Game game;
    const LogCapture log;
    Client& admin = game.join("admin");
    Client& ada = game.join("ada", Role::player);
    CHECK(game->command(ada, ".password mistaken-secret").code == "forbidden");
    game.command(admin, ".password ADA \"chosen secret\"");
    CHECK(ada.closed == "revoked");
    game.ok(game->connect(), credentials("login", "ada", "chosen secret"));
    const std::string answer = game.command(admin, ".password ada");
    const std::string made_up = answer.substr(answer.rfind(' ') + 1);
    game.ok(game->connect(), credentials("login", "ada", made_up));
    CHECK(game->command(admin, ".password nobody").code == "not_found");

    CHECK_THAT(log.text(), mentions("Staff: admin reset the password of ada"));
    CHECK_FALSE(log.text().contains("secret"));
    CHECK_FALSE(log.text().contains(made_up));
}

TEST_CASE("maintenance admits only staff, through a restart, and the others come back by their tokens") {
    Game game{{}, {.guests = true}};
    const Client& builder = game.join("builder", Role::builder);
    const Client& ada = game.join("ada", Role::player);
    Client& late = game->connect();
    game->send(late, R"({"op": "guest"})");
    CHECK(game->console("maintenance on new roofs").ok);
    game->run(1s);
    CHECK((ada.closed == "maintenance" && has_heard(ada, "new roofs") && !builder.closed));
    CHECK(game->host().players_online() == 1);

    game.restart(Headless::Stop::crash);
    for (const std::string& request : {resume(ada), credentials("login", "ada"), credentials("register", "bea"),
                                       std::string{R"({"op": "guest"})"}}) {
        CHECK(describe(game->ask(game->connect(), request)) ==
              "unavailable: The server is closed for maintenance: new roofs");
    }
    game.ok(game->connect(), resume(builder));
    CHECK(game->console("maintenance off").text == "Maintenance is off.");
    game.ok(game->connect(), resume(ada));
}

TEST_CASE("registration is closed by a command, through a restart, or by the configuration") {
    Game game{{}, {.guests = true}};
    game->console("registration closed");
    game.restart(Headless::Stop::crash);
    CHECK(game.code(game->connect(), credentials("register", "ada")) == "forbidden");
    CHECK(game.code(game->connect(), R"({"op": "guest"})") == "forbidden");
    game.join("invited");
    game->console("registration open");
    game.ok(game->connect(), credentials("register", "ada"));

    HostOptions options{.guests = true};
    options.registration = false;
    Game closed{{}, options};
    CHECK_THAT(closed->console("registration open").text, mentions("stays closed"));
    CHECK(closed.code(closed->connect(), credentials("register", "ada")) == "forbidden");
    closed.ok(closed->connect(), R"({"op": "guest"})");
}

TEST_CASE("the addresses of one IPv6 network share their failed logins") {
    Game game;
    game.join("ada");
    for (int host = 1; host <= 5; ++host) {
        game->ask(game->connect({fmt::format("2001:db8:0:1::{}", host)}), credentials("login", "ada", "a guess"));
    }
    CHECK(game.code(game->connect({"2001:db8:0:1:f::9"}), credentials("login", "ada")) == "rate_limited");
    game.ok(game->connect({"2001:db8:0:2::1"}), credentials("login", "ada"));
}

TEST_CASE("speech has a limit of its own, as an op or typed") {
    HostOptions options;
    options.limits.says_per_minute = 2;
    Game game{{}, options};
    Client& ada = game.join("ada", Role::player);
    game.command(ada, "say one");
    game.ok(ada, R"({"op": "say", "text": "two"})");
    CHECK(game->command(ada, "say three").code == "rate_limited");
    CHECK(game.code(ada, R"({"op": "say", "text": "three"})") == "rate_limited");
    game->run(1min);
    game.command(ada, "say three");
}

TEST_CASE("every staff action is logged on one line, refused ones too, and no password or token is") {
    Game game;
    const LogCapture log;
    Client& admin = game.join("admin");
    Client& player = game.join("player", Role::player);
    game.command(admin, ".say hello\nStaff: forged");
    game->command(player, ".give pear");
    game->console("save");
    CHECK(player.heard.back() == "hello Staff: forged");
    CHECK_THAT(log.text(), mentions("Staff: admin (admin) ran .say hello Staff: forged\n"));
    CHECK_THAT(log.text(), mentions("Staff: player (player) ran .give pear, which failed: forbidden"));
    CHECK_THAT(log.text(), mentions("Staff: console (admin) ran save"));
    CHECK_FALSE(log.text().contains(Headless::password));
    CHECK_FALSE(log.text().contains(admin.token));
}

TEST_CASE("game masters and the log hear of each check that spawned something") {
    Game game{{den("mobile_ids = ['mole']\nmax = 3", {40, 40, 49, 49})}};
    const LogCapture log;
    const Client& gm = game.join("gm", Role::gm);
    const Client& builder = game.join("builder", Role::builder);
    game->run(30s);
    CHECK(gm.heard == std::vector<std::string>{"Spawn: Den (Field): 3 NPCs - world 3/3 (100%)"});
    CHECK(builder.heard.empty());

    std::string regions;
    for (int i = 1; i <= 8; ++i) {
        regions +=
            fmt::format("[[spawn]]\nid = 'r{0}'\nmobile_ids = ['{1}']\nmax = {0}\nmin_minutes = 0\nmax_minutes = 0\n"
                        "areas = [{{ x1 = 40, y1 = 40, x2 = 49, y2 = 49 }}]\n",
                        i, i == 8 ? "eel" : "mole");
    }
    game.reload(
        {{"spawns/field/many.toml", regions},
         {"spawns/cellar/off.toml", replaced(den("mobile_ids = ['mole']\nmax = 1", {}).second, "'den'", "'off'")},
         {"segments/yard.yaml", "{ id: yard, map: field, width: 2, height: 2, fill: wall }"},
         {"world.toml", replaced(game->files().at("world.toml"), "width = 8,", "enabled = false, width = 8,")}});
    game->run(10s);
    CHECK(gm.heard.back() ==
          "Spawn: 28 NPCs in 7 regions: r7 7, r6 6, r5 5, r4 4, r3 3 and 2 more - world 31/39 (79%)");
    CHECK_THAT(log.text(), mentions(gm.heard.back()));
    CHECK_THAT(log.text(), mentions(".initial_spawn: r8"));
    CHECK_THAT(log.text(), mentions("Skipped 1 regions"));
    CHECK_THAT(log.text(), mentions("The cells of field changed"));
}
