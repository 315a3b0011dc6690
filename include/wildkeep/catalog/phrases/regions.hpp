// What the server tells staff about a spawn region that does not spawn.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto region_phrases = std::to_array<Phrase>({
    {"region_off_because", "off: {0}"},
    {"region_retrying_because", "no spot found, retrying: {0}"},
    {"region_waits", "waits for {0}"},
    {"region_waits_to_save", "waits until the server can save"},
    {"region_either", "{0} or {1}"},
    {"region_both", "{0}, and {1}"},
    {"region_an_item", "an item"},
    {"region_off_map", "it lies outside the map"},
    {"region_excluded", "its excludes cover it"},
    {"region_too_high", "its ground is above its z"},
    {"region_no_headroom", "its ground has no headroom"},
    {"region_needs_land", "{0} needs land, not {1}"},
    {"region_needs_water", "{0} needs water, not {1}"},
    {"region_needs_either", "{0} needs land or water, not {1}"},
    {"region_avoided", "{0} avoids {1}"},
    {"region_unspawnable", "{0} is not spawnable"},
    {"region_blocked", "its ground is blocked, or is a door or an exit"},
    {"region_roofed", "it is roofed, and has only_outside"},
});

} // namespace wildkeep
