#include "sim/items/dormancy.hpp"

#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"

namespace wildkeep::sim {

namespace {

/// Returns whether the stack, or anything in it, has changed.
bool mark_dormancy(World& world, Stack& stack, const Holder& holder, bool out_of_world) {
    const bool dormant = out_of_world || world.catalog->items.find(stack.item) == nullptr;
    bool changed = std::exchange(stack.dormant, dormant) != dormant;
    if (changed) {
        stack = settle(world, take_whole(stack, holder, {dormant ? Cause::dormant : Cause::woke}), holder);
    }
    for (Stack& held : stack.contents) {
        changed = mark_dormancy(world, held, inside(stack, holder.place), dormant) || changed;
    }
    return changed;
}

} // namespace

void note_dormancy(World& world) {
    const auto mark = [&](GroundDrop& drop, bool out_of_world) {
        if (mark_dormancy(world, drop.stack, ground_at(drop.place), out_of_world)) {
            world.save(drop);
        }
    };
    for (auto& [id, drop] : world.dormant_drops) {
        mark(drop, true);
    }
    // A live drop's own template exists, so most need no look, and only the few that do are sorted.
    std::set<EntityId> doubtful;
    world.entities.for_each<GroundDrop>([&](const GroundDrop& drop) {
        if (drop.stack.dormant || !drop.stack.contents.empty()) {
            doubtful.insert(drop.id);
        }
    });
    for (const EntityId id : doubtful) {
        mark(*world.entities.find<GroundDrop>(id), false);
    }
    for (const auto& [account, id] : world.players) {
        note_dormancy(world, *world.entities.find<Character>(id));
    }
}

void note_dormancy(World& world, Character& character) {
    for_each_inventory(character, [&](std::vector<Stack>& stacks, const Holder& holder) {
        for (Stack& stack : stacks) {
            if (mark_dormancy(world, stack, holder, false)) {
                world.save(character);
            }
        }
    });
}

void tell_of_dormancy(World& world, const Catalog& before) {
    for (const auto& [account, id] : world.players) {
        const Character& character = *world.entities.find<Character>(id);
        std::set<std::string_view> gone;
        for_each_inventory(character, [&](const std::vector<Stack>& stacks, const Holder& /*holder*/) {
            for (const Stack& stack : stacks) {
                if (stack.dormant && before.items.find(stack.item) != nullptr) {
                    gone.insert(item_name(before, stack));
                }
            }
        });
        for (const std::string_view name : gone) {
            notify(world, id, {belongings_phrases, "item_dormant"}, name);
        }
        for (const Storage& storage : character.storages) {
            world.events.emplace_back(event::StorageChanged{id, storage.name});
        }
    }
}

void note_shifted(World& world, const GroundDrop& drop, const Place& was_at) {
    if (drop.place != was_at) {
        static_cast<void>(
            settle(world, take_whole(drop.stack, ground_at(was_at), {Cause::content}), ground_at(drop.place)));
    }
}

} // namespace wildkeep::sim
