// A shop has no items of its own. A purchase makes them, and a sale keeps them in the seller's record for a while, so
// that what is bought back is the very same item.
#include "wildkeep/world/shops.hpp"
#include "sim/actors/actors.hpp"
#include "sim/economy/economy.hpp"
#include "sim/items/inventory.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/economy.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::sim {

namespace {

constexpr std::size_t most_sales_kept = 12;

Result<const Npc*> keeper_at_hand(const World& world, const Character& character, std::optional<EntityId> id) {
    return npc_at_hand(world, character, id, keeps_a_shop, {economy_phrases, "shop_none"});
}

Result<ItemAmount> total_price(const Catalog& catalog, ContentId currency, std::int64_t each, std::int32_t quantity) {
    if (each * quantity > max_quantity) {
        return refuse(catalog, Code::bad_request, {economy_phrases, "shop_too_much"},
                      describe_amount(catalog, {currency, max_quantity}));
    }
    return ItemAmount{currency, static_cast<std::int32_t>(each * quantity)};
}

/// "1 Gold", where describe_amount would leave out the number.
std::string describe_money(const Catalog& catalog, ContentId currency, std::int64_t quantity) {
    return fmt::format("{} {}", quantity, catalog.items.find(currency)->name);
}

Result<> pay(World& world, Character& character, const ItemAmount& price, const Reason& why) {
    const Catalog& catalog = *world.catalog;
    if (const std::int64_t money = spendable(character, price.item); money < price.quantity) {
        return refuse(catalog, Code::forbidden, {economy_phrases, "shop_too_dear"},
                      describe_money(catalog, price.item, price.quantity), money);
    }
    return price.quantity > 0 ? exchange_items(world, character, {.take = {price}}, why) : Result<>{};
}

Result<> take_from_stock(World& world, const Shop& shop, const Ware& ware, std::int32_t quantity) {
    if (!ware.stock) {
        return {};
    }
    Shortfall shortfall = shortfall_of(world, shop, ware);
    if (const std::int32_t left = *ware.stock - shortfall.quantity; quantity > left) {
        return refuse(*world.catalog, Code::not_found, {economy_phrases, "shop_short"}, shop.name, left);
    }
    shortfall.quantity += quantity;
    world.undo.keep(world.tables.shops, shop.id);
    ShopState& state = world.tables.shops.try_emplace(shop.id, ShopState{shop.id}).first->second;
    std::erase_if(state.shortfalls, [&](const Shortfall& one) { return one.item == ware.item; });
    state.shortfalls.push_back(shortfall);
    world.tables.shops.save(shop.id);
    return {};
}

/// Notes the sale, and ends the stacks of the oldest. Staff may have taken some of those.
void keep_sale(World& world, Character& seller, const Sale& sale) {
    std::vector<Sale>& sales = seller.sales.edit();
    sales.push_back(sale);
    if (sales.size() <= most_sales_kept) {
        return;
    }
    const Sale oldest = sales.front();
    sales.erase(sales.begin());
    std::vector<Stack>& stacks = edit_storage(seller, sold_lately);
    if (const auto stack = std::ranges::find(stacks, oldest.stack, &Stack::id); stack != stacks.end()) {
        end_stack(world,
                  take_whole(*stack, storage_of(seller.id, seller.place), {Cause::sell, seller.name, oldest.shop}));
        stacks.erase(stack);
    }
    storage_changed(world, seller, sold_lately);
}

} // namespace

Result<const Npc*> npc_at_hand(const World& world, const Character& character, std::optional<EntityId> id,
                               NpcFilter suits, PhraseKey<0> if_none) {
    const auto* named = id ? world.entities.find<Npc>(*id) : nullptr;
    if (named != nullptr && named->place.space == character.place.space && suits(world, *named)) {
        return can_deal_with(world, character, *named)
                   ? Result<const Npc*>{named}
                   : refuse(*world.catalog, Code::too_far, {story_phrases, "talk_too_far"},
                            opening_name(world, *named));
    }
    for (const Body* body : id ? std::vector<const Body*>{} : world.entities.near(character.place, dealing_range)) {
        if (suits(world, *body) && can_deal_with(world, character, *body)) {
            return Entities::as<Npc>(*body);
        }
    }
    return refuse(*world.catalog, Code::not_found, if_none);
}

Outcome perform(World& world, Character& character, const action::Wares& wares) {
    const Npc* keeper = TRY(keeper_at_hand(world, character, wares.target));
    show_panel(world, character.id, Panel::shop, keeper->id);
    return Done::saying(describe_shop(world, character, *keeper));
}

Outcome perform(World& world, Character& character, const action::Buy& buy) {
    const Catalog& catalog = *world.catalog;
    const Npc* keeper = TRY(keeper_at_hand(world, character, buy.target));
    const Shop& shop = *catalog.economy->shop_of(keeper->mobile);
    show_panel(world, character.id, Panel::shop, keeper->id); // A refusal may mean that the client's list is old.
    const auto ware = std::ranges::find(shop.sells, ContentId::find(buy.ware), &Ware::item);
    if (ware == shop.sells.end() || !meets(world, character, ware->prerequisites)) {
        return refuse(catalog, Code::not_found, {economy_phrases, "shop_lacks"}, shop.name,
                      plain_text(truncated(buy.ware, 128)));
    }
    if (buy.price && *buy.price < ware->price) {
        return refuse(catalog, Code::forbidden, {economy_phrases, "shop_price_changed"},
                      describe_money(catalog, shop.currency, ware->price));
    }
    const ItemAmount goods{ware->item, buy.quantity.value_or(1)};
    const ItemAmount price = TRY(total_price(catalog, shop.currency, ware->price, goods.quantity));
    const Reason why{Cause::buy, character.name, shop.id};
    const Proposal proposal{Proposal::Kind::buy, character.id,   shop.script, goods.item.text(),
                            goods.quantity,      shop.id.text(), keeper->id};
    const auto change = [&]() -> Result<> {
        Character& buyer = *world.entities.find<Character>(proposal.character);
        TRY(take_from_stock(world, shop, *ware, goods.quantity));
        TRY(pay(world, buyer, price, why));
        return exchange_items(world, buyer, {.give = {{goods}}}, why);
    };
    return with_consent(world, proposal, change,
                        done(world, {economy_phrases, "shop_bought"}, describe_amount(catalog, goods),
                             describe_money(catalog, price.item, price.quantity)));
}

Outcome perform(World& world, Character& character, const action::Sell& sell) {
    const Catalog& catalog = *world.catalog;
    const Npc* keeper = TRY(keeper_at_hand(world, character, sell.target));
    const Shop& shop = *catalog.economy->shop_of(keeper->mobile);
    const Stack goods = TRY(find_portion(world, character.pack, sell.stack, sell.quantity)).sample;
    const std::string name{item_name(catalog, goods)};
    const std::optional<std::int32_t> each = price_paid(shop, *catalog.items.find(goods.item));
    if (!each) {
        return refuse(catalog, Code::forbidden, {economy_phrases, "shop_unwanted"}, shop.name, name);
    }
    if (!goods.contents.empty()) {
        return refuse(catalog, Code::forbidden, {belongings_phrases, "not_empty"}, sentence(name));
    }
    const ItemAmount price = TRY(total_price(catalog, shop.currency, *each, goods.quantity));
    const Reason why{Cause::sell, character.name, shop.id};
    const Proposal proposal{Proposal::Kind::sell, character.id,   shop.script, goods.item.text(),
                            goods.quantity,       shop.id.text(), keeper->id};
    const auto change = [&]() -> Result<> {
        Character& seller = *world.entities.find<Character>(proposal.character);
        const Stack sold =
            TRY(move_item(world, {seller.id}, {seller.id, sold_lately}, goods.id, goods.quantity, seller.id, why));
        keep_sale(world, seller, {sold.id, shop.id, shop.currency, *each});
        show_panel(world, seller.id, Panel::shop, proposal.npc);
        return price.quantity > 0 ? exchange_items(world, seller, {.give = {{price}}}, why) : Result<>{};
    };
    return with_consent(world, proposal, change,
                        done(world, {economy_phrases, "shop_sold"}, describe_stack(catalog, goods),
                             describe_money(catalog, price.item, price.quantity)));
}

Outcome perform(World& world, Character& character, const action::BuyBack& buy_back) {
    const Catalog& catalog = *world.catalog;
    const Npc* keeper = TRY(keeper_at_hand(world, character, buy_back.target));
    const Shop& shop = *catalog.economy->shop_of(keeper->mobile);
    const auto sale = std::ranges::find(*character.sales, buy_back.stack, &Sale::stack);
    if (sale == character.sales->end() || sale->shop != shop.id || sale->currency != shop.currency) {
        return refuse(catalog, Code::not_found, {economy_phrases, "shop_not_sold_here"});
    }
    const Stack goods = TRY(find_portion(world, stored_in(character, sold_lately), sale->stack, std::nullopt)).sample;
    const ItemAmount price = TRY(total_price(catalog, shop.currency, sale->price, goods.quantity));
    const Reason why{Cause::buy, character.name, shop.id};
    const Proposal proposal{Proposal::Kind::buy_back, character.id,   shop.script, goods.item.text(),
                            goods.quantity,           shop.id.text(), keeper->id};
    const auto change = [&]() -> Result<> {
        Character& buyer = *world.entities.find<Character>(proposal.character);
        TRY(pay(world, buyer, price, why));
        TRY(move_item(world, {buyer.id, sold_lately}, {buyer.id}, goods.id, std::nullopt, buyer.id, why));
        std::erase_if(buyer.sales.edit(), [&](const Sale& one) { return one.stack == goods.id; });
        show_panel(world, buyer.id, Panel::shop, proposal.npc);
        return {};
    };
    return with_consent(world, proposal, change,
                        done(world, {economy_phrases, "shop_bought"}, describe_stack(catalog, goods),
                             describe_money(catalog, price.item, price.quantity)));
}

} // namespace wildkeep::sim
