#include "sim/scripting/shared_state.hpp"

#include "sim/actors/actors.hpp"
#include "sim/rules.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/scripts.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::sim {

namespace {

constexpr std::size_t most_pending_calls = 10'000;

void owe(World& world, PendingCall call) {
    call.id = world.new_id<PendingCallId>();
    call.due = world.now();
    world.undo.keep(world.tables.pending_calls, call.id);
    world.tables.pending_calls.save(call.id);
    world.tables.pending_calls.emplace(call.id, std::move(call));
}

Result<> check_store_text(std::string_view what, std::string_view text, std::size_t limit) {
    if (text.empty() || text.size() > limit || plain_text(text) != text) {
        return fail(Code::bad_request, "A store's {} is plain text of 1 to {} bytes.", what, limit);
    }
    return {};
}

/// A value may always be removed, or replaced by one that is no longer.
Result<> check_store_has_room(const World& world, std::string_view store, std::string_view key,
                              const std::string* before, const std::string& value) {
    const StoreTotals& totals = store_totals(world);
    if (before == nullptr) {
        TRY(check_store_text("name", store, store_limits::name_bytes));
        TRY(check_store_text("key", key, store_limits::key_bytes));
    }
    if (value.size() > store_limits::value_bytes) {
        return fail(Code::bad_request, "A stored value is at most {} bytes as JSON, not {}.", store_limits::value_bytes,
                    value.size());
    }
    const std::int64_t growth = std::ssize(value) + (before != nullptr ? -std::ssize(*before) : std::ssize(key));
    if ((growth > 0 && totals.bytes + growth > store_limits::bytes) ||
        (before == nullptr && world.tables.stores.size() >= store_limits::keys)) {
        return fail(Code::pack_full, "All stores together hold at most {} keys and {} MiB.", store_limits::keys,
                    store_limits::bytes >> 20);
    }
    if (totals.sizes.size() >= store_limits::stores && !totals.sizes.contains(ContentId::find(store))) {
        return fail(Code::pack_full, "There are at most {} stores.", store_limits::stores);
    }
    return {};
}

} // namespace

Outcome execute(World& world, const order::SetStoreEntry& set) {
    TRY(script_api::change_store(
        world, set.store, set.key, [&](const std::string* before) -> Result<std::optional<std::string>> {
            if (before == nullptr && !set.value) {
                return fail(Code::not_found, "The store \"{}\" has no key \"{}\".", set.store, set.key);
            }
            return set.value.transform([](const JsonText& json) { return json.text; });
        }));
    return done("{} \"{}\" in the store \"{}\".", set.value ? "Set" : "Removed", set.key, set.store);
}

Outcome execute(World& world, const order::SetRealTime& set) {
    world.clock.real = {world.now(), set.seconds, set.utc_offset};
    return Done{};
}

Outcome execute(World& world, const order::AdvanceSchedule& advance) {
    const ContentId name = advance.state.id;
    world.tables.schedules[name] = advance.state;
    world.tables.schedules.save(name);
    auto owed = world.tables.pending_calls | std::views::values;
    if (const auto failing = std::ranges::find(owed, name, &PendingCall::schedule);
        advance.runs && failing != owed.end()) {
        (*failing).due = world.now();
        world.tables.pending_calls.save((*failing).id);
    } else if (advance.runs) {
        owe(world, {.schedule = name});
    }
    return done("The schedule {} runs now.", name);
}

void run_pending_calls(World& world) {
    auto& calls = world.tables.pending_calls;
    if (calls.empty() || !world.scripts || world.saving_paused) {
        return;
    }
    const std::size_t first_new = world.events.size();
    const PendingCallId last = calls.rbegin()->first; // Those that these add wait for the next tick.
    for (auto entry = calls.begin(); entry != calls.end() && entry->first <= last;) {
        PendingCall& call = entry->second;
        const Scripts::Attempt attempt =
            call.due <= world.now() ? world.scripts->run_pending(world, call) : Scripts::Attempt::no_room;
        if (attempt != Scripts::Attempt::no_room) {
            calls.save(call.id);
        }
        if (attempt == Scripts::Attempt::failed) {
            call.due = world.now() + pause_after_failure(call.failures++);
        }
        entry = attempt == Scripts::Attempt::done ? calls.erase(entry) : std::next(entry);
    }
    run_hooks(world, first_new);
}

} // namespace wildkeep::sim

namespace wildkeep::script_api {

Result<> change_store(World& world, std::string_view store, std::string_view key, const StoreChange& change) {
    StoreKey id{ContentId::find(store), std::string{key}};
    const std::string* before = stored_value(world, id);
    std::optional<std::string> value = TRY(change(before));
    if (value ? before != nullptr && *before == *value : before == nullptr) {
        return {};
    }
    if (value) {
        TRY(sim::check_store_has_room(world, store, key, before, *value));
    }
    id.store = id.store ? id.store : ContentId{store}; // A name is interned only once it is in use.
    world.undo.on_undo([&world, id, old = before != nullptr ? std::optional{*before} : std::nullopt]() mutable {
        put_in_store(world, id, std::move(old));
    });
    put_in_store(world, id, std::move(value));
    return {};
}

Result<> claim(World& world, std::string_view store, std::string_view key, const std::string& value, ContentId script) {
    if (script && world.tables.pending_calls.size() >= sim::most_pending_calls) {
        return fail(Code::rate_limited, "At most {} claims wait for their answers at once.", sim::most_pending_calls);
    }
    bool won = false;
    TRY(change_store(world, store, key, [&](const std::string* before) {
        won = before == nullptr;
        return std::optional{won ? value : *before};
    }));
    if (script) {
        sim::owe(world, {.script = script, .claimed = {{ContentId{store}, std::string{key}}, value}, .won = won});
    }
    return {};
}

} // namespace wildkeep::script_api
