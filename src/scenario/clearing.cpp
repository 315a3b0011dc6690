#include "scenario/clearing.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::scenario {

namespace {

constexpr Ticks longest_clearing = std::chrono::minutes{10};
constexpr Ticks clearing_round{10};

/// The room's own enemies wherever they are, and those of other spawners who are in the room.
std::vector<const Npc*> foes_of(const World& world, ContentId space, const EncounterRoom& room) {
    std::vector<const Npc*> foes = world.entities.all<Npc>();
    std::erase_if(foes, [&](const Npc* npc) {
        const CellPos cell = npc->place.cell();
        const bool inside = cell.level == room.room->level && room.room->area.contains(cell.x, cell.y);
        const ContentId own = npc->origin->spawner;
        return npc->place.space != space || npc->employer != EntityId::none || !own || (own != room.id && !inside);
    });
    return foes;
}

/// Plays as a beginner would: goes for the nearest enemy, uses each ability in turn, and dodges nothing.
class Fighter {
public:
    Fighter(Headless& server, Client& client) : server_(&server), client_(&client) {}

    void take_turn(ContentId space, const EncounterRoom& encounter_room, std::span<const Npc* const> foes) {
        const World& world = server_->host().world();
        const auto* self = world.entities.find<Character>(client_->self);
        if (self == nullptr || self->place.space != space) {
            return;
        }
        const Place& here = self->place;
        if (foes.empty()) {
            const Rect& area = encounter_room.room->area;
            const CellPos middle{(area.x1 + area.x2) / 2, (area.y1 + area.y2) / 2, encounter_room.room->level};
            const CellPos goal =
                nearest_cell(world.ground(space), player_walker(*world.catalog), middle, 8).value_or(middle);
            walk_towards({space, centre_of(goal), goal.level});
            return;
        }
        const Npc& foe = *std::ranges::min(
            foes, {}, [&](const Npc* npc) { return distance_squared(here.position, npc->place.position); });
        if (in_reach(world, here, foe.place)) {
            server_->send(*client_, R"({"op": "stop"})");
            server_->send(*client_, fmt::format(R"({{"op": "attack", "target": {}}})", std::to_underlying(foe.id)));
        } else {
            walk_towards(foe.place);
        }
        const std::vector<ContentId>& known = world.catalog->abilities->of_players;
        if (!known.empty() && line_of_sight(world.ground(space), here.level, here.position, foe.place.position)) {
            const Ability& ability = *world.catalog->abilities->all.find(known[turns_++ % known.size()]);
            if (within(here.position, foe.place.position, ability.range)) {
                cast(ability, foe);
            }
        }
    }

private:
    void walk_towards(const Place& place) {
        server_->send(*client_, fmt::format(R"({{"op": "move", "x": {}, "y": {}, "level": {}}})",
                                            to_metres(place.position.x), to_metres(place.position.y), place.level));
    }

    void cast(const Ability& ability, const Npc& foe) {
        std::string request;
        JsonWriter json{request};
        json.begin_object().field("op", "cast").field("ability", ability.id.text());
        json.field("target", std::to_underlying(foe.id)).end_object();
        server_->send(*client_, request);
    }

    Headless* server_;
    Client* client_;
    std::size_t turns_ = 0;
};

} // namespace

Checked<const EncounterRoom*> find_room_to_clear(const World& world, const Character& character,
                                                 const std::string& room) {
    std::vector<std::string_view> known;
    for (const EncounterRoom& encounter_room : world.catalog->dungeons->encounter_rooms) {
        if (encounter_room.room &&
            find_encounter_room_state(world, {character.place.space, encounter_room.id}) != nullptr) {
            if (encounter_room.room->id.text() == room) {
                return &encounter_room;
            }
            known.push_back(encounter_room.room->id.text());
        }
    }
    return mismatch(fmt::format("a room \"{}\" with spawners where {} is", room, character.name),
                    fmt::format("{} has none{}", character.place.space, did_you_mean(room, known)));
}

Checked<> clear_room(Play& play, Client& client, const std::string& room) {
    const World& world = play.server.host().world();
    const Character& leader = *world.entities.find<Character>(client.self);
    const EncounterRoom& encounter_room = *TRY(find_room_to_clear(world, leader, room));
    const EncounterSite site{leader.place.space, encounter_room.id};
    std::vector<Client*> party;
    std::vector<Fighter> fighters;
    for (const auto& [name, player] : play.players) {
        if (!player->closed && (player == &client || same_party(world, client.self, player->self))) {
            party.push_back(player);
            fighters.emplace_back(play.server, *player);
        }
    }
    for (const Tick deadline = world.now() + longest_clearing;; play.server.run(clearing_round)) {
        const EncounterRoomState* state = find_encounter_room_state(world, site);
        const std::vector<const Npc*> foes = foes_of(world, site.space, encounter_room);
        if (state != nullptr && state->cleared && foes.empty()) {
            break;
        }
        if (state == nullptr || world.now() > deadline) {
            return mismatch(fmt::format("{} to be cleared within 10 minutes", room),
                            state == nullptr ? "its instance closed" : fmt::format("{} enemies are left", foes.size()));
        }
        for (Fighter& fighter : fighters) {
            fighter.take_turn(site.space, encounter_room, foes);
        }
    }
    for (Client* player : party) {
        play.server.ask(*player, R"({"op": "stop"})");
    }
    return {};
}

} // namespace wildkeep::scenario
