#include "views/marks.hpp"

#include "wildkeep/core/prefetch.hpp"
#include "wildkeep/world/quests.hpp"

namespace wildkeep::views {

Marks::Speaker Marks::describe(const World& world, const Character& viewer, const Npc& npc,
                               std::span<const Speaker> known) {
    const ContentId mobile = npc.employer == EntityId::none ? npc.mobile : ContentId{};
    const auto twin = std::ranges::find(known, mobile, &Speaker::mobile);
    return {npc.id, mobile, twin != known.end() ? twin->mark : mark_for(world, viewer, npc)};
}

void Marks::admit(const World& world, const Character& viewer, const Npc& npc) {
    const Speaker speaker = describe(world, viewer, npc, {speakers_.data(), speakers_.size()});
    const auto earlier = std::ranges::find(speakers_, npc.id, &Speaker::id);
    // The client may have dropped the mark when the NPC left, or kept one that no longer holds.
    has_news_ = has_news_ || speaker.mark || names_leavers_ || (earlier != speakers_.end() && earlier->mark);
    (earlier != speakers_.end() ? *earlier : speakers_.emplace_back()) = speaker;
}

void Marks::review(const World& world, const Character& viewer, const SectorSet& seen) {
    for (const Speaker& speaker : speakers_) {
        const Body* body = world.entities.find(speaker.id);
        prefetch(body != nullptr ? &body->sector : nullptr);
    }
    std::size_t kept = 0;
    for (const Speaker before : speakers_) {
        const auto* npc = world.entities.find<Npc>(before.id);
        if (npc == nullptr || !seen.contains(npc->sector)) {
            names_leavers_ = names_leavers_ || before.mark;
            continue;
        }
        speakers_[kept] = describe(world, viewer, *npc, {speakers_.data(), kept});
        has_news_ = has_news_ || speakers_[kept].mark != before.mark;
        ++kept;
    }
    speakers_.resize(kept);
    has_news_ = has_news_ || (names_leavers_ && speakers_.empty());
}

void Marks::show(protocol::FrameWriter& frame) {
    if (!std::exchange(has_news_, false)) {
        return;
    }
    names_leavers_ = false;
    protocol::Personal news;
    news.marks.emplace().reserve(speakers_.size());
    for (const Speaker& speaker : speakers_) {
        if (speaker.mark) {
            news.marks->push_back({speaker.id, *speaker.mark});
        }
    }
    frame.show(news);
}

} // namespace wildkeep::views
