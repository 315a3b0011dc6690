#include "wildkeep/views/surroundings.hpp"

#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/scenery.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/room_floor.hpp"
#include "wildkeep/views/ways.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/quests.hpp"
#include "wildkeep/world/sky.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep {

namespace {

constexpr std::size_t most_things_listed = 12;
constexpr std::int32_t small_map_columns = 25;
constexpr std::int32_t small_map_rows = 7;

/// A phrase with styled text in its one slot.
Prose phrase_around(const Catalog& catalog, PhraseKey<1> key, const Prose& inner) {
    constexpr std::string_view slot = "\x1f";
    const std::string text = phrase(catalog, key, slot);
    const std::size_t at = std::min(text.find(slot), text.size());
    Prose whole;
    whole.add(text.substr(0, at)).add(inner).add(text.substr(std::min(at + 1, text.size())));
    return whole;
}

void append_prose(Prose& whole, std::string_view separator, const Prose& part) {
    if (!part.spans.empty()) {
        whole.add(whole.spans.empty() ? "" : separator).add(part);
    }
}

std::string label_of_body(const World& world, const Body& body) {
    const auto* drop = Entities::as<GroundDrop>(body);
    return plain_text(drop != nullptr ? describe_stack(*world.catalog, drop->stack)
                                      : std::string{display_name(world, body)});
}

/// Its style, and what a click on it does.
std::pair<Style, std::string_view> manner_of_body(const World& world, const Body& body) {
    const Catalog& catalog = *world.catalog;
    if (const auto* drop = Entities::as<GroundDrop>(body)) {
        const bool movable = catalog.items.find(drop->stack.item)->movable;
        return {Style::item, container_rules(catalog, drop->stack) != nullptr ? "open" : movable ? "get" : "look"};
    }
    if (body.kind == EntityKind::node) {
        return {Style::item, "harvest"};
    }
    return {body.kind == EntityKind::player ? Style::player : Style::npc, talks(world, body) ? "talk" : "look"};
}

/// Only what the content says.
Prose texts_of_way(const World& world, const Character& viewer, const Way& way, DescriptionId here, TimeOfDay time) {
    const Scenery& scenery = *world.catalog->scenery;
    const DoorState state = way.door != nullptr ? state_of(world, viewer.place.space, *way.door) : DoorState::open;
    Prose texts;
    const std::map<Direction, PassageId>& exits = scenery[here].exits;
    if (const auto own = exits.find(way.direction); way.kind == Way::Kind::direction && own != exits.end()) {
        texts = render(scenery[own->second], state, time);
    }
    if (way.door != nullptr) {
        append_prose(texts, " ", render(scenery[way.door->texts], state, time));
    }
    append_prose(texts, " ", render(scenery[way.texts], DoorState::open, time));
    return texts;
}

std::string state_of_door_in_words(const World& world, ContentId space, const Door& door) {
    constexpr std::array<PhraseKey<1>, 3> states{"door_open", "door_closed", "door_locked"};
    return phrase(*world.catalog, states.at(std::to_underlying(state_of(world, space, door))), door.name);
}

/// The description, and of the time and the weather what it does not tell itself.
Prose describe_scene(const World& world, const Character& viewer, DescriptionId id, const Sky& sky) {
    const Catalog& catalog = *world.catalog;
    const Description& description = (*catalog.scenery)[id];
    Prose scene = description_for(world, viewer, id, sky.sky_state());
    if (!sky.roofed && description.time_variants.at(std::to_underlying(sky.date.time)).spans.empty()) {
        append_prose(scene, " ", Prose{}.add(describe_time(catalog, sky.date.time), Style::weather));
    }
    if (!sky.roofed && description.weather_effects.at(std::to_underlying(sky.weather)).spans.empty()) {
        append_prose(scene, " ", Prose{}.add(describe_weather(catalog, sky.weather), Style::weather));
    }
    return scene;
}

Prose list_ways(const World& world, const Character& viewer, std::span<const Way> ways) {
    const Catalog& catalog = *world.catalog;
    Prose list;
    for (const Way& way : ways) {
        const bool is_outside = way.kind == Way::Kind::outside;
        Prose entry;
        entry.add(is_outside ? phrase(catalog, {scenery_phrases, "the_outside"}) : plain_text(way.name), Style::exit,
                  way.command());
        if (way.kind != Way::Kind::direction) {
            const std::string command = way.command();
            entry.add(fmt::format(" ({})", command.substr(0, command.find(' '))), Style::dim);
        } else if (way.door != nullptr) {
            entry.add(fmt::format(" ({}, {})", way.door->name, name_of(state_of(world, viewer.place.space, *way.door))),
                      Style::dim);
        }
        append_prose(list, ", ", entry);
    }
    return ways.empty() ? Prose{}.add(phrase(catalog, "no_ways")) : phrase_around(catalog, "ways", list);
}

std::vector<Way> listed_ways(const World& world, const Place& place) {
    std::vector<Way> ways = ways_from(world, place);
    std::erase_if(ways, [](const Way& way) { return !way.listed; });
    return ways;
}

Prose describe_passages(const World& world, const Character& viewer, std::span<const Way> ways, DescriptionId here,
                        TimeOfDay time) {
    Prose passages;
    std::vector<Prose> told;
    for (const Way& way : ways) {
        // Several directions may lead through one door.
        if (Prose texts = texts_of_way(world, viewer, way, here, time); std::ranges::count(told, texts) == 0) {
            append_prose(passages, " ", texts);
            told.push_back(std::move(texts));
        }
    }
    return passages;
}

/// What one steers by out of doors and between rooms: the nearest rooms and landmarks.
Prose list_neighbourhood(const World& world, const Place& here, const Locale& locale) {
    constexpr Length room_range = 30 * metre;
    constexpr Length landmark_range = 100 * metre;
    constexpr std::size_t most_listed = 3;
    const SpaceDefinition& space = world.definition(here.space);
    if (locale.room != nullptr || space.outside) {
        return {};
    }
    const CellPos cell = here.cell();
    std::vector<std::pair<std::string_view, Vec>> places;
    for (const Room& room : space.rooms) {
        const Vec edge =
            centre_of({std::clamp(cell.x, room.area.x1, room.area.x2), std::clamp(cell.y, room.area.y1, room.area.y2)});
        if (room.level == here.level && !room.name.empty() && within(here.position, edge, room_range)) {
            places.emplace_back(room.name, edge);
        }
    }
    for (const Landmark& landmark : world.catalog->wilds->landmarks) {
        const Vec middle = centre_of(landmark.centre);
        if (landmark.map == here.space && landmark.id != locale.id && here.level == 0 &&
            within(here.position, middle, landmark_range + landmark.radius * metre)) {
            places.emplace_back(landmark.name, middle);
        }
    }
    std::ranges::sort(places, {}, [&](const auto& one) {
        return std::tuple{distance_squared(here.position, one.second), one.first, one.second.x, one.second.y};
    });
    Prose list;
    for (const auto& [name, position] : std::span{places}.first(std::min(places.size(), most_listed))) {
        list.add(list.spans.empty() ? "" : ", ").add(plain_text(name), Style::exit, fmt::format("walk {}", name));
        list.add(fmt::format(" ({})", describe_bearing(*world.catalog, here.position, position)), Style::dim);
    }
    return places.empty() ? Prose{} : phrase_around(*world.catalog, {scenery_phrases, "not_far_off"}, list);
}

Prose list_objects(const World& world, const Place& here) {
    constexpr Length close_by = 5 * metre;
    Prose list;
    for (const WorldObject* object : objects_near(world, here, sight_range) | std::views::take(most_things_listed)) {
        list.add(list.spans.empty() ? "" : ", ")
            .add(plain_text(object->name), Style::item, fmt::format("interact {}", object->id));
        if (!within(here.position, object->position, close_by)) {
            list.add(fmt::format(" ({})", describe_bearing(*world.catalog, here.position, object->position)),
                     Style::dim);
        }
    }
    return list.spans.empty() ? list : phrase_around(*world.catalog, {rules_phrases, "objects_here"}, list);
}

/// Judges what one viewer sees.
class Sight {
public:
    Sight(const World& world, const Character& viewer)
        : world_(&world), viewer_(&viewer), ground_(world.ground(viewer.place.space)) {}

    bool takes_in(const Body& body) {
        const Place& here = viewer_->place;
        return &body != viewer_ && body.place.space == here.space && body.place.level == here.level &&
               within(here.position, body.place.position, sight_range) && may_see(*world_, *viewer_, body) &&
               (line_of_sight(ground_, here.level, here.position, body.place.position) || is_in_chamber(body));
    }

private:
    /// A text player cannot peer round a pillar, and would never find the last enemy of a room.
    bool is_in_chamber(const Body& body) {
        constexpr std::int32_t widest_chamber = 20;
        if (!std::exchange(has_sought_chamber_, true)) {
            const Room* room = room_at(*world_, viewer_->place);
            if (room != nullptr && std::max(room->area.width(), room->area.height()) <= widest_chamber) {
                chamber_.emplace(world_->definition(viewer_->place.space), *room);
            }
        }
        return chamber_ && chamber_->holds(body.place.cell());
    }

    const World* world_;
    const Character* viewer_;
    Ground ground_;
    bool has_sought_chamber_ = false;
    std::optional<RoomFloor> chamber_;
};

std::string coordinates_of(const Place& place) {
    const auto rounded = [](Length length) { return std::round(to_metres(length) * 100) / 100; };
    return fmt::format(" ({}, {} in {}{})", rounded(place.position.x), rounded(place.position.y), place.space,
                       place.level == 0 ? "" : fmt::format(", level {}", place.level));
}

} // namespace

Prose describe_surroundings(const World& world, const Character& viewer, LookOptions options) {
    const Locale locale = locale_at(world, viewer.place);
    const Sky sky = sky_at(world, viewer.place);
    const std::vector<Way> ways = listed_ways(world, viewer.place);

    Prose whole;
    whole.add(plain_text(locale.name), Style::title).add(coordinates_of(viewer.place), Style::dim);
    if (options.scene) {
        append_prose(whole, "\n", describe_scene(world, viewer, locale.texts, sky));
        append_prose(whole, "\n", describe_passages(world, viewer, ways, locale.texts, sky.date.time));
    }
    if (options.map) {
        append_prose(whole, "\n", draw_surroundings(world, viewer, small_map_columns, small_map_rows));
    }
    append_prose(whole, "\n", describe_bodies(world, viewer, bodies_seen(world, viewer), options.ids));
    append_prose(whole, "\n", list_objects(world, viewer.place));
    append_prose(whole, "\n", list_neighbourhood(world, viewer.place, locale));
    append_prose(whole, "\n", list_ways(world, viewer, ways));
    return plain_prose(std::move(whole));
}

bool sees(const World& world, const Character& viewer, const Body& body) {
    return Sight{world, viewer}.takes_in(body);
}

std::vector<const Body*> bodies_seen(const World& world, const Character& viewer) {
    std::vector<const Body*> bodies = world.entities.near(viewer.place, sight_range);
    Sight sight{world, viewer};
    std::erase_if(bodies, [&](const Body* body) { return !sight.takes_in(*body); });
    return bodies;
}

Prose describe_bodies(const World& world, const Character& viewer, std::span<const Body* const> bodies, bool ids) {
    constexpr Length close_by = 5 * metre;
    struct Group {
        const Body* nearest = nullptr;
        std::string label;
        std::int32_t count = 1;
    };
    const Catalog& catalog = *world.catalog;
    std::vector<Group> groups;
    std::size_t unlisted = 0;
    for (const Body* body : bodies) {
        std::string label = label_of_body(world, *body);
        if (const auto like = std::ranges::find(groups, label, &Group::label); like != groups.end() && !ids) {
            ++like->count;
        } else if (groups.size() < most_things_listed) {
            groups.push_back({body, std::move(label)});
        } else {
            ++unlisted;
        }
    }
    Prose list;
    for (const auto& [body, label, count] : groups) {
        const auto [style, verb] = manner_of_body(world, *body);
        list.add(list.spans.empty() ? "" : ", ")
            .add(label, style, fmt::format("{} #{}", verb, std::to_underlying(body->id)));
        if (const std::optional<QuestMark> mark = mark_for(world, viewer, *body); mark > QuestMark::waiting) {
            list.add(mark == QuestMark::offer ? " [!]" : " [?]", Style::warning);
        }
        if (ids) {
            list.add(fmt::format(" [{}]", std::to_underlying(body->id)), Style::dim);
        }
        std::vector<std::string> notes;
        if (count > 1) {
            notes.push_back(fmt::format("x{}", count));
        }
        if (!within(viewer.place.position, body->place.position, close_by)) {
            notes.push_back(describe_bearing(catalog, viewer.place.position, body->place.position));
        }
        if (!notes.empty()) {
            list.add(fmt::format(" ({})", fmt::join(notes, ", ")), Style::dim);
        }
    }
    if (unlisted > 0) {
        list.add(", ").add(phrase(catalog, {scenery_phrases, "seen_more"}, unlisted));
    }
    return groups.empty() ? Prose{} : phrase_around(catalog, "you_see", list);
}

Prose describe_way(const World& world, const Character& viewer, const Way& way) {
    const Catalog& catalog = *world.catalog;
    const Locale here = locale_at(world, viewer.place);
    Prose texts = texts_of_way(world, viewer, way, here.texts, date_of(world).time);
    if (texts.spans.empty() && way.door != nullptr) {
        texts.add(state_of_door_in_words(world, viewer.place.space, *way.door));
    }
    if (way.door != nullptr && state_of(world, viewer.place.space, *way.door) != DoorState::open) {
        return texts;
    }
    const Locale there = locale_at(world, way.leads_to);
    const bool is_nameless = there.room == nullptr && !there.biome; // It goes by the name of the whole space.
    if ((there.id != here.id && !is_nameless) || way.leads_to.space != viewer.place.space) {
        append_prose(texts, " ",
                     phrase_around(catalog, {scenery_phrases, "way_leads"}, Prose{}.add(there.name, Style::title)));
    } else if (texts.spans.empty()) {
        texts.add(way.leads_to.level != viewer.place.level ? phrase(catalog, {scenery_phrases, "way_stairs"})
                                                           : phrase(catalog, {scenery_phrases, "way_goes_on"}));
    }
    return texts;
}

Prose describe_door(const World& world, const Character& viewer, const Door& door) {
    const DoorState state = state_of(world, viewer.place.space, door);
    Prose texts = render((*world.catalog->scenery)[door.texts], state, date_of(world).time);
    if (texts.spans.empty()) {
        texts.add(state_of_door_in_words(world, viewer.place.space, door));
    }
    return texts;
}

std::string describe_bearing(const Catalog& catalog, Vec from, Vec to) {
    const double east = to_metres(to.x) - to_metres(from.x);
    const double south = to_metres(to.y) - to_metres(from.y);
    // Halved, since the two ends of a wilderness are further apart than a Length goes.
    const Direction direction = bearing_of({to.x / 2 - from.x / 2, to.y / 2 - from.y / 2});
    return phrase(catalog, {scenery_phrases, "bearing"}, std::llround(std::hypot(east, south)), name_of(direction));
}

RoomFacts room_facts(const World& world, const Character& viewer) {
    const SpaceDefinition& space = world.definition(viewer.place.space);
    const Locale locale = locale_at(world, viewer.place);
    const Cell underfoot = space.grid->at(viewer.place.cell());
    const ContentId terrain = locale.biome || !underfoot.exists() ? locale.biome : space.grid->terrain_of(underfoot).id;
    RoomFacts facts{room_number(world, viewer.place), std::string{locale.id.text()}, locale.name, space.name,
                    std::string{terrain.text()}};
    for (const Way& way : listed_ways(world, viewer.place)) {
        const bool is_direction = way.kind == Way::Kind::direction;
        facts.exits.push_back({way.command(),
                               is_direction ? std::string{abbreviation_of(way.direction)} : way.command(),
                               room_number(world, way.leads_to)});
    }
    return facts;
}

std::uint32_t room_number(const World& world, const Place& place) {
    const ContentId dungeon = world.definition(place.space).copy_of;
    std::uint64_t hash = stable_hash((dungeon ? dungeon : place.space).text());
    if (const Room* room = room_at(world, place)) {
        // Two segments of a map may each have a room with the same id.
        hash = mix_bits(hash ^ stable_hash(room->id.text()));
        hash = mix_bits(hash + static_cast<std::uint32_t>(room->area.x1)) + static_cast<std::uint32_t>(room->area.y1);
    } else {
        const CellPos cell = place.cell();
        for (const std::int32_t part : {floor_div(cell.x, stride_cells), floor_div(cell.y, stride_cells), cell.level}) {
            hash = mix_bits(hash + static_cast<std::uint32_t>(part));
        }
    }
    // Clients keep it in a signed 32-bit integer.
    return static_cast<std::uint32_t>(mix_bits(hash) % INT32_MAX) + 1;
}

} // namespace wildkeep
