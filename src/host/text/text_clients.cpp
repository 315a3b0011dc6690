#include "host/text/text_clients.hpp"

#include "host/text/gmcp.hpp"
#include "host/text/line_interpreter.hpp"
#include "host/text/narrator.hpp"
#include "wildkeep/views/locale.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/sky.hpp"

namespace wildkeep::host {

namespace {

/// How long news waits for the answer to a line, which may be waiting for the disk or a walk.
constexpr Ticks longest_hold{ticks_per_second / 2};

/// No walker goes this far in a tick.
constexpr Length shortest_leap = metre;

void move_to_end(std::vector<std::string>& from, std::vector<std::string>& to) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
    from.clear();
}

void describe_destination(const World& world, const Session& session, TextViewer& viewer) {
    Awareness& awareness = *viewer.awareness;
    const Locale locale = locale_at(world, viewer.self->place);
    const Awareness::Scene scene{locale.id, locale.texts, sky_at(world, viewer.self->place).sky_state()};
    const bool is_new = std::exchange(awareness.scene, scene) != scene;
    const LookOptions options{
        .map = !session.text->brief, .ids = session.role > Role::player, .scene = is_new && !session.text->brief};
    viewer.messages.push_back(
        protocol::encode_text(protocol::Channel::game, describe_surroundings(world, *viewer.self, options)));
    if (options.scene) {
        awareness.sky_state = scene.sky_state; // Otherwise a change is still news.
    }
    reset_awareness(world, viewer);
}

/// Typing is slower than clicking, so a player who is struck at close quarters and does nothing else attacks unasked.
void fight_back(const World& world, Session& session, const TextViewer& viewer) {
    const Character& self = *viewer.self;
    const TextClient& client = *session.text;
    const EntityId assailant = std::exchange(viewer.awareness->assailant, EntityId::none);
    if (assailant == EntityId::none || !client.fights_back || client.input_ended || self.frozen) {
        return;
    }
    const auto* foe = world.entities.find<Npc>(assailant);
    const bool is_idle = client.question == Question::command && session.queue.empty() && session.owed == 0 &&
                         !is_under_way(world, self.id) && !world.activity.fights.contains(self.id);
    if (is_idle && foe != nullptr && foe->employer == EntityId::none && sees(world, self, *foe) &&
        in_reach(world, self.place, foe->place)) {
        session.queue.push_back({.op = protocol::Command{fmt::format("attack #{}", std::to_underlying(assailant))}});
    }
}

} // namespace

void TextClients::serve(Session& session) {
    TextClient& client = *session.text;
    if (!session.queue.empty() && std::holds_alternative<protocol::Logout>(session.queue.back().op)) {
        session.queue.pop_back(); // Left in the queue, it would call off the lines before it.
        client.input_ended = true;
    }
    auto* next = session.queue.empty() ? nullptr : std::get_if<protocol::Command>(&session.queue.front().op);
    if (next != nullptr && client.question == Question::command && trimmed(next->text) == "!" &&
        !client.last_command.empty()) {
        next->text = client.last_command;
    }
    if (session.ending || session.entering || !client.greeted || !client.answers.empty() || !may_take_line(session) ||
        !services_.shares.admit(session.work)) {
        return;
    }
    LineInterpreter interpreter{services_, session};
    if (session.queue.empty()) {
        start(session, interpreter.quit());
        return;
    }
    protocol::Op op = std::move(session.queue.front().op);
    session.queue.pop_front();
    client.needs_prompt = true;
    const auto* line = std::get_if<protocol::Command>(&op);
    start(session, line != nullptr ? interpreter.take(line->text) : std::move(op));
}

bool TextClients::may_take_line(Session& session) {
    const World& world = services_.world;
    const bool answered = session.owed == 0;
    const bool at_leisure = !is_under_way(world, session.character) || is_on_journey(world, session.character);
    if (session.queue.empty()) {
        return session.text->input_ended && answered && at_leisure;
    }
    if (session.text->question != Question::command) {
        if (answered && !session.text->awareness && !authenticator_.has_room()) {
            services_.shares.note_waiting();
            return false;
        }
        return answered;
    }
    const auto front = [&] {
        const auto* line = std::get_if<protocol::Command>(&session.queue.front().op);
        return line != nullptr ? std::string_view{line->text} : std::string_view{};
    };
    if (LineInterpreter::is_own(front()) && answered && at_leisure) {
        return true;
    }
    return requests_.command_queue().admits_next(session) &&
           (answered ||
            commands::haste_of(table_.find(caller_of(world, session), front())) == commands::WalkPolicy::interrupts);
}

void TextClients::start(Session& session, std::optional<protocol::Op> op) {
    if (op) {
        requests_.start(session, {.op = std::move(*op)});
    }
}

void TextClients::speak() {
    const World& world = services_.world;
    std::vector<TextViewer> viewers;
    std::vector<Session*> in_world;
    for (Session* session : services_.sessions.of_text_clients()) {
        if (session->text->awareness && session->character != EntityId::none) {
            viewers.push_back({.self = world.entities.find<Character>(session->character),
                               .awareness = &*session->text->awareness,
                               .is_acting = session->owed > 0 || !session->text->answers.empty()});
            in_world.push_back(session);
        }
    }
    narrate_events(world, viewers);
    for (std::size_t i = 0; i < viewers.size(); ++i) {
        follow(*in_world[i], viewers[i], std::exchange(in_world[i]->messages, {}));
        fight_back(world, *in_world[i], viewers[i]);
    }
    for (Session* session : services_.sessions.of_text_clients()) {
        release(*session);
    }
}

/// Adds to what the session holds: the tick's events, then the game's own notices, then where it all leaves the player.
void TextClients::follow(Session& session, TextViewer& viewer, std::vector<std::string> notices) const {
    const World& world = services_.world;
    Awareness& awareness = *viewer.awareness;
    const Place& place = viewer.self->place;
    const Place before = std::exchange(awareness.place, place);
    awareness.has_moved = awareness.has_moved || before != place;
    if (before.space != place.space || before.level != place.level ||
        !within(before.position, place.position, shortest_leap)) {
        awareness.needs_look = true;
        awareness.scene.reset();
    }

    if (is_on_journey(world, session.character)) {
        awareness.scene.reset();
    }

    move_to_end(notices, viewer.messages);
    // A command of several steps rests between them, so it is over only when it has been answered.
    const bool at_rest = session.owed == 0 && !is_under_way(world, session.character);
    if (at_rest && std::exchange(awareness.needs_look, false)) {
        describe_destination(world, session, viewer);
        services_.shares.charge(session.work, commands::work_of_look(world, place));
    }
    narrate_changes(world, viewer);
    move_to_end(viewer.messages, session.text->held);
    add_gmcp_updates(world, session, *viewer.self, at_rest, session.text->facts);
}

void TextClients::release(Session& session) const {
    const World& world = services_.world;
    TextClient& client = *session.text;
    LineInterpreter interpreter{services_, session};
    if (!std::exchange(client.greeted, true)) {
        interpreter.greet();
    }
    for (const Result<protocol::ReplyBody>& answer : std::exchange(client.answers, {})) {
        interpreter.show(answer);
    }
    if (client.held.empty() || session.owed == 0 || session.ending || world.now() >= client.held_since + longest_hold) {
        move_to_end(client.held, session.messages);
        client.held_since = world.now();
    }
    client.needs_prompt = client.needs_prompt || !session.messages.empty();
    move_to_end(client.facts, session.messages);

    // A prompt means that the last line has been dealt with, which is what a client's scripts go by.
    const bool busy = session.owed > 0 || (client.awareness && client.awareness->needs_look) ||
                      (client.question == Question::command && is_under_way(world, session.character));
    if (client.needs_prompt && !busy && !session.ending && !session.gone) {
        client.needs_prompt = false;
        session.messages.push_back(protocol::encode(interpreter.prompt()));
    }
    if (client.input_ended && session.queue.empty()) {
        session.queue.push_back({.op = protocol::Logout{}}); // A session with an empty queue is not served.
    }
    if (!session.messages.empty() || !session.queue.empty()) {
        services_.sessions.activate(&session);
    }
}

} // namespace wildkeep::host
