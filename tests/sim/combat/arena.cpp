#include "sim/combat/arena.hpp"

#include "wildkeep/content/load.hpp"

namespace wildkeep::test {

namespace {

constexpr std::string_view arena_yaml = R"(
id: keep
map: field
legend: { ".": grass, "#": wall, "_": floor }
tiles:
#    01234567890123456789
  - "...................." # 0
  - "..........#........."
  - "..........#........."
  - "..........#........."
  - "..........#........."
  - ".........._........." # 5
  - "..........#........."
  - "..........#........."
  - "...................."
  - "...................."
  - "...............###.." # 10
  - "...............#.#.."
  - "...............###.."
  - "...................."
levels:
  - { level: 1, origin: { x: 2, y: 10 }, tiles: ["______", "______", "______"] }
stairs: [{ x: 2, y: 10 }]
heights: [{ x1: 19, y1: 0, x2: 19, y2: 2, height: 3 }]
doors: [{ id: gate, x: 10, y: 5 }]
)";

std::shared_ptr<const Catalog> arena_catalog(const SourceFiles& files) {
    const content::LoadResult loaded = content::load_world(files);
    INFO(document::describe_all(loaded.diagnostics));
    REQUIRE(loaded.catalog != nullptr);
    return loaded.catalog;
}

} // namespace

SourceFiles arena_files(std::string_view abilities, std::string_view mobiles, std::string_view player) {
    SourceFiles files{{"world.toml", fmt::format(R"(
start = {{ map = "field", x = 190.5, y = 190.5 }}
map = [{{ id = "field", width = 200, height = 200, pvp = true }}, {{ id = "town", width = 50, height = 50 }}]
[player]
health = 100
damage = 4
abilities = ["test"]
{})",
                                                 player)},
                      {"segments/keep.yaml", std::string{arena_yaml}},
                      {"abilities/all.toml", std::string{abilities}}};
    if (!mobiles.empty()) {
        files.emplace("mobiles/all.toml", mobiles);
    }
    return files;
}

std::string one_step(std::string_view step) {
    return fmt::format("[[ability]]\nid = 'test'\nrange = 30\ndamage = 10\ncooldown = 1\ntimeline = [{{ {} }}]\n",
                       step);
}

Vec at(double x, double y) {
    return {from_metres(x), from_metres(y)};
}

Arena::Arena(const SourceFiles& files) {
    begin_world(world, arena_catalog(files), {.globals = Globals::seeded(7)}, nullptr);
    world.finish_tick();
}

EntityId Arena::join(double x, double y, std::int32_t level, std::string_view space) {
    ++accounts_;
    const EntityId id = order(order::Join{static_cast<AccountId>(accounts_), fmt::format("P{}", accounts_)}).entity;
    order(order::Teleport{id, {ContentId{space}, at(x, y), level}});
    return id;
}

EntityId Arena::spawn(std::string_view mobile, double x, double y) {
    return order(order::Spawn{ContentId{mobile}, {ContentId{"field"}, at(x, y)}}).entity;
}

void Arena::put(EntityId actor, double x, double y) {
    order(order::Teleport{actor, {ContentId{"field"}, at(x, y)}});
}

std::string Arena::act(EntityId player, Action action) {
    const Outcome outcome = tick(std::array<Input, 1>{Intent{player, std::move(action)}}).front();
    return outcome ? "" : std::string{name_of(outcome.error().code)};
}

Done Arena::order(Order order) {
    const Outcome outcome = tick(std::array<Input, 1>{std::move(order)}).front();
    INFO((outcome ? "" : outcome.error().message));
    REQUIRE(outcome.has_value());
    return *outcome;
}

void Arena::reload(const SourceFiles& files) {
    order(order::UseCatalog{arena_catalog(files)});
}

void Arena::run(std::int64_t ticks) {
    for (; ticks > 0; --ticks) {
        tick({});
    }
}

std::vector<std::int32_t> Arena::hits_on(EntityId target) const {
    std::vector<std::int32_t> damage;
    for (const auto& hit : all<event::Hit>()) {
        if (hit.target == target) {
            damage.push_back(hit.damage);
        }
    }
    return damage;
}

std::vector<Outcome> Arena::tick(std::span<const Input> inputs) {
    std::vector<Outcome> outcomes = step(world, inputs);
    for (const Event& event : world.events) {
        log_.emplace_back(now(), event);
    }
    world.finish_tick();
    return outcomes;
}

} // namespace wildkeep::test
