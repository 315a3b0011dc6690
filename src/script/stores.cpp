// `world.store`: keys and values that belong to the whole world.
#include "wildkeep/world/stores.hpp"
#include "script/api_groups.hpp"
#include "script/json.hpp"
#include "script/values.hpp"
#include "wildkeep/sim/script_api.hpp"

#include <cmath>

namespace wildkeep::script {

namespace {

using NewValue = Result<std::optional<std::string>>;

constexpr std::int64_t work_to_read = 100;
constexpr std::int64_t work_to_write = 250;
constexpr std::int64_t work_per_row = 16;

std::string_view store_name(lua_State* lua) {
    return check_handle(lua, 1, store_kind());
}

/// A whole number stands for its digits, so that an id can be a key.
std::string check_store_key(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
        int is_whole = 0;
        const lua_Integer number = lua_tointegerx(lua, index, &is_whole);
        if (is_whole == 0) {
            raise_error(lua, "a store's key must be a string or a whole number, not {}", lua_tonumber(lua, index));
        }
        return std::to_string(number);
    }
    if (lua_type(lua, index) != LUA_TSTRING) {
        raise_error(lua, "a store's key must be a string or a whole number, not {}",
                    lua_islightuserdata(lua, index) ? "an entity; use its name or its id" : luaL_typename(lua, index));
    }
    // One byte more than any key has, so that a longer one is refused and not cut.
    return std::string{check_text(lua, index).substr(0, store_limits::key_bytes + 1)};
}

/// Argument 3. Others may read it, and its key, so they are held to a mute.
Result<std::string> value_to_store(lua_State* lua, std::string_view key) {
    Result<std::string> value = check_json(lua, 3, NumberKeys::kept);
    check_not_muted(lua, key);
    if (value && is_about_a_muted_player(lua)) {
        check_not_muted(lua, words_in(*value));
    }
    return value;
}

Result<> change_entry(lua_State* lua, std::string_view key, const script_api::StoreChange& change) {
    charge(lua, work_to_write);
    return script_api::change_store(scene_of(lua).world, store_name(lua), key, change);
}

void push_score(lua_State* lua, long double score) {
    const bool is_whole = score >= INT64_MIN && score <= INT64_MAX && score == std::floor(score);
    is_whole ? lua_pushinteger(lua, static_cast<lua_Integer>(score)) : lua_pushnumber(lua, static_cast<double>(score));
}

int get_entry(lua_State* lua) {
    charge(lua, work_to_read);
    lua_settop(lua, 3);
    if (const std::string* value =
            stored_value(scene_of(lua).world, {ContentId::find(store_name(lua)), check_store_key(lua, 2)})) {
        push_json(lua, *value, NumberKeys::kept);
    }
    return 1;
}

int remove_entry(lua_State* lua) {
    return push_result(
        lua, change_entry(lua, check_store_key(lua, 2), [](const std::string* /*value*/) { return NewValue{}; }));
}

int set_entry(lua_State* lua) {
    if (lua_isnoneornil(lua, 3)) {
        return remove_entry(lua);
    }
    const std::string key = check_store_key(lua, 2);
    const NewValue value = value_to_store(lua, key);
    return push_result(lua, change_entry(lua, key, [&](const std::string* /*value*/) { return value; }));
}

int add_to_entry(lua_State* lua) {
    const std::string key = check_store_key(lua, 2);
    luaL_checktype(lua, 3, LUA_TNUMBER);
    check_not_muted(lua, key);
    long double sum =
        lua_isinteger(lua, 3) != 0 ? static_cast<long double>(lua_tointeger(lua, 3)) : lua_tonumber(lua, 3);
    const Result<> added = change_entry(lua, key, [&](const std::string* value) -> NewValue {
        const std::optional<long double> before = value != nullptr ? number_in(*value) : 0;
        sum += before.value_or(0);
        if (!before || !(sum >= INT64_MIN && sum <= INT64_MAX)) {
            raise_error(lua, "cannot add to \"{}\": {}", key,
                        before ? "the sum is out of range" : "its value is not a number");
        }
        push_score(lua, sum);
        return check_json(lua, -1, NumberKeys::kept);
    });
    return added ? 1 : push_refusal(lua, added.error());
}

int claim_entry(lua_State* lua) {
    const std::string key = check_store_key(lua, 2);
    luaL_argexpected(lua, !lua_isnoneornil(lua, 3), 3, "value");
    const Result<std::string> value = value_to_store(lua, key);
    charge(lua, 2 * work_to_write);
    const Scene& scene = scene_of(lua);
    if (!value) {
        return push_refusal(lua, value.error());
    }
    return push_result(lua, script_api::claim(scene.world, store_name(lua), key, *value,
                                              scene.hears_claims ? scene.script : ContentId{}));
}

int count_entries(lua_State* lua) {
    lua_pushinteger(lua, store_totals(begin_deed(lua).world).size_of(ContentId::find(store_name(lua))));
    return 1;
}

int list_keys(lua_State* lua) {
    const World& world = begin_deed(lua).world;
    std::string prefix;
    std::string first;
    std::optional<std::int64_t> limit;
    if (!lua_isnoneornil(lua, 2)) {
        check_keys(lua, 2, "a page of keys", {"prefix", "after", "limit"});
        prefix = lua_getfield(lua, 2, "prefix") != LUA_TNIL ? check_store_key(lua, -1) : "";
        first = lua_getfield(lua, 2, "after") != LUA_TNIL ? check_store_key(lua, -1) + '\0' : "";
        if (lua_getfield(lua, 2, "limit") != LUA_TNIL) {
            limit = check_whole(lua, -1, "limit", 0, limits::store_keys);
        }
    }
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const StoreEntry& entry : entries_of(world, ContentId::find(store_name(lua)), prefix, first)) {
        if (count == limit) {
            break;
        }
        if (count == limits::store_keys) {
            raise_error(lua, "there are more than {} keys; read them in pages, with limit and after",
                        limits::store_keys);
        }
        charge(lua, work_per_row);
        push_text(lua, entry.id.key);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

template <RankingEnd From>
int list_ranked(lua_State* lua) {
    const std::vector<const StoreEntry*> rows =
        ranked_entries(begin_deed(lua).world, ContentId::find(store_name(lua)), From,
                       check_whole(lua, 2, "the number of rows", 0, limits::store_rows));
    charge(lua, work_per_row * std::ssize(rows));
    lua_createtable(lua, static_cast<int>(rows.size()), 0);
    for (lua_Integer place = 0; const StoreEntry* row : rows) {
        lua_createtable(lua, 0, 2);
        set_text(lua, "key", row->id.key);
        push_score(lua, *number_in(row->value));
        lua_setfield(lua, -2, "value");
        lua_rawseti(lua, -2, ++place);
    }
    return 1;
}

} // namespace

const HandleKind& store_kind() {
    static constexpr luaL_Reg methods[] = {
        {"get", get_entry},
        {"set", set_entry},
        {"add", add_to_entry},
        {"remove", remove_entry},
        {"claim", claim_entry},
        {"count", count_entries},
        {"keys", list_keys},
        {"top", list_ranked<RankingEnd::top>},
        {"bottom", list_ranked<RankingEnd::bottom>},
    };
    static constexpr HandleKind kind{.name = "store", .methods = methods};
    return kind;
}

int open_store(lua_State* lua) {
    push_handle(lua, store_kind(), check_name(lua, 1, "a store's name"));
    return 1;
}

} // namespace wildkeep::script
