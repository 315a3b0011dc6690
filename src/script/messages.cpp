// What scripts say: to players, and to the log.
#include "script/api_groups.hpp"
#include "script/json.hpp"
#include "script/rich_text.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep::script {

namespace {

auto words_of(std::string_view text) {
    return text | std::views::split(' ') |
           std::views::transform([](auto word) { return std::string_view{word.begin(), word.end()}; });
}

/// A number, or a word of some item's name, in the plural too. A vendor may repeat those.
bool is_the_worlds_word(lua_State* lua, std::string_view word) {
    const Catalog& catalog = *scene_of(lua).world.catalog;
    const auto is_same = [&](std::string_view own) {
        return word == own || (word.ends_with('s') && word.substr(0, word.size() - 1) == own);
    };
    return parse_integer(word) || catalog.items.find(word) != nullptr ||
           std::ranges::any_of(catalog.items, [&](const ItemTemplate& item) {
               charge(lua, 4);
               const std::string name = lower_case(item.name);
               return std::ranges::any_of(words_of(name), is_same);
           });
}

/// Whether `text` has all of `source`, or a word of it that is too long to be there by chance.
bool repeats(lua_State* lua, std::string_view text, std::string_view source, bool spares_the_worlds_words) {
    constexpr std::size_t shortest_word = 3;
    const std::string typed = lower_case(source);
    const std::string passed_on = lower_case(text);
    charge(lua, (std::ssize(typed) / 4) * (1 + std::ssize(text) / 128));
    const bool has_all = passed_on.contains(typed);
    return std::ranges::any_of(words_of(typed), [&](std::string_view word) {
        const bool is_there = !word.empty() && (has_all || (word.size() >= shortest_word && passed_on.contains(word)));
        return is_there && !(spares_the_worlds_words && is_the_worlds_word(lua, word));
    });
}

/// The player that the call is about, if any.
const Character* player_of(const Scene& scene) {
    return std::as_const(scene.world).entities.find<Character>(scene.player);
}

bool repeats_what_was_typed(lua_State* lua, std::string_view text, bool spares_the_worlds_words) {
    return !scene_of(lua).typed.empty() && repeats(lua, text, scene_of(lua).typed, spares_the_worlds_words);
}

[[noreturn]] void refuse_as_muted(lua_State* lua) {
    scene_of(lua).was_muted = true;
    Sandbox::of(lua).halt("passed on a muted player's words");
}

/// Ends a call that passes on what a muted player has just typed. Returns true for a message that has the text of one
/// of their props, where an earlier call may have put their words: only that message is left out.
bool is_silenced(lua_State* lua, std::string_view text, bool spares_the_worlds_words) {
    const Character* player = player_of(scene_of(lua));
    if (player == nullptr || !player->muted) {
        return false;
    }
    if (repeats_what_was_typed(lua, text, spares_the_worlds_words)) {
        refuse_as_muted(lua);
    }
    return std::ranges::any_of(player->traits->props, [&](const auto& prop) {
        const auto* kept = std::get_if<std::string>(&prop.second);
        return kept != nullptr && repeats(lua, text, *kept, true);
    });
}

/// With its links, which a client may show.
std::string all_words_of(const Prose& prose) {
    std::string words = prose.text();
    for (const Span& span : prose.spans) {
        words += span.command.empty() ? "" : " " + span.command;
    }
    return words;
}

template <bool IsWarning>
int write_to_log(lua_State* lua) {
    Sandbox& box = Sandbox::of(lua);
    box.charge(limits::work_per_deed);
    std::string text;
    // The library's own would show addresses.
    for (int i = 1, count = lua_gettop(lua); i <= count && text.size() < limits::text_bytes; ++i) {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_pushvalue(lua, i);
        lua_call(lua, 1, 1);
        text.append(i > 1 ? " " : "").append(check_text(lua, -1).substr(0, limits::text_bytes));
        lua_pop(lua, 1);
    }
    if (box.log_lines.size() < limits::log_lines_per_call) {
        const Problem at = box.here(text.substr(0, limits::text_bytes));
        box.log_lines.push_back(
            {.is_warning = IsWarning, .line = plain_text(fmt::format("{}:{}: {}", at.file, at.line, at.message))});
    }
    return 0;
}

} // namespace

bool is_unwelcome(lua_State* lua, const std::function<std::string()>& text) {
    const auto* listener = find_entity<Character>(lua, 1);
    const Character* player = player_of(scene_of(lua));
    return player != nullptr && listener != nullptr && listener != player &&
           ((player->muted && is_silenced(lua, text(), false)) ||
            (ignores(*listener, player->name) && repeats_what_was_typed(lua, text(), false)));
}

Result<> count_message(lua_State* lua) {
    Scene& scene = begin_deed(lua);
    int& count = scene.messages_by_entity[check_entity(lua, 1)];
    if (count >= limits::messages_per_entity || scene.messages >= limits::messages_per_call) {
        return fail(Code::rate_limited, "A call sends at most {} messages, and {} to or from one entity.",
                    limits::messages_per_call, limits::messages_per_entity);
    }
    ++count;
    ++scene.messages;
    return {};
}

std::optional<std::string> check_broadcast(lua_State* lua, std::string_view words) {
    if (is_silenced(lua, words, true)) {
        return std::nullopt;
    }
    return repeats_what_was_typed(lua, words, false) ? player_of(scene_of(lua))->name : "";
}

int speak(lua_State* lua) {
    constexpr std::int64_t work_to_find_listeners = 500;
    const std::string text = check_prose(lua, 2, limits::message_bytes).text();
    if (const Result<> counted = count_message(lua); !counted) {
        return push_refusal(lua, counted.error());
    }
    charge(lua, work_to_find_listeners);
    const std::optional<std::string> quoted = check_broadcast(lua, text);
    return push_flag(lua, quoted && script_api::say(scene_of(lua).world, check_entity(lua, 1), text, *quoted));
}

int tell_player(lua_State* lua) {
    const Prose prose = check_prose(lua, 2, limits::message_bytes);
    if (const Result<> counted = count_message(lua); !counted) {
        return push_refusal(lua, counted.error());
    }
    return push_flag(lua, !is_unwelcome(lua, [&] { return all_words_of(prose); }) &&
                              script_api::tell(scene_of(lua).world, check_entity(lua, 1), prose));
}

int send_custom(lua_State* lua) {
    constexpr std::int64_t envelope_bytes = 100;
    const std::string name = check_word(lua, 2, "a message's name");
    const Result<std::string> data = check_json(lua, 3, NumberKeys::as_text);
    if (const Result<> counted = data ? count_message(lua) : std::unexpected{data.error()}; !counted) {
        return push_refusal(lua, counted.error());
    }
    const auto* listener = find_entity<Character>(lua, 1);
    if (listener == nullptr || is_unwelcome(lua, [&] { return words_in(*data); })) {
        return push_flag(lua, false);
    }
    World& world = scene_of(lua).world;
    world.undo.keep(world.activity.bytes_sent, listener->id);
    Usage& sent = world.activity.bytes_sent[listener->id];
    const std::int64_t size = envelope_bytes + std::ssize(*data);
    if (sent.at(world.now()) + size > limits::sent_bytes) {
        return push_refusal(
            lua, fail(Code::rate_limited, "Scripts send one player at most {} KiB a second.", limits::sent_bytes >> 11)
                     .error());
    }
    sent.add(world.now(), size);
    world.events.emplace_back(event::CustomSent{listener->id, name, {*data}});
    return push_flag(lua, true);
}

int announce(lua_State* lua) {
    Scene& scene = begin_deed(lua);
    Prose prose = check_prose(lua, 1, limits::message_bytes);
    if (++scene.announcements > limits::announcements_per_call) {
        return push_refusal(
            lua,
            fail(Code::rate_limited, "A call makes at most {} announcements.", limits::announcements_per_call).error());
    }
    const std::string words = all_words_of(prose);
    charge(lua, std::ssize(scene.world.players) * (1 + std::ssize(words) / 512));
    const std::optional<std::string> quoted = check_broadcast(lua, words);
    if (quoted) {
        scene.world.events.emplace_back(event::Announcement{std::move(prose), *quoted});
    }
    return push_flag(lua, quoted.has_value());
}

bool is_about_a_muted_player(lua_State* lua) {
    const Character* player = player_of(scene_of(lua));
    return player != nullptr && player->muted;
}

void open_log(lua_State* lua) {
    const auto push_writer = [&](lua_CFunction writer) {
        lua_getglobal(lua, "tostring");
        lua_pushcclosure(lua, writer, 1);
    };
    push_writer(write_to_log<false>);
    lua_setglobal(lua, "print");
    lua_newtable(lua);
    push_writer(write_to_log<false>);
    lua_setfield(lua, -2, "info");
    push_writer(write_to_log<true>);
    lua_setfield(lua, -2, "warn");
    lua_setglobal(lua, "log");
}

void check_not_muted(lua_State* lua, std::string_view text) {
    if (is_about_a_muted_player(lua) && repeats_what_was_typed(lua, text, true)) {
        refuse_as_muted(lua);
    }
}

} // namespace wildkeep::script
