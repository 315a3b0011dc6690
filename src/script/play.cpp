// The methods about choices, quests and chat channels.
#include "script/api_groups.hpp"
#include "script/library.hpp"
#include "script/rich_text.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/quests.hpp"

namespace wildkeep::script {

namespace {

constexpr std::int64_t work_for_a_quest = 300;

std::string check_line(lua_State* lua, int index, std::size_t longest) {
    return plain_text(truncated(check_prose(lua, index, longest).text(), longest));
}

/// From the value on top of the stack: a text, which is its own id, or a table of both.
script_api::Question::Answer check_answer(lua_State* lua) {
    const int top = lua_gettop(lua);
    if (!lua_istable(lua, top)) {
        const std::string text = check_line(lua, top, limits::message_bytes);
        return {text, text};
    }
    check_keys(lua, top, "a choice", {"id", "text"});
    lua_getfield(lua, top, "id");
    lua_getfield(lua, top, "text");
    return {check_line(lua, top + 1, limits::message_bytes), check_line(lua, top + 2, limits::message_bytes)};
}

int ask_player(lua_State* lua) {
    constexpr std::size_t most_answers = 32;
    Scene& scene = scene_of(lua);
    script_api::Question question{.text = check_line(lua, 2, limits::text_bytes), .script = scene.script};
    question.npc = lua_isnoneornil(lua, 4) ? EntityId::none : check_entity(lua, 4);
    std::string words = question.text;
    if (!lua_isnoneornil(lua, 3)) {
        luaL_checktype(lua, 3, LUA_TTABLE);
        for_each_entry(lua, 3, [&] {
            if (question.answers.size() == most_answers) {
                raise_error(lua, "a question has at most {} choices", most_answers);
            }
            charge(lua, limits::work_per_deed);
            words += " " + question.answers.emplace_back(check_answer(lua)).text;
        });
    }
    if (const Result<> counted = count_message(lua); !counted) {
        return push_refusal(lua, counted.error());
    }
    const EntityId id = check_entity(lua, 1);
    const auto* listener = find_entity<Character>(lua, 1);
    const auto* asker = std::as_const(scene.world).entities.find<Character>(scene.player);
    if ((listener != nullptr && asker != nullptr && ignores(*listener, asker->name)) ||
        is_unwelcome(lua, [&] { return words; })) {
        return push_refusal(lua, fail(Code::forbidden, "That player cannot be asked.").error());
    }
    return push_result(lua, script_api::ask(scene.world, id, question, /*may_interrupt=*/id == scene.player));
}

const QuestDefinition& check_quest(lua_State* lua) {
    const Catalog& catalog = *scene_of(lua).world.catalog;
    charge(lua, work_for_a_quest);
    return check_id(lua, 2, "quest", catalog.story->quests, catalog.renames.quests);
}

template <auto Change>
int change_quest(lua_State* lua) {
    const QuestDefinition& quest = check_quest(lua);
    return push_result(lua, Change(begin_deed(lua).world, check_entity(lua, 1), quest));
}

int read_quest(lua_State* lua) {
    const QuestDefinition& quest = check_quest(lua);
    const auto* character = find_entity<Character>(lua, 1);
    if (character == nullptr) {
        return 0;
    }
    const FinishedQuest* finished = finished_quest(*character, quest.id);
    const ActiveQuest* active = active_quest(*character, quest.id);
    lua_newtable(lua);
    set_text(lua, "status", name_of(status_of(scene_of(lua).world, *character, quest)));
    set_integer(lua, "times", finished != nullptr ? finished->times : 0);
    if (const QuestStage* stage = active != nullptr ? stage_of(quest, *active) : nullptr) {
        set_text(lua, "stage", stage->id.text());
    }
    return 1;
}

int advance_objective(lua_State* lua) {
    const ContentId objective = ContentId::find(check_name(lua, 2, "an objective"));
    const auto amount =
        static_cast<std::int32_t>(lua_isnoneornil(lua, 3) ? 1 : check_whole(lua, 3, "an amount", 1, limits::quantity));
    charge(lua, work_for_a_quest);
    return push_flag(lua, objective && script_api::advance_objective(begin_deed(lua).world, check_entity(lua, 1),
                                                                     objective, amount));
}

/// From that argument and the next.
ChannelKey check_channel(lua_State* lua, int index) {
    constexpr auto taken = std::to_array<std::string_view>({"server", "admin", "gm"});
    const std::string name = lower_case(check_word(lua, index, "a channel's name"));
    if (enum_named<protocol::Channel>(name) || std::ranges::count(taken, name) > 0) {
        raise_error(lua, "the channel name \"{}\" is the server's own", name);
    }
    return {name, lua_isnoneornil(lua, index + 1) ? "" : check_name(lua, index + 1, "a channel's group")};
}

int join_channel(lua_State* lua) {
    const ChannelKey channel = check_channel(lua, 2);
    return push_result(lua, script_api::join_channel(begin_deed(lua).world, check_entity(lua, 1), channel));
}

int leave_channel(lua_State* lua) {
    const ChannelKey channel = check_channel(lua, 2);
    return push_flag(lua, script_api::leave_channel(begin_deed(lua).world, check_entity(lua, 1), channel.name));
}

int list_channels(lua_State* lua) {
    const auto* character = find_entity<Character>(lua, 1);
    lua_newtable(lua);
    for (const auto& [name, group] : character != nullptr ? character->channels->joined : std::vector<ChannelKey>{}) {
        charge(lua, 8);
        set_text(lua, name.c_str(), group);
    }
    return 1;
}

} // namespace

int post_to_channel(lua_State* lua) {
    Scene& scene = begin_deed(lua);
    const ChannelKey channel = check_channel(lua, 1);
    std::string text = check_line(lua, 3, limits::message_bytes);
    if (++scene.messages > limits::messages_per_call) {
        return push_refusal(
            lua, fail(Code::rate_limited, "A call sends at most {} messages.", limits::messages_per_call).error());
    }
    const std::optional<std::string> quoted = check_broadcast(lua, text);
    if (!quoted) {
        return push_flag(lua, false);
    }
    const Result<std::size_t> posted = script_api::post(scene.world, channel, std::move(text), *quoted);
    charge(lua, static_cast<std::int64_t>(posted.value_or(0)));
    return push_result(lua, posted);
}

std::span<const luaL_Reg> play_methods() {
    static constexpr luaL_Reg all[] = {
        {"ask", ask_player},
        {"quest", read_quest},
        {"start_quest", change_quest<script_api::start_quest>},
        {"finish_quest", change_quest<script_api::finish_quest>},
        {"abandon_quest", change_quest<script_api::abandon_quest>},
        {"advance", advance_objective},
        {"join_channel", join_channel},
        {"leave_channel", leave_channel},
        {"channels", list_channels},
    };
    return all;
}

} // namespace wildkeep::script
