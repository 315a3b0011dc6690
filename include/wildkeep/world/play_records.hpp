// What is saved of quests, shops and chat channels.
#pragma once

#include "wildkeep/core/quest_kinds.hpp"
#include "wildkeep/world/rule_records.hpp"

namespace wildkeep {

/// It names what is counted and not where that stands in the quest, so it outlasts most edits.
struct ObjectiveCount {
    ObjectiveKind kind{};
    ContentId target;
    std::int32_t count = 0; ///< Of what is collected, only what the player was last told.
};

void fields(Is<ObjectiveCount> auto& counted, auto&& visit) {
    visit("kind", counted.kind);
    visit("target", counted.target);
    visit("count", counted.count);
}

/// Its stage is the first that has not been passed.
struct ActiveQuest {
    ContentId quest;
    std::vector<ContentId> passed;
    std::vector<ObjectiveCount> counts;
};

void fields(Is<ActiveQuest> auto& active, auto&& visit) {
    visit("quest", active.quest);
    visit("passed", active.passed);
    visit("counts", active.counts);
}

struct FinishedQuest {
    ContentId quest;
    std::int64_t times = 0;
    std::int64_t last_at = 0; ///< Unix seconds.
};

void fields(Is<FinishedQuest> auto& finished, auto&& visit) {
    visit("quest", finished.quest);
    visit("times", finished.times);
    visit("last_at", finished.last_at);
}

/// It keeps quests whose definitions have gone, in case they come back.
struct Journal {
    std::vector<ActiveQuest> active;     ///< Oldest first.
    std::vector<FinishedQuest> finished; ///< In the order of their ids.
    std::vector<ContentId> revealed;     ///< Item spawns, once for each copy that the character may take.

    [[nodiscard]] bool empty() const { return active.empty() && finished.empty() && revealed.empty(); }
};

void fields(Is<Journal> auto& journal, auto&& visit) {
    visit("active", journal.active);
    visit("finished", journal.finished);
    visit("revealed", journal.revealed);
}

/// What a character was paid for a stack that it can still buy back.
struct Sale {
    ItemId stack{};
    ContentId shop;
    ContentId currency;
    std::int32_t price = 0; ///< For one.
};

void fields(Is<Sale> auto& sale, auto&& visit) {
    visit("stack", sale.stack);
    visit("shop", sale.shop);
    visit("currency", sale.currency);
    visit("price", sale.price);
}

/// How many of a ware a shop was short of at one tick. It has been restocking since.
struct Shortfall {
    ContentId item;
    std::int32_t quantity = 0;
    Tick since;
};

void fields(Is<Shortfall> auto& shortfall, auto&& visit) {
    visit("item", shortfall.item);
    visit("quantity", shortfall.quantity);
    visit("since", shortfall.since);
}

struct ShopState {
    ContentId id;
    std::vector<Shortfall> shortfalls;
};

void fields(Is<ShopState> auto& shop, auto&& visit) {
    visit("id", shop.id);
    visit("shortfalls", shop.shortfalls);
}

/// Those who have the same name and group hear each other.
struct ChannelKey {
    std::string name;
    std::string group;

    friend auto operator<=>(const ChannelKey&, const ChannelKey&) = default;
};

void fields(Is<ChannelKey> auto& key, auto&& visit) {
    visit("name", key.name);
    visit("group", key.group);
}

struct Subscriptions {
    std::vector<ChannelKey> joined;    ///< Through scripts. No two have one name.
    std::vector<std::string> silenced; ///< The names of those that the player has turned off.

    [[nodiscard]] bool empty() const { return joined.empty() && silenced.empty(); }
};

void fields(Is<Subscriptions> auto& subscriptions, auto&& visit) {
    visit("joined", subscriptions.joined);
    visit("silenced", subscriptions.silenced);
}

} // namespace wildkeep
