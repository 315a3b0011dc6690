// The actions of dialogues, quests, shops, crafting, the bank, bags and trades. panels.hpp has what they show.
#pragma once

#include "wildkeep/protocol/replies.hpp"

namespace wildkeep::action {

using protocol::Among;
using protocol::Declaration;

/// Of a purchase or a craft.
inline constexpr protocol::Field how_many{.min = 1, .max = 1'000'000};

struct Talk {
    static constexpr Declaration about{"talk",
                                       "Talks to that NPC, or the nearest that `talks`, within 8 m and in sight. "
                                       "A `dialogue`, `shop` or `bank` message shows what it offers."};

    std::optional<EntityId> target;

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Choose {
    static constexpr Declaration about{"choose", "Takes a choice of the last `dialogue` message, counting from 1. Each "
                                                 "`offer` is answered once; after that it is `not_found`."};

    std::int32_t choice = 0;
    OfferId offer{};

    static void fields(auto& self, auto&& visit) {
        visit("choice", self.choice, {.min = 1, .among = Among::choices});
        visit("offer", self.offer, {.among = Among::offers});
    }
};

struct Goodbye {
    static constexpr Declaration about{
        .name = "goodbye", .doc = "Ends the dialogue.", .transient = true, .while_frozen = true};
};

struct Abandon {
    static constexpr Declaration about{"abandon", "Gives up a quest, and forgets its progress."};

    std::string quest;

    static void fields(auto& self, auto&& visit) { visit("quest", self.quest); }
};

struct Wares {
    static constexpr Declaration about{
        .name = "wares", .doc = "Asks that shopkeeper, or the nearest, for a `shop` message.", .transient = true};

    std::optional<EntityId> target;

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Buy {
    static constexpr Declaration about{"buy",
                                       "Buys from that shopkeeper, or the nearest. With the `price` for one that "
                                       "you were shown, it is `forbidden` if that has risen."};

    std::string ware;
    std::optional<std::int32_t> quantity;
    std::optional<EntityId> target;
    std::optional<std::int32_t> price;

    static void fields(auto& self, auto&& visit) {
        visit("template_id", self.ware);
        visit("quantity", self.quantity, how_many);
        visit("target", self.target);
        visit("price", self.price, {.min = 0});
    }
};

struct Sell {
    static constexpr Declaration about{"sell", "Sells a stack, or part of one, to that shopkeeper or the nearest."};

    ItemId stack{};
    std::optional<std::int32_t> quantity;
    std::optional<EntityId> target;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack);
        visit("quantity", self.quantity, protocol::positive);
        visit("target", self.target);
    }
};

struct BuyBack {
    static constexpr Declaration about{"buy_back",
                                       "Undoes one of your last sales at that shop, for what you were paid."};

    ItemId stack{};
    std::optional<EntityId> target;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack, {.among = Among::sold});
        visit("target", self.target);
    }
};

struct Recipes {
    static constexpr Declaration about{.name = "recipes", .doc = "Asks for a `recipes` message.", .transient = true};
};

struct Craft {
    static constexpr Declaration about{"craft", "Follows a recipe once, or that many times. It is `too_far` unless its "
                                                "station, if it has one, is within 4 m."};

    std::string recipe;
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("recipe", self.recipe);
        visit("quantity", self.quantity, how_many);
    }
};

struct Bank {
    static constexpr Declaration about{
        .name = "bank", .doc = "Asks a banker within 8 m for a `bank` message.", .transient = true};
};

struct BankDeposit {
    static constexpr Declaration about{"deposit", "Moves a stack, or part of one, from the pack to your bank."};

    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack);
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct BankWithdrawal {
    static constexpr Declaration about{"withdraw", "Moves a stack, or part of one, from your bank to the pack."};

    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack, {.among = Among::bank});
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct OpenBag {
    static constexpr Declaration about{
        "open_bag",
        "Opens a container in your pack, using its key if it is locked. A `bag` message lists what it holds."};

    ItemId bag{};

    static void fields(auto& self, auto&& visit) { visit("bag", self.bag); }
};

struct Stow {
    static constexpr Declaration about{"stow", "Moves a stack, or part of one, from the pack into a bag in it."};

    ItemId stack{};
    ItemId bag{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack);
        visit("bag", self.bag);
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct Unstow {
    static constexpr Declaration about{"unstow", "Moves a stack, or part of one, from one of your bags to the pack."};

    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack, {.among = Among::bagged});
        visit("quantity", self.quantity, protocol::positive);
    }
};

struct Trade {
    static constexpr Declaration about{
        "trade", "Asks a player within 8 m to trade. The trade begins once each has asked the other."};

    EntityId target{};

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

struct Offer {
    static constexpr Declaration about{"offer", "Sets how many of a stack you offer: all of it by default, and with 0 "
                                                "none. That withdraws both acceptances."};

    ItemId stack{};
    std::optional<std::int32_t> quantity;

    static void fields(auto& self, auto&& visit) {
        visit("item", self.stack);
        visit("quantity", self.quantity, {.min = 0});
    }
};

struct Accept {
    static constexpr Declaration about{"accept",
                                       "Accepts the trade as the `trade` message with that `offer` showed it, or "
                                       "is `forbidden` if it has changed. Once both have, the items move."};

    OfferId offer{};

    static void fields(auto& self, auto&& visit) { visit("offer", self.offer, {.among = Among::offers}); }
};

struct Cancel {
    static constexpr Declaration about{.name = "cancel",
                                       .doc = "Ends your trade, or else declines those who have asked for one.",
                                       .transient = true,
                                       .while_frozen = true};
};

} // namespace wildkeep::action
