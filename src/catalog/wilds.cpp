#include "wildkeep/catalog/wilds.hpp"

#include "wildkeep/catalog/language.hpp"
#include "wildkeep/catalog/phrases/wild.hpp"
#include "wildkeep/core/random.hpp"

namespace wildkeep {

WildSpot wild_at(const Catalog& catalog, ContentId space, CellPos cell) {
    const Wilds& wilds = *catalog.wilds;
    const WildMap* map = wilds.maps.find(space);
    if (map == nullptr || cell.level != 0 || !map->bounds.contains(cell.x, cell.y)) {
        return {};
    }
    const LandSample sample = map->land->sample(cell.x, cell.y);
    if (sample.in_segment) {
        return {};
    }
    constexpr int district_shift = 5;
    const std::uint64_t district = std::uint64_t{static_cast<std::uint32_t>(cell.x >> district_shift)} << 32U |
                                   static_cast<std::uint32_t>(cell.y >> district_shift);
    return {.biome = wilds.biomes.find(map->biomes[sample.kind]),
            .landmark = sample.clearing ? wilds.landmarks.find(map->landmarks[*sample.clearing]) : nullptr,
            .variant = mix_bits(mix_bits(~map->land->plan().shape.seed) ^ district)};
}

std::string wild_name(const WildSpot& spot, CellPos cell) {
    if (spot.landmark != nullptr) {
        return spot.landmark->name;
    }
    const std::vector<std::string>& templates = spot.biome->name_templates;
    if (templates.empty()) {
        return spot.biome->name;
    }
    std::string name;
    std::string_view rest = templates[mix_bits(spot.variant) % templates.size()];
    const auto fills = [&](std::string_view slot, const auto& value) {
        if (!rest.starts_with(slot)) {
            return false;
        }
        name += fmt::to_string(value);
        rest.remove_prefix(slot.size());
        return true;
    };
    while (!rest.empty()) {
        if (!fills("{x}", cell.x) && !fills("{y}", cell.y) && !fills("{biome}", spot.biome->name)) {
            name += rest.front();
            rest.remove_prefix(1);
        }
    }
    return name;
}

DescriptionId wild_description(const WildSpot& spot) {
    if (spot.landmark != nullptr && spot.landmark->description != DescriptionId::none) {
        return spot.landmark->description;
    }
    return spot.biome->descriptions[spot.variant % spot.biome->descriptions.size()];
}

std::string edge_message(const Catalog& catalog, ContentId space, CellPos cell) {
    const WildMap* map = catalog.wilds->maps.find(space);
    if (map == nullptr || map->bounds.contains(cell.x, cell.y)) {
        return {};
    }
    return map->edge_message.empty() ? phrase(catalog, {wild_phrases, "world_edge"}) : map->edge_message;
}

} // namespace wildkeep
