#include "content/values.hpp"

#include "wildkeep/core/prose.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace wildkeep::content {

namespace {

bool is_numeric(const Value& value) {
    return value.is(Node::Kind::integer) || value.is(Node::Kind::number);
}

std::optional<std::int32_t> parse_quantity(std::string_view text) {
    const std::optional<double> number = parse_number(trimmed(text));
    if (!number || *number < 0 || *number > max_quantity || std::floor(*number) != *number) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(*number);
}

} // namespace

std::optional<Dice> read_dice(const Value& value) {
    if (is_numeric(value)) {
        constexpr std::int32_t largest = std::numeric_limits<std::int32_t>::max();
        const std::optional<std::int32_t> constant = value.int32(-largest, largest);
        return constant ? std::optional{Dice{*constant}} : std::nullopt;
    }
    if (!value.is(Node::Kind::string)) {
        if (value) {
            value.must_be("a whole number, or dice such as \"2d6+3\"");
        }
        return std::nullopt;
    }
    std::expected<Dice, std::string> dice = Dice::parse(value.node()->text);
    if (!dice) {
        value.error("{} has bad dice {}: {}", in_quotes(value.key()), in_quotes(value.node()->text), dice.error());
        return std::nullopt;
    }
    return std::move(*dice);
}

std::optional<Dice> read_damage(const Value& value) {
    std::optional<Dice> dice = read_dice(value);
    if (dice && dice->min() < 0 && dice->max() <= 0) {
        value.error("{} is never above 0, so it would do nothing; damage cannot heal", in_quotes(value.key()));
    }
    return dice;
}

std::expected<Range, std::string> parse_range(std::string_view text) {
    const std::size_t dash = text.find('-');
    const std::optional<std::int32_t> min = parse_quantity(text.substr(0, dash));
    const std::optional<std::int32_t> max =
        dash == std::string_view::npos ? min : parse_quantity(text.substr(dash + 1));
    if (!min || !max) {
        return std::unexpected{fmt::format("{} is not a whole number from 0 to {}, or a range of them such as 1-3",
                                           in_quotes(trimmed(text)), max_quantity)};
    }
    if (*min > *max) {
        return std::unexpected{fmt::format("the range {}-{} is reversed; put the smaller number first", *min, *max)};
    }
    return Range{.min = *min, .max = *max};
}

std::optional<Range> read_range(const Value& value) {
    if (!value.is(Node::Kind::string)) {
        const std::optional<std::int32_t> exact = value.int32(0, max_quantity);
        return exact ? std::optional{Range{.min = *exact, .max = *exact}} : std::nullopt;
    }
    const std::expected<Range, std::string> range = parse_range(value.node()->text);
    if (!range) {
        value.error("{}: {}", in_quotes(value.key()), range.error());
        return std::nullopt;
    }
    return *range;
}

std::optional<std::string> read_color(const Value& value) {
    const std::optional<std::string> text = value.text();
    if (text && !is_color(*text)) {
        value.must_be("a colour such as \"#6a9a4b\"");
        return std::nullopt;
    }
    return text.transform(lower_case);
}

std::vector<std::string> read_words(const Value& list) {
    return to_vector<std::string>(list.list(), [](const Value& word) { return word.id().value_or(""); });
}

std::optional<Length> read_speed(const Value& value) {
    const std::optional<double> speed = value.number(0.1, 20);
    return speed ? std::optional{from_metres(*speed / ticks_per_second)} : std::nullopt;
}

std::optional<Ticks> read_minutes(const Value& value) {
    constexpr double max_minutes = 10'000'000;
    const std::optional<double> minutes = value.number(0, max_minutes);
    if (!minutes) {
        return std::nullopt;
    }
    // Zero often means never, so the shortest time must not round down to it.
    return Ticks{std::max<std::int64_t>(std::llround(*minutes * 60 * ticks_per_second), *minutes > 0 ? 1 : 0)};
}

std::optional<Movement> read_movement(const Value& value) {
    const std::optional<std::size_t> choice = value.choice({"none", "land", "water", "both"});
    return choice ? std::optional{static_cast<Movement>(*choice)} : std::nullopt;
}

std::optional<std::int32_t> read_level(const Value& value) {
    return value ? value.int32(-max_level, max_level) : 0;
}

std::optional<Rect> read_rect(Fields& fields) {
    const auto corner = [&](std::string_view key) {
        return fields.require(key).int32(-max_coordinate, max_coordinate);
    };
    const std::optional<std::int32_t> x1 = corner("x1");
    const std::optional<std::int32_t> y1 = corner("y1");
    const std::optional<std::int32_t> x2 = corner("x2");
    const std::optional<std::int32_t> y2 = corner("y2");
    if (!x1 || !y1 || !x2 || !y2) {
        return std::nullopt;
    }
    if (*x1 > *x2 || *y1 > *y2) {
        fields.table().error("reversed corners in {}: ({}, {}) must not lie east or south of ({}, {})",
                             in_quotes(fields.table().key()), *x1, *y1, *x2, *y2);
        return std::nullopt;
    }
    return Rect{.x1 = *x1, .y1 = *y1, .x2 = *x2, .y2 = *y2};
}

void store_prop(const std::string& name, const Value& value, Props& props) {
    if (value.is(Node::Kind::table)) {
        for (const Value& member : value.members()) {
            store_prop(fmt::format("{}.{}", name, member.key()), member, props);
        }
    } else if (value.is(Node::Kind::list)) {
        std::string joined;
        for (const Value& element : value.list()) {
            joined += joined.empty() ? "" : ",";
            joined += element.text().value_or("");
        }
        props.insert_or_assign(name, std::move(joined));
    } else if (std::optional<PropValue> scalar = value.scalar()) {
        props.insert_or_assign(name, std::move(*scalar));
    }
}

void read_props(const Value& table, Props& props) {
    for (const Value& member : table.members()) {
        store_prop(std::string{member.key()}, member, props);
    }
}

void read_tags(const Value& value, std::vector<std::string>& tags, Props& props) {
    std::set<std::string> unwanted;
    if (value.is(Node::Kind::table)) {
        store_prop("tags", value, props);
        for (const Node& member : value.node()->children) {
            tags.push_back(member.key);
            if (member.kind == Node::Kind::boolean && member.integer == 0) {
                unwanted.insert(member.key);
            }
        }
    } else if (value) {
        tags.clear();
        std::erase_if(props, [](const auto& prop) { return prop.first.starts_with("tags."); });
        for (const Value& element : value.list()) {
            tags.push_back(element.id().value_or(""));
        }
    }
    std::vector<std::string> kept;
    for (std::string& tag : tags) {
        if (unwanted.insert(tag).second) {
            kept.push_back(std::move(tag));
        }
    }
    tags = std::move(kept);
}

} // namespace wildkeep::content
