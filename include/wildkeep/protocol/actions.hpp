// What a client can have its character do. The simulation has a `perform` for each.
#pragma once

#include "wildkeep/protocol/chat.hpp"
#include "wildkeep/protocol/dealings.hpp"

#include <variant>

namespace wildkeep::action {

struct Move {
    static constexpr Declaration about{
        .name = "move",
        .doc = "Walks there by the best path, taking stairs and opening unlocked doors, or fails with `unreachable`. A "
               "long search goes on after the reply; if it then fails, a `message` says so.",
        .transient = true,
        .while_stunned = true};

    Vec to;
    std::optional<std::int32_t> level;

    static void fields(auto& self, auto&& visit) {
        visit("x", self.to.x, protocol::metres);
        visit("y", self.to.y, protocol::metres);
        visit("level", self.level, {.min = -1000, .max = 1000});
    }
};

/// A metre long, or zero.
Vec direction_of(double dx, double dy);

struct Steer {
    static constexpr Declaration about{
        .name = "steer",
        .doc = "Walks that way until told otherwise, sliding along walls. Only the direction counts, and 0, 0 stops. "
               "With a `tick`, it [waits for that tick](prediction.md#steering-at-a-tick), for at most half a second.",
        .transient = true,
        .while_stunned = true};

    /// The longest that the host holds one back for its tick.
    static constexpr Ticks longest_wait{15};

    Vec direction;
    std::optional<Tick> tick; ///< Only the host looks at this. The simulation applies an input when it gets it.

    static void fields(auto& self, auto&& visit) {
        double dx = 0;
        double dy = 0;
        visit("dx", dx);
        visit("dy", dy);
        visit("tick", self.tick, {.min = 0, .max = protocol::largest_id});
        self.direction = direction_of(dx, dy);
    }
};

struct Stop {
    static constexpr Declaration about{
        .name = "stop", .doc = "Stops walking and attacking.", .transient = true, .while_frozen = true};
};

struct Enter {
    static constexpr Declaration about{
        .name = "enter", .doc = "Goes into the building whose doorway is within reach.", .travels = true};
};

struct Exit {
    static constexpr Declaration about{
        .name = "exit", .doc = "Leaves an interior whose entrance is within reach.", .travels = true};
};

struct Go {
    static constexpr Declaration about{.name = "go", .doc = "Takes the named exit within reach.", .travels = true};

    std::string name;

    static void fields(auto& self, auto&& visit) { visit("name", self.name); }
};

struct Climb {
    static constexpr Declaration about{.name = "climb", .doc = "Takes the stairs within reach.", .travels = true};

    enum class Way : std::uint8_t { up, down };
    friend constexpr auto names_of(Way /*way*/) { return name_list({"up", "down"}); }

    std::optional<Way> direction;

    static void fields(auto& self, auto&& visit) { visit("direction", self.direction); }
};

struct UseDoor {
    static constexpr Declaration about{"door",
                                       "Works the door with that id, or the nearest, within reach. Locking and "
                                       "unlocking need its key in the pack, and `open` uses the key if it must."};

    enum class Verb : std::uint8_t { open, close, lock, unlock };
    friend constexpr auto names_of(Verb /*verb*/) { return name_list({"open", "close", "lock", "unlock"}); }

    Verb verb = Verb::open;
    std::optional<std::string> door;
    bool master_key = false; ///< Only a staff command can set this.

    static void fields(auto& self, auto&& visit) {
        visit("action", self.verb);
        visit("door", self.door);
    }
};

struct Pickup {
    static constexpr Declaration about{"pickup", "Takes that drop, or the nearest, within reach."};
    using Reply = protocol::PickedUp;

    std::optional<EntityId> target;

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Drop {
    static constexpr Declaration about{"drop", "Puts a stack from the pack, or part of one, on the ground just in "
                                               "front of you. The reply has the new drop's id."};
    using Reply = protocol::Dropped;

    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack);
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct Equip {
    static constexpr Declaration about{
        "equip", "Wears a stack of the pack, in place of whatever is in its slot. It stays in the pack."};

    ItemId stack{};

    static void fields(auto& self, auto&& visit) { visit("item", self.stack); }
};

struct Unequip {
    static constexpr Declaration about{"unequip", "Takes off a stack that is worn."};

    ItemId stack{};

    static void fields(auto& self, auto&& visit) { visit("item", self.stack); }
};

struct Use {
    static constexpr Declaration about{"use", "Runs the item's script, or eats it for its effect. The reply's text may "
                                              "be empty. An item with no use is `forbidden`."};
    using Reply = protocol::CommandOutput;

    ItemId stack{};

    static void fields(auto& self, auto&& visit) { visit("item", self.stack); }
};

struct Give {
    static constexpr Declaration about{
        "give", "Hands a stack, or part of one, to a player within reach. Fails with `pack_full` if that would fill "
                "more than half the pack of someone outside your party, and with `forbidden` if they ignore you."};

    EntityId to{};
    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("target", self.to);
        visit("item", self.stack);
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct Open {
    static constexpr Declaration about{
        "open", "Opens that container, or the nearest, within two cells, using its key if it is locked."};
    using Reply = protocol::Opened;

    std::optional<EntityId> container;

    static void fields(auto& self, auto&& visit) { visit("target", self.container); }
};

struct Take {
    static constexpr Declaration about{"take", "Moves a stack, or part of one, from that container to the pack."};
    using Reply = protocol::PickedUp;

    EntityId container{};
    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("target", self.container, {.among = Among::containers});
        visit("item", self.stack, {.among = Among::contents});
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct Put {
    static constexpr Declaration about{"put", "Moves a stack, or part of one, from the pack into that container. Fails "
                                              "with `pack_full` if there is no room in it."};

    EntityId container{};
    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("target", self.container, {.among = Among::containers});
        visit("item", self.stack);
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct Reclaim {
    static constexpr Declaration about{
        "reclaim", "Takes that stack from your [lost and found](world.md#the-lost-and-found), or every stack, as far "
                   "as the pack has room. Fails with `pack_full` if nothing fits."};

    std::optional<ItemId> stack;
    std::optional<std::int32_t> quantity;
    bool with_its_like = false; ///< Also the other stacks of that name.

    static void fields(auto& self, auto&& visit) { visit("item", self.stack, {.among = Among::lost_and_found}); }
};

struct Harvest {
    static constexpr Declaration about{
        "harvest", "Starts on that resource node, or the nearest, within reach. The reply says how long that will "
                   "take, and a `message` tells the yield. Walking or `stop` ends it."};
    using Reply = protocol::Begun;

    std::optional<EntityId> target;

    static void fields(auto& self, auto&& visit) { visit("target", self.target, {.among = Among::nodes}); }
};

struct Attack {
    static constexpr Declaration about{
        .name = "attack",
        .doc = "Starts fighting someone within reach. You use the [plain attack](combat.md) whenever it is ready and "
               "they are in reach, until they die or are 8 m away.",
        .while_stunned = true};

    EntityId target{};

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Cast {
    static constexpr Declaration about{
        .name = "cast",
        .doc = "Uses one of your `abilities` on a target, or at the point `x`, `y`. With "
               "neither, it goes at whoever you are fighting, or else straight ahead. "
               "While it cools down, or you are busy or staggered, it is `rate_limited`. It is `forbidden` if you "
               "cannot pay its `cost`, or are stunned or silenced.",
        .transient = true};

    std::string ability;
    std::optional<EntityId> target;
    std::optional<Vec> point;

    static void fields(auto& self, auto&& visit) {
        visit("ability", self.ability);
        visit("target", self.target);
        std::optional<Length> x;
        std::optional<Length> y;
        visit("x", x, protocol::metres);
        visit("y", y, protocol::metres);
        if (x || y) { // Then both are required.
            visit("x", self.point.emplace().x, protocol::metres);
            visit("y", self.point->y, protocol::metres);
        }
    }
};

struct Interact {
    static constexpr Declaration about{"interact", "Uses that [object](rules.md#objects-and-triggers), or the nearest, "
                                                   "within reach. The reply's text may be empty."};
    using Reply = protocol::CommandOutput;

    std::optional<std::string> object;

    static void fields(auto& self, auto&& visit) { visit("object", self.object); }
};

struct Call {
    static constexpr Declaration about{.name = "call",
                                       .doc = "Runs one of the [`calls`](scripting.md#your-own-client) of the world's "
                                              "scripts, with any JSON as `data`. The reply has what that returns.",
                                       .while_stunned = true};
    using Reply = protocol::CallResult;

    std::string name;
    std::optional<JsonText> data;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name);
        visit("data", self.data);
    }
};

struct Hire {
    static constexpr Declaration about{"hire", "Hires an NPC within reach as a worker, for its `hire_cost`."};

    EntityId target{};

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Dismiss {
    static constexpr Declaration about{"dismiss", "Sends that worker away, or all of yours."};

    std::optional<EntityId> worker;

    static void fields(auto& self, auto&& visit) { visit("target", self.worker, {.among = Among::workers}); }
};

struct Party {
    static constexpr Declaration about{
        .name = "party",
        .doc = "Changes [your party](dungeons.md). `target` or `name` says whom to invite or kick, or whose "
               "invitation to answer. With neither, `join` and `decline` answer the newest.",
        .while_stunned = true};

    enum class Verb : std::uint8_t { invite, join, decline, leave, kick };
    friend constexpr auto names_of(Verb /*verb*/) { return name_list({"invite", "join", "decline", "leave", "kick"}); }

    Verb verb = Verb::invite;
    EntityId target{};
    std::string name;

    [[nodiscard]] bool is_speech() const { return verb == Verb::invite; }

    static void fields(auto& self, auto&& visit) {
        visit("action", self.verb);
        visit("target", self.target, protocol::optional);
        visit("name", self.name, protocol::optional);
    }
};

struct Follow {
    static constexpr Declaration about{.name = "follow",
                                       .doc = "Keeps near a player or an NPC that you see, also through doors and "
                                              "exits, until you do something else that moves you.",
                                       .transient = true};

    EntityId target{};

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Flee {
    static constexpr Declaration about{
        .name = "flee", .doc = "Stops fighting, and runs away from the enemy.", .transient = true};
};

struct Recall {
    static constexpr Declaration about{
        .name = "recall", .doc = "Takes you to the world's start. It is `forbidden` in a fight.", .travels = true};
};

/// Only what is listed here can be decoded.
using FromClient = std::variant<Move, Steer, Stop, Enter, Exit, Go, Climb, UseDoor, Pickup, Drop, Equip, Unequip, Use,
                                Give, Open, Take, Put, Reclaim, Harvest, Attack, Cast, Hire, Dismiss, Party, Say,
                                Interact, Call, Talk, Choose, Goodbye, Abandon, Wares, Buy, Sell, BuyBack, Recipes,
                                Craft, Bank, BankDeposit, BankWithdrawal, OpenBag, Stow, Unstow, Trade, Offer, Accept,
                                Cancel, Emote, Tell, TellBack, Chat, Listen, Follow, Flee, Recall>;

} // namespace wildkeep::action
