// Service keys, signing in, reading, exporting and erasing.
#include "api/site.hpp"

namespace wildkeep::test {

namespace {

const SourceFiles name_rules{{"scripts/rules/names.lua", R"(
local seen = world.store("seen")
return {
  on_logout = function(player) seen:add("logouts", 1) end,
  on_rename = function(old_name, new_name) seen:set(old_name, new_name) end,
  on_erase = function(name, id) seen:set("erased", { name = name, id = id }) end,
})"}};

std::string resume_request(const std::string& token) {
    return Json{{"op", "resume"}, {"token", token}}.dump();
}

} // namespace

TEST_CASE("a key opens only the routes of its scopes, until it is revoked, and no token opens any") {
    Site site;
    const std::string staff_token = site.game.join("ada").token;
    for (const api::ServiceRoute& route : api::service_routes()) {
        const std::string target{route.path};
        for (const Scope scope : {Scope::sessions, Scope::grants, Scope::read, Scope::calls, Scope::erase}) {
            site.key = site.game->console(fmt::format(".add_key narrow {}", name_of(scope))).text;
            site.ask(route.method, target, Json::object());
            CHECK((site.status == 403) == (scope != route.scope));
            REQUIRE(site.game->console(".revoke_key NARROW").ok);
            site.ask(route.method, target, Json::object());
            CHECK(site.status == 401);
        }
        site.key = staff_token;
        site.ask(route.method, target, Json::object());
        CHECK(site.status == 401);
    }
    site.key = site.game->console(".add_key usual").text;
    for (const api::Route& route : api::routes()) {
        site.ask(route.method, std::string{route.path});
        CHECK(site.status == 403);
    }
    CHECK_THAT(site.game->console(".keys").text, mentions(": sessions, grants, read, calls") && !mentions(site.key));
    CHECK(site.game->store().service_keys().value().back().hash != site.key);
    CHECK(site.game->console(".add_key usual").code == "name_taken");
    CHECK_THAT(site.game->console(".add_key other grnts").text, mentions("\"grnts\""));
    CHECK(site.game->command(site.game.join("ada"), ".add_key mine").code == "forbidden");
}

TEST_CASE("a backend's bad request gets a 400 that names the field") {
    Site site;
    site.game.join("ada");
    const auto grant_with = [](const char* pointer, const Json& value) {
        Json grant = Site::grant_of("k", "ada", "pear", 1);
        grant[Json::json_pointer{pointer}] = value;
        return grant;
    };
    const std::string deep = std::string(5000, '[') + std::string(5000, ']');
    const std::vector<std::tuple<std::string, Json, std::string>> cases{
        {"grants", grant_with("/key", nullptr), R"("key" is missing)"},
        {"grants", grant_with("/key", "a\nb"), R"("key")"},
        {"grants", grant_with("/key", std::string(256, 'k')), R"("key")"},
        {"grants", grant_with("/player", 7), R"("player")"},
        {"grants", grant_with("/external_id", "x"), R"("external_id")"},
        {"grants", grant_with("/items", Json::array()), R"("items")"},
        {"grants", grant_with("/items/0", "pear"), R"("items")"},
        {"grants", grant_with("/items/0/quantity", 0), R"("items[0].quantity")"},
        {"grants", grant_with("/items/0/quantity", 1.5), R"("items[0].quantity")"},
        {"grants", grant_with("/items/0/quantity", "1"), R"("items[0].quantity")"},
        {"grants", grant_with("/items/0/quantity", 1e18), R"("items[0].quantity")"},
        {"grants", grant_with("/items/0/qty", 2), R"("items[0].qty")"},
        {"grants", "{", "JSON"},
        {"sessions", {{"name", "bob"}}, R"("external_id")"},
        {"sessions", {{"external_id", "x"}}, R"("name")"},
        {"sessions", {{"external_id", "x"}, {"name", "Bob the Bold"}}, R"("name")"},
        {"sessions", {{"external_id", "x"}, {"name", "guest-9"}}, R"("name")"},
        {"sessions", {{"external_id", "x"}, {"name", "bob"}, {"link_token", "stale"}}, R"("link_token")"},
        {"calls", R"({"name": "a", "data": )" + deep + "}", R"("data")"},
        {"calls", {{"name", "a"}, {"data", std::string(20'000, 'x')}}, R"("data")"},
        {"account/erase", Json::object(), R"("player")"},
        {"character?name=ada", {}, R"("name")"},
        {"players?limit=1001", {}, R"("limit")"},
        {"players?after=x", {}, R"("after")"},
        {"store", {}, R"("name")"},
        {"store?name=a&order=best", {}, R"("order")"},
    };
    for (const auto& [target, body, field] : cases) {
        CHECK_THAT(site.refusal(site.ask(body.is_null() ? "GET" : "POST", target, body)),
                   mentions("400 ") && mentions(field));
    }
    CHECK(site.owned("ada", "pear") == 0);
}

TEST_CASE("signing in makes the account once, and disturbs no live session however often it is done") {
    Site site;
    const Json first = site.sign_in("steam:1", "ada");
    CHECK(first["created"] == true);
    Client& ada = site.resume(first["token"]);
    Json again;
    for (int time = 0; time < 40; ++time) {
        again = site.sign_in("steam:1", time % 2 == 0 ? "" : "A name that she has since taken on Steam");
    }
    CHECK(std::pair{again["name"], again["created"]} == std::pair{Json("ada"), Json(false)});
    CHECK_FALSE(ada.closed);
    CHECK(site.resume(first["token"]).self == ada.self);
    CHECK(site.resume(again["token"]).self == ada.self);

    CHECK_THAT(site.refusal(site.sign_in("steam:2", "ADA")), mentions(R"(409 The field "name")"));
    site.game.join("bob", Role::player);
    CHECK_THAT(site.refusal(site.sign_in("steam:2", "bob")), mentions("409"));
    const std::string hash = site.game->store().find_account("ada").value().password_hash;
    for (const std::string& password : {hash, std::string{}}) {
        CHECK(site.game.code(site.game->connect(),
                             Json{{"op", "login"}, {"name", "ada"}, {"password", password}}.dump()) == "unauthorized");
    }
}

TEST_CASE("bans, roles and closed registration hold for a studio's users too") {
    Site site;
    site.sign_in("1", "ada");
    site.game->console(".ban ada cheating");
    CHECK(site.refusal(site.sign_in("1", "ada")) == "403 This account is banned: cheating");
    site.game->console(".unban ada");

    const std::string as_player = site.sign_in("1", "ada")["token"];
    site.game->console(".role ada admin");
    CHECK(site.game.code(site.game->connect(), resume_request(as_player)) == "unauthorized");
    CHECK_THAT(site.refusal(site.sign_in("1", "ada")), mentions("403") && mentions(R"(scope "staff")"));
    CHECK_THAT(site.refusal(site.post("account/erase", {{"player", "ada"}})), mentions("403"));
    site.key = site.game->console(".add_key launcher sessions staff").text;
    site.game->console(".registration closed");
    CHECK(site.sign_in("1", "ada").contains("token"));
    CHECK_THAT(site.refusal(site.sign_in("2", "bob")), mentions("403"));
}

TEST_CASE("with passwords off, players come only through the studio or as guests, and staff as before") {
    Site site{{}, {.guests = true, .passwords = false}};
    CHECK_FALSE(site.game->join("pat", Role::player));
    CHECK(site.game->join("gm", Role::gm));
    CHECK(site.game.code(site.game->connect(), R"({"op": "register", "name": "new", "password": "a password"})") ==
          "forbidden");
    CHECK(site.game.code(site.guest(), R"({"op": "upgrade", "name": "new", "password": "a password"})") == "forbidden");
    CHECK(site.resume(site.sign_in("1", "ada")["token"]).self != EntityId::none);
}

TEST_CASE("a guest becomes a full account, and keeps its character, its party and its connection") {
    Site site{name_rules};
    Client& bob = site.game.join("bob");
    Client& guest = site.guest();
    const std::string old_name = site.game.character(guest).name;
    site.game.command(bob, ".give pear 2 " + old_name);
    site.game.command(bob, "invite " + old_name);
    site.game.command(guest, "join");
    Client& cyd = site.game.join("cyd");
    site.game.command(cyd, "ignore " + old_name);

    std::string way_back;
    if (GENERATE(true, false)) {
        const Json link{{"external_id", "1"}, {"name", "ada"}, {"link_token", guest.token}};
        CHECK(site.post("sessions", link)["created"] == false);
        way_back = resume_request(site.post("sessions", link).at("token"));
        CHECK_THAT(site.refusal(site.post("sessions", {{"external_id", "2"}, {"link_token", guest.token}})),
                   mentions("409"));
        CHECK_THAT(site.refusal(site.post("sessions", {{"external_id", "1"}, {"link_token", site.guest().token}})),
                   mentions("409"));
    } else {
        CHECK(site.game.code(guest, R"({"op": "upgrade", "name": "BOB", "password": "a password"})") == "name_taken");
        CHECK(site.game.code(guest, R"({"op": "upgrade", "name": "ada", "password": "short"})") == "bad_request");
        site.game.ok(guest, R"({"op": "upgrade", "name": "ada", "password": "a password"})");
        CHECK(site.game.code(guest, R"({"op": "upgrade", "name": "eve", "password": "a password"})") == "forbidden");
        way_back = R"({"op": "login", "name": "ada", "password": "a password"})";
    }
    site.game->run(Ticks{3});
    CHECK_FALSE(guest.closed);
    CHECK(site.game.seen(bob, "ada") == 1);
    CHECK(site.game.character(cyd).ignored == std::vector<std::string>{"ada"});
    CHECK_THAT(site.game.command(bob, "party"), mentions("ada") && !mentions(old_name));
    CHECK(site.get("store?name=seen&prefix=guest")["entries"][0] == Json{{"key", old_name}, {"value", "ada"}});

    site.game.restart(Headless::Stop::crash);
    Client& back = site.game->connect();
    site.game.ok(back, way_back);
    CHECK(back.self == guest.self);
    CHECK(back.carries("pear") == 2);
    CHECK(site.get("character?player=ada")["guest"] == false);
}

TEST_CASE("a guest who is linked while away takes the name at once") {
    Site site{name_rules};
    Client& guest = site.guest();
    site.game->disconnect(guest);
    const Json linked = site.post("sessions", {{"external_id", "1"}, {"name", "ada"}, {"link_token", guest.token}});
    CHECK(site.get("store?name=seen&prefix=guest")["entries"][0]["value"] == "ada");
    const Client& back = site.resume(linked["token"]);
    CHECK(back.self == guest.self);
    CHECK(site.game.character(back).name == "ada");
}

TEST_CASE("pages of players and of a store cover each once") {
    Site site;
    std::vector<std::string> expected;
    for (int number = 0; number < 7; ++number) {
        expected.push_back(fmt::format("p{}", number));
        site.resume(site.sign_in(fmt::format("id & {}", number), expected.back())["token"]);
        REQUIRE(site.game->console(fmt::format(".store_set scores p{} {}", number, (number * 3) % 7)).ok);
    }
    const int limit = GENERATE(1, 3, 7, 100);
    const auto all_of = [&](const std::string& target, const char* list, const char* name) {
        std::vector<std::string> found;
        for (Json after = ""; !after.is_null();) {
            const Json page = site.get(fmt::format("{}limit={}&after={}", target, limit, after.get<std::string>()));
            CHECK(std::ssize(page[list]) <= limit);
            for (const Json& entry : page[list]) {
                found.push_back(entry[name]);
            }
            after = page["next"];
        }
        return found;
    };
    CHECK(all_of("players?", "players", "name") == expected);
    CHECK(all_of("store?name=scores&", "entries", "key") == expected);
    CHECK(site.get("store?name=scores&order=highest&limit=1")["entries"] ==
          Json::parse(R"([{"key": "p2", "value": 6}])"));
    CHECK(all_of("store?name=scores&order=lowest&", "entries", "key") ==
          std::vector<std::string>{"p0", "p5", "p3", "p1", "p6", "p4", "p2"});
    CHECK(site.get("store?name=none")["entries"].empty());
    CHECK(site.get("character?external_id=id+%26+3")["name"] == "p3");
}

TEST_CASE("an export has what is the account's own, and nothing that is secret or another's") {
    Site site;
    Client& ada = site.game.join("ada", Role::player);
    site.game.join("bobbin", Role::player);
    site.post("grants", Site::grant_of("order-1", "ada", "pear", 3));
    site.game.command(ada, "give 1 pear to bobbin");
    const Json all = site.get("account/export?player=ada");
    CHECK(all["character"]["pack"][0]["quantity"] == 2);
    CHECK(all["grants"][0]["answer"]["key"] == "order-1");
    REQUIRE(all["ledger"].size() == 2);
    CHECK(std::pair{all["ledger"][0]["direction"], all["ledger"][1]["direction"]} ==
          std::pair{Json("in"), Json("out")});
    CHECK_THAT(all.dump(), !mentions("argon") && !mentions("bobbin"));
}

TEST_CASE("erasing ends an account, its session and its items, and leaves the audit balanced") {
    Site site{name_rules};
    const std::string token = site.sign_in("1", "adalind")["token"];
    Client& ada = site.resume(token);
    Client& bob = site.game.join("bob");
    site.post("grants", Site::grant_of("a", "adalind", "pear", 5));
    site.post("grants", Site::grant_of("b", "adalind", "sword", 9));
    site.game.command(ada, "give 2 pear to bob");
    site.game.command(bob, "invite adalind");
    site.game.command(ada, "join");
    if (GENERATE(true, false)) {
        site.game->disconnect(ada);
    }
    site.post("account/erase", {{"external_id", "1"}});
    REQUIRE(site.status == 200);
    CHECK(ada.closed);
    CHECK(site.game.world().tables.parties.empty());

    site.game.restart(Headless::Stop::crash);
    CHECK(site.game.code(site.game->connect(), resume_request(token)) == "unauthorized");
    CHECK_THAT(site.refusal(site.post("account/erase", {{"external_id", "1"}})), mentions("404"));
    CHECK(site.get("store?name=seen")["entries"] ==
          Json::array({{{"key", "erased"}, {"value", {{"id", std::to_underlying(ada.self)}, {"name", "adalind"}}}},
                       {{"key", "logouts"}, {"value", 1}}}));
    CHECK_THAT(site.game->console(".trace bob").text, mentions("by an erased account") && !mentions("adalind"));
    CHECK(site.owned("bob", "pear") == 2);
    CHECK(site.audit_problems().empty());
    CHECK(site.sign_in("1", "adalind")["created"] == true);
    CHECK(site.owned("adalind", "sword") == 0);
}

TEST_CASE("nothing that races an erasure brings the character back") {
    Random random{GENERATE(range<std::uint64_t>(1, 25))};
    Site site;
    const std::string token = site.sign_in("1", "ada")["token"];
    const std::uint64_t erase_at = random.below(12);
    Site::Pending erasure;
    for (std::uint64_t turn = 0; turn < 30; ++turn) {
        const std::uint64_t roll = random.below(5);
        if (turn == erase_at) {
            erasure = site.send("POST", "account/erase", {{"player", "ada"}});
        } else if (roll == 0) {
            site.game->send(site.game->connect(), resume_request(token));
        } else if (roll == 1) {
            site.send("POST", "grants", Site::grant_of(std::to_string(turn), "ada", "pear", 1));
        } else if (roll == 2) {
            site.game->host().run_console_command("console", ".give ring 1 ada",
                                                  [](const Result<std::string>& /*any*/) {});
        } else {
            site.game->executor().stall(JobQueue::storage, random.below(3) == 0);
            site.game->tick();
        }
    }
    site.game->executor().stall(JobQueue::storage, false);
    site.game->run(2s);
    CHECK(erasure->value().status == 200);
    CHECK(site.game.world().players.empty());
    CHECK(site.game->store().find_carriers(std::nullopt, EntityId::none).value().characters.empty());
    CHECK(site.audit_problems().empty());
}

} // namespace wildkeep::test
