// When a spawn region next spawns, or why it does not, in words.
#include "commands/groups.hpp"
#include "wildkeep/catalog/phrases/regions.hpp"
#include "wildkeep/sim/region_causes.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

std::string describe_shortage(const Catalog& catalog, const sim::SpotShortage& shortage) {
    const auto& [mobile, obstacle, terrain] = shortage;
    const std::string who = mobile != nullptr ? mobile->name : phrase(catalog, {region_phrases, "region_an_item"});
    const std::string ground = terrain != nullptr ? terrain->name : "";
    switch (obstacle) {
    case sim::Obstacle::off_map:
        return phrase(catalog, {region_phrases, "region_off_map"});
    case sim::Obstacle::excluded:
        return phrase(catalog, {region_phrases, "region_excluded"});
    case sim::Obstacle::too_high:
        return phrase(catalog, {region_phrases, "region_too_high"});
    case sim::Obstacle::no_headroom:
        return phrase(catalog, {region_phrases, "region_no_headroom"});
    case sim::Obstacle::wrong_element:
        if (mobile == nullptr || mobile->walker.movement == Movement::land) {
            return phrase(catalog, {region_phrases, "region_needs_land"}, who, ground);
        }
        return mobile->walker.movement == Movement::water
                   ? phrase(catalog, {region_phrases, "region_needs_water"}, who, ground)
                   : phrase(catalog, {region_phrases, "region_needs_either"}, who, ground);
    case sim::Obstacle::avoided:
        return phrase(catalog, {region_phrases, "region_avoided"}, who, ground);
    case sim::Obstacle::unspawnable:
        return phrase(catalog, {region_phrases, "region_unspawnable"}, ground);
    case sim::Obstacle::blocked:
        return phrase(catalog, {region_phrases, "region_blocked"});
    case sim::Obstacle::roofed:
        return phrase(catalog, {region_phrases, "region_roofed"});
    }
    std::unreachable();
}

/// Such as "rain or storm", in the words of `when`. Empty if any will do.
template <typename Enum>
std::string describe_allowed(const Catalog& catalog, std::uint8_t allowed) {
    std::string text;
    for (std::size_t bit = 0; bit < enum_names<Enum>.size() && allowed != UINT8_MAX; ++bit) {
        if ((allowed & (1U << bit)) != 0) {
            const std::string name{name_of(static_cast<Enum>(bit))};
            text = text.empty() ? name : phrase(catalog, {region_phrases, "region_either"}, text, name);
        }
    }
    return text;
}

std::string describe_awaited(const Catalog& catalog, const SkyCondition& awaited) {
    std::string text;
    for (const std::string& part :
         {describe_allowed<Season>(catalog, awaited.seasons), describe_allowed<TimeOfDay>(catalog, awaited.times),
          describe_allowed<Weather>(catalog, awaited.weathers)}) {
        if (!part.empty()) {
            text = text.empty() ? part : phrase(catalog, {region_phrases, "region_both"}, text, part);
        }
    }
    return phrase(catalog, {region_phrases, "region_waits"}, text);
}

} // namespace

std::string region_status(const World& world, const RegionState& state) {
    const Catalog& catalog = *world.catalog;
    const SpawnRegion* of_npcs = catalog.npc_regions.find(state.id);
    const SpawnRegion& region = of_npcs != nullptr ? *of_npcs : *catalog.item_regions.find(state.id);
    if (const std::optional<SkyCondition> awaited = sim::awaited_sky(world, region); awaited && !state.off) {
        return describe_awaited(catalog, *awaited);
    }
    if (state.off || state.retrying) {
        const std::optional<sim::SpotShortage> shortage = sim::spot_shortage(world, region);
        if (!shortage) {
            return state.off ? phrase(catalog, "region_off") : phrase(catalog, "region_retrying");
        }
        const std::string cause = describe_shortage(catalog, *shortage);
        return state.off ? phrase(catalog, {region_phrases, "region_off_because"}, cause)
                         : phrase(catalog, {region_phrases, "region_retrying_because"}, cause);
    }
    if (world.saving_paused) {
        return phrase(catalog, {region_phrases, "region_waits_to_save"});
    }
    // One that is due still waits for the next check.
    const auto wait = std::chrono::ceil<std::chrono::minutes>(std::max(Ticks{1}, state.spawns_at - world.now()));
    return phrase(catalog, "region_next", wait.count());
}

} // namespace wildkeep::commands
