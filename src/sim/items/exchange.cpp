#include "sim/items/exchange.hpp"

#include "sim/items/pack.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// Ends the amount from the plain stacks of `pack`.
Result<> take_amount(World& world, std::vector<Stack>& pack, const Holder& holder, const ItemAmount& amount,
                     const Why& why) {
    const auto can_pay = [&](const Stack& held) { return held.item == amount.item && is_plain(held); };
    for (std::int32_t missing = amount.quantity; missing > 0;) {
        const auto held = std::ranges::find_if(pack, can_pay);
        if (held == pack.end()) {
            return refuse(*world.catalog, Code::not_found, "carries_none", describe_amount(*world.catalog, amount));
        }
        const Portion portion{static_cast<std::size_t>(held - pack.begin()),
                              {.quantity = std::min(missing, held->quantity)}};
        missing -= portion.sample.quantity;
        end_stack(world, take_portion(world, pack, holder, portion, why));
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

/// Makes the exchange in a copy of a pack. If it fails it has used up some ids, which does no harm.
Result<> rehearse(World& world, std::vector<Stack>& pack, const Holder& holder, const deeds::Exchange& exchange,
                  const Why& why) {
    for (const auto& [id, quantity] : exchange.spend) {
        const Result<Portion> portion = find_portion(world, pack, id, quantity);
        if (!portion) {
            return std::unexpected{portion.error()};
        }
        end_stack(world, take_portion(world, pack, holder, *portion, why));
    }
    for (const ItemAmount& amount : exchange.take) {
        const Result<> valid = check_amount(world, amount);
        if (Result<> taken = valid ? take_amount(world, pack, holder, amount, why) : valid; !taken) {
            return taken;
        }
    }
    for (const deeds::Gift& gift : exchange.give) {
        if (Result<> valid = check_amount(world, gift.amount); !valid) {
            return valid;
        }
        Loose made = make_stack(world, gift.amount, why, gift.particulars);
        const Stack& stack = made.stack;
        if (room_in(*world.catalog, pack, world.catalog->rules.player.pack_size, stack) < stack.quantity) {
            return refuse(*world.catalog, Code::pack_full, "pack_full", describe_stack(*world.catalog, stack));
        }
        stow_in(world, pack, holder, std::move(made));
    }
    return {};
}

} // namespace

Result<> exchange_items(World& world, Character& owner, const deeds::Exchange& exchange, const Why& why) {
    if (world.saving_paused) {
        return cannot_save(world);
    }
    std::vector<Stack> pack = owner.pack;
    const std::ptrdiff_t events_before = std::ssize(world.events);
    if (Result<> possible = rehearse(world, pack, pack_of(owner), exchange, why); !possible) {
        // None of it happened, so the ledger must not hear of it.
        world.events.erase(world.events.begin() + events_before, world.events.end());
        return possible;
    }
    owner.pack = std::move(pack);
    pack_changed(world, owner);
    return {};
}

} // namespace wildkeep::sim

namespace wildkeep {

Result<> deeds::exchange(World& world, EntityId character, const Exchange& exchange) {
    auto* owner = world.entities.find<Character>(character);
    if (owner == nullptr) {
        return sim::no_such("player", character);
    }
    return sim::exchange_items(world, *owner, exchange, {Cause::script, owner->name, exchange.script});
}

} // namespace wildkeep
