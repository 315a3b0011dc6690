#include "sim/items/pack.hpp"

#include "wildkeep/catalog/loot_rolls.hpp"
#include "wildkeep/core/assert.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

std::int32_t stack_limit(const Catalog& catalog, ContentId item) {
    return catalog.items.find(item)->stackable ? max_quantity : 1;
}

bool can_merge(const Stack& left, const Stack& right) {
    const auto is_plain = [](const Stack& stack) { return stack.particulars.empty() && stack.contents.empty(); };
    return left.item == right.item && is_plain(left) && is_plain(right);
}

} // namespace

Stack make_stack(World& world, const ItemAmount& amount, const Particulars& particulars) {
    WILDKEEP_ASSERT(amount.quantity > 0 && !world.saving_paused);
    world.events.emplace_back(event::Supply{amount.item, amount.quantity});
    return {world.new_id<ItemId>(), amount.item, amount.quantity, particulars};
}

std::vector<Stack> roll_stacks(World& world, const Loot& loot) {
    std::vector<Stack> stacks;
    for (const ItemAmount& amount : roll_loot(*world.catalog, loot, world.clockwork.loot)) {
        stacks.push_back(make_stack(world, amount));
    }
    return stacks;
}

void end_stack(World& world, const Stack& stack) {
    WILDKEEP_ASSERT(!world.saving_paused);
    world.events.emplace_back(event::Supply{stack.item, -std::int64_t{stack.quantity}});
    for (const Stack& held : stack.contents) {
        end_stack(world, held);
    }
}

Stack split_stack(World& world, Stack& stack, std::int32_t quantity) {
    WILDKEEP_ASSERT(quantity > 0 && quantity < stack.quantity);
    stack.quantity -= quantity;
    return {world.new_id<ItemId>(), stack.item, quantity, stack.particulars};
}

Result<Portion> find_portion(const World& world, const std::vector<Stack>& stacks, ItemId id,
                             std::optional<std::int32_t> quantity) {
    const auto held = std::ranges::find(stacks, id, &Stack::id);
    if (held == stacks.end() || world.catalog->items.find(held->item) == nullptr) {
        return refuse(*world.catalog, Code::not_found, "no_such_stack", std::to_underlying(id));
    }
    Portion portion{static_cast<std::size_t>(held - stacks.begin()), *held};
    portion.sample.quantity = quantity.value_or(held->quantity);
    if (portion.sample.quantity < 1 || portion.sample.quantity > held->quantity) {
        return refuse(*world.catalog, Code::bad_request, "bad_quantity", held->quantity, portion.sample.quantity);
    }
    return portion;
}

Stack take_portion(World& world, std::vector<Stack>& stacks, const Portion& portion) {
    Stack& held = stacks.at(portion.index);
    if (portion.sample.quantity < held.quantity) {
        return split_stack(world, held, portion.sample.quantity);
    }
    Stack whole = std::move(held);
    stacks.erase(stacks.begin() + static_cast<std::ptrdiff_t>(portion.index));
    return whole;
}

std::int32_t room_in(const Catalog& catalog, const std::vector<Stack>& stacks, std::int32_t capacity,
                     const Stack& stack) {
    const std::vector<const Stack*> present = usable(catalog, stacks);
    const std::int64_t limit = stack_limit(catalog, stack.item);
    std::int64_t room = std::max<std::int64_t>(0, capacity - std::ssize(present)) * limit;
    for (const Stack* held : present) {
        room += can_merge(*held, stack) ? std::max<std::int64_t>(0, limit - held->quantity) : 0;
    }
    return static_cast<std::int32_t>(std::min<std::int64_t>(room, stack.quantity));
}

void stow_in(World& world, std::vector<Stack>& stacks, Stack stack) {
    const std::int32_t limit = stack_limit(*world.catalog, stack.item);
    for (Stack& held : stacks) {
        if (can_merge(held, stack)) {
            const std::int32_t merged = std::clamp(limit - held.quantity, 0, stack.quantity);
            held.quantity += merged;
            stack.quantity -= merged;
        }
    }
    while (stack.quantity > limit) {
        stacks.push_back(split_stack(world, stack, limit));
    }
    if (stack.quantity > 0) {
        stacks.push_back(std::move(stack));
    }
}

std::int32_t room_for(const World& world, const Character& character, const Stack& stack) {
    return room_in(*world.catalog, character.pack, world.catalog->rules.player.pack_size, stack);
}

void stow(World& world, Character& character, Stack stack) {
    stow_in(world, character.pack, std::move(stack));
    pack_changed(world, character);
}

void pack_changed(World& world, const Character& character) {
    world.entities.note(character, Change::pack);
    world.save(character);
}

} // namespace wildkeep::sim
