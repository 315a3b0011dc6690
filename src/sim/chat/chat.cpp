#include "sim/chat/chat.hpp"

#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/parties.hpp"

namespace wildkeep::sim {

namespace {

using protocol::Channel;

constexpr Length emote_range = 32 * metre;
/// In lines times listeners. It halves each second, so a channel carries half of this a second.
constexpr std::int64_t channel_allowance = 24'000;
constexpr std::size_t most_channels = 32;

Result<std::string> spoken_text(const World& world, std::string_view typed) {
    std::string text{trimmed(plain_text(typed.substr(0, longest_speech)))};
    if (text.empty() || typed.size() > longest_speech) {
        return refuse(*world.catalog, Code::bad_request, "bad_speech", longest_speech);
    }
    return text;
}

Result<event::ChatLine> line_by(const World& world, const Character& speaker, Channel channel, std::string_view typed,
                                bool by_staff) {
    std::string text = TRY(spoken_text(world, typed));
    return event::ChatLine{.channel = channel,
                           .speaker = speaker.id,
                           .from = speaker.name,
                           .text = std::move(text),
                           .by_staff = by_staff,
                           .words_of = speaker.name};
}

Result<std::string> own_channel(const World& world, const Character& character, std::string_view typed) {
    const std::vector<std::string> names = channels_of(character);
    std::string name = lower_case(plain_text(truncated(typed, 64)));
    if (std::ranges::count(names, name) == 0) {
        return refuse(*world.catalog, Code::not_found, {social_phrases, "chat_no_channel"}, name,
                      fmt::format("{}", fmt::join(names, ", ")));
    }
    return name;
}

auto first_member(const World& world, const ChannelKey& channel) {
    return world.dealings->channel_members.lower_bound({channel, EntityId::none});
}

/// On `world`, or on a script's channel.
Result<std::size_t> broadcast(World& world, const ChannelKey& channel, event::ChatLine line) {
    Dealings& dealings = *world.dealings;
    if (const auto usage = dealings.channel_usage.find(channel);
        usage != dealings.channel_usage.end() && usage->second.at(world.now()) >= channel_allowance) {
        return refuse(*world.catalog, Code::rate_limited, {social_phrases, "chat_busy"}, channel.name);
    }
    for (auto member = first_member(world, channel);
         member != dealings.channel_members.end() && member->first == channel; ++member) {
        line.listeners.push_back(member->second);
    }
    const std::size_t count = line.channel == Channel::world ? world.players.size() : line.listeners.size();
    if (count > 0) {
        world.undo.keep(dealings.channel_usage, channel);
        dealings.channel_usage[channel].add(world.now(), static_cast<std::int64_t>(count));
        world.events.emplace_back(std::move(line));
    }
    return count;
}

void set_membership(World& world, const ChannelKey& channel, EntityId character, bool is_member) {
    Dealings& dealings = *world.dealings;
    world.undo.keep(dealings.channel_members, {channel, character});
    if (is_member) {
        dealings.channel_members.emplace(channel, character);
        return;
    }
    dealings.channel_members.erase({channel, character});
    if (const auto other = first_member(world, channel);
        other == dealings.channel_members.end() || other->first != channel) {
        world.undo.keep(dealings.channel_usage, channel);
        dealings.channel_usage.erase(channel);
    }
}

void channels_changed(World& world, Character& character) {
    world.save(character);
    show_panel(world, character.id, Panel::channels);
}

} // namespace

Outcome perform(World& world, Character& character, const action::Say& say) {
    std::string text = TRY(spoken_text(world, say.text));
    world.events.emplace_back(
        event::Speech{character.id, character.name, character.place, std::move(text), character.name});
    return Done{};
}

Outcome perform(World& world, Character& character, const action::Emote& emote, bool by_staff) {
    event::ChatLine line = TRY(line_by(world, character, Channel::emote, emote.text, by_staff));
    for (const Body* body : world.entities.near(character.place, emote_range)) {
        if (body->kind == EntityKind::player) {
            line.listeners.push_back(body->id);
        }
    }
    world.events.emplace_back(std::move(line));
    return Done{};
}

Outcome perform(World& world, Character& character, const action::Tell& tell, bool by_staff) {
    const Catalog& catalog = *world.catalog;
    event::ChatLine line = TRY(line_by(world, character, Channel::tell, tell.text, by_staff));
    const Character* listener = player_called(world, trimmed(tell.name));
    if (listener == nullptr || world.activity.lingering.contains(listener->id)) {
        return refuse(catalog, Code::not_found, {dungeon_phrases, "party_no_player"});
    }
    if (listener == &character) {
        return refuse(catalog, Code::bad_request, {dungeon_phrases, "party_self"});
    }
    if (ignores(*listener, character.name)) {
        return refuse(catalog, Code::forbidden, {belongings_phrases, "ignored_by"}, listener->name);
    }
    if (ignores(character, listener->name)) {
        return refuse(catalog, Code::forbidden, {social_phrases, "chat_ignoring"}, listener->name);
    }
    world.dealings->last_tellers[listener->id] = character.name;
    line.to = listener->name;
    line.listeners = {listener->id};
    world.events.emplace_back(std::move(line));
    return Done{};
}

Outcome perform(World& world, Character& character, const action::TellBack& tell, bool by_staff) {
    const auto teller = world.dealings->last_tellers.find(character.id);
    if (teller == world.dealings->last_tellers.end()) {
        return refuse(*world.catalog, Code::not_found, {social_phrases, "chat_no_reply"});
    }
    return perform(world, character, action::Tell{teller->second, tell.text}, by_staff);
}

Outcome perform(World& world, Character& character, const action::Chat& chat, bool by_staff) {
    const std::string name = TRY(own_channel(world, character, chat.channel));
    if (has_silenced(character, name)) {
        return refuse(*world.catalog, Code::forbidden, {social_phrases, "chat_silenced"}, name);
    }
    event::ChatLine line =
        TRY(line_by(world, character, enum_named<Channel>(name).value_or(Channel::group), chat.text, by_staff));
    if (line.channel == Channel::party) {
        const Party* party = party_of(world, character.id);
        if (party == nullptr) {
            return refuse(*world.catalog, Code::not_found, {dungeon_phrases, "party_none"});
        }
        line.listeners = to_vector<EntityId>(party->members, &PartyMember::character);
        world.events.emplace_back(std::move(line));
        return Done{};
    }
    const bool is_world = line.channel == Channel::world;
    line.group = is_world ? "" : name;
    const ChannelKey channel =
        is_world ? ChannelKey{name} : *std::ranges::find(character.channels->joined, name, &ChannelKey::name);
    std::ignore = TRY(broadcast(world, channel, std::move(line)));
    return Done{};
}

Outcome perform(World& world, Character& character, const action::Listen& listen) {
    const std::string name = TRY(own_channel(world, character, listen.channel));
    std::vector<std::string>& silenced = character.channels.edit().silenced;
    std::erase(silenced, name);
    if (!listen.on) {
        silenced.push_back(name);
    }
    channels_changed(world, character);
    return listen.on ? done(world, {social_phrases, "chat_listening"}, name)
                     : done(world, {social_phrases, "chat_silenced"}, name);
}

void open_channels(World& world, const Character& character) {
    for (const ChannelKey& channel : character.channels->joined) {
        set_membership(world, channel, character.id, true);
    }
}

void close_channels(World& world, const Character& character) {
    for (const ChannelKey& channel : character.channels->joined) {
        set_membership(world, channel, character.id, false);
    }
    world.dealings->last_tellers.erase(character.id);
}

void follow_in_channels(World& world, Character& guest, const NameChange& change) {
    const auto& members = world.dealings->channel_members;
    std::vector<std::tuple<EntityId, ChannelKey, ChannelKey>> moves;
    const auto plan = [&](const ChannelKey& from, EntityId id) {
        const ChannelKey to{from.name, change.in(from.group)};
        if (to == from) {
            return;
        }
        if (const auto other = first_member(world, to); other == members.end() || other->first != to) {
            moves.emplace_back(id, from, to);
        }
    };
    const bool is_away = !world.players.contains(guest.account);
    for (const auto& [channel, id] : members) {
        plan(channel, id);
    }
    if (is_away) {
        std::ranges::for_each(guest.channels->joined, [&](const ChannelKey& channel) { plan(channel, guest.id); });
    }
    for (const auto& [id, from, to] : moves) {
        Character& member = id == guest.id ? guest : *world.entities.find<Character>(id);
        std::ranges::replace(member.channels.edit().joined, from, to);
        if (id != guest.id || !is_away) {
            set_membership(world, from, id, false);
            set_membership(world, to, id, true);
            channels_changed(world, member);
        }
    }
}

} // namespace wildkeep::sim

namespace wildkeep::script_api {

Result<> join_channel(World& world, EntityId character, const ChannelKey& channel) {
    auto* player = world.entities.find<Character>(character);
    if (player == nullptr) {
        return sim::no_such("player", character);
    }
    if (std::ranges::count(player->channels->joined, channel) > 0) {
        return {};
    }
    if (!leave_channel(world, character, channel.name) && player->channels->joined.size() >= sim::most_channels) {
        return fail(Code::pack_full, "A player is in at most {} of scripts' channels.", sim::most_channels);
    }
    player->channels.edit().joined.push_back(channel);
    sim::set_membership(world, channel, character, true);
    sim::channels_changed(world, *player);
    return {};
}

bool leave_channel(World& world, EntityId character, std::string_view name) {
    auto* player = world.entities.find<Character>(character);
    if (player == nullptr || std::ranges::count(player->channels->joined, name, &ChannelKey::name) == 0) {
        return false;
    }
    Subscriptions& channels = player->channels.edit();
    const auto joined = std::ranges::find(channels.joined, name, &ChannelKey::name);
    sim::set_membership(world, *joined, character, false);
    std::erase(channels.silenced, name);
    channels.joined.erase(joined);
    sim::channels_changed(world, *player);
    return true;
}

Result<std::size_t> post(World& world, const ChannelKey& channel, std::string text, std::string_view words_of) {
    return sim::broadcast(world, channel,
                          {.channel = protocol::Channel::group,
                           .group = channel.name,
                           .text = std::move(text),
                           .words_of = std::string{words_of}});
}

} // namespace wildkeep::script_api
