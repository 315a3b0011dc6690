#include "host/commands/command_queue.hpp"

#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/world/auto_walks.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

bool ends_a_walk(const protocol::Op& op) {
    if (const auto* command = std::get_if<protocol::Command>(&op)) {
        // Every waiting line is asked this in every tick, so a long one must not be read.
        constexpr std::size_t longest_padded = 32;
        return command->text.size() <= longest_padded && lower_case(trimmed(command->text)) == "stop";
    }
    return std::holds_alternative<protocol::Move>(op) || std::holds_alternative<protocol::Steer>(op) ||
           std::holds_alternative<protocol::Stop>(op) || std::holds_alternative<protocol::Logout>(op);
}

bool is_a_ping(const protocol::Op& op) {
    return std::holds_alternative<protocol::Ping>(op);
}

} // namespace

void Errands::begin(const commands::Caller& caller, commands::Plan plan, commands::Answer answer) {
    if (errands_.contains(caller.character)) {
        answer(refuse(*services_.world.catalog, Code::unavailable, "world_busy"));
        return;
    }
    Errand& errand = errands_[caller.character] = {caller, std::move(plan), std::move(answer)};
    if (!take_steps(errand)) {
        finish(errand);
    }
}

void Errands::advance() {
    for (auto entry = errands_.begin(); entry != errands_.end();) {
        Errand& errand = (entry++)->second;
        const Session* session = services_.sessions.of_character(errand.caller.character);
        if (session == nullptr) {
            call_off(errand);
        }
        const bool waits = is_under_way(services_.world, errand.caller.character) &&
                           (errand.next < errand.plan.steps.size() || errand.plan.then);
        if (errand.pending == 0 && !waits && (session == nullptr || services_.shares.admit(session->work)) &&
            !take_steps(errand)) {
            finish(errand);
        }
    }
}

void Errands::abandon_all() {
    while (!errands_.empty()) {
        call_off(errands_.begin()->second);
        finish(errands_.begin()->second);
    }
}

/// Takes as many as need no waiting and fit the connection's share of the tick. False if there are none left.
bool Errands::take_steps(Errand& errand) {
    const World& world = services_.world;
    const auto* character = world.entities.find<Character>(errand.caller.character);
    while (character != nullptr && errand.next == errand.plan.steps.size() && errand.plan.then) {
        Result<commands::Plan> rest = errand.plan.then(world, *character);
        errand.lines.clear();
        errand.has_worked = false;
        errand.next = 0;
        errand.plan = rest ? std::move(*rest) : commands::Plan{};
        errand.failure = rest ? std::nullopt : std::optional{rest.error()};
    }
    while (character != nullptr && errand.next < errand.plan.steps.size()) {
        Action action = std::move(errand.plan.steps[errand.next++]);
        const auto* walk = std::get_if<action::Walk>(&action);
        if (walk != nullptr && is_at_hand(world, *character, *walk)) {
            continue;
        }
        const bool is_last_now = walk != nullptr || !errand.plan.keeps_going;
        const bool is_approach = walk != nullptr && walk->text.empty();
        Intent intent{character->id, std::move(action), errand.caller.role >= Role::gm};
        WorkAccount& account = services_.sessions.of_character(character->id)->work;
        services_.shares.charge(account, commands::work_of_intent(world, intent));
        ++errand.pending;
        services_.inputs.submit(std::move(intent), [this, &errand, is_approach](const Outcome& outcome) {
            note(errand, outcome, is_approach);
        });
        if (is_last_now || !services_.shares.has_share(account)) {
            break;
        }
    }
    return errand.pending > 0 || (character != nullptr && errand.plan.then && take_steps(errand));
}

void Errands::note(Errand& errand, const Outcome& outcome, bool is_approach) {
    if (outcome) {
        errand.has_worked = errand.has_worked || !is_approach;
    } else if (!errand.plan.keeps_going) {
        call_off(errand);
        errand.has_worked = false;
        errand.failure = outcome.error();
    } else if (!errand.failure) {
        errand.failure = outcome.error();
    }
    const std::string& line = outcome ? outcome->text : outcome.error().message;
    if (!line.empty() && (outcome || std::ranges::count(errand.lines, line) == 0)) {
        errand.lines.push_back(line);
    }
    if (--errand.pending == 0 && errand.next == errand.plan.steps.size() && !errand.plan.then) {
        finish(errand);
    }
}

/// Leaves it no more steps.
void Errands::call_off(Errand& errand) const {
    errand.plan = {};
    errand.next = 0;
    if (!errand.failure) {
        errand.failure =
            refuse(*services_.world.catalog, Code::unavailable, {scenery_phrases, "walk_called_off"}).error();
    }
}

void Errands::finish(Errand& errand) {
    commands::Answer answer = std::move(errand.answer);
    const std::optional<Failure> failure = errand.has_worked ? std::nullopt : errand.failure;
    std::string text = commands::join_lines(std::move(errand.lines));
    errands_.erase(EntityId{errand.caller.character});
    if (failure) {
        answer(std::unexpected{*failure});
        return;
    }
    services_.saver.after_commit(services_.world.now(), [answer = std::move(answer), text = std::move(text)]() mutable {
        answer(std::move(text));
    });
}

bool Errands::admits_next(Session& session) {
    const World& world = services_.world;
    const auto errand = errands_.find(session.character);
    const auto outing = world.outings->walks.find(session.character);
    if (outing == world.outings->walks.end()) {
        return errand == errands_.end();
    }
    std::deque<protocol::Request>& queue = session.queue;
    if (const auto halt = std::ranges::find_if(queue, ends_a_walk, &protocol::Request::op); halt != queue.end()) {
        if (errand != errands_.end()) {
            call_off(errand->second);
        }
        for (auto count = halt - queue.begin(); count > 0; --count) {
            services_.sessions.refuse(session, queue.front(),
                                      refuse(*world.catalog, Code::unavailable, {scenery_phrases, "walk_called_off"}));
            queue.pop_front();
        }
        return true;
    }
    if (const auto ping = std::ranges::find_if(queue, is_a_ping, &protocol::Request::op); ping != queue.end()) {
        std::rotate(queue.begin(), ping, std::next(ping));
        return true;
    }
    const auto* command = std::get_if<protocol::Command>(&queue.front().op);
    return errand == errands_.end() &&
           (command == nullptr ||
            (outing->second.walk.purpose == action::Walk::Purpose::journey &&
             commands::haste_of(table_.find(caller_of(world, session), command->text)) == commands::Haste::on_the_way));
}

} // namespace wildkeep::host
