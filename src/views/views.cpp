#include "wildkeep/views/views.hpp"

#include "views/describe.hpp"
#include "views/recent_changes.hpp"
#include "views/viewer.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/prefetch.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/terrain.hpp"

#include <algorithm>

namespace wildkeep {

using protocol::Encoding;
using views::NetChange;
using views::Piece;
using views::Viewer;

namespace {

constexpr std::uint8_t visible_aspects = Change::motion | Change::turn | Change::vitals | Change::quantity;

/// Under load, a viewer hears at once only of the turns this close to it.
constexpr Length near_distance = 12 * metre;

/// After a reload, views get their terrain again a few at a time: a view costs one of these, and so does each chunk
/// that has to be described anew.
constexpr int terrain_refreshes_per_tick = 120;

/// In ticks: how often the sky over each viewer, and its quest marks, are looked at.
constexpr int sky_period = 2 * ticks_per_second;
/// And how often it is checked whether drops have come into its sight.
constexpr int sight_period = 6;

static_assert(ticks_per_second / frame_rates.front() == views::RecentChanges::longest_window);

/// Whether a change may take an entity into or out of someone's view.
bool is_crossing(const Change& change, const Body* body) {
    return body == nullptr || change.was_in != body->sector || (change.aspects & Change::identity) != 0;
}

/// Visits each viewer, having asked for it and for what it points to some turns before.
void for_each_warm(const std::vector<Viewer*>& viewers, auto visit) {
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        if (i + prefetch_distance < viewers.size()) {
            prefetch(viewers[i + prefetch_distance]);
            const Viewer& sooner = *viewers[i + prefetch_distance / 2];
            prefetch(sooner.character != nullptr ? &sooner.character->place : nullptr);
        }
        visit(*viewers[i]);
    }
}

int ticks_per_frame(int frame_rate, Shedding shedding) {
    const int most = shedding == Shedding::five_frames ? 5 : shedding == Shedding::ten_frames ? 10 : ticks_per_second;
    return ticks_per_second / std::min(frame_rate, most);
}

} // namespace

/// These come first in a frame, sector by sector.
template <typename T>
concept BatchedEvent = T::about.batched;

template <typename T>
concept OrderedEvent = !T::about.batched;

struct Views::State {
    /// A sector that someone follows.
    struct Followed {
        std::vector<Viewer*> viewers; ///< Until the end of the tick, also those who have just let go of it.
        std::optional<std::string> chunk;
        std::vector<const Event*> batched_events; ///< This tick's, until they are routed.
    };

    int frame_rate = 0;
    std::int64_t opened = 0;
    boost::unordered_flat_map<EntityId, std::unique_ptr<Viewer>> viewers;
    std::vector<Viewer*> all; ///< Oldest first.
    boost::unordered_flat_map<SectorKey, Followed> followed;
    views::RecentChanges recent;

    /// Those whose turn it is, by how many ticks their frames cover.
    std::array<std::vector<Viewer*>, views::RecentChanges::longest_window + 1> due;
    std::vector<Viewer*> moved;                   ///< Those of them whose sectors may have changed.
    boost::unordered_flat_set<EntityId> crossers; ///< In the window being routed.
    std::vector<Followed*> with_batched_events;
    std::vector<protocol::Delivery> deliveries;
    std::vector<Viewer*> addressees; ///< Of each of those.
    std::string frame_room;
    int terrain_refreshes_left = 0;

    Viewer* find(EntityId id) {
        const auto found = viewers.find(id);
        return found != viewers.end() ? found->second.get() : nullptr;
    }

    std::span<Viewer* const> viewers_of(const std::optional<SectorKey>& sector) {
        const auto found = sector ? followed.find(*sector) : followed.end();
        return found != followed.end() ? std::span{found->second.viewers} : std::span<Viewer*>{};
    }

    void send(Viewer& viewer, std::string_view message) {
        if (!viewer.delivery) {
            viewer.delivery = static_cast<std::uint32_t>(deliveries.size());
            deliveries.reserve(all.size());
            deliveries.emplace_back().connection = viewer.connection;
            addressees.push_back(&viewer);
        }
        deliveries[*viewer.delivery].messages.add(message);
    }

    protocol::Messages take(Viewer& viewer) {
        if (!viewer.delivery) {
            return {};
        }
        const std::uint32_t place = *viewer.delivery;
        std::swap(deliveries[place], deliveries.back());
        std::swap(addressees[place], addressees.back());
        addressees[place]->delivery = place;
        viewer.delivery.reset();
        protocol::Messages taken = std::move(deliveries.back().messages);
        deliveries.pop_back();
        addressees.pop_back();
        return taken;
    }

    void unfollow(Viewer& viewer, const SectorKey& sector) {
        std::vector<Viewer*>& others = followed.at(sector).viewers;
        *std::ranges::find(others, &viewer) = others.back();
        others.pop_back();
        if (others.empty()) {
            followed.erase(sector);
        }
    }

    void note_private_news(const World& world);
    void choose_turns(const World& world, int period);
    void route_window(const World& world, int window);
    void resubscribe(const World& world, Viewer& viewer);
    void route_change(const World& world, const NetChange& change, int window);
    void route_door(const event::DoorWorked& door);
    void route_batched_events(const World& world);
    void route_event(const Event& event);
    bool send_terrain(const World& world, Viewer& viewer);
    void finish(const World& world, Viewer& viewer);
};

void Views::State::note_private_news(const World& world) {
    for (const Change& change : world.entities.changes()) {
        if (Viewer* owner = (change.aspects & (Change::pack | Change::sheet)) != 0 ? find(change.id) : nullptr) {
            owner->needs_pack = owner->needs_pack || (change.aspects & Change::pack) != 0;
            owner->needs_sheet = true;
        }
        if (const Body* body = (change.aspects & Change::leap) != 0 ? world.entities.find(change.id) : nullptr) {
            for (const auto& end : {change.was_in, std::optional{body->sector}}) {
                std::ranges::for_each(viewers_of(end), [](Viewer* viewer) { viewer->needs_frame = true; });
            }
        }
    }
    for (const Event& event : world.events) {
        const auto* claim = std::get_if<event::Claimed>(&event);
        if (Viewer* viewer = claim != nullptr ? find(claim->character) : nullptr) {
            viewer->hide_personal(claim->drop);
        }
        const auto* party = std::get_if<event::PartyChanged>(&event);
        if (Viewer* viewer = party != nullptr ? find(party->character) : nullptr) {
            viewer->needs_party = true;
        }
        // So that a kill costs no look at the quests that the player is not on. The rest waits for the next regular
        // look.
        const auto* quest = std::get_if<event::QuestChanged>(&event);
        if (Viewer* viewer = quest != nullptr && quest->kind != event::QuestChanged::Kind::counted
                                 ? find(quest->character)
                                 : nullptr) {
            viewer->marks_are_stale = true;
        }
    }
}

void Views::State::choose_turns(const World& world, int period) {
    for_each_warm(all, [&](Viewer& viewer) {
        if (viewer.character == nullptr) {
            viewer.character = world.entities.find<Character>(viewer.id);
            viewer.updated_at = world.now() - Ticks{1};
        }
        const auto behind = static_cast<int>((world.now() - viewer.updated_at).count());
        if (viewer.needs_frame || behind >= period || (tick_number(world.now()) + viewer.stagger) % period == 0) {
            viewer.window = behind;
            due.at(behind).push_back(&viewer);
            viewer.aim();
            if (viewer.has != viewer.had) {
                moved.push_back(&viewer);
            }
        }
    });
}

void Views::State::route_window(const World& world, int window) {
    const std::span<const NetChange> changes = recent.net(window);
    crossers.clear();
    for (const NetChange& change : changes) {
        if (const Body* body = world.entities.find(change.id); body != nullptr && is_crossing(change, body)) {
            crossers.insert(change.id);
        }
    }
    for (Viewer* viewer : moved) {
        if (viewer->window == window) {
            resubscribe(world, *viewer);
        }
    }
    for (const NetChange& change : changes) {
        route_change(world, change, window);
    }
}

/// Shows what stands in the sectors gained and hides what stands in those lost. Crossings are routed on their own.
void Views::State::resubscribe(const World& world, Viewer& viewer) {
    viewer.has.for_each_not_in(viewer.had, [&](const SectorKey& gained) {
        followed[gained].viewers.push_back(&viewer);
        for (const Body* body : world.entities.in_sector(gained)) {
            if (!crossers.contains(body->id) && viewer.admits(world, *body)) {
                viewer.frame.enter(protocol::encode_entry(
                    viewer.frame.encoding(), views::describe_entity(world, *body, viewer.detail_for(world, *body))));
            }
        }
    });
    viewer.had.for_each_not_in(viewer.has, [&](const SectorKey& lost) {
        for (const Body* body : world.entities.in_sector(lost)) {
            if (!crossers.contains(body->id)) {
                const auto* drop = Entities::as<GroundDrop>(*body);
                drop != nullptr && drop->personal ? viewer.hide_personal(body->id)
                                                  : viewer.frame.leave(body->id, body->handle);
            }
        }
    });
}

void Views::State::route_change(const World& world, const NetChange& change, int window) {
    const Body* body = world.entities.find(change.id);
    const bool crossing = is_crossing(change, body);
    const bool described_anew = (change.aspects & Change::identity) != 0;
    const auto saw = [&](const Viewer& viewer) { return change.was_in && viewer.had.contains(*change.was_in); };
    const auto sees = [&](const Viewer& viewer) { return body != nullptr && viewer.has.contains(body->sector); };
    for (Viewer* viewer : viewers_of(crossing ? change.was_in : std::nullopt)) {
        if (viewer->window == window && saw(*viewer) && (described_anew || !sees(*viewer))) {
            change.personal ? viewer->hide_personal(change.id) : viewer->frame.leave(change.id, change.old_handle);
        }
    }
    // A personal drop is only ever replaced, never changed, so none is in an update.
    const bool updated = (change.aspects & visible_aspects) != 0;
    if (body == nullptr || (!crossing && !updated)) {
        return;
    }
    Piece entry{
        [&](Encoding encoding) { return protocol::encode_entry(encoding, views::describe_entity(world, *body)); }};
    Piece entry_with_props{[&](Encoding encoding) {
        return protocol::encode_entry(encoding, views::describe_entity(world, *body, views::Detail::with_props));
    }};
    Piece update{[&](Encoding encoding) {
        return protocol::encode_update(encoding, views::describe_change(*body, change.aspects));
    }};
    const std::span<Viewer* const> onlookers = viewers_of(body->sector);
    for (Viewer* viewer : onlookers) {
        __builtin_prefetch(viewer);
        __builtin_prefetch(&viewer->frame);
    }
    for (Viewer* viewer : onlookers) {
        if (viewer->window != window || !sees(*viewer)) {
            continue;
        }
        if (described_anew || !saw(*viewer)) {
            if (crossing && viewer->admits(world, *body)) {
                const Encoding encoding = viewer->frame.encoding();
                const bool with_props = viewer->detail_for(world, *body) == views::Detail::with_props;
                viewer->frame.enter(with_props ? entry_with_props.in(encoding) : entry.in(encoding));
            }
        } else if (updated &&
                   (!change.for_near_only || within(viewer->aimed_at.position, body->place.position, near_distance))) {
            viewer->frame.update(update.in(viewer->frame.encoding()));
        }
    }
}

void Views::State::route_door(const event::DoorWorked& door) {
    const auto found = followed.find(door.sector);
    if (found == followed.end()) {
        return;
    }
    found->second.chunk.reset();
    const std::string message = protocol::encode(protocol::DoorMessage{door.door, door.state});
    for (Viewer* viewer : found->second.viewers) {
        if (viewer->had.contains(door.sector) && viewer->has.contains(door.sector)) {
            send(*viewer, message);
        }
    }
}

/// A battle has too many of these to hand each to each viewer, so a sector's go as one piece.
void Views::State::route_batched_events(const World& world) {
    for (const Event& event : world.events) {
        const auto gather = [&](const BatchedEvent auto& happened) {
            if (const auto sector = followed.find(happened.sector); sector != followed.end()) {
                if (sector->second.batched_events.empty()) {
                    with_batched_events.push_back(&sector->second);
                }
                sector->second.batched_events.push_back(&event);
            }
        };
        std::visit(Overloaded{gather, [](const auto& /*not batched*/) {}}, event);
    }
    for (Followed* sector : with_batched_events) {
        Piece piece{[&](Encoding encoding) {
            std::string joined;
            const auto add = [&](const BatchedEvent auto& happened) {
                protocol::append_event(joined, encoding, happened);
            };
            for (const Event* event : sector->batched_events) {
                std::visit(Overloaded{add, [](const auto& /*not batched*/) {}}, *event);
            }
            return joined;
        }};
        for (Viewer* viewer : sector->viewers) {
            viewer->frame.events(piece.in(viewer->frame.encoding()),
                                 static_cast<std::uint32_t>(sector->batched_events.size()));
        }
        sector->batched_events.clear();
    }
    with_batched_events.clear();
}

void Views::State::route_event(const Event& event) {
    const auto on_fight = [&](const OrderedEvent auto& happened) {
        Piece piece{[&](Encoding encoding) {
            std::string encoded;
            protocol::append_event(encoded, encoding, happened);
            return encoded;
        }};
        for (Viewer* viewer : viewers_of(happened.sector)) {
            viewer->frame.event(piece.in(viewer->frame.encoding()));
        }
    };
    const auto on_reload = [&](const event::CatalogApplied& /*applied*/) {
        for (Viewer* viewer : all) {
            viewer->terrain_is_stale = true;
        }
        for (auto& [key, sector] : followed) {
            sector.chunk.reset();
        }
    };
    const auto on_door = [&](const event::DoorWorked& door) { route_door(door); };
    std::visit(Overloaded{on_fight, on_reload, on_door, [](const auto& /*not for views*/) {}}, event);
}

/// Returns whether it described the space.
bool Views::State::send_terrain(const World& world, Viewer& viewer) {
    if (viewer.terrain_is_stale) {
        if (terrain_refreshes_left <= 0 && !viewer.needs_space) {
            return false; // Its old `space` would give new chunks the wrong meaning.
        }
        --terrain_refreshes_left;
        viewer.terrain_is_stale = false;
        viewer.needs_space = true;
    }
    if (!viewer.needs_space && viewer.has == viewer.had) {
        return false;
    }
    std::string chunks;
    viewer.has.for_each_not_in(viewer.needs_space ? views::SectorSet{} : viewer.had, [&](const SectorKey& key) {
        std::optional<std::string>& chunk = followed.at(key).chunk;
        if (!chunk) {
            chunk = views::describe_sector(world, key);
            terrain_refreshes_left -= viewer.needs_space ? 1 : 0;
        }
        JsonWriter{chunks}.raw(*chunk);
    });
    const bool describes_space = std::exchange(viewer.needs_space, false);
    if (describes_space) {
        send(viewer, views::describe_space(world, viewer.aimed_at.space));
    }
    if (!chunks.empty()) {
        send(viewer, protocol::encode(protocol::TerrainMessage{{chunks}}));
    }
    return describes_space;
}

void Views::State::finish(const World& world, Viewer& viewer) {
    if (viewer.needs_space || (tick_number(world.now()) + viewer.stagger) % sky_period < viewer.window) {
        views::show_sky(world, *viewer.character, viewer.told, viewer.frame);
        viewer.marks_are_stale = true;
    }
    if (viewer.marks_are_stale || viewer.has_new_speakers) {
        viewer.show_marks(world);
    }
    if (!viewer.veiled_drops->empty() && (tick_number(world.now()) + viewer.stagger) % sight_period < viewer.window) {
        viewer.unveil(world);
    }
    if (std::exchange(viewer.needs_party, false)) {
        views::show_party(world, *viewer.character, viewer.told, viewer.frame);
    }
    const bool is_described_anew = send_terrain(world, viewer);
    const bool has_new_stats = std::exchange(viewer.needs_sheet, false) || is_described_anew;
    if (viewer.told_motion) {
        views::show_motion(world, *viewer.character, has_new_stats, *viewer.told_motion, viewer.frame);
    }
    if (has_new_stats) {
        views::show_sheet(world, *viewer.character, viewer.told, viewer.frame);
        views::show_abilities(world, *viewer.character, viewer.told, viewer.frame);
    }
    if (std::exchange(viewer.needs_pack, false)) {
        viewer.frame.show({.pack = pack_items(*world.catalog, viewer.character->pack)});
    }
    if (!viewer.frame.empty()) {
        frame_room = viewer.frame.finish(world.now(), std::move(frame_room));
        send(viewer, frame_room);
    }
    viewer.had.for_each_not_in(viewer.has, [&](const SectorKey& lost) { unfollow(viewer, lost); });
    viewer.had = viewer.has;
    viewer.window = 0;
    viewer.updated_at = world.now();
    viewer.needs_frame = false;
}

Views::Views(int frame_rate) : state_(std::make_unique<State>()) {
    WILDKEEP_ASSERT(std::ranges::count(frame_rates, frame_rate) == 1);
    state_->frame_rate = frame_rate;
}

Views::~Views() = default;

void Views::open(EntityId character, ConnectionId connection, Encoding encoding, bool with_motion) {
    close(character);
    auto viewer = std::make_unique<Viewer>(Viewer{.frame = protocol::FrameWriter{encoding},
                                                  .id = character,
                                                  .stagger = state_->opened++,
                                                  .connection = connection});
    if (with_motion) {
        viewer->told_motion = std::make_unique<views::SentMotion>();
    }
    state_->all.push_back(viewer.get());
    state_->viewers[character] = std::move(viewer);
}

void Views::close(EntityId character) {
    if (Viewer* viewer = state_->find(character)) {
        viewer->has.for_each_not_in({}, [&](const SectorKey& sector) { state_->unfollow(*viewer, sector); });
        state_->take(*viewer);
        std::erase(state_->all, viewer);
        state_->viewers.erase(character);
    }
}

void Views::acknowledge(EntityId character, protocol::RequestId request) {
    if (Viewer* viewer = state_->find(character)) {
        viewer->frame.acknowledge(request);
    }
}

void Views::flush(EntityId character) {
    if (Viewer* viewer = state_->find(character)) {
        viewer->needs_frame = true;
    }
}

void Views::update(const World& world, Shedding shedding) {
    State& state = *state_;
    if (state.viewers.empty()) {
        return; // A view that opens later starts from the world as it is then.
    }
    state.recent.record(world, shedding != Shedding::none);
    state.note_private_news(world);
    state.choose_turns(world, ticks_per_frame(state.frame_rate, shedding));
    for (int window = 1; window < std::ssize(state.due); ++window) {
        if (!state.due.at(window).empty()) {
            state.route_window(world, window);
        }
    }
    state.route_batched_events(world);
    for (const Event& event : world.events) {
        state.route_event(event);
    }
    state.terrain_refreshes_left = terrain_refreshes_per_tick;
    for (std::vector<Viewer*>& group : state.due) {
        for_each_warm(group, [&](Viewer& viewer) { state.finish(world, viewer); });
        group.clear();
    }
    state.moved.clear();
}

std::vector<EntityId> Views::characters() const {
    return to_vector<EntityId>(state_->viewers, [](const auto& entry) { return entry.first; });
}

bool Views::send(EntityId character, std::string_view message) {
    Viewer* viewer = state_->find(character);
    if (viewer != nullptr) {
        state_->send(*viewer, message);
    }
    return viewer != nullptr;
}

void Views::take_messages(EntityId character, protocol::Messages& out) {
    if (Viewer* viewer = state_->find(character)) {
        out.add_all(state_->take(*viewer));
    }
}

void Views::take_deliveries(std::vector<protocol::Delivery>& out) {
    for (Viewer* viewer : state_->addressees) {
        viewer->delivery.reset();
    }
    state_->addressees.clear();
    std::ranges::move(out, std::back_inserter(state_->deliveries));
    out = std::exchange(state_->deliveries, {});
}

} // namespace wildkeep
