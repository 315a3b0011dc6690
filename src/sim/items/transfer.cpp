// Scripts moving items between any holders, and putting new ones on the ground.
#include "sim/actors/actors.hpp"
#include "sim/items/belongings.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/inventory.hpp"
#include "sim/rules.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/storages.hpp"

namespace wildkeep::script_api {

namespace {

constexpr std::size_t storage_size = 1000;
constexpr std::ptrdiff_t most_storages = 16;

/// Whose it is once it lies in a container, so that it goes back to them if that ends.
EntityId owner_of(const World& world, const ItemHolder& from, const Stack& stack) {
    if (world.entities.find<Character>(from.entity) != nullptr) {
        return from.entity;
    }
    return stack.deposits.empty() ? EntityId::none : stack.deposits.front().by;
}

Result<> move_stack(World& world, const ItemMove& move, ItemId id, std::optional<std::int32_t> quantity,
                    const Reason& why) {
    const sim::Portion portion = TRY(sim::find_portion(world, *stacks_in(world, move.from), id, quantity));
    const EntityId owner = owner_of(world, move.from, portion.sample);
    sim::StackInTransit loose =
        TRY(sim::withdraw(world, {move.from.entity, move.from.storage}, id, quantity, move.to.entity, why));
    return sim::put_in(world, {move.to.entity, move.to.storage}, std::move(loose), owner);
}

Result<> make_move(World& world, const ItemMove& move, const Reason& why) {
    if (!move.item) {
        return move_stack(world, move, move.stack, move.quantity, why);
    }
    const ItemAmount amount{move.item, move.quantity.value_or(1)};
    for (std::int32_t missing = amount.quantity; missing > 0;) {
        const Stack* chosen = sim::first_to_spend(*stacks_in(world, move.from), move.item);
        if (chosen == nullptr) {
            return fail(Code::not_found, "{} does not have {}.",
                        opening_name(world, *std::as_const(world).entities.find(move.from.entity)),
                        describe_amount(*world.catalog, amount));
        }
        const std::int32_t part = std::min(missing, chosen->quantity);
        missing -= part;
        TRY(move_stack(world, move, chosen->id, part, why));
    }
    return {};
}

std::size_t stacks_counted(const World& world, const ItemHolder& holder) {
    return usable(*world.catalog, *stacks_in(world, holder)).size();
}

/// One that a reload has left over its limit may stay so, but not grow.
Result<> check_not_overfull(const World& world, const ItemHolder& holder, std::size_t had) {
    const Body& body = *world.entities.find(holder.entity);
    const auto* character = Entities::as<Character>(body);
    if (holder.storage == lost_and_found) {
        return sim::check_lost_and_found_has_room(world, holder.entity, 0);
    }
    const auto is_a_scripts = [](const Storage& storage) {
        return storage.name != lost_and_found && storage.name != sold_lately && storage.name != bank_storage;
    };
    if (!holder.storage.empty() && std::ranges::count_if(character->storages, is_a_scripts) > most_storages) {
        return fail(Code::pack_full, "A player has at most {} storages.", most_storages);
    }
    const std::size_t limit = character == nullptr
                                  ? container_rules(*world.catalog, Entities::as<GroundDrop>(body)->stack)->capacity
                              : holder.storage.empty() ? world.catalog->rules.player.pack_size
                                                       : storage_size;
    if (stacks_counted(world, holder) > std::max(limit, had)) {
        return refuse(*world.catalog, Code::pack_full, {belongings_phrases, "no_room"}, opening_name(world, body));
    }
    return {};
}

} // namespace

const std::vector<Stack>* stacks_in(const World& world, const ItemHolder& holder) {
    if (const auto* character = world.entities.find<Character>(holder.entity)) {
        return holder.storage.empty() ? &character->pack : &stored_in(*character, holder.storage);
    }
    const auto* drop = world.entities.find<GroundDrop>(holder.entity);
    const bool is_container =
        drop != nullptr && holder.storage.empty() && container_rules(*world.catalog, drop->stack) != nullptr;
    return is_container ? &drop->stack.contents : nullptr;
}

Result<> transfer(World& world, std::span<const ItemMove> moves, const Reason& why) {
    TRY(sim::check_can_save(world));
    std::vector<std::size_t> had;
    for (const ItemMove& move : moves) {
        for (const ItemHolder* holder : {&move.from, &move.to}) {
            if (stacks_in(world, *holder) == nullptr) {
                return sim::no_such("player or container", holder->entity);
            }
        }
        if (move.from == move.to) {
            return fail(Code::bad_request, "That is there already.");
        }
        had.push_back(stacks_counted(world, move.to));
    }
    return atomically(world, [&]() -> Result<> {
        for (const ItemMove& move : moves) {
            TRY(make_move(world, move, why));
        }
        for (std::size_t i = 0; i < moves.size(); ++i) {
            TRY(check_not_overfull(world, moves[i].to, had[i]));
        }
        return {};
    });
}

Outcome drop(World& world, const Gift& gift, const Place& place, ContentId script) {
    constexpr std::ptrdiff_t most_in_sector = 1000;
    TRY(sim::check_can_save(world));
    const std::optional<Place> footing = sim::footing_near(world, player_walker(*world.catalog), place);
    if (!footing) {
        return fail(Code::unreachable, "Nobody could get at an item there.");
    }
    if (std::ranges::count(world.entities.in_sector(sector_of(footing->space, footing->position)), EntityKind::drop,
                           &Body::kind) >= most_in_sector) {
        return fail(Code::unavailable, "Too much lies about there already.");
    }
    sim::StackInTransit made =
        sim::make_stack(world, gift.amount, {.cause = Cause::script, .source = script}, gift.properties);
    return Done{.entity = sim::lay_down(world, sim::plain_drop(world, std::move(made), *footing)).id};
}

} // namespace wildkeep::script_api
