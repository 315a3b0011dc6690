#include "script/rulebook.hpp"

#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::script {

namespace {

std::unexpected<Failure> out_of_order(const World& world) {
    return refuse(*world.catalog, Code::unavailable, "script_failed");
}

std::unexpected<Failure> too_busy(const World& world) {
    return refuse(*world.catalog, Code::rate_limited, "world_busy");
}

/// From the two values on top of the stack: nothing, a text, true, or false and a reason.
std::optional<Outcome> answer_of(const World& world, lua_State* lua) {
    const auto text_at = [&](int index, std::string_view otherwise) {
        const bool given = lua_type(lua, index) == LUA_TSTRING;
        return plain_text(given ? check_text(lua, index).substr(0, limits::text_bytes) : otherwise);
    };
    if (lua_isnil(lua, -2)) {
        return std::nullopt;
    }
    if (lua_toboolean(lua, -2) == 0) {
        return Outcome{fail(Code::forbidden, "{}", text_at(-1, phrase(*world.catalog, "script_refuses")))};
    }
    return Outcome{Done{text_at(-2, "")}};
}

} // namespace

Script* Rulebook::find(ContentId id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : nullptr;
}

Script* Rulebook::script_of_mobile(const World& world, const Npc* npc) const {
    return npc != nullptr ? find(world.catalog->mobiles.find(npc->mobile)->script) : nullptr;
}

Script* Rulebook::script_of_item(const World& world, const Stack& stack) const {
    const ItemTemplate* item = world.catalog->items.find(stack.item);
    Script* script = item != nullptr ? find(item->script) : nullptr;
    // A rule has already heard of every item.
    return script != nullptr && !script->is_rule ? script : nullptr;
}

bool Rulebook::directs(ContentId script) const {
    const Script* found = find(script);
    return found != nullptr && found->has(Hook::think);
}

bool Rulebook::leads_fights(ContentId script) const {
    const Script* found = find(script);
    return found != nullptr && found->has(Hook::fight);
}

void Rulebook::follow_the_clock(const World& world) {
    if (std::exchange(tick_, world.now()) != world.now() && std::exchange(work_this_tick_, 0) > 0) {
        spawns_this_tick_ = 0;
        for (Script& script : scripts_) {
            script.work_this_tick = 0;
        }
    }
}

std::optional<Outcome> Rulebook::run(World& world, Script* script, const Cue& cue) {
    const Hook* hook = std::get_if<Hook>(&cue.function);
    if (script == nullptr || (hook != nullptr && !script->has(*hook))) {
        return std::nullopt;
    }
    std::optional<Outcome> answer;
    Scene scene{world, script->id, cue.subject, cue.fallen, spawns_this_tick_};
    lua_Debug function{};
    std::optional<Problem> problem = script->sandbox.call(scene, [&](lua_State* lua) {
        hook != nullptr ? push_hook(lua, *hook) : push_command(lua, std::get<std::string>(cue.function));
        lua_pushvalue(lua, -1);
        lua_getinfo(lua, ">S", &function);
        push_entity(lua, cue.subject);
        const auto push = Overloaded{[&](EntityId id) { push_entity(lua, id); },
                                     [&](bool flag) { push_flag(lua, flag); },
                                     [&](std::int64_t number) { lua_pushinteger(lua, number); },
                                     [&](std::string_view text) { push_text(lua, text); },
                                     [&](const Stack* stack) { push_item(lua, *stack); },
                                     [&](const Room* room) { push_room(lua, *room); }};
        for (const Argument& argument : cue.arguments) {
            std::visit(push, argument);
        }
        lua_call(lua, 1 + static_cast<int>(cue.arguments.size()), 2);
        answer = answer_of(world, lua);
    });

    work_this_tick_ += script->sandbox.spent();
    script->work_this_tick += script->sandbox.spent();
    if (!problem && script->work_this_tick > limits::tick_work_per_script) {
        problem =
            Problem{function.linedefined > 0 ? function.source + 1 : script->file, std::max(function.linedefined, 1),
                    fmt::format("ran past its budget of {} instructions in one tick", limits::tick_work_per_script)};
    }
    if (!problem) {
        return answer;
    }
    script->stopped = true;
    const std::string caller = problem->file == script->file ? "" : fmt::format(" (called from {})", script->file);
    world.events.emplace_back(event::ScriptFailed{
        plain_text(fmt::format("{}:{}: {}{}", problem->file, problem->line, problem->message, caller))});
    return Outcome{out_of_order(world)};
}

void Rulebook::cue_npc(World& world, const Cue& cue) {
    run(world, script_of_mobile(world, world.entities.find<Npc>(cue.subject)), cue);
}

void Rulebook::cue_rules(World& world, const Cue& cue) {
    for (Script* rule : rules_) {
        if (world.entities.find<Character>(cue.subject) != nullptr) {
            run(world, rule, cue);
        }
    }
}

void Rulebook::cue_player(World& world, Cue cue) {
    cue_rules(world, cue);
    const auto* character = world.entities.find<Character>(cue.subject);
    if (character == nullptr) {
        return;
    }
    // A hook may change the pack, so the items are chosen first.
    std::vector<std::pair<Script*, Stack>> carried;
    for (const Stack& stack : character->pack) {
        Script* script = script_of_item(world, stack);
        if (script != nullptr && script->has(std::get<Hook>(cue.function)) &&
            std::ranges::none_of(carried, [&](const auto& chosen) { return chosen.first == script; })) {
            carried.emplace_back(script, stack);
        }
    }
    cue.arguments.emplace_back();
    for (const auto& [script, stack] : carried) {
        cue.arguments.back() = &stack;
        run(world, script, cue);
    }
}

/// Only players are heard, so no two NPCs can answer each other for ever.
void Rulebook::hear(World& world, const event::Speech& speech) {
    if (world.entities.find<Character>(speech.speaker) == nullptr) {
        return;
    }
    std::vector<EntityId> listeners;
    for (const Body* body : world.entities.near(speech.place, limits::hearing_metres * metre)) {
        if (body->kind == EntityKind::npc && body->place.level == speech.place.level) {
            listeners.push_back(body->id);
        }
    }
    for (const EntityId listener : listeners) {
        if (work_this_tick_ < limits::tick_work_for_requests) {
            cue_npc(world, {Hook::speech, listener, {speech.speaker, std::string_view{speech.text}}});
        }
    }
}

void Rulebook::mourn(World& world, const event::Slain& slain) {
    const Npc& npc = slain.npc;
    run(world, script_of_mobile(world, &npc), {Hook::death, npc.id, {slain.killer}, &npc});
    cue_player(world, {Hook::kill, slain.killer, {npc.id}, &npc});
}

void Rulebook::react(World& world, const Event& event) {
    if (scripts_.empty()) {
        return;
    }
    follow_the_clock(world);
    const auto handlers = Overloaded{
        [&](const event::Spawned& spawned) { cue_npc(world, {Hook::spawn, spawned.npc}); },
        [&](const event::Thinks& thinks) {
            if (work_this_tick_ < limits::tick_work_for_thinking) {
                cue_npc(world, {Hook::think, thinks.npc});
            }
        },
        [&](const event::Fights& fights) {
            if (work_this_tick_ < limits::tick_work_for_thinking && world.entities.find(fights.target) != nullptr) {
                cue_npc(world, {Hook::fight, fights.npc, {fights.target}});
            }
        },
        [&](const event::Hit& hit) { cue_npc(world, {Hook::hit, hit.target, {hit.source, std::int64_t{hit.damage}}}); },
        [&](const event::Speech& speech) { hear(world, speech); },
        [&](const event::Slain& slain) { mourn(world, slain); },
        [&](const event::LoggedIn& login) { cue_player(world, {Hook::login, login.character, {login.first_time}}); },
        [&](const event::PlayerDied& died) { cue_player(world, {Hook::player_death, died.character, {died.killer}}); },
        [&](const event::EnteredRoom& entered) {
            cue_player(world, {Hook::enter_room, entered.character, {&entered.room}});
        },
        [&](const event::PickedUp& picked) {
            const Cue cue{Hook::pickup, picked.character, {&picked.stack}};
            cue_rules(world, cue);
            if (world.entities.find<Character>(cue.subject) != nullptr) {
                run(world, script_of_item(world, picked.stack), cue);
            }
        },
        [&](const event::AlarmRang& rang) {
            if (world.entities.find<Actor>(rang.actor) != nullptr) {
                run(world, find(rang.alarm.script), {Hook::timer, rang.actor, {std::string_view{rang.alarm.name}}});
            }
        },
        [](const auto& /*no hook*/) {}};
    std::visit(handlers, event);
    react_to_dungeons(world, event);
}

Outcome Rulebook::use(World& world, EntityId character, const Stack& stack) {
    follow_the_clock(world);
    if (work_this_tick_ >= limits::tick_work_for_requests) {
        return too_busy(world);
    }
    const Cue cue{Hook::use, character, {&stack}};
    for (Script* rule : rules_) {
        if (std::optional<Outcome> answer = run(world, rule, cue)) {
            return std::move(*answer);
        }
    }
    Script* script = script_of_item(world, stack);
    if (script == nullptr || !script->hooks[std::to_underlying(Hook::use)]) {
        return refuse(*world.catalog, Code::forbidden, "no_use", item_name(*world.catalog, stack));
    }
    return script->stopped ? out_of_order(world) : run(world, script, cue).value_or(Done{});
}

std::vector<ScriptCommand> Rulebook::commands() const {
    std::vector<ScriptCommand> all;
    all.reserve(commands_.size());
    for (const auto& [name, entry] : commands_) {
        all.push_back(entry.second);
    }
    return all;
}

Outcome Rulebook::run_command(World& world, EntityId character, const action::Custom& command) {
    follow_the_clock(world);
    const auto found = commands_.find(command.name);
    const auto* player = world.entities.find<Character>(character);
    if (found == commands_.end() || player == nullptr) {
        return fail(Code::not_found, "There is no command \"{}\"; try help.", command.name);
    }
    Script* script = found->second.first;
    if (script->stopped || work_this_tick_ >= limits::tick_work_for_requests) {
        return script->stopped ? out_of_order(world) : too_busy(world);
    }
    Cue cue{command.name, character, {std::string_view{command.arguments}}};
    Stack item;
    if (!script->is_rule && !script->for_mobiles) {
        const auto held = std::ranges::find_if(
            player->pack, [&](const Stack& stack) { return script_of_item(world, stack) == script; });
        if (held == player->pack.end()) {
            return refuse(*world.catalog, Code::not_found, "lacks_item");
        }
        item = *held;
        cue.arguments.emplace_back(&item);
    }
    return run(world, script, cue).value_or(Done{});
}

} // namespace wildkeep::script
