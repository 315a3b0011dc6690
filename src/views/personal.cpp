#include "views/personal.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/views/sheet.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/sky.hpp"
#include "wildkeep/world/stats.hpp"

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
                             ability->needs_target(), with_readiness ? ready : Tick{},
                             ability->aim != Aim::enemy ? std::optional{ability->aim} : std::nullopt});
        for (const auto& [resource, amount] : ability->cost) {
            described.back().cost.push_back({resource, amount});
        }
    }
    return described;
}

} // namespace

void show_motion(const World& world, const Character& viewer, bool has_new_stats, SentMotion& told,
                 protocol::FrameWriter& frame) {
    if (has_new_stats) {
        told.speed = speed_of(*world.catalog, viewer);
    }
    const Motion* under_way = world.activity.motions.find(viewer.id);
    const protocol::OwnMotion motion{.position = viewer.place.position,
                                     .level = viewer.place.level,
                                     .velocity = viewer.velocity,
                                     .steering = under_way != nullptr ? under_way->steering : Vec{},
                                     .speed = viewer.frozen ? 0 : told.speed,
                                     .on_route = under_way != nullptr && !under_way->route.empty()};
    const Ticks passed = world.now() - std::exchange(told.as_of, world.now());
    if (told.motion) {
        const auto ticks = static_cast<Length>(passed.count());
        const Vec step = told.motion->velocity;
        told.motion->position = told.motion->position + Vec{step.x * ticks, step.y * ticks};
    }
    if (std::exchange(told.motion, motion) != motion) {
        frame.show({.motion = motion});
    }
}

void show_abilities(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    const std::vector<KnownAbility> abilities = abilities_of(world, viewer);
    // A client follows cooldowns from its own cast events, so a new one is no reason to send the list again.
    if (is_news(protocol::json_of(describe_abilities(abilities, false)), told.abilities)) {
        frame.show({.abilities = describe_abilities(abilities, true)});
    }
}

void show_sheet(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    if (const protocol::CharacterSheet sheet = character_sheet(*world.catalog, viewer);
        is_news(protocol::json_of(sheet), told.sheet)) {
        frame.show({.sheet = sheet});
    }
    // A value that is as it was last told may have refilled and been spent since, so the tick counts while it changes.
    const std::vector<protocol::ResourceState> resources = resource_states(world, viewer);
    const bool changes = std::ranges::any_of(resources, [](const protocol::ResourceState& one) {
        return one.per_second > 0 ? one.value < one.max : one.per_second < 0 && one.value > 0;
    });
    if ((!resources.empty() || told.resources != 0) &&
        is_news(protocol::json_of(resources) + (changes ? protocol::json_of(world.now()) : ""), told.resources)) {
        frame.show({.resources = resources});
    }
    const std::vector<protocol::EffectState> effects = effect_states(*world.catalog, viewer, /*in_detail=*/true);
    if ((!effects.empty() || told.effects != 0) && is_news(protocol::json_of(effects), told.effects)) {
        frame.show({.effects = effects});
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
