// What builders and players type.
#include "fuzz/targets.hpp"
#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/content/load.hpp"
#include "wildkeep/core/dice.hpp"
#include "wildkeep/sim/step.hpp"

namespace wildkeep::fuzz {

namespace {

content::SourceFiles small_world() {
    return {
        {"world.toml", R"(name = "Field"
start = { map = "field", x = 2.5, y = 2.5 }
map = [{ id = "field", width = 16, height = 16, fill = "grass" }])"},
        {"items/things.toml", R"(item = [
  { id = "gold", name = "Gold", stackable = true },
  { id = "sword", name = "Sword" },
  { id = "chest", name = "Chest", gold = 10, max_items = 3 },
])"},
        {"mobiles/beasts.toml", R"(mobile = [{ id = "rat", name = "a rat", hits = 5, hire_cost = 1 }])"},
        {"drops/gems.toml", R"(drops = ["gold, 30, 1-4", "sword, 10"])"},
    };
}

std::shared_ptr<const Catalog> yard_catalog() {
    content::SourceFiles files = small_world();
    files["segments/yard.yaml"] = R"(id: yard
map: field
legend: { ".": grass, "#": wall, "~": water }
tiles: [".....~", ".##.#~", ".....~", ".....~"]
doors: [{ id: gate, x: 3, y: 1, key: sword }]
rooms: [{ id: porch, name: Porch, x1: 0, y1: 0, x2: 4, y2: 0 }]
world_item_spawns:
  - { id: coins, item_template: gold, quantity: 9, x: 2.5, y: 3.5, respawn_ticks: 2 }
  - { id: box, item_template: chest, x: 1.5, y: 2.5 }
)";
    return content::load_world(files).catalog;
}

} // namespace

/// Lines that an administrator types in a new world, one a tick. Accepted if they all work.
bool command(std::string_view input) {
    static const std::shared_ptr<const Catalog> catalog = yard_catalog();
    static const commands::Table table;
    expect(catalog != nullptr, "the yard loads");
    World world;
    begin_world(world, catalog, Snapshot{Globals::seeded(1)});
    const auto apply = [&](const Input& one) {
        Outcome outcome = step(world, {&one, 1}).at(0);
        world.finish_tick();
        return outcome;
    };
    const commands::Caller caller{"ann", Role::admin, apply(Order{order::Join{AccountId{1}, "ann"}}).value().entity};

    bool all_worked = true;
    for (int lines = 0; lines < 16 && !input.empty(); ++lines) {
        commands::Answer answer = [](const Result<std::string>&) {};
        const Result<commands::Effect> effect = table.run(world, caller, take_line(input), answer);
        expect(effect || !effect.error().message.empty(), "a refusal gives a reason");
        const Input* deed = effect ? std::get_if<Input>(&*effect) : nullptr;
        const bool worked = deed != nullptr ? apply(*deed).has_value() : effect.has_value();
        all_worked = all_worked && worked;
        if (const auto* plan = effect ? std::get_if<commands::Plan>(&*effect) : nullptr) {
            for (const Action& action : plan->steps) { // With no wait for its walks, which is the harder case.
                std::ignore = apply(Intent{caller.character, action, true});
            }
        }
    }
    return all_worked;
}

bool dice(std::string_view input) {
    const std::expected<Dice, std::string> parsed = Dice::parse(input);
    if (!parsed) {
        expect(!parsed.error().empty(), "a refusal gives a reason");
        return false;
    }
    Random random{input.size()};
    for (int i = 0; i < 4; ++i) {
        const std::int32_t rolled = parsed->roll(random);
        expect(parsed->min() <= rolled && rolled <= parsed->max(), "a roll is within its bounds");
    }
    if (const std::optional<Dice::Yield> yield = parsed->yield()) {
        expect(yield->chance >= 0 && yield->chance < 1.000001, "a chance is from 0 to 1");
        expect(yield->mean >= 0 && yield->mean <= std::max(parsed->max(), 0) * 1.000001, "a mean is within bounds");
    }
    return true;
}

/// The value of `drops` in a creature's drop table.
bool drop_script(std::string_view input) {
    content::SourceFiles files = small_world();
    files["mobiles/mole.toml"] = fmt::format("[[mobile]]\nid = 'mole'\n[mobile.drop_table]\ndrops = {}", input);
    const std::shared_ptr<const Catalog> catalog = content::load_world(files).catalog;
    const MobileTemplate* mole = catalog ? catalog->mobiles.find("mole") : nullptr;
    if (mole == nullptr) {
        return false;
    }
    const Result<std::map<ContentId, ItemOdds>> odds = loot_odds(*catalog, mole->loot);
    Random random{input.size()};
    for (const ItemAmount& amount : roll_loot(*catalog, mole->loot, random)) {
        expect(amount.quantity > 0, "a quantity is positive");
        expect(!odds || odds->at(amount.item).chance > 0, "what drops had a chance to");
    }
    return true;
}

} // namespace wildkeep::fuzz
