#include "views/recent_changes.hpp"

#include "wildkeep/protocol/frame.hpp"

#include <algorithm>

namespace wildkeep::views {

namespace {

constexpr Ticks repair_delay = std::chrono::seconds{1};

static_assert(RecentChanges::longest_window * 2 * Change::walking_pace <= protocol::turn_reach,
              "turns alone never take an entity out of a short update's reach");

/// Filling a world makes a change for every entity, and no later tick needs that much room.
template <typename Container>
void clear_and_trim(Container& container) {
    constexpr std::size_t kept_size = 8192;
    if (container.size() > kept_size) {
        Container{}.swap(container);
    }
    container.clear();
}

} // namespace

void RecentChanges::record(const World& world, bool thinning) {
    std::ranges::rotate(ticks_, ticks_.end() - 1);
    std::vector<NetChange>& changes = ticks_.front();
    clear_and_trim(changes);
    for (const Change& change : world.entities.changes()) {
        NetChange& recorded = changes.emplace_back(NetChange{change, thinning && change.aspects == Change::turn});
        if (recorded.for_near_only && in_repair_.insert(change.id).second) {
            repairs_.push_back({change.id, world.now() + repair_delay});
        }
        // A viewer that has missed a turn cannot tell where the next one begins.
        if ((change.aspects & Change::turn) != 0 && in_repair_.contains(change.id)) {
            recorded.aspects |= Change::motion;
        }
    }
    add_repairs(world, changes);
}

void RecentChanges::add_repairs(const World& world, std::vector<NetChange>& changes) {
    latest_has_repeats_ = false;
    for (; !repairs_.empty() && repairs_.front().due <= world.now(); repairs_.pop_front()) {
        in_repair_.erase(repairs_.front().entity);
        if (const Body* body = world.entities.find(repairs_.front().entity)) {
            changes.push_back(
                {{.id = body->id, .was_in = body->sector, .old_handle = body->handle, .aspects = Change::motion}});
            latest_has_repeats_ = true;
        }
    }
}

std::span<const NetChange> RecentChanges::net(int ticks) {
    if (ticks == 1 && !latest_has_repeats_) {
        return ticks_.front();
    }
    clear_and_trim(merged_);
    clear_and_trim(merged_at_);
    for (int age = ticks - 1; age >= 0; --age) {
        for (const NetChange& change : ticks_.at(age)) {
            if (const auto [at, is_first] = merged_at_.emplace(change.id, merged_.size()); is_first) {
                merged_.push_back(change);
            } else {
                merged_[at->second].aspects |= change.aspects;
                merged_[at->second].for_near_only &= change.for_near_only;
            }
        }
    }
    return merged_;
}

} // namespace wildkeep::views
