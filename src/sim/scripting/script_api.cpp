#include "wildkeep/sim/script_api.hpp"

#include "sim/actors/actors.hpp"
#include "sim/actors/condition.hpp"
#include "sim/characters/characters.hpp"
#include "sim/chat/chat.hpp"
#include "sim/combat/threat.hpp"
#include "sim/movement/routes.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::script_api {

namespace {

std::string spoken(std::string_view text) {
    return plain_text(text.substr(0, sim::longest_speech));
}

} // namespace

bool step(World& world, EntityId npc, Direction direction) {
    const auto* walker = std::as_const(world).entities.find<Npc>(npc);
    if (walker == nullptr || is_moving(world, npc)) {
        return false;
    }
    const std::array cells{walker->place.cell(), neighbour(walker->place.cell(), direction)};
    if (!can_step(world.ground(walker->place.space), walker_of(world, *walker), cells[0], cells[1])) {
        return false;
    }
    sim::follow_cells(world, *walker, cells, centre_of(cells[1]));
    return true;
}

bool path_to(World& world, EntityId npc, const Place& to) {
    const auto* walker = world.entities.find<Npc>(npc);
    if (walker == nullptr || to.space != walker->place.space ||
        !can_stand(world.ground(to.space), walker_of(world, *walker), to.cell())) {
        return false;
    }
    sim::ask_for_route(world, *walker, to);
    return true;
}

bool is_moving(const World& world, EntityId actor) {
    const Motion* motion = world.activity.motions.find(actor);
    const bool walking = motion != nullptr && (!motion->route.empty() || motion->steering != Vec{});
    return walking || world.activity.routing.requests.contains(actor);
}

bool stop(World& world, EntityId npc) {
    const auto* found = world.entities.find<Npc>(npc);
    if (found != nullptr) {
        sim::stand_down(world, *found);
    }
    return found != nullptr;
}

bool say(World& world, EntityId npc, std::string_view text, std::string_view words_of) {
    const auto* speaker = std::as_const(world).entities.find<Npc>(npc);
    if (speaker != nullptr) {
        world.events.emplace_back(event::Speech{npc, std::string{display_name(world, *speaker)}, speaker->place,
                                                spoken(text), std::string{words_of}});
    }
    return speaker != nullptr;
}

bool tell(World& world, EntityId character, const Prose& prose) {
    const bool present = std::as_const(world).entities.find<Character>(character) != nullptr;
    if (present) {
        Done said = Done::saying(prose);
        world.events.emplace_back(event::Notice{character, std::move(said.text), std::move(said.spans)});
    }
    return present;
}

bool attack(World& world, EntityId npc, EntityId target) {
    const bool possible =
        npc != target && world.entities.find<Npc>(npc) != nullptr && world.entities.find<Actor>(target) != nullptr;
    if (possible) {
        Fight& fight = world.activity.fights[npc];
        fight.no_way = fight.no_way && fight.target == target;
        fight.target = target;
        sim::taunt(world, *world.entities.find<Npc>(npc), target);
    }
    return possible;
}

std::int32_t add_resource(World& world, EntityId actor, const ResourceDefinition& resource, std::int32_t amount) {
    auto* found = world.entities.find<Actor>(actor);
    if (found == nullptr) {
        return 0;
    }
    world.save(*found);
    return sim::add_resource(world, *found, resource, amount);
}

Result<> set_script_timer(World& world, EntityId actor, ContentId script, std::string name,
                          std::optional<Ticks> delay) {
    auto* owner = world.entities.find<Actor>(actor);
    if (owner == nullptr) {
        return sim::no_such("player or NPC", actor);
    }
    std::vector<ScriptTimer>& script_timers = owner->traits.edit().script_timers;
    const auto is_same = [&](const ScriptTimer& timer) { return timer.script == script && timer.name == name; };
    if (delay && std::ranges::count(script_timers, script, &ScriptTimer::script) >= most_script_timers &&
        std::ranges::none_of(script_timers, is_same)) {
        return fail(Code::bad_request, "A script has at most {} timers on one actor.", most_script_timers);
    }
    const Tick due = world.now() + std::max(delay.value_or(Ticks{}), Ticks{1});
    // A timer cannot be cancelled, so one that is put off again and again must not add one each time.
    const bool covered = std::ranges::any_of(script_timers, [&](const ScriptTimer& timer) { return timer.due <= due; });
    std::erase_if(script_timers, is_same);
    if (delay) {
        script_timers.push_back({script, std::move(name), due});
    }
    if (delay && !covered) {
        world.timers.schedule(due, {Timer::Kind::script_timer, actor});
    }
    world.save(*owner);
    return {};
}

void retry_script_timer(World& world, EntityId actor, ScriptTimer timer, std::optional<Tick> due) {

    auto* owner = world.entities.find<Actor>(actor);
    const auto is_same = [&](const ScriptTimer& other) {
        return other.script == timer.script && other.name == timer.name;
    };
    if (owner == nullptr || std::ranges::any_of(owner->traits->script_timers, is_same)) {
        return;
    }
    timer.due = due.value_or(world.now() + sim::pause_after_failure(timer.failures));
    timer.failures = due ? std::max(timer.failures, 1) : timer.failures + 1;
    world.timers.schedule(timer.due, {Timer::Kind::script_timer, actor});
    owner->traits.edit().script_timers.push_back(std::move(timer));
    world.save(*owner);
}

} // namespace wildkeep::script_api
