#include "sim/items/pack.hpp"

#include "wildkeep/core/assert.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

std::int32_t stack_limit(const World& world, ContentId item) {
    return world.catalog->items.find(item)->stackable ? max_quantity : 1;
}

} // namespace

Stack make_stack(World& world, const ItemAmount& amount) {
    WILDKEEP_ASSERT(amount.quantity > 0 && !world.saving_paused);
    world.events.emplace_back(event::Supply{amount.item, amount.quantity});
    return {world.new_id<ItemId>(), amount.item, amount.quantity};
}

void end_stack(World& world, const Stack& stack) {
    WILDKEEP_ASSERT(!world.saving_paused);
    world.events.emplace_back(event::Supply{stack.item, -std::int64_t{stack.quantity}});
}

Stack split_stack(World& world, Stack& stack, std::int32_t quantity) {
    WILDKEEP_ASSERT(quantity > 0 && quantity < stack.quantity);
    stack.quantity -= quantity;
    return {world.new_id<ItemId>(), stack.item, quantity};
}

std::int32_t room_for(const World& world, const Character& character, const ItemAmount& amount) {
    const std::vector<Stack> pack = usable_pack(world, character);
    const std::int64_t limit = stack_limit(world, amount.item);
    std::int64_t room = std::max<std::int64_t>(0, world.catalog->rules.player.pack_size - std::ssize(pack)) * limit;
    for (const Stack& stack : pack) {
        if (stack.item == amount.item) {
            room += std::max<std::int64_t>(0, limit - stack.quantity);
        }
    }
    return static_cast<std::int32_t>(std::min<std::int64_t>(room, amount.quantity));
}

void stow(World& world, Character& character, Stack stack) {
    const std::int32_t limit = stack_limit(world, stack.item);
    for (Stack& held : character.pack) {
        if (held.item == stack.item) {
            const std::int32_t merged = std::clamp(limit - held.quantity, 0, stack.quantity);
            held.quantity += merged;
            stack.quantity -= merged;
        }
    }
    while (stack.quantity > limit) {
        character.pack.push_back(split_stack(world, stack, limit));
    }
    if (stack.quantity > 0) {
        character.pack.push_back(stack);
    }
    pack_changed(world, character);
}

void pack_changed(World& world, const Character& character) {
    world.entities.note(character, Change::pack);
    world.save(character);
}

} // namespace wildkeep::sim
