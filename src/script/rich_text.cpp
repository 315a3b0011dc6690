#include "script/rich_text.hpp"

#include "script/limits.hpp"
#include "script/prices.hpp"
#include "wildkeep/core/text.hpp"

#include <fmt/ranges.h>

namespace wildkeep::script {

namespace {

using namespace std::string_view_literals;

const HandleKind& rich_text_kind();

/// Plain text holds no NUL, so that ends each part of a span.
constexpr std::string_view end_of_part = "\0"sv;

int push_prose(lua_State* lua, const Prose& prose) {
    std::string bytes;
    for (const Span& span : prose.spans) {
        for (const std::string_view part : {name_of(span.style), std::string_view{span.text},
                                            std::string_view{span.command}, std::string_view{span.color}}) {
            bytes.append(part).append(end_of_part);
        }
    }
    if (bytes.size() > limits::string_bytes) {
        raise_error(lua, "a rich text is at most {} bytes, with its styles", limits::string_bytes);
    }
    push_handle(lua, rich_text_kind(), bytes);
    return 1;
}

Prose part_at(lua_State* lua, int index) {
    return check_prose(lua, index, limits::string_bytes);
}

/// Has `change` set something of each span of argument 2.
int restyle(lua_State* lua, auto change) {
    Prose prose = part_at(lua, 2);
    std::ranges::for_each(prose.spans, change);
    return push_prose(lua, prose);
}

int with_style(lua_State* lua) {
    const std::optional<Style> style = enum_named<Style>(check_text(lua, 1));
    if (!style) {
        raise_error(lua, "a style is one of {}", fmt::join(enum_names<Style>, ", "));
    }
    return restyle(lua, [&](Span& span) { span.style = *style; });
}

int with_color(lua_State* lua) {
    const std::string_view color = check_text(lua, 1);
    if (!is_color(color)) {
        raise_text(lua, "a colour is written like \"#d4a017\"");
    }
    return restyle(lua, [&](Span& span) { span.color = lower_case(color); });
}

int with_link(lua_State* lua) {
    const std::string command = plain_text(check_text(lua, 1).substr(0, limits::text_bytes));
    return restyle(lua, [&](Span& span) { span.command = command; });
}

int join_lines(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Prose whole;
    for (lua_Integer number = 1; lua_rawgeti(lua, 1, number) != LUA_TNIL; ++number) {
        if (lua_isstring(lua, -1) == 0 && !is_rich_text(lua, -1)) {
            raise_error(lua, "line {} must be a string, a number or rich text", number);
        }
        whole.add(number > 1 ? "\n" : "").add(part_at(lua, -1));
        lua_pop(lua, 1);
    }
    return push_prose(lua, whole);
}

int join_two(lua_State* lua) {
    return push_prose(lua, part_at(lua, 1).add(part_at(lua, 2)));
}

int without_styles(lua_State* lua) {
    push_text(lua, part_at(lua, 1).text());
    return 1;
}

const HandleKind& rich_text_kind() {
    static constexpr luaL_Reg metamethods[] = {{"__concat", join_two}, {"__tostring", without_styles}};
    static constexpr HandleKind kind{.name = "rich text", .metamethods = metamethods};
    return kind;
}

} // namespace

std::span<const luaL_Reg> rich_functions() {
    static constexpr luaL_Reg all[] = {
        {"lines", join_lines}, {"style", with_style}, {"color", with_color}, {"link", with_link}};
    return all;
}

bool is_rich_text(lua_State* lua, int index) {
    return handle_bytes(lua, index, rich_text_kind()).has_value();
}

Prose check_prose(lua_State* lua, int index, std::size_t longest_string) {
    constexpr std::int64_t work_per_span = 12;
    Prose prose;
    if (const std::optional<std::string_view> bytes = handle_bytes(lua, index, rich_text_kind())) {
        for (std::string_view rest = *bytes; !rest.empty();) {
            const auto next = [&] { return std::string{take_until(rest, end_of_part)}; };
            const Style style = *enum_named<Style>(next());
            prose.spans.push_back({.text = next(), .style = style, .command = next(), .color = next()});
        }
        charge(lua, work_per_span * std::ssize(prose.spans) + std::ssize(*bytes) / 16);
        return prose;
    }
    charge(lua, work_per_span + price_to_print(lua, index));
    const std::string_view text = truncated(check_text(lua, index), longest_string);
    charge(lua, std::ssize(text) / 4);
    return prose.add(plain_text(text));
}

} // namespace wildkeep::script
