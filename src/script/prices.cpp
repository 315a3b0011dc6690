#include "script/prices.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <string_view>

namespace wildkeep::script {

namespace {

// Lua's API does not say which instruction is next, so that is read from the starts of its private records. These
// layouts and the numbers of the instructions are those of every release of 5.4, and the tests fail if they change.
static_assert(LUA_VERSION_NUM == 504);

struct FrameLayout {
    std::array<void*, 4> links;
    const std::uint32_t* next_instruction;
    int trap;
    int varargs;
};

struct ConstantLayout {
    double number;
    std::uint8_t type;
};

struct PrototypeLayout {
    void* next;
    std::array<std::uint8_t, 5> flags;
    std::array<int, 9> sizes;
    const ConstantLayout* constants;
};

struct ClosureLayout {
    void* next;
    std::array<std::uint8_t, 3> flags;
    void* gray;
    const PrototypeLayout* prototype;
};

struct NodeLayout {
    void* value;
    std::uint8_t value_type;
    std::uint8_t key_type;
    int next; ///< How far on the next of its chain is.
    std::uint64_t key;
};

struct TableLayout {
    void* next;
    std::array<std::uint8_t, 3> flags;
    std::uint8_t log_of_hash_size;
    unsigned array_size;
    void* array;
    const NodeLayout* nodes;
};

/// Those that can cost more than others.
enum class Opcode : std::uint8_t {
    load_nil = 8,
    get_upvalue_field = 11,
    get_key = 12,
    get_index = 13,
    get_field = 14,
    set_upvalue_field = 15,
    set_key = 16,
    set_index = 17,
    set_field = 18,
    get_method = 20,
    modulo_constant = 25,
    power_constant = 26,
    modulo = 37,
    power = 38,
    metamethod = 46,
    metamethod_integer = 47,
    metamethod_constant = 48,
    negate = 49,
    complement = 50,
    concatenate = 53,
    mark_to_close = 55,
    equal = 57,
    less = 58,
    less_or_equal = 59,
    equal_constant = 60,
    call = 68,
    tail_call = 69,
    return_values = 70,
    begin_for = 74,
    begin_iteration = 75,
    call_iterator = 76,
    set_list = 78,
    vararg = 80,
};

constexpr std::int64_t values_per_work = 4;

std::string_view string_at(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING ? std::string_view{lua_tostring(lua, index), lua_rawlen(lua, index)}
                                               : "";
}

std::int64_t price_to_equate(lua_State* lua, int index) {
    constexpr std::int64_t bytes_per_work = 512;
    return std::ssize(string_at(lua, index)) / bytes_per_work;
}

std::int64_t price_to_look_up(lua_State* lua, int index, const char* event) {
    return 2 * std::int64_t{std::max(chain_length(lua, index, event) - 1, 0)};
}

/// As Lua hashes a number.
std::uint64_t hash_of_number(lua_State* lua, int index) {
    int is_whole = 0;
    const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
    const double number = lua_tonumber(lua, index);
    if (is_whole != 0 || !std::isfinite(number)) {
        return static_cast<std::uint64_t>(whole);
    }
    int exponent = 0;
    const auto digits = static_cast<std::int64_t>(std::frexp(number, &exponent) * 0x1p31);
    const unsigned hash = static_cast<unsigned>(exponent) + static_cast<unsigned>(digits);
    return hash <= INT_MAX ? hash : ~hash;
}

/// Integers that will share a slot once their table has doubled make that one step very slow, so each pays for it
/// ahead.
std::int64_t price_to_grow(lua_State* lua, int table, int key) {
    constexpr std::uint64_t looked_at = 16;
    constexpr std::uint64_t least_slots = 256;
    const auto* layout = lua_istable(lua, table) ? static_cast<const TableLayout*>(lua_topointer(lua, table)) : nullptr;
    const std::uint64_t slots = layout != nullptr ? std::uint64_t{1} << layout->log_of_hash_size : 0;
    if (slots < least_slots || lua_isinteger(lua, key) == 0) {
        return 0;
    }
    const std::uint64_t slot = hash_of_number(lua, key) % (2 * slots - 1);
    std::uint64_t alike = 0;
    for (std::uint64_t i = 0; i < slots; i += slots / looked_at) {
        const NodeLayout& node = layout->nodes[i];
        alike += node.key_type == LUA_TNUMBER && node.key % (2 * slots - 1) == slot ? 1 : 0;
    }
    return alike >= looked_at / 4 ? static_cast<std::int64_t>(slots / 4) : 0;
}

double float_at(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : 1;
}

/// In a hook the stack is that of the running function, so its register N is at the index N + 1.
class Instruction {
public:
    Instruction(lua_State* lua, lua_Debug& frame)
        : lua_(lua),
          frame_(frame),
          layout_(*reinterpret_cast<const FrameLayout*>(frame.i_ci)),
          bits_(layout_.next_instruction[-1]) {}

    std::int64_t price() {
        constexpr std::int64_t price_of_power = 4;
        constexpr std::int64_t price_to_close = 400; // After an error, each is closed by throwing another.
        const int a = operand(7) + 1;
        const int b = operand(16) + 1;
        const int c = operand(24) + 1;
        switch (static_cast<Opcode>(bits_ & 0x7fU)) {
        case Opcode::load_nil:
            return b / values_per_work;
        case Opcode::get_upvalue_field:
            return price_in_upvalue(b, "__index");
        case Opcode::set_upvalue_field:
            return price_in_upvalue(a, "__newindex");
        case Opcode::get_key:
            return price_with_key(b, c, "__index");
        case Opcode::set_key:
            return price_with_key(a, b, "__newindex") + price_to_grow(lua_, a, b);
        case Opcode::get_index:
            return price_with_index(b, c - 1, "__index");
        case Opcode::set_index:
            return price_with_index(a, b - 1, "__newindex");
        case Opcode::mark_to_close:
            return price_to_close;
        case Opcode::begin_iteration:
            return lua_toboolean(lua_, a + 3) != 0 ? price_to_close : 0;
        case Opcode::get_field:
        case Opcode::get_method:
            return price_to_look_up(lua_, b, "__index");
        case Opcode::set_field:
            return price_to_look_up(lua_, a, "__newindex");
        case Opcode::modulo:
            return lua_isinteger(lua_, b) != 0 && lua_isinteger(lua_, c) != 0
                       ? 0
                       : price_of_remainder(float_at(lua_, b), float_at(lua_, c));
        case Opcode::modulo_constant:
            return price_of_modulo_by_constant(b, c - 1);
        case Opcode::power:
        case Opcode::power_constant:
            return price_of_power;
        case Opcode::metamethod:
            return price_as_operand(a) + price_as_operand(b);
        case Opcode::metamethod_integer:
        case Opcode::metamethod_constant:
            return price_as_operand(a);
        case Opcode::negate:
        case Opcode::complement:
            return 2 * price_to_parse(lua_, b);
        case Opcode::begin_for:
            return sum(a, 3, price_to_parse);
        case Opcode::concatenate:
            return b + sum(a, b - 1, price_to_print);
        case Opcode::equal:
        case Opcode::equal_constant:
            return price_to_equate(lua_, a);
        case Opcode::less:
        case Opcode::less_or_equal:
            return std::min(price_to_order(lua_, a), price_to_order(lua_, b));
        case Opcode::call:
        case Opcode::tail_call:
        case Opcode::call_iterator:
            return price_of_call(a);
        case Opcode::return_values:
        case Opcode::set_list:
            return (b == 1 ? lua_gettop(lua_) - a : b) / values_per_work;
        case Opcode::vararg:
            return layout_.varargs / values_per_work;
        default:
            return 0;
        }
    }

private:
    [[nodiscard]] int operand(unsigned shift) const { return static_cast<int>((bits_ >> shift) & 0xffU); }

    std::int64_t sum(int first, int count, std::int64_t (*price_of)(lua_State*, int)) const {
        std::int64_t total = 0;
        for (int index = first; index < first + count; ++index) {
            total += price_of(lua_, index);
        }
        return total;
    }

    /// A string that is read as a number may then be the dividend of any remainder.
    [[nodiscard]] std::int64_t price_as_operand(int index) const {
        constexpr int modulo_event = 9;
        const std::int64_t price = price_to_parse(lua_, index);
        return price + (price > 0 && operand(24) == modulo_event ? price_of_remainder(0x1p1023, 0x1p-1022) : 0);
    }

    std::int64_t price_with_key(int table, int key, const char* event) const {
        return price_to_look_up(lua_, table, event) +
               price_to_find(lua_, table, key) * (1 + chain_length(lua_, table, event));
    }

    std::int64_t price_with_index(int table, int index, const char* event) const {
        lua_pushinteger(lua_, index);
        const std::int64_t price = price_with_key(table, lua_gettop(lua_), event);
        lua_pop(lua_, 1);
        return price;
    }

    std::int64_t price_in_upvalue(int upvalue, const char* event) {
        lua_getinfo(lua_, "f", &frame_);
        lua_getupvalue(lua_, -1, upvalue);
        const std::int64_t price = price_to_look_up(lua_, -1, event);
        lua_pop(lua_, 2);
        return price;
    }

    std::int64_t price_of_modulo_by_constant(int dividend, int constant) {
        constexpr std::uint8_t float_type = 19;
        lua_getinfo(lua_, "f", &frame_);
        const ConstantLayout divisor =
            static_cast<const ClosureLayout*>(lua_topointer(lua_, -1))->prototype->constants[constant];
        lua_pop(lua_, 1);
        if (divisor.type == float_type) {
            return price_of_remainder(float_at(lua_, dividend), divisor.number);
        }
        return lua_isinteger(lua_, dividend) != 0 ? 0 : price_of_remainder(float_at(lua_, dividend), 1);
    }

    /// The function that `ipairs` gives looks up its first.
    [[nodiscard]] std::int64_t price_of_call(int callee) const {
        const std::int64_t arguments = lua_gettop(lua_) - callee;

        const bool has_argument = (bits_ & 0x7fU) == static_cast<unsigned>(Opcode::call_iterator) || operand(16) != 1;
        return price_to_call(lua_, callee) + (operand(16) == 0 ? arguments / 16 : 0) +
               (has_argument && lua_iscfunction(lua_, callee) != 0 ? price_to_look_up(lua_, callee + 1, "__index") : 0);
    }

    lua_State* lua_;
    lua_Debug& frame_;
    const FrameLayout& layout_;
    std::uint32_t bits_;
};

} // namespace

std::int64_t price_of_instruction(lua_State* lua, lua_Debug& frame) {
    return Instruction{lua, frame}.price();
}

std::int64_t price_to_parse(lua_State* lua, int index) {
    constexpr std::int64_t least = 30;
    return lua_type(lua, index) == LUA_TSTRING ? least + std::ssize(string_at(lua, index)) / 2 : 0;
}

std::int64_t price_to_print(lua_State* lua, int index) {
    constexpr std::int64_t for_an_integer = 6;
    constexpr std::int64_t for_a_float = 40;
    return lua_isinteger(lua, index) != 0 ? for_an_integer : lua_type(lua, index) == LUA_TNUMBER ? for_a_float : 0;
}

std::int64_t price_to_order(lua_State* lua, int index) {
    // Lua compares the parts between NULs one by one.
    const std::string_view text = string_at(lua, index);
    std::int64_t price = 2 * price_to_equate(lua, index);
    for (std::size_t at = text.find('\0'); at != std::string_view::npos; at = text.find('\0', at + 1)) {
        price += 2;
    }
    return price;
}

std::int64_t price_to_traverse(lua_State* lua, int index) {
    // The size of a small one can differ between runs, and what is charged must not.
    constexpr std::int64_t least_charged = 1024;
    const auto* table = lua_istable(lua, index) ? static_cast<const TableLayout*>(lua_topointer(lua, index)) : nullptr;
    const std::int64_t slots = table != nullptr ? (std::int64_t{1} << table->log_of_hash_size) + table->array_size : 0;
    return slots >= least_charged ? slots / values_per_work : 0;
}

std::int64_t price_to_find(lua_State* lua, int table, int key) {
    if (lua_type(lua, key) != LUA_TNUMBER || !lua_istable(lua, table)) {
        return price_to_equate(lua, key);
    }
    // Where strings lie differs between runs, so only numbers are counted, and only in chains too long to be chance.
    constexpr std::int64_t least_charged = 16;
    const auto& layout = *static_cast<const TableLayout*>(lua_topointer(lua, table));
    const std::uint64_t slots = std::uint64_t{1} << layout.log_of_hash_size;
    std::int64_t numbers = 0;
    for (const NodeLayout* node = &layout.nodes[hash_of_number(lua, key) % ((slots - 1) | 1U)]; node->next != 0;
         node += node->next) {
        numbers += (node->key_type & 0xfU) == LUA_TNUMBER ? 1 : 0;
    }
    return numbers >= least_charged ? numbers / 2 : 0;
}

std::int64_t price_to_call(lua_State* lua, int index) {
    const std::int64_t links = chain_length(lua, index, "__call");
    return links * (2 + (links + lua_gettop(lua) - index) / values_per_work);
}

int chain_length(lua_State* lua, int index, const char* event) {
    constexpr int longest = 2000; // Lua gives up there, or for __call when the stack is full.
    const int top = lua_gettop(lua);
    int length = 0;
    for (lua_pushvalue(lua, index);
         length < longest && luaL_getmetafield(lua, -1, event) != LUA_TNIL && !lua_isfunction(lua, -1); ++length) {
        lua_remove(lua, -2);
    }
    lua_settop(lua, top);
    return length;
}

std::int64_t price_of_remainder(double dividend, double divisor) {
    const bool is_plain = !std::isnormal(dividend) || !std::isfinite(divisor) || divisor == 0;
    return is_plain ? 0 : std::max(std::ilogb(dividend) - std::ilogb(divisor), 0) / 2;
}

} // namespace wildkeep::script
