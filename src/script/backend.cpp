// Where scripts meet a studio's backend: its calls, the events for its webhooks, and changes to accounts.
#include "script/api_groups.hpp"
#include "script/script_set.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::script {

int emit_event(lua_State* lua) {
    Scene& scene = begin_deed(lua);
    std::string name = check_word(lua, 1, "an event's name");
    Result<std::string> data = check_json(lua, 2, NumberKeys::as_text);
    if (data && ++scene.emitted > limits::events_per_call) {
        data = fail(Code::rate_limited, "A call emits at most {} events.", limits::events_per_call);
    }
    // An error and no refusal, since nobody checks what this returns, and an event must not go missing unnoticed.
    if (!data) {
        raise_error(lua, "the event {} cannot be emitted: {}", name, data.error().message);
    }
    scene.world.events.emplace_back(event::Emitted{scene.world.new_id<std::uint64_t>(), std::move(name), {*data}});
    return 0;
}

Outcome ScriptSet::answer(World& world, const order::CallService& call) {
    follow_the_clock(world);
    const auto found = service_calls_.find(call.name);
    if (found == service_calls_.end()) {
        return fail(Code::not_found, R"(The field "name" is "{}", and there is no such service call.)",
                    plain_text(truncated(call.name, limits::name_bytes)));
    }
    if (work_this_tick_ >= limits::tick_work_for_anyone) {
        return fail(Code::rate_limited, "The scripts have done all the work that one tick allows. Try again shortly.");
    }
    const Cue cue{.function = {EntryPoint::Table::service_calls, call.name},
                  .arguments = {Data{call.data.text, NumberKeys::as_text}}};
    const bool runs = !is_set_aside(world, found->second->id);
    Outcome outcome = run(world, found->second, cue).value_or(Done{});
    if (runs && !outcome && outcome.error().code == Code::unavailable) {
        // The same request would fail in the same way, so it must not look like an outage.
        return fail(Code::bad_request, R"(The service call failed for the field "data", and was undone: {})",
                    plain_text(world.script_records[found->second->id].report));
    }
    return outcome;
}

/// Any script may have kept a player's name in a store, so all of them hear.
void ScriptSet::react_to_accounts(World& world, const Event& event) {
    const auto cue_all = [&](const Cue& cue) {
        for (Script& script : scripts_) {
            run(world, script.is_in_use() ? &script : nullptr, cue);
        }
    };
    if (const auto* renamed = std::get_if<event::Renamed>(&event)) {
        cue_all({.function = Hook::rename,
                 .arguments = {std::string_view{renamed->old_name}, std::string_view{renamed->new_name},
                               static_cast<std::int64_t>(renamed->character)}});
    } else if (const auto* erased = std::get_if<event::Erased>(&event)) {
        cue_all({.function = Hook::erase,
                 .arguments = {std::string_view{erased->name}, static_cast<std::int64_t>(erased->character)}});
    }
}

} // namespace wildkeep::script
