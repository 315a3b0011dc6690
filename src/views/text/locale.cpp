#include "wildkeep/views/locale.hpp"

#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/views/room_floor.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep {

namespace {

/// 2 and 2.0 are the same.
bool is_same_prop(const PropValue& left, const PropValue& right) {
    const auto as_number = [](const PropValue& value) {
        const auto* whole = std::get_if<std::int64_t>(&value);
        return whole != nullptr ? PropValue{static_cast<double>(*whole)} : value;
    };
    return left.index() == right.index() ? left == right : as_number(left) == as_number(right);
}

/// Judges details' conditions for one look.
class DetailFilter {
public:
    DetailFilter(const World& world, const Character& viewer, SkyState sky_state)
        : world_(&world), viewer_(&viewer), sky_state_(sky_state) {}

    bool meets(const DetailConditions& conditions) {
        const auto has_prop = [&](const auto& wanted) {
            const auto own = viewer_->traits->props.find(wanted.first);
            return own != viewer_->traits->props.end() && std::ranges::any_of(wanted.second, [&](const PropValue& one) {
                       return is_same_prop(one, own->second);
                   });
        };
        const auto carries = [&](ContentId item) {
            return std::ranges::any_of(viewer_->pack, [&](const Stack& stack) {
                return stack.item == item || std::ranges::count(stack.contents, item, &Stack::item) > 0;
            });
        };
        return conditions.sky.allows(sky_state_) && conditions.viewer_level.contains(viewer_->level) &&
               (conditions.viewer_tags.empty() || conditions.viewer_tags.matches(viewer_->traits->tags)) &&
               std::ranges::all_of(conditions.viewer_props, has_prop) &&
               std::ranges::all_of(conditions.viewer_items, carries) &&
               (!conditions.player_count || conditions.player_count->contains(player_count()));
    }

private:
    /// The viewer and the players in sight, who in a room must be in the same one.
    std::int32_t player_count() {
        if (players_ == 0) {
            const Room* room = room_at(*world_, viewer_->place);
            const std::optional<RoomFloor> floor =
                room != nullptr ? std::optional{RoomFloor{world_->definition(viewer_->place.space), *room}}
                                : std::nullopt;
            const auto is_company = [&](const Body* body) {
                return body->kind == EntityKind::player && (!floor || floor->holds(body->place.cell()));
            };
            players_ = 1 + static_cast<std::int32_t>(std::ranges::count_if(bodies_seen(*world_, *viewer_), is_company));
        }
        return players_;
    }

    const World* world_;
    const Character* viewer_;
    SkyState sky_state_;
    std::int32_t players_ = 0; ///< 0 until a condition asks.
};

std::uint64_t details_met(std::span<const Detail> details, DetailFilter& beholder) {
    std::uint64_t met = 0;
    for (std::size_t i = 0; i < details.size(); ++i) {
        met |= std::uint64_t{beholder.meets(details[i].conditions)} << i;
    }
    return met;
}

/// By weight, and none twice.
std::uint64_t pick_details(const Description& description, std::uint64_t eligible, Random random) {
    const std::span<const Detail> details = description.random_details;
    const auto weight_of = [&](std::size_t index) { return ((eligible >> index) & 1U) * details[index].weight; };
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < details.size(); ++i) {
        total += weight_of(i);
    }
    std::uint64_t picked = 0;
    for (std::int32_t count = 0; count < description.max_random_details && total > 0; ++count) {
        std::size_t index = 0;
        for (std::uint64_t roll = random.below(total); roll >= weight_of(index); ++index) {
            roll -= weight_of(index);
        }
        total -= weight_of(index);
        picked |= std::uint64_t{1} << index;
        eligible &= ~picked;
    }
    return picked;
}

} // namespace

Locale locale_at(const World& world, const Place& place) {
    const WildSpot spot = wild_at(*world.catalog, place.space, place.cell());
    const ContentId biome = spot.biome != nullptr ? spot.biome->id : ContentId{};
    if (const Room* room = room_at(world, place)) {
        return {room->id, room->name, room->texts, room, biome};
    }
    if (spot.biome != nullptr) {
        return {.id = spot.landmark != nullptr ? spot.landmark->id : biome,
                .name = wild_name(spot, place.cell()),
                .texts = wild_description(spot),
                .biome = biome};
    }
    return {.id = place.space, .name = world.definition(place.space).name};
}

DescriptionKey description_key(const World& world, const Character& viewer, DescriptionId id, SkyState sky_state) {
    const Description& description = (*world.catalog->scenery)[id];
    DetailFilter beholder{world, viewer, sky_state};
    const Random random{mix_bits(std::to_underlying(viewer.id)) ^ mix_bits(tick_number(world.now()))};
    return {.description = id,
            .sky_state = sky_state,
            .conditional_details = details_met(description.conditional_details, beholder),
            .random_details = pick_details(description, details_met(description.random_details, beholder), random)};
}

const Prose& description_for(const World& world, const Character& viewer, DescriptionId id, SkyState sky_state) {
    const Scenery& scenery = *world.catalog->scenery;
    return scenery.cache.find_or_render(scenery[id], description_key(world, viewer, id, sky_state));
}

} // namespace wildkeep
