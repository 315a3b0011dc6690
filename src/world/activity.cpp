#include "wildkeep/world/activity.hpp"

#include "wildkeep/world/records.hpp"

#include <utility>

namespace wildkeep {

Motion& Motions::start(Actor& actor) {
    const auto [slot, is_new] = slots_.emplace(actor.id, static_cast<std::uint32_t>(entries_.size()));
    if (is_new) {
        entries_.push_back({actor.id, &actor});
    }
    return entries_[slot->second].motion;
}

Motion* Motions::find(EntityId id) {
    return const_cast<Motion*>(std::as_const(*this).find(id));
}

const Motion* Motions::find(EntityId id) const {
    const auto slot = slots_.find(id);
    return slot != slots_.end() ? &entries_[slot->second].motion : nullptr;
}

void Motions::erase(EntityId id) {
    if (const auto slot = slots_.find(id); slot != slots_.end()) {
        slots_.at(entries_.back().id) = slot->second;
        std::swap(entries_[slot->second], entries_.back());
        entries_.pop_back();
        slots_.erase(slot);
    }
}

void Motions::restore(Actor& actor, Motion motion, std::size_t place) {
    start(actor) = std::move(motion);
    const std::size_t present = place_of(actor.id);
    entries_[present].actor = &actor;
    if (place < entries_.size()) {
        std::swap(slots_.at(actor.id), slots_.at(entries_[place].id));
        std::swap(entries_[present], entries_[place]);
    }
}

void Routing::forget_searches() {
    quick_search = {};
    medium = {};
    deep = {};
    for (auto& [actor, request] : requests) {
        request.spent = 0;
    }
}

} // namespace wildkeep
