#include "sim/items/belongings.hpp"

#include "sim/actors/actors.hpp"
#include "sim/items/dormancy.hpp"
#include "sim/items/drops.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr std::ptrdiff_t lost_and_found_size = 1000;

/// With no limit, players could heap up more than a newcomer's first frame can carry.
constexpr std::ptrdiff_t most_litter_in_sector = 500;
/// Each may have this many piles in a sector, whatever others have dropped there.
constexpr std::ptrdiff_t own_litter_in_sector = 32;
constexpr std::int32_t most_litter_in_world = 2000;

Belongings belongings_of(const World& world, EntityId character) {
    const auto found = world.belongings.find(character);
    return found != world.belongings.end() ? found->second : Belongings{};
}

void adjust_belongings(World& world, EntityId character, std::int32_t Belongings::* count, std::int32_t difference) {
    world.undo.keep(world.belongings, character);
    Belongings& own = world.belongings[character];
    own.*count += difference;
    if (own.litter == 0 && own.deposits == 0) {
        world.belongings.erase(character);
    }
}

/// For a drop that is about to end.
class Returns {
public:
    Returns(World& world, const GroundDrop& drop)
        : world_(world), place_(drop.place), why_{.cause = Cause::returned, .source = drop.stack.item} {}

    /// Takes every deposit out of a container.
    void empty(Stack& container) {
        const Holder holder = inside(container, place_);
        for (Stack& held : container.contents) {
            for (const Deposit& part : std::exchange(held.deposits, {})) {
                if (held.quantity == 0) {
                    break; // Staff have taken the rest.
                }
                send(part.by, part.quantity < held.quantity ? take_part(world_, held, holder, part.quantity, why_)
                                                            : take_whole(std::exchange(held, {}), holder, why_));
            }
        }
        std::erase_if(container.contents, [](const Stack& held) { return held.quantity == 0; });
    }

    void send_whole(EntityId owner, Stack stack) {
        send(owner, take_whole(std::move(stack), ground_at(place_), {Cause::returned}));
    }

    void tell() {
        for (const auto& [id, stacks] : arrived_) {
            note_dormancy(world_, *world_.entities.find<Character>(id));
            notify(world_, id, {belongings_phrases, "lost_returned"}, list_briefly(*world_.catalog, stacks));
        }
    }

private:
    void send(EntityId owner, StackInTransit loose) {
        if (owner == EntityId::none) {
            leave_for_anyone(std::move(loose));
        } else if (world_.entities.find<Character>(owner) != nullptr) {
            arrived_[owner].push_back(loose.stack);
            const Result<> stored = deposit(world_, {owner, lost_and_found}, std::move(loose), owner);
            WILDKEEP_ASSERT(stored.has_value());
        } else {
            GroundDrop parcel{.owner = owner, .undelivered = true};
            parcel.id = world_.new_id<EntityId>();
            parcel.place = place_;
            parcel.stack = settle(world_, std::move(loose), storage_of(owner, place_));
            world_.save(parcel);
            world_.undo.keep(world_.undelivered, parcel.id);
            world_.undelivered[parcel.id] = parcel;
        }
    }

    /// Nobody knows whose it is, so it lies until someone takes it.
    void leave_for_anyone(StackInTransit loose) {
        const bool lasts = world_.spaces.contains(place_.space) && find_instance(world_, place_.space) == nullptr;
        GroundDrop drop = plain_drop(world_, std::move(loose), lasts ? place_ : world_.catalog->rules.start);
        drop.decays_at.reset();
        lay_down(world_, drop);
    }

    World& world_;
    Place place_;
    Reason why_;
    std::map<EntityId, std::vector<Stack>> arrived_;
};

/// Calls `use` with each that is on its way to the character, oldest first, and forgets it.
void take_parcels(World& world, EntityId character, auto use) {
    std::erase_if(world.undelivered, [&](const auto& entry) {
        if (entry.second.owner == character) {
            world.save(entry.second);
            use(entry.second);
        }
        return entry.second.owner == character;
    });
}

} // namespace

Outcome perform(World& world, Character& character, const action::Reclaim& reclaim) {
    TRY(check_can_save(world));
    const Catalog& catalog = *world.catalog;
    const std::vector<const Stack*> waiting = usable(catalog, stored_in(character, lost_and_found));
    const auto named = std::ranges::find(waiting, reclaim.stack.value_or(ItemId::none), &Stack::id);
    std::vector<ItemId> wanted;
    for (const Stack* stack : waiting) {
        const bool is_like = reclaim.with_its_like && named != waiting.end() &&
                             item_name(catalog, *stack) == item_name(catalog, **named);
        if (!reclaim.stack || *reclaim.stack == stack->id || is_like) {
            wanted.push_back(stack->id);
        }
    }
    if (wanted.empty()) {
        return reclaim.stack ? refuse(catalog, Code::not_found, "no_such_stack", std::to_underlying(*reclaim.stack))
                             : refuse(catalog, Code::not_found, {belongings_phrases, "lost_empty"});
    }
    Transaction transaction{world};
    std::vector<Stack> taken;
    for (const ItemId id : wanted) {
        const std::int32_t room = std::min(
            reclaim.quantity.value_or(max_quantity),
            room_for(world, character, *std::ranges::find(stored_in(character, lost_and_found), id, &Stack::id)));
        if (room > 0) {
            StackInTransit loose = *withdraw(world, {character.id, lost_and_found}, id, room, character.id,
                                             {Cause::reclaim, character.name});
            taken.push_back(loose.stack);
            stow(world, character, std::move(loose));
        }
    }
    if (taken.empty()) {
        const Stack& first = *std::ranges::find(stored_in(character, lost_and_found), wanted.front(), &Stack::id);
        return refuse(catalog, Code::pack_full, "pack_full", describe_stack(catalog, first));
    }
    transaction.commit();
    return done(world, {belongings_phrases, "reclaimed"}, list_briefly(catalog, taken));
}

Outcome execute(World& world, const order::Forget& forget) {
    TRY(check_can_save(world));
    take_parcels(world, forget.character, [&](const GroundDrop& parcel) {
        end_stack(world, take_whole(parcel.stack, storage_of(parcel.owner, parcel.place), {Cause::lapsed}));
    });
    for (const Npc* worker : workers_of(world, forget.character)) {
        remove_npc(world, *worker);
    }
    return Done{};
}

void count_belongings(World& world, const GroundDrop& drop, std::int32_t sign) {
    if (drop.dropped_by != EntityId::none && drop.decays_at) {
        adjust_belongings(world, drop.dropped_by, &Belongings::litter, sign);
    }
    boost::container::flat_map<EntityId, std::int32_t> stacks;
    for (const Stack& held : drop.stack.contents) {
        for (const Deposit& part : held.deposits) {
            stacks[part.by] += sign;
        }
    }
    for (const auto& [depositor, count] : stacks) {
        adjust_belongings(world, depositor, &Belongings::deposits, count);
    }
}

Result<> check_lost_and_found_has_room(const World& world, EntityId character, std::ptrdiff_t more) {
    const std::ptrdiff_t waiting = std::ssize(stored_in(*world.entities.find<Character>(character), lost_and_found));
    if (waiting + belongings_of(world, character).deposits + more > lost_and_found_size) {
        return refuse(*world.catalog, Code::forbidden, {belongings_phrases, "lost_full"}, lost_and_found_size);
    }
    return {};
}

Result<> check_litter(const World& world, const Character& character) {
    if (belongings_of(world, character.id).litter >= most_litter_in_world) {
        return refuse(*world.catalog, Code::forbidden, {belongings_phrases, "too_much_litter"}, most_litter_in_world);
    }
    std::ptrdiff_t all = 0;
    std::ptrdiff_t own = 0;
    for (const Body* body : world.entities.in_sector(character.sector)) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        all += drop != nullptr && drop->discarded ? 1 : 0;
        own += drop != nullptr && drop->dropped_by == character.id ? 1 : 0;
    }
    if (all >= most_litter_in_sector && own >= own_litter_in_sector) {
        return refuse(*world.catalog, Code::forbidden, "littered");
    }
    return {};
}

void end_or_return(World& world, const GroundDrop& drop, const Reason& why, Litter litter) {
    Stack stack = drop.stack;
    Returns returns{world, drop};
    returns.empty(stack);
    if (litter == Litter::is_returned && drop.discarded) {
        returns.send_whole(drop.dropped_by, std::move(stack));
    } else {
        end_stack(world, take_whole(std::move(stack), ground_at(drop.place), why));
    }
    returns.tell();
}

void take_undelivered(World& world, Character& character) {
    take_parcels(world, character.id,
                 [&](const GroundDrop& parcel) { edit_storage(character, lost_and_found).push_back(parcel.stack); });
}

void tell_of_storages(World& world, const Character& character) {
    for (const Storage& storage : character.storages) {
        if (!usable(*world.catalog, storage.stacks).empty()) {
            world.events.emplace_back(event::StorageChanged{character.id, storage.name});
        }
    }
    const std::vector<Stack>& stacks = stored_in(character, lost_and_found);
    if (!usable(*world.catalog, stacks).empty()) {
        notify(world, character.id, {belongings_phrases, "lost_waiting"}, list_briefly(*world.catalog, stacks));
    }
}

} // namespace wildkeep::sim
