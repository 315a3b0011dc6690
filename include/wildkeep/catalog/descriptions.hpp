// Texts that follow the time, the season, the weather and the viewer. docs/descriptions.md gives the file format.
#pragma once

#include "wildkeep/catalog/calendar.hpp"
#include "wildkeep/catalog/description_ids.hpp"
#include "wildkeep/catalog/loot.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/prose.hpp"
#include "wildkeep/core/tags.hpp"
#include "wildkeep/grid/ground.hpp"

#include <map>
#include <string>
#include <vector>

namespace wildkeep {

/// Of each kind in one description, so that which are shown fits in a word.
inline constexpr std::size_t max_details = 64;

struct DetailConditions {
    struct Bounds {
        std::int32_t min = 0;
        std::int32_t max = INT32_MAX;

        [[nodiscard]] bool contains(std::int32_t value) const { return value >= min && value <= max; }
    };

    SkyCondition sky;
    Bounds viewer_level;
    std::optional<Bounds> player_count;
    TagQuery viewer_tags;
    std::map<std::string, std::vector<PropValue>> viewer_props; ///< Each must have one of its values.
    std::vector<ContentId> viewer_items;                        ///< All must be carried.
};

struct Detail {
    Prose text;
    std::uint32_t weight = 1000; ///< In thousandths.
    DetailConditions conditions;
};

struct Passage {
    Prose base;
    std::array<Prose, 3> by_state; ///< By DoorState, in place of the base.
    std::array<Prose, enum_names<TimeOfDay>.size()> time_variants;
};

/// Part of the scenery that has a text of its own, for `look`.
struct Feature {
    std::string name;
    Prose text;
};

struct Description {
    Prose base;
    std::array<Prose, enum_names<TimeOfDay>.size()> time_variants;
    bool time_replaces = false;
    std::array<Prose, enum_names<Season>.size()> season_variants;
    bool season_replaces = false;
    std::array<Prose, enum_names<Weather>.size()> weather_effects;
    Prose mood;
    std::vector<Detail> conditional_details;
    std::vector<Detail> random_details;
    std::int32_t max_random_details = 2;
    std::map<Direction, PassageId> exits;
    std::vector<Feature> features;
};

/// Everything that a description's text depends on. It says nothing of who looks, only of what they are shown.
struct DescriptionKey {
    DescriptionId description{};
    SkyState sky_state;
    std::uint64_t conditional_details = 0; ///< A bit for each that is shown.
    std::uint64_t random_details = 0;

    friend bool operator==(const DescriptionKey&, const DescriptionKey&) = default;
};

Prose render(const Description& description, const DescriptionKey& key);
Prose render(const Passage& passage, DoorState state, TimeOfDay time);

/// The texts most recently rendered. It is for one thread, like a grid's chunks.
class DescriptionCache {
public:
    static constexpr std::size_t capacity = 4096;

    /// Good until the next call.
    const Prose& find_or_render(const Description& description, const DescriptionKey& key);

    [[nodiscard]] std::uint64_t hits() const { return hits_; }
    [[nodiscard]] std::uint64_t misses() const { return misses_; }

private:
    struct Slot {
        DescriptionKey key;
        Prose text;
        std::uint64_t used_at = 0;
    };

    std::vector<Slot> slots_; ///< Empty until something is described.
    std::uint64_t hits_ = 0;
    std::uint64_t misses_ = 0;
};

} // namespace wildkeep
