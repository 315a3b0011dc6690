#include "support/game.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace wildkeep::test {

namespace {

constexpr std::string_view world_toml = R"(
name = "Yard"
seed = 5
start = { map = "field", x = 5.5, y = 5.5 }
map = [{ id = "field", name = "Field", width = 300, height = 300 }, { id = "cellar", width = 8, height = 8 }]

[player]
health = 50
damage = 4
pack_size = 4
swimming = false

[drops]
decay_minutes = 2
reserved_seconds = 5
)";

constexpr std::string_view yard_yaml = R"(
id: yard
map: field
legend: { ".": grass, "#": wall, "~": water, ",": mud, "_": floor }
tiles:
#    0123456789012345
  - "................" # 0
  - ".###......~~~~.."
  - ".#.#......~~~~.."
  - ".###......~~~~.."
  - "................"
  - "................" # 5
  - "........#......."
  - "..,,,...#......."
  - "........#......."
  - "................"
  - ".##_##.........." # 10
  - ".#___#.........."
  - ".#___#.........."
  - ".#####.........."
levels:
  - { level: 1, origin: { x: 12, y: 10 }, tiles: ["___", "___"] }
stairs: [{ x: 12, y: 10 }]
heights: [{ x1: 15, y1: 0, x2: 15, y2: 0, height: 1.5 }, { x1: 15, y1: 4, x2: 15, y2: 4, height: 0.5 }]
doors: [{ id: vault, x: 3, y: 10, key: key }]
rooms: [{ id: strongroom, name: Strongroom, description: It is cold., x1: 2, y1: 11, x2: 4, y2: 12 }]
buildings:
  - { id: barn, blueprint: shed, x: 6.5, y: 4.5 }
  - { id: stable, blueprint: shed, x: 6.5, y: 0.5 }
exits:
  - { name: ladder, x: 0, y: 5, to: { map: cellar, x: 1.5, y: 1.5 } }
  - { x: 10, y: 7, to: { map: cellar, x: 5.5, y: 5.5 } }
world_item_spawns:
  - { id: sword, item_template: sword, x: 4.5, y: 5.5, scatter_m: 0, yaw: 1.5 }
  - { id: pears, item_template: pear, quantity: 5, x: 5.5, y: 6.5, respawn_ticks: 1800 }
  - { id: ring, item_template: ring, x: 6.5, y: 5.5, once_per_character: true }
  - { id: hidden, item_template: key, x: 9.5, y: 7.5, scatter_m: 0 }
)";

constexpr std::string_view shed_yaml = R"(
id: shed
legend: { "_": floor, "#": wall }
tiles: ["########", "#______#", "########"]
entrance: { x: 1.5, y: 1.5 }
world_item_spawns: [{ id: lamp, item_template: lamp, x: 2.5, y: 1.5 }]
)";

constexpr std::string_view items_toml = R"(
item = [
  { id = "sword", name = "Sword" },
  { id = "pear", name = "Pear", stackable = true },
  { id = "ring", name = "Ring" },
  { id = "key", name = "Key" },
  { id = "lamp", name = "Lamp" },
  { id = "bone", name = "Bone", stackable = true },
  { id = "gold", name = "Gold", stackable = true },
  { id = "anvil", name = "Anvil", movable = false, decays = false },
  { id = "chest", name = "Chest", gold = 10, loot = ["remains"], max_items = 3, decay_minutes = 2 },
  { id = "strongbox", base_id = "chest", key = "key" },
  { id = "barrel", name = "Barrel", gold = 5, refill_minutes = 1 },
]
)";

constexpr std::string_view mobiles_toml = R"(
[[mobile]]
id = "mole"
name = "a mole"
hits = 10
damage = 1
opens_doors = true
tags = ["beast"]
drop_table = { drops = [["any", "bone, 100", "gold, 100, 1-1000000"]] }

[[mobile]]
id = "ogre"
name = "an ogre"
hits = 1000
damage = 30

[[mobile]]
id = "eel"
name = "an eel"
base_id = "mole"
movement = "water"

[[mobile]]
id = "newt"
movement = "both"

[[mobile]]
id = "porter"
hire_cost = 3
equipment = [{ items = ["sword", "lamp"] }, { items = ["ring"], gender = "female" }]
)";

template <typename Range>
const auto& any_of(Random& random, const Range& range) {
    return *std::next(range.begin(), static_cast<std::ptrdiff_t>(random.below(range.size())));
}

} // namespace

SourceFiles yard_world(const SourceFiles& changes) {
    SourceFiles files = changes;
    files.emplace("world.toml", world_toml);
    files.emplace("segments/yard.yaml", yard_yaml);
    files.emplace("interiors/shed.yaml", shed_yaml);
    files.emplace("items/items.toml", items_toml);
    files.emplace("mobiles/mobiles.toml", mobiles_toml);
    files.emplace("drops/remains.toml", "drops = ['bone, 100, 2-2']");
    return files;
}

SourceFiles::value_type den(std::string_view keys, Rect area) {
    return {"spawns/field/den.toml",
            fmt::format("[[spawn]]\nid = 'den'\nname = 'Den'\nmin_minutes = 0\nmax_minutes = 0\n"
                        "areas = [{{ x1 = {}, y1 = {}, x2 = {}, y2 = {} }}]\n{}\n",
                        area.x1, area.y1, area.x2, area.y2, keys)};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE_THAT(text, mentions(from));
    return text.replace(text.find(from), from.size(), to);
}

Game::Game(const SourceFiles& changes, HostOptions options) {
    spdlog::set_level(spdlog::level::off);
    Result<std::unique_ptr<Headless>> started = Headless::start(yard_world(changes), std::move(options));
    if (!started) {
        FAIL(started.error().message);
    }
    server_ = std::move(*started);
}

Client& Game::join(const std::string& name, Role role) {
    const Result<Client*> client = server_->join(name, role);
    if (!client) {
        FAIL(client.error().message);
    }
    return **client;
}

Reply Game::ok(Client& client, std::string_view request) {
    Reply reply = server_->ask(client, request);
    if (!reply.ok) {
        FAIL(request << " gave " << describe(reply));
    }
    return reply;
}

std::string Game::command(Client& client, std::string_view text) {
    const Reply reply = server_->command(client, text);
    if (!reply.ok) {
        FAIL(text << " gave " << describe(reply));
    }
    return reply.text;
}

void Game::reload(const SourceFiles& changes) {
    for (const auto& [path, text] : changes) {
        server_->files()[path] = text;
    }
    if (const Reply reply = server_->console(".reload --force"); !reply.ok) {
        FAIL(describe(reply));
    }
}

void Game::restart(Headless::Stop stop) {
    if (const Result<> restarted = server_->restart(stop); !restarted) {
        FAIL(restarted.error().message);
    }
}

void Game::teleport(Client& client, double x, double y) {
    command(client, fmt::format(".tp {} {}", x, y));
}

std::int64_t Game::walk(Client& client, double x, double y, std::int32_t level) {
    const std::int64_t start = server_->now();
    ok(client, fmt::format(R"({{"op": "move", "x": {}, "y": {}, "level": {}}})", x, y, level));
    const Activity& activity = world().activity;
    REQUIRE(server_->run_until(
        [&] { return !activity.motions.contains(client.self) && !activity.routing.requests.contains(client.self); },
        5min));
    return server_->now() - start - 1;
}

EntityId Game::spawn(Client& client, std::string_view mobile) {
    command(client, fmt::format(".spawn {}", mobile));
    return npcs().back()->id;
}

std::vector<EntityId> Game::npc_ids() {
    std::vector<EntityId> ids;
    std::ranges::transform(npcs(), std::back_inserter(ids), &Npc::id);
    return ids;
}

std::int64_t Game::on_ground(std::string_view item) {
    std::int64_t quantity = 0;
    for (const GroundDrop* drop : world().entities.all<GroundDrop>()) {
        quantity += drop->stack.item.text() == item ? drop->stack.quantity : 0;
    }
    return quantity;
}

std::string Game::pickup(const Client& client, std::string_view item) {
    const std::vector<scenario::Sighting> drops = client.sees(item, server_->now());
    REQUIRE_FALSE(drops.empty());
    return targeted("pickup", drops.front().id);
}

std::string Game::drop(const Client& client, std::string_view item, std::optional<int> quantity) {
    const auto held = std::ranges::find(client.pack, item, &scenario::Carried::template_id);
    REQUIRE(held != client.pack.end());
    return fmt::format(R"({{"op": "drop", "item": {}, "quantity": {}}})", std::to_underlying(held->id),
                       quantity.value_or(held->quantity));
}

std::string targeted(std::string_view op, EntityId target) {
    return fmt::format(R"({{"op": "{}", "target": {}}})", op, std::to_underlying(target));
}

bool has_heard(const Client& client, std::string_view part) {
    return std::ranges::any_of(client.heard, [&](const std::string& text) { return text.contains(part); });
}

std::string random_request(Random& random, const Client& client) {
    static const std::vector<std::string> commands{
        // Staff.
        ".give pear 3", ".give sword", ".give gold 9", ".give chest", ".spawn mole", ".spawn porter", ".reset ring",
        ".reset sword", ".tp 5.5 5.5 field", ".tp 5.5 5.5 field", ".tp 70 20 field", ".door lock", ".door open",
        // Anyone.
        "enter", "exit", "go ladder", "up", "close", "look", "drop chest", "get chest", "open chest", "open chest",
        "loot gold", "loot 1 bone", "put pear", "put 1 gold", "hire porter", "hire porter", "dismiss", "harvest"};
    const EntityId target = client.seen.empty() ? EntityId{1} : any_of(random, client.seen).first;
    const auto command = [](const std::string& text) {
        return fmt::format(R"({{"op": "command", "text": "{}"}})", text);
    };
    const int first = random.between(0, 1000);
    const int second = random.between(0, 1000);
    switch (random.below(14)) {
    case 0:
        return fmt::format(R"({{"op": "move", "x": {}, "y": {}}})", first / 20.0, second / 60.0);
    case 1:
        return fmt::format(R"({{"op": "steer", "dx": {}, "dy": {}}})", first - 500, second - 500);
    case 2:
    case 3:
        return R"({"op": "pickup"})";
    case 4:
    case 5:
        return client.pack.empty() ? R"({"op": "inventory"})"
                                   : fmt::format(R"({{"op": "drop", "item": {}, "quantity": {}}})",
                                                 std::to_underlying(any_of(random, client.pack).id), first % 3 + 1);
    case 6:
        return targeted("attack", target);
    case 7:
        return command(fmt::format("{} {}", first % 2 == 0 ? ".kill" : ".remove", std::to_underlying(target)));
    default:
        return command(any_of(random, commands));
    }
}

} // namespace wildkeep::test
