// Items: reading what a holder has, exchanging some for others, moving them and dropping new ones.
#include "script/api.hpp"
#include "script/api_groups.hpp"
#include "script/library.hpp"
#include "wildkeep/core/text.hpp"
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
Gift check_gift(lua_State* lua, Result<>& refusal) {
    const int table = lua_gettop(lua);
    check_keys(lua, table, "a gift", {"template", "quantity", "name", "props"});
    lua_getfield(lua, table, "template");
    Gift gift{{check_item(lua, -1), 1}};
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

/// A player, a container or a storage. A storage's handle holds its player's id and its name, with a tab between.
script_api::ItemHolder check_holder(lua_State* lua, int index) {
    if (std::optional<std::string_view> name = handle_bytes(lua, index, storage_kind())) {
        const auto owner = static_cast<EntityId>(*parse_integer(take_until(*name, "\t")));
        return {owner, std::string{*name}};
    }
    if (!lua_islightuserdata(lua, index)) {
        raise_text(lua, "items are held by a player, a container or a player's storage");
    }
    return {check_entity(lua, index)};
}

/// Charged for one look through them.
const std::vector<Stack>& stacks_of(lua_State* lua, const script_api::ItemHolder& holder) {
    static const std::vector<Stack> none;
    const std::vector<Stack>* stacks = script_api::stacks_in(scene_of(lua).world, holder);
    charge(lua, stacks != nullptr ? std::ssize(*stacks) : 0);
    return stacks != nullptr ? *stacks : none;
}

/// By its id, or as the table that `pack` gives.
ItemId check_stack(lua_State* lua, int index) {
    if (lua_istable(lua, index)) {
        lua_getfield(lua, index, "id");
        index = -1;
    }
    return static_cast<ItemId>(check_whole(lua, index, "an item's id", 1, INT64_MAX));
}

/// From the table on top of the stack.
script_api::ItemMove check_move(lua_State* lua) {
    const int table = lua_gettop(lua);
    check_keys(lua, table, "a move", {"from", "to", "item", "template", "quantity"});
    const auto holder = [&](const char* key) {
        lua_getfield(lua, table, key);
        return check_holder(lua, -1);
    };
    script_api::ItemMove move{holder("from"), holder("to")};
    move.stack = lua_getfield(lua, table, "item") != LUA_TNIL ? check_stack(lua, -1) : ItemId::none;
    move.item = lua_getfield(lua, table, "template") != LUA_TNIL ? check_item(lua, -1) : ContentId{};
    if ((move.stack != ItemId::none) == static_cast<bool>(move.item)) {
        raise_text(lua, "a move needs an item or a template, but not both");
    }
    if (lua_getfield(lua, table, "quantity") != LUA_TNIL) {
        move.quantity = check_quantity(lua, -1);
    }
    // Each stack that moves takes a look through both holders.
    const std::vector<Stack>& from = stacks_of(lua, move.from);
    const std::int64_t stacks =
        move.item ? std::min<std::int64_t>(std::ranges::count(from, move.item, &Stack::item), move.quantity.value_or(1))
                  : 1;
    charge(lua,
           limits::work_to_search + stacks * (limits::work_per_deed +
                                              (std::ssize(from) + std::ssize(stacks_of(lua, move.to)) + stacks) / 4));
    return move;
}

int set_worn(lua_State* lua, bool worn) {
    const EntityId character = check_entity(lua, 1);
    stacks_of(lua, {character});
    charge(lua, limits::work_to_search);
    return push_result(lua, script_api::set_worn(scene_of(lua).world, character, check_stack(lua, 2), worn));
}

} // namespace

int count_items(lua_State* lua) {
    const ContentId item = check_item(lua, 2);
    std::int64_t count = 0;
    for (const Stack& stack : stacks_of(lua, check_holder(lua, 1))) {
        const bool can_be_taken = stack.item == item && stack.properties.empty() && stack.contents.empty();
        count += can_be_taken ? stack.quantity : 0;
    }
    lua_pushinteger(lua, count);
    return 1;
}

int list_pack(lua_State* lua) {
    const std::vector<Stack>& stacks = stacks_of(lua, check_holder(lua, 1));
    lua_newtable(lua);
    for (lua_Integer count = 0; const Stack* stack : usable(*scene_of(lua).world.catalog, stacks)) {
        push_item(lua, *stack);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

const HandleKind& storage_kind() {
    static constexpr luaL_Reg methods[] = {{"pack", list_pack}, {"count", count_items}};
    static constexpr HandleKind kind{.name = "storage", .methods = methods};
    return kind;
}

int open_storage(lua_State* lua) {
    push_handle(
        lua, storage_kind(),
        fmt::format("{}\t{}", std::to_underlying(check_entity(lua, 1)), check_word(lua, 2, "a storage's name")));
    return 1;
}

int wear_item(lua_State* lua) {
    return set_worn(lua, true);
}

int take_off_item(lua_State* lua) {
    return set_worn(lua, false);
}

int transfer_items(lua_State* lua) {
    const Scene& scene = begin_deed(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    std::vector<script_api::ItemMove> moves;
    for_each_entry(lua, 1, [&] {
        if (lua_type(lua, -2) != LUA_TNUMBER) {
            raise_text(lua, "a transfer is a list of moves, as in { { from = a, to = b, item = id } }");
        }
        moves.push_back(check_move(lua));
    });
    std::erase_if(moves, [](const script_api::ItemMove& move) { return move.quantity == 0; });
    const auto* player = std::as_const(scene.world).entities.find<Character>(scene.player);
    return push_result(lua, script_api::transfer(scene.world, moves,
                                                 {Cause::script, player != nullptr ? player->name : "", scene.script}));
}

int drop_item(lua_State* lua) {
    const Scene& scene = begin_deed(lua);
    lua_settop(lua, 3);
    Result<> refusal;
    lua_pushvalue(lua, 1);
    Gift gift = lua_istable(lua, 1) ? check_gift(lua, refusal) : Gift{{check_item(lua, 1), 1}};
    gift.amount.quantity = lua_isnil(lua, 3) ? gift.amount.quantity : check_quantity(lua, 3);
    const bool is_container = scene.world.catalog->items.find(gift.amount.item)->container.has_value();
    if (gift.amount.quantity < 1 || (is_container && gift.amount.quantity > 1)) {
        raise_text(lua, is_container ? "a container is dropped one at a time" : "a drop's quantity is at least 1");
    }
    const std::optional<Place> place = check_place(lua, 2, usual_place(lua));
    if (!place) {
        return push_gone(lua);
    }
    charge(lua, limits::work_to_spread_loot);
    const Outcome dropped =
        refusal ? script_api::drop(scene.world, gift, *place, scene.script) : std::unexpected{refusal.error()};
    if (!dropped) {
        return push_refusal(lua, dropped.error());
    }
    push_entity(lua, dropped->entity);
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
                                          : Gift{{check_item(lua, -2), check_quantity(lua, -1)}});
    });

    // A price that works out at nothing is no mistake.
    std::erase_if(exchange.spend, [](const auto& spent) { return spent.second == 0; });
    std::erase_if(exchange.take, [](const ItemAmount& amount) { return amount.quantity == 0; });
    std::erase_if(exchange.give, [](const Gift& gift) { return gift.amount.quantity == 0; });
    charge(lua, work_to_exchange);
    return push_result(lua, refusal ? script_api::exchange(scene_of(lua).world, character, exchange) : refusal);
}

} // namespace wildkeep::script
