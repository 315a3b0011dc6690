// Grants and calls: exactly once, through any retry or crash.
#include "api/site.hpp"

namespace wildkeep::test {

namespace {

const SourceFiles shop_rules{{"scripts/rules/shop.lua", R"(
local counts = world.store("counts")
return {
  on_login = function(player, first_time) if first_time then counts:add("first " .. player.name, 1) end end,
  calls = { for_players = function() return 1 end },
  service_calls = {
    count = function(data)
      counts:add(data.name, 1)
      world.emit("counted", data)
      if data.fails then error("as asked") end
      return { now = counts:get(data.name) }
    end,
    refuse = function() counts:add("a", 100) return false, "Not today." end,
  },
})"}};

} // namespace

TEST_CASE("a grant is given once, and a repeat gets the first answer, however it is written and whatever has changed") {
    Site site;
    Client& ada = site.resume(site.sign_in("1", "ada")["token"]);
    const HeardLog log;
    const Json first = site.post("grants", Site::grant_of("order-1", "ada", "pear", 3));
    CHECK(first == Json::parse(R"({"key": "order-1",
        "items": [{"template_id": "pear", "quantity": 3, "in_pack": 3, "in_lost_and_found": 0}]})"));
    CHECK(ada.carries("pear") == 3);
    CHECK(has_heard(ada, "3 x Pear"));
    CHECK_THAT(log.lines.str(), mentions("Staff: site (service key) granted 3 pear to ada, key order-1"));
    CHECK_THAT(site.game->console(".trace ada").text, mentions("3 pear granted by the service site, key order-1"));

    site.game.restart(Headless::Stop::crash);
    CHECK(site.post("grants",
                    R"( {"items": [{"quantity": 3.0, "template_id": "pear"}], "player": "ADA", "key": "order-1"})") ==
          first);
    for (const Json& other :
         {Site::grant_of("order-1", "ada", "pear", 4), Site::grant_of("order-1", "nobody", "pear", 3),
          Site::grant_of("order-1", "ada", "nothing", 3)}) {
        CHECK_THAT(site.refusal(site.post("grants", other)), mentions(R"(409 The field "key")"));
    }
    CHECK(site.owned("ada", "pear") == 3);

    site.post("account/erase", {{"player", "ada"}});
    REQUIRE(site.sign_in("1", "ada")["created"] == true);
    CHECK(site.post("grants", Site::grant_of("order-1", "ada", "pear", 3)) == first);
    CHECK(site.owned("ada", "pear") == 0);
}

TEST_CASE("a grant that is refused gives nothing, and leaves its key free") {
    Site site;
    Json grant = Site::grant_of("order-1", "ada", "pear", 1);
    CHECK_THAT(site.refusal(site.post("grants", grant)), mentions(R"(404 The field "player")"));
    site.game.join("ada");
    grant["items"].push_back({{"template_id", "pera"}, {"quantity", 1}});
    CHECK_THAT(site.refusal(site.post("grants", grant)), mentions(R"(404 The field "items[1].template_id" is "pera")"));
    CHECK(site.owned("ada", "pear") == 0);
    grant["items"][1]["template_id"] = "pear";
    site.post("grants", grant);
    CHECK(site.owned("ada", "pear") == 2);
}

TEST_CASE("what does not fit waits in the lost and found, in one heap however much it is") {
    Site site;
    Client* ada = &site.game.join("ada", Role::player);
    const bool is_away = GENERATE(false, true);
    if (is_away) {
        site.game->disconnect(*ada);
    }
    const Json answer = site.post("grants", Site::grant_of("a", "ada", "sword", 6));
    CHECK(answer["items"][0]["in_pack"] == 4);
    CHECK(answer["items"][0]["in_lost_and_found"] == 2);
    site.post("grants", Site::grant_of("b", "ada", "sword", 1'000'000));
    CHECK(site.get("character?player=ada")["character"]["storages"]["lost_and_found"].size() == 1);

    ada = is_away ? &site.game.join("ada", Role::player) : ada;
    CHECK(has_heard(*ada, "lost and found"));
    site.game.ok(*ada, Game::drop(*ada, "sword"));
    site.game.command(*ada, "reclaim all");
    CHECK(ada->carries("sword") == 4);
    CHECK(site.owned("ada", "sword") == 1'000'005);
    CHECK(site.audit_problems().empty());
}

TEST_CASE("someone who has never played can be granted things, and their first login is still the first") {
    Site site{shop_rules};
    const std::string token = site.sign_in("steam:1", "ada")["token"];
    CHECK(site.get("character?external_id=steam:1")["character"].is_null());
    Json grant = Site::grant_of("a", "", "ring", 1);
    grant.erase("player");
    grant["external_id"] = "steam:1";
    site.post("grants", grant);
    CHECK(site.get("character?player=ada")["character"]["has_entered"] == false);
    site.game.restart(Headless::Stop::crash);

    for (int visit = 0; visit < 2; ++visit) {
        Client& ada = site.resume(token);
        CHECK(ada.carries("ring") == 1);
        CHECK(site.game.character(ada).health == 50);
        site.game->disconnect(ada);
        CHECK(site.get("store?name=counts")["entries"] == Json::parse(R"([{"key": "first ada", "value": 1}])"));
    }
    CHECK(site.audit_problems().empty());
}

TEST_CASE("a service call runs for a key alone, and with a key of its own only once") {
    Site site{shop_rules};
    const Json call{{"name", "count"}, {"data", {{"name", "a"}}}};
    CHECK(site.post("calls", call)["data"]["now"] == 1);
    CHECK(site.post("calls", call)["data"]["now"] == 2);
    Json keyed = call;
    keyed["key"] = "k";
    CHECK(site.post("calls", keyed)["data"]["now"] == 3);
    site.game.restart(Headless::Stop::crash);
    CHECK(site.post("calls", keyed)["data"]["now"] == 3);
    CHECK_THAT(site.refusal(site.post("grants", Site::grant_of("k", "ada", "pear", 1))), mentions("409"));

    CHECK(site.refusal(site.post("calls", {{"name", "refuse"}})) == "403 Not today.");
    CHECK_THAT(site.refusal(site.post("calls", {{"name", "for_players"}})), mentions(R"(404 The field "name")"));
    CHECK(site.game.code(site.game.join("ada"), R"({"op": "call", "name": "count", "data": {"name": "a"}})") ==
          "not_found");

    CHECK_THAT(site.refusal(site.post("calls", {{"name", "count"}, {"data", {{"name", "a"}, {"fails", true}}}})),
               mentions("400 ") && mentions("shop.lua:10: as asked"));
    CHECK(site.get("store?name=counts&prefix=a")["entries"][0]["value"] == 3);
    CHECK(site.game->emitted().at("counted").size() == 3);
}

TEST_CASE(
    "whatever crashes, stalls, comes and goes, each key is carried out once and each event is in the outbox once") {
    Random random{GENERATE(range<std::uint64_t>(1, 9))};
    Site site{shop_rules, {.wants_event = [](std::string_view /*name*/) { return true; }}};
    const std::array<std::string, 3> names{"ada", "bob", "cyd"};
    std::array<std::string, 3> tokens;
    std::ranges::transform(names, tokens.begin(), [&](const std::string& name) {
        return site.sign_in(name, name)["token"].get<std::string>();
    });

    constexpr std::size_t count = 120;
    const auto send = [&](std::size_t number) {
        const std::string key = std::to_string(number);
        return number % 4 == 3
                   ? site.send("POST", "calls",
                               {{"name", "count"}, {"key", key}, {"data", {{"name", "all"}, {"number", number}}}})
                   : site.send("POST", "grants", Site::grant_of(key, names.at(number % 4), "sword", 1));
    };
    std::vector<std::pair<std::size_t, Site::Pending>> sent;
    std::map<std::size_t, std::string> answers;
    std::vector<Client*> clients;
    while (answers.size() < count) {
        for (std::uint64_t left = random.below(5); left > 0; --left) {
            const std::size_t number = random.below(count);
            sent.emplace_back(number, send(number));
            sent.emplace_back(number, send(number)); // A double click.
        }
        const std::uint64_t roll = random.below(100);
        if (roll < 4) {
            site.game.restart(Headless::Stop::crash);
            clients.clear();
        } else if (roll < 20) {
            site.game->executor().stall(JobQueue::storage, roll < 8);
        } else if (roll < 35) {
            clients.push_back(&site.game->connect());
            site.game->send(*clients.back(), Json{{"op", "resume"}, {"token", tokens.at(roll % 3)}}.dump());
        } else if (roll < 50 && !clients.empty()) {
            site.game->disconnect(*clients.at(random.below(clients.size())));
        }
        site.game->tick();
        std::erase_if(sent, [&](const auto& request) {
            const auto& [number, response] = request;
            if (*response && (*response)->status == 200) {
                CHECK(answers.emplace(number, (*response)->body).first->second == (*response)->body);
            }
            return response->has_value() || response.use_count() == 1;
        });
    }
    site.game.restart(Headless::Stop::crash);
    for (const std::string& name : names) {
        CHECK(site.owned(name, "sword") == count / 4);
    }
    CHECK(site.get("store?name=counts&prefix=all")["entries"][0]["value"] == count / 4);
    CHECK(site.audit_problems().empty());

    const std::vector<OutboxEvent> events = site.game->store().read_outbox(0).value();
    REQUIRE(events.size() == count / 4);
    for (std::int64_t place = 0; const OutboxEvent& event : events) {
        const auto number = Json::parse(event.body)["data"]["number"].get<std::size_t>();
        CHECK(Json::parse(answers.at(number))["data"]["now"] == ++place);
    }
}

} // namespace wildkeep::test
