#include "content/descriptions/descriptions.hpp"

#include "content/decoders.hpp"
#include "content/tag_queries.hpp"
#include "content/values.hpp"
#include "wildkeep/catalog/scenery.hpp"

#include <cmath>

namespace wildkeep::content {

namespace {

std::vector<Value> one_or_listed_values(const Value& value) {
    if (value.is(Node::Kind::list)) {
        return value.list();
    }
    return value ? std::vector{value} : std::vector<Value>{};
}

template <std::size_t Size>
std::array<Prose, Size> read_text_variants(const Value& table, const std::array<std::string_view, Size>& names,
                                           Style style = Style::plain) {
    std::array<Prose, Size> variants;
    Fields fields{table};
    for (std::size_t i = 0; i < Size; ++i) {
        variants.at(i) = read_marked_text(fields[names.at(i)], style);
    }
    fields.finish();
    return variants;
}

/// One number, or a table of min and max.
DetailConditions::Bounds read_detail_bounds(const Value& value) {
    DetailConditions::Bounds bounds;
    if (!value.is(Node::Kind::table)) {
        const std::optional<std::int32_t> exact = value.int32(0, max_experience_level);
        return exact ? DetailConditions::Bounds{*exact, *exact} : bounds;
    }
    Fields fields{value};
    bounds.min = fields["min"].int32(0, max_experience_level).value_or(bounds.min);
    bounds.max = fields["max"].int32(0, max_experience_level).value_or(bounds.max);
    fields.finish();
    if (bounds.min > bounds.max) {
        value.error(R"("min" ({}) is above "max" ({}))", bounds.min, bounds.max);
    }
    return bounds;
}

DetailConditions read_detail_conditions(Loading& loading, const Value& table) {
    Fields fields{table};
    DetailConditions conditions{.sky = read_sky_condition(fields),
                                .viewer_level = read_detail_bounds(fields["viewer_level"]),
                                .viewer_tags = read_tag_query(fields["viewer_tags"])};
    if (const Value count = fields["player_count"]) {
        conditions.player_count = read_detail_bounds(count);
    }
    for (const Value& prop : fields["viewer_props"].members()) {
        std::vector<PropValue>& allowed = conditions.viewer_props[std::string{prop.key()}];
        const std::vector<Value> values = one_or_listed_values(prop);
        if (values.empty()) {
            prop.error("the prop {} needs a value, or a list of those that will do", in_quotes(prop.key()));
        }
        for (const Value& one : values) {
            if (std::optional<PropValue> value = one.scalar()) {
                allowed.push_back(std::move(*value));
            }
        }
    }
    for (const Value& item : one_or_listed_values(fields["viewer_items"])) {
        conditions.viewer_items.push_back(loading.items.resolve(item));
    }
    fields.finish();
    return conditions;
}

Detail read_detail(Loading& loading, const Value& value, bool is_random) {
    if (is_random && !value.is(Node::Kind::table)) {
        return {.text = read_marked_text(value, Style::detail)};
    }
    Fields fields{value};
    Detail detail{.text = read_marked_text(fields.require("text"), Style::detail)};
    if (is_random) {
        detail.weight =
            static_cast<std::uint32_t>(std::lround(fields["weight"].number(0, 1'000'000).value_or(1) * 1000));
    }
    detail.conditions =
        read_detail_conditions(loading, is_random ? fields["conditions"] : fields.require("conditions"));
    fields.finish();
    return detail;
}

std::vector<Detail> read_details(Loading& loading, const Value& list, bool is_random) {
    std::vector<Detail> details;
    for (const Value& value : list.list()) {
        if (details.size() == max_details) {
            value.error("{} may have at most {} entries", in_quotes(list.key()), max_details);
            break;
        }
        details.push_back(read_detail(loading, value, is_random));
    }
    return details;
}

/// The text of the mood that is named: the description's own, or else the world's.
Prose read_mood(const Loading& loading, const Value& mood, const Value& own) {
    const std::optional<std::string> name = mood.text();
    std::vector<std::string_view> known;
    std::optional<Prose> found;
    for (const Value& member : own.members()) {
        Prose text = read_marked_text(member);
        known.push_back(member.key());
        if (name == member.key()) {
            found = std::move(text);
        }
    }
    const std::vector<const ParsedFile*> worlds = loading.files_of(FileKind::world);
    if (found || !name || worlds.empty()) {
        return found.value_or(Prose{});
    }
    const Value shared = worlds.front()->value().peek("moods");
    if (shared.is(Node::Kind::table)) {
        for (const Node& member : shared.node()->children) {
            if (member.key == *name) {
                Diagnostics reported_elsewhere;
                return read_marked_text(Value{member, Report{"", reported_elsewhere}});
            }
            known.push_back(member.key);
        }
    }
    mood.error(R"(the mood {} has no text in "mood_descriptions" or in the world file's [moods]{})", in_quotes(*name),
               did_you_mean(*name, known));
    return {};
}

std::map<Direction, PassageId> read_exit_descriptions(Loading& loading, const Value& table) {
    std::map<Direction, PassageId> exits;
    Fields fields{table};
    for (int i = 0; i <= std::to_underlying(Direction::down); ++i) {
        const auto direction = static_cast<Direction>(i);
        if (const Value value = fields[name_of(direction)]) {
            exits[direction] = read_passage(loading, value);
        }
    }
    fields.finish();
    return exits;
}

Description read_description_table(Loading& loading, const Value& table) {
    const auto replaces = [](const Value& mode) { return mode.choice({"append", "replace"}) == 1; };
    Fields fields{table};
    Description description{.base = read_marked_text(fields["base"]),
                            .time_variants = read_text_variants(fields["time_variants"], enum_names<TimeOfDay>),
                            .time_replaces = replaces(fields["time_mode"]),
                            .season_variants = read_text_variants(fields["season_variants"], enum_names<Season>),
                            .season_replaces = replaces(fields["season_mode"]),
                            .weather_effects =
                                read_text_variants(fields["weather_effects"], enum_names<Weather>, Style::weather),
                            .conditional_details = read_details(loading, fields["conditional_details"], false),
                            .random_details = read_details(loading, fields["random_details"], true),
                            .exits = read_exit_descriptions(loading, fields["exit_descriptions"])};
    description.max_random_details =
        fields["max_random_details"].int32(0, std::int32_t{max_details}).value_or(description.max_random_details);
    const Value mood = fields["mood"];
    description.mood = read_mood(loading, mood, fields["mood_descriptions"]);
    for (const Value& member : fields["features"].members()) {
        description.features.push_back({std::string{member.key()}, read_marked_text(member)});
    }
    fields.finish();
    return description;
}

} // namespace

DescriptionId read_description(Loading& loading, const Value& value) {
    if (!value) {
        return DescriptionId::none;
    }
    Description description = value.is(Node::Kind::table) ? read_description_table(loading, value)
                                                          : Description{.base = read_marked_text(value)};
    std::vector<Description>& all = loading.catalog.scenery->descriptions;
    all.push_back(std::move(description));
    return static_cast<DescriptionId>(all.size() - 1);
}

PassageId read_passage(Loading& loading, const Value& value) {
    if (!value) {
        return PassageId::none;
    }
    std::vector<Passage>& all = loading.catalog.scenery->passages;
    Passage& passage = all.emplace_back();
    if (value.is(Node::Kind::table)) {
        Fields fields{value};
        passage.base = read_marked_text(fields["base"]);
        passage.by_state = {read_marked_text(fields["open_desc"]), read_marked_text(fields["closed_desc"]),
                            read_marked_text(fields["locked_desc"])};
        passage.time_variants = read_text_variants(fields["time_variants"], enum_names<TimeOfDay>);
        fields.finish();
    } else {
        passage.base = read_marked_text(value);
    }
    return static_cast<PassageId>(all.size() - 1);
}

std::string base_text(const Loading& loading, DescriptionId id) {
    return (*loading.catalog.scenery)[id].base.text();
}

void check_moods(const Value& table) {
    for (const Value& member : table.members()) {
        read_marked_text(member);
    }
}

} // namespace wildkeep::content
