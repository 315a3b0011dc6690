#include "script/script_set.hpp"

#include "script/failures.hpp"
#include "script/rich_text.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/sim/transaction.hpp"
#include "wildkeep/world/queries.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <cmath>

namespace wildkeep::script {

namespace {

std::unexpected<Failure> out_of_order(const World& world) {
    return refuse(*world.catalog, Code::unavailable, "script_failed");
}

std::unexpected<Failure> too_busy(const World& world) {
    return refuse(*world.catalog, Code::rate_limited, "world_busy");
}

bool has_failed(const std::optional<Outcome>& answer) {
    return answer && !*answer && answer->error().code == Code::unavailable;
}

/// From the two values on top of the stack: nothing, false and a reason, or else a text or true. A call returns data in
/// place of the text, and `on_damage` a number.
std::optional<Outcome> answer_of(const World& world, lua_State* lua, const EntryPoint& function) {
    const auto prose_at = [&](int index) {
        return lua_type(lua, index) == LUA_TSTRING || is_rich_text(lua, index)
                   ? std::optional{check_prose(lua, index, limits::text_bytes)}
                   : std::nullopt;
    };
    if (lua_isnil(lua, -2)) {
        return std::nullopt;
    }
    if (function.hook == Hook::damage) {
        if (lua_type(lua, -2) != LUA_TNUMBER || std::isnan(lua_tonumber(lua, -2))) {
            raise_text(lua, "on_damage must return a number or nothing");
        }
        return Done{
            .data = {{std::to_string(std::llround(std::clamp<double>(lua_tonumber(lua, -2), 0, limits::quantity)))}}};
    }
    if (lua_toboolean(lua, -2) == 0) {
        const std::optional<Prose> reason = prose_at(-1);
        return fail(Code::forbidden, "{}",
                    plain_text(reason ? reason->text() : phrase(*world.catalog, "script_refuses")));
    }
    if (function.table == EntryPoint::Table::calls || function.table == EntryPoint::Table::service_calls) {
        const Result<std::string> data = check_json(lua, -2, NumberKeys::as_text);
        if (!data) {
            raise_error(lua, "a call returns at most {} bytes as JSON", limits::json_bytes);
        }
        return Done{.data = {{*data}}};
    }
    return Done::saying(prose_at(-2).value_or(Prose{}));
}

} // namespace

Script* ScriptSet::find(ContentId id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : nullptr;
}

Script* ScriptSet::script_of_mobile(const World& world, const Npc* npc) const {
    return npc != nullptr ? find(world.catalog->mobiles.find(npc->mobile)->script) : nullptr;
}

Script* ScriptSet::script_of_item(const World& world, const Stack& stack) const {
    const ItemTemplate* item = world.catalog->items.find(stack.item);
    Script* script = item != nullptr ? find(item->script) : nullptr;
    // A rule has already heard of every item.
    return script != nullptr && !script->is_rule ? script : nullptr;
}

bool ScriptSet::directs(ContentId script) const {
    const Script* found = find(script);
    return found != nullptr && found->has(Hook::think);
}

bool ScriptSet::leads_fights(ContentId script) const {
    const Script* found = find(script);
    return found != nullptr && found->has(Hook::fight);
}

void ScriptSet::follow_the_clock(const World& world) {
    if (std::exchange(tick_, world.now()) != world.now() && std::exchange(work_this_tick_, 0) > 0) {
        spawns_this_tick_ = 0;
        work_for_requests_ = 0;
        for (std::deque<Script>* scripts : {&scripts_, &damage_rules_}) {
            for (Script& script : *scripts) {
                script.work_this_tick = 0;
            }
        }
    }
}

std::int64_t ScriptSet::budget_for(const World& world, const Cue& cue) const {
    if (cue.reply_to == EntityId::none) {
        return limits::work_per_call;
    }
    if (const std::int64_t left = limits::tick_work_for_anyone - work_for_requests_; left >= limits::light_work) {
        return std::min(left, limits::work_per_call);
    }
    const auto usage = world.activity.script_usage.find(cue.reply_to);
    const bool is_light =
        usage == world.activity.script_usage.end() || usage->second.at(world.now()) < limits::light_work;
    return is_light && work_for_requests_ < limits::tick_work_for_requests ? limits::light_work : 0;
}

std::optional<Problem> ScriptSet::call(Script& script, Scene& scene, const Cue& cue, std::int64_t budget,
                                       std::optional<Outcome>& answer) {
    World& world = scene.world;
    Transaction transaction{world};
    std::optional<Problem> problem = script.sandbox.call(scene, budget, [&](lua_State* lua) {
        push_function(lua, cue.function);
        const int function = lua_gettop(lua);
        if (cue.subject != EntityId::none) {
            push_entity(lua, cue.subject);
        }
        const auto push = Overloaded{[&](EntityId id) { push_entity(lua, id); },
                                     [&](bool flag) { push_flag(lua, flag); },
                                     [&](std::int64_t number) { lua_pushinteger(lua, number); },
                                     [&](std::string_view text) { push_text(lua, text); },
                                     [&](const Stack* stack) { push_item(lua, *stack); },
                                     [&](const Room* room) { push_room(lua, *room); },
                                     [&](const Place* place) { push_place(lua, *place); },
                                     [&](const WorldObject* object) {
                                         push_reaction(lua, *object);
                                         set_text(lua, "name", object->name);
                                         push_place(lua, {usual_place(lua).space, object->position, object->level});
                                         lua_setfield(lua, -2, "place");
                                     },
                                     [&](const StepTrigger* trigger) { push_reaction(lua, *trigger); },
                                     [&](const Data& data) { push_json(lua, data.json, data.keys); }};
        for (const Argument& argument : cue.arguments) {
            std::visit(push, argument);
        }
        lua_call(lua, lua_gettop(lua) - function, 2);
        answer = answer_of(world, lua, cue.function);
    });

    // A backend may send a refused call again, with the same key.
    const bool is_undone = cue.function.table == EntryPoint::Table::service_calls && answer && !*answer;
    if (!problem && !is_undone) {
        boost::container::small_vector<EntityId, 4> involved{cue.subject};
        for (const Argument& argument : cue.arguments) {
            if (const auto* id = std::get_if<EntityId>(&argument)) {
                involved.push_back(*id);
            }
        }
        transaction.save_together({involved.data(), involved.size()});
        transaction.commit();
    }
    return problem;
}

std::optional<Outcome> ScriptSet::run(World& world, Script* script, const Cue& cue) {
    if (script == nullptr || (cue.function.hook && !script->has(*cue.function.hook))) {
        return std::nullopt;
    }
    const std::int64_t budget = budget_for(world, cue);
    if (is_set_aside(world, script->id) || budget == 0) {
        return Outcome{budget == 0 ? too_busy(world) : out_of_order(world)};
    }
    std::optional<Outcome> answer;
    Scene scene{.world = world,
                .script = script->id,
                .subject = cue.subject,
                .fallen = cue.fallen,
                .spawns_this_tick = spawns_this_tick_,
                .work_this_tick = work_this_tick_,
                .hears_claims = script->has(Hook::claim),
                .typed = cue.typed,
                .player = cue.reply_to != EntityId::none ? cue.reply_to : cue.subject};
    const std::optional<Problem> problem = call(*script, scene, cue, budget, answer);
    record_log_lines(world, *script);

    const std::int64_t spent = std::min(script->sandbox.spent(), budget);
    const bool was_cut_short = problem && problem->over_budget && budget < limits::work_per_call;
    work_this_tick_ += spent;
    if (cue.reply_to == EntityId::none) {
        script->work_this_tick += spent;
    } else {
        work_for_requests_ += spent;
        world.activity.script_usage[cue.reply_to].add(world.now(), was_cut_short ? limits::work_per_call : spent);
    }

    if (scene.was_muted || was_cut_short) {
        return Outcome{was_cut_short ? too_busy(world) : refuse(*world.catalog, Code::forbidden, "muted")};
    }
    if (problem) {
        // What a player asks for counts against that player, or anyone could have a script set aside for all.
        record_failure(world, *script, *problem,
                       problem->over_budget && cue.reply_to == EntityId::none ? FailurePenalty::overrun
                                                                              : FailurePenalty::none,
                       cue.subject);
        answer = out_of_order(world);
    }
    if (script->work_this_tick > limits::tick_work_per_script && !is_set_aside(world, script->id)) {
        const std::string reason =
            fmt::format("ran past its budget of {} instructions in one tick", limits::tick_work_per_script);
        record_failure(world, *script, {script->file, 1, reason}, FailurePenalty::set_aside);
    }
    return answer;
}

void ScriptSet::run_for_sure(World& world, Script* script, const Cue& cue, const ScriptTimer& timer) {
    if (is_set_aside(world, timer.script)) {
        script_api::retry_script_timer(world, cue.subject, timer,
                                       world.script_records.at(timer.script).set_aside_until);
    } else if (work_this_tick_ >= limits::tick_work_for_requests) {
        script_api::retry_script_timer(world, cue.subject, timer, world.now() + Ticks{1});
    } else if (script == nullptr || !script->has(*cue.function.hook) || has_failed(run(world, script, cue))) {
        script_api::retry_script_timer(world, cue.subject, timer);
    }
}

void ScriptSet::cue_npc(World& world, const Cue& cue) {
    run(world, script_of_mobile(world, world.entities.find<Npc>(cue.subject)), cue);
}

void ScriptSet::cue_rules(World& world, const Cue& cue) {
    for (Script* rule : rules_) {
        if (world.entities.find<Character>(cue.subject) != nullptr) {
            run(world, rule, cue);
        }
    }
}

std::vector<std::pair<Script*, std::optional<Stack>>> ScriptSet::scripts_around(const World& world, EntityId player,
                                                                                Hook hook) const {
    std::vector<std::pair<Script*, std::optional<Stack>>> around;
    const auto add = [&](Script* script, const Stack* stack) {
        if (script != nullptr && script->has(hook) &&
            std::ranges::none_of(around, [&](const auto& one) { return one.first == script; })) {
            around.emplace_back(script, stack != nullptr ? std::optional{*stack} : std::nullopt);
        }
    };
    if (const auto* character = world.entities.find<Character>(player)) {
        for (Script* rule : rules_) {
            add(rule, nullptr);
        }
        for (const Stack& stack : character->pack) {
            add(script_of_item(world, stack), &stack);
        }
    }
    return around;
}

void ScriptSet::cue_player(World& world, const Cue& cue) {
    for (const auto& [script, item] : scripts_around(world, cue.subject, *cue.function.hook)) {
        run(world, script, cue.with(item));
    }
}

/// A first login that a script has missed is owed to it, as a timer with no name.
void ScriptSet::greet(World& world, const event::LoggedIn& login) {
    const Cue cue{Hook::login, login.character, {login.first_time}};
    for (const auto& [script, item] : scripts_around(world, login.character, Hook::login)) {
        const auto is_owed = [&](const ScriptTimer& timer) { return timer.script == script->id && timer.name.empty(); };
        if (login.first_time) {
            run_for_sure(world, script, cue.with(item), {script->id});
        } else if (std::ranges::none_of(world.entities.find<Actor>(login.character)->traits->script_timers, is_owed)) {
            run(world, script, cue.with(item));
        }
    }
}

void ScriptSet::ring(World& world, const event::ScriptTimerFired& rang) {
    if (world.entities.find<Actor>(rang.actor) == nullptr) {
        return;
    }
    Script* script = find(rang.script_timer.script);
    Cue cue{Hook::timer, rang.actor, {std::string_view{rang.script_timer.name}}};
    std::optional<Stack> item;
    if (rang.script_timer.name.empty()) {
        const auto around = scripts_around(world, rang.actor, Hook::login);
        const auto owed = std::ranges::find(around, script, [](const auto& one) { return one.first; });
        script = owed != around.end() ? script : nullptr;
        item = owed != around.end() ? owed->second : std::nullopt;
        cue = {Hook::login, rang.actor, {true}};
    }
    run_for_sure(world, script, cue.with(item), rang.script_timer);
}

/// Only players are heard, so no two NPCs can answer each other for ever.
void ScriptSet::hear(World& world, const event::Speech& speech) {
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
        cue_npc(world, {.function = Hook::speech,
                        .subject = listener,
                        .arguments = {speech.speaker, std::string_view{speech.text}},
                        .reply_to = speech.speaker,
                        .typed = speech.text});
    }
}

void ScriptSet::mourn(World& world, const event::Slain& slain) {
    const Npc& npc = slain.npc;
    run(world, script_of_mobile(world, &npc), {Hook::death, npc.id, {slain.killer}, &npc});
    cue_player(world, {Hook::kill, slain.killer, {npc.id}, &npc});
}

void ScriptSet::react(World& world, const Event& event) {
    if (scripts_.empty() && !std::holds_alternative<event::ScriptTimerFired>(event)) {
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
        [&](const event::LoggedIn& login) { greet(world, login); },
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
        [&](const event::ScriptTimerFired& rang) { ring(world, rang); },
        [](const auto& /*no hook*/) {}};
    std::visit(handlers, event);
    react_to_dungeons(world, event);
    react_to_rules(world, event);
    react_to_play(world, event);
    react_to_accounts(world, event);
}

std::optional<Outcome> ScriptSet::ask_rules_then(World& world, Script* own, const Cue& cue, bool has_default) {
    follow_the_clock(world);
    bool a_rule_failed = false;
    for (Script* rule : rules_) {
        std::optional<Outcome> answer = run(world, rule, cue);
        if (answer && (!has_failed(answer) || rule == own)) {
            return answer;
        }
        a_rule_failed = a_rule_failed || answer;
    }
    if (own == nullptr || own->is_rule || !own->has(*cue.function.hook)) {
        return a_rule_failed && !has_default ? std::optional<Outcome>{out_of_order(world)} : std::nullopt;
    }
    const std::optional<Outcome> answer = run(world, own, cue);
    return answer || has_default ? answer : Done{};
}

std::optional<Outcome> ScriptSet::use(World& world, EntityId character, const Stack& stack) {
    const Cue cue{.function = Hook::use, .subject = character, .arguments = {&stack}, .reply_to = character};
    return ask_rules_then(world, script_of_item(world, stack), cue,
                          static_cast<bool>(world.catalog->items.find(stack.item)->effect));
}

ScriptSet::Attempt ScriptSet::run_pending(World& world, const PendingCall& call) {
    follow_the_clock(world);
    if (work_this_tick_ >= limits::tick_work_for_requests) {
        return Attempt::no_room;
    }
    const auto& [id, value] = call.claimed;
    const auto scheduled = scheduled_.find(call.schedule.text());
    Script* script = !call.schedule ? find(call.script) : scheduled != scheduled_.end() ? scheduled->second : nullptr;
    if (script == nullptr) {
        return call.schedule ? Attempt::done : Attempt::failed; // An answer waits for its script to come back.
    }
    const Cue cue =
        call.schedule
            ? Cue{{EntryPoint::Table::schedules, call.schedule.text()}}
            : Cue{.function = Hook::claim,
                  .arguments = {id.store.text(), std::string_view{id.key}, call.won, Data{value, NumberKeys::kept}}};
    return has_failed(run(world, script, cue)) ? Attempt::failed : Attempt::done;
}

std::vector<ScriptCommand> ScriptSet::commands() const {
    std::vector<ScriptCommand> all;
    all.reserve(commands_.size());
    for (const auto& [name, entry] : commands_) {
        all.push_back(entry.second);
    }
    return all;
}

Outcome ScriptSet::run_command(World& world, EntityId character, const action::Custom& command) {
    follow_the_clock(world);
    const auto found = commands_.find(command.name);
    const auto* player = world.entities.find<Character>(character);
    if (found == commands_.end() || player == nullptr) {
        return fail(Code::not_found, "There is no command \"{}\"; try help.", command.name);
    }
    Script* script = found->second.first;
    Cue cue{.function = {EntryPoint::Table::commands, command.name},
            .subject = character,
            .arguments = {std::string_view{command.arguments}},
            .reply_to = character,
            .typed = command.arguments};
    Stack item;
    if (!script->is_rule && !script->for_mobiles && !script->for_others) {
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
