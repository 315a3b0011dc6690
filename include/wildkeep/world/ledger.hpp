// The item ledger's entry: some quantity went from one stack to another. Making, moving, splitting, merging and ending
// are all that one thing, so a story can be followed across ids, and an action is one row.
#pragma once

#include "wildkeep/world/records.hpp"

#include <string>

namespace wildkeep {

enum class Cause : std::uint8_t {
    opening, ///< It was there when the ledger began.
    starting,
    spawn,
    region,
    copy, ///< Of a once-per-character spawn.
    loot,
    fill, ///< A container's loot.
    harvest,
    pickup,
    fetch, ///< By a worker.
    drop,
    put,
    withdraw,
    give, ///< From one player to another.
    script,
    hire,
    decay,
    grant, ///< By staff.
    confiscate,
    reissue,
    remove,
    reset,
    content, ///< An edit to the content.
    renamed,
    instance, ///< It lay in a dungeon instance that closed.
    dormant,
    woke,
    returned, ///< To a lost and found.
    reclaim,
    lapsed,  ///< Its guest was removed.
    consume, ///< For its effect.
    dialogue,
    quest,
    buy,
    sell,
    craft,
    trade,
    bank,
    service, ///< Granted with a service key.
    erased,  ///< Its account was erased.
};

/// In the order of Cause. These are stored, so none may change.
constexpr auto names_of(Cause /*cause*/) {
    return name_list({"opening",  "starting", "spawn", "region",   "copy",     "loot",   "fill",    "harvest",
                      "pickup",   "fetch",    "drop",  "put",      "withdraw", "hand",   "script",  "hire",
                      "decay",    "give",     "take",  "reissue",  "remove",   "reset",  "content", "renamed",
                      "instance", "dormant",  "woke",  "returned", "reclaim",  "lapsed", "consume", "dialogue",
                      "quest",    "buy",      "sell",  "craft",    "trade",    "bank",   "service", "erased"});
}
static_assert(enum_names<Cause>.size() == static_cast<std::size_t>(Cause::erased) + 1);

struct Reason {
    Cause cause{};
    std::string actor; ///< The name of the player or the member of staff, if one did it.
    ContentId
        source; ///< The spawn, region, mobile, node, container, script, quest, shop or recipe that had a part in it.
};

/// Where a stack is.
struct Holder {
    enum class Kind : std::uint8_t { nowhere = 0, pack = 1, ground = 2, container = 3, storage = 4 };

    Kind kind = Kind::nowhere;
    std::uint64_t id = 0; ///< The character's entity id, or the container's item id.
    Place place;
};

inline Holder pack_of(const Character& character) {
    return {Holder::Kind::pack, static_cast<std::uint64_t>(character.id), character.place};
}

/// Any of the character's storages.
inline Holder storage_of(EntityId character, const Place& place) {
    return {Holder::Kind::storage, static_cast<std::uint64_t>(character), place};
}

/// Calls `visit` with the stacks and the holder of the pack, and then of each storage.
void for_each_inventory(Is<Character> auto& character, auto visit) {
    visit(character.pack, pack_of(character));
    for (auto& storage : character.storages) {
        visit(storage.stacks, storage_of(character.id, character.place));
    }
}

inline Holder ground_at(const Place& place) {
    return {Holder::Kind::ground, 0, place};
}

inline Holder inside(const Stack& container, const Place& place) {
    return {Holder::Kind::container, static_cast<std::uint64_t>(container.id), place};
}

inline Holder inside(const GroundDrop& container) {
    return inside(container.stack, container.place);
}

struct LedgerEntry {
    struct Side {
        ItemId stack{}; ///< With no holder, the ended stack that this makes anew, if any.
        Holder::Kind kind = Holder::Kind::nowhere;
        std::uint64_t holder = 0;
        std::int32_t after = 0; ///< How many the stack has there afterwards.

        [[nodiscard]] bool exists() const { return kind != Holder::Kind::nowhere; }

        /// Whether `holder` is a character.
        [[nodiscard]] bool is_personal() const { return kind == Holder::Kind::pack || kind == Holder::Kind::storage; }
    };

    Tick tick;
    std::int64_t time = 0; ///< Unix seconds, which the host adds.
    ContentId item;
    std::int32_t quantity = 0;
    Side from; ///< Nowhere for what is made.
    Side to;   ///< Nowhere for what ends.
    Place place;
    Reason why;
    std::string remains; ///< For one that ended with a name or props of its own, the JSON of a stack with those.

    /// How it changed the number that exist.
    [[nodiscard]] std::int64_t supply() const {
        return std::int64_t{quantity} * (int{to.exists()} - int{from.exists()});
    }
};

} // namespace wildkeep
