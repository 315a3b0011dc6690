// What any player can type to shop, craft and bank.
#include "wildkeep/catalog/phrases/economy.hpp"
#include "commands/player.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/shops.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::commands {

namespace {

/// What "2 candles" or "candle 2" asks for.
struct CountedName {
    std::string_view name;
    std::optional<std::int32_t> quantity;
};

/// A number that is the whole text, or that `is_name` takes for the end of a name, is no count.
Result<CountedName> counted_name(std::string_view text, const std::function<bool(std::string_view)>& is_name) {
    const Arguments words{text, "[N] NAME..."};
    const std::size_t gap = text.rfind(' ');
    std::string_view number;
    std::string_view name = text;
    if (gap != std::string_view::npos && parse_integer(words.word(0))) {
        number = words.word(0);
        name = words.rest(1);
    } else if (gap != std::string_view::npos && parse_integer(text.substr(gap + 1)) && !is_name(text)) {
        number = text.substr(gap + 1);
        name = trimmed(text.substr(0, gap));
    }
    if (number.empty()) {
        return CountedName{name};
    }
    const std::int64_t count = TRY(Arguments(number, "N").integer(0, 1, max_quantity));
    return CountedName{name, static_cast<std::int32_t>(count)};
}

/// Those that the character can deal with, nearest first.
Result<std::vector<protocol::ShopMessage>> shops_at_hand(const Call& call) {
    constexpr std::size_t most_shops = 8;
    std::vector<protocol::ShopMessage> shops;
    for (const Body* body : in_sight(call)) {
        if (shops.size() < most_shops && keeps_a_shop(call.world, *body) &&
            can_deal_with(call.world, call.character(), *body)) {
            shops.push_back(shop_message(call.world, call.character(), *Entities::as<Npc>(*body)));
            call.work += std::ssize(shops.back().sells) + std::ssize(shops.back().buys);
        }
    }
    return shops.empty() ? refuse(*call.world.catalog, Code::not_found, {economy_phrases, "shop_none"})
                         : Result<std::vector<protocol::ShopMessage>>{std::move(shops)};
}

/// Of "egg from tam" that is "egg", and only Tam's shop is then left in `shops`.
std::string_view without_keeper(const Call& call, std::string_view word, std::vector<protocol::ShopMessage>& shops) {
    const std::string_view text = call.arguments.rest(0);
    const auto parts = split_at(text, word);
    if (!parts) {
        return text;
    }
    const Result<const Body*> keeper = body_called(call, parts->second, [&](const Body& body) {
        return std::ranges::count(shops, body.id, &protocol::ShopMessage::npc) > 0;
    });
    if (!keeper) {
        return text; // It may be a "letter from home".
    }
    std::erase_if(shops, [&](const protocol::ShopMessage& shop) { return shop.npc != (*keeper)->id; });
    return parts->first;
}

Result<Effect> wares(Call& call) {
    const Result<const Body*> keeper =
        body_called(call, call.arguments.rest(0), [&](const Body& body) { return keeps_a_shop(call.world, body); });
    return keeper ? after_nearing(call, **keeper, action::Wares{(*keeper)->id})
                  : call.intent(action::Wares{EntityId::none});
}

Result<Effect> buy(Call& call) {
    std::vector<protocol::ShopMessage> shops = TRY(shops_at_hand(call));
    const std::string_view text = without_keeper(call, "from", shops);
    std::vector<std::pair<EntityId, const protocol::WareState*>> on_sale;
    for (const protocol::ShopMessage& shop : shops) {
        for (const protocol::WareState& ware : shop.sells) {
            on_sale.emplace_back(shop.npc, &ware);
        }
    }
    const auto find = [&](std::string_view name) {
        return one_called<std::pair<EntityId, const protocol::WareState*>>(call, on_sale, name, [](const auto& one) {
            return std::pair{std::string_view{one.second->display_name}, one.second->template_id};
        });
    };
    const CountedName wanted = TRY(counted_name(text, [&](std::string_view name) { return find(name) != nullptr; }));
    const auto* found = find(wanted.name);
    if (found == nullptr) {
        return refuse(*call.world.catalog, Code::not_found, {economy_phrases, "shop_lacks"}, shops.front().name,
                      wanted.name);
    }
    return call.intent(action::Buy{std::string{found->second->template_id.text()}, wanted.quantity, found->first});
}

/// With no number it sells one, since a whole stack is more than a slip should cost.
Result<Effect> sell(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const std::vector<Stack>& pack = call.character().pack;
    std::vector<protocol::ShopMessage> shops = TRY(shops_at_hand(call));
    const CountedName wanted = TRY(counted_name(without_keeper(call, "to", shops), [&](std::string_view name) {
        return !stacks_called(catalog, pack, name).value_or(std::vector<NamedStack>{}).empty();
    }));
    const auto buyer_of = [&](ItemId stack) {
        return std::ranges::find_if(shops, [&](const protocol::ShopMessage& shop) {
            return std::ranges::any_of(shop.buys,
                                       [&](const protocol::PricedStack& one) { return one.stack.id == stack; });
        });
    };
    // What a shop wants and is not worn is meant before the rest.
    std::vector<Stack> likely = pack;
    std::erase_if(likely, [&](const Stack& stack) { return stack.worn || buyer_of(stack.id) == shops.end(); });
    std::vector<NamedStack> stacks = TRY(stacks_called(catalog, likely, wanted.name));
    const bool all = Wanted{wanted.name}.all;
    const auto sale_of = [&](const NamedStack& stack) {
        const auto buyer = buyer_of(stack.id);
        return action::Sell{stack.id, all ? wanted.quantity : wanted.quantity.value_or(1),
                            (buyer != shops.end() ? *buyer : shops.front()).npc};
    };
    return stacks.empty() ? with_carried(call, wanted.name, std::nullopt, sale_of)
                          : for_each_stack(call, stacks, sale_of);
}

Result<Effect> buy_back(Call& call) {
    const std::vector<protocol::ShopMessage> shops = TRY(shops_at_hand(call));
    const auto named_in = [&](const std::vector<Stack>& stacks, std::string_view name) {
        return stacks_called(*call.world.catalog, stacks, name).value_or(std::vector<NamedStack>{});
    };
    std::vector<Stack> sold = stored_in(call.character(), sold_lately);
    const CountedName wanted =
        TRY(counted_name(call.arguments.rest(0), [&](std::string_view name) { return !named_in(sold, name).empty(); }));
    // A sale is undone whole, so a number says which sale.
    std::erase_if(sold, [&](const Stack& stack) { return stack.quantity != wanted.quantity.value_or(stack.quantity); });
    std::ranges::reverse(sold);
    const std::vector<NamedStack> named = named_in(sold, wanted.name);
    for (const protocol::ShopMessage& shop : shops) {
        for (const protocol::PricedStack& sale : shop.buy_back) {
            if (!named.empty() && sale.stack.id == named.front().id) {
                return call.intent(action::BuyBack{sale.stack.id, shop.npc});
            }
        }
    }
    return refuse(*call.world.catalog, Code::not_found, {economy_phrases, "shop_not_sold_here"});
}

Result<Effect> craft(Call& call) {
    if (!call.arguments.has(0)) {
        return call.intent(action::Recipes{});
    }
    const std::vector<protocol::RecipeState> known = recipes_message(call.world, call.character()).recipes;
    call.work += 2 * std::ssize(known);
    const auto find = [&](std::string_view name) {
        return one_called<protocol::RecipeState>(
            call, known, name, [](const auto& one) { return std::pair{std::string_view{one.name}, one.id}; });
    };
    const CountedName wanted =
        TRY(counted_name(call.arguments.rest(0), [&](std::string_view name) { return find(name) != nullptr; }));
    const protocol::RecipeState* found = find(wanted.name);
    if (found == nullptr) {
        return refuse(*call.world.catalog, Code::not_found, {economy_phrases, "recipe_unknown"}, wanted.name);
    }
    const action::Craft action{std::string{found->id.text()}, wanted.quantity};
    const Place& here = call.character().place;
    const ContentId kind = call.world.catalog->economy->recipes.find(found->id)->station;
    const WorldObject* station = kind ? station_near(call.world, here, kind, sight_range) : nullptr;
    if (station == nullptr || within(here.position, station->position, station_range)) {
        return call.intent(action);
    }
    return after_walking(call, approach(Place{here.space, station->position, station->level}), action);
}

Result<Effect> visit_bank(Call& call) {
    const Result<const Body*> banker =
        body_called(call, "", [&](const Body& body) { return is_a_banker(call.world, body); });
    return banker ? after_nearing(call, **banker, action::Bank{}) : call.intent(action::Bank{});
}

Result<Effect> deposit(Call& call) {
    return with_carried(call, call.arguments.rest(0), std::nullopt,
                        [](const NamedStack& stack) { return action::BankDeposit{stack.id, stack.quantity}; });
}

Result<Effect> withdraw(Call& call) {
    const std::vector<Stack>& held = stored_in(call.character(), bank_storage);
    call.work += work_of_names(held.size());
    const std::vector<NamedStack> stacks = TRY(stacks_called(*call.world.catalog, held, call.arguments.rest(0)));
    if (stacks.empty()) {
        return refuse(*call.world.catalog, Code::not_found, {economy_phrases, "bank_lacks"}, call.arguments.rest(0));
    }
    return for_each_stack(call, stacks,
                          [](const NamedStack& stack) { return action::BankWithdrawal{stack.id, stack.quantity}; });
}

} // namespace

void add_economy_commands(Table& table) {
    table.begin_topic("shopping");
    add_for_players(table, "wares", "[NAME...]", "Lists what that shopkeeper, or the nearest, sells and buys.", wares,
                    {"list", "shop"});
    add_for_players(table, "buy", "[N] NAME...", "Buys one, or N, from a shop near by.", buy);
    add_for_players(table, "sell", "[N] NAME...", "Sells one, N or all to a shop near by.", sell);
    add_for_players(table, "buyback", "[N] [NAME...]", "Undoes that sale, or your last.", buy_back);
    add_for_players(table, "recipes", "", "Lists what you can craft.",
                    [](Call& call) { return call.intent(action::Recipes{}); });
    add_for_players(table, "craft", "[N] [NAME...]", "Follows a recipe once, or N times.", craft);
    add_for_players(table, "bank", "", "Lists what a banker keeps for you.", visit_bank);
    add_for_players(table, "deposit", "[N] NAME...", "Puts a stack, N of it, or all in your bank.", deposit);
    add_for_players(table, "withdraw", "[N] NAME...", "Takes a stack, N of it, or all from your bank.", withdraw);
}

} // namespace wildkeep::commands
