// Pins what clients and data folders rely on, byte for byte. After a change that is meant, run this program with
// WILDKEEP_UPDATE_GOLDEN=1 and read the diff of the .txt files beside it.
#include "golden/golden.hpp"
#include "support/crypt.hpp"
#include "support/dealings.hpp"
#include "support/files.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>
#include <sqlite3.h>

#include <sstream>

namespace {

using namespace wildkeep;
using namespace wildkeep::test;
using Json = nlohmann::ordered_json;
using protocol::Encoding;

/// The yard, with something for every op to act on and every field to show.
SourceFiles toured_world() {
    const SourceFiles yard = yard_world();
    return yard_world(with_crypt(
        "max_instances = 1",
        {{"world.toml",
          replaced(replaced(yard.at("world.toml"), "pack_size = 4", "pack_size = 20\nabilities = ['storm', 'slam']"),
                   "map = [", "map = [{ id = 'heath', wilderness = { relief = 0 } }, ")},
         {"segments/yard.yaml", yard.at("segments/yard.yaml") + R"(  - { id: box, item_template: chest, x: 6.5, y: 6.0 }
  - { id: charm, item_template: charm, item_props: { id: 2, luck: 2.0, cursed: false, by: "Zoë \"Z\"" }, x: 5.5, y: 5.5 }
resource_nodes: [{ id: tree, item_template: pear, x: 4.5, y: 6.5, blocking: true }]
spawners: [{ id: pit, room_id: strongroom, trigger: { enter: strongroom }, encounter: moles, x: 2.5, y: 12.5 }])"},
         {"spawns/cellar/den.toml",
          "[[spawn]]\nid = 'den'\nname = 'Den'\nmobile_ids = ['newt']\nmax = 1\nmin_minutes = 1\n"
          "max_minutes = 1\nareas = [{ x1 = 5, y1 = 0, x2 = 7, y2 = 2 }]"},
         {"biomes/heath.toml", R"([[biome]]
id = "heath"
terrain = "grass"
resource_types = [{ item_template = "pear", label = "Pear Tree", harvest_ticks = 3, respawn_ticks = 18000 }])"},
         {"items/charm.toml", "script_id = 'charm'\nslot = 'neck'\narmour = 1"},
         {"scripts/charm.lua", "return { on_use = function(player) player:tell('It hums.') return 'You rub it.' end }"},
         {"balance/ThreatTiers.json", R"({"tiers": [{"id": "boss"}]})"},
         {"mobiles/elder.toml", "hits = 50\nfriendly = true\ntier = 'boss'"},
         {"mobiles/brute.toml", "hits = 60\ndamage = 1\npoise = 1\nabilities = ['heave']"},
         {"abilities/all.toml", R"([[ability]]
id = "storm"
range = 5
damage = "1"
timeline = [{tick = 3, area = {shape = "cone", range = 4, angle = 60}}, {tick = 4, projectile = {initial_speed = 9}}]
[[ability]]
id = "slam"
range = 3
damage = "1"
poise_damage = 50
timeline = [{tick = 1, area = {shape = "cylinder", radius = 3}}]
[[ability]]
id = "heave"
range = 3
damage = "1"
timeline = [{tick = 90, area = {shape = "arc", range = 3, angle = 90, radius = 1}}])"}}));
}

SourceFiles toured_world_with_rules() {
    SourceFiles files = toured_world();
    files["world.toml"] += "\n[[resource]]\nid = 'mana'\nmax = 9\nper_second = 0.5\n[levels]\nexperience = [9]\n";
    files["classes/monk.toml"] = "class = [{ id = 'monk', abilities = ['rest'] }]";
    files["abilities/rest.toml"] = "ability = [{ id = 'rest', target = 'self', heal = 1, cost = { mana = 2 } }]";
    files["effects/ward.toml"] = "effect = [{ id = 'ward', duration = 90, every = 30, heal = 1, absorb = 1 }]";
    files["segments/font.yaml"] =
        "{ id: font, map: field, origin: { x: 20, y: 20 }, width: 2, height: 2, fill: grass, "
        "objects: [{ id: font, x: 1, y: 1, effect: ward, damage: 3, text: \"Cold.\\nVery.\" }] }";
    files["scripts/rules/chapel.lua"] = R"(return {
  calls = { pray = function(me, data)
    me:add_resource("mana", -4) me:add_experience(3) me:grant("heave") me:send("heard", data)
    world.store("prayers"):claim(me.name, { data, [7] = 0.5 })
    return data
  end },
  on_claim = function() error("so that the answer is still owed") end,
  schedules = { bell = { cron = "@daily", run = function() end } },
})";
    files = with_dealings(files);
    files.erase("scripts/rules/haggle.lua");
    return files;
}

/// A host on a real data folder, which writes down every byte that it sends.
class Tour {
public:
    explicit Tour(Encoding encoding) : encoding_(encoding), store_(sqlite::open(folder_.path()).value()) {
        spdlog::set_level(spdlog::level::off);
        const content::LoadResult loaded = content::load_world(toured_world());
        INFO(document::describe_all(loaded.diagnostics));
        REQUIRE(loaded.catalog);
        host_ = Host::start({.guests = true,
                             .quick_passwords = true,
                             .load_content = [] { return content::load_world(toured_world_with_rules()); }},
                            loaded.catalog, *store_, executor_)
                    .value();
    }

    Client& connect() {
        Client& client = clients_.emplace_back();
        client.connection = static_cast<ConnectionId>(clients_.size());
        if (encoding_ == Encoding::binary) {
            client.binary.emplace();
        }
        host_->connect(client.connection, {"127.0.0.1", true, encoding_});
        return client;
    }

    Reply ask(Client& client, Json request) {
        request["id"] = ++last_request_;
        transcript_ += fmt::format("{} > {}\n", std::to_underlying(client.connection), request.dump());
        host_->receive(client.connection, protocol::decode_request(request.dump()));
        while (!client.replies.contains(last_request_) && !client.closed) {
            run(1);
        }
        return client.replies[last_request_];
    }

    void ok(Client& client, const Json& request) {
        const Reply reply = ask(client, request);
        INFO(request.dump() << " gave " << describe(reply));
        REQUIRE(reply.ok);
    }

    void type(Client& client, const std::string& text) { ok(client, {{"op", "command"}, {"text", text}}); }

    void console(const std::string& text) {
        host_->run_console_command("console", text, [](const Result<std::string>& output) { CHECK(output); });
        run(3);
    }

    EntityId nearest(const Client& client, std::string_view what) {
        const std::vector<scenario::Sighting> seen = client.sees(what, tick_number(host_->now()));
        REQUIRE_FALSE(seen.empty());
        return seen.front().id;
    }

    EntityId spawn(Client& client, const std::string& mobile) {
        type(client, ".spawn " + mobile);
        return nearest(client, mobile);
    }

    void run(int ticks) {
        for (; ticks > 0; --ticks) {
            for (const protocol::Delivery& delivery : host_->tick()) {
                Client& client = clients_.at(std::to_underlying(delivery.connection) - 1);
                for (const std::string_view message : delivery.messages) {
                    client.receive(std::string{message});
                    note(client, message);
                }
                client.closed = delivery.close;
            }
        }
    }

    void stop() {
        transcript_ += fmt::format("state hash {:016x}\n", state_hash(host_->world()));
        for (host_->stop(); !host_->stopped();) {
            run(1);
        }
    }

    /// Tokens are random, so they are left out.
    std::string transcript() {
        for (const std::string& token : tokens_) {
            while (transcript_.contains(token)) {
                transcript_ = replaced(transcript_, token, "TOKEN");
            }
        }
        return transcript_;
    }

    std::string rows(const std::string& query) {
        sqlite3* database = nullptr;
        REQUIRE(sqlite3_open((folder_.path() / "world.db").c_str(), &database) == SQLITE_OK);
        std::string text;
        const auto add_row = [](void* out, int count, char** values, char** /*names*/) {
            for (int column = 0; column < count; ++column) {
                *static_cast<std::string*>(out) += fmt::format("{}{}", values[column] != nullptr ? values[column] : "",
                                                               column + 1 < count ? '|' : '\n');
            }
            return 0;
        };
        CHECK(sqlite3_exec(database, query.c_str(), add_row, &text, nullptr) == SQLITE_OK);
        sqlite3_close(database);
        return text;
    }

private:
    void note(const Client& client, std::string_view message) {
        const auto number = std::to_underlying(client.connection);
        if (protocol::is_binary(message)) {
            const std::vector<unsigned char> bytes(message.begin(), message.end());
            transcript_ += fmt::format("{} < {:02x}\n", number, fmt::join(bytes, ""));
        } else if (encoding_ == Encoding::json) {
            transcript_ += fmt::format("{} < {}\n", number, message);
        }
        if (!client.token.empty()) {
            tokens_.insert(client.token);
        }
    }

    Encoding encoding_;
    ScratchDir folder_;
    std::unique_ptr<Store> store_;
    InlineExecutor executor_;
    std::unique_ptr<Host> host_;
    std::deque<Client> clients_;
    std::int64_t last_request_ = 0;
    std::set<std::string> tokens_;
    std::string transcript_;
};

ItemId stack_of(const std::vector<scenario::Carried>& stacks, std::string_view item) {
    const auto found = std::ranges::find(stacks, item, &scenario::Carried::template_id);
    REQUIRE(found != stacks.end());
    return found->id;
}

void handle_items(Tour& tour, Client& ada, Client& guest) {
    tour.ok(ada, {{"op", "pickup"}, {"target", tour.nearest(ada, "charm")}});
    tour.ok(ada, {{"op", "pickup"}, {"target", tour.nearest(ada, "ring")}});
    tour.type(ada, ".give pear 9");
    tour.ok(ada, {{"op", "drop"}, {"item", stack_of(ada.pack, "pear")}, {"quantity", 2}});
    for (const char* op : {"use", "equip", "unequip", "equip"}) {
        tour.ok(ada, {{"op", op}, {"item", stack_of(ada.pack, "charm")}});
    }
    tour.ok(ada, {{"op", "give"}, {"target", guest.self}, {"item", stack_of(ada.pack, "pear")}, {"quantity", 1}});
    tour.ok(ada, {{"op", "harvest"}});
    tour.run(120);
    tour.ok(ada, {{"op", "open"}});
    const EntityId chest = ada.containers.begin()->first;
    tour.ok(ada, {{"op", "take"}, {"target", chest}, {"item", stack_of(ada.containers.at(chest), "gold")}});
    tour.ok(ada, {{"op", "put"}, {"target", chest}, {"item", stack_of(ada.pack, "pear")}, {"quantity", 3}});
    tour.type(ada, fmt::format(".remove {}", std::to_underlying(chest)));
    tour.ok(ada, {{"op", "reclaim"}});
    tour.ok(ada, {{"op", "inventory"}});
    tour.ok(ada, {{"op", "hire"}, {"target", tour.spawn(ada, "porter")}});
    tour.ok(ada, {{"op", "dismiss"}});
}

void fight(Tour& tour, Client& ada, Client& guest) {
    tour.ok(ada, {{"op", "party"}, {"action", "invite"}, {"target", guest.self}});
    tour.ok(guest, {{"op", "party"}, {"action", "join"}, {"name", "ada"}});
    tour.ok(ada, {{"op", "attack"}, {"target", tour.spawn(ada, "mole")}});
    tour.run(90);
    tour.spawn(ada, "elder");
    tour.ok(ada, {{"op", "cast"}, {"ability", "storm"}, {"x", 2.5}, {"y", 2.5}});
    tour.run(60);
    const EntityId brute = tour.spawn(ada, "brute");
    tour.ok(ada, {{"op", "cast"}, {"ability", "storm"}, {"target", brute}});
    tour.run(45);
    tour.ok(ada, {{"op", "cast"}, {"ability", "slam"}});
    tour.run(15);
    tour.type(ada, fmt::format(".kill {}", std::to_underlying(brute)));
    tour.ok(ada, {{"op", "stop"}});
}

void travel(Tour& tour, Client& ada) {
    tour.ok(ada, {{"op", "steer"}, {"dx", 3}, {"dy", -4}});
    tour.ok(ada, {{"op", "move"}, {"x", 6.5}, {"y", 4.5}, {"level", 0}});
    tour.run(30);
    tour.ok(ada, {{"op", "enter"}});
    tour.ok(ada, {{"op", "exit"}});
    tour.type(ada, ".give key");
    tour.type(ada, ".tp 3.5 9.5");
    tour.ok(ada, {{"op", "door"}, {"action", "open"}, {"door", "vault"}});
    tour.type(ada, ".tp 4.5 11.5");
    tour.type(ada, "look");
    tour.type(ada, ".tp 12.5 10.5");
    tour.ok(ada, {{"op", "climb"}, {"direction", "up"}});
    tour.type(ada, ".tp 0.5 5.5");
    tour.ok(ada, {{"op", "go"}, {"name", "ladder"}});
    tour.type(ada, ".tp 0.5 0.5 heath");
    tour.run(30);
    const scenario::Sighting tree = ada.seen.at(tour.nearest(ada, "pear"));
    tour.type(ada, fmt::format(".tp {} {}", tree.x, tree.y));
    tour.ok(ada, {{"op", "harvest"}});
    tour.run(10);
}

/// Each is well formed, and refused by the game.
void be_refused(Tour& tour, Client& client) {
    for (const char* request : {R"({"op": "move", "x": 2.5, "y": 2.5})",
                                R"({"op": "pickup", "target": 1})",
                                R"({"op": "drop", "item": 1})",
                                R"({"op": "exit"})",
                                R"({"op": "go", "name": "up"})",
                                R"({"op": "climb", "direction": "down"})",
                                R"({"op": "door", "action": "lock"})",
                                R"({"op": "attack", "target": 1})",
                                R"({"op": "cast", "ability": "sturm"})",
                                R"({"op": "equip", "item": 1})",
                                R"({"op": "unequip", "item": 1})",
                                R"({"op": "give", "target": 1, "item": 1})",
                                R"({"op": "party", "action": "invite", "name": "nobody"})",
                                R"({"op": "reclaim", "item": 1})",
                                R"({"op": "open", "target": 1})",
                                R"({"op": "take", "target": 1, "item": 1})",
                                R"({"op": "put", "target": 1, "item": 1})",
                                R"({"op": "use", "item": 1})",
                                R"({"op": "harvest", "target": 1})",
                                R"({"op": "hire", "target": 1})",
                                R"({"op": "dismiss", "target": 1})",
                                R"({"op": "say", "text": ""})",
                                R"({"op": "command", "text": ".tp 1 1"})",
                                R"({"op": "change_password", "old_password": "a", "new_password": "b"})"}) {
        CHECK_FALSE(tour.ask(client, Json::parse(request)).ok);
    }
}

/// After a reload, so that all before it shows a world with no rules of its own.
void use_the_rules(Tour& tour, Client& ada) {
    tour.console(".reload");
    tour.type(ada, ".class ada monk");
    tour.type(ada, ".tp 20.5 20.5 field");
    tour.ok(ada, {{"op", "interact"}, {"object", "font"}});
    tour.ok(ada, {{"op", "call"}, {"name", "pray"}, {"data", {1, "two"}}});
    tour.run(35);
}

void deal(Tour& tour, Client& ada, Client& bob) {
    const auto choose = [&](int choice) {
        tour.ok(ada, {{"op", "choose"}, {"choice", choice}, {"offer", ada.dialogue_offer}});
    };
    tour.ok(bob, {{"op", "exit"}});
    tour.type(ada, ".tp 4.5 5.5 field");
    tour.ok(ada, {{"op", "talk"}, {"target", tour.spawn(ada, "factor")}});
    choose(1);
    choose(1);
    tour.ok(ada, {{"op", "goodbye"}});
    tour.ok(ada, {{"op", "buy"}, {"template_id", "pouch"}});
    tour.ok(ada, {{"op", "stow"}, {"item", stack_of(ada.pack, "medal")}, {"bag", stack_of(ada.pack, "pouch")}});
    tour.ok(ada, {{"op", "craft"}, {"recipe", "boil"}});
    tour.ok(ada, {{"op", "sell"}, {"item", stack_of(ada.pack, "pear")}, {"quantity", 1}});
    tour.ok(ada, {{"op", "deposit"}, {"item", stack_of(ada.pack, "gold")}, {"quantity", 1}});
    tour.ok(ada, {{"op", "trade"}, {"target", bob.self}});
    tour.ok(bob, {{"op", "trade"}, {"target", ada.self}});
    tour.ok(ada, {{"op", "offer"}, {"item", stack_of(ada.pack, "pouch")}});
    for (Client* trader : {&ada, &bob}) {
        tour.ok(*trader, {{"op", "accept"}, {"offer", trader->trade_offer}});
    }
    tour.ok(ada, {{"op", "tell"}, {"name", "bob"}, {"text", "Wear it well."}});
    tour.ok(bob, {{"op", "chat"}, {"channel", "world"}, {"text", "A medal!"}});
    tour.ok(bob, {{"op", "listen"}, {"channel", "world"}, {"on", false}});
    tour.ok(ada, {{"op", "buy"}, {"template_id", "pear"}});
}

void take_the_tour(Tour& tour) {
    Client& first = tour.connect();
    tour.ok(first, {{"op", "ping"}});
    CHECK_FALSE(tour.ask(first, {{"op", "stop"}}).ok);
    tour.ok(first, {{"op", "guest"}});
    Client& guest = tour.connect();
    tour.ok(guest, {{"op", "resume"}, {"token", first.token}});
    tour.ok(tour.connect(), {{"op", "register"}, {"name", "ada"}, {"password", "long enough"}});
    tour.console(".role ada admin");
    Client& ada = tour.connect();
    tour.ok(ada, {{"op", "login"}, {"name", "ada"}, {"password", "long enough"}});
    tour.ok(ada, {{"op", "change_password"}, {"old_password", "long enough"}, {"new_password", "longer still"}});
    tour.ok(ada, {{"op", "say"}, {"text", "h\u00e9llo \"you\" \\ \U0001F600"}});
    tour.console(".say Mind the moles");

    be_refused(tour, guest);
    tour.console(".freeze guest-1");
    tour.console(".mute guest-1");
    be_refused(tour, guest);
    for (const char* op : {"steer", "stop", "enter"}) {
        tour.ask(guest, {{"op", op}, {"dx", 0}, {"dy", 0}});
    }
    tour.console(".unfreeze guest-1");

    handle_items(tour, ada, guest);
    fight(tour, ada, guest);
    tour.ok(guest, {{"op", "logout"}});
    travel(tour, ada);

    // Ada's instance makes way for Bob's, so that both kinds of row are saved.
    tour.type(ada, ".tp 4.5 4.5 field");
    tour.type(ada, "enter crypt");
    tour.run(10);
    tour.ok(ada, {{"op", "exit"}});
    Client& bob = tour.connect();
    tour.ok(bob, {{"op", "register"}, {"name", "bob"}, {"password", "long enough"}});
    tour.type(bob, "enter crypt");
    use_the_rules(tour, ada);
    deal(tour, ada, bob);
    tour.stop();
}

TEST_CASE("a tour of every op sends the same JSON as ever, and saves the same rows") {
    Tour tour{Encoding::json};
    take_the_tour(tour);
    check_golden("json.txt", tour.transcript());

    std::string saved;
    std::istringstream tables{tour.rows("SELECT name FROM sqlite_schema WHERE sql LIKE '%record TEXT%' ORDER BY name")};
    for (std::string table; std::getline(tables, table);) {
        const std::string rows = tour.rows(fmt::format("SELECT * FROM {} ORDER BY id", table));
        CAPTURE(table);
        CHECK_FALSE(rows.empty());
        saved += fmt::format("{}\n{}\n", table, rows);
    }
    saved += "ledger\n" + tour.rows("SELECT seq, tick, template, quantity, from_stack, from_kind, from_holder, "
                                    "from_after, to_stack, to_kind, to_holder, to_after, space, x, y, level, cause, "
                                    "actor, source, remains, character FROM ledger ORDER BY seq");
    check_golden("rows.txt", saved);
}

TEST_CASE("the same tour sends the same binary frames as ever") {
    Tour tour{Encoding::binary};
    take_the_tour(tour);
    check_golden("binary.txt", tour.transcript());
}

TEST_CASE("a request with a missing or wrong field is refused in the same words as ever") {
    std::string refusals;
    std::set<std::string> ops;
    const auto note_refusal = [&](const std::string& text) {
        const protocol::Request request = protocol::decode_request(text);
        const auto* malformed = std::get_if<protocol::Malformed>(&request.op);
        refusals += fmt::format("{} -> {}\n", text, malformed != nullptr ? malformed->reason : "accepted");
    };
    for (const char* text : {"", "[]", "{}", "{\"op\":5}", "{\"op\":\"pikcup\"}", "{\"op\":\"walk\"}",
                             "{\"op\":\"custom\"}", "{\"op\":\"ignore\"}", "{\"op\":\"move\",\"x\":1e999}"}) {
        note_refusal(text);
    }
    std::istringstream transcript{read_bytes(source_dir() / "tests/golden/json.txt")};
    for (std::string line; std::getline(transcript, line);) {
        if (line.substr(1, 3) != " > ") {
            continue;
        }
        const Json request = Json::parse(line.substr(4));
        for (const auto& field : request.items()) {
            if (field.key() == "op" ||
                !ops.insert(field.key() == "id" ? "id" : request["op"].dump() + field.key()).second) {
                continue;
            }
            for (const Json& wrong : {Json{}, Json("x"), Json(true), Json(-1), Json(0), Json(0.5), Json(1e16)}) {
                Json changed = request;
                changed[field.key()] = wrong;
                note_refusal(changed.dump());
            }
        }
    }
    check_golden("refusals.txt", refusals);
}

TEST_CASE("seeded play ends in the same state as ever") {
    std::string hashes;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Game game{toured_world(), {.seed = seed}};
        Random random{seed};
        const std::array players{&game.join("ada"), &game.join("bob")};
        for (int turn = 0; turn < 600; ++turn) {
            Client& player = *players.at(random.below(players.size()));
            game->send(player, random_request(random, player));
            game->run(Ticks{3});
        }
        hashes += fmt::format("{} {:016x}\n", seed, state_hash(game.world()));
    }
    check_golden("hashes.txt", hashes);
}

} // namespace
