// The few rules that every feature of the simulation shares.
#pragma once

#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/input.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::sim {

/// Refuses whatever would make, move or end an item while the world cannot be saved.
inline Result<> check_can_save(const World& world) {
    return world.saving_paused ? refuse(*world.catalog, Code::unavailable, "cannot_save") : Result<>{};
}

inline std::unexpected<Failure> no_such(std::string_view kind, EntityId id) {
    return fail(Code::not_found, "There is no {} with the id {}.", kind, std::to_underlying(id));
}

/// For a player, in the world's language.
template <typename... Values>
Done done(const World& world, PhraseKey<sizeof...(Values)> key, const Values&... values) {
    return {.text = phrase(*world.catalog, key, values...)};
}

template <typename... Values>
void notify(World& world, EntityId player, PhraseKey<sizeof...(Values)> key, const Values&... values) {
    world.events.emplace_back(event::Notice{player, phrase(*world.catalog, key, values...)});
}

/// For prose that is plain already.
inline void notify(World& world, EntityId player, const Prose& prose) {
    Done said = Done::saying(prose);
    world.events.emplace_back(event::Notice{player, std::move(said.text), std::move(said.spans)});
}

using Panel = event::PanelChanged::Panel;

inline void show_panel(World& world, EntityId player, Panel panel, EntityId npc = {}) {
    world.events.emplace_back(event::PanelChanged{player, panel, npc});
}

/// For staff, in English.
template <typename... Args>
Done done(fmt::format_string<Args...> format, Args&&... args) {
    return {.text = fmt::format(format, std::forward<Args>(args)...)};
}

/// For a call that a script is owed: 1 s after its first failure, doubling up to a little over an hour.
inline Ticks pause_after_failure(std::int32_t earlier_failures) {
    constexpr std::int32_t most_doublings = 12;
    return std::chrono::seconds{1 << std::clamp(earlier_failures, 0, most_doublings)};
}

/// Visits each table of what actors are in the middle of, but for their motions. All are keyed by the actor.
void for_each_activity(World& world, auto visit) {
    visit(world.activity.routing.requests);
    visit(world.activity.routing.usage);
    visit(world.activity.fights);
    visit(world.activity.harvests);
    visit(world.activity.fetching);
    visit(world.activity.shunned);
    visit(world.activity.wounded);
    visit(world.activity.lingering);
    visit(world.activity.script_usage);
    visit(world.activity.bytes_sent);
    visit(world.activity.standing_on);
    visit(world.battle->casts);
    visit(world.battle->fighters);
    visit(world.battle->staggered_until);
}

/// For an NPC or a drop that comes or goes. `region` may be empty.
inline void count_in_region(World& world, ContentId region, std::int32_t difference) {
    if (region) {
        std::int32_t& live = world.tables.regions.at(region).live;
        world.undo.keep(live);
        live += difference;
    }
}

inline Place centre_place(ContentId space, CellPos cell) {
    return {space, centre_of(cell), cell.level};
}

inline Length surface_at(const World& world, const Place& place) {
    return world.ground(place.space).grid->at(place.cell()).z();
}

/// The nearest of `candidates` whose place, as `locate` gives it, is within the character's reach.
template <typename Candidates, typename Locate>
auto nearest_in_reach(const World& world, const Character& character, const Candidates& candidates, Locate locate) {
    const typename Candidates::value_type* nearest = nullptr;
    std::int64_t least = squared(reach) + 1;
    for (const auto& candidate : candidates) {
        const std::optional<Place> place = locate(candidate);
        const std::int64_t distance = place ? distance_squared(character.place.position, place->position) : least;
        if (distance < least && in_reach(world, character.place, *place)) {
            nearest = &candidate;
            least = distance;
        }
    }
    return nearest;
}

} // namespace wildkeep::sim
