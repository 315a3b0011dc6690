// Staff commands to inspect and mend what scripts keep for the whole world: stores and schedules.
#include "wildkeep/world/stores.hpp"

#include "commands/groups.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/protocol/request.hpp"
#include "wildkeep/sim/scripts.hpp"

#include <fmt/chrono.h>

namespace wildkeep::commands {

namespace {

constexpr std::size_t keys_listed = 50;

Result<Effect> list_stores(Call& call) {
    const StoreTotals& totals = store_totals(call.world);
    std::vector<std::string> lines{fmt::format("Stores: {}, with {} keys and {} bytes in all.", totals.sizes.size(),
                                               call.world.tables.stores.size(), totals.bytes)};
    for (const auto& [name, size] : totals.sizes) {
        lines.push_back(fmt::format("{}: {} key{}", name, size, size == 1 ? "" : "s"));
    }
    call.work += work_of_names(lines.size());
    return join_lines(std::move(lines));
}

Result<Effect> show_store(Call& call) {
    constexpr std::size_t longest_listed = 200;
    const ContentId name = ContentId::find(call.arguments.word(0));
    const std::string key{call.arguments.word(1)};
    if (store_totals(call.world).size_of(name) == 0) {
        return fail(Code::not_found, "There is no store \"{}\"; try .stores.", call.arguments.word(0));
    }
    std::vector<std::string> lines;
    for (const StoreEntry& entry : entries_of(call.world, name, key)) {
        if (lines.size() == keys_listed) {
            lines.emplace_back("... and more. Give the start of a key to see those.");
            break;
        }
        const std::string_view shown = entry.id.key == key ? entry.value : truncated(entry.value, longest_listed);
        lines.push_back(fmt::format("{} = {}{}", entry.id.key, shown, shown.size() < entry.value.size() ? "..." : ""));
    }
    if (lines.empty()) {
        return fail(Code::not_found, "No key of the store \"{}\" starts with \"{}\".", name, key);
    }
    return join_lines(std::move(lines));
}

Result<Effect> set_store_entry(Call& call) {
    const JsonText value = TRY(protocol::parse_json(call.arguments.rest(2)));
    return order::SetStoreEntry{std::string{call.arguments.word(0)}, std::string{call.arguments.word(1)},
                                value != JsonText{} ? std::optional{value} : std::nullopt};
}

Result<Effect> remove_store_entry(Call& call) {
    return order::SetStoreEntry{std::string{call.arguments.word(0)}, std::string{call.arguments.word(1)}};
}

std::span<const ScriptSchedule> schedules_of(const World& world) {
    return world.scripts ? world.scripts->schedules() : std::span<const ScriptSchedule>{};
}

Result<Effect> list_schedules(Call& call) {
    const World& world = call.world;
    const std::string& zone = world.catalog->game->time_zone;
    const auto local = [&](std::int64_t time) {
        return fmt::format("{:%Y-%m-%d %H:%M}", fmt::gmtime(time + utc_offset(zone, time)));
    };
    const std::int64_t now = world.clock.real.at(world.now());
    std::vector<std::string> lines{
        fmt::format("It is {} in {}. Schedules: {}.", local(now), zone, schedules_of(world).size())};
    for (const ScriptSchedule& schedule : schedules_of(world)) {
        const auto state = world.tables.schedules.find(schedule.name);
        const bool is_owed = std::ranges::count(world.tables.pending_calls | std::views::values, schedule.name,
                                                &PendingCall::schedule) > 0;
        lines.push_back(fmt::format("{} ({}): next at {}{}", schedule.name, schedule.text,
                                    local(schedule.cron.next_after(
                                        state != world.tables.schedules.end() ? state->second.done_until : now, zone)),
                                    is_owed ? "; its last run failed, and is being tried again" : ""));
    }
    return join_lines(std::move(lines));
}

Result<Effect> run_schedule(Call& call) {
    const std::span<const ScriptSchedule> all = schedules_of(call.world);
    const auto found = std::ranges::find(all, ContentId::find(call.arguments.word(0)), &ScriptSchedule::name);
    if (found == all.end()) {
        return fail(Code::not_found, "There is no schedule \"{}\"; try .schedules.", call.arguments.word(0));
    }
    return order::AdvanceSchedule{{found->name, found->text, call.world.clock.real.at(call.world.now() + Ticks{1})},
                                  /*runs=*/true};
}

} // namespace

void add_store_commands(Table& table) {
    table.add({".stores", "", Role::gm, Needs::nothing, "Lists the scripts' stores.", list_stores});
    table.add({".store", "STORE [KEY]", Role::gm, Needs::nothing, "Shows a store's keys, or those that start so.",
               show_store});
    table.add({".store_set", "STORE KEY JSON...", Role::gm, Needs::nothing, "Sets a key of a store.", set_store_entry});
    table.add(
        {".store_remove", "STORE KEY", Role::gm, Needs::nothing, "Removes a key from a store.", remove_store_entry});
    table.add({".schedules", "", Role::builder, Needs::nothing,
               "Lists the scripts' schedules, and when each runs next.", list_schedules});
    table.add({".schedule", "NAME", Role::gm, Needs::nothing, "Runs a schedule now. Its next run is counted from now.",
               run_schedule});
}

} // namespace wildkeep::commands
