#include "sim/actors/actors.hpp"
#include "sim/economy/economy.hpp"
#include "sim/items/pack.hpp"
#include "sim/progress/progress.hpp"
#include "wildkeep/catalog/phrases/economy.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/shops.hpp"

namespace wildkeep::sim {

namespace {

Result<std::vector<ItemAmount>> times_over(const Catalog& catalog, std::vector<ItemAmount> amounts,
                                           std::int32_t times) {
    for (ItemAmount& amount : amounts) {
        if (std::int64_t{amount.quantity} * times > max_quantity) {
            return refuse(catalog, Code::bad_request, {economy_phrases, "shop_too_much"},
                          describe_amount(catalog, {amount.item, max_quantity}));
        }
        amount.quantity *= times;
    }
    return amounts;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Recipes& /*recipes*/) {
    show_panel(world, character.id, Panel::recipes);
    return Done::saying(describe_recipes(world, character));
}

Outcome perform(World& world, Character& character, const action::Craft& craft) {
    const Catalog& catalog = *world.catalog;
    const Recipe* recipe = catalog.economy->recipes.find(craft.recipe);
    if (recipe == nullptr || !meets(world, character, recipe->prerequisites)) {
        return refuse(catalog, Code::not_found, {economy_phrases, "recipe_unknown"},
                      plain_text(truncated(craft.recipe, 128)));
    }
    if (recipe->station && station_near(world, character.place, recipe->station, station_range) == nullptr) {
        return refuse(catalog, Code::too_far, {economy_phrases, "recipe_needs_station"}, recipe->station_name);
    }
    const std::int32_t times = craft.quantity.value_or(1);
    const std::vector<ItemAmount> used = TRY(times_over(catalog, recipe->ingredients, times));
    const std::vector<ItemAmount> made = TRY(times_over(catalog, recipe->makes, times));
    if (std::ranges::any_of(used,
                            [&](const ItemAmount& one) { return spendable(character, one.item) < one.quantity; })) {
        return refuse(catalog, Code::not_found, {economy_phrases, "recipe_lacks"}, describe_amounts(catalog, used));
    }
    const Proposal proposal{Proposal::Kind::craft, character.id, recipe->script, recipe->id.text(), times};
    const auto change = [&]() -> Result<> {
        Character& crafter = *world.entities.find<Character>(proposal.character);
        const auto gifts = to_vector<Gift>(made, [](const ItemAmount& amount) { return Gift{amount}; });
        TRY(exchange_items(world, crafter, {.take = used, .give = gifts}, {Cause::craft, crafter.name, recipe->id}));
        if (recipe->experience > 0) {
            TRY(execute(world, order::AddExperience{crafter.id, recipe->experience * times}));
        }
        world.events.emplace_back(event::Crafted{crafter.id, recipe->id, times});
        show_panel(world, crafter.id, Panel::recipes);
        return {};
    };
    return with_consent(world, proposal, change,
                        done(world, {economy_phrases, "crafted"}, describe_amounts(catalog, made)));
}

} // namespace wildkeep::sim
