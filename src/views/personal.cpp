#include "views/personal.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/units.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/sky.hpp"

namespace wildkeep::views {

namespace {

/// Whether `text` is news, which it then no longer is.
bool is_news(std::string_view text, std::uint32_t& told) {
    const std::uint32_t digest = static_cast<std::uint32_t>(stable_hash(text)) | 1U;
    return std::exchange(told, digest) != digest;
}

std::string describe_abilities(std::span<const KnownAbility> abilities, bool with_readiness) {
    std::string text;
    JsonWriter json{text};
    json.begin_array();
    for (const auto& [ability, ready] : abilities) {
        json.begin_object().field("id", ability->id.text()).field("name", ability->name);
        json.field("description", ability->description).field("cooldown", ability->cooldown.count());
        json.field("range", protocol::wire_metres(ability->range)).field("needs_target", ability->needs_target());
        json.field("ready_at", with_readiness ? tick_number(ready) : 0).end_object();
    }
    json.end_array();
    return text;
}

} // namespace

void show_abilities(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    const std::vector<KnownAbility> abilities = abilities_of(world, viewer);
    // A client follows cooldowns from its own cast events, so a new one is no reason to send the list again.
    if (is_news(describe_abilities(abilities, false), told.abilities)) {
        frame.show("abilities", describe_abilities(abilities, true));
    }
}

void show_party(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    const Party* party = party_of(world, viewer.id);
    const std::vector<const Character*> inviters = inviters_of(world, viewer.id);
    if (party == nullptr && inviters.empty() && told.party == 0) {
        return;
    }
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("members").begin_array();
    for (const PartyMember& member : party != nullptr ? std::span{party->members} : std::span<const PartyMember>{}) {
        json.begin_object().field("id", std::to_underlying(member.character)).field("name", member.name);
        json.field("online", world.entities.find(member.character) != nullptr).end_object();
    }
    json.end_array().key("invitations").begin_array();
    for (const Character* inviter : inviters) {
        json.begin_object().field("id", std::to_underlying(inviter->id)).field("name", inviter->name).end_object();
    }
    json.end_array().end_object();
    if (is_news(text, told.party)) {
        frame.show("party", text);
    }
}

void show_sky(const World& world, const Character& viewer, SentDigests& told, protocol::FrameWriter& frame) {
    constexpr std::int32_t light_step = 5;
    const Sky sky = sky_at(world, viewer.place);
    const std::int32_t light = sky.light / light_step * light_step;
    const std::uint32_t digest = 1U | std::to_underlying(sky.date.time) << 4U |
                                 std::to_underlying(sky.date.season) << 8U | std::to_underlying(sky.weather) << 12U |
                                 light << 16U;
    if (std::exchange(told.sky, digest) == digest) {
        return;
    }
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("time", name_of(sky.date.time)).field("season", name_of(sky.date.season));
    json.field("weather", name_of(sky.weather)).field("light", light).end_object();
    frame.show("sky", text);
}

} // namespace wildkeep::views
