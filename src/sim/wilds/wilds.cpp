#include "sim/wilds/wilds.hpp"

#include "sim/actors/actors.hpp"
#include "wildkeep/catalog/wild_sites.hpp"
#include "wildkeep/world/wildlife.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>

namespace wildkeep::sim {

namespace {

/// 500 players who all run need about 40. A crowd that logs in at once waits a few seconds for the last of it.
constexpr int sectors_stocked_per_tick = 96;
constexpr std::size_t ticks_per_sweep = 60;
/// So that pacing at the limit of a player's watch does not make and end the same things over and over.
constexpr Ticks wild_linger = std::chrono::seconds{5};
/// In cells.
constexpr std::int32_t wild_home_radius = 6;

SectorKey sector_of_site(const WildSite& site) {
    return sector_of(site.space, centre_of(plot_corner(site.number)));
}

std::optional<SiteContents> contents_of(const World& world, const WildSite& site) {
    const WildMap* map = world.catalog->wilds->maps.find(site.space);
    return map != nullptr ? site_contents(*world.catalog, *map, site.number) : std::nullopt;
}

WildSite site_of_node(const ResourceNode& node) {
    return {node.place.space, site_number(SiteKind::resource, node.place.cell())};
}

void show_spent(World& world, EntityId id, bool spent) {
    if (auto* node = world.entities.find<ResourceNode>(id)) {
        node->spent = spent;
        world.entities.note(*node, Change::quantity);
    }
}

void add_depleted_site(World& world, const WildSite& site, Tick regrows_at) {
    Wildlife& life = *world.wildlife;
    if (world.tables.depleted_sites.emplace(site, DepletedSite{site, regrows_at}).second) {
        life.regrowing.emplace(regrows_at, site);
        world.tables.depleted_sites.save(site);
    }
}

/// For an NPC that is dead or no longer the site's.
void vacate_site(World& world, const WildSite& site, EntityId npc) {
    std::map<WildSite, LiveSite>& live = world.wildlife->live;
    if (const auto found = live.find(site); found != live.end() && found->second.entity == npc) {
        add_depleted_site(world, site, world.now() + found->second.respawn);
        live.erase(found);
    }
}

void stock_site(World& world, const WildMap& map, const WildSite& site) {
    Wildlife& life = *world.wildlife;
    const std::optional<SiteContents> contents = site_contents(*world.catalog, map, site.number);
    if (!contents || life.live.contains(site)) {
        return;
    }
    const bool is_depleted = world.tables.depleted_sites.contains(site);
    const Place place = centre_place(site.space, contents->cell);
    if (contents->resource != nullptr) {
        const ResourceSite& node = contents->resource->node;
        const auto id = world.new_id<EntityId>();
        world.entities.add(ResourceNode{{id, place, contents->z}, {}, node.item, node.name, is_depleted});
        life.live[site] = {.entity = id, .respawn = node.respawn, .needed_at = world.now()};
    } else if (!is_depleted) {
        const WildEncounter& encounter = *contents->encounter;
        const auto [x, y, level] = contents->cell;
        const Rect home{x - wild_home_radius, y - wild_home_radius, x + wild_home_radius, y + wild_home_radius};
        const SpawnOrigin origin{.tier = encounter.tier, .archetype = encounter.archetype, .wild_site = site.number};
        const Npc& npc =
            spawn_npc(world, *world.catalog->mobiles.find(encounter.mobile), place, home, {}, {.origin = origin});
        life.live[site] = {npc.id, encounter.respawn, world.now()};
    }
}

void stock_sectors(World& world) {
    std::deque<SectorKey>& queue = world.wildlife->to_stock;
    for (int count = 0; count < sectors_stocked_per_tick && !queue.empty(); queue.pop_front()) {
        const SectorKey sector = queue.front();
        const WildMap* map = world.catalog->wilds->maps.find(sector.space);
        const Rect cells = sector.cells();
        if (map == nullptr || !world.entities.is_watched(sector)) {
            continue;
        }
        ++count;
        for (std::int32_t y = cells.y1; y <= cells.y2; y += plot_cells) {
            for (std::int32_t x = cells.x1; x <= cells.x2; x += plot_cells) {
                stock_site(world, *map, {sector.space, site_number(SiteKind::resource, {x, y})});
                stock_site(world, *map, {sector.space, site_number(SiteKind::encounter, {x, y})});
            }
        }
    }
}

void regrow_sites(World& world) {
    Wildlife& life = *world.wildlife;
    while (!life.regrowing.empty() && life.regrowing.begin()->first <= world.now()) {
        const WildSite site = life.regrowing.extract(life.regrowing.begin()).value().second;
        world.tables.depleted_sites.erase(site);
        world.tables.depleted_sites.save(site);
        if (const auto found = life.live.find(site); found != life.live.end()) {
            show_spent(world, found->second.entity, false);
        } else if (world.entities.is_watched(sector_of_site(site))) {
            life.to_stock.push_back(sector_of_site(site));
        }
    }
}

/// Whether the content still puts this there. If so, the site takes on its present respawn time.
bool still_fits(const World& world, const WildSite& site, LiveSite& live, const Body& body) {
    const std::optional<SiteContents> contents = contents_of(world, site);
    if (!contents) {
        return false;
    }
    if (const auto* node = Entities::as<ResourceNode>(body)) {
        const ResourceSite& now = contents->resource->node;
        return node->place.cell() == contents->cell && node->z == contents->z && node->item == now.item &&
               node->name == now.name;
    }
    const Npc& npc = *Entities::as<Npc>(body);
    const WildEncounter& now = *contents->encounter;
    live.respawn = now.respawn;
    return npc.mobile == now.mobile && npc.home.contains(contents->cell.x, contents->cell.y);
}

/// An NPC stays until its wounds have healed, and one that a script has marked until it would have respawned: were it
/// made anew sooner, leaving and returning would be a way to reset it.
Ticks linger_of(const World& world, const LiveSite& live, const Body& body) {
    const auto* npc = Entities::as<Npc>(body);
    const bool changed =
        npc != nullptr &&
        (npc->health < npc->max_health || (!npc->traits->empty() && world.catalog->mobiles.find(npc->mobile)->script));
    return changed ? std::max(live.respawn, wild_linger) : wild_linger;
}

/// Whether the site is still live.
bool sweep_site(World& world, const WildSite& site, LiveSite& live) {
    const Body* body = world.entities.find(live.entity);
    if (body == nullptr) {
        add_depleted_site(world, site, world.now() + live.respawn); // Staff or a script removed it.
        return false;
    }
    const bool watched = world.entities.is_watched(sector_of_site(site));
    if (watched || world.entities.is_watched(body->sector)) {
        live.needed_at = world.now();
    }
    const bool outdated = std::exchange(live.stale, false) && !still_fits(world, site, live, *body);
    if (!outdated && (live.needed_at == world.now() || world.now() < live.needed_at + linger_of(world, live, *body))) {
        return true;
    }
    if (const auto* npc = Entities::as<Npc>(*body)) {
        remove_npc(world, *npc);
    } else {
        world.entities.remove(body->id);
    }
    if (watched) {
        world.wildlife->to_stock.push_back(sector_of_site(site));
    }
    return false;
}

void sweep_sites(World& world) {
    Wildlife& life = *world.wildlife;
    auto next = life.live.lower_bound(life.swept_to);
    for (std::size_t left = life.live.size() / ticks_per_sweep + 1; left > 0 && next != life.live.end(); --left) {
        next = sweep_site(world, next->first, next->second) ? std::next(next) : life.live.erase(next);
    }
    life.swept_to = next != life.live.end() ? next->first : WildSite{};
}

void sweep_strays(World& world) {
    std::erase_if(world.wildlife->strays, [&](EntityId id) {
        const auto* npc = world.entities.find<Npc>(id);
        if (npc != nullptr && npc->employer == EntityId::none && !world.entities.is_watched(npc->sector)) {
            remove_npc(world, *npc);
            return true;
        }
        return npc == nullptr && !world.dormant_npcs.contains(id);
    });
}

void unload_idle_chunks(const World& world) {
    for (const WildMap& map : world.catalog->wilds->maps) {
        if (tick_number(world.now()) % map.cleanup_interval.count() == 0) {
            const std::int64_t cleanups = (map.max_age + map.cleanup_interval - Ticks{1}) / map.cleanup_interval;
            world.ground(map.id).grid->unload_idle(static_cast<std::size_t>(cleanups));
        }
    }
}

void note_hires(World& world) {
    for (const auto& [employer, id] : world.workers) {
        auto* npc = world.entities.find<Npc>(id);
        if (npc != nullptr && npc->origin->wild_site > stray_site) {
            vacate_site(world, {npc->place.space, std::exchange(npc->origin.edit().wild_site, stray_site)}, id);
            world.wildlife->strays.insert(id);
            world.save(*npc);
        }
    }
}

/// At start-up, each saved NPC gets its site back.
void find_saved_npcs(World& world) {
    Wildlife& life = *world.wildlife;
    std::set<EntityId> found;
    world.entities.for_each<Npc>([&](const Npc& npc) {
        if (npc.origin->wild_site != 0) {
            found.insert(npc.id);
        }
    });
    for (const EntityId id : found) {
        Npc& npc = *world.entities.find<Npc>(id);
        const WildSite site{npc.place.space, npc.origin->wild_site};
        LiveSite live{.entity = id, .needed_at = world.now()};
        const bool has_site = site.number != stray_site && kind_of_site(site.number) == SiteKind::encounter &&
                              still_fits(world, site, live, npc) && life.live.emplace(site, live).second;
        if (!has_site) {
            life.strays.insert(id);
        }
    }
}

/// What the wilderness made is not kept for content that has gone, unless someone has hired it.
void drop_dormant_wild_npcs(World& world) {
    std::erase_if(world.dormant_npcs, [&](const auto& entry) {
        const Npc& npc = entry.second;
        if (npc.origin->wild_site == 0) {
            return false;
        }
        if (npc.employer != EntityId::none) {
            world.wildlife->strays.insert(npc.id);
            return false;
        }
        world.save(npc);
        return true;
    });
}

void follow_map_renames(World& world) {
    Wildlife& life = *world.wildlife;
    const FormerIds& former = world.catalog->renames.spaces;
    if (former.empty()) {
        return;
    }
    life.regrowing.clear();
    std::map<WildSite, DepletedSite> before;
    before.swap(world.tables.depleted_sites);
    for (const auto& [site, depleted] : before) {
        const WildSite present{former.follow(site.space), site.number};
        if (world.tables.depleted_sites.emplace(present, DepletedSite{present, depleted.regrows_at}).second) {
            life.regrowing.emplace(depleted.regrows_at, present);
        }
        if (present != site) {
            world.tables.depleted_sites.save(site);
            world.tables.depleted_sites.save(present);
        }
    }
    for (const auto& [site, live] : std::exchange(life.live, {})) {
        life.live.emplace(WildSite{former.follow(site.space), site.number}, live);
    }
}

void restock_watched_sectors(World& world) {
    constexpr Length beyond_watch = 4 * sector_size;
    std::deque<SectorKey>& queue = world.wildlife->to_stock;
    queue.clear();
    boost::unordered_flat_set<SectorKey> queued;
    for (const auto& [account, id] : world.players) {
        const Place& place = world.entities.find(id)->place;
        if (world.catalog->wilds->maps.find(place.space) == nullptr) {
            continue;
        }
        for_sectors_around(place, beyond_watch, [&](const SectorKey& sector) {
            if (world.entities.is_watched(sector) && queued.insert(sector).second) {
                queue.push_back(sector);
            }
        });
    }
}

} // namespace

void tend_wilds(World& world) {
    Wildlife& life = *world.wildlife;
    const Definitions<WildMap>& maps = world.catalog->wilds->maps;
    if (maps.size() > 0) {
        for (const SectorKey& sector : world.entities.newly_watched()) {
            if (const WildMap* map = maps.find(sector.space); map != nullptr && map->bounds.overlaps(sector.cells())) {
                life.to_stock.push_back(sector);
            }
        }
        unload_idle_chunks(world);
    }
    const bool once_a_second = tick_number(world.now()) % ticks_per_second == 0;
    if (world.saving_paused) {
        if (once_a_second) {
            restock_watched_sectors(world); // The queue must not grow for as long as the disk stalls.
        }
        return;
    }
    regrow_sites(world);
    sweep_sites(world);
    stock_sectors(world);
    if (once_a_second) {
        sweep_strays(world);
    }
}

void settle_wilds(World& world) {
    if (!world.wildlife->live.empty()) {
        for (const Event& event : world.events) {
            const auto* slain = std::get_if<event::Slain>(&event);
            if (slain != nullptr && slain->npc.origin->wild_site > stray_site) {
                vacate_site(world, {slain->npc.place.space, slain->npc.origin->wild_site}, slain->npc.id);
            }
        }
        note_hires(world);
    }
    tell_of_edges(world);
}

void fit_wilds(World& world) {
    Wildlife& life = *world.wildlife;
    if (!std::exchange(life.begun, true)) {
        find_saved_npcs(world);
        for (const auto& [site, depleted] : world.tables.depleted_sites) {
            life.regrowing.emplace(depleted.regrows_at, site);
        }
    }
    follow_map_renames(world);
    // The sweep looks at each again, so that a reload does not hold up its tick. But a node cannot wait in no space.
    for (auto& [site, live] : life.live) {
        live.stale = true;
    }
    std::erase_if(life.live, [&](const auto& entry) {
        const LiveSite& live = entry.second;
        const Body* body = world.entities.find(live.entity);
        if (body != nullptr && !world.spaces.contains(body->place.space)) {
            world.entities.remove(live.entity);
            return true;
        }
        return world.dormant_npcs.contains(live.entity);
    });
    drop_dormant_wild_npcs(world);
    restock_watched_sectors(world);
}

const ResourceSite* wild_resource(const World& world, const ResourceNode& node) {
    const std::optional<SiteContents> contents = contents_of(world, site_of_node(node));
    return contents && contents->resource->node.item == node.item ? &contents->resource->node : nullptr;
}

void spend_wild_node(World& world, const ResourceNode& node, Ticks respawn) {
    add_depleted_site(world, site_of_node(node), world.now() + respawn);
    show_spent(world, node.id, true);
}

} // namespace wildkeep::sim
