// What becomes of a name, and of all that is kept under it, when a guest takes a new one or an account is erased.
#include "api/site.hpp"
#include "wildkeep/core/player_name.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::test::names {

namespace {

/// They know nothing of renames.
const SourceFiles keeping_rules{{"scripts/rules/keep.lua", R"(
local scores, clubs = world.store("scores"), world.store("clubs")
return {
  on_login = function(player) scores:add("logins:" .. player.name, 1) end,
  commands = { keep = { help = "Keeps things by name.", run = function(player)
    scores:set(player.name, 7)
    scores:set(player.name .. "0", 8)
    clubs:set("chess", { members = { [player.name] = 3 }, leader = player.name })
    clubs:set("Friends of " .. player.name, "Friends of " .. player.name)
    world.store("mail_" .. player.name):set("1", "hello")
    player:set_prop("sworn_as", player.name)
    assert(player:exchange { give = { { template = "sword", props = { owner = player.name } } } })
  end } },
})"}};

using Entries = std::map<std::string, std::string>;

Entries stored(const World& world) {
    Entries all;
    for (const auto& [id, entry] : world.tables.stores) {
        all[fmt::format("{}/{}", id.store, id.key)] = entry.value;
    }
    return all;
}

Json link(Site& site, const Client& guest, const std::string& name = "ada") {
    return site.post("sessions", {{"external_id", name}, {"name", name}, {"link_token", guest.token}});
}

std::string code_of_resuming(Site& site, const std::string& token) {
    return site.game.code(site.game->connect(), Json{{"op", "resume"}, {"token", token}}.dump());
}

} // namespace

TEST_CASE("a guest's name is found as a whole word outside prose, and no other name has one in it") {
    using Names = std::vector<std::string_view>;
    CHECK(guests_named_in(R"({"guest-1":"day_guest-20-x:guest-3","a":"to guest-4"})") ==
          Names{"guest-1", "guest-20", "guest-3"});
    CHECK(guests_named_in("guest-,guest-x,guest-1x,myguest-2,2guest-3,guest-").empty());
    Site site;
    CHECK_THAT(site.refusal(site.sign_in("1", "ex_Guest-1")), mentions("400") && mentions("guest-1 in it"));
    CHECK(site.sign_in("1", "houseguest-1")["created"] == true);
}

TEST_CASE("what scripts kept under a guest's name follows it, in a world that has no hook for that") {
    Site site{keeping_rules};
    Client& guest = site.guest();
    const std::string old_name = site.game.character(guest).name;
    site.game.command(guest, "keep");
    const bool is_away = GENERATE(true, false);
    if (is_away) {
        site.game->disconnect(guest);
        site.game->run(Ticks{3});
        site.game.restart(Headless::Stop::crash);
    }
    const std::string token = link(site, guest, "Ada").at("token");
    site.game.restart(Headless::Stop::crash);
    CHECK(stored(site.game.world()).contains("scores/Ada"));
    const Character& ada = site.game.character(site.resume(token));

    CHECK(stored(site.game.world()) == Entries{{"scores/Ada", "7"},
                                               {"scores/logins:Ada", "2"},
                                               {"scores/" + old_name + "0", "8"},
                                               {"clubs/chess", R"({"leader":"Ada","members":{"Ada":3}})"},
                                               {"clubs/Friends of " + old_name, "\"Friends of " + old_name + "\""},
                                               {"mail_Ada/1", R"("hello")"}});
    CHECK(ada.traits->props.at("sworn_as") == PropValue{"Ada"});
    CHECK(ada.pack.back().properties.props.at("owner") == PropValue{"Ada"});
    CHECK(site.audit_problems().empty());
}

TEST_CASE("an entry that on_rename deals with is left to it") {
    Site site{{{"scripts/rules/move.lua", R"(
local scores = world.store("scores")
return { on_rename = function(old_name, new_name)
  scores:set(new_name:lower(), scores:get(old_name))
  scores:remove(old_name)
  world.store("notes"):set("last", "was:" .. old_name)
end })"}}};
    Client& guest = site.guest();
    const std::string old_name = site.game.character(guest).name;
    REQUIRE(site.game->console(fmt::format(".store_set scores {} 7", old_name)).ok);
    REQUIRE(site.game->console(fmt::format(R"(.store_set notes last "{}")", old_name)).ok);
    link(site, guest, "Ada");
    CHECK(stored(site.game.world()) == Entries{{"scores/ada", "7"}, {"notes/last", "\"was:" + old_name + "\""}});
}

TEST_CASE("no choice of a name replaces another's entry, or makes a value refer to it") {
    Site site;
    Client& guest = site.guest();
    const std::string old_name = site.game.character(guest).name;
    const std::string quoted = '"' + old_name + '"';
    for (const std::string& entry :
         {"clubs " + old_name + " 1", std::string{"clubs knights 2"}, fmt::format("club_of {} {}", old_name, quoted)}) {
        REQUIRE(site.game->console(".store_set " + entry).ok);
    }
    const Entries before = stored(site.game.world());
    const std::string upgrade = R"({"op": "upgrade", "name": "knights", "password": "a password"})";
    CHECK(site.game.code(guest, upgrade) == "name_taken");
    CHECK_THAT(site.refusal(link(site, guest, "knights")), mentions(R"(409 The field "name")"));
    CHECK(stored(site.game.world()) == before);

    // The key is taken while the password is being hashed.
    REQUIRE(site.game->console(".store_remove clubs knights").ok);
    site.game->executor().stall(JobQueue::passwords, true);
    site.game->send(guest, upgrade);
    site.game->run(Ticks{3});
    REQUIRE(site.game->console(".store_set clubs knights 2").ok);
    const HeardLog log;
    site.game->executor().stall(JobQueue::passwords, false);
    site.game->run(1s);
    CHECK(stored(site.game.world()) ==
          Entries{{"clubs/" + old_name, "1"}, {"clubs/knights", "2"}, {"club_of/knights", quoted}});
    CHECK_THAT(log.lines.str(), mentions("an entry for knights already"));
}

TEST_CASE("a channel's group follows a guest's name, so that nobody who takes the old one hears it") {
    Site site{{{"scripts/rules/rooms.lua",
                R"(return { commands = { room = { usage = "NAME GROUP", help = "Joins.", run = function(player, text)
  player:join_channel(text:match('(%S+) (%S+)'))
end } } })"}}};
    Client& guest = site.guest();
    const std::string old_name = site.game.character(guest).name;
    Client& member = site.game.join("bob", Role::player);
    Client& outsider = site.game.join("cyd", Role::player);
    for (Client* client : {&guest, &member}) {
        site.game.command(*client, "room club " + old_name);
        site.game.command(*client, "room team " + old_name);
    }
    site.game.command(outsider, "room team Ada");
    if (GENERATE(true, false)) {
        site.game->disconnect(guest);
        site.game->run(Ticks{3});
    }
    const Client& ada = site.resume(link(site, guest, "Ada").at("token"));
    site.game.command(outsider, "room club " + old_name);

    const std::vector<ChannelKey> expected{{"club", "Ada"}, {"team", old_name}};
    CHECK(site.game.character(ada).channels->joined == expected);
    CHECK(site.game.character(member).channels->joined == expected);
    site.game.command(member, "chat club secret");
    site.game->run(Ticks{3});
    CHECK(has_heard(ada, "secret"));
    CHECK_FALSE(has_heard(outsider, "secret"));
}

TEST_CASE("a character whose account was renamed just before a crash takes the name on entering") {
    Site site{keeping_rules};
    Client& guest = site.guest();
    site.game.command(guest, "keep");
    const AccountId account = site.game.character(guest).account;
    REQUIRE(site.game->store().upgrade_guest(account, "Ada", "hash", {"token"}));
    REQUIRE(set_password(site.game->store(), "Ada", std::string{Headless::password}));
    site.game.restart(Headless::Stop::crash);
    CHECK(site.game.character(site.game.join("Ada", Role::player)).name == "Ada");
    CHECK(stored(site.game.world()).at("scores/logins:Ada") == "2");
}

TEST_CASE("the entries that name a guest are known after any changes to the stores") {
    Random random{GENERATE(range<std::uint64_t>(1, 9))};
    World world;
    const auto text = [&] { return fmt::format("guest-{}:guest-{}", random.below(4), random.below(12)); };
    for (int change = 0; change < 200; ++change) {
        put_in_store(world, {ContentId{random.below(4) == 0 ? "of_guest-1" : "all"}, text()},
                     random.below(3) == 0 ? std::nullopt : std::optional{'"' + text() + '"'});
    }
    for (int number = 0; number < 12; ++number) {
        const std::string guest = fmt::format("guest-{}", number);
        const auto names_guest = [&](const auto& entry) {
            return std::ranges::count(guests_named_in(entry.first + "/" + entry.second), guest) > 0;
        };
        CHECK(std::ssize(entries_naming(world, guest)) == std::ranges::count_if(stored(world), names_guest));
    }
}

TEST_CASE("a player who was away goes on ignoring a guest who took a name") {
    Site site;
    Client& guest = site.guest();
    const Client& stranger = site.game.join("bob", Role::player);
    Client& cyd = site.game.join("cyd", Role::player);
    // Bob never had the name that his account's number would give a guest.
    const std::string never_used = fmt::format("guest-{}", std::to_underlying(site.game.character(stranger).account));
    site.game.command(cyd, "ignore " + site.game.character(guest).name);
    site.game.command(cyd, "ignore " + never_used);
    site.game->disconnect(cyd);
    site.game->run(Ticks{3});
    if (GENERATE(true, false)) {
        link(site, guest, "Ada");
    } else {
        site.game.ok(guest, R"({"op": "upgrade", "name": "Ada", "password": "a password"})");
    }
    Client& back = site.game.join("cyd", Role::player);
    CHECK(site.game.character(back).ignored == std::vector<std::string>{"ada", never_used});
    CHECK_THAT(site.game->command(guest, "tell cyd hello").code, mentions("forbidden"));
    site.game.command(back, "unignore ada");
    site.game->disconnect(back);
    site.game->run(Ticks{3});
    CHECK(site.game.character(site.game.join("cyd", Role::player)).ignored == std::vector{never_used});
}

TEST_CASE("a linked guest's old token works only until a new one is used") {
    Site site;
    Client& guest = site.guest();
    const std::string token = link(site, guest).at("token");
    CHECK(site.resume(guest.token).self == guest.self);
    site.game.restart(Headless::Stop::crash);
    const Client& holder = site.resume(guest.token);

    CHECK(site.resume(token).self == guest.self);
    CHECK(holder.closed);
    CHECK(code_of_resuming(site, guest.token) == "unauthorized");
    CHECK(site.resume(link(site, guest).at("token")).self == guest.self);
    CHECK(site.resume(token).self == guest.self);
    CHECK_THAT(site.refusal(link(site, guest, "eve")), mentions(R"(400 The field "link_token")"));
}

TEST_CASE("linking a player who has a password ends none of their tokens") {
    Site site;
    const Client& ada = site.game.join("ada", Role::player);
    site.resume(link(site, ada).at("token"));
    CHECK(site.resume(ada.token).self == ada.self);
}

TEST_CASE("an erased name goes to nobody but the studio's user who had it") {
    Site site;
    site.sign_in("1", "Ada");
    site.game.join("bob", Role::player);
    for (const char* name : {"ada", "bob"}) {
        site.post("account/erase", {{"player", name}});
    }
    site.game.restart(Headless::Stop::crash);
    for (const std::string name : {"ADA", "bob"}) {
        const Json credentials{{"name", name}, {"password", "a password"}};
        const auto as_op = [&](const char* op) {
            Json request = credentials;
            request["op"] = op;
            return request.dump();
        };
        CHECK(site.game.code(site.game->connect(), as_op("register")) == "name_taken");
        CHECK(site.game.code(site.guest(), as_op("upgrade")) == "name_taken");
        CHECK_THAT(site.refusal(site.sign_in("2", name)), mentions(R"(409 The field "name")"));
        CHECK_THAT(site.refusal(link(site, site.guest(), name)), mentions(R"(409 The field "name")"));
    }
    CHECK_THAT(site.refusal(site.sign_in("1", "bob")), mentions("409"));
    CHECK(site.sign_in("1", "ada")["created"] == true);
}

} // namespace wildkeep::test::names
