#include "host/chat_relay.hpp"

#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/world/dealings.hpp"

namespace wildkeep::host {

namespace {

using protocol::Channel;

/// A backlog raises it, so that none lasts much over a second or two.
constexpr std::size_t deliveries_per_tick = 500;

/// No player's name has a bracket or a star, so no line can begin like another kind.
std::string text_of_line(const Catalog& catalog, const event::ChatLine& line, bool for_its_speaker) {
    const std::string from = line.by_staff ? phrase(catalog, {social_phrases, "chat_staff"}, line.from) : line.from;
    const std::string_view channel = line.group.empty() ? name_of(line.channel) : line.group;
    if (line.channel == Channel::tell) {
        return for_its_speaker ? phrase(catalog, {social_phrases, "chat_told"}, line.to, line.text)
                               : phrase(catalog, {social_phrases, "chat_tells"}, from, line.text);
    }
    if (line.channel == Channel::emote) {
        return phrase(catalog, {social_phrases, "chat_emote"}, from, line.text);
    }
    return from.empty() ? phrase(catalog, {social_phrases, "chat_post"}, channel, line.text)
                        : phrase(catalog, {social_phrases, "chat_line"}, channel, from, line.text);
}

std::string encode_line(const Catalog& catalog, const event::ChatLine& line, bool for_its_speaker = false) {
    return protocol::encode(protocol::TextMessage{.channel = line.channel,
                                                  .text = text_of_line(catalog, line, for_its_speaker),
                                                  .speaker = line.speaker,
                                                  .said = line.text,
                                                  .from = line.from,
                                                  .to = line.to,
                                                  .group = line.group,
                                                  .by_staff = line.by_staff});
}

void deliver_line(const World& world, Sessions& sessions, const event::ChatLine& line, EntityId id,
                  const std::string& message) {
    const auto* listener = world.entities.find<Character>(id);
    if (Session* session =
            listener != nullptr && hears(*listener, line) ? sessions.of_account(listener->account) : nullptr) {
        session->messages.push_back(message);
    }
}

} // namespace

void ChatRelay::tick(const World& world, Sessions& sessions) {
    for (const Event& event : world.events) {
        const auto* line = std::get_if<event::ChatLine>(&event);
        if (line == nullptr) {
            continue;
        }
        std::string message = encode_line(*world.catalog, *line);
        if (line->channel == Channel::world || line->channel == Channel::group) {
            backlog_ += line->listeners.size();
            queue_.push_back({*line, std::move(message)});
            continue;
        }
        for (const EntityId id : line->listeners) {
            const bool is_own_tell = line->channel == Channel::tell && id == line->speaker;
            deliver_line(world, sessions, *line, id, is_own_tell ? encode_line(*world.catalog, *line, true) : message);
        }
    }
    for (std::size_t left = std::max(deliveries_per_tick, backlog_ / (2 * ticks_per_second));
         left > 0 && !queue_.empty(); --left) {
        auto& [line, message] = queue_.front();
        deliver_line(world, sessions, line, line.listeners.back(), message);
        line.listeners.pop_back();
        --backlog_;
        if (line.listeners.empty()) {
            queue_.pop_front();
        }
    }
}

} // namespace wildkeep::host
