#include "sim/trade/trade.hpp"

#include "sim/items/pack.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/record_json.hpp"

namespace wildkeep::sim {

namespace {

constexpr Ticks trade_request_life = std::chrono::seconds{60};

std::unexpected<Failure> no_trade(const World& world) {
    return refuse(*world.catalog, Code::not_found, {social_phrases, "trade_none"});
}

/// Both are told, but for `spared`, whose reply says it.
void end_trade(World& world, EntityId one, EntityId spared, bool is_cancelled) {
    for (const EntityId id : {one, trade_of(world, one)->partner}) {
        world.dealings->trades.erase(id);
        show_panel(world, id, Panel::trade);
        if (is_cancelled && id != spared) {
            notify(world, id, {social_phrases, "trade_cancelled"});
        }
    }
}

void change_terms(World& world, EntityId one, EntityId spared) {
    const auto offer = world.new_id<OfferId>();
    const std::array both{one, trade_of(world, one)->partner};
    for (const EntityId id : both) {
        TradeHalf& half = world.dealings->trades.at(id);
        half.offer = offer;
        half.accepted = false;
        show_panel(world, id, Panel::trade);
    }
    for (const EntityId id : both) {
        if (id != spared) {
            notify(world, id, describe_trade(world, id));
        }
    }
}

/// As it would be offered; empty if it is gone or dormant.
std::optional<Stack> as_offered(const World& world, const Character& owner, ItemId id, std::int32_t most) {
    Result<Portion> found = find_portion(world, owner.pack, id, std::nullopt);
    if (!found) {
        return std::nullopt;
    }
    found->sample.quantity = std::min(found->sample.quantity, most);
    found->sample.worn = false;
    return std::move(found->sample);
}

/// Returns whether the offer had to change.
bool match_pack(World& world, EntityId id) {
    TradeHalf& half = world.dealings->trades.at(id);
    std::vector<Stack> now;
    for (const Stack& shown : half.stacks) {
        if (std::optional<Stack> held =
                as_offered(world, *world.entities.find<Character>(id), shown.id, shown.quantity)) {
            now.push_back(std::move(*held));
        }
    }
    if (to_json(now) == to_json(half.stacks)) {
        return false;
    }
    half.stacks = std::move(now);
    half.lessened_at = world.now();
    change_terms(world, id, {});
    return true;
}

/// Those who have died or reconnected in this tick.
std::set<EntityId> interrupted_traders(const World& world) {
    std::set<EntityId> ids;
    for (const Event& event : world.events) {
        if (const auto* died = std::get_if<event::PlayerDied>(&event)) {
            ids.insert(died->character);
        } else if (const auto* resumed = std::get_if<event::Resumed>(&event)) {
            ids.insert(resumed->character);
        }
    }
    return ids;
}

bool can_go_on(const World& world, EntityId id, const std::set<EntityId>& interrupted) {
    const auto* one = world.entities.find<Character>(id);
    const auto* other = world.entities.find<Character>(trade_of(world, id)->partner);
    const auto is_willing = [&](const Character* trader) {
        return trader != nullptr && !trader->frozen && !interrupted.contains(trader->id) &&
               !world.activity.lingering.contains(trader->id);
    };
    return is_willing(one) && is_willing(other) && one->place.space == other->place.space &&
           one->place.level == other->place.level && within(one->place.position, other->place.position, parting_range);
}

/// A stack that arrives merges only into the quantity of one that has yet to leave, so the order does not matter.
Result<> swap_offers(World& world, const Character& character, const Character& partner) {
    std::vector<script_api::ItemMove> moves;
    for (const auto& [from, to] : {std::pair{character.id, partner.id}, std::pair{partner.id, character.id}}) {
        for (const Stack& stack : trade_of(world, from)->stacks) {
            moves.push_back({.from = {from}, .to = {to}, .stack = stack.id, .quantity = stack.quantity});
        }
    }
    return script_api::transfer(world, moves, {Cause::trade, character.name});
}

std::string describe_swap(const World& world, EntityId id) {
    const Catalog& catalog = *world.catalog;
    const TradeHalf& mine = *trade_of(world, id);
    return phrase(catalog, {social_phrases, "trade_done"}, describe_offer(catalog, mine.stacks),
                  describe_offer(catalog, trade_of(world, mine.partner)->stacks));
}

Outcome request_trade(World& world, const Character& character, const Character& other) {
    const auto [request, is_new] = world.dealings->trade_requests.try_emplace(
        {other.id, character.id}, TradeRequest{world.now() + trade_request_life});
    if (!is_new) {
        return refuse(*world.catalog, Code::rate_limited, {social_phrases, "trade_ask_later"}, other.name,
                      std::chrono::ceil<std::chrono::seconds>(request->second.lapses_at - world.now()).count());
    }
    const std::string command = "trade " + character.name;
    Prose notice;
    notice.add(phrase(*world.catalog, {social_phrases, "trade_request"}, character.name) + " ");
    notify(world, other.id, notice.add(fmt::format("[{}]", command), Style::exit, command));
    show_panel(world, other.id, Panel::trade);
    return done(world, {social_phrases, "trade_asked"}, other.name);
}

} // namespace

Outcome perform(World& world, Character& character, const action::Trade& trade) {
    const Catalog& catalog = *world.catalog;
    const auto* other = world.entities.find<Character>(trade.target);
    if (other == nullptr || other == &character || other->place.space != character.place.space) {
        return no_such("other player here", trade.target);
    }
    if (!can_deal_with(world, character, *other)) {
        return refuse(catalog, Code::too_far, {story_phrases, "talk_too_far"}, other->name);
    }
    if (ignores(*other, character.name)) {
        return refuse(catalog, Code::forbidden, {belongings_phrases, "ignored_by"}, other->name);
    }
    if (trade_of(world, character.id) != nullptr) {
        return refuse(catalog, Code::forbidden, {social_phrases, "trade_already"});
    }
    if (trade_of(world, other->id) != nullptr) {
        return refuse(catalog, Code::forbidden, {social_phrases, "trade_busy"}, other->name);
    }
    auto& requests = world.dealings->trade_requests;
    if (const auto theirs = requests.find({character.id, other->id});
        theirs == requests.end() || !theirs->second.stands) {
        return request_trade(world, character, *other);
    }
    requests.erase({character.id, other->id});
    requests.erase({other->id, character.id});
    const auto offer = world.new_id<OfferId>();
    world.dealings->trades[character.id] = {other->id, offer};
    world.dealings->trades[other->id] = {character.id, offer};
    show_panel(world, character.id, Panel::trade);
    show_panel(world, other->id, Panel::trade);
    const auto greeting = [&](const Character& partner) {
        Prose prose;
        prose.add(phrase(catalog, {social_phrases, "trade_begun"}, partner.name));
        return prose.add(" [offer] [accept] ", Style::dim).add("[cancel]", Style::exit, "cancel");
    };
    notify(world, other->id, greeting(character));
    return Done::saying(greeting(*other));
}

Outcome perform(World& world, Character& character, const action::Offer& offer) {
    if (trade_of(world, character.id) == nullptr ||
        world.entities.find(trade_of(world, character.id)->partner) == nullptr) {
        return no_trade(world);
    }
    TradeHalf& half = world.dealings->trades.at(character.id);
    const auto earlier = std::ranges::find(half.stacks, offer.stack, &Stack::id);
    const std::int32_t before = earlier != half.stacks.end() ? earlier->quantity : 0;
    const std::int32_t quantity =
        offer.quantity == 0 ? 0 : TRY(find_portion(world, character.pack, offer.stack, offer.quantity)).sample.quantity;
    if (quantity == before) {
        return before > 0 ? Outcome{Done::saying(describe_trade(world, character.id))}
                          : refuse(*world.catalog, Code::not_found, {social_phrases, "trade_not_offered"});
    }
    if (quantity < before) {
        half.lessened_at = world.now();
    }
    if (quantity == 0) {
        half.stacks.erase(earlier);
    } else if (before > 0) {
        earlier->quantity = quantity;
    } else {
        half.stacks.push_back(*as_offered(world, character, offer.stack, quantity));
    }
    change_terms(world, character.id, character.id);
    return Done::saying(describe_trade(world, character.id));
}

Outcome perform(World& world, Character& character, const action::Accept& accept) {
    if (trade_of(world, character.id) == nullptr) {
        return no_trade(world);
    }
    if (!can_go_on(world, character.id, interrupted_traders(world))) {
        end_trade(world, character.id, character.id, /*is_cancelled=*/true);
        return refuse(*world.catalog, Code::not_found, {social_phrases, "trade_cancelled"});
    }
    TradeHalf& mine = world.dealings->trades.at(character.id);
    const Character& partner = *world.entities.find<Character>(mine.partner);
    match_pack(world, character.id);
    match_pack(world, partner.id);
    if (accept.offer != mine.offer) {
        return refuse(*world.catalog, Code::forbidden, {social_phrases, "trade_changed"});
    }
    if (!trade_of(world, partner.id)->accepted) {
        if (!std::exchange(mine.accepted, true)) {
            notify(world, partner.id, {social_phrases, "trade_they_accept"}, character.name);
            show_panel(world, character.id, Panel::trade);
            show_panel(world, partner.id, Panel::trade);
        }
        return done(world, {social_phrases, "trade_accepted"}, partner.name);
    }
    if (const Result<> swapped = swap_offers(world, character, partner); !swapped) {
        world.events.emplace_back(event::Notice{partner.id, swapped.error().message});
        change_terms(world, character.id, character.id);
        return std::unexpected{swapped.error()};
    }
    world.events.emplace_back(event::Notice{partner.id, describe_swap(world, partner.id)});
    world.events.emplace_back(event::Traded{character.id, partner.id});
    world.events.emplace_back(event::Traded{partner.id, character.id});
    Done swapped{.text = describe_swap(world, character.id)};
    end_trade(world, character.id, character.id, /*is_cancelled=*/false);
    return swapped;
}

Outcome perform(World& world, Character& character, const action::Cancel& /*cancel*/) {
    const std::vector<const Character*> requesters = trade_requesters(world, character.id);
    if (trade_of(world, character.id) != nullptr) {
        end_trade(world, character.id, character.id, /*is_cancelled=*/true);
    } else if (requesters.empty()) {
        return no_trade(world);
    } else {
        for (const Character* requester : requesters) {
            world.dealings->trade_requests.at({character.id, requester->id}).stands = false;
            notify(world, requester->id, {social_phrases, "trade_declined"}, character.name);
        }
        show_panel(world, character.id, Panel::trade);
    }
    return done(world, {social_phrases, "trade_cancelled"});
}

void tend_trades(World& world) {
    Dealings& dealings = *world.dealings;
    if (tick_number(world.now()) % ticks_per_second == 0) {
        std::erase_if(dealings.trade_requests, [&](const auto& entry) {
            const bool lapses = entry.second.lapses_at <= world.now() ||
                                (entry.second.stands && world.entities.find(entry.first.second) == nullptr);
            if (lapses && entry.second.stands) {
                show_panel(world, entry.first.first, Panel::trade);
            }
            return lapses;
        });
    }
    if (dealings.trades.empty()) {
        return;
    }
    const std::set<EntityId> interrupted = interrupted_traders(world);
    const auto traders = to_vector<EntityId>(dealings.trades, [](const auto& entry) { return entry.first; });
    for (const EntityId id : traders) {
        if (!dealings.trades.contains(id)) {
            continue;
        }
        if (!can_go_on(world, id, interrupted)) {
            end_trade(world, id, {}, /*is_cancelled=*/true);
        } else if (const Change* change = world.entities.change_of(*world.entities.find(id));
                   change != nullptr && (change->aspects & Change::pack) != 0) {
            match_pack(world, id);
        }
    }
}

} // namespace wildkeep::sim
