#include "sim/play/market.hpp"
#include "support/files.hpp"
#include "support/game.hpp"
#include "support/tiled.hpp"
#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/protocol/model.hpp"
#include "wildkeep/protocol/parts.hpp"

#include <nlohmann/json.hpp>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

using namespace wildkeep;
using namespace wildkeep::test;
using Json = nlohmann::json;

namespace {

/// Forbids the fields that a schema does not name, and gathers those that it does.
void tighten(Json& schema, std::set<std::string>& named) {
    if (!schema.is_structured()) {
        return;
    }
    for (Json& part : schema) {
        tighten(part, named);
    }
    if (schema.is_object() && schema.contains("properties")) {
        schema["additionalProperties"] = false;
        for (const auto& property : schema["properties"].items()) {
            named.insert(property.key());
        }
    }
}

void gather_keys(const Json& message, std::set<std::string>& keys) {
    if (!message.is_structured()) {
        return;
    }
    for (const auto& member : message.items()) {
        if (message.is_object()) {
            keys.insert(member.key());
        }
        gather_keys(member.value(), keys);
    }
}

/// Every message fits its schema, and every field of the schema is in some message.
void check_against_schema(const std::string& name, const std::vector<Json>& messages) {
    CAPTURE(name);
    Json document = Json::parse(read_bytes(source_dir() / "schemas/protocol" / (name + ".schema.json")));
    std::set<std::string> named;
    tighten(document, named);
    valijson::Schema schema;
    valijson::SchemaParser{}.populateSchema(valijson::adapters::NlohmannJsonAdapter{document}, schema);

    std::set<std::string> used;
    valijson::Validator validator;
    for (const Json& message : messages) {
        if (!validator.validate(schema, valijson::adapters::NlohmannJsonAdapter{message}, nullptr)) {
            FAIL(message.dump());
        }
        gather_keys(message, used);
    }
    if (name == "container") {
        named.erase("capacity"); // Its items are described like the pack's, but none of them can be a bag.
    }
    CHECK(used == named);
}

std::string refusal_of(std::string_view text) {
    const protocol::Request request = protocol::decode_request(text);
    const auto* malformed = std::get_if<protocol::Malformed>(&request.op);
    return malformed != nullptr ? malformed->reason : "";
}

using Traffic = std::map<std::string, std::vector<Json>>;

void add_traffic(Traffic& traffic, const std::vector<Client*>& clients) {
    for (const Client* client : clients) {
        for (const std::string& text : client->traffic) {
            const Json message = Json::parse(text);
            traffic[message["type"]].push_back(message);
        }
    }
}

/// An arrival on a Tiled map whose art has every field.
void add_art(Traffic& traffic) {
    const std::string map = tmx(1, 1, R"(<properties><property name="sky" value="true"/></properties>
<tileset firstgid="1"><image source="a.png" trans="ff00ff"/><tile id="0"><animation><frame tileid="0"/></animation></tile></tileset>
<layer tintcolor="#808080"><data encoding="csv">1</data></layer><objectgroup><object id="1" gid="1" y="8"/></objectgroup>)",
                                "renderorder='left-up' backgroundcolor='#102030'");
    Game game{{{"maps/glen.tmx", map}, {"maps/a.png", png_header(16, 8)}}};
    Client& ada = game.join("ada");
    ada.records = true;
    game->console(".role ada admin");
    game.ok(ada, R"({"op": "command", "text": ".tp 0.5 0.5 glen"})");
    add_traffic(traffic, {&ada});
}

/// A session of talks, shops, trades and chat, in which each list of stacks has one with every field.
void add_dealings(Traffic& traffic) {
    SourceFiles files = yard_world(market(
        {{"items/odd.toml", "slot = 'neck'\narmour = 1\nrequires.level = 1\nscript_id = 'rules/odd'\nsell_price = 1"},
         {"shops/a.toml", replaced(std::string{market_shop}, "\"bag\"]", "\"bag\", { item = 'odd', price = 1 }]")},
         {"quests/b.toml", "quest = [{ id = 'at_once' }]"},
         {"recipes/a.toml", "recipe = [{ id = 'r', ingredients = ['pear'], makes = ['bone'], station = 'bench' }]"},
         {"scripts/rules/odd.lua", R"(return { on_login = function(player)
            player:join_channel("club") player:start_quest("at_once")
            player:exchange { give = { { template = "odd", props = { id = 1 } }, gold = 50 } } end })"}}));
    files["world.toml"] = replaced(files["world.toml"], "pack_size = 4", "pack_size = 20");
    files["segments/yard.yaml"] += "objects: [{ id: bench, x: 5.5, y: 4.5 }]";
    Market market{files};
    Game& game = market.game;
    Client& ada = *market.ada;
    Client& bo = game.join("bo");
    ada.records = bo.records = true;
    const auto ask = [&](Client& client, const Json& request) {
        traffic["request"].emplace_back(request)["id"] = 1;
        game.ok(client, request.dump());
    };
    const auto carried = [&](std::string_view item) {
        return std::ranges::find(ada.pack, item, &scenario::Carried::template_id)->id;
    };
    const ItemId odd = carried("odd");

    ask(ada, {{"op", "talk"}});
    ask(ada, Json::parse(Market::choice(ada, "Moles")));
    market.choose("I will");
    game.reload();
    ask(ada, {{"op", "abandon"}, {"quest", "moles"}});
    ask(ada, {{"op", "buy"}, {"template_id", "bag"}, {"price", 9}});
    ask(ada, {{"op", "buy"}, {"template_id", "pear"}});
    const ItemId bag = carried("bag");
    ask(ada, {{"op", "craft"}, {"recipe", "r"}});
    ask(ada, {{"op", "sell"}, {"item", odd}});
    ask(ada, {{"op", "buy_back"}, {"item", odd}});
    for (const ItemId item : {odd, bag}) {
        ask(ada, {{"op", "deposit"}, {"item", item}});
        ask(ada, {{"op", "withdraw"}, {"item", item}});
    }
    ask(ada, {{"op", "stow"}, {"item", odd}, {"bag", bag}});
    ask(ada, {{"op", "open_bag"}, {"bag", bag}});
    ask(ada, {{"op", "trade"}, {"target", bo.self}});
    ask(bo, {{"op", "trade"}, {"target", ada.self}});
    ask(ada, {{"op", "offer"}, {"item", bag}});
    ask(ada, {{"op", "accept"}, {"offer", ada.trade_offer}});
    ask(ada, {{"op", "unstow"}, {"item", odd}});
    ask(bo, {{"op", "tell"}, {"name", "ada"}, {"text", "hi"}});
    ask(ada, {{"op", "reply"}, {"text", "hi"}});
    ask(ada, {{"op", "emote"}, {"text", "waves"}});
    ask(ada, {{"op", "chat"}, {"channel", "club"}, {"text", "hi"}});
    ask(ada, {{"op", "listen"}, {"channel", "club"}, {"on", false}});
    ask(ada, {{"op", "follow"}, {"target", bo.self}});
    for (const char* op : {"cancel", "goodbye", "wares", "recipes", "bank", "recall"}) {
        ask(ada, {{"op", op}});
    }
    game.spawn(bo, "clerk");
    ask(ada, Json::parse(targeted("attack", game.spawn(ada, "ogre"))));
    ask(ada, {{"op", "flee"}});
    add_traffic(traffic, {&ada, &bo});
}

} // namespace

TEST_CASE("the schemas describe a session that uses every op, and describe nothing else") {
    Game game{{{"segments/yard.yaml",
                yard_world().at("segments/yard.yaml") + R"(  - { id: box, item_template: chest, x: 4.5, y: 4.5 }
  - { id: charm, item_template: charm, item_props: { id: 2 }, x: 5.5, y: 5.5 }
resource_nodes: [{ id: tree, item_template: pear, x: 6.5, y: 6.5, blocking: true }]
objects: [{ id: lever, x: 5.5, y: 4.5, doors: [vault], effect: ward }])"},
               {"effects/ward.toml", "effect = [{ id = 'ward', description = 'Safe.', duration = 900, absorb = 1, "
                                     "every = 30, heal = 1, damage = 2 }]"},
               {"scripts/rules/echo.lua",
                "return { calls = { echo = function(me, data) me:send('echo', data) return data end } }"},
               {"world.toml",
                replaced(yard_world().at("world.toml"), "pack_size = 4", "pack_size = 20\nabilities = ['storm']") +
                    "[[resource]]\nid = 'mana'\nmax = 5\n[levels]\nexperience = [9]\n"},
               {"items/charm.toml", "script_id = 'charm'\nslot = 'neck'\narmour = 1\nrequires.level = 1"},
               {"classes/monk.toml", "class = [{ id = 'monk', abilities = ['rest'] }]"},
               {"abilities/rest.toml", "ability = [{ id = 'rest', target = 'self', heal = 1 }]"},
               {"abilities/storm.toml", R"([[ability]]
id = "storm"
range = 5
cost = { mana = 1 }
damage = "1"
timeline = [{tick = 3, area = {shape = "cone", range = 4, angle = 60}}, {tick = 4, projectile = {initial_speed = 9}}])"},
               {"balance/ThreatTiers.json", R"({"tiers": [{"id": "boss"}]})"},
               {"mobiles/elder.toml", "hits = 50\nfriendly = true\ntier = 'boss'"},
               {"scripts/charm.lua", "return { on_use = function() end }"}},
              {.guests = true}};
    Traffic traffic;
    std::vector<Client*> clients;
    const auto connect = [&]() -> Client& {
        Client& client = *clients.emplace_back(&game->connect());
        client.records = true;
        return client;
    };
    const auto ask = [&](Client& client, const std::string& request) {
        traffic["request"].emplace_back(Json::parse(request))["id"] = 1;
        game.ok(client, request);
    };

    Client& guest = connect();
    ask(guest, R"({"op": "guest", "motion": true, "parts": true})");
    ask(guest, R"({"op": "move", "x": 5.5, "y": 4.5})");
    Client& resumed = connect();
    ask(resumed, fmt::format(R"({{"op": "resume", "token": "{}"}})", guest.token));
    ask(resumed, R"({"op": "upgrade", "name": "kept", "password": "long enough"})");
    ask(connect(), R"({"op": "register", "name": "ada", "password": "long enough"})");
    game->console(".role ada admin");
    Client& ada = connect();
    ask(ada, R"({"op": "login", "name": "ada", "password": "long enough"})");
    ask(ada, R"({"op": "change_password", "old_password": "long enough", "new_password": "longer still"})");
    ask(ada, game.pickup(ada, "pear"));
    ask(ada, Game::drop(ada, "pear", 2));
    ask(ada, game.pickup(ada, "charm"));
    ask(ada, fmt::format(R"({{"op": "use", "item": {}}})", std::to_underlying(ada.pack.back().id)));
    ask(ada, Json{{"op", "equip"}, {"item", ada.pack.back().id}}.dump());
    ask(ada, Json{{"op", "unequip"}, {"item", ada.pack.back().id}}.dump());
    ask(ada, R"({"op": "command", "text": "look"})");
    game.command(ada, ".class ada monk");
    ask(ada, R"({"op": "interact", "object": "lever"})");
    ask(ada, R"({"op": "call", "name": "echo", "data": [1, ["a"]]})");
    ask(ada, R"({"op": "harvest"})");
    ask(ada, R"({"op": "open"})");
    const auto transfer = [&](std::string_view op, ItemId item) {
        ask(ada, Json{{"op", op}, {"target", ada.containers.begin()->first}, {"item", item}}.dump());
    };
    transfer("take", ada.containers.begin()->second.back().id);
    ask(ada, R"({"op": "inventory"})");
    transfer("put", std::ranges::find(ada.pack, "charm", &scenario::Carried::template_id)->id);
    ask(ada,
        Json{{"op", "command"}, {"text", fmt::format(".remove {}", std::to_underlying(ada.containers.begin()->first))}}
            .dump());
    ask(ada, R"({"op": "reclaim"})");
    ask(ada, targeted("hire", game.spawn(ada, "porter")));
    ask(ada, R"({"op": "dismiss"})");
    ask(ada, targeted("attack", game.spawn(ada, "mole")));
    game->run(3s);
    game.spawn(ada, "elder");
    ask(ada, R"({"op": "cast", "ability": "storm", "x": 0.5, "y": 0.5})");
    game->run(3s);
    ask(ada, Json{{"op", "party"}, {"action", "invite"}, {"target", resumed.self}}.dump());
    ask(resumed, R"({"op": "party", "action": "join", "name": "ada"})");
    ask(ada, targeted("attack", game.spawn(ada, "mole")));
    game->run(3s);
    ask(ada, Json{{"op", "give"}, {"target", resumed.self}, {"item", ada.pack.front().id}}.dump());
    for (const char* request :
         {R"({"op": "ping"})", R"({"op": "inventory"})", R"({"op": "say", "text": "hello"})", R"({"op": "enter"})",
          R"({"op": "exit"})", R"({"op": "move", "x": 9, "y": 9, "level": 0})",
          R"({"op": "steer", "dx": 1, "dy": 0, "tick": 1})", R"({"op": "stop"})",
          R"({"op": "command", "text": ".tp 3.5 9.5"})", R"({"op": "door", "action": "open", "door": "vault"})",
          R"({"op": "command", "text": ".tp 12.5 10.5"})", R"({"op": "climb", "direction": "up"})",
          R"({"op": "command", "text": ".tp 0.5 5.5"})", R"({"op": "go", "name": "ladder"})"}) {
        ask(ada, request);
    }
    CHECK(game.code(ada, R"({"op": "enter"})") == "too_far");
    ask(ada, R"({"op": "logout"})");

    add_traffic(traffic, clients);
    add_art(traffic);
    add_dealings(traffic);
    // Only a text client is sent a message with spans.
    traffic["message"].push_back(
        Json::parse(protocol::encode_text(protocol::Channel::game, Prose{}.add("north", Style::exit, "n", "#00ff00"))));
    traffic["part"].push_back(Json::parse(protocol::encode(protocol::PartMessage{"[1]}", true})));
    for (const auto& [name, messages] : traffic) {
        check_against_schema(name, messages);
    }
    const std::filesystem::directory_iterator schemas{source_dir() / "schemas/protocol"};
    CHECK(std::distance(schemas, {}) == std::ssize(traffic));

    for (const protocol::OpModel& model : protocol::op_models()) {
        const std::string op{model.request.about.name};
        CAPTURE(op);
        CHECK(std::ranges::any_of(traffic["request"], [&](const Json& request) { return request["op"] == op; }));
    }
}

TEST_CASE("the protocol page explains every error code, and every reason for closing") {
    const std::string manual = read_bytes(source_dir() / "docs/protocol.md");
    for (const std::string_view name : enum_names<Code>) {
        CHECK_THAT(manual, mentions(fmt::format("| `{}` |", name)));
    }
    for (const std::string_view name : enum_names<protocol::Closing>) {
        CHECK_THAT(manual.substr(manual.find("| `closing` |")), mentions(fmt::format("`{}`", name)));
    }
}

TEST_CASE("a bad request is told what is wrong with it") {
    const auto [text, part] = GENERATE(table<std::string, std::string>({
        {"", "not JSON"},
        {"{\"op\": \"ping\"} x", "not JSON"},
        {"{\"op\": \"say\", \"text\": \"\xff\"}", "not JSON"},
        {std::string(100'000, '['), "not JSON"},
        {"[1]", "one JSON object"},
        {"{}", "\"op\" is missing"},
        {R"({"op": 5})", "\"op\" must be a string"},
        {R"({"op": "pikcup"})", "did you mean \"pickup\"?"},
        {R"({"id": "a", "op": "ping"})", "\"id\" must be an integer"},
        {R"({"op": "move", "x": 1})", "\"y\" is missing"},
        {R"({"op": "move", "x": "1", "y": 1})", "\"x\" must be a number"},
        {R"({"op": "move", "x": 1e300, "y": 1})", "\"x\" must be a number"},
        {R"({"op": "move", "x": 1e999, "y": 1})", "too large"},
        {R"({"op": "drop", "item": 1, "quantity": 0})", "\"quantity\" must be an integer from 1"},
        {R"({"op": "drop", "item": 1, "quantity": 1.5})", "\"quantity\" must be an integer"},
        {R"({"op": "drop", "item": 1, "quantity": 4294967297})", "\"quantity\" must be an integer"},
        {R"({"op": "steer", "dx": 1, "dy": 0, "tick": -1})", "\"tick\" must be an integer from 0"},
        {R"({"op": "guest", "parts": 1})", "\"parts\" must be true or false"},
        {R"({"op": "attack", "target": -1})", "\"target\" must be an integer"},
        {R"({"op": "door", "action": "kick"})", "one of open, close, lock, unlock"},
    }));
    CHECK_THAT(refusal_of(text), mentions(part));
}

TEST_CASE("a bad request keeps its id, and a good one may have nulls, whole decimals and fields that nobody knows") {
    CHECK(protocol::decode_request(R"({"id": 7, "op": "move"})").id == protocol::RequestId{7});
    CHECK(refusal_of(R"({"id": 3.0, "op": "pickup", "target": null, "extra": [[[[[[[[[[[[1]]]]]]]]]]]]})").empty());
    const protocol::Request steer = protocol::decode_request(R"({"op": "steer", "dx": 3e300, "dy": -4e300})");
    CHECK(std::get<action::Steer>(steer.op).direction == Vec{metre * 3 / 5, -metre * 4 / 5});
}

TEST_CASE("whatever bytes come, the refusal is valid JSON") {
    Random random{3};
    const std::string sample = R"({"id": 12, "op": "dröp", "item": 5, "quantity": 2, "text": "é"})";
    for (int i = 0; i < 3000; ++i) {
        std::string text = sample;
        for (int edits = random.between(1, 3); edits > 0; --edits) {
            const std::size_t place = random.below(text.size());
            text[place] = static_cast<char>(random.below(256));
        }
        REQUIRE(Json::accept(protocol::encode_reply({}, fail(Code::bad_request, "{}", refusal_of(text)))));
    }
}
