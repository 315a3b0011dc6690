// What a place is called, and its description as one viewer reads it now.
#pragma once

#include "wildkeep/catalog/descriptions.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// The room that a place is in, or else its landmark, its biome or only its space.
struct Locale {
    ContentId id;
    std::string name;
    DescriptionId texts{};
    const Room* room = nullptr;
    ContentId biome; ///< Also under a room or a landmark.
};

Locale locale_at(const World& world, const Place& place);

/// Decides which details the viewer is shown. The random ones follow from the viewer's id and the tick.
DescriptionKey description_key(const World& world, const Character& viewer, DescriptionId id, SkyState sky_state);

/// The text for that key, from the cache if it is there. Good until the next call.
const Prose& description_for(const World& world, const Character& viewer, DescriptionId id, SkyState sky_state);

/// "It is dusk.", "Rain is falling." and "winter", in the world's language.
std::string describe_time(const Catalog& catalog, TimeOfDay time);
std::string describe_weather(const Catalog& catalog, Weather weather);
std::string describe_season(const Catalog& catalog, Season season);

} // namespace wildkeep
