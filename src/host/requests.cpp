#include "host/requests.hpp"

#include "host/log.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/player_name.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

template <typename... Alternatives, typename Variant>
bool holds_any(const Variant& variant) {
    return (std::holds_alternative<Alternatives>(variant) || ...);
}

template <typename T>
concept EntryOp = std::same_as<T, protocol::Register> || std::same_as<T, protocol::Login> ||
                  std::same_as<T, protocol::Guest> || std::same_as<T, protocol::Resume>;

/// The action that a request stands for, if it is one.
std::optional<Action> action_of(const protocol::Op& op) {
    return std::visit(
        []<typename Op>(const Op& one) -> std::optional<Action> {
            if constexpr (boost::mp11::mp_contains<action::FromClient, Op>::value) {
                return one;
            } else {
                return std::nullopt;
            }
        },
        op);
}

/// Whether it costs so little that it need not wait for room in the tick.
bool is_light(const World& world, const Session& session, const protocol::Op& op) {
    if (holds_any<action::Move>(op)) {
        return commands::work_of_intent(world, {session.character, *action_of(op)}) == 0;
    }
    return holds_any<protocol::Ping, action::Steer, action::Stop, protocol::Logout>(op);
}

/// Whether it is a `steer` for a later tick than the one that is about to run.
bool is_early(const World& world, const protocol::Op& op) {
    const auto* steer = std::get_if<action::Steer>(&op);
    return steer != nullptr && steer->tick && *steer->tick > world.now() + Ticks{1};
}

/// The simulation compares a name with every player's. One that is longer than any is cut, and still fits none.
void shorten_name(action::Party& party) {
    const std::string_view name = trimmed(party.name);
    party.name = name.size() > longest_name ? plain_text(name.substr(0, longest_name)) + "..." : std::string{name};
}

/// A text with spans has been made safe, and may have several lines.
std::string shown_text(const Done& done) {
    return done.spans.empty() ? plain_text(done.text) : done.text;
}

protocol::ReplyBody body_of(const Catalog& catalog, const Action& action, const Done& done) {
    const auto fill =
        Overloaded{[](protocol::NoReply& /*reply*/) {},
                   [&](protocol::Dropped& reply) { reply = {done.entity}; },
                   [&](protocol::Begun& reply) { reply = {done.takes}; },
                   [&](protocol::CommandOutput& reply) { reply = {shown_text(done), done.spans}; },
                   [&](protocol::CallResult& reply) { reply = {done.data}; },
                   [&](protocol::PickedUp& reply) {
                       reply = {std::string{done.taken->item.text()}, std::string{item_name(catalog, *done.taken)},
                                done.taken->quantity};
                   },
                   [&](protocol::Opened& reply) {
                       const ContainerRules* rules = container_rules(catalog, *done.taken);
                       reply = {done.entity,
                                std::string{item_name(catalog, *done.taken)},
                                {pack_items(catalog, done.taken->contents), rules != nullptr ? rules->capacity : 0}};
                   }};
    return std::visit(
        [&]<typename One>(const One& /*action*/) {
            protocol::ReplyTo<One> reply;
            fill(reply);
            return protocol::ReplyBody{std::move(reply)};
        },
        action);
}

} // namespace

void Requests::receive(Session& session, protocol::Request request) const {
    const HostLimits& limits = services_.options.limits;
    const Tick now = services_.world.now();
    const std::int64_t repaid = (now - std::exchange(session.debt_at, now)).count() * limits.requests_per_second;
    session.debt = std::max<std::int64_t>(0, session.debt - repaid);
    if (session.debt / ticks_per_second >= limits.request_burst || std::ssize(session.queue) >= limits.request_burst) {
        services_.sessions.refuse(
            session, request,
            fail(Code::rate_limited, "Too many requests: the limit is {} a second.", limits.requests_per_second));
        return;
    }
    session.debt += ticks_per_second;
    // Not refused, since a client whose clock is off must still be able to stop.
    if (auto* steer = std::get_if<action::Steer>(&request.op); steer != nullptr && steer->tick) {
        steer->tick = std::min(*steer->tick, now + Ticks{1} + action::Steer::longest_wait);
    }
    session.queue.push_back(std::move(request));
}

void Requests::serve(Session& session) {
    bool acted = false;
    WorkShares& shares = services_.shares;
    while (!session.queue.empty() && !session.entering && command_queue_.admits_next(session)) {
        if (is_early(services_.world, session.queue.front().op) && !put_ping_first(session.queue)) {
            return;
        }
        const protocol::Op& op = session.queue.front().op;
        // These look at the world as it is before the step, so they must not overtake an action that is waiting for it.
        const bool reads = holds_any<protocol::Inventory, protocol::Command, protocol::Logout>(op);
        if ((reads && acted) ||
            !(is_light(services_.world, session, op) ? shares.has_share(session.work) : shares.admit(session.work))) {
            return;
        }
        if (holds_any<protocol::Guest, protocol::Resume>(op) && !authenticator_.has_room()) {
            shares.note_waiting();
            return;
        }
        acted = acted || !holds_any<protocol::Inventory, protocol::Ping, protocol::Malformed>(op);
        protocol::Request request = std::move(session.queue.front());
        session.queue.pop_front();
        start(session, std::move(request));
    }
}

void Requests::start(Session& session, protocol::Request request) {
    const ReplyAddress reply_to{session.id, request.id};
    const World& world = services_.world;
    Sessions& sessions = services_.sessions;
    ++session.owed;
    services_.shares.charge(session.work, 1);

    const auto as_player = [&](const auto& op) {
        using Op = std::remove_cvref_t<decltype(op)>;
        std::optional<Action> action = action_of(request.op);
        if (session.character == EntityId::none) {
            sessions.reply(reply_to, fail(Code::unauthorized, "Log in first."));
        } else if (session.owed > services_.options.limits.request_burst && !(action && about(*action).transient)) {
            sessions.reply(reply_to, fail(Code::unavailable, "Too many replies are waiting for the server to save."));
        } else if constexpr (std::same_as<Op, protocol::Logout>) {
            authenticator_.log_out(session, reply_to);
        } else if constexpr (std::same_as<Op, protocol::ChangePassword>) {
            authenticator_.change_password(session, reply_to, op);
        } else if constexpr (std::same_as<Op, protocol::Upgrade>) {
            authenticator_.upgrade(session, reply_to, op);
        } else if constexpr (std::same_as<Op, protocol::Command>) {
            command(session, reply_to, op.text);
        } else if constexpr (std::same_as<Op, protocol::Inventory>) {
            const std::vector<Stack>& pack = world.entities.find<Character>(session.character)->pack;
            services_.shares.charge(session.work, std::ssize(pack));
            reply_when_saved(reply_to, protocol::PackListing{pack_items(*world.catalog, pack),
                                                             world.catalog->rules.player.pack_size});
        } else {
            act(session, reply_to, std::move(*action));
        }
    };
    std::visit(
        Overloaded{[&](const protocol::Malformed& bad) {
                       sessions.reply(reply_to, fail(Code::bad_request, "{}", bad.reason));
                   },
                   // The tick that is about to run, whose frame this reply follows.
                   [&](const protocol::Ping&) { sessions.reply(reply_to, protocol::Pong{world.now() + Ticks{1}}); },
                   [&](const EntryOp auto& entry) {
                       if (session.account == AccountId::none) {
                           session.options = entry.options;
                       }
                       authenticator_.enter(session, reply_to, entry);
                   },
                   as_player},
        std::as_const(request.op));
}

/// One line reaches everyone in earshot, and an invitation pesters someone, so these have a tighter limit. So do calls,
/// each of which is saved.
Result<> Requests::check_rate(const std::string& name, const Action& action) {
    if (std::holds_alternative<action::Call>(action)) {
        constexpr int calls_per_minute = 1200;
        if (calls_.count(name, services_.world.now()) >= calls_per_minute) {
            return refuse(*services_.world.catalog, Code::rate_limited, {rules_phrases, "too_many_calls"},
                          calls_per_minute);
        }
        calls_.add(name, services_.world.now());
    }
    if (!is_speech(action)) {
        return {};
    }
    const int limit = services_.options.limits.says_per_minute;
    if (speeches_.count(name, services_.world.now()) >= limit) {
        return refuse(*services_.world.catalog, Code::rate_limited, "too_talkative", limit);
    }
    speeches_.add(name, services_.world.now());
    return {};
}

/// Returns the work that the input will take. If it is refused here, the listener hears so at once.
Work Requests::submit(const std::string& name, Input input, InputQueue::Listener listener) {
    Work work = 0;
    if (auto* intent = std::get_if<Intent>(&input)) {
        if (const Result<> allowed = check_rate(name, intent->action); !allowed) {
            listener(std::unexpected{allowed.error()});
            return 0;
        }
        if (auto* party = std::get_if<action::Party>(&intent->action)) {
            shorten_name(*party);
        }
        work = commands::work_of_intent(services_.world, *intent);
    }
    services_.inputs.submit(std::move(input), std::move(listener));
    return work;
}

void Requests::act(Session& session, const ReplyAddress& reply_to, Action action) {
    const auto on_outcome = [this, reply_to, action](const Outcome& outcome) {
        Session* asking = services_.sessions.live(reply_to.connection);
        if (asking != nullptr && reply_to.request) {
            services_.views.acknowledge(asking->character, *reply_to.request);
        }
        if (!outcome) {
            services_.sessions.reply(reply_to, std::unexpected{outcome.error()});
        } else if (about(action).transient) {
            services_.sessions.reply(reply_to, {});
        } else {
            services_.saver.after_commit(services_.world.now(),
                                         [this, reply_to, body = body_of(*services_.world.catalog, action, *outcome)] {
                                             services_.sessions.reply(reply_to, body);
                                         });
        }
    };
    Intent intent{session.character, std::move(action), session.role >= Role::gm};
    services_.shares.charge(session.work, submit(session.name, std::move(intent), on_outcome));
}

void Requests::command(Session& session, const ReplyAddress& reply_to, const std::string& text) {
    auto spans = std::make_unique<std::vector<Span>>();
    std::vector<Span>* styled = spans.get();
    auto answer = [this, reply_to, spans = std::move(spans)](Result<std::string> output) {
        if (output) {
            reply_when_saved(reply_to, protocol::CommandOutput{std::move(*output), std::move(*spans)});
        } else {
            services_.sessions.reply(reply_to, std::unexpected{output.error()});
        }
    };
    const Work work = run_command(caller_of(services_.world, session), text, std::move(answer), styled);
    services_.shares.charge(session.work, work);
}

/// For a reply that may show the pack: it waits until the last change to that is on disk.
void Requests::reply_when_saved(const ReplyAddress& reply_to, Result<protocol::ReplyBody> result) {
    const Session* session = services_.sessions.live(reply_to.connection);
    services_.saver.after_commit(
        session != nullptr ? session->pack_changed_at : Tick{},
        [this, reply_to, result = std::move(result)] { services_.sessions.reply(reply_to, result); });
}

Work Requests::run_command(const commands::Caller& caller, const std::string& text, Answer answer,
                           std::vector<Span>* spans) {
    if (const commands::Command* command = table_.find(caller, text);
        command != nullptr && command->role > Role::player) {
        constexpr std::size_t longest_logged = 1000;
        std::string line = fmt::format("Staff: {} ({}) ran {}", caller.name, name_of(caller.role),
                                       command->secret ? std::string{command->name} : text.substr(0, longest_logged));
        write_log(Severity::info, line);
        answer = [line = std::move(line), inner = std::move(answer)](Result<std::string> output) mutable {
            if (!output) {
                log(Severity::info, "{}, which failed: {}", line, name_of(output.error().code));
            }
            inner(std::move(output));
        };
    }

    Work work = 0;
    Result<commands::Effect> effect = table_.run(services_.world, caller, text, answer, &work);
    if (!effect) {
        answer(std::unexpected{effect.error()});
    } else if (auto* output = std::get_if<std::string>(&*effect)) {
        work += commands::work_of_text(output->size());
        answer(std::move(*output));
    } else if (auto* prose = std::get_if<Prose>(&*effect)) {
        Prose plain = plain_prose(std::move(*prose));
        std::string whole = plain.text();
        work += commands::work_of_text(whole.size()) + commands::work_of_names(plain.spans.size());
        if (spans != nullptr) {
            *spans = std::move(plain.spans);
        }
        answer(std::move(whole));
    } else if (auto* plan = std::get_if<commands::Plan>(&*effect)) {
        command_queue_.begin(caller, std::move(*plan), std::move(answer), spans);
    } else if (auto* input = std::get_if<Input>(&*effect)) {
        const auto* intent = std::get_if<Intent>(input);
        const bool transient = intent != nullptr && about(intent->action).transient;
        work += submit(caller.name, std::move(*input),
                       [this, transient, spans, answer = std::move(answer)](Outcome outcome) mutable {
                           if (!outcome) {
                               answer(std::unexpected{outcome.error()});
                               return;
                           }
                           if (spans != nullptr) {
                               *spans = outcome->spans;
                           }
                           services_.saver.after_commit(
                               transient ? Tick{} : services_.world.now(),
                               [answer = std::move(answer), said = outcome->data ? plain_text(outcome->data->text)
                                                                                 : shown_text(*outcome)]() mutable {
                                   answer(std::move(said));
                               });
                       });
    }
    return work;
}

} // namespace wildkeep::host
