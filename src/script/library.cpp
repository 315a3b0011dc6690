#include "script/library.hpp"

#include "script/limits.hpp"
#include "script/patterns.hpp"
#include "script/prices.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::script {

namespace {

using Names = std::initializer_list<const char*>;

constexpr std::int64_t pattern_steps_per_work = 4;

/// For the arguments from `First` on, any of which the function may read as a number or compare with another.
template <int First>
void meter_numbers(lua_State* lua) {
    std::int64_t work = 0;
    for (int i = First; i <= lua_gettop(lua); ++i) {
        work += 1 + price_to_parse(lua, i) + price_to_order(lua, i);
    }
    charge(lua, work);
}

/// Stands in for the library function that is its upvalue, and lets `Meter` charge for the arguments or refuse them.
template <void (*Meter)(lua_State*)>
int metered(lua_State* lua) {

    Meter(lua);
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    if (results > limits::results) {
        lua_settop(lua, 0);
        raise_error(lua, "a library function returns at most {} values", limits::results);
    }
    charge(lua, results);
    return results;
}

void meter_arguments(lua_State* lua) {
    constexpr std::int64_t bytes_per_instruction = 4;
    std::int64_t work = 0;
    for (int i = 1; i <= lua_gettop(lua); ++i) {
        const auto bytes = static_cast<std::int64_t>(lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) : 0);
        work += 1 + bytes / bytes_per_instruction;
    }
    charge(lua, work);
}

void meter_remainder(lua_State* lua) {
    meter_numbers<1>(lua);
    charge(lua, price_of_remainder(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
}

/// For `rawequal` and `rawget`.
void meter_key(lua_State* lua) {
    charge(lua, price_to_find(lua, 1, 2));
}

/// The level is found by going down the stack.
void meter_error(lua_State* lua) {
    constexpr lua_Integer deepest_stack = 40'000;
    charge(lua, price_to_parse(lua, 2) + std::min(luaL_optinteger(lua, 2, 1), deepest_stack));
}

/// It returns only what it was given, so it has no limit of results.
int metered_select(lua_State* lua) {
    charge(lua, lua_type(lua, 1) == LUA_TSTRING && lua_rawlen(lua, 1) > 1 ? price_to_parse(lua, 1) : 0);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// For `utf8.codes`, whose iterator passes over any number of continuation bytes.
int next_code(lua_State* lua) {
    const std::string_view text = check_text(lua, 1);
    const auto from = std::min(static_cast<std::size_t>(lua_tointeger(lua, 2)), text.size());
    const auto is_continuation = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; };
    charge(lua, price_to_parse(lua, 2) +
                    (std::ranges::find_if_not(text.substr(from), is_continuation) - text.substr(from).begin()) / 4);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int metered_codes(lua_State* lua) {
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    lua_pushvalue(lua, -results);
    lua_pushcclosure(lua, next_code, 1);
    lua_replace(lua, -results - 1);
    return results;
}

void charge_range(lua_State* lua, lua_Integer first, lua_Integer last) {
    const lua_Unsigned span = first < last ? static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first) : 0;
    charge(lua, static_cast<std::int64_t>(std::min<lua_Unsigned>(span, limits::work_per_call)));
}

lua_Integer list_length(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    check_chains(lua, 1);
    // It could give the meter one length and the library another.
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1, "a table with __len is not allowed here");
    return static_cast<lua_Integer>(lua_rawlen(lua, 1));
}

template <int First>
void meter_slice(lua_State* lua) {
    meter_numbers<First>(lua);
    const lua_Integer length = list_length(lua);
    charge_range(lua, luaL_optinteger(lua, First, 1), luaL_optinteger(lua, First + 1, length));
}

void meter_concat(lua_State* lua) {
    meter_slice<3>(lua);
    const lua_Integer last = luaL_optinteger(lua, 4, list_length(lua));
    for (lua_Integer i = luaL_optinteger(lua, 3, 1); i < last; ++i) {
        // What a metatable supplies may be a number too.
        const bool is_own = lua_rawgeti(lua, 1, i) != LUA_TNIL;
        if (!is_own) {
            lua_pushnumber(lua, 0.5);
            lua_remove(lua, -2);
        }
        charge(lua, 1 + price_to_print(lua, -1));
        lua_pop(lua, 1);
    }
}

/// For `insert` and `remove`, which shift what follows a position when they have `Arguments` arguments.
template <int Arguments>
void meter_shift(lua_State* lua) {
    charge(lua, lua_gettop(lua) >= Arguments ? price_to_parse(lua, 2) : 0);
    const lua_Integer length = list_length(lua);
    charge_range(lua, lua_gettop(lua) >= Arguments ? luaL_optinteger(lua, 2, length) : length, length);
}

void meter_move(lua_State* lua) {
    check_chains(lua, 1);
    check_chains(lua, lua_gettop(lua) >= 5 ? 5 : 1);
    meter_numbers<2>(lua);
    charge_range(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
}

void meter_repeat(lua_State* lua) {
    charge(lua, price_to_parse(lua, 2));
    charge(lua, luaL_checkinteger(lua, 2));
}

std::int64_t charge_search(lua_State* lua, Search search, lua_Integer from) {
    const std::string_view subject = check_text(lua, 1);
    const lua_Integer start = from > 0    ? from - 1
                              : from == 0 ? 0
                                          : std::max<lua_Integer>(std::ssize(subject) + from, 0);
    const PatternCost estimate =
        estimate_cost(search, subject, start, check_text(lua, 2), limits::work_per_call * pattern_steps_per_work);
    charge(lua, estimate.steps / pattern_steps_per_work);
    meter_arguments(lua);
    return estimate.matches;
}

template <Search Kind>
void meter_match(lua_State* lua) {
    charge_search(lua, Kind, luaL_optinteger(lua, 3, 1));
}

void meter_find(lua_State* lua) {
    if (lua_toboolean(lua, 4) == 0) {
        meter_match<Search::first>(lua);
        return;
    }
    charge(lua, price_to_parse(lua, 3));
    constexpr std::int64_t bytes_per_step = 64;
    const std::int64_t steps = std::ssize(check_text(lua, 1)) * (1 + std::ssize(check_text(lua, 2)) / bytes_per_step);
    charge(lua, steps / pattern_steps_per_work);
}

void meter_substitution(lua_State* lua) {
    const std::int64_t replacement = lua_type(lua, 3) == LUA_TSTRING ? std::ssize(check_text(lua, 3)) : 0;
    check_chains(lua, std::min(lua_gettop(lua), 3));
    const std::int64_t work_per_match = lua_type(lua, 3) == LUA_TSTRING ? 1 + replacement / pattern_steps_per_work : 40;
    charge(lua, charge_search(lua, Search::substitute, 1) * work_per_match);
}

/// Lua would show a table or a function as its address.
void hide_addresses(lua_State* lua) {
    for (int i = 1; i <= lua_gettop(lua); ++i) {
        if (lua_istable(lua, i) || lua_isfunction(lua, i)) {
            if (luaL_callmeta(lua, i, "__tostring") == 0) {
                lua_pushstring(lua, luaL_typename(lua, i));
            } else if (lua_isstring(lua, -1) == 0) {
                raise_text(lua, "'__tostring' must return a string");
            }
            lua_replace(lua, i);
        }
        charge(lua, price_to_print(lua, i));
    }
    meter_arguments(lua);
}

void meter_format(lua_State* lua) {
    constexpr std::int64_t work_per_conversion = 20;
    const std::string_view format = check_text(lua, 1);
    int arguments = 1;
    for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        const std::size_t start = at;
        at = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), format.size());
        luaL_argcheck(lua, !format.substr(at).starts_with('p'), 1, "%p is not allowed");
        // A fixed-point float may have over 400 digits, and each takes long arithmetic.
        const bool is_float = at < format.size() && std::string_view{"eEfFgG"}.contains(format[at]);
        const int argument = format.substr(at).starts_with('%') ? 0 : ++arguments;
        const double number = is_float && argument <= lua_gettop(lua) ? lua_tonumber(lua, argument) : 0;
        const bool has_many_digits = is_float && at - start > 3;
        charge(lua, work_per_conversion * (has_many_digits ? 10 : 1) +
                        (std::isnormal(number) ? std::abs(std::ilogb(number)) : 0));
    }
    hide_addresses(lua);
}

void check_metatable(lua_State* lua) {
    for (const char* name : {"__gc", "__mode"}) {
        lua_pushstring(lua, name);
        if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL) {
            raise_error(lua, "{} is not allowed in a metatable", name);
        }
        lua_pop(lua, 1);
    }
}

/// A budget that ran out inside the call is still spent after it, so charging ends the script.
int protected_call(lua_State* lua) {
    constexpr std::int64_t work_to_unwind = 500;
    luaL_checkany(lua, 1);
    charge(lua, price_to_call(lua, 1));
    const bool worked = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, 2, nullptr);
    charge(lua, worked ? 1 : work_to_unwind);
    lua_pushboolean(lua, worked ? 1 : 0);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

// These two change the table on top of the stack.

void wrap(lua_State* lua, Names names, lua_CFunction wrapper) {
    for (const char* name : names) {
        lua_getfield(lua, -1, name);
        lua_pushcclosure(lua, wrapper, 1);
        lua_setfield(lua, -2, name);
    }
}

void provide(lua_State* lua, const char* name, lua_CFunction function) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

/// Pushes a table with part of a library. Naming what stays keeps out whatever a later Lua adds.
void open_part(lua_State* lua, lua_CFunction open, Names kept) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    for (const char* name : kept) {
        lua_getfield(lua, -2, name);
        lua_setfield(lua, -2, name);
    }
    lua_remove(lua, -2);
}

/// Makes the table on top of the stack the methods of every string, in place of the whole library.
void set_string_methods(lua_State* lua) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 2);
}

} // namespace

void check_chains(lua_State* lua, int table) {
    if (std::max(chain_length(lua, table, "__index"), chain_length(lua, table, "__newindex")) >
        limits::metatable_chain) {
        raise_error(lua, "the library takes no table with a chain of more than {} metatables", limits::metatable_chain);
    }
}

void open_library(lua_State* lua) {
    open_part(lua, luaopen_base,
              {"_VERSION", "assert", "error", "getmetatable", "ipairs", "rawequal", "rawget", "rawlen", "select",
               "setmetatable", "tonumber", "tostring", "type"});
    wrap(lua, {"tonumber"}, metered<meter_numbers<1>>);
    wrap(lua, {"rawequal", "rawget"}, metered<meter_key>);
    wrap(lua, {"select"}, metered_select);
    wrap(lua, {"error"}, metered<meter_error>);
    wrap(lua, {"tostring"}, metered<hide_addresses>);
    wrap(lua, {"setmetatable"}, metered<check_metatable>);
    provide(lua, "next", ordered_next);
    provide(lua, "pairs", ordered_pairs);
    provide(lua, "pcall", protected_call);

    open_part(lua, luaopen_string,
              {"byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "sub",
               "upper"});
    wrap(lua, {"lower", "reverse", "upper"}, metered<meter_arguments>);
    wrap(lua, {"byte", "sub"}, metered<meter_numbers<2>>);
    wrap(lua, {"char"}, metered<meter_numbers<1>>);
    wrap(lua, {"find"}, metered<meter_find>);
    wrap(lua, {"format"}, metered<meter_format>);
    wrap(lua, {"gmatch"}, metered<meter_match<Search::iterate>>);
    wrap(lua, {"gsub"}, metered<meter_substitution>);
    wrap(lua, {"match"}, metered<meter_match<Search::first>>);
    wrap(lua, {"rep"}, metered<meter_repeat>);
    set_string_methods(lua);
    lua_setfield(lua, -2, "string");

    open_part(lua, luaopen_table, {"concat", "insert", "move", "pack", "remove", "unpack"});
    wrap(lua, {"concat"}, metered<meter_concat>);
    wrap(lua, {"insert"}, metered<meter_shift<3>>);
    wrap(lua, {"move"}, metered<meter_move>);
    wrap(lua, {"remove"}, metered<meter_shift<2>>);
    wrap(lua, {"unpack"}, metered<meter_slice<2>>);
    provide(lua, "sort", stable_sort);
    lua_setfield(lua, -2, "table");

    // Trigonometry and logarithms are left out because their last digits differ between C libraries.
    open_part(lua, luaopen_math,
              {"abs", "ceil", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger", "modf", "pi", "sqrt",
               "tointeger", "type", "ult"});
    wrap(lua, {"abs", "ceil", "floor", "max", "min", "modf", "sqrt", "tointeger", "ult"}, metered<meter_numbers<1>>);
    wrap(lua, {"fmod"}, metered<meter_remainder>);
    lua_setfield(lua, -2, "math");

    open_part(lua, luaopen_utf8, {"char", "charpattern", "codepoint", "codes", "len", "offset"});
    wrap(lua, {"char", "codepoint", "len", "offset"}, metered<meter_arguments>);
    wrap(lua, {"codes"}, metered_codes);
    lua_setfield(lua, -2, "utf8");
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

} // namespace wildkeep::script
