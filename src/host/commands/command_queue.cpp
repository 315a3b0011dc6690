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
        const std::string word = command->text.size() <= longest_padded ? lower_case(trimmed(command->text)) : "";
        return word == "stop" || word == "flee";
    }
    return std::holds_alternative<action::Move>(op) || std::holds_alternative<action::Steer>(op) ||
           std::holds_alternative<action::Stop>(op) || std::holds_alternative<action::Flee>(op) ||
           std::holds_alternative<protocol::Logout>(op);
}

} // namespace

void CommandQueue::begin(const commands::Caller& caller, commands::Plan plan, commands::Answer answer,
                         std::vector<Span>* spans) {
    if (queued_.contains(caller.character)) {
        answer(refuse(*services_.world.catalog, Code::unavailable, "world_busy"));
        return;
    }
    PendingCommand& pending = queued_[caller.character] = {caller, std::move(plan), std::move(answer), spans};
    if (!take_steps(pending)) {
        finish(pending);
    }
}

void CommandQueue::advance() {
    for (auto entry = queued_.begin(); entry != queued_.end();) {
        PendingCommand& pending = (entry++)->second;
        const Session* session = services_.sessions.of_character(pending.caller.character);
        if (session == nullptr) {
            call_off(pending);
        }
        const bool waits = is_under_way(services_.world, pending.caller.character) &&
                           (pending.next < pending.plan.steps.size() || pending.plan.then);
        if (pending.pending == 0 && !waits && (session == nullptr || services_.shares.admit(session->work)) &&
            !take_steps(pending)) {
            finish(pending);
        }
    }
}

void CommandQueue::abandon_all() {
    while (!queued_.empty()) {
        call_off(queued_.begin()->second);
        finish(queued_.begin()->second);
    }
}

/// Takes as many as need no waiting and fit the connection's share of the tick. False if there are none left.
bool CommandQueue::take_steps(PendingCommand& pending) {
    const World& world = services_.world;
    const auto* character = world.entities.find<Character>(pending.caller.character);
    while (character != nullptr && pending.next == pending.plan.steps.size() && pending.plan.then) {
        Result<commands::Plan> rest = pending.plan.then(world, *character);
        pending.lines.clear();
        pending.has_worked = false;
        pending.next = 0;
        pending.plan = rest ? std::move(*rest) : commands::Plan{};
        pending.failure = rest ? std::nullopt : std::optional{rest.error()};
    }
    while (character != nullptr && pending.next < pending.plan.steps.size()) {
        Action action = std::move(pending.plan.steps[pending.next++]);
        const auto* walk = std::get_if<action::Walk>(&action);
        if (walk != nullptr && is_at_hand(world, *character, *walk)) {
            continue;
        }
        const bool is_last_now = walk != nullptr || !pending.plan.keeps_going;
        const bool is_approach = walk != nullptr && walk->text.empty();
        Intent intent{character->id, std::move(action), pending.caller.role >= Role::gm};
        WorkAccount& account = services_.sessions.of_character(character->id)->work;
        services_.shares.charge(account, commands::work_of_intent(world, intent));
        ++pending.pending;
        services_.inputs.submit(std::move(intent), [this, &pending, is_approach](const Outcome& outcome) {
            note(pending, outcome, is_approach);
        });
        if (is_last_now || !services_.shares.has_share(account)) {
            break;
        }
    }
    return pending.pending > 0 || (character != nullptr && pending.plan.then && take_steps(pending));
}

void CommandQueue::note(PendingCommand& pending, const Outcome& outcome, bool is_approach) {
    if (outcome) {
        pending.has_worked = pending.has_worked || !is_approach;
    } else if (!pending.plan.keeps_going) {
        call_off(pending);
        pending.has_worked = false;
        pending.failure = outcome.error();
    } else if (!pending.failure) {
        pending.failure = outcome.error();
    }
    const std::string& line = outcome ? outcome->text : outcome.error().message;
    if (!line.empty() && (outcome || std::ranges::count(pending.lines, line) == 0)) {
        if (pending.spans != nullptr) {
            *pending.spans = outcome && pending.lines.empty() ? outcome->spans : std::vector<Span>{};
        }
        if (outcome && !outcome->spans.empty()) {
            for (std::string_view rest = line; !rest.empty();) {
                pending.lines.emplace_back(take_until(rest, "\n"));
            }
        } else {
            pending.lines.push_back(line);
        }
    }
    if (--pending.pending == 0 && pending.next == pending.plan.steps.size() && !pending.plan.then) {
        finish(pending);
    }
}

/// Leaves it no more steps.
void CommandQueue::call_off(PendingCommand& pending) const {
    pending.plan = {};
    pending.next = 0;
    if (!pending.failure) {
        pending.failure =
            refuse(*services_.world.catalog, Code::unavailable, {scenery_phrases, "walk_called_off"}).error();
    }
}

void CommandQueue::finish(PendingCommand& pending) {
    commands::Answer answer = std::move(pending.answer);
    const std::optional<Failure> failure = pending.has_worked ? std::nullopt : pending.failure;
    std::string text = commands::join_lines(std::move(pending.lines));
    queued_.erase(EntityId{pending.caller.character});
    if (failure) {
        answer(std::unexpected{*failure});
        return;
    }
    services_.saver.after_commit(services_.world.now(), [answer = std::move(answer), text = std::move(text)]() mutable {
        answer(std::move(text));
    });
}

bool CommandQueue::admits_next(Session& session) {
    const World& world = services_.world;
    const auto pending = queued_.find(session.character);
    const auto auto_walk = world.auto_walks->walks.find(session.character);
    if (auto_walk == world.auto_walks->walks.end()) {
        return pending == queued_.end();
    }
    std::deque<protocol::Request>& queue = session.queue;
    if (const auto halt = std::ranges::find_if(queue, ends_a_walk, &protocol::Request::op); halt != queue.end()) {
        if (pending != queued_.end()) {
            call_off(pending->second);
        }
        for (auto count = halt - queue.begin(); count > 0; --count) {
            services_.sessions.refuse(session, queue.front(),
                                      refuse(*world.catalog, Code::unavailable, {scenery_phrases, "walk_called_off"}));
            queue.pop_front();
        }
        return true;
    }
    if (put_ping_first(queue)) {
        return true;
    }
    const auto* command = std::get_if<protocol::Command>(&queue.front().op);
    return pending == queued_.end() &&
           (command == nullptr || (auto_walk->second.walk.purpose == action::Walk::Purpose::journey &&
                                   commands::haste_of(table_.find(caller_of(world, session), command->text)) ==
                                       commands::WalkPolicy::on_the_way));
}

} // namespace wildkeep::host
