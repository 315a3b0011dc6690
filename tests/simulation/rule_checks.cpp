#include "simulation/rule_checks.hpp"

#include "simulation/rule_content.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/record_json.hpp"
#include "wildkeep/world/stats.hpp"
#include "wildkeep/world/storages.hpp"
#include "wildkeep/world/stores.hpp"

#include <fmt/format.h>

namespace wildkeep::test {

namespace {

/// 0 if there is none.
std::int64_t stored_number(const Tables& tables, std::string_view store, const std::string& key) {
    const auto found = tables.stores.find({ContentId{store}, key});
    return found != tables.stores.end() ? parse_integer(found->second.value).value() : 0;
}

const ActiveEffect* effect_on(const Actor& actor, std::string_view effect) {
    const auto found = std::ranges::find(actor.condition->effects, ContentId{effect}, &ActiveEffect::effect);
    return found != actor.condition->effects.end() ? &*found : nullptr;
}

std::uint64_t condition_digest(const Character& character) {
    return stable_hash(to_json(*character.condition));
}

/// The script changes each of these in the same call as its count.
void check_counts_of(const Tables& tables, const Character& character) {
    std::int64_t banked = 0;
    for (const Stack& stack : stored_in(character, "vault")) {
        banked += stack.quantity;
    }
    if (const std::int64_t counted = stored_number(tables, "banked", character.name); counted != banked) {
        throw Broken{
            fmt::format("{} has {} tokens in the vault, but the store says {}", character.name, banked, counted)};
    }
    const ActiveEffect* merit = effect_on(character, "merit");
    if ((merit != nullptr ? merit->stacks : 0) != stored_number(tables, "merits", character.name)) {
        throw Broken{fmt::format("the merits of {} are not those that the store has counted", character.name)};
    }
}

/// Every claim has been answered once or is still owed its answer, and only the first of each key wins.
void check_claims(const Tables& tables) {
    const ContentId claims{"claims"};
    for (const auto& [id, entry] : tables.stores) {
        if (id.store != claims) {
            continue;
        }
        std::int64_t wins = stored_number(tables, "wins", id.key);
        std::int64_t losses = stored_number(tables, "losses", id.key);
        for (const auto& [call_id, call] : tables.pending_calls) {
            if (call.claimed.id.key == id.key) {
                ++(call.won ? wins : losses);
            }
        }
        if (wins != 1 || wins + losses != parse_integer(entry.value)) {
            throw Broken{fmt::format("{} claims of {} have {} wins and {} losses", entry.value, id.key, wins, losses)};
        }
        // A claim's value is its number among those of its key.
        if (stored_number(tables, "prizes", id.key) != 1 || stored_number(tables, "winners", id.key) > 1) {
            throw Broken{fmt::format("{} went to a claim that was not the first", id.key)};
        }
    }
}

void check_store_index(const World& world) {
    std::map<ContentId, std::int64_t> sizes;
    for (const auto& [id, entry] : world.tables.stores) {
        ++sizes[id.store];
        if (stored_value(world, id) != &entry.value) {
            throw Broken{fmt::format("the index of {} is wrong about {}", id.store, id.key)};
        }
    }
    for (const auto& [store, size] : sizes) {
        const std::vector<const StoreEntry*> rows = ranked_entries(world, store, RankingEnd::top, size + 1);
        const auto place = [](const StoreEntry* row) { return std::pair{-number_in(row->value).value(), row->id.key}; };
        if (std::ssize(rows) != size || !std::ranges::is_sorted(rows, {}, place)) {
            throw Broken{fmt::format("the ranking of {} is wrong", store)};
        }
    }
    if (sizes != store_totals(world).sizes) {
        throw Broken{"a store's size is wrong"};
    }
}

void check_limits_of(const World& world, const Actor& actor) {
    const Catalog& catalog = *world.catalog;
    const auto wrong = [&](std::string_view what) {
        return Broken{fmt::format("the {} of entity {} is out of bounds: {}", what, std::to_underlying(actor.id),
                                  to_json(*actor.condition))};
    };
    for_each_effect(catalog, actor, [&](const EffectDefinition& effect, const ActiveEffect& active) {
        const bool is_too_long = effect.duration && effect.stacking != EffectDefinition::Stacking::extend &&
                                 active.ends_at.value_or(Tick::max()) > world.now() + *effect.duration;
        if (is_too_long || active.stacks < 1 || active.stacks > effect.max_stacks || active.shield < 0 ||
            active.shield > effect.absorb * active.stacks) {
            throw wrong(effect.id.text());
        }
    });
    for (const ResourcePool& pool : actor.condition->resources) {
        const ResourceDefinition& resource = *catalog.game->resources.find(pool.resource);
        if (pool.max != stat_of(catalog, actor, resource.max) || pool.parts < 0 ||
            pool.parts > pool.max * ResourcePool::parts_per_unit) {
            throw wrong(resource.id.text());
        }
    }
    if (actor.health > actor.max_health || actor.max_health != stat_of(catalog, actor, Stat::max_health)) {
        throw wrong("health");
    }
}

} // namespace

void ExpectedRuns::observe(const World& world, std::int64_t real_time, Counts& counts) {
    const std::int64_t period = real_time / bell_period.count();
    const State before = by_tick_.empty() ? State{period, period} : by_tick_.rbegin()->second;
    const bool is_due = period > before.latest_period;
    const bool may_run = before.is_owed || is_due;
    const std::int64_t runs = stored_number(world.tables, "totals", "bells");
    const std::int64_t new_runs = runs - before.runs;
    if (new_runs < 0 || new_runs > (may_run ? 1 : 0)) {
        throw Broken{fmt::format("the schedule ran {} times when {} was due", new_runs, may_run ? "one run" : "none")};
    }
    const bool is_owed = may_run && new_runs == 0;
    const auto is_held_up = [&](const auto& entry) {
        return entry.second.schedule && (world.saving_paused || entry.second.failures > 0);
    };
    if (is_owed && std::ranges::none_of(world.tables.pending_calls, is_held_up)) {
        throw Broken{"the schedule missed a run"};
    }
    by_tick_[tick_number(world.now())] = {std::max(period, before.latest_period), period, runs, is_owed};

    const bool has_been_down = std::exchange(has_been_down_, false);
    counts["scheduled runs"] += new_runs;
    counts["late runs"] += before.is_owed ? new_runs : 0;
    counts["runs owed at a start"] += has_been_down && before.is_owed ? 1 : 0;
    counts["runs for several missed while down"] += has_been_down && period > before.latest_period + 1 ? new_runs : 0;
    counts["times that came round again"] += period > before.period && !is_due ? 1 : 0;
}

void ExpectedRuns::go_back_to(std::int64_t tick) {
    by_tick_.erase(by_tick_.upper_bound(tick), by_tick_.end());
    has_been_down_ = true;
}

void RuleChecks::observe_start(const World& world, const std::map<AccountId, Character>& away) {
    present_.clear();
    overdue_.clear();
    check_claims(world.tables);
    check_store_index(world);
    note_conditions(world, away);
}

void RuleChecks::observe_tick(const World& world, const std::map<AccountId, Character>& away, std::int64_t real_time) {
    if (world.clock.real.at(world.now()) != real_time) {
        throw Broken{"the world does not have the real time"};
    }
    expected_runs_.observe(world, real_time, counts_);
    check_transfers(world);
    check_claims(world.tables);
    check_store_index(world);
    check_bounds(world);

    const std::set<AccountId> were_present = std::exchange(present_, {});
    world.entities.for_each<Character>([&](const Character& character) {
        check_counts_of(world.tables, character);
        present_.insert(character.account);
        if (!were_present.contains(character.account) && away.contains(character.account)) {
            check_arrival(world, character, away.at(character.account));
        }
    });
    note_conditions(world, away);
}

void RuleChecks::check_stored(const Snapshot& stored, const std::map<AccountId, Character>& characters) {
    const std::int64_t tick = tick_number(stored.globals.clock.now);
    expected_runs_.go_back_to(tick);
    conditions_.erase(conditions_.upper_bound(tick), conditions_.end());
    tokens_made_ = stored_number(stored.tables, "totals", "made");
    tokens_moved_ = stored_number(stored.tables, "totals", "moved");
    check_claims(stored.tables);

    constexpr Ticks most_lost = std::chrono::seconds{5};
    const std::ranges::subrange recent{conditions_.lower_bound(tick - most_lost.count()), conditions_.end()};
    for (const auto& [account, character] : characters) {
        check_counts_of(stored.tables, character);
        const std::uint64_t digest = condition_digest(character);
        const auto had_it = [&](const auto& entry) {
            return entry.second.contains(account) && entry.second.at(account) == digest;
        };
        if (std::ranges::none_of(recent, had_it)) {
            throw Broken{fmt::format("the saved effects and resources of {} are none that it had in its last 5 s",
                                     character.name)};
        }
    }
    for (const auto& [id, call] : stored.tables.pending_calls) {
        counts_["answers owed at a start"] += call.script ? 1 : 0;
    }
    for (const auto& [id, entry] : stored.tables.stores) {
        counts_["saved " + std::string{id.store.text()}] += 1;
    }
}

/// The ledger must tell of as many tokens as the script has counted.
void RuleChecks::check_transfers(const World& world) {
    constexpr std::array holders{"nowhere", "pack", "ground", "container", "storage"};
    for (const Event& event : world.events) {
        const auto* entry = std::get_if<LedgerEntry>(&event);
        if (entry != nullptr && entry->why.cause == Cause::script && entry->item.text() == "token") {
            (entry->from.exists() ? tokens_moved_ : tokens_made_) += entry->quantity;
            ++counts_[fmt::format("tokens from {} to {}", holders.at(std::to_underlying(entry->from.kind)),
                                  holders.at(std::to_underlying(entry->to.kind)))];
        }
    }
    const std::int64_t made = stored_number(world.tables, "totals", "made");
    const std::int64_t moved = stored_number(world.tables, "totals", "moved");
    if (made != tokens_made_ || moved != tokens_moved_) {
        throw Broken{fmt::format("the ledger has {} tokens made and {} moved, but the store has {} and {}",
                                 tokens_made_, tokens_moved_, made, moved)};
    }
}

void RuleChecks::check_bounds(const World& world) {
    // An NPC that a start or a reload brings back may have an effect that is over, until the next tick. One
    // whose definition has gone waits for it to come back.
    const std::set<EntityId> were_overdue = std::exchange(overdue_, {});
    const auto check = [&](const Actor& actor) {
        check_limits_of(world, actor);
        for (const ActiveEffect& active : actor.condition->effects) {
            ++counts_[fmt::format("ticks of {}", active.effect)];
            const bool is_defined = world.catalog->game->effects.find(active.effect) != nullptr;
            if (is_defined && active.ends_at && *active.ends_at <= world.now()) {
                overdue_.insert(actor.id);
            }
        }
        if (overdue_.contains(actor.id) && were_overdue.contains(actor.id)) {
            throw Broken{fmt::format("an effect of entity {} has outlasted its time", std::to_underlying(actor.id))};
        }
    };
    world.entities.for_each<Character>(check);
    world.entities.for_each<Npc>(check);
}

/// Its time has stood still while it was away.
void RuleChecks::check_arrival(const World& world, const Character& character, const Character& as_it_left) {
    const Condition& before = *as_it_left.condition;
    if (const ActiveEffect* vow = effect_on(as_it_left, "vow")) {
        ++counts_["returns with an effect"];
        const ActiveEffect* kept = effect_on(character, "vow");
        if (kept == nullptr || kept->ends_at != world.now() + (vow->ends_at.value() - before.as_of)) {
            throw Broken{fmt::format("the vow of {} has not the time left that it had", character.name)};
        }
    }
    const auto is_death = [](const Event& event) { return std::holds_alternative<event::PlayerDied>(event); };
    if (std::ranges::any_of(world.events, is_death)) {
        return;
    }
    for (const ResourcePool& had : before.resources) {
        const ResourcePool pool = pool_of(world, character, *world.catalog->game->resources.find(had.resource));
        const std::int64_t full = pool.max * ResourcePool::parts_per_unit;
        counts_["returns with mana spent"] += had.parts < full ? 1 : 0;
        const std::int64_t owned = had.parts + had.withheld;
        const std::int64_t rise = std::max(0, pool.max - had.max) * ResourcePool::parts_per_unit;
        if (pool.parts != std::min({owned, had.parts + rise, full}) || pool.parts + pool.withheld != owned) {
            throw Broken{fmt::format("the {} of {} changed while it was away", had.resource, character.name)};
        }
    }
}

void RuleChecks::note_conditions(const World& world, const std::map<AccountId, Character>& away) {
    std::map<AccountId, std::uint64_t>& digests = conditions_[tick_number(world.now())];
    const auto note = [&](const Character& character) { digests[character.account] = condition_digest(character); };
    std::ranges::for_each(away | std::views::values, note);
    world.entities.for_each<Character>(note);
}

} // namespace wildkeep::test
