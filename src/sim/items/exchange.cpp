// Taking some items from a pack and giving others, all or nothing: it is worked out on a copy of the pack, and only
// then made real.
#include "sim/items/pack.hpp"
#include "wildkeep/sim/deeds.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Moves the amount from the plain stacks of `pack` to `ended`.
Result<> take_amount(const World& world, std::vector<Stack>& pack, const ItemAmount& amount,
                     std::vector<Stack>& ended) {
    std::int32_t missing = amount.quantity;
    for (Stack& held : pack) {
        if (held.item == amount.item && held.particulars.empty() && held.contents.empty()) {
            const std::int32_t taken = std::min(missing, held.quantity);
            held.quantity -= taken;
            missing -= taken;
        }
    }
    if (missing > 0) {
        return refuse(*world.catalog, Code::not_found, "carries_none", describe_amount(*world.catalog, amount));
    }
    std::erase_if(pack, [](const Stack& held) { return held.quantity == 0; });
    ended.push_back({.item = amount.item, .quantity = amount.quantity});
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

/// Makes the exchange in `pack`. It uses up ids, which does no harm, but makes and ends nothing.
Result<> rehearse(World& world, std::vector<Stack>& pack, const deeds::Exchange& exchange, std::vector<Stack>& ended) {
    for (const auto& [id, quantity] : exchange.spend) {
        const Result<Portion> portion = find_portion(world, pack, id, quantity);
        if (!portion) {
            return std::unexpected{portion.error()};
        }
        ended.push_back(take_portion(world, pack, *portion));
    }
    for (const ItemAmount& amount : exchange.take) {
        const Result<> valid = check_amount(world, amount);
        if (Result<> taken = valid ? take_amount(world, pack, amount, ended) : valid; !taken) {
            return taken;
        }
    }
    for (const deeds::Gift& gift : exchange.give) {
        if (Result<> valid = check_amount(world, gift.amount); !valid) {
            return valid;
        }
        const Stack stack{world.new_id<ItemId>(), gift.amount.item, gift.amount.quantity, gift.particulars};
        if (room_in(*world.catalog, pack, world.catalog->rules.player.pack_size, stack) < stack.quantity) {
            return refuse(*world.catalog, Code::pack_full, "pack_full", describe_stack(*world.catalog, stack));
        }
        stow_in(world, pack, stack);
    }
    return {};
}

} // namespace

} // namespace wildkeep::sim

namespace wildkeep {

Result<> deeds::exchange(World& world, EntityId character, const Exchange& exchange) {
    auto* owner = world.entities.find<Character>(character);
    if (owner == nullptr) {
        return sim::no_such("player", character);
    }
    if (world.saving_paused) {
        return sim::cannot_save(world);
    }
    std::vector<Stack> pack = owner->pack;
    std::vector<Stack> ended;
    if (Result<> possible = sim::rehearse(world, pack, exchange, ended); !possible) {
        return possible;
    }
    for (const Stack& stack : ended) {
        sim::end_stack(world, stack);
    }
    for (const Gift& gift : exchange.give) {
        static_cast<void>(sim::make_stack(world, gift.amount)); // The copy holds it already.
    }
    owner->pack = std::move(pack);
    sim::pack_changed(world, *owner);
    return {};
}

} // namespace wildkeep
