// The conversations and trades that are under way, and who is on which channel. None of it is saved: items stay in
// their packs until a trade is done, so a restart only ends it.
#pragma once

#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// How near one must be to talk, shop, bank or begin a trade, and how far one may then stray.
inline constexpr Length dealing_range = 8 * metre;
inline constexpr Length parting_range = 10 * metre;

struct Choice {
    enum class Kind : std::uint8_t { authored, scripted, hear_quest, take_quest, finish_quest, shop, bank, leave };

    Kind kind{};
    std::string text;
    std::optional<QuestMark> mark;
    ContentId quest;
    std::size_t index = 0; ///< Of an authored one, in its node.
    std::string id;        ///< Of a scripted one.
};

struct Conversation {
    OfferId offer{};
    EntityId npc{};
    std::string speaker;
    std::string text;
    std::vector<Choice> choices;
    ContentId dialogue;
    ContentId node;
    ContentId script; ///< That asked, if one did.
};

/// One player's half of a trade.
struct TradeHalf {
    EntityId partner{};
    OfferId offer{};           ///< The same in both halves, and new after each change.
    std::vector<Stack> stacks; ///< As they were shown, each with the quantity on offer.
    bool accepted = false;
    std::optional<Tick> lessened_at; ///< When something was last taken out of this half.
};

struct TradeRequest {
    Tick lapses_at; ///< Its sender cannot ask again before this, whatever the answer.
    bool stands = true;
};

struct Dealings {
    std::map<EntityId, Conversation> conversations;
    std::map<EntityId, TradeHalf> trades;
    std::map<std::pair<EntityId, EntityId>, TradeRequest> trade_requests; ///< By who is asked, and who asks.
    std::map<EntityId, std::string> last_tellers;
    std::set<std::pair<ChannelKey, EntityId>> channel_members; ///< Of scripts' channels, those in the world.
    std::map<ChannelKey, Usage> channel_usage;                 ///< In lines times listeners.
    std::set<EntityId> quests_to_review;                       ///< Characters whose review waits for the disk.
    std::set<EntityId> stale_journals;                         ///< Since a reload.
};

/// Null if there is none.
const Conversation* conversation_of(const World& world, EntityId character);
const TradeHalf* trade_of(const World& world, EntityId character);

/// The players in the world whose requests to this one still stand.
std::vector<const Character*> trade_requesters(const World& world, EntityId character);

/// Whether an NPC of that template has a dialogue, a quest, a shop or a bank.
bool talks(const Catalog& catalog, ContentId mobile);
bool talks(const World& world, const Body& body);
bool keeps_a_shop(const World& world, const Body& body);
bool is_a_banker(const World& world, const Body& body);

/// Near enough, and in sight.
bool can_deal_with(const World& world, const Character& character, const Body& other);

/// For a text client: the words, and each choice as a link.
Prose describe_conversation(const Catalog& catalog, const Conversation& conversation);
/// Both offers, as the character sees them.
Prose describe_trade(const World& world, EntityId character);
/// "5 x Gold, Satchel (holding Apple)", or "nothing".
std::string describe_offer(const Catalog& catalog, const std::vector<Stack>& stacks);

/// `world`, `party`, and those of scripts.
std::vector<std::string> channels_of(const Character& character);
bool has_silenced(const Character& character, std::string_view channel);
bool hears(const Character& character, const event::ChatLine& line);

} // namespace wildkeep
