#include "wildkeep/world/shops.hpp"

#include "wildkeep/catalog/phrases/economy.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/stats.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep {

namespace {

std::vector<protocol::AmountState> amount_states(const Catalog& catalog, std::span<const ItemAmount> amounts) {
    return to_vector<protocol::AmountState>(amounts, [&](const ItemAmount& amount) {
        return protocol::AmountState{amount.item, catalog.items.find(amount.item)->name, amount.quantity};
    });
}

std::int32_t times_possible(const Character& character, const Recipe& recipe) {
    std::int64_t times = max_quantity;
    for (const auto& [item, quantity] : recipe.ingredients) {
        times = std::min(times, spendable(character, item) / quantity);
    }
    return static_cast<std::int32_t>(times);
}

} // namespace

Shortfall shortfall_of(const World& world, const Shop& shop, const Ware& ware) {
    const Shortfall none{.item = ware.item, .since = world.now()};
    const auto state = world.tables.shops.find(shop.id);
    if (state == world.tables.shops.end() || !ware.stock) {
        return none;
    }
    const auto saved = std::ranges::find(state->second.shortfalls, ware.item, &Shortfall::item);
    if (saved == state->second.shortfalls.end()) {
        return none;
    }
    const std::int32_t quantity = std::min(saved->quantity, *ware.stock);
    const std::int64_t restocked = ware.restock > Ticks{} ? (world.now() - saved->since) / ware.restock : 0;
    return restocked >= quantity ? none
                                 : Shortfall{ware.item, quantity - static_cast<std::int32_t>(restocked),
                                             saved->since + restocked * ware.restock};
}

protocol::ShopMessage shop_message(const World& world, const Character& character, const Npc& keeper) {
    const Catalog& catalog = *world.catalog;
    const Shop& shop = *catalog.economy->shop_of(keeper.mobile);
    protocol::ShopMessage message{keeper.id, shop.name, shop.currency, catalog.items.find(shop.currency)->name};
    for (const Ware& ware : shop.sells) {
        if (meets(world, character, ware.prerequisites)) {
            const auto left = [&](std::int32_t stock) { return stock - shortfall_of(world, shop, ware).quantity; };
            message.sells.push_back({ware.item, catalog.items.find(ware.item)->name, ware.price,
                                     ware.stock.transform(left), describe_bonuses(catalog, {.item = ware.item})});
        }
    }
    for (const Stack* stack : usable(catalog, character.pack)) {
        if (const std::optional<std::int32_t> price = price_paid(shop, *catalog.items.find(stack->item))) {
            message.buys.push_back({pack_item(catalog, *stack), *price});
        }
    }
    const std::vector<const Stack*> sold = usable(catalog, stored_in(character, sold_lately));
    for (const Sale& sale : *character.sales | std::views::reverse) {
        const auto stack = std::ranges::find(sold, sale.stack, &Stack::id);
        if (stack != sold.end() && sale.shop == shop.id && sale.currency == shop.currency) {
            message.buy_back.push_back({pack_item(catalog, **stack), sale.price});
        }
    }
    return message;
}

Prose describe_shop(const World& world, const Character& character, const Npc& keeper) {
    const Catalog& catalog = *world.catalog;
    const protocol::ShopMessage shop = shop_message(world, character, keeper);
    Prose prose;
    prose.add(phrase(catalog, {economy_phrases, "shop_title"}, shop.name,
                     fmt::format("{} {}", spendable(character, shop.currency), shop.currency_name)),
              Style::title);
    const auto add_heading = [&](bool has_lines, PhraseKey<0> heading) {
        prose.add(has_lines ? "\n" + phrase(catalog, heading) : "");
    };
    const auto add_line = [&](std::string_view name, std::int64_t price, const std::string& command) {
        prose.add("\n  ").add(name, Style::item, command).add(fmt::format(" {}", price));
    };
    add_heading(!shop.sells.empty(), {economy_phrases, "shop_sells"});
    for (const protocol::WareState& ware : shop.sells) {
        add_line(ware.display_name, ware.price, fmt::format("buy 1 {}", ware.template_id));
        prose.add(ware.bonuses.empty() ? "" : ", " + ware.bonuses, Style::dim);
        prose.add(ware.stock ? ", " + phrase(catalog, {economy_phrases, "shop_stock"}, *ware.stock) : "", Style::dim);
    }
    add_heading(!shop.buys.empty(), {economy_phrases, "shop_buys"});
    for (const auto& [stack, price] : shop.buys) {
        add_line(stack.display_name, price, fmt::format("sell 1 #{}", std::to_underlying(stack.id)));
    }
    add_heading(!shop.buy_back.empty(), {economy_phrases, "shop_buy_back"});
    for (const auto& [stack, price] : shop.buy_back) {
        add_line(stack.quantity > 1 ? fmt::format("{} x {}", stack.quantity, stack.display_name) : stack.display_name,
                 std::int64_t{price} * stack.quantity, fmt::format("buyback #{}", std::to_underlying(stack.id)));
    }
    return plain_prose(std::move(prose));
}

std::string describe_amounts(const Catalog& catalog, std::span<const ItemAmount> amounts) {
    const auto describe = [&](const ItemAmount& amount) { return describe_amount(catalog, amount); };
    return fmt::format("{}", fmt::join(to_vector<std::string>(amounts, describe), ", "));
}

const WorldObject* station_near(const World& world, const Place& place, ContentId station, Length range) {
    const std::vector<const WorldObject*> near = objects_near(world, place, range);
    const auto found = std::ranges::find_if(near, [&](const WorldObject* one) { return is_station(*one, station); });
    return found != near.end() ? *found : nullptr;
}

protocol::RecipesMessage recipes_message(const World& world, const Character& character) {
    const Catalog& catalog = *world.catalog;
    const std::vector<const WorldObject*> near = objects_near(world, character.place, station_range);
    protocol::RecipesMessage message;
    for (const Recipe& recipe : catalog.economy->recipes) {
        if (meets(world, character, recipe.prerequisites)) {
            const auto serves = [&](const WorldObject* object) { return is_station(*object, recipe.station); };
            const bool is_here = !recipe.station || std::ranges::any_of(near, serves);
            message.recipes.push_back({recipe.id, recipe.name, amount_states(catalog, recipe.ingredients),
                                       amount_states(catalog, recipe.makes), recipe.station_name,
                                       is_here ? times_possible(character, recipe) : 0});
        }
    }
    return message;
}

Prose describe_recipes(const World& world, const Character& character) {
    const Catalog& catalog = *world.catalog;
    const protocol::RecipesMessage known = recipes_message(world, character);
    Prose prose;
    prose.add(known.recipes.empty() ? phrase(catalog, {economy_phrases, "recipes_none"})
                                    : phrase(catalog, {economy_phrases, "recipes_title"}));
    for (const protocol::RecipeState& state : known.recipes) {
        const Recipe& recipe = *catalog.economy->recipes.find(state.id);
        prose.add("\n  ").add(recipe.name, Style::item, fmt::format("craft 1 {}", recipe.id));
        prose.add(": " + describe_amounts(catalog, recipe.ingredients), state.possible > 0 ? Style::plain : Style::dim);
        prose.add(recipe.station ? ", " + phrase(catalog, {economy_phrases, "recipe_station"}, recipe.station_name)
                                 : "",
                  Style::dim);
    }
    return plain_prose(std::move(prose));
}

} // namespace wildkeep
