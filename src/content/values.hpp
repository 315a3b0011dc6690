// The game's own kinds of value, which several formats share. They report and give nothing as Value's getters do.
#pragma once

#include "content/documents.hpp"
#include "wildkeep/catalog/loot.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/grid/terrain.hpp"

namespace wildkeep::content {

/// For the `level` of a character or a mobile.
inline constexpr std::int32_t max_experience_level = 1'000'000;

/// A cell's level is from minus this to this.
inline constexpr std::int32_t max_level = 16;

std::optional<Dice> read_dice(const Value& value);

/// Dice too, but not those that can only be negative.
std::optional<Dice> read_damage(const Value& value);

/// "#rrggbb", in lower case.
std::optional<std::string> read_color(const Value& value);
/// A list of tags or ids.
std::vector<std::string> read_words(const Value& list);

/// "3" or "1-3". Fails with a sentence.
std::expected<Range, std::string> parse_range(std::string_view text);
std::optional<Range> read_range(const Value& value);

/// Metres a second, as the step of one tick.
std::optional<Length> read_speed(const Value& value);

std::optional<Ticks> read_minutes(const Value& value);

std::optional<Movement> read_movement(const Value& value);

/// A cell's level; 0 when absent.
std::optional<std::int32_t> read_level(const Value& value);

/// The keys x1, y1, x2 and y2.
std::optional<Rect> read_rect(Fields& fields);

/// Stores any value under `name`: a table's members under dotted names, and a list as text joined by commas.
void store_prop(const std::string& name, const Value& value, Props& props);

/// Stores each member of a table under its own key.
void read_props(const Value& table, Props& props);

/// A list replaces `tags`. A table adds its keys, but takes away those set to false, and keeps its values as props.
void read_tags(const Value& value, std::vector<std::string>& tags, Props& props);

} // namespace wildkeep::content
