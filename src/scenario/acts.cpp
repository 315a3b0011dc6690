// The steps in which a player does something.
#include "scenario/steps.hpp"

#include "scenario/clearing.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/protocol/model.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/storages.hpp"

#include <algorithm>

namespace wildkeep::scenario {

namespace {

using document::Node;

constexpr Ticks longest_walk = std::chrono::minutes{30};
constexpr Ticks longest_fight = std::chrono::minutes{10};
constexpr Ticks fight_round{10};

using RequestFields = std::map<std::string, PropValue>;

using protocol::Among;
using protocol::Model;

const Model& request_model(std::string_view op) {
    return std::ranges::find(protocol::op_models(), op, [](const auto& model) { return model.request.about.name; })
        ->request;
}

RequestFields read_request_fields(const Model& op, const document::Value& value) {
    RequestFields request;
    const auto read_field = [&](const Model& field, const document::Value& given) {
        const bool is_text = (field.kind != Model::Kind::integer && field.kind != Model::Kind::number &&
                              field.kind != Model::Kind::boolean) ||
                             field.field.among == Among::choices;
        request[std::string{field.name}] = field.kind == Model::Kind::json ? json_of(given)
                                           : is_text                       ? PropValue{given.text().value_or("")}
                                                                           : given.scalar().value_or(false);
    };
    if (const Model* main = main_field(op); main != nullptr && value && !value.is(Node::Kind::table)) {
        read_field(*main, value);
        return request;
    }
    // The server ignores fields that it does not know, but in a scenario one is a mistake.
    document::Fields fields{value};
    for (const Model& field : op.parts) {
        if (!is_implied_in_scenarios(field) && fields[field.name]) {
            read_field(field, fields[field.name]);
        }
    }
    fields.finish();
    return request;
}

std::string encode_request(std::string_view op, const RequestFields& fields) {
    std::string request;
    JsonWriter json{request};
    json.begin_object().field("op", op);
    for (const Model& field : request_model(op).parts) {
        const auto given = fields.find(std::string{field.name});
        if (given != fields.end() && field.kind == Model::Kind::json) {
            json.key(field.name).raw(std::get<std::string>(given->second));
        } else if (given != fields.end()) {
            std::visit([&](const auto& held) { json.field(field.name, held); }, given->second);
        }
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

/// The nearest entity of a template, or the player of that name.
std::expected<PropValue, Reply> find_entity(Play& play, const Client& client, Among among, const std::string& what) {
    const std::vector<Sighting> seen = client.sees(what, play.server.now());
    if (seen.empty()) {
        return std::unexpected{sees_none(what)};
    }
    // A node and the item that it gives have one template, and a hired NPC and a free one too.
    const auto apt = std::ranges::find_if(seen, [&](const Sighting& one) {
        const auto* npc = play.server.host().world().entities.find<Npc>(one.id);
        return (one.kind == "node") == (among == Among::nodes) &&
               (npc != nullptr && npc->employer != EntityId::none) == (among == Among::workers);
    });
    return id_field(apt != seen.end() ? apt->id : seen.front().id);
}

/// The stacks that a field can name, and where they are in words.
std::pair<std::vector<Stack>, std::string_view> stacks_among(const Character& character, const GroundDrop* container,
                                                             Among among) {
    std::vector<Stack> bagged;
    switch (among) {
    case Among::contents:
        return {container->stack.contents, "in the container"};
    case Among::lost_and_found:
        return {stored_in(character, lost_and_found), "in the lost and found"};
    case Among::bank:
        return {stored_in(character, bank_storage), "in the bank"};
    case Among::sold:
        return {stored_in(character, sold_lately), "to buy back"};
    case Among::bagged:
        for (const Stack& bag : character.pack) {
            bagged.insert(bagged.end(), bag.contents.begin(), bag.contents.end());
        }
        return {bagged, "in a bag"};
    default:
        return {character.pack, ""};
    }
}

/// The first stack of a template.
std::expected<PropValue, Reply> find_stack(const Character& character, const GroundDrop* container, Among among,
                                           const std::string& what) {
    const auto [stacks, where] = stacks_among(character, container, among);
    if (const auto held = std::ranges::find(stacks, ContentId::find(what), &Stack::item); held != stacks.end()) {
        return id_field(held->id);
    }
    return std::unexpected{where.empty()
                               ? Reply{.code = "not_found", .text = fmt::format("The player carries no {}.", what)}
                               : sees_none(fmt::format("{} {}", what, where))};
}

/// By its number, or a part of its text.
std::expected<PropValue, Reply> find_choice(const Client& client, const std::string& what) {
    if (const std::optional<std::int64_t> number = parse_integer(what)) {
        return *number;
    }
    const auto found =
        std::ranges::find_if(client.choices, [&](const std::string& text) { return text.contains(what); });
    if (found == client.choices.end()) {
        return std::unexpected{
            sees_none(fmt::format("choice \"{}\" among: {}", what, fmt::join(client.choices, " | ")))};
    }
    return std::int64_t{found - client.choices.begin() + 1};
}

/// Asks, with each name turned into an id.
Reply ask_by_name(Play& play, Client& client, const Model& op, RequestFields fields) {
    const World& world = play.server.host().world();
    const Character& character = *world.entities.find<Character>(client.self);
    const GroundDrop* container = nearest_container(world, character);
    for (const Model& field : op.parts) {
        const std::string name{field.name};
        if (field.field.among == Among::containers) {
            if (container == nullptr) {
                return sees_none("container within reach");
            }
            fields[name] = id_field(container->id);
        } else if (field.field.among == Among::offers) {
            fields[name] = op.about.name == action::Choose::about.name ? client.dialogue_offer : client.trade_offer;
        } else if (fields.contains(name) && field.field.among == Among::choices) {
            const auto number = find_choice(client, std::get<std::string>(fields[name]));
            if (!number) {
                return number.error();
            }
            fields[name] = *number;
        } else if (fields.contains(name) && (field.kind == Model::Kind::entity || field.kind == Model::Kind::item)) {
            const std::string what = std::get<std::string>(fields[name]);
            const auto id = field.kind == Model::Kind::entity
                                ? find_entity(play, client, field.field.among, what)
                                : find_stack(character, container, field.field.among, what);
            if (!id) {
                return id.error();
            }
            fields[name] = *id;
        }
    }
    return play.server.ask(client, encode_request(op.about.name, fields));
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
    std::vector<std::string_view> names{"walk", "fight", "clear"};
    for (const protocol::OpModel& op : protocol::op_models()) {
        if (is_scenario_step(op)) {
            names.push_back(op.request.about.name);
        }
    }
    return names;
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
    const Model& op = request_model(name == "walk" ? "move" : name);
    return [expected, name, &op, fields = read_request_fields(op, value)](Play& play, Client& client) {
        return expected.check(name == "walk" ? walk(play, client, fields) : ask_by_name(play, client, op, fields));
    };
}

} // namespace wildkeep::scenario
