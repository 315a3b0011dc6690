#include "host/chat_relay.hpp"

#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/core/prefetch.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/world/dealings.hpp"

namespace wildkeep::host {

namespace {

using protocol::Channel;

/// A backlog raises it, so that none lasts much over a second or two.
constexpr std::size_t listeners_per_tick = 200;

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

} // namespace

void ChatRelay::deliver(std::span<const Line> lines, std::span<const EntityId> listeners, Route route) {
    const auto characters = to_vector<const Character*>(listeners, [&](EntityId id) {
        const auto* character = world_.entities.find<Character>(id);
        prefetch(character != nullptr ? &character->ignored : nullptr);
        prefetch(character != nullptr ? &character->channels : nullptr);
        return character;
    });
    for (const Character* listener : characters) {
        for (const auto& [said, message] : lines) {
            if (listener == nullptr || !hears(*listener, said) ||
                (route == Route::view && views_.send(listener->id, message))) {
                continue;
            }
            if (Session* session = sessions_.of_account(listener->account)) {
                session->messages.push_back(message);
            }
        }
    }
}

void ChatRelay::enqueue(event::ChatLine line) {
    const bool is_for_all = line.channel == Channel::world;
    if (!is_for_all || queue_.empty() || queue_.back().is_begun ||
        queue_.back().lines.front().said.channel != Channel::world) {
        queue_.emplace_back();
    }
    Batch& batch = queue_.back();
    backlog_ -= batch.listeners.size();
    batch.listeners = is_for_all ? views_.characters() : std::exchange(line.listeners, {});
    if (is_for_all) {
        std::ranges::transform(sessions_.of_text_clients(), std::back_inserter(batch.listeners), &Session::character);
    }
    backlog_ += batch.listeners.size();
    std::string message = encode_line(*world_.catalog, line);
    batch.lines.push_back({std::move(line), std::move(message)});
}

void ChatRelay::tick() {
    const auto pass_on = [&](const event::ChatLine& said, std::span<const EntityId> listeners, bool to_its_speaker) {
        const Line line{said, encode_line(*world_.catalog, said, to_its_speaker)};
        deliver({&line, 1}, listeners, Route::session);
    };
    for (const Event& event : world_.events) {
        const auto* line = std::get_if<event::ChatLine>(&event);
        if (line == nullptr) {
            continue;
        }
        if (line->channel == Channel::world || line->channel == Channel::group) {
            enqueue(*line);
            continue;
        }
        pass_on(*line, line->listeners, false);
        if (line->channel == Channel::tell) {
            pass_on(*line, {&line->speaker, 1}, true);
        }
    }
    for (std::size_t left = std::max(listeners_per_tick, backlog_ / ticks_per_second / 2);
         left > 0 && !queue_.empty();) {
        Batch& batch = queue_.front();
        const std::size_t share = std::min(left, batch.listeners.size());
        deliver(batch.lines, std::span{batch.listeners}.last(share), Route::view);
        batch.is_begun = true;
        batch.listeners.resize(batch.listeners.size() - share);
        backlog_ -= share;
        left -= share;
        if (batch.listeners.empty()) {
            queue_.pop_front();
        }
    }
}

} // namespace wildkeep::host
