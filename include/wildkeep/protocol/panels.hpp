// The messages that fill a client's panels: a dialogue, the journal, a shop, recipes, the bank, a bag, a trade,
// channels.
#pragma once

#include "wildkeep/core/content_id.hpp"
#include "wildkeep/core/quest_kinds.hpp"
#include "wildkeep/protocol/replies.hpp"

namespace wildkeep::protocol {

struct ChoiceState {
    static constexpr Declaration about{.type = "Choice"};

    std::string text;
    std::optional<QuestMark> mark;

    static void fields(auto& self, auto&& visit) {
        visit("text", self.text);
        visit("mark", self.mark, {"Of a choice that takes or hands in a quest."});
    }
};

struct DialogueMessage {
    static constexpr Declaration about{"dialogue",
                                       "What an NPC or a script says to you, with the `choices` that `choose` takes. "
                                       "With no `offer`, the dialogue is over.",
                                       "DialogueMessage"};

    OfferId offer{};
    EntityId npc{};
    std::string speaker;
    std::string text;
    std::vector<ChoiceState> choices;

    static void fields(auto& self, auto&& visit) {
        visit("offer", self.offer, optional);
        visit("npc", self.npc, optional);
        visit("speaker", self.speaker, optional);
        visit("text", self.text, optional);
        visit("choices", self.choices);
    }
};

struct ObjectiveState {
    static constexpr Declaration about{.type = "Objective"};

    ObjectiveKind kind{};
    ContentId target;
    std::string text;
    std::int32_t have = 0;
    std::int32_t need = 0;

    static void fields(auto& self, auto&& visit) {
        visit("kind", self.kind);
        visit("target", self.target, {"The id of a mobile, an item, a place or a recipe."});
        visit("text", self.text);
        visit("have", self.have);
        visit("need", self.need);
    }
};

struct QuestState {
    static constexpr Declaration about{.type = "Quest"};

    enum class Status : std::uint8_t { active, ready, done, abandoned };
    friend constexpr auto names_of(Status /*status*/) { return name_list({"active", "ready", "done", "abandoned"}); }

    ContentId id;
    std::string name;
    Status status{};
    std::string description;
    std::string text;
    std::int32_t stage = 0;
    std::int32_t stages = 0;
    std::vector<ObjectiveState> objectives;
    std::string reward;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
        visit("status", self.status);
        visit("description", self.description);
        visit("text", self.text, {"What to do now."});
        visit("stage", self.stage, {"Counting from 1."});
        visit("stages", self.stages);
        visit("objectives", self.objectives);
        visit("reward", self.reward, {"In words."});
    }
};

struct JournalMessage {
    static constexpr Declaration about{"journal",
                                       "The `quests` that have changed. With `whole`, as on entering, they are all "
                                       "that you are on, and `finished` names the rest.",
                                       "JournalMessage"};

    std::vector<QuestState> quests;
    bool whole = false;
    std::vector<std::string> finished;

    static void fields(auto& self, auto&& visit) {
        visit("quests", self.quests);
        visit("whole", self.whole, optional);
        visit("finished", self.finished, optional);
    }
};

struct WareState {
    static constexpr Declaration about{.type = "Ware"};

    ContentId template_id;
    std::string display_name;
    std::int32_t price = 0;
    std::optional<std::int32_t> stock;
    std::string bonuses;

    static void fields(auto& self, auto&& visit) {
        visit("template_id", self.template_id);
        visit("display_name", self.display_name);
        visit("price", self.price, {"For one."});
        visit("stock", self.stock);
        visit("bonuses", self.bonuses, optional);
    }
};

struct PricedStack {
    static constexpr Declaration about{.type = "PricedStack"};

    PackItem stack;
    std::int32_t price = 0;

    static void fields(auto& self, auto&& visit) {
        visit("", self.stack);
        visit("price", self.price, {"For one."});
    }
};

struct ShopMessage {
    static constexpr Declaration about{"shop",
                                       "What a shop `sells`, which of your stacks it `buys`, and what you can "
                                       "`buy_back`. It comes again after each of your deals.",
                                       "ShopMessage"};

    EntityId npc{};
    std::string name;
    ContentId currency;
    std::string currency_name;
    std::vector<WareState> sells;
    std::vector<PricedStack> buys;
    std::vector<PricedStack> buy_back;

    static void fields(auto& self, auto&& visit) {
        visit("npc", self.npc);
        visit("name", self.name);
        visit("currency", self.currency);
        visit("currency_name", self.currency_name);
        visit("sells", self.sells);
        visit("buys", self.buys);
        visit("buy_back", self.buy_back);
    }
};

struct AmountState {
    static constexpr Declaration about{.type = "Amount"};

    ContentId template_id;
    std::string display_name;
    std::int32_t quantity = 0;

    static void fields(auto& self, auto&& visit) {
        visit("template_id", self.template_id);
        visit("display_name", self.display_name);
        visit("quantity", self.quantity);
    }
};

struct RecipeState {
    static constexpr Declaration about{.type = "Recipe"};

    ContentId id;
    std::string name;
    std::vector<AmountState> ingredients;
    std::vector<AmountState> makes;
    std::string station;
    std::int32_t possible = 0;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
        visit("ingredients", self.ingredients);
        visit("makes", self.makes);
        visit("station", self.station, {"The name of the object that it needs.", true});
        visit("possible", self.possible, {"How often you can follow it here and now."});
    }
};

struct RecipesMessage {
    static constexpr Declaration about{
        "recipes", "The recipes that you know. It also comes when you use a station, and after each craft.",
        "RecipesMessage"};

    std::vector<RecipeState> recipes;

    static void fields(auto& self, auto&& visit) { visit("recipes", self.recipes); }
};

struct BankMessage {
    static constexpr Declaration about{
        "bank", "All that your bank holds. It comes again after each deposit and withdrawal.", "BankMessage"};

    EntityId npc{};
    std::vector<PackItem> items;
    std::int32_t capacity = 0;

    static void fields(auto& self, auto&& visit) {
        visit("npc", self.npc);
        visit("items", self.items);
        visit("capacity", self.capacity);
    }
};

struct BagMessage {
    static constexpr Declaration about{
        "bag", "All that a bag in your pack holds, when you open it or move something in or out.", "BagMessage"};

    ItemId id{};
    std::string display_name;
    std::vector<PackItem> items;
    std::int32_t capacity = 0;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("display_name", self.display_name);
        visit("items", self.items);
        visit("capacity", self.capacity);
    }
};

struct OfferedStack {
    static constexpr Declaration about{.type = "OfferedStack"};

    PackItem stack;
    std::vector<PackItem> contents;

    static void fields(auto& self, auto&& visit) {
        visit("", self.stack);
        visit("contents", self.contents, {"Of a bag.", true});
    }
};

struct TradeSide {
    static constexpr Declaration about{.type = "TradeSide"};

    EntityId id{};
    std::string name;
    std::vector<OfferedStack> items;
    bool accepted = false;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
        visit("items", self.items);
        visit("accepted", self.accepted);
    }
};

struct TradeRequestState {
    static constexpr Declaration about{.type = "TradeInvitation"};

    EntityId id{};
    std::string name;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("name", self.name);
    }
};

struct TradeMessage {
    static constexpr Declaration about{
        "trade",
        "Your trade whenever it changes: `mine`, `theirs` and the `offer` that `accept` names. With no `offer` you are "
        "in none. `requests` lists who has asked for one.",
        "TradeMessage"};

    OfferId offer{};
    std::optional<TradeSide> mine;
    std::optional<TradeSide> theirs;
    std::vector<TradeRequestState> requests;

    static void fields(auto& self, auto&& visit) {
        visit("offer", self.offer, optional);
        visit("mine", self.mine);
        visit("theirs", self.theirs);
        visit("requests", self.requests);
    }
};

struct ChannelState {
    static constexpr Declaration about{.type = "ChatChannel"};

    std::string name;
    bool on = false;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name);
        visit("on", self.on);
    }
};

struct ChannelsMessage {
    static constexpr Declaration about{
        "channels",
        "Your chat channels, when they change, and on entering unless they are just `world` and `party`, both on.",
        "ChannelsMessage"};

    std::vector<ChannelState> channels;

    static void fields(auto& self, auto&& visit) { visit("channels", self.channels); }
};

} // namespace wildkeep::protocol
