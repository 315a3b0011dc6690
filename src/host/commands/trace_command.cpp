// `.trace`: the ledger, for staff in the game and at the console.
#include "host/commands/groups.hpp"
#include "wildkeep/core/text.hpp"

#include <fmt/format.h>

namespace wildkeep::host {

namespace {

TraceQuery trace_query_of(const commands::Call& call) {
    TraceQuery query{.character = call.player_argument(0), .narrow = std::string{call.arguments.rest(1)}};
    // Items and characters take their ids from one counter.
    if (const std::optional<EntityId> id = call.id_argument(0);
        id && query.character.starts_with('#') && query.narrow.empty()) {
        // What staff see of a thing on the ground is its drop's id.
        const auto* drop = call.world.entities.find<GroundDrop>(*id);
        query.item = drop != nullptr ? drop->stack.id : static_cast<ItemId>(*id);
    }
    std::erase(query.narrow, '"');
    if (!query.narrow.empty()) {
        const std::string part = lower_case(query.narrow);
        for (const ItemTemplate& item : call.world.catalog->items) {
            if (lower_case(item.name).contains(part)) {
                query.also.push_back(item.id);
            }
        }
    }
    return query;
}

Result<commands::Effect> run_trace(const Services& services, commands::Call& call) {
    const auto read = [&store = services.store, query = trace_query_of(call)]() -> Result<std::string> {
        const Trace trace = TRY(store.trace(query));
        return fmt::format("{}", fmt::join(trace.lines(), "\n"));
    };
    // So that it tells of what has just happened; but a full disk must not keep staff from what is there.
    const Tick saved = call.world.saving_paused ? Tick{} : call.world.now();
    services.saver.after_commit(saved, [&services, read, answer = std::move(call.answer)]() mutable {
        off_tick(services.executor, JobQueue::storage, read, std::move(answer));
    });
    return commands::Later{};
}

} // namespace

void add_trace_command(commands::Table& table, const Services& services) {
    table.add({".trace", "ID_OR_NAME [ITEM...]", Role::gm, commands::Needs::nothing,
               "Tells an item's story, or what came into and left a character's pack.",
               [&services](commands::Call& call) { return run_trace(services, call); }});
}

} // namespace wildkeep::host
