// What is saved of a world's own rules: an actor's effects and resources, a character's progress, stores and schedules.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/core/tick.hpp"

#include <concepts>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep {

/// A `Record`, const or not.
template <typename T, typename Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

struct ActiveEffect {
    ContentId effect;
    EntityId source{};
    EntityId credited{}; ///< The player behind the source, if there is one.
    std::int32_t stacks = 1;
    std::optional<Tick> ends_at;
    Tick acted_at; ///< Or when it began.
    std::int32_t shield = 0;
};

void fields(Is<ActiveEffect> auto& active, auto&& visit) {
    visit("effect", active.effect);
    visit("source", active.source);
    visit("credited", active.credited);
    visit("stacks", active.stacks);
    visit("ends_at", active.ends_at);
    visit("acted_at", active.acted_at);
    visit("shield", active.shield);
}

struct ResourcePool {
    /// So that a rate in thousandths a second is a whole number of parts a tick.
    static constexpr std::int64_t parts_per_unit = std::int64_t{1000} * ticks_per_second;

    ContentId resource;
    std::int64_t parts = 0;
    std::int32_t max = 0;
    std::int64_t withheld = 0; ///< The parts that a lower maximum has cut off. They come back as it rises.
};

void fields(Is<ResourcePool> auto& pool, auto&& visit) {
    visit("resource", pool.resource);
    visit("parts", pool.parts);
    visit("max", pool.max);
    visit("withheld", pool.withheld);
}

/// All of it is as it stood at `as_of`. A character's times move on from there when it enters the world.
struct Condition {
    std::vector<ActiveEffect> effects;
    std::vector<ResourcePool> resources; ///< An NPC has only those that have ever changed.
    Tick as_of;
    std::int32_t own_max_health = 0; ///< An NPC's, without effects; 0 while it has none.
    std::int32_t withheld = 0;       ///< Health that would fit if effects did not lower the maximum.

    [[nodiscard]] bool empty() const { return effects.empty() && resources.empty() && own_max_health == 0; }
};

void fields(Is<Condition> auto& condition, auto&& visit) {
    visit("effects", condition.effects);
    visit("resources", condition.resources);
    visit("as_of", condition.as_of);
    visit("own_max_health", condition.own_max_health);
    visit("withheld", condition.withheld);
}

struct Progress {
    ContentId character_class;
    std::int64_t experience = 0;
    std::vector<ContentId> granted; ///< Abilities.
    std::vector<ContentId> revoked;

    [[nodiscard]] bool empty() const {
        return !character_class && experience == 0 && granted.empty() && revoked.empty();
    }
};

void fields(Is<Progress> auto& progress, auto&& visit) {
    visit("class", progress.character_class);
    visit("experience", progress.experience);
    visit("granted", progress.granted);
    visit("revoked", progress.revoked);
}

struct StoreKey {
    ContentId store;
    std::string key;

    friend bool operator==(const StoreKey&, const StoreKey&) = default;
    friend std::strong_ordering operator<=>(const StoreKey& left, const StoreKey& right) {
        return left.store == right.store ? left.key <=> right.key : left.store <=> right.store;
    }
};

struct StoreEntry {
    StoreKey id;
    std::string value; ///< JSON.
};

void fields(Is<StoreEntry> auto& entry, auto&& visit) {
    visit("store", entry.id.store);
    visit("key", entry.id.key);
    visit("value", entry.value);
}

/// In Unix seconds.
struct ScheduleState {
    ContentId id;
    std::string cron;
    std::int64_t done_until = 0; ///< No run is owed for any time up to this.
    // The last time that a run came days late: `done_until` before it, and after.
    std::int64_t leapt_from = 0;
    std::int64_t leapt_to = 0;
};

void fields(Is<ScheduleState> auto& schedule, auto&& visit) {
    visit("id", schedule.id);
    visit("cron", schedule.cron);
    visit("done_until", schedule.done_until);
    visit("leapt_from", schedule.leapt_from);
    visit("leapt_to", schedule.leapt_to);
}

enum class PendingCallId : std::uint64_t {};

/// A call that a script is owed, and that is about no actor: a schedule's run, or the answer to a claim.
struct PendingCall {
    PendingCallId id{};
    ContentId schedule;
    ContentId script; ///< This and the next two are for a claim.
    StoreEntry claimed;
    bool won = false;
    Tick due;
    std::int32_t failures = 0;
};

void fields(Is<PendingCall> auto& call, auto&& visit) {
    visit("id", call.id);
    visit("schedule", call.schedule);
    visit("script", call.script);
    visit("claimed", call.claimed);
    visit("won", call.won);
    visit("due", call.due);
    visit("failures", call.failures);
}

} // namespace wildkeep
