#include "wildkeep/views/views.hpp"

#include "views/describe.hpp"
#include "views/viewer.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/protocol/terrain.hpp"

#include <algorithm>
#include <unordered_map>

namespace wildkeep {

using views::Viewer;

namespace {

constexpr std::uint8_t visible_aspects = Change::motion | Change::vitals | Change::quantity;

/// Whether a change needs a decision for each viewer, and cannot go in a sector's shared part.
bool is_crossing(const Change& change, const Body* body) {
    return body == nullptr || change.was_in != body->sector || (change.aspects & Change::identity) != 0;
}

} // namespace

struct Views::State {
    /// A sector that someone follows.
    struct Followed {
        std::vector<Viewer*> viewers; ///< Until the end of the tick, also those who have just let go of it.
        protocol::FrameParts shared;
        std::optional<std::string> chunk;
    };

    std::unordered_map<EntityId, Viewer> viewers;
    boost::unordered_flat_map<SectorKey, Followed> followed;
    std::vector<SectorKey> busy; ///< The sectors whose shared part has something this tick.

    Viewer* find(EntityId id) {
        const auto found = viewers.find(id);
        return found != viewers.end() ? &found->second : nullptr;
    }

    std::span<Viewer* const> viewers_of(const SectorKey& sector) {
        const auto found = followed.find(sector);
        return found != followed.end() ? std::span{found->second.viewers} : std::span<Viewer*>{};
    }

    /// Calls `write` with the sector's shared part, if anyone follows it.
    template <typename Write>
    void share(const SectorKey& sector, Write write) {
        if (const auto found = followed.find(sector); found != followed.end()) {
            if (found->second.shared.empty()) {
                busy.push_back(sector);
            }
            write(found->second.shared);
        }
    }

    void unfollow(Viewer& viewer, std::span<const SectorKey> sectors) {
        for (const SectorKey& sector : sectors) {
            std::vector<Viewer*>& others = followed.at(sector).viewers;
            std::erase(others, &viewer);
            if (others.empty()) {
                followed.erase(sector);
            }
        }
    }

    void resubscribe(const World& world, Viewer& viewer);
    void route_crossing(const World& world, const Change& change, const Body* body);
    void route_change(const World& world, const Change& change);
    void route_door(const event::DoorWorked& door);
    void route_event(const Event& event);
    void copy_shared_parts();
    void send_terrain(const World& world, Viewer& viewer);
    void finish(const World& world, Viewer& viewer);
};

/// Shows what stands in the sectors gained and hides what stands in those lost. Crossings are routed on their own.
void Views::State::resubscribe(const World& world, Viewer& viewer) {
    viewer.aim(world.entities.find(viewer.id)->place);
    const auto for_residents = [&](const SectorKey& sector, auto visit) {
        for (const Body* body : world.entities.in_sector(sector)) {
            const Change* change = world.entities.change_of(body->id);
            if (change == nullptr || !is_crossing(*change, body)) {
                visit(*body);
            }
        }
    };
    for (const SectorKey& sector : viewer.gained) {
        followed[sector].viewers.push_back(&viewer);
        for_residents(sector, [&](const Body& body) { viewer.show(world, body); });
    }
    for (const SectorKey& sector : viewer.lost) {
        for_residents(sector, [&](const Body& body) {
            const auto* drop = Entities::as<GroundDrop>(body);
            viewer.hide(body.id, drop != nullptr && drop->personal);
        });
    }
}

void Views::State::route_crossing(const World& world, const Change& change, const Body* body) {
    const bool described_anew = (change.aspects & Change::identity) != 0;
    const auto saw = [&](const Viewer& viewer) { return change.was_in && viewer.had(*change.was_in); };
    const auto sees = [&](const Viewer& viewer) { return body != nullptr && viewer.has(body->sector); };
    if (change.was_in) {
        for (Viewer* viewer : viewers_of(*change.was_in)) {
            if (saw(*viewer) && (described_anew || !sees(*viewer))) {
                viewer->hide(change.id, change.personal);
            }
        }
    }
    if (body == nullptr) {
        return;
    }
    for (Viewer* viewer : viewers_of(body->sector)) {
        if (!sees(*viewer)) {
            continue;
        }
        if (described_anew || !saw(*viewer)) {
            viewer->show(world, *body);
        } else if ((change.aspects & visible_aspects) != 0) {
            viewer->frame.update(views::describe_change(*body, change.aspects));
        }
    }
}

void Views::State::route_change(const World& world, const Change& change) {
    const Body* body = world.entities.find(change.id);
    if (is_crossing(change, body)) {
        route_crossing(world, change, body);
    } else if ((change.aspects & visible_aspects) != 0) {
        // A personal drop is only ever replaced, never changed, so none reaches a shared part.
        share(body->sector, [&](auto& shared) { shared.update(views::describe_change(*body, change.aspects)); });
    }
    if (Viewer* owner = (change.aspects & Change::pack) != 0 ? find(change.id) : nullptr) {
        owner->needs_pack = true;
    }
}

void Views::State::route_door(const event::DoorWorked& door) {
    const auto found = followed.find(door.sector);
    if (found == followed.end()) {
        return;
    }
    found->second.chunk.reset();
    const std::string message = protocol::encode_door(door.door.text(), name_of(door.state));
    for (Viewer* viewer : found->second.viewers) {
        if (viewer->had(door.sector) && viewer->has(door.sector)) {
            viewer->messages.push_back(message);
        }
    }
}

void Views::State::route_event(const Event& event) {
    const auto on_hit = [&](const event::Hit& hit) {
        share(hit.sector, [&](auto& shared) { shared.hit(hit.source, hit.target, hit.damage); });
    };
    const auto on_death = [&](const event::Death& death) {
        share(death.sector, [&](auto& shared) { shared.death(death.target); });
    };
    const auto on_claim = [&](const event::Claimed& claim) {
        if (Viewer* viewer = find(claim.character)) {
            viewer->hide(claim.drop, true);
        }
    };
    const auto on_reload = [&](const event::CatalogApplied& /*applied*/) {
        for (auto& [id, viewer] : viewers) {
            viewer.needs_space = true;
        }
        for (auto& [key, sector] : followed) {
            sector.chunk.reset();
        }
    };
    const auto on_door = [&](const event::DoorWorked& door) { route_door(door); };
    std::visit(Overloaded{on_hit, on_death, on_claim, on_reload, on_door, [](const auto& /*not for views*/) {}}, event);
}

void Views::State::copy_shared_parts() {
    for (const SectorKey& key : busy) {
        Followed& sector = followed.at(key);
        for (Viewer* viewer : sector.viewers) {
            const bool settled = viewer->gained.empty() && viewer->lost.empty();
            if (settled || (viewer->had(key) && viewer->has(key))) {
                viewer->frame.append_updates(sector.shared);
            }
            viewer->frame.append_events(sector.shared);
        }
        sector.shared.clear();
    }
    busy.clear();
}

void Views::State::send_terrain(const World& world, Viewer& viewer) {
    std::vector<std::string_view> chunks;
    for (const SectorKey& key : viewer.needs_space ? viewer.sectors : viewer.gained) {
        std::optional<std::string>& chunk = followed.at(key).chunk;
        if (!chunk) {
            chunk = views::describe_sector(world, key);
        }
        if (!chunk->empty()) {
            chunks.emplace_back(*chunk);
        }
    }
    if (viewer.needs_space) {
        viewer.messages.push_back(views::describe_space(world, viewer.aimed_at->space));
    }
    if (!chunks.empty()) {
        viewer.messages.push_back(protocol::encode_terrain(chunks));
    }
}

void Views::State::finish(const World& world, Viewer& viewer) {
    send_terrain(world, viewer);
    if (!viewer.frame.empty() || viewer.needs_pack || viewer.needs_ack) {
        std::optional<std::vector<protocol::PackItem>> pack;
        if (viewer.needs_pack) {
            pack = pack_items(*world.catalog, world.entities.find<Character>(viewer.id)->pack);
        }
        viewer.messages.push_back(viewer.frame.encode(world.now(), viewer.ack, pack));
        viewer.frame.clear();
    }
    unfollow(viewer, viewer.lost);
    viewer.gained.clear();
    viewer.lost.clear();
    viewer.needs_space = false;
    viewer.needs_pack = false;
    viewer.needs_ack = false;
}

Views::Views() : state_(std::make_unique<State>()) {}

Views::~Views() = default;

void Views::open(EntityId character) {
    close(character);
    state_->viewers[character].id = character;
}

void Views::close(EntityId character) {
    if (Viewer* viewer = state_->find(character)) {
        state_->unfollow(*viewer, viewer->sectors);
        state_->viewers.erase(character);
    }
}

void Views::acknowledge(EntityId character, protocol::RequestId request) {
    if (Viewer* viewer = state_->find(character)) {
        viewer->ack = request;
        viewer->needs_ack = true;
    }
}

void Views::update(const World& world) {
    for (auto& [id, viewer] : state_->viewers) {
        state_->resubscribe(world, viewer);
    }
    for (const Change& change : world.entities.changes()) {
        state_->route_change(world, change);
    }
    for (const Event& event : world.events) {
        state_->route_event(event);
    }
    state_->copy_shared_parts();
    for (auto& [id, viewer] : state_->viewers) {
        state_->finish(world, viewer);
    }
}

void Views::take_messages(EntityId character, std::vector<std::string>& out) {
    if (Viewer* viewer = state_->find(character)) {
        std::ranges::move(viewer->messages, std::back_inserter(out));
        viewer->messages.clear();
    }
}

} // namespace wildkeep
