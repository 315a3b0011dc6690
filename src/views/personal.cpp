#include "views/personal.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/sky.hpp"

namespace wildkeep::views {

namespace {

/// Whether `text` is news, which it then no longer is.
bool is_news(std::string_view text, std::uint32_t& told) {
    const std::uint32_t digest = static_cast<std::uint32_t>(stable_hash(text)) | 1U;
    return std::exchange(told, digest) != digest;
}

std::vector<protocol::AbilityState> describe_abilities(std::span<const KnownAbility> abilities, bool with_readiness) {
    std::vector<protocol::AbilityState> described;
    for (const auto& [ability, ready] : abilities) {
        described.push_back({ability->id, ability->name, ability->description, ability->cooldown, ability->range,
                             ability->needs_target(), with_readiness ? ready : Tick{}});
    }
    return described;
}

} // namespace

void show_abilities(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    const std::vector<KnownAbility> abilities = abilities_of(world, viewer);
    // A client follows cooldowns from its own cast events, so a new one is no reason to send the list again.
    if (is_news(protocol::json_of(describe_abilities(abilities, false)), told.abilities)) {
        frame.show({.abilities = describe_abilities(abilities, true)});
    }
}

void show_party(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    const Party* party = party_of(world, viewer.id);
    const std::vector<const Character*> inviters = inviters_of(world, viewer.id);
    if (party == nullptr && inviters.empty() && told.party == 0) {
        return;
    }
    protocol::PartyState state;
    for (const PartyMember& member : party != nullptr ? std::span{party->members} : std::span<const PartyMember>{}) {
        state.members.push_back({{member.character, member.name}, world.entities.find(member.character) != nullptr});
    }
    for (const Character* inviter : inviters) {
        state.invitations.push_back({inviter->id, inviter->name});
    }
    if (is_news(protocol::json_of(state), told.party)) {
        frame.show({.party = state});
    }
}

void show_sky(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    constexpr std::int32_t light_step = 5;
    const Sky sky = sky_at(world, viewer.place);
    const std::int32_t light = sky.light / light_step * light_step;
    const std::uint32_t digest = 1U | std::to_underlying(sky.date.time) << 4U |
                                 std::to_underlying(sky.date.season) << 8U | std::to_underlying(sky.weather) << 12U |
                                 light << 16U;
    if (std::exchange(told.sky, digest) != digest) {
        frame.show({.sky = {{{sky.date.time, sky.date.season, sky.weather}, light}}});
    }
}

} // namespace wildkeep::views
