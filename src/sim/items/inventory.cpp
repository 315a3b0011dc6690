#include "sim/items/inventory.hpp"

#include "sim/items/belongings.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>
#include <numeric>

namespace wildkeep::sim {

namespace {

/// Before `quantity` leaves a stack in a container: that is first the taker's own, then loot, then the oldest deposits.
void release_deposits(Stack& stack, std::int32_t quantity, EntityId taker) {
    const auto take = [&](Deposit& deposit) {
        const std::int32_t part = std::min(quantity, deposit.quantity);
        deposit.quantity -= part;
        quantity -= part;
    };
    Deposit loot{.quantity =
                     std::accumulate(stack.deposits.begin(), stack.deposits.end(), stack.quantity,
                                     [](std::int32_t left, const Deposit& one) { return left - one.quantity; })};
    if (const auto own = std::ranges::find(stack.deposits, taker, &Deposit::by); own != stack.deposits.end()) {
        take(*own);
    }
    loot.quantity = std::max(loot.quantity, 0);
    take(loot);
    std::ranges::for_each(stack.deposits, take);
    std::erase_if(stack.deposits, [](const Deposit& deposit) { return deposit.quantity == 0; });
}

void add_deposit(Stack& stack, std::int32_t quantity, EntityId by) {
    const auto own = std::ranges::find(stack.deposits, by, &Deposit::by);
    (own != stack.deposits.end() ? *own : stack.deposits.emplace_back(by)).quantity += quantity;
}

Result<> deposit_in_container(World& world, GroundDrop& container, StackInTransit loose, EntityId by) {
    Stack& chest = container.stack;
    if (container_rules(*world.catalog, loose.stack) != nullptr) {
        return refuse(*world.catalog, Code::forbidden, "no_nesting");
    }
    std::vector<std::int32_t> before(chest.contents.size());
    std::ranges::transform(chest.contents, before.begin(), &Stack::quantity);
    count_belongings(world, container, -1);
    stow_in(world, chest.contents, inside(container), std::move(loose));
    before.resize(chest.contents.size());
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (Stack& held = chest.contents[i]; held.quantity > before[i]) {
            add_deposit(held, held.quantity - before[i], by);
        }
    }
    count_belongings(world, container, +1);
    contents_changed(world, container);
    return std::as_const(world).entities.find(by) != nullptr ? check_lost_and_found_has_room(world, by, 0) : Result<>{};
}

/// A storage has a limit only for scripts.
Result<> check_room_in(const World& world, const Inventory& to, const Stack& stack, EntityId by) {
    const Catalog& catalog = *world.catalog;
    if (const auto* container = world.entities.find<GroundDrop>(to.entity)) {
        const Stack& chest = container->stack;
        if (container_rules(catalog, stack) == nullptr &&
            room_in(catalog, chest.contents, container_rules(catalog, chest)->capacity, stack) < stack.quantity) {
            return refuse(catalog, Code::pack_full, "container_full", sentence(std::string{item_name(catalog, chest)}),
                          describe_stack(catalog, stack));
        }
    } else if (const Character& character = *world.entities.find<Character>(to.entity);
               to.storage.empty() && room_for(world, character, stack) < stack.quantity) {
        const std::string what = describe_stack(catalog, stack);
        return by == character.id
                   ? refuse(catalog, Code::pack_full, "pack_full", what)
                   : refuse(catalog, Code::pack_full, {scenery_phrases, "their_pack_full"}, character.name, what);
    }
    return {};
}

} // namespace

Result<StackInTransit> withdraw(World& world, const Inventory& from, ItemId id, std::optional<std::int32_t> quantity,
                                EntityId by, Reason why) {
    auto* container = world.entities.find<GroundDrop>(from.entity);
    auto* character = world.entities.find<Character>(from.entity);
    std::vector<Stack>& stacks = container != nullptr   ? container->stack.contents
                                 : from.storage.empty() ? character->pack
                                                        : edit_storage(*character, from.storage);
    const Portion portion = TRY(find_portion(world, stacks, id, quantity));
    if (container != nullptr) {
        count_belongings(world, *container, -1);
        release_deposits(stacks[portion.index], portion.sample.quantity, by);
        StackInTransit taken = take_portion(world, stacks, inside(*container), portion, std::move(why));
        count_belongings(world, *container, +1);
        contents_changed(world, *container);
        return taken;
    }
    const Holder holder = from.storage.empty() ? pack_of(*character) : storage_of(character->id, character->place);
    StackInTransit taken = take_portion(world, stacks, holder, portion, std::move(why));
    from.storage.empty() ? pack_changed(world, *character) : storage_changed(world, *character, from.storage);
    return taken;
}

Result<> deposit(World& world, const Inventory& to, StackInTransit loose, EntityId by) {
    TRY(check_room_in(world, to, loose.stack, by));
    return put_in(world, to, std::move(loose), by);
}

Result<> put_in(World& world, const Inventory& to, StackInTransit loose, EntityId by) {
    if (auto* container = world.entities.find<GroundDrop>(to.entity)) {
        return deposit_in_container(world, *container, std::move(loose), by);
    }
    Character& character = *world.entities.find<Character>(to.entity);
    if (to.storage.empty()) {
        stow(world, character, std::move(loose));
        return {};
    }
    std::vector<Stack>& stacks = edit_storage(character, to.storage);
    const Holder holder = storage_of(character.id, character.place);
    if (to.storage == lost_and_found || to.storage == sold_lately) {
        stacks.push_back(settle(world, std::move(loose), holder)); // It may be dormant, or have a price of its own.
    } else {
        stow_in(world, stacks, holder, std::move(loose));
    }
    storage_changed(world, character, to.storage);
    return {};
}

Result<Stack> move_item(World& world, const Inventory& from, const Inventory& to, ItemId id,
                        std::optional<std::int32_t> quantity, EntityId by, Reason why) {
    return atomically(world, [&]() -> Result<Stack> {
        StackInTransit loose = TRY(withdraw(world, from, id, quantity, by, std::move(why)));
        Stack moved = loose.stack;
        TRY(deposit(world, to, std::move(loose), by));
        return Result<Stack>{std::move(moved)};
    });
}

std::vector<Stack>& edit_storage(Character& character, std::string_view storage) {
    const auto found = std::ranges::find(character.storages, storage, &Storage::name);
    return (found != character.storages.end() ? *found : character.storages.emplace_back(std::string{storage})).stacks;
}

void storage_changed(World& world, Character& character, std::string_view storage) {
    world.events.emplace_back(event::StorageChanged{character.id, std::string{storage}});
    std::erase_if(character.storages, [](const Storage& one) { return one.stacks.empty(); });
    world.save(character);
}

void contents_changed(World& world, const GroundDrop& container) {
    world.save(container);
    world.events.emplace_back(event::ContentsChanged{container.id});
}

} // namespace wildkeep::sim
