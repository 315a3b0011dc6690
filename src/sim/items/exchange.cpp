// Taking some items from a pack and giving others, all or nothing.

#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/sim/transaction.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Never a container that holds things, which would end with it.
Result<> spend_stack(World& world, const Character& owner, ItemId id, std::int32_t quantity, const Reason& why) {
    const StackInTransit loose = TRY(withdraw(world, {owner.id}, id, quantity, owner.id, why));
    if (!loose.stack.contents.empty()) {
        return refuse(*world.catalog, Code::forbidden, {belongings_phrases, "not_empty"},
                      sentence(std::string{item_name(*world.catalog, loose.stack)}));
    }
    end_stack(world, loose);
    return {};
}

/// Ends the amount from the plain stacks of the pack, and from one that is worn last.
Result<> take_amount(World& world, const Character& owner, const ItemAmount& amount, const Reason& why) {
    for (std::int32_t missing = amount.quantity; missing > 0;) {
        const Stack* chosen = first_to_spend(owner.pack, amount.item);
        if (chosen == nullptr) {
            return refuse(*world.catalog, Code::not_found, "carries_none", describe_amount(*world.catalog, amount));
        }
        const std::int32_t part = std::min(missing, chosen->quantity);
        missing -= part;
        TRY(spend_stack(world, owner, chosen->id, part, why));
    }
    return {};
}

Result<> check_amount(const World& world, const ItemAmount& amount) {
    if (world.catalog->items.find(amount.item) == nullptr) {
        return fail(Code::bad_request, "There is no item \"{}\".", amount.item);
    }
    if (amount.quantity < 1 || amount.quantity > max_quantity) {
        return fail(Code::bad_request, "A quantity is from 1 to {}, not {}.", max_quantity, amount.quantity);
    }
    return {};
}

Result<> make_exchange(World& world, const Character& owner, const script_api::Exchange& exchange, const Reason& why) {
    Result<> so_far;
    for (const auto& [id, quantity] : exchange.spend) {
        so_far = so_far ? spend_stack(world, owner, id, quantity, why) : so_far;
    }
    for (const ItemAmount& amount : exchange.take) {
        so_far = so_far ? check_amount(world, amount) : so_far;
        so_far = so_far ? take_amount(world, owner, amount, why) : so_far;
    }
    for (const Gift& gift : exchange.give) {
        so_far = so_far ? check_amount(world, gift.amount) : so_far;
        so_far = so_far ? deposit(world, {owner.id}, make_stack(world, gift.amount, why, gift.properties), owner.id)
                        : so_far;
    }
    return so_far;
}

} // namespace

Result<> exchange_items(World& world, Character& owner, const script_api::Exchange& exchange, const Reason& why) {
    TRY(check_can_save(world));
    return atomically(world, [&] { return make_exchange(world, owner, exchange, why); });
}

} // namespace wildkeep::sim

namespace wildkeep {

Result<> script_api::exchange(World& world, EntityId character, const Exchange& exchange) {
    auto* owner = world.entities.find<Character>(character);
    if (owner == nullptr) {
        return sim::no_such("player", character);
    }
    return sim::exchange_items(world, *owner, exchange, {Cause::script, owner->name, exchange.script});
}

} // namespace wildkeep
