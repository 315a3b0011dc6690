// The staff API on a copy of the sample world on disk, with no sockets. Each answer is held against the OpenAPI file.
#include "api/openapi.hpp"
#include "support/files.hpp"
#include "support/game.hpp"
#include "wildkeep/api/api.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/catalog/loot_sources.hpp"
#include "wildkeep/content/folder.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <set>

namespace wildkeep::test {

namespace {

class Office {
public:
    Office() {
        const Game quietens_the_log;
        std::filesystem::copy(source_dir() / "content", folder.path(), std::filesystem::copy_options::recursive);
        std::filesystem::remove_all(folder.path() / ".wildkeep");
        restart();
        token = sign_in("bob", Role::builder)["token"];
    }

    Json sign_in(const std::string& name, Role role) {
        host->add_account(name, "a password", role, [](const Result<std::string>& /*added*/) {});
        for (int tick = 0; tick < 5; ++tick) {
            host->tick();
        }
        return ask("POST", "login", {{"name", name}, {"password", "a password"}});
    }

    void restart() {
        host.reset();
        executor_ = std::make_unique<InlineExecutor>();
        host = Host::start({.quick_passwords = true, .folder = content::folder_on_disk(folder.path())},
                           content::load_world(folder.path()).catalog, *store_, *executor_)
                   .value();
    }

    Json ask(std::string_view method, const std::string& target, const Json& body = {}) {
        net::HttpRequest request = net::parse_target(method, "/api/" + target).value();
        request.authorization = token.empty() ? "" : "Bearer " + token;
        request.content_type = "application/json";
        request.body = body.is_null() ? "" : body.is_string() ? body.get<std::string>() : body.dump();
        const std::string path = request.path;
        std::optional<net::HttpResponse> response;
        api_.take(std::move(request), [&](net::HttpResponse given) { response = std::move(given); });
        for (int tick = 0; tick < 100 && !response; ++tick) {
            api_.serve(*host);
            host->tick();
        }
        status = response.value().status;
        return described_answer(method, path, *response);
    }

    /// A change that changes nothing yet.
    Json open(const std::string& path) {
        Json file = ask("GET", "content/file?path=" + path);
        file.erase("text");
        return file;
    }

    Json publish(const Json& change) { return ask("POST", "content/publish", {{"changes", Json::array({change})}}); }
    [[nodiscard]] std::string text(const std::string& path) const { return read_bytes(folder.path() / path); }

    ScratchDir folder;
    std::string token;
    unsigned status = 0;

private:
    std::unique_ptr<Store> store_ = sqlite::open_in_memory().value();
    std::unique_ptr<InlineExecutor> executor_;
    api::Api api_;

public:
    std::unique_ptr<Host> host;
};

net::HttpResponse call_api(Game& game, const api::Route& route, const std::string& token,
                           const std::string& body = {}) {
    net::HttpRequest request = net::parse_target(route.method, fmt::format("/api/{}", route.path)).value();
    request.authorization = "Bearer " + token;
    request.content_type = "application/json";
    request.body = body;
    api::Api api;
    std::optional<net::HttpResponse> response;
    api.take(std::move(request), [&](net::HttpResponse given) { response = std::move(given); });
    api.serve(game->host());
    REQUIRE(game->run_until([&] { return response.has_value(); }, 5s));
    return *response;
}

constexpr api::Route logout_route{"POST", "logout"};

const std::string cottage = "interiors/cottage.yaml";

Json with_spawn(Json change, std::string_view id, std::string_view item) {
    change["tree"]["world_item_spawns"].push_back({{"id", id}, {"item_template", item}, {"x", 2.5}, {"y", 4.5}});
    return change;
}

} // namespace

TEST_CASE("the OpenAPI file and the route table agree") {
    std::set<std::string> described;
    for (const auto& [path, operations] : openapi()["paths"].items()) {
        for (const auto& [method, operation] : operations.items()) {
            described.insert(fmt::format(
                "{} {} {}", method, path,
                path == "/api/logout" ? "anyone" : operation.value("x-role", operation.value("x-scope", ""))));
        }
    }
    std::set<std::string> served{"post /api/login builder", "post /api/logout anyone"};
    for (const api::Route& route : api::routes()) {
        served.insert(fmt::format("{} /api/{} {}", lower_case(route.method), route.path, name_of(route.role)));
    }
    for (const api::ServiceRoute& route : api::service_routes()) {
        served.insert(fmt::format("{} /api/{} {}", lower_case(route.method), route.path, name_of(route.scope)));
    }
    CHECK(described == served);
}

TEST_CASE("every route that reads answers as described, and none answers without a token") {
    Office office;
    for (const api::Route& route : api::routes()) {
        const std::string target =
            fmt::format("{}?map=orchard&space=vale&x1=0&y1=0&x2=40&y2=40&path=world.toml", route.path);
        if (route.method == "GET") {
            office.ask("GET", target);
            CHECK(office.status == 200);
        }
        const std::string token = std::exchange(office.token, "");
        office.ask(route.method, target);
        CHECK(office.status == 401);
        office.token = token;
    }
}

TEST_CASE("commands keep their roles, and a token ends with its role") {
    Office office;
    const HeardLog log;
    CHECK(office.sign_in("pat", Role::player)["error"]["code"] == "forbidden");
    CHECK_THAT(log.lines.str(), mentions("pat (player) was refused"));
    CHECK(office.ask("POST", "command", {{"text", ".initial_spawn"}})["error"]["code"] == "forbidden");
    CHECK_THAT(log.lines.str(), mentions("Staff: bob (builder) ran .initial_spawn, which failed"));
    office.ask("POST", "command", {{"text", std::string(9000, ' ')}});
    CHECK(office.status == 400);

    const std::string bobs = std::exchange(office.token, office.sign_in("ada", Role::admin)["token"]);
    office.ask("POST", "command", {{"text", ".role bob player"}});
    CHECK(office.status == 200);
    office.token = bobs;
    office.ask("GET", "content");
    CHECK(office.status == 401);
}

TEST_CASE("a player's token opens no route, and frozen staff can only sign out") {
    Game game;
    const auto status_of = [&](const api::Route& route, const std::string& token) {
        return call_api(game, route, token).status;
    };
    const std::string players = game.join("pat", Role::player).token;
    Client& gil = game.join("gil", Role::gm);
    const std::string gils = gil.token;
    const api::Route& status = *std::ranges::find(api::routes(), "overseer/status", &api::Route::path);
    CHECK(status_of(status, gils) == 200);
    REQUIRE(game->console(".freeze gil").ok);
    if (GENERATE(false, true)) {
        game.restart(Headless::Stop::crash);
    }
    for (const api::Route& route : api::routes()) {
        INFO(route.path);
        CHECK(status_of(route, players) == 403);
        CHECK(status_of(route, gils) == 403);
    }
    CHECK(status_of(logout_route, gils) == 200);
    CHECK(status_of(status, gils) == 401);
}

TEST_CASE("staff are the same people over HTTP as in the game, online or not") {
    Game game;
    Client& gil = game.join("gil", Role::gm);
    const std::string bobs = game.join("bob", Role::builder).token;
    const std::string adas = game.join("ada").token;
    REQUIRE(game->console(".mute gil").ok);
    if (GENERATE(false, true)) {
        game->disconnect(gil);
    }
    const auto command = [&](const std::string& token, const std::string& text) {
        return call_api(game, {"POST", "command"}, token, Json{{"text", text}}.dump());
    };
    CHECK_THAT(command(gil.token, ".say hello").body, mentions("muted"));
    CHECK(command(gil.token, ".unmute gil").status == 403);
    CHECK(command(gil.token, ".kill ada").status == 403);
    CHECK_THAT(command(gil.token, ".give pear 2 gil").body, mentions("Gave 2 x Pear to gil"));
    CHECK_THAT(command(gil.token, ".give pear").body, mentions("Gave Pear to gil"));
    CHECK_THAT(command(adas, ".role ada gm").body, mentions("last administrator"));
    CHECK_THAT(command(bobs, "who").body, mentions("in the world") && !mentions("127.0.0.1"));
    CHECK(command(bobs, ".who").status == 403);
    REQUIRE(game->console(".ban bob").ok);
    CHECK_THAT(command(bobs, "who").body, mentions("banned"));
}

TEST_CASE("signing out ends anyone's token and its session, in maintenance too, however often it is tried") {
    Game game{{}, {.guests = true}};
    Client& leaver = game->connect();
    game.ok(leaver, GENERATE(R"({"op": "guest"})", R"({"op": "register", "name": "pat", "password": "a password"})"));
    const Client& other = game.join("other", Role::player);
    const bool in_maintenance = GENERATE(false, true);
    REQUIRE(game->console(in_maintenance ? ".maintenance on" : ".maintenance off").ok);
    for (const std::string& token : {leaver.token, leaver.token, std::string{"never issued"}}) {
        CHECK(call_api(game, logout_route, token).status == 200);
    }
    CHECK(leaver.closed == (in_maintenance ? "maintenance" : "logout"));
    REQUIRE(game->console(".maintenance off").ok);
    game.restart(Headless::Stop::crash);
    const auto resume = [](const Client& client) { return Json{{"op", "resume"}, {"token", client.token}}.dump(); };
    CHECK(game.code(game->connect(), resume(leaver)) == "unauthorized");
    game.ok(game->connect(), resume(other));
}

TEST_CASE("a page from another site may sign out, and use no other route") {
    Game game;
    const std::string token = game.join("ada").token;
    const auto allows_any_page = [&](const api::Route& route) {
        const std::pair<std::string, std::string> header{"Access-Control-Allow-Origin", "*"};
        const net::HttpResponse response = call_api(game, route, token);
        return response.status == 200 && std::ranges::count(response.headers, header) == 1;
    };
    CHECK_FALSE(allows_any_page({"OPTIONS", "command"}));
    CHECK(allows_any_page({"OPTIONS", "logout"}));
    CHECK(allows_any_page(logout_route));
    const std::pair<std::string, std::string> sent_by_the_sdk{"Access-Control-Allow-Headers",
                                                              "Authorization, Content-Type"};
    CHECK(std::ranges::count(call_api(game, {"OPTIONS", "logout"}, "").headers, sent_by_the_sdk) == 1);
}

TEST_CASE("a draft is previewed, published, logged, and rolled back after a restart") {
    Office office;
    const std::string before = office.text(cottage);
    const Json change = with_spawn(office.open(cottage), "pip", "apple");
    const Json preview = office.ask("POST", "content/check", {{"changes", Json::array({change})}});
    const std::string line = "  - { id: pip, item_template: apple, x: 2.5, y: 4.5 }\n";
    CHECK_THAT(preview["diffs"][0]["diff"].get<std::string>(), mentions("\n+" + line));
    CHECK(office.text(cottage) == before);

    const HeardLog log;
    const Json published = office.publish(change);
    CHECK(published["diffs"][0]["version"] == office.ask("GET", "content/versions")["versions"][cottage]);
    CHECK(replaced(office.text(cottage), line, "") == before);
    CHECK(office.host->catalog()->item_spawns.find("rose_cottage::pip") != nullptr);
    CHECK_THAT(log.lines.str(), mentions("Staff: bob (builder) published interiors/cottage.yaml"));

    office.restart();
    const Json last = office.ask("GET", "content/rollback")["last"];
    CHECK(last["who"] == "bob");
    CHECK(office.ask("POST", "content/rollback", {{"id", last["id"]}})["ok"] == true);
    CHECK(office.text(cottage) == before);
    CHECK(office.host->catalog()->item_spawns.find("rose_cottage::pip") == nullptr);
    CHECK(office.ask("POST", "content/rollback", {{"id", last["id"]}})["error"]["code"] == "conflict");
}

TEST_CASE("a picture is published as base64, byte for byte, and rolled back") {
    Office office;
    const std::string path = "sprites/object.flag.png";
    const auto picture = [&](std::string_view base64) {
        return Json{{"path", path}, {"version", nullptr}, {"base64", base64}};
    };
    CHECK_THAT(office.publish(picture("not base64!"))["error"]["message"].get<std::string>(),
               mentions("not valid base64"));
    CHECK(office.publish(picture("R0lGODlh"))["diagnostics"][0]["message"] == "the file is not a PNG image");

    const std::string start_of_png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ";
    CHECK_THAT(office.publish(picture(start_of_png))["diffs"][0]["diff"].get<std::string>(),
               mentions("Binary files differ"));
    CHECK(office.text(path).size() == 33);
    CHECK(office.host->catalog()->sprites.at("object.flag").bytes == office.text(path));
    CHECK(office.publish(picture(start_of_png + "AAAA"))["error"]["code"] == "conflict");

    CHECK(office.ask("POST", "content/rollback", Json::object())["ok"] == true);
    CHECK_FALSE(std::filesystem::exists(office.folder.path() / path));
}

TEST_CASE("players are found by any part of their names") {
    Game game;
    const std::string token = game.join("bob", Role::builder).token;
    for (const char* name : {"Joanna", "Anna", "Annabel"}) {
        game.join(name);
    }
    const Json found = Json::parse(call_api(game, {"GET", "overseer/players?name=aNNa"}, token).body);
    REQUIRE(found["count"] == 3);
    CHECK(found["players"][0]["name"] == "Anna");
    CHECK(found["players"][2]["name"] == "Joanna");
    CHECK(found["players"][2]["space"] == "field");
    CHECK(Json::parse(call_api(game, {"GET", "overseer/players"}, token).body)["count"] == 4);
}

TEST_CASE("the mistakes of a timeline's step come together") {
    Office office;
    const std::string text =
        "[[ability]]\nid = 'odd'\ntarget = 'ally'\ntimeline = [{ projectile = {}, strike = true }]";
    const Json refused = office.publish({{"path", "abilities/odd.toml"}, {"version", nullptr}, {"text", text}});
    CHECK_THAT(refused["error"]["message"].get<std::string>(),
               mentions("exactly one of") && mentions("hits only enemies"));
}

TEST_CASE("a draft with a mistake writes none of its files, and the mistake is pinned") {
    Office office;
    const Json fresh{{"path", "items/new.toml"}, {"version", nullptr}, {"tree", {{"id", "novelty"}}}};
    const Json change = with_spawn(office.open(cottage), "pip", "aple");
    const Json refusal = office.ask("POST", "content/publish", {{"changes", Json::array({fresh, change})}});
    CHECK(office.status == 422);
    const Json& first = refusal["diagnostics"][0];
    CHECK(first["pointer"] ==
          Json::array({"world_item_spawns", change["tree"]["world_item_spawns"].size() - 1, "item_template"}));
    CHECK(first["object"] == "pip");
    CHECK_FALSE(std::filesystem::exists(office.folder.path() / "items/new.toml"));
}

TEST_CASE("an edit made meanwhile is merged, or given back with the one that it touches") {
    Office office;
    const Json opened = office.open(cottage);
    office.folder.write(cottage, "# By hand.\n" + replaced(office.text(cottage), "name: Parlour", "name: Snug"));
    CHECK(office.publish(with_spawn(opened, "pip", "apple"))["diffs"][0]["merged"] == true);

    // A restarted server has forgotten the version, so it needs the base.
    office.restart();
    Json second = with_spawn(opened, "pop", "apple");
    CHECK(office.publish(second)["error"]["code"] == "conflict");
    second["base"] = opened["tree"];
    CHECK(office.publish(second)["ok"] == true);
    const std::string merged = office.text(cottage);
    CHECK_THAT(merged, mentions("# By hand.") && mentions("Snug") && mentions("id: pip") && mentions("id: pop"));

    second["tree"]["rooms"][0]["name"] = "Den";
    const Json conflict = office.publish(second)["conflicts"][0];
    CHECK(office.status == 409);
    CHECK(conflict["pointers"] == Json::parse(R"([["rooms", 0, "name"]])"));
    CHECK(conflict["theirs"]["rooms"][0]["name"] == "Snug");
    CHECK(conflict["yours"]["rooms"][0]["name"] == "Den");
    second["tree"] = nullptr;
    CHECK(office.publish(second)["error"]["code"] == "conflict");
    CHECK(office.text(cottage) == merged);
}

TEST_CASE("a merge gives its clashes, and takes a choice for each") {
    Office office;
    Json yours = office.open("interiors/cottage.yaml");
    Json theirs = yours;
    yours["tree"]["name"] = "Mine";
    yours["tree"]["area_level"] = 2;
    theirs["tree"]["name"] = "Theirs";
    office.publish(theirs);
    Json request{{"changes", Json::array({yours})}};
    CHECK(office.ask("POST", "content/merge", request)["clashes"] ==
          Json::parse(R"([{"path": "interiors/cottage.yaml", "trail": ["name"], "yours": "Mine", "theirs": "Theirs",
                           "separable": false}])"));
    request["choices"] = {"theirs"};
    const Json merged = office.ask("POST", "content/merge", request);
    CHECK(office.ask("POST", "content/publish", {{"changes", merged["changes"]}})["ok"] == true);
    CHECK_THAT(office.text("interiors/cottage.yaml"), mentions("Theirs") && mentions("area_level: 2"));
    request["choices"] = {"mine"};
    office.ask("POST", "content/merge", request);
    CHECK(office.status == 400);
}

TEST_CASE("the index and a rename answer as described") {
    Office office;
    const Json definitions = office.ask("POST", "content/references", Json::object())["definitions"];
    std::map<std::string, Json> busiest;
    for (const Json& definition : definitions) {
        Json& best = busiest.try_emplace(definition["kind"], definition).first->second;
        best = definition["uses"].size() > best["uses"].size() ? definition : best;
    }
    CHECK(busiest.size() > 25);
    CHECK(busiest["item"]["id"] == "gold");
    const Json& gold = busiest["item"];
    const Json renamed =
        office.ask("POST", "content/rename", {{"path", gold["path"]}, {"pointer", gold["pointer"]}, {"id", "crown"}});
    CHECK(renamed["moves"] == Json{{"sprites/item.gold.svg", "sprites/item.crown.svg"}});
    CHECK(renamed["changes"].size() > 5);
    office.ask("POST", "content/rename", {{"path", "items/none.toml"}, {"pointer", {0}}, {"id", "crown"}});
    CHECK(office.status == 404);
}

TEST_CASE("a bad request names its fault") {
    Office office;
    const ScratchDir outside;
    std::filesystem::create_symlink(outside.write("x.toml", "id = 'private'"),
                                    office.folder.path() / "items/link.toml");
    CHECK_THAT(office.ask("GET", "content").dump(), !mentions("private") && mentions("symbolic link"));
    const std::vector<std::pair<std::string, std::string>> bodies{
        {"{", "cannot be read"},
        {std::string(1000, '['), "nested deeper"},
        {"[]", "JSON object"},
        {"{}", "changes"},
        {R"({"changes": [], "forse": true})", "did you mean"},
        {R"({"changes": [], "force": "yes"})", "true or false"},
        {R"({"changes": [{"path": "world.toml"}]})", "either"},
        {R"({"changes": [{"path": "world.toml", "tree": [], "version": null}]})", "either"},
        {R"({"changes": [{"path": "../x.toml", "tree": {}}]})", "dot"},
        {R"({"changes": [{"path": "items/link.toml", "tree": {}}]})", "symbolic link"},
        {R"({"changes": [{"path": "scripts/a.lua", "text": ""}]})", "Only an admin"},
        {R"({"changes": [{"path": "items/a.toml", "text": ""}, {"path": "items/a.toml", "text": ""}]})", "twice"}};
    for (const auto& [body, fault] : bodies) {
        CHECK_THAT(office.ask("POST", "content/publish", body)["error"]["message"].get<std::string>(), mentions(fault));
        CHECK(office.status / 100 == 4);
    }
    for (const char* target :
         {"content/file?path=%2Fetc%2Fpasswd", "content/file?path=items/link.toml", "content/file?path=items/none.toml",
          "content/cells?map=vale", "content/cells?map=vale&x1=0&y1=0&x2=9999&y2=9999",
          "content/cells?map=no&x1=0&y1=0&x2=1&y2=1"}) {
        office.ask("GET", target);
        CHECK(office.status / 100 == 4);
    }
}

TEST_CASE("the art of a rectangle is the chunks that touch it, on a Tiled map alone") {
    Office office;
    const Json answer = office.ask("GET", "content/art?map=orchard&x1=16&y1=0&x2=20&y2=3");
    CHECK(answer["art"]["layers"].size() == 4);
    REQUIRE(answer["chunks"].size() == 1);
    CHECK(answer["chunks"][0]["x"] == 16);
    const Json objects = office.ask("GET", "content/art?map=orchard&x1=0&y1=0&x2=99&y2=99")["objects"];
    CHECK(std::ranges::count(objects, "warp", [](const Json& one) { return one["class"].get<std::string>(); }) > 0);
    CHECK(answer["objects"].size() < objects.size());
    office.ask("GET", "content/art?map=vale&x1=0&y1=0&x2=1&y2=1");
    CHECK(office.status == 404);
}

TEST_CASE("the cells of a rectangle are the grid's own, at any step") {
    Office office;
    const int step = GENERATE(1, 3, 50);
    const Json answer =
        office.ask("GET", fmt::format("content/cells?map=vale&x1=-45&y1=-7&x2=120&y2=60&step={}", step));
    const Grid& grid = *office.host->catalog()->spaces.find("vale")->grid;
    const std::string encoded = answer["cells"];
    const auto sextet = [&](std::size_t at) {
        return std::string_view{"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"}.find(
            encoded.at(at));
    };
    const int width = answer["width"];
    int wrong = 0;
    for (int at = 0; at < width * answer["height"].get<int>(); ++at) {
        const std::size_t bit = std::size_t{8} * at;
        const std::size_t byte = ((sextet(bit / 6) << 6U | sextet((bit / 6) + 1)) >> (4 - (bit % 6))) & 0xffU;
        wrong += byte == grid.at({-45 + (at % width * step), -7 + (at / width * step), 0}).terrain ? 0 : 1;
    }
    CHECK(width == (165 / step) + 1);
    CHECK(wrong == 0);
}

TEST_CASE("odds from an excerpt are those of the whole world, and follow a draft") {
    Office office;
    const auto catalog = office.host->catalog();
    const auto compare = [&](const std::string& key, std::string_view kind, ContentId id) {
        const LootSource source = find_loot_sources(*catalog, fmt::format("{}:{}", kind, id))->front();
        const auto odds = loot_odds(*catalog, *source.loot, usual_context(*catalog, source)).value();
        const Json answer = office.ask("POST", "content/odds", {{key, id.text()}});
        INFO(id.text() << answer.dump());
        REQUIRE(answer["ok"] == true);
        REQUIRE(answer["items"].size() == odds.size());
        for (const auto& [item, expected] : odds) {
            CHECK(answer["items"][std::string{item.text()}]["chance"].get<double>() == Approx(expected.chance));
            CHECK(answer["items"][std::string{item.text()}]["mean"].get<double>() == Approx(expected.mean));
        }
    };
    for (const MobileTemplate& mobile : catalog->mobiles) {
        compare("mobile", "mobile", mobile.id);
    }
    for (const ItemTemplate& item : catalog->items) {
        compare("item", "item", item.id);
    }
    for (const LootTable& table : catalog->loot_tables) {
        compare("loot", "table", table.id);
    }

    const auto odds_with = [&](std::string_view entry) {
        const Json tree{{"drops", Json::array({"apple, 50", entry})}};
        return office.ask(
            "POST", "content/odds",
            {{"loot", "trial"}, {"changes", Json::array({{{"path", "drops/trial.toml"}, {"tree", tree}}})}});
    };
    CHECK(odds_with("apple, 50, 3")["items"]["apple"] ==
          Json{{"name", catalog->items.find("apple")->name}, {"chance", 0.75}, {"mean", 2}});
    const Json mistake = odds_with("nothing_at_all, 5")["diagnostics"][0];
    CHECK(mistake["file"] == "drops/trial.toml");
    CHECK(mistake["pointer"] == Json::array({"drops", 1}));
}

} // namespace wildkeep::test
