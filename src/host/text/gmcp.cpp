#include "host/text/gmcp.hpp"

#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/text.hpp"
#include "wildkeep/views/surroundings.hpp"

namespace wildkeep::host {

namespace {

std::string gmcp_vitals(const Character& self) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("hp", self.health).field("maxhp", self.max_health).field("level", self.level);
    json.end_object();
    return protocol::encode(protocol::Facts{"Char.Vitals", std::move(out)});
}

std::string gmcp_items(const World& world, const Character& self) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("location", "inv").key("items").begin_array();
    for (const protocol::PackItem& item : pack_items(*world.catalog, self.pack)) {
        json.begin_object().field("id", std::to_underlying(item.id)).field("name", plain_text(item.display_name));
        json.field("template", plain_text(item.template_id)).field("quantity", item.quantity).end_object();
    }
    json.end_array().end_object();
    return protocol::encode(protocol::Facts{"Char.Items.List", std::move(out)});
}

std::string gmcp_room(const World& world, const Character& self) {
    const RoomFacts room = room_facts(world, self);
    const CellPos cell = self.place.cell();
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("num", room.number).field("id", plain_text(room.id)).field("name", plain_text(room.name));
    json.field("area", plain_text(room.area)).field("environment", plain_text(room.terrain));
    json.key("coord").begin_object().field("x", cell.x).field("y", cell.y).field("z", cell.level).end_object();
    json.key("exits").begin_object();
    for (const RoomFacts::Way& way : room.exits) {
        json.field(plain_text(way.abbreviation), way.leads_to);
    }
    json.end_object().end_object();
    return protocol::encode(protocol::Facts{"Room.Info", std::move(out)});
}

} // namespace

void add_gmcp_updates(const World& world, const Session& session, const Character& self, bool at_rest,
                      std::vector<std::string>& messages) {
    TextClient& client = *session.text;
    if (const std::array vitals{self.health, self.max_health, self.level};
        std::exchange(client.vitals, vitals) != vitals) {
        messages.push_back(gmcp_vitals(self));
    }
    if (std::exchange(client.pack_changed_at, session.pack_changed_at) != session.pack_changed_at) {
        messages.push_back(gmcp_items(world, self));
    }
    if (at_rest && std::exchange(client.room_told_at, self.place) != self.place) {
        messages.push_back(gmcp_room(world, self));
    }
}

} // namespace wildkeep::host
