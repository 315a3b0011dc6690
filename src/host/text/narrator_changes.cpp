#include "host/text/narrator.hpp"
#include "wildkeep/catalog/phrases/telnet.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/sky.hpp"

#include <cstdlib>

namespace wildkeep::host {

namespace {

constexpr std::int64_t ticks_between_glances = ticks_per_second / 2;
constexpr Length company_range = 16 * metre;

/// Whoever is first seen nearer than this has come from no direction, as by logging in or by the stairs.
constexpr Length arrival_distance = 4 * metre;

/// With more than this many around, nobody's coming or going is told, or worked out.
constexpr std::size_t largest_company = 30;

/// How long one who is near may be out of sight, as behind a tree, before it has left.
constexpr Ticks player_out_of_sight = std::chrono::seconds{1};
constexpr Ticks npc_out_of_sight = std::chrono::seconds{10};

constexpr Ticks between_admissions = std::chrono::seconds{10};

/// A path may weave along the border of two biomes, or of two kinds of weather.
constexpr Ticks between_remarks = std::chrono::seconds{8};

std::string bearing_in_words(const Catalog& catalog, Vec offset) {
    // In rows from the northwest. The middle is never used.
    constexpr std::array<PhraseKey<0>, 9> bearings{{{telnet_phrases, "tale_northwest"},
                                                    {telnet_phrases, "tale_north"},
                                                    {telnet_phrases, "tale_northeast"},
                                                    {telnet_phrases, "tale_west"},
                                                    {telnet_phrases, "tale_north"},
                                                    {telnet_phrases, "tale_east"},
                                                    {telnet_phrases, "tale_southwest"},
                                                    {telnet_phrases, "tale_south"},
                                                    {telnet_phrases, "tale_southeast"}}};
    const auto third = [](Length along, Length across) -> std::size_t {
        if (5 * std::abs(along) <= 2 * std::abs(across)) {
            return 1;
        }
        return along < 0 ? 0 : 2;
    };
    return phrase(catalog, bearings.at(3 * third(offset.y, offset.x) + third(offset.x, offset.y)));
}

bool is_around(const Character& self, const Body& body, Length range) {
    return body.place.space == self.place.space && body.place.level == self.place.level &&
           within(self.place.position, body.place.position, range);
}

/// The other actors near by, up to one more than `most`.
std::vector<const Body*> actors_around(const World& world, const Character& self, std::size_t most) {
    std::vector<const Body*> actors;
    for_sectors_around(self.place, company_range, [&](const SectorKey& sector) {
        for (const Body* body : world.entities.in_sector(sector)) {
            if (actors.size() > most) {
                return;
            }
            if (body != &self && Entities::as<Actor>(*body) != nullptr && is_around(self, *body, company_range)) {
                actors.push_back(body);
            }
        }
    });
    std::ranges::sort(actors, {}, &Body::id);
    return actors;
}

/// The lines of one glance, where a pack of wolves is one line and not six.
class ArrivalLines {
public:
    void add(std::string text, Style style) {
        const auto same = std::ranges::find(lines_, text, &Line::text);
        if (same != lines_.end()) {
            ++same->count;
        } else {
            lines_.push_back({std::move(text), style});
        }
    }

    void tell(TextViewer& viewer, Tick now) const {
        for (const Line& line : lines_) {
            if (viewer.can_hear(viewer.awareness->others, now)) {
                viewer.awareness->others.spend(now);
                viewer.tell(line.count > 1 ? fmt::format("{} (x{})", line.text, line.count) : line.text, line.style);
            }
        }
    }

private:
    struct Line {
        std::string text;
        Style style{};
        int count = 1;
    };

    std::vector<Line> lines_;
};

void note_arrival(const World& world, const TextViewer& viewer, const Body& body, ArrivalLines& arrivals) {
    const Catalog& catalog = *world.catalog;
    const std::string name = opening_name(world, body);
    arrivals.add(is_around(*viewer.self, body, arrival_distance)
                     ? phrase(catalog, {telnet_phrases, "tale_arrives"}, name)
                     : phrase(catalog, {telnet_phrases, "tale_arrives_from"}, name,
                              bearing_in_words(catalog, body.place.position - viewer.self->place.position)),
                 body.kind == EntityKind::player ? Style::player : Style::npc);
}

void note_departures(const World& world, const TextViewer& viewer, ArrivalLines& arrivals) {
    const Catalog& catalog = *world.catalog;
    const Character& self = *viewer.self;
    std::erase_if(viewer.awareness->company, [&](const auto& entry) {
        const auto& [id, known] = entry;
        const Body* body = world.entities.find(id);
        if (body != nullptr && is_around(self, *body, company_range) &&
            world.now() < known.seen_at + (body->kind == EntityKind::player ? player_out_of_sight : npc_out_of_sight)) {
            return false;
        }
        arrivals.add(body != nullptr && is_around(self, *body, 2 * company_range)
                         ? phrase(catalog, {telnet_phrases, "tale_leaves_to"}, known.name,
                                  bearing_in_words(catalog, body->place.position - self.place.position))
                         : phrase(catalog, {telnet_phrases, "tale_leaves"}, known.name),
                     Style::dim);
        return true;
    });
}

/// What a player passes on its own way has neither arrived nor left, so that is noted with `silently`.
void narrate_company(const World& world, TextViewer& viewer, bool silently) {
    Awareness& awareness = *viewer.awareness;
    const std::size_t most = awareness.in_crowd ? largest_company * 2 / 3 : largest_company;
    const std::vector<const Body*> actors = actors_around(world, *viewer.self, most);
    const bool was_in_crowd = std::exchange(awareness.in_crowd, actors.size() > most);
    silently = silently || was_in_crowd;
    if (silently || awareness.in_crowd) {
        awareness.company.clear();
    }
    if (awareness.in_crowd) {
        if (!silently) {
            viewer.tell(phrase(*world.catalog, {telnet_phrases, "tale_crowd"}), Style::dim);
        }
        return;
    }
    ArrivalLines arrivals;
    for (const Body* body : actors) {
        if (!sees(world, *viewer.self, *body)) {
            continue;
        }
        const Awareness::Company seen{opening_name(world, *body), world.now()};
        if (awareness.company.insert_or_assign(body->id, seen).second && !silently) {
            note_arrival(world, viewer, *body, arrivals);
        }
    }
    note_departures(world, viewer, arrivals);
    arrivals.tell(viewer, world.now());
}

void narrate_sky(const World& world, TextViewer& viewer) {
    const Sky sky = sky_at(world, viewer.self->place);
    const std::optional<SkyState> before = std::exchange(viewer.awareness->sky_state, sky.sky_state());
    if (!before || *before == sky.sky_state()) {
        return;
    }
    if (const Prose change = describe_change(*world.catalog, *before, sky.sky_state(), sky.roofed);
        !change.spans.empty()) {
        viewer.messages.push_back(protocol::encode_text(protocol::Channel::game, change));
    }
}

/// Rooms are named as they are entered, and biomes and landmarks here.
void narrate_journey(const World& world, TextViewer& viewer) {
    Awareness& awareness = *viewer.awareness;
    if (world.now() < awareness.remarks_at) {
        return;
    }
    const std::size_t told = viewer.messages.size();
    const Locale locale = locale_at(world, viewer.self->place);
    if (std::exchange(awareness.passing, locale.id) != locale.id && locale.room == nullptr && locale.biome) {
        viewer.tell(phrase(*world.catalog, {telnet_phrases, "tale_reach"}, locale.name), Style::dim);
    }
    narrate_sky(world, viewer);
    if (viewer.messages.size() > told) {
        awareness.remarks_at = world.now() + between_remarks;
    }
}

void tell_of_skipped_lines(const World& world, TextViewer& viewer) {
    Awareness& awareness = *viewer.awareness;
    if (const std::int64_t damage = std::exchange(awareness.untold_damage, 0); damage > 0) {
        viewer.tell(phrase(*world.catalog, {telnet_phrases, "tale_more_damage"}, damage), Style::warning);
    }
    if (std::exchange(awareness.has_missed, false) && world.now() >= awareness.owns_up_at) {
        awareness.owns_up_at = world.now() + between_admissions;
        viewer.tell(phrase(*world.catalog, {telnet_phrases, "tale_more"}), Style::dim);
    }
}

} // namespace

bool is_on_journey(const World& world, EntityId character) {
    const auto auto_walk = world.auto_walks->walks.find(character);
    return auto_walk != world.auto_walks->walks.end() &&
           auto_walk->second.walk.purpose == action::Walk::Purpose::journey;
}

void narrate_changes(const World& world, TextViewer& viewer) {
    if (!viewer.loot.empty()) {
        const std::string loot = fmt::format("{}", fmt::join(viewer.loot, ", "));
        viewer.tell(phrase(*world.catalog, {telnet_phrases, "tale_loot"}, loot), Style::item);
    }
    const auto turn = static_cast<std::int64_t>(std::to_underlying(viewer.self->id) % ticks_between_glances);
    if (tick_number(world.now()) % ticks_between_glances == turn) {
        narrate_company(world, viewer, std::exchange(viewer.awareness->has_moved, false));
        if (is_on_journey(world, viewer.self->id)) {
            narrate_journey(world, viewer);
        } else if (!is_under_way(world, viewer.self->id) && !viewer.awareness->needs_look) {
            narrate_sky(world, viewer);
        }
        tell_of_skipped_lines(world, viewer);
        std::erase_if(viewer.awareness->fights_told,
                      [&](const auto& told) { return world.now() >= told.second + between_tales_of_a_fight; });
    }
}

void reset_awareness(const World& world, TextViewer& viewer) {
    narrate_company(world, viewer, true);
    viewer.awareness->has_moved = false;
    viewer.awareness->passing = locale_at(world, viewer.self->place).id;
}

} // namespace wildkeep::host
