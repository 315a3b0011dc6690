// What any player can type to trade with another.
#include "commands/player.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/world/dealings.hpp"

namespace wildkeep::commands {

namespace {

Result<const TradeHalf*> own_trade(const Call& call) {
    const TradeHalf* mine = trade_of(call.world, call.caller.character);
    return mine != nullptr ? Result<const TradeHalf*>{mine}
                           : refuse(*call.world.catalog, Code::not_found, {social_phrases, "trade_none"});
}

std::int32_t quantity_of(const std::vector<Stack>& stacks, ItemId id) {
    const auto found = std::ranges::find(stacks, id, &Stack::id);
    return found != stacks.end() ? found->quantity : 0;
}

/// For one who is in no trade, and has been asked by one player only.
Result<Effect> answer_request(const Call& call) {
    const std::vector<const Character*> requesters = trade_requesters(call.world, call.caller.character);
    if (requesters.size() != 1) {
        return refuse(*call.world.catalog, Code::not_found, {social_phrases, "trade_none"});
    }
    return after_nearing(call, *requesters.front(), action::Trade{requesters.front()->id});
}

Result<Effect> trade(Call& call) {
    if (!call.arguments.has(0)) {
        return own_trade(call) ? describe_trade(call.world, call.caller.character) : answer_request(call);
    }
    const Body* other = recipient_called(call, call.arguments.word(0));
    if (other == nullptr) {
        return refuse(*call.world.catalog, Code::not_found, {scenery_phrases, "no_recipient"});
    }
    return after_nearing(call, *other, action::Trade{other->id});
}

/// It adds to what is on offer.
Result<Effect> offer(Call& call) {
    const TradeHalf* mine = TRY(own_trade(call));
    const auto offer_more = [&](const NamedStack& stack) {
        const auto in_all = [&](std::int32_t more) { return quantity_of(mine->stacks, stack.id) + more; };
        return action::Offer{stack.id, stack.quantity.transform(in_all)};
    };
    // Of two swords, a second `offer sword` means the other one.
    std::vector<Stack> spare = call.character().pack;
    std::erase_if(
        spare, [&](const Stack& stack) { return stack.worn || quantity_of(mine->stacks, stack.id) == stack.quantity; });
    const std::vector<NamedStack> stacks = TRY(stacks_called(*call.world.catalog, spare, call.arguments.rest(0)));
    return stacks.empty() ? with_carried(call, call.arguments.rest(0), std::nullopt, offer_more)
                          : for_each_stack(call, stacks, offer_more);
}

Result<Effect> retract(Call& call) {
    const TradeHalf* mine = TRY(own_trade(call));
    const std::vector<NamedStack> stacks =
        TRY(stacks_called(*call.world.catalog, mine->stacks, call.arguments.rest(0)));
    if (stacks.empty()) {
        return refuse(*call.world.catalog, Code::not_found, {social_phrases, "trade_not_offered"});
    }
    return for_each_stack(call, stacks, [&](const NamedStack& stack) {
        const std::int32_t offered = quantity_of(mine->stacks, stack.id);
        return action::Offer{stack.id, std::max(0, offered - stack.quantity.value_or(offered))};
    });
}

/// With no number it names the offer as it stands. The line may have been typed before the other took something back,
/// so for a moment after that it is refused.
Result<Effect> accept_trade(Call& call) {
    constexpr Ticks time_to_notice = std::chrono::seconds{3};
    if (!own_trade(call) && !call.arguments.has(0)) {
        return answer_request(call);
    }
    const TradeHalf* mine = TRY(own_trade(call));
    if (call.arguments.has(0)) {
        const std::int64_t named = TRY(call.arguments.integer(0, 1, protocol::largest_id));
        return call.intent(action::Accept{static_cast<OfferId>(named)});
    }
    if (const std::optional<Tick> lessened = trade_of(call.world, mine->partner)->lessened_at;
        lessened && call.world.now() < *lessened + time_to_notice) {
        return refuse(*call.world.catalog, Code::forbidden, {social_phrases, "trade_changed"});
    }
    return call.intent(action::Accept{mine->offer});
}

} // namespace

void add_trade_commands(Table& table) {
    table.begin_topic("trading");
    add_for_players(table, "trade", "[PLAYER]", "Asks a player to trade or agrees to, or shows your trade.", trade);
    add_for_players(table, "offer", "[N] NAME...", "Adds a stack, or N of it, to your offer.", offer);
    add_for_players(table, "retract", "[N] NAME...", "Takes that out of your offer.", retract);
    add_for_players(table, "accept", "[OFFER]", "Accepts the trade as it stands.", accept_trade);
    add_for_players(table, "cancel", "", "Ends the trade, or declines one.",
                    [](Call& call) { return call.intent(action::Cancel{}); });
}

} // namespace wildkeep::commands
