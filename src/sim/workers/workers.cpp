#include "sim/workers/workers.hpp"

#include "sim/actors/actors.hpp"
#include "sim/combat/combat.hpp"
#include "sim/item_actions/item_actions.hpp"
#include "sim/items/pack.hpp"
#include "sim/movement/routes.hpp"
#include "wildkeep/sim/script_api.hpp"

namespace wildkeep::sim {

namespace {

constexpr std::int64_t ticks_between_orders = 10;
constexpr Length heel_distance = 3 * metre;
/// From the employer.
constexpr Length fetch_distance = 10 * metre;
/// Further behind than this, a worker catches up at once.
constexpr Length lost_distance = 24 * metre;
constexpr std::size_t most_shunned = 64;

bool is_wanted(const World& world, const Character& employer, const GroundDrop& drop) {
    const ItemTemplate& item = *world.catalog->items.find(drop.stack.item);
    // It leaves the party's loot for the party to share out.
    const bool is_others_loot = drop.owner != employer.id && world.now() < drop.free_at;
    return !drop.discarded && item.movable && !item.container && drop.place.level == employer.place.level &&
           may_see(world, employer, drop) && !is_others_loot && takeable(world, employer, drop) > 0;
}

/// The wanted drop nearest to the worker that it has not already failed to get to.
GroundDrop* next_drop(World& world, const Character& employer, const Npc& worker) {
    const std::set<EntityId>& shunned = world.activity.shunned[worker.id];
    for (const Body* body : world.entities.near(worker.place, fetch_distance + heel_distance)) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        if (drop != nullptr && within(employer.place.position, drop->place.position, fetch_distance) &&
            !shunned.contains(drop->id) && is_wanted(world, employer, *drop)) {
            return world.entities.find<GroundDrop>(drop->id);
        }
    }
    return nullptr;
}

void fetch(World& world, Character& employer, const Npc& worker, GroundDrop& drop) {
    Activity& activity = world.activity;
    const EntityId last_errand = std::exchange(activity.fetching[worker.id], drop.id);
    if (in_reach(world, worker.place, drop.place)) {
        halt(world, worker);
        notify(world, employer.id, "worker_fetched", sentence(std::string{display_name(world, worker)}),
               describe_stack(*world.catalog,
                              collect(world, employer, drop, {Cause::fetch, employer.name, worker.mobile})));
    } else if (last_errand != drop.id) {
        ask_for_route(world, worker, footing_near(world, walker_of(world, worker), drop.place).value_or(drop.place));
    } else if (!script_api::is_moving(world, worker.id)) {
        std::set<EntityId>& shunned = activity.shunned[worker.id];
        if (shunned.size() == most_shunned) {
            shunned.erase(shunned.begin());
        }
        shunned.insert(drop.id);
    }
}

void direct(World& world, Character& employer, Npc& worker) {
    const Place& master = employer.place;
    if (master.space != worker.place.space || !within(master.position, worker.place.position, lost_distance)) {
        if (const std::optional<Place> beside = footing_near(world, walker_of(world, worker), master)) {
            teleport(world, worker, *beside);
        }
    } else if (GroundDrop* drop = world.saving_paused ? nullptr : next_drop(world, employer, worker)) {
        fetch(world, employer, worker, *drop);
    } else if (master.level != worker.place.level || !within(master.position, worker.place.position, heel_distance)) {
        world.activity.fetching.erase(worker.id);
        ask_for_route(world, worker, master);
    } else {
        halt(world, worker);
    }
}

} // namespace

Outcome perform(World& world, Character& character, const action::Hire& hire) {
    const Catalog& catalog = *world.catalog;
    auto* npc = world.entities.find<Npc>(hire.target);
    const std::optional<std::int32_t> cost =
        npc != nullptr ? catalog.mobiles.find(npc->mobile)->hire_cost : std::nullopt;
    if (!cost || npc->employer != EntityId::none) {
        return refuse(catalog, npc == nullptr ? Code::not_found : Code::forbidden, "not_for_hire");
    }
    const std::string_view name = display_name(world, *npc);
    TRY(check_reach(world, character.place, npc->place, name));
    if (std::ssize(workers_of(world, character.id)) >= catalog.rules.player.max_workers) {
        return refuse(catalog, Code::forbidden, "too_many_workers", catalog.rules.player.max_workers);
    }
    TRY(check_can_save(world));
    const ItemAmount wage{catalog.rules.currency, *cost};
    if (*cost > 0 && !exchange_items(world, character, {.take = {wage}}, {Cause::hire, character.name, npc->mobile})) {
        return refuse(catalog, Code::forbidden, "cannot_afford", describe_amount(catalog, wage), name);
    }

    // It leaves its region, which can then find another. Adding it anew has it described anew.
    Npc worker = *npc;
    remove_npc(world, *npc);
    worker.region = {};
    worker.employer = character.id;
    admit_npc(world, std::move(worker));
    end_fights_against(world, hire.target);
    return done(world, "hired", name);
}

Outcome perform(World& world, Character& character, const action::Dismiss& dismiss) {
    std::vector<std::string_view> names;
    for (const Npc* worker : workers_of(world, character.id)) {
        if (dismiss.worker.value_or(worker->id) == worker->id) {
            names.push_back(display_name(world, *worker));
            remove_npc(world, *worker);
        }
    }
    if (names.empty()) {
        return refuse(*world.catalog, Code::not_found, "no_such_worker");
    }
    return done(world, "dismissed", fmt::format("{}", fmt::join(names, ", ")));
}

void direct_workers(World& world) {
    if (world.workers.empty()) {
        return;
    }
    for (const auto& [account, id] : world.players) {
        if ((tick_number(world.now()) + static_cast<std::int64_t>(id)) % ticks_between_orders != 0 ||
            world.entities.find<Character>(id)->frozen) {
            continue;
        }
        for (const Npc* worker : workers_of(world, id)) {
            if (!world.activity.fights.contains(worker->id)) {
                direct(world, *world.entities.find<Character>(id), *world.entities.find<Npc>(worker->id));
            }
        }
    }
}

} // namespace wildkeep::sim
