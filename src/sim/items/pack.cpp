#include "sim/items/pack.hpp"

#include "sim/actors/condition.hpp"
#include "wildkeep/catalog/modifiers.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/world/record_json.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

std::int32_t stack_limit(const Catalog& catalog, ContentId item) {
    return catalog.items.find(item)->stackable ? max_quantity : 1;
}

bool can_merge(const Stack& left, const Stack& right) {
    return left.item == right.item && is_plain(left) && is_plain(right);
}

LedgerEntry::Side side_of(ItemId stack, const Holder& holder, std::int32_t after) {
    return {stack, holder.kind, holder.id, after};
}

/// Enters that `quantity` of a loose stack has gone to `to`. What is not yet placed still counts as at its source.
void enter_move(World& world, const StackInTransit& loose, std::int32_t quantity, const LedgerEntry::Side& to,
                const Place& place, std::string remains = {}) {
    LedgerEntry entry{.tick = world.now(),
                      .item = loose.stack.item,
                      .quantity = quantity,
                      .from = loose.from,
                      .to = to,
                      .place = place,
                      .why = loose.why,
                      .remains = std::move(remains)};
    entry.from.after += entry.from.exists() ? loose.stack.quantity - quantity : 0;
    world.events.emplace_back(std::move(entry));
}

/// What a reissue needs beyond the template and quantity. Its contents have entries of their own.
std::string remains_of(const Stack& stack) {
    return stack.properties.empty() ? "" : to_json(Stack{.properties = stack.properties});
}

} // namespace

StackInTransit make_stack(World& world, const ItemAmount& amount, Reason why, const ItemProperties& properties) {
    WILDKEEP_ASSERT(amount.quantity > 0 && !world.saving_paused);
    return {.stack = {world.new_id<ItemId>(), amount.item, amount.quantity, properties}, .why = std::move(why)};
}

StackInTransit remake_stack(World& world, Stack lost, Reason why) {
    WILDKEEP_ASSERT(lost.quantity > 0 && lost.contents.empty() && !world.saving_paused);
    const ItemId old = std::exchange(lost.id, world.new_id<ItemId>());
    return {.stack = std::move(lost), .from = {.stack = old}, .why = std::move(why)};
}

std::vector<StackInTransit> roll_stacks(World& world, const Loot& loot, const Reason& why, const LootContext& context) {
    std::vector<StackInTransit> stacks;
    for (const RolledItem& rolled : roll_items(*world.catalog, loot, world.random.loot, context)) {
        stacks.push_back(make_stack(world, rolled.amount, why, rolled.properties));
    }
    return stacks;
}

StackInTransit take_whole(Stack stack, const Holder& holder, Reason why) {
    const LedgerEntry::Side from = side_of(stack.id, holder, 0);
    return {std::move(stack), from, holder.place, std::move(why)};
}

StackInTransit take_part(World& world, Stack& stack, const Holder& holder, std::int32_t quantity, Reason why) {
    WILDKEEP_ASSERT(quantity > 0 && quantity < stack.quantity);
    stack.quantity -= quantity;
    return {{.id = world.new_id<ItemId>(),
             .item = stack.item,
             .quantity = quantity,
             .properties = stack.properties,
             .dormant = stack.dormant},
            side_of(stack.id, holder, stack.quantity),
            holder.place,
            std::move(why)};
}

StackInTransit take_part(World& world, StackInTransit& loose, std::int32_t quantity) {
    StackInTransit part = take_part(world, loose.stack, {.place = loose.place}, quantity, loose.why);
    part.from = loose.from;
    part.from.after += part.from.exists() ? loose.stack.quantity : 0;
    return part;
}

Stack settle(World& world, StackInTransit loose, const Holder& holder) {
    const Stack& stack = loose.stack;
    enter_move(world, loose, stack.quantity, side_of(stack.id, holder, stack.quantity), holder.place);
    return std::move(loose.stack);
}

void end_stack(World& world, const StackInTransit& loose) {
    WILDKEEP_ASSERT(!world.saving_paused);
    for (const Stack& held : loose.stack.contents) {
        end_stack(world, take_whole(held, inside(loose.stack, loose.place), loose.why));
    }
    enter_move(world, loose, loose.stack.quantity, {}, loose.place, remains_of(loose.stack));
}

void rename_stack(World& world, Stack& stack, const Holder& holder, ContentId item) {
    // It ends as one template and is made as the other, so that the balances of both stay true.
    const ContentId old = stack.item;
    enter_move(world, take_whole(stack, holder, {.cause = Cause::renamed, .source = item}), stack.quantity, {},
               holder.place);
    stack.item = item;
    stack = settle(
        world, {.stack = stack, .from = {.stack = stack.id}, .why = {.cause = Cause::renamed, .source = old}}, holder);
}

const Stack* first_to_spend(const std::vector<Stack>& stacks, ContentId item) {
    const Stack* chosen = nullptr;
    for (const Stack& held : stacks) {
        if (held.item == item && is_plain(held) && (chosen == nullptr || chosen->worn)) {
            chosen = &held;
        }
    }
    return chosen;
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

StackInTransit take_portion(World& world, std::vector<Stack>& stacks, const Holder& holder, const Portion& portion,
                            Reason why) {
    Stack& held = stacks.at(portion.index);
    if (portion.sample.quantity < held.quantity) {
        return take_part(world, held, holder, portion.sample.quantity, std::move(why));
    }
    StackInTransit whole = take_whole(std::move(held), holder, std::move(why));
    whole.stack.worn = false;
    whole.stack.deposits.clear();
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

void stow_in(World& world, std::vector<Stack>& stacks, const Holder& holder, StackInTransit loose,
             std::optional<std::int32_t> most_in_a_stack) {
    Stack& stack = loose.stack;
    const std::int32_t limit = most_in_a_stack.value_or(stack_limit(*world.catalog, stack.item));
    for (Stack& held : stacks) {
        const std::int32_t merged = can_merge(held, stack) ? std::clamp(limit - held.quantity, 0, stack.quantity) : 0;
        if (merged > 0) {
            held.quantity += merged;
            enter_move(world, loose, merged, side_of(held.id, holder, held.quantity), holder.place);
            stack.quantity -= merged;
        }
    }
    while (stack.quantity > limit) {
        stacks.push_back(settle(world, take_part(world, loose, limit), holder));
    }
    if (stack.quantity > 0) {
        stacks.push_back(settle(world, std::move(loose), holder));
    }
}

std::int32_t room_for(const World& world, const Character& character, const Stack& stack) {
    return room_in(*world.catalog, character.pack, world.catalog->rules.player.pack_size, stack);
}

void stow(World& world, Character& character, StackInTransit loose) {
    stow_in(world, character.pack, pack_of(character), std::move(loose));
    pack_changed(world, character);
}

void pack_changed(World& world, Character& character) {
    // A character that is still being made has no health yet; fitting it gives it all.
    if (world.players.contains(character.account)) {
        follow_stats(world, character);
    }
    world.entities.note(character, Change::pack);
    world.save(character);
}

} // namespace wildkeep::sim
