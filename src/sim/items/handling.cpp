#include "sim/items/handling.hpp"

#include "sim/item_spawns/item_spawns.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/pack.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

Result<> check_may_take(const World& world, const Character& character, const GroundDrop& drop, bool by_staff) {
    const ItemTemplate& item = *world.catalog->items.find(drop.stack.item);
    if (Result<> near = check_reach(world, character.place, drop.place, item.name); !near) {
        return near;
    }
    if (drop.owner != EntityId::none && drop.owner != character.id && world.now() < drop.free_at) {
        const auto wait = std::chrono::ceil<std::chrono::seconds>(drop.free_at - world.now());
        return fail(Code::forbidden, "That is someone else's loot for another {} s.", wait.count());
    }
    if (!item.movable && !by_staff) {
        return fail(Code::forbidden, "{} cannot be picked up.", sentence(item.name));
    }
    return {};
}

Result<EntityId> choose_drop(const World& world, const Character& character, const action::Pickup& pickup,
                             bool by_staff) {
    if (pickup.target) {
        const auto* drop = world.entities.find<GroundDrop>(*pickup.target);
        if (drop == nullptr || drop->place.space != character.place.space || !may_see(world, character, *drop)) {
            return fail(Code::not_found, "That is not there to pick up.");
        }
        const Result<> allowed = check_may_take(world, character, *drop, by_staff);
        return allowed ? Result<EntityId>{drop->id} : std::unexpected{allowed.error()};
    }
    Failure refusal{Code::not_found, "There is nothing to pick up within reach."};
    for (const Body* body : world.entities.near(character.place, reach)) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        if (drop == nullptr || !may_see(world, character, *drop)) {
            continue;
        }
        const Result<> allowed = check_may_take(world, character, *drop, by_staff);
        if (allowed) {
            return drop->id;
        }
        if (allowed.error().code == Code::forbidden && refusal.code == Code::not_found) {
            refusal = allowed.error();
        }
    }
    return std::unexpected{refusal};
}

/// Takes `quantity` from a drop, leaving the rest.
Stack take_from(World& world, Character& character, GroundDrop& drop, std::int32_t quantity) {
    if (drop.spawn) {
        return take_spawned(world, character, drop);
    }
    if (quantity < drop.stack.quantity) {
        world.entities.note(drop, Change::quantity);
        world.save(drop);
        return split_stack(world, drop.stack, quantity);
    }
    const Stack stack = drop.stack;
    lift(world, drop);
    return stack;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Pickup& pickup, bool by_staff) {
    if (world.saving_paused) {
        return cannot_save();
    }
    const Result<EntityId> chosen = choose_drop(world, character, pickup, by_staff);
    if (!chosen) {
        return std::unexpected{chosen.error()};
    }
    GroundDrop& drop = *world.entities.find<GroundDrop>(*chosen);
    const ItemAmount pile{drop.stack.item, drop.stack.quantity};
    const ItemAmount taken{pile.item, room_for(world, character, pile)};
    // A spawn is either there or taken, so its pile goes whole or not at all.
    if (taken.quantity == 0 || (drop.spawn && taken != pile)) {
        return fail(Code::pack_full, "Your pack has no room for {}.", describe_amount(*world.catalog, pile));
    }
    stow(world, character, take_from(world, character, drop, taken.quantity));
    return Done{.text = fmt::format("You pick up {}.", describe_amount(*world.catalog, taken)), .taken = taken};
}

Outcome perform(World& world, Character& character, const action::Drop& drop) {
    if (world.saving_paused) {
        return cannot_save();
    }
    const auto held = std::ranges::find(character.pack, drop.stack, &Stack::id);
    if (held == character.pack.end() || world.catalog->items.find(held->item) == nullptr) {
        return fail(Code::not_found, "Your pack has no item with the id {}.", std::to_underlying(drop.stack));
    }
    const std::int32_t quantity = drop.quantity.value_or(held->quantity);
    if (quantity < 1 || quantity > held->quantity) {
        return fail(Code::bad_request, "You can drop from 1 to {} of that, not {}.", held->quantity, quantity);
    }

    Stack stack = *held;
    if (quantity < held->quantity) {
        stack = split_stack(world, *held, quantity);
    } else {
        character.pack.erase(held);
    }
    pack_changed(world, character);
    const GroundDrop& laid = lay_down(world, plain_drop(world, stack, character.place));
    return Done{.text = fmt::format("You drop {}.", describe_amount(*world.catalog, {stack.item, quantity})),
                .entity = laid.id};
}

Outcome obey(World& world, const order::Give& give) {
    auto* character = world.entities.find<Character>(give.target);
    if (character == nullptr) {
        return no_such("player", give.target);
    }
    if (world.catalog->items.find(give.amount.item) == nullptr) {
        return fail(Code::not_found, "There is no item \"{}\".", give.amount.item);
    }
    if (world.saving_paused) {
        return cannot_save();
    }
    const std::string what = describe_amount(*world.catalog, give.amount);
    if (room_for(world, *character, give.amount) < give.amount.quantity) {
        return fail(Code::pack_full, "The pack of {} has no room for {}.", character->name, what);
    }
    stow(world, *character, make_stack(world, give.amount));
    return done("Gave {} to {}.", what, character->name);
}

} // namespace wildkeep::sim
