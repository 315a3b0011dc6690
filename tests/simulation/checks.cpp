#include "simulation/checks.hpp"

#include "support/dealings.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/record_json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::test {

namespace {

bool shows_truly(const World& world, const Body& body, const scenario::Sighting& held) {
    constexpr double tolerance = 0.001;
    const double seconds = static_cast<double>(tick_number(world.now()) - held.tick) / ticks_per_second;
    const auto* drop = Entities::as<GroundDrop>(body);
    const auto* actor = Entities::as<Actor>(body);
    return std::abs(held.x + held.vx * seconds - to_metres(body.place.position.x)) < tolerance &&
           std::abs(held.y + held.vy * seconds - to_metres(body.place.position.y)) < tolerance &&
           held.level == body.place.level && (actor == nullptr || held.health == actor->health) &&
           (drop == nullptr || (held.quantity == drop->stack.quantity && held.template_id == drop->stack.item.text()));
}

std::uint64_t digest_of(const auto& record) {
    return mix_bits(stable_hash(to_json(record)));
}

void check_owner(const World& world, const Instance& instance) {
    const auto party = world.tables.parties.find(instance.party);
    if (instance.party != PartyId::none && party == world.tables.parties.end()) {
        throw Broken{fmt::format("the party of {} has gone", instance.id)};
    }
    for (const EntityId visitor : instance.visitors) {
        const Party* own = party_of(world, visitor);
        if (instance.player != visitor && (own == nullptr || own->id != instance.party)) {
            throw Broken{fmt::format("a stranger is in {}", instance.id)};
        }
    }
}

} // namespace

void Facts::check_rewards() const {
    if (medals > oaths) {
        throw Broken{"a reward has come twice"};
    }
}

void Facts::add(const Stack& stack, std::uint64_t holder) {
    medals += stack.item.text() == medal ? stack.quantity : 0;
    const std::uint64_t id = std::to_underlying(stack.id);
    digest += mix_bits(mix_bits(mix_bits(mix_bits(id) + holder) + stack.quantity) + stable_hash(stack.item.text()) +
                       (stack.worn ? 1 : 0));
    for (const Stack& held : stack.contents) {
        add(held, id);
    }
}

void Facts::add(const Character& character) {
    digest += mix_bits(std::to_underlying(character.id) + digest_of(*character.progress) +
                       digest_of(*character.journal) + digest_of(*character.sales));
    oaths += finished_quest(character, ContentId{"oath"}) != nullptr ? 1 : 0;
    for_each_inventory(character, [&](const std::vector<Stack>& stacks, const Holder& holder) {
        for (const Stack& stack : stacks) {
            add(stack, holder.id + std::to_underlying(holder.kind));
        }
    });
}

void Facts::add(const GroundDrop& drop) {
    add(drop.stack, std::to_underlying(drop.id));
}

void Facts::add(const Npc& npc) {
    digest += mix_bits(mix_bits(std::to_underlying(npc.id)) + std::to_underlying(npc.employer));
}

void Facts::add(const Tables& tables) {
    const auto add_entry = [&](const auto& entry) { digest += digest_of(entry.second); };
    std::ranges::for_each(tables.encounter_rooms, add_entry);
    std::ranges::for_each(tables.instances, add_entry);
    std::ranges::for_each(tables.evicted, add_entry);
    std::ranges::for_each(tables.parties, add_entry);
    std::ranges::for_each(tables.stores, add_entry);
    std::ranges::for_each(tables.schedules, add_entry);
    std::ranges::for_each(tables.pending_calls, add_entry);
    std::ranges::for_each(tables.shops, add_entry);
}

Facts facts_of(const World& world, const std::map<AccountId, Character>& away) {
    Facts facts;
    facts.add(world.tables);
    const auto add = [&](const auto& record) { facts.add(record); };
    world.entities.for_each<Character>(add);
    world.entities.for_each<GroundDrop>(add);
    world.entities.for_each<Npc>(add);
    for (const auto& [id, drop] : world.dormant_drops) {
        facts.add(drop);
    }
    for (const auto& [id, drop] : world.undelivered) {
        facts.add(drop);
    }
    for (const auto& [id, npc] : world.dormant_npcs) {
        facts.add(npc);
    }
    for (const auto& [account, character] : away) {
        if (!world.players.contains(account)) {
            facts.add(character);
        }
    }
    return facts;
}

void StoredItems::begin(const std::vector<GroundDrop>& drops) {
    stored_.clear();
    for (const GroundDrop& drop : drops) {
        for (const Stack& held : drop.stack.contents) {
            for (const Deposit& deposit : held.deposits) {
                stored_[held.id] += deposit.quantity;
            }
        }
    }
}

void StoredItems::observe(const LedgerEntry& entry) {
    const Cause cause = entry.why.cause;
    if (cause == Cause::renamed || cause == Cause::dormant || cause == Cause::woke) {
        return;
    }
    const auto from = stored_.find(entry.from.stack);
    const bool was_stored = entry.from.kind == Holder::Kind::storage || (entry.from.exists() && from != stored_.end());
    const bool is_transfer = cause == Cause::script && entry.from.exists() && entry.to.exists();
    const bool is_an_act = is_transfer || cause == Cause::confiscate || cause == Cause::withdraw ||
                           cause == Cause::reclaim || cause == Cause::bank || cause == Cause::buy ||
                           cause == Cause::sell || cause == Cause::erased;
    if (was_stored && !is_an_act && entry.to.kind != Holder::Kind::storage) {
        throw Broken{
            fmt::format("the stored item {} was lost by {}", std::to_underlying(entry.from.stack), name_of(cause))};
    }
    if (from != stored_.end() && from->second > entry.quantity) {
        from->second -= entry.quantity;
    } else if (from != stored_.end()) {
        stored_.erase(from);
    }
    if (cause == Cause::put || (is_transfer && entry.from.is_personal() && entry.to.kind == Holder::Kind::container)) {
        stored_[entry.to.stack] += entry.quantity;
    }
}

void check_belongings(const World& world) {
    std::map<EntityId, std::pair<std::int32_t, std::int32_t>> found;
    world.entities.for_each<GroundDrop>([&](const GroundDrop& drop) {
        if (drop.discarded && drop.decays_at) {
            ++found[drop.dropped_by].first;
        }
        for (const Stack& held : drop.stack.contents) {
            for (const Deposit& deposit : held.deposits) {
                ++found[deposit.by].second;
            }
        }
    });
    const auto same = [](const auto& counted, const auto& kept) {
        return counted.first == kept.first && counted.second == std::pair{kept.second.litter, kept.second.deposits};
    };
    if (!std::ranges::equal(found, world.belongings, same)) {
        throw Broken{"the count of players' litter or deposits is wrong"};
    }
}

void check_caps(const World& world) {
    for (const SpawnRegion& region : all_regions(*world.catalog)) {
        std::int32_t live = 0;
        const auto count = [&](const auto& member) { live += member.region == region.id ? 1 : 0; };
        world.entities.for_each<Npc>(count);
        world.entities.for_each<GroundDrop>(count);
        if (live > region.max || live != world.tables.regions.at(region.id).live) {
            throw Broken{fmt::format("the region {} has {}, counts {} and allows {}", region.id, live,
                                     world.tables.regions.at(region.id).live, region.max)};
        }
    }
}

void check_instances(const World& world) {
    const DungeonDefinitions& dungeons = *world.catalog->dungeons;
    std::map<ContentId, std::set<EntityId>> players;
    const auto check_place = [&](const Body& body) {
        if (!world.spaces.contains(body.place.space) || dungeons.instanced.find(body.place.space) != nullptr) {
            throw Broken{fmt::format("entity {} is in {}", std::to_underlying(body.id), body.place.space)};
        }
        if (body.kind == EntityKind::player) {
            players[body.place.space].insert(body.id);
        }
    };
    world.entities.for_each<Character>(check_place);
    world.entities.for_each<Npc>(check_place);
    world.entities.for_each<GroundDrop>(check_place);

    std::set<std::pair<ContentId, EntityId>> owners;
    std::set<std::pair<ContentId, PartyId>> parties;
    for (const auto& [id, instance] : world.tables.instances) {
        if (instance.visitors != players[id] || instance.visitors.empty() != instance.empty_since.has_value()) {
            throw Broken{fmt::format("{} is wrong about who is in it", id)};
        }
        if (!owners.emplace(instance.dungeon, instance.player).second ||
            (instance.party != PartyId::none && !parties.emplace(instance.dungeon, instance.party).second)) {
            throw Broken{fmt::format("the owner of {} has two", id)};
        }
        check_owner(world, instance);
    }
    if (std::ssize(world.tables.instances) > dungeons.rules.max_instances) {
        throw Broken{"there are too many instances"};
    }
}

void check_view(const World& world, const scenario::Client& client) {
    const auto* self = world.entities.find<Character>(client.self);
    if (self == nullptr || !client.violations.empty()) {
        throw Broken{
            fmt::format("a client has no character, or got a wrong frame: {}", fmt::join(client.violations, "; "))};
    }
    const auto wrong = [&](std::string_view how, EntityId id) {
        return Broken{fmt::format("the view of {} {} entity {}", self->name, how, std::to_underlying(id))};
    };
    for (const Body* body : world.entities.near(self->place, 32 * metre)) {
        if (!client.seen.contains(body->id) && may_see(world, *self, *body)) {
            throw wrong("lacks", body->id);
        }
    }
    for (const auto& [id, held] : client.seen) {
        const Body* body = world.entities.find(id);
        if (body == nullptr || body->place.space != self->place.space || !may_see(world, *self, *body) ||
            !within(body->place.position, self->place.position, 64 * metre)) {
            throw wrong(fmt::format("should not hold the {} {},", held.kind, held.template_id), id);
        }
        if (!shows_truly(world, *body, held)) {
            throw wrong("is wrong about", id);
        }
    }
    const auto same = [](const scenario::Carried& held, const Stack* stack) {
        return held.id == stack->id && held.quantity == stack->quantity && held.template_id == stack->item.text();
    };
    if (!std::ranges::equal(client.pack, usable(*world.catalog, self->pack), same)) {
        throw wrong("has the wrong pack for", self->id);
    }
}

void check_audit(Store& store) {
    if (const Audit audit = must(store.audit(), "the audit"); !audit.problems.empty()) {
        throw Broken{fmt::format("the audit found: {}", fmt::join(audit.problems, " "))};
    }
}

} // namespace wildkeep::test
