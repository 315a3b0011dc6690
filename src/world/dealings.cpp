#include "wildkeep/world/dealings.hpp"

#include "wildkeep/catalog/economy.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/catalog/phrases/story.hpp"
#include "wildkeep/catalog/story.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep {

namespace {

/// A worker has left its post.
ContentId template_on_duty(const Body& body) {
    const auto* npc = Entities::as<Npc>(body);
    return npc != nullptr && npc->employer == EntityId::none ? npc->mobile : ContentId{};
}

} // namespace

const Conversation* conversation_of(const World& world, EntityId character) {
    const auto found = world.dealings->conversations.find(character);
    return found != world.dealings->conversations.end() ? &found->second : nullptr;
}

const TradeHalf* trade_of(const World& world, EntityId character) {
    const auto found = world.dealings->trades.find(character);
    return found != world.dealings->trades.end() ? &found->second : nullptr;
}

std::vector<const Character*> trade_requesters(const World& world, EntityId character) {
    const auto& requests = world.dealings->trade_requests;
    std::vector<const Character*> requesters;
    for (auto request = requests.lower_bound({character, {}});
         request != requests.end() && request->first.first == character; ++request) {
        if (const auto* from = world.entities.find<Character>(request->first.second);
            from != nullptr && request->second.stands) {
            requesters.push_back(from);
        }
    }
    return requesters;
}

bool talks(const Catalog& catalog, ContentId mobile) {
    const MobileTemplate* found = catalog.mobiles.find(mobile);
    return found != nullptr && (found->banker || catalog.story->speakers.contains(mobile) ||
                                catalog.economy->shop_by_mobile.contains(mobile));
}

bool talks(const World& world, const Body& body) {
    return talks(*world.catalog, template_on_duty(body));
}

bool keeps_a_shop(const World& world, const Body& body) {
    return world.catalog->economy->shop_by_mobile.contains(template_on_duty(body));
}

bool is_a_banker(const World& world, const Body& body) {
    const ContentId mobile = template_on_duty(body);
    return mobile && world.catalog->mobiles.find(mobile)->banker;
}

bool can_deal_with(const World& world, const Character& character, const Body& other) {
    return within(character.place.position, other.place.position, dealing_range) &&
           in_sight(world, character.place, other.place);
}

Prose describe_conversation(const Catalog& catalog, const Conversation& conversation) {
    Prose prose;
    prose.add(conversation.speaker.empty() ? conversation.text
                                           : phrase(catalog, "says", conversation.speaker, conversation.text),
              Style::npc);
    for (std::size_t number = 0; const Choice& choice : conversation.choices) {
        ++number;
        prose.add("\n  ").add(fmt::format("{}. {}", number, choice.text), Style::exit,
                              fmt::format("choose {} {}", number, std::to_underlying(conversation.offer)));
    }
    if (!conversation.choices.empty()) {
        prose.add("\n").add(phrase(catalog, {story_phrases, "talk_how"}), Style::dim);
    }
    return plain_prose(std::move(prose));
}

std::string describe_offer(const Catalog& catalog, const std::vector<Stack>& stacks) {
    std::vector<std::string> parts;
    for (const Stack* stack : usable(catalog, stacks)) {
        std::string part = describe_stack(catalog, *stack);
        // A name of its own could pass a stick off as a sword.
        const std::string kind = stack->properties.name.empty() ? "" : catalog.items.find(stack->item)->name;
        for (const std::string& detail : {kind, describe_bonuses(catalog, *stack)}) {
            part += detail.empty() ? "" : fmt::format(" ({})", detail);
        }
        parts.push_back(
            stack->contents.empty() || is_locked(catalog, *stack)
                ? part
                : phrase(catalog, {social_phrases, "trade_holding"}, part, describe_offer(catalog, stack->contents)));
    }
    return parts.empty() ? phrase(catalog, {social_phrases, "trade_nothing"})
                         : plain_text(fmt::format("{}", fmt::join(parts, ", ")));
}

Prose describe_trade(const World& world, EntityId character) {
    const Catalog& catalog = *world.catalog;
    const TradeHalf& mine = *trade_of(world, character);
    const TradeHalf& theirs = *trade_of(world, mine.partner);
    Prose prose;
    prose.add(phrase(catalog, {social_phrases, "trade_terms"}, describe_offer(catalog, mine.stacks),
                     world.entities.find<Character>(mine.partner)->name, describe_offer(catalog, theirs.stacks)));
    prose.add(" ").add("[accept]", Style::exit, fmt::format("accept {}", std::to_underlying(mine.offer)));
    return prose.add(" ").add("[cancel]", Style::exit, "cancel");
}

std::vector<std::string> channels_of(const Character& character) {
    std::vector<std::string> names{"world", "party"};
    std::ranges::transform(character.channels->joined, std::back_inserter(names), &ChannelKey::name);
    return names;
}

bool has_silenced(const Character& character, std::string_view channel) {
    return std::ranges::count(character.channels->silenced, channel) > 0;
}

bool hears(const Character& character, const event::ChatLine& line) {
    return (line.group.empty() || std::ranges::count(character.channels->joined, line.group, &ChannelKey::name) > 0) &&
           (character.ignored.empty() || !ignores(character, line.words_of)) &&
           !has_silenced(character, line.group.empty() ? name_of(line.channel) : line.group);
}

} // namespace wildkeep
