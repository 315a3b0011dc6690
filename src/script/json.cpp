#include "script/json.hpp"

#include "script/rich_text.hpp"

#include "script/library.hpp"
#include "script/limits.hpp"
#include "wildkeep/core/json_text.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace wildkeep::script {

namespace {

constexpr std::int64_t work_per_value = 16;

class ValueWriter {
public:
    ValueWriter(lua_State* lua, NumberKeys keys) : lua_(lua), keys_(keys) {}

    void write(int index, int depth = 0) {
        charge(lua_, work_per_value);
        switch (lua_type(lua_, index)) {
        case LUA_TNONE:
        case LUA_TNIL:
            json_.raw("null");
            return;
        case LUA_TBOOLEAN:
            json_.value(lua_toboolean(lua_, index) != 0);
            return;
        case LUA_TNUMBER:
            write_number(index);
            return;
        case LUA_TSTRING:
            json_.value(text_at(index));
            return;
        case LUA_TTABLE:
            write_table(lua_absindex(lua_, index), depth + 1);
            return;
        default:
            raise_error(lua_, "data holds only booleans, numbers, strings and tables, not {}",
                        lua_islightuserdata(lua_, index) ? "an entity; use its id or its name"
                        : is_rich_text(lua_, index)      ? "rich text; use tostring"
                                                         : fmt::format("a {}", luaL_typename(lua_, index)));
        }
    }

    Result<std::string> take() {
        if (is_full()) {
            return fail(Code::bad_request, "A value is at most {} bytes as JSON.", limits::json_bytes);
        }
        return std::move(text_);
    }

private:
    [[nodiscard]] bool is_full() const { return text_.size() > limits::json_bytes; }

    [[nodiscard]] std::string_view text_at(int index) const {
        const std::string_view text = check_text(lua_, index);
        charge(lua_, std::ssize(text) / 2);
        for (std::string_view rest = text; !rest.empty();) {
            if (!take_character(rest).is_valid()) {
                raise_text(lua_, "a string in data must be UTF-8");
            }
        }
        return text;
    }

    void write_number(int index) {
        int is_whole = 0;
        const std::int64_t whole = lua_tointegerx(lua_, index, &is_whole);
        if (!std::isfinite(lua_tonumber(lua_, index))) {
            raise_text(lua_, "a number in data must be finite");
        }
        is_whole != 0 ? json_.value(whole) : json_.value(lua_tonumber(lua_, index));
    }

    /// Its keys are 1 to some number.
    [[nodiscard]] bool is_list(int table) const {
        lua_Integer count = 0;
        bool in_order = true;
        for_each_entry(lua_, table, [&] {
            in_order = lua_isinteger(lua_, -2) != 0 && lua_tointeger(lua_, -2) == ++count && in_order;
        });
        return in_order && count > 0;
    }

    [[nodiscard]] std::string key_at(int index) const {
        const bool kept = keys_ == NumberKeys::kept;
        if (lua_isinteger(lua_, index) != 0) {
            return fmt::format(fmt::runtime(kept ? "[{}]" : "{}"), lua_tointeger(lua_, index));
        }
        if (lua_type(lua_, index) != LUA_TSTRING) {
            raise_text(lua_, "a key in data must be a string or a whole number");
        }
        const std::string_view key = text_at(index);
        return fmt::format("{}{}", kept && key.starts_with('[') ? "[" : "", key);
    }

    void write_table(int table, int depth) {
        if (depth > deepest_json) {
            raise_error(lua_, "data is nested more than {} deep, or holds itself", deepest_json);
        }
        const bool as_list = is_list(table);
        as_list ? json_.begin_array() : json_.begin_object();
        for_each_entry(lua_, table, [&] {
            if (!is_full()) {
                if (!as_list) {
                    json_.key(key_at(-2));
                }
                write(-1, depth);
            }
        });
        as_list ? json_.end_array() : json_.end_object();
    }

    lua_State* lua_;
    NumberKeys keys_;
    std::string text_;
    JsonWriter json_{text_};
};

void push_key(lua_State* lua, std::string_view key, NumberKeys keys) {
    const bool is_marked = keys == NumberKeys::kept && key.starts_with('[');
    if (const auto number =
            is_marked && key.ends_with(']') ? parse_integer(key.substr(1, key.size() - 2)) : std::nullopt) {
        lua_pushinteger(lua, *number);
    } else {
        push_text(lua, key.substr(is_marked && key.starts_with("[[") ? 1 : 0));
    }
}

void push_parsed(lua_State* lua, const nlohmann::json& json, NumberKeys keys) {
    charge(lua, work_per_value);
    luaL_checkstack(lua, 4, nullptr);
    if (json.is_array()) {
        lua_createtable(lua, static_cast<int>(json.size()), 0);
        for (lua_Integer count = 0; const nlohmann::json& element : json) {
            push_parsed(lua, element, keys);
            lua_rawseti(lua, -2, ++count);
        }
    } else if (json.is_object()) {
        lua_createtable(lua, 0, static_cast<int>(json.size()));
        for (const auto& [key, member] : json.get_ref<const nlohmann::json::object_t&>()) {
            push_key(lua, key, keys);
            push_parsed(lua, member, keys);
            lua_rawset(lua, -3);
        }
    } else if (json.is_string()) {
        push_text(lua, json.get_ref<const std::string&>());
    } else if (json.is_number_integer() && (!json.is_number_unsigned() || json.get<std::uint64_t>() <= INT64_MAX)) {
        lua_pushinteger(lua, json.get<std::int64_t>());
    } else if (json.is_number()) {
        lua_pushnumber(lua, json.get<double>());
    } else if (json.is_boolean()) {
        lua_pushboolean(lua, json.get<bool>() ? 1 : 0);
    } else {
        lua_pushnil(lua);
    }
}

void add_words(const nlohmann::json& json, std::string& words) {
    if (json.is_string()) {
        words += (words.empty() ? "" : " ") + json.get_ref<const std::string&>();
    } else if (json.is_structured()) {
        for (const auto& member : json.items()) {
            // A field's name is the client's word, but a phrase in its place is the player's.
            if (json.is_object() && member.key().contains(' ')) {
                add_words(member.key(), words);
            }
            add_words(member.value(), words);
        }
    }
}

} // namespace

Result<std::string> check_json(lua_State* lua, int index, NumberKeys keys) {
    ValueWriter writer{lua, keys};
    writer.write(index);
    return writer.take();
}

void push_json(lua_State* lua, std::string_view json, NumberKeys keys) {
    if (const std::optional<std::int64_t> whole = parse_integer(json)) {
        lua_pushinteger(lua, *whole); // Most stored values are counts.
        return;
    }
    charge(lua, 2 * std::ssize(json));
    push_parsed(lua, nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false), keys);
}

std::string words_in(std::string_view json) {
    std::string words;
    add_words(nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false), words);
    return words;
}

} // namespace wildkeep::script
