#include "script/library.hpp"
#include "script/prices.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace wildkeep::script {

namespace {

/// A table's key as something to sort by: booleans, then entities, numbers and strings.
struct Key {
    int type = LUA_TNIL;
    long double number = 0; ///< Wide enough for every integer and every float.
    std::string_view text;

    friend auto operator<=>(const Key&, const Key&) = default;
};

Key key_at(lua_State* lua, int index) {
    Key key{lua_type(lua, index)};
    if (key.type == LUA_TSTRING) {
        key.text = check_text(lua, index);
    } else if (lua_isinteger(lua, index) != 0) {
        key.number = static_cast<long double>(lua_tointeger(lua, index));
    } else if (key.type == LUA_TNUMBER) {
        key.number = lua_tonumber(lua, index);
    } else if (key.type == LUA_TBOOLEAN) {
        key.number = lua_toboolean(lua, index);
    } else if (key.type == LUA_TLIGHTUSERDATA) {
        key.number = static_cast<long double>(std::bit_cast<std::uintptr_t>(lua_touserdata(lua, index)));
    } else if (key.type != LUA_TNIL) {
        raise_text(lua, "a table with tables or functions as keys has no order to go through");
    }
    return key;
}

std::int64_t work_to_compare(const Key& key) {
    constexpr std::int64_t bytes_per_comparison = 64;
    return 2 + std::ssize(key.text) / bytes_per_comparison;
}

/// Pushes a list of the table's keys, and returns how many there are.
lua_Integer push_sorted_keys(lua_State* lua, int table) {
    std::vector<std::pair<Key, lua_Integer>> keys;
    std::int64_t work = 0;
    lua_newtable(lua);
    const int unsorted = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        keys.emplace_back(key_at(lua, -2), std::ssize(keys) + 1);
        work += work_to_compare(keys.back().first);
        charge(lua, 2 * price_to_find(lua, table, -2));
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, unsorted, std::ssize(keys));
    }
    charge(lua, price_to_traverse(lua, table) + work * static_cast<std::int64_t>(std::bit_width(keys.size())));
    std::sort(keys.begin(), keys.end());

    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    lua_Integer count = 0;
    for (const auto& [key, position] : keys) {
        lua_rawgeti(lua, unsorted, position);
        lua_rawseti(lua, -2, ++count);
    }
    lua_remove(lua, unsorted);
    return count;
}

/// Its upvalues are the table, its sorted keys and how many of them have been given.
int next_listed(lua_State* lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++position) != LUA_TNIL) {
        charge(lua, 1);
        lua_pushinteger(lua, position);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

} // namespace

int ordered_next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const Key previous = key_at(lua, 2);
    std::optional<Key> least;
    std::int64_t work = 0;
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        const Key key = key_at(lua, -2);
        work += work_to_compare(key);
        charge(lua, price_to_find(lua, 1, -2));
        if (key > previous && (!least || key < *least)) {
            least = key;
            lua_copy(lua, -2, 3);
        }
    }
    charge(lua, price_to_traverse(lua, 1) + work);
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return least ? 2 : 1;
}

int ordered_pairs(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_listed, 3);
    return 1;
}

void for_each_entry(lua_State* lua, int table, const std::function<void()>& visit) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    const lua_Integer count = push_sorted_keys(lua, table);
    const int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count; ++i) {
        lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        visit();
        lua_settop(lua, keys);
    }
    lua_pop(lua, 1);
}

int stable_sort(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    check_chains(lua, 1);
    const bool has_comparison = !lua_isnil(lua, 2);
    luaL_argexpected(lua, !has_comparison || lua_isfunction(lua, 2), 2, "function");
    const lua_Integer size = std::max<lua_Integer>(luaL_len(lua, 1), 0);
    charge(lua, size);

    lua_createtable(lua, static_cast<int>(size), 0);
    for (lua_Integer i = 1; i <= size; ++i) {
        lua_geti(lua, 1, i);
        lua_rawseti(lua, 3, i);
    }
    const auto less = [&](lua_Integer left, lua_Integer right) {
        charge(lua, 4);
        lua_settop(lua, 3);
        lua_pushvalue(lua, 2);
        lua_rawgeti(lua, 3, left);
        lua_rawgeti(lua, 3, right);
        if (!has_comparison) {
            charge(lua, price_to_order(lua, -1));
            return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
        }
        lua_call(lua, 2, 1);
        return lua_toboolean(lua, -1) != 0;
    };

    // Merging stays in bounds even if the script's comparison contradicts itself, which std::stable_sort need not.
    std::vector<lua_Integer> order(size);
    std::vector<lua_Integer> merged(size);
    std::iota(order.begin(), order.end(), 1);
    for (lua_Integer run = 1; run < size; run *= 2) {
        const auto at = [&](lua_Integer index) { return order.begin() + std::min(index, size); };
        for (lua_Integer i = 0; i < size; i += 2 * run) {
            std::merge(at(i), at(i + run), at(i + run), at(i + 2 * run), merged.begin() + i, less);
        }
        order.swap(merged);
    }
    for (lua_Integer i = 0; i < size; ++i) {
        lua_rawgeti(lua, 3, order[i]);
        lua_seti(lua, 1, i + 1);
    }
    return 0;
}

} // namespace wildkeep::script
