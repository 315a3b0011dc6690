#include "scenario/acts.hpp"

#include "scenario/clearing.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::scenario {

namespace {

using document::Node;

constexpr Ticks longest_walk = std::chrono::minutes{30};
constexpr Ticks longest_fight = std::chrono::minutes{10};
constexpr Ticks fight_round{10};

using RequestFields = std::map<std::string, PropValue>;

/// The field that an op's value stands for when it is not a table, as in `pickup: apple`.
std::string_view main_field(std::string_view op) {
    static constexpr auto fields = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"pickup", "target"},   {"attack", "target"}, {"open", "target"},  {"harvest", "target"}, {"hire", "target"},
        {"dismiss", "target"},  {"drop", "item"},     {"take", "item"},    {"put", "item"},       {"use", "item"},
        {"equip", "item"},      {"unequip", "item"},  {"reclaim", "item"}, {"cast", "ability"},   {"go", "name"},
        {"climb", "direction"}, {"door", "action"},   {"say", "text"},     {"command", "text"},
    });
    const auto* found = std::ranges::find(fields, op, &std::pair<std::string_view, std::string_view>::first);
    return found != fields.end() ? found->second : std::string_view{};
}

RequestFields read_request_fields(std::string_view op, const document::Value& value) {
    RequestFields request;
    const auto read_field = [&](std::string_view key, const document::Value& field) {
        const bool numeric =
            key == "x" || key == "y" || key == "level" || key == "dx" || key == "dy" || key == "quantity";
        request[std::string{key}] = numeric ? field.scalar().value_or(false) : PropValue{field.text().value_or("")};
    };
    if (value && !value.is(Node::Kind::table) && !main_field(op).empty()) {
        read_field(main_field(op), value);
        return request;
    }
    // The server ignores fields that it does not know, but in a scenario one is a mistake.
    document::Fields fields{value};
    std::vector<std::string_view> keys{main_field(op)};
    if (op == "move") {
        keys = {"x", "y", "level"};
    } else if (op == "cast") {
        keys = {"ability", "target", "x", "y"};
    } else if (op == "steer") {
        keys = {"dx", "dy"};
    } else if (op == "drop" || op == "take" || op == "put" || op == "door") {
        keys.emplace_back(op == "door" ? "door" : "quantity");
    }
    for (const std::string_view key : keys) {
        if (const document::Value field = fields[key]) {
            read_field(key, field);
        }
    }
    fields.finish();
    return request;
}

std::string encode_request(std::string_view op, const RequestFields& fields) {
    std::string request;
    JsonWriter json{request};
    json.begin_object().field("op", op);
    for (const auto& [key, value] : fields) {
        std::visit([&, &name = key](const auto& held) { json.field(name, held); }, value);
    }
    json.end_object();
    return request;
}

template <typename Id>
PropValue id_field(Id id) {
    return static_cast<std::int64_t>(id);
}

Reply sees_none(std::string_view what) {
    return {.code = "not_found", .text = fmt::format("The player sees no {}.", what)};
}

/// Asks, with a target's template turned into the nearest such entity and an item's into the first such stack.
Reply ask_by_name(Play& play, Client& client, std::string_view op, RequestFields fields) {
    const World& world = play.server.host().world();
    if (const auto target = fields.find("target"); target != fields.end()) {
        const std::string what = std::get<std::string>(target->second);
        const std::vector<Sighting> seen = client.sees(what, play.server.now());
        // A node and the item that it gives have one template, and a hired NPC and a free one too.
        const auto apt = std::ranges::find_if(seen, [&](const Sighting& one) {
            const auto* npc = world.entities.find<Npc>(one.id);
            return (one.kind == "node") == (op == "harvest") &&
                   (npc != nullptr && npc->employer != EntityId::none) == (op == "dismiss");
        });
        if (seen.empty()) {
            return sees_none(what);
        }
        target->second = id_field(apt != seen.end() ? apt->id : seen.front().id);
    }
    const Character& character = *world.entities.find<Character>(client.self);
    const std::vector<Stack>* stacks = op == "reclaim" ? &stored_in(character, lost_and_found) : &character.pack;
    if (op == "take" || op == "put") {
        const GroundDrop* container = nearest_container(world, character);
        if (container == nullptr) {
            return sees_none("container within reach");
        }
        fields["target"] = id_field(container->id);
        stacks = op == "take" ? &container->stack.contents : stacks;
    }
    if (const auto item = fields.find("item"); item != fields.end()) {
        const std::string what = std::get<std::string>(item->second);
        const auto held = std::ranges::find(*stacks, ContentId::find(what), &Stack::item);
        if (held == stacks->end()) {
            return op == "take" || op == "reclaim"
                       ? sees_none(what + (op == "take" ? " in the container" : " in the lost and found"))
                       : Reply{.code = "not_found", .text = fmt::format("The player carries no {}.", what)};
        }
        item->second = id_field(held->id);
    }
    return play.server.ask(client, encode_request(op, fields));
}

RequestFields place_of(const Sighting& sighting) {
    return {{"x", sighting.x}, {"y", sighting.y}, {"level", std::int64_t{sighting.level}}};
}

Reply walk(Play& play, Client& client, const RequestFields& place) {
    Reply reply = play.server.ask(client, encode_request("move", place));
    const World& world = play.server.host().world();
    // A search can fail after its reply, and a door can shut on the way.
    std::optional<std::string> gave_up;
    const auto at_rest = [&] {
        for (const Event& event : world.events) {
            if (const auto* lost = std::get_if<event::RouteFailed>(&event);
                lost != nullptr && lost->walker == client.self) {
                gave_up = lost->reason;
            }
        }
        return !world.activity.motions.contains(client.self) && !world.activity.routing.requests.contains(client.self);
    };
    if (reply.ok && !play.server.run_until(at_rest, longest_walk)) {
        return {.code = "no_reply", .text = "The player was still walking after 30 minutes."};
    }
    return gave_up ? Reply{.code = "unreachable", .text = *gave_up} : reply;
}

Reply walk_to(Play& play, Client& client, const std::string& what) {
    const std::vector<Sighting> seen = client.sees(what, play.server.now());
    return seen.empty() ? sees_none(what) : walk(play, client, place_of(seen.front()));
}

/// Chases and attacks the nearest of a kind until it is dead.
Reply fight(Play& play, Client& client, const std::string& what) {
    const std::vector<Sighting> seen = client.sees(what, play.server.now());
    if (seen.empty()) {
        return sees_none(what);
    }
    const EntityId target = seen.front().id;
    const std::int64_t deadline = play.server.now() + longest_fight.count();
    while (play.server.host().world().entities.find(target) != nullptr) {
        if (!client.seen.contains(target) || play.server.now() > deadline) {
            return {.code = "unreachable", .text = fmt::format("The {} is still alive, and cannot be got at.", what)};
        }
        const RequestFields place = place_of(client.seen.at(target).at(play.server.now()));
        Reply reply = play.server.ask(client, encode_request("attack", {{"target", id_field(target)}}));
        if (reply.code == "too_far" || reply.code == "unreachable") {
            play.server.send(client, encode_request("move", place));
        } else if (!reply.ok && reply.code != "not_found") {
            return reply;
        }
        play.server.run(fight_round);
    }
    return play.server.ask(client, encode_request("stop", {}));
}

} // namespace

std::vector<std::string_view> act_names() {
    return {"walk", "fight",   "move", "steer",   "stop", "pickup", "drop",  "enter",   "exit",
            "go",   "climb",   "door", "attack",  "open", "take",   "put",   "use",     "harvest",
            "hire", "dismiss", "say",  "command", "cast", "clear",  "equip", "unequip", "reclaim"};
}

PlayerRun read_act(std::string_view name, const document::Value& value, document::Fields& step) {
    if (name == "clear") {
        if (!value) {
            value.error("\"clear\" needs the id of a room");
        }
        return
            [room = value.text().value_or("")](Play& play, Client& client) { return clear_room(play, client, room); };
    }
    const ExpectedReply expected = ExpectedReply::read(step);
    if (name == "fight" || (name == "walk" && !value.is(Node::Kind::table))) {
        if (!value) {
            value.error("\"{}\" needs the template of something in sight", name);
        }
        return [expected, act = name == "fight" ? fight : walk_to, what = value.text().value_or("")](
                   Play& play, Client& client) { return expected.check(act(play, client, what)); };
    }
    const RequestFields fields = read_request_fields(name == "walk" ? "move" : name, value);
    return [expected, name, fields](Play& play, Client& client) {
        return expected.check(name == "walk" ? walk(play, client, fields) : ask_by_name(play, client, name, fields));
    };
}

} // namespace wildkeep::scenario
