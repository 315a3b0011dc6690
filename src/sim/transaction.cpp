#include "wildkeep/sim/transaction.hpp"

#include "sim/rules.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/world/stores.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep {

Transaction::Transaction(World& world)
    : world_(world),
      outer_(static_cast<Transaction*>(world.entities.observe(this))),
      undo_mark_(world.undo.begin()),
      timer_mark_(world.timers.mark()),
      entity_mark_(world.entities.mark()),
      globals_(world.globals()),
      store_digest_(store_totals(world).digest),
      earlier_events_(std::exchange(world.events, {})) {}

Transaction::~Transaction() {
    if (!committed_) {
        roll_back();
    }
}

void Transaction::commit() {
    committed_ = true;
    world_.entities.observe(outer_);
    world_.undo.commit();
    for (Before& before : before_) {
        if (outer_ != nullptr && outer_->seen_.insert(before.id).second) {
            outer_->before_.push_back(std::move(before));
        }
    }
    std::ranges::move(world_.events, std::back_inserter(earlier_events_));
    world_.events = std::move(earlier_events_);
}

void Transaction::save_together(std::span<const EntityId> involved) {
    const auto touched = before_ | std::views::transform(&Before::id);
    const bool saves_at_once =
        store_totals(world_).digest != store_digest_ ||
        std::ranges::any_of(touched, [&](EntityId id) { return world_.unsaved.entities.contains(id); }) ||
        std::ranges::any_of(world_.events,
                            [](const Event& event) { return std::holds_alternative<LedgerEntry>(event); });
    const auto save_drift = [&](EntityId id) {
        if (const Body* body = std::as_const(world_).entities.find(id); body != nullptr && body->drifting) {
            world_.save(*body);
        }
    };
    if (saves_at_once) {
        std::ranges::for_each(touched, save_drift);
        std::ranges::for_each(involved, save_drift);
    }
}

void Transaction::before_change(EntityId id) {
    if (!seen_.insert(id).second) {
        return;
    }
    Before& before = before_.emplace_back(id);
    const Entities& entities = world_.entities;
    if (const auto* character = entities.find<Character>(id)) {
        before.image = *character;
    } else if (const auto* npc = entities.find<Npc>(id)) {
        before.image = *npc;
    } else if (const auto* drop = entities.find<GroundDrop>(id)) {
        before.image = *drop;
        return;
    } else if (const auto* node = entities.find<ResourceNode>(id)) {
        before.image = *node;
        return;
    }
    if (const Motion* motion = world_.activity.motions.find(id)) {
        before.motion = *motion;
        before.place_in_motions = world_.activity.motions.place_of(id);
    }
    sim::for_each_activity(world_, [&](auto& by_actor) { world_.undo.keep(by_actor, id); });
}

void Transaction::roll_back() {
    world_.entities.observe(nullptr);
    world_.undo.roll_back(undo_mark_);
    restore_entities();
    world_.entities.rewind(entity_mark_);
    world_.entities.observe(outer_);
    world_.timers.rewind(timer_mark_);
    world_.set_globals(globals_);
    world_.events = std::move(earlier_events_);
}

void Transaction::restore_entities() {
    Entities& entities = world_.entities;
    Motions& motions = world_.activity.motions;
    // The new ones go first, since they may have the handles of those that were removed.
    for (const Before& before : before_ | std::views::reverse) {
        if (!before.motion) {
            motions.erase(before.id);
        }
        if (std::holds_alternative<std::monostate>(before.image) && entities.find(before.id) != nullptr) {
            entities.remove(before.id);
        }
    }
    for (Before& before : before_ | std::views::reverse) {
        const auto restore = [&](std::derived_from<Body> auto& record) {
            if (entities.find(before.id) == nullptr) {
                entities.offer_handle(record.handle);
            }
            entities.restore(std::move(record));
        };
        std::visit(Overloaded{restore, [](std::monostate) {}}, before.image);
        if (before.motion) {
            motions.restore(*entities.find<Actor>(before.id), std::move(*before.motion), before.place_in_motions);
        }
    }
}

} // namespace wildkeep
