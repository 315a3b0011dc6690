// A character's items: reading them, and exchanging some for others.
#include "script/api.hpp"
#include "script/api_groups.hpp"
#include "script/library.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::script {

namespace {

ContentId check_item(lua_State* lua, int index) {
    const Catalog& catalog = *scene_of(lua).world.catalog;
    return check_id(lua, index, "item", catalog.items, catalog.renames.items).id;
}

std::int32_t check_quantity(lua_State* lua, int index) {
    return static_cast<std::int32_t>(check_whole(lua, index, "a quantity", 0, limits::quantity));
}

/// From the table on top of the stack.
/// Sets `refusal` if it has more than an item can hold.
script_api::Gift check_gift(lua_State* lua, Result<>& refusal) {
    const int table = lua_gettop(lua);
    check_keys(lua, table, "a gift", {"template", "quantity", "name", "props"});
    lua_getfield(lua, table, "template");
    script_api::Gift gift{{check_item(lua, -1), 1}};
    if (lua_getfield(lua, table, "quantity") != LUA_TNIL) {
        gift.amount.quantity = check_quantity(lua, -1);
    }
    if (lua_getfield(lua, table, "name") != LUA_TNIL) {
        gift.properties.name = check_name(lua, -1, "an item's name");
        check_not_muted(lua, gift.properties.name);
    }
    if (lua_getfield(lua, table, "props") == LUA_TTABLE) {
        for_each_entry(lua, -1, [&] {
            const Result<PropValue> value = check_prop(lua, -1);
            gift.properties.props[check_name(lua, -2, "a prop's name")] = value.value_or(false);
            refusal = value ? refusal : std::unexpected{value.error()};
            check_not_muted(lua, lua_type(lua, -1) == LUA_TSTRING ? check_text(lua, -1) : "");
        });
    } else if (!lua_isnil(lua, -1)) {
        raise_text(lua, "a gift's props must be a table");
    }
    if (gift.properties.props.size() > limits::props_per_item) {
        refusal = fail(Code::bad_request, "An item has at most {} props.", limits::props_per_item);
    }
    return gift;
}

/// Goes through one of the three parts of the terms, which are argument 2.
void for_each_term(lua_State* lua, const char* part, Result<>& refusal, const std::function<void()>& visit) {
    const auto* character = find_entity<Character>(lua, 1);
    const std::int64_t work_per_term = limits::work_per_deed + (character != nullptr ? std::ssize(character->pack) : 0);
    if (lua_getfield(lua, 2, part) == LUA_TTABLE) {
        std::size_t entries = 0;
        for_each_entry(lua, -1, [&] {
            if (++entries > limits::exchange_entries) {
                refusal = fail(Code::bad_request, "An exchange has at most {} entries in each part.",
                               limits::exchange_entries);
                return;
            }
            charge(lua, work_per_term);
            visit();
        });
    } else if (!lua_isnil(lua, -1)) {
        raise_error(lua, "{} must be a table", part);
    }
    lua_pop(lua, 1);
}

} // namespace

int count_items(lua_State* lua) {
    const auto* character = find_entity<Character>(lua, 1);
    const ContentId item = check_item(lua, 2);
    std::int64_t count = 0;
    if (character != nullptr) {
        charge(lua, std::ssize(character->pack));
        for (const Stack& stack : character->pack) {
            const bool can_be_taken = stack.item == item && stack.properties.empty() && stack.contents.empty();
            count += can_be_taken ? stack.quantity : 0;
        }
    }
    lua_pushinteger(lua, count);
    return 1;
}

int list_pack(lua_State* lua) {
    const auto* character = find_entity<Character>(lua, 1);
    lua_newtable(lua);
    if (character != nullptr) {
        lua_Integer count = 0;
        for (const Stack* stack : usable(*scene_of(lua).world.catalog, character->pack)) {
            push_item(lua, *stack);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

int exchange_items(lua_State* lua) {
    constexpr std::int64_t work_to_exchange = 1000;
    const EntityId character = check_entity(lua, 1);
    check_keys(lua, 2, "an exchange", {"spend", "take", "give"});

    script_api::Exchange exchange{.script = scene_of(lua).script};
    Result<> refusal;
    for_each_term(lua, "spend", refusal, [&] {
        const auto stack = static_cast<ItemId>(check_whole(lua, -2, "an item's id", 1, INT64_MAX));
        exchange.spend.emplace_back(stack, check_quantity(lua, -1));
    });
    for_each_term(lua, "take", refusal,
                  [&] { exchange.take.push_back({check_item(lua, -2), check_quantity(lua, -1)}); });
    for_each_term(lua, "give", refusal, [&] {
        const bool is_listed = lua_type(lua, -2) == LUA_TNUMBER;
        exchange.give.push_back(is_listed ? check_gift(lua, refusal)
                                          : script_api::Gift{{check_item(lua, -2), check_quantity(lua, -1)}});
    });

    // A price that works out at nothing is no mistake.
    std::erase_if(exchange.spend, [](const auto& spent) { return spent.second == 0; });
    std::erase_if(exchange.take, [](const ItemAmount& amount) { return amount.quantity == 0; });
    std::erase_if(exchange.give, [](const script_api::Gift& gift) { return gift.amount.quantity == 0; });
    charge(lua, work_to_exchange);
    return push_result(lua, refusal ? script_api::exchange(scene_of(lua).world, character, exchange) : refusal);
}

} // namespace wildkeep::script
