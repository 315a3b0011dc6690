#include "content/loot/loot_settings.hpp"

#include "content/tag_queries.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/gear.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

/// Each child of a template has a copy of them.
constexpr std::size_t max_source_tags = 64;

/// Reports a lower bound above its upper one, at whichever of the two the file gives.
void check_bounds_order(bool in_order, const Value& low, const Value& high) {
    if (!in_order) {
        (low ? low : high).error("{} must not be above {}", in_quotes(low.key()), in_quotes(high.key()));
    }
}

} // namespace

std::optional<Scale> read_multiplier(const Value& value, double max) {
    const std::optional<double> number = value.number(0, max);
    if (!number) {
        return std::nullopt;
    }
    const auto scale = static_cast<Scale>(std::lround(*number * unit_scale));
    if (scale == 0 && *number > 0) {
        value.error("{} is below the limit of 0.001; write 0 for nothing at all", in_quotes(value.key()));
    }
    return scale;
}

ContentId parent_template(const Fields& fields) {
    const Node* base = fields.table().peek("base_id").node();
    if (base == nullptr) {
        return {};
    }
    Diagnostics repeated;
    const Report quiet{"", repeated};
    return ContentId::find(Value{*base, quiet}.id().value_or(""));
}

LootCondition read_loot_condition(Fields& fields) {
    LootCondition condition;
    const Value low = fields["min_level"];
    const Value high = fields["max_level"];
    condition.min_level = low.int32(0, max_experience_level).value_or(condition.min_level);
    condition.max_level = high.int32(0, max_experience_level).value_or(condition.max_level);
    check_bounds_order(condition.min_level <= condition.max_level, low, high);
    condition.source_tags = read_tag_query(fields["source_tags"]);
    return condition;
}

void read_loot_settings(Loading& loading, Fields& fields, Loot& loot) {
    if (const std::optional<std::int32_t> level = fields["level_override"].int32(0, max_experience_level)) {
        loot.level_override = *level > 0 ? level : std::nullopt;
    }
    if (const Value tags = fields["source_context_tags"]) {
        loot.source_tags = read_tag_list(tags);
        if (loot.source_tags.size() > max_source_tags) {
            tags.error("there are more than the limit of {} tags here", max_source_tags);
            loot.source_tags.clear();
        }
    }
    constexpr std::int32_t most_rolls = max_loot_multiplier / unit_scale;
    loot.quantity_multiplier =
        read_multiplier(fields["quantity_multiplier"], most_rolls).value_or(loot.quantity_multiplier);
    const Value item = fields["guaranteed_item"];
    if (item) {
        loot.guaranteed_item = loading.items.resolve(item);
        loot.guaranteed_drop = true;
    }
    const Value sure = fields["guaranteed_drop"];
    if (const std::optional<bool> flag = sure.flag()) {
        loot.guaranteed_drop = *flag;
        if (*flag && !item && !loot.guaranteed_item) {
            sure.error(R"("guaranteed_drop" needs a "guaranteed_item")");
        }
    }
}

void read_drop_placement(Loading& loading, Fields& fields) {
    DropPlacement& placement = loading.catalog.gear->placement;
    const auto angle = [&](std::string_view key, std::int32_t& target) {
        const Value value = fields[key];
        if (const std::optional<double> degrees = value.number(-180, 180)) {
            target = static_cast<std::int32_t>(std::lround(*degrees * yaw_per_turn / 360));
        }
        return value;
    };
    const auto length = [&](std::string_view key, double max, Length& target) {
        const Value value = fields[key];
        if (const std::optional<double> metres = value.number(0, max)) {
            target = from_metres(*metres);
        }
        return value;
    };
    const Value left = angle("drop_spawn_angle_min", placement.angle_min);
    const Value right = angle("drop_spawn_angle_max", placement.angle_max);
    check_bounds_order(placement.angle_min <= placement.angle_max, left, right);
    // No further than a player can reach, so that what is dropped can be picked up again on the spot.
    const Value near = length("drop_spawn_distance_min", 2, placement.distance_min);
    const Value far = length("drop_spawn_distance_max", 2, placement.distance_max);
    check_bounds_order(placement.distance_min <= placement.distance_max, near, far);
    length("relative_spawn_elevation", 10, placement.elevation);
    length("loot_spawn_radius", 8, placement.radius);
    length("item_spacing", 4, placement.spacing);
}

} // namespace wildkeep::content
