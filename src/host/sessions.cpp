#include "host/sessions.hpp"

#include "host/log.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/parts.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

/// How long a connection that is being ended waits for the replies that it is owed.
constexpr Ticks parting_grace = std::chrono::seconds{3};

} // namespace

const Character* character_in_world(const World& world, AccountId account) {
    const auto present = world.players.find(account);
    return present != world.players.end() ? world.entities.find<Character>(present->second) : nullptr;
}

bool put_ping_first(std::deque<protocol::Request>& queue) {
    const auto ping = std::ranges::find_if(
        queue, [](const protocol::Request& request) { return std::holds_alternative<protocol::Ping>(request.op); });
    if (ping == queue.end()) {
        return false;
    }
    std::rotate(queue.begin(), ping, std::next(ping));
    return true;
}

commands::Caller caller_of(const World& world, const Session& session) {
    const auto* self = world.entities.find<Character>(session.character);
    return {.name = session.name,
            .role = session.role,
            .character = session.character,
            .account = session.account,
            .muted = self != nullptr && self->muted,
            .frozen = self != nullptr && self->frozen};
}

Session* Sessions::activate(Session* session) {
    if (!std::exchange(session->active, true)) {
        active_.push_back(session);
    }
    return session;
}

Session* Sessions::find(ConnectionId connection) {
    const auto found = by_connection_.find(connection);
    return found != by_connection_.end() ? activate(found->second) : nullptr;
}

Session& Sessions::open(ConnectionId connection, Peer peer) {
    Session& session =
        sessions_[connection] = {.id = connection, .peer = std::move(peer), .connected_at = world_.now()};
    by_connection_[connection] = activate(&session);
    if (session.peer.text) {
        session.text = std::make_unique<TextClient>();
        text_clients_.push_back(&session);
    }
    return session;
}

Session* Sessions::live(ConnectionId connection) {
    Session* session = find(connection);
    return session != nullptr && !session->ending && !session->gone ? session : nullptr;
}

std::map<ConnectionId, Session>& Sessions::all() {
    for (auto& [id, session] : sessions_) {
        activate(&session);
    }
    return sessions_;
}

std::vector<Session*> Sessions::active() {
    std::ranges::sort(active_, {}, &Session::id);
    return active_;
}

void Sessions::hang_up(ConnectionId connection) {
    if (Session* session = find(connection)) {
        session->gone = true;
    }
}

Session* Sessions::of_account(AccountId account) {
    const auto found = by_account_.find(account);
    return found != by_account_.end() ? activate(found->second) : nullptr;
}

Session* Sessions::of_character(EntityId character) {
    const auto* found = world_.entities.find<Character>(character);
    return found != nullptr ? of_account(found->account) : nullptr;
}

Session* Sessions::named(std::string_view name) {
    const std::string wanted = lower_case(name);
    const auto found =
        std::ranges::find_if(by_account_, [&](const auto& entry) { return lower_case(entry.second->name) == wanted; });
    return found != by_account_.end() ? activate(found->second) : nullptr;
}

void Sessions::claim(Session& session, const Account& account) {
    if (Session* older = of_account(account.id)) {
        end(*older, protocol::Closing::replaced, phrase(*world_.catalog, "replaced"));
    }
    session.account = account.id;
    session.name = account.name;
    session.role = account.role;
    session.external_id = account.external_id;
    session.is_guest = account.is_guest();
    by_account_[account.id] = &session;
}

void Sessions::release(Session& session, bool at_once) {
    if (session.account == AccountId::none) {
        return;
    }
    log(Severity::info, "{} left", session.name);
    views_.close(std::exchange(session.character, EntityId::none));
    by_account_.erase(session.account);
    released_.push_back({std::exchange(session.account, AccountId::none), at_once});
}

std::vector<order::Leave> Sessions::take_departures() {
    std::erase_if(released_, [&](const order::Leave& leave) { return by_account_.contains(leave.account); });
    return std::exchange(released_, {});
}

void Sessions::end(Session& session, protocol::Closing reason, std::string text) {
    if (session.ending) {
        return;
    }
    if (session.text) {
        session.queue.clear(); // Its lines have no replies that a client counts on.
    }
    for (const protocol::Request& request : std::exchange(session.queue, {})) {
        refuse(session, request, fail(Code::unavailable, "{}", text));
    }
    // Only what a player cannot bring about takes a character out of a fight.
    using enum protocol::Closing;
    release(session, reason == shutdown || reason == kicked || reason == banned || reason == maintenance);
    session.ending = {reason, std::move(text), world_.now()};
}

void Sessions::reply(const ReplyAddress& reply_to, const Result<protocol::ReplyBody>& result) {
    Session* session = find(reply_to.connection);
    if (session == nullptr) {
        return;
    }
    --session->owed;
    if (!result) {
        ++refusals_[result.error().code];
    }
    if (session->text) {
        session->text->answers.push_back(result);
    } else if (reply_to.request || !result) {
        views_.flush(session->character);
        session->replies.push_back(protocol::encode_reply(reply_to.request, result));
    }
}

void Sessions::refuse(Session& session, const protocol::Request& request, const std::unexpected<Failure>& failure) {
    ++refusals_[failure.error().code];
    if (session.text) {
        // Once is enough for a flood of lines.
        auto& answers = session.text->answers;
        if (answers.empty() || answers.back() || answers.back().error().message != failure.error().message) {
            answers.emplace_back(failure);
        }
        return;
    }
    views_.flush(session.character);
    session.replies.push_back(protocol::encode_reply(request.id, failure));
}

void Sessions::tell(Role role, protocol::Channel channel, std::string_view text) {
    const std::string message = protocol::encode_text(channel, text);
    for (const auto& [account, session] : by_account_) {
        if (session->role >= role) {
            activate(session)->messages.push_back(message);
        }
    }
}

void Sessions::cut_long_messages(protocol::Delivery& delivery) const {
    if (delivery.messages.size() <= protocol::largest_part) {
        return;
    }
    if (const auto found = by_connection_.find(delivery.connection);
        found != by_connection_.end() && found->second->options.parts) {
        delivery.messages = protocol::in_parts(delivery.messages);
    }
}

std::vector<protocol::Delivery> Sessions::deliver(bool last) {
    std::vector<protocol::Delivery> deliveries;
    for (Session* session : std::exchange(active_, {})) {
        session->active = false;
        protocol::Delivery delivery{.connection = session->id};
        views_.take_messages(session->character, delivery.messages);
        delivery.messages.add_all(std::exchange(session->messages, {}));
        delivery.messages.add_all(std::exchange(session->replies, {}));
        if (const auto& ending = session->ending;
            ending && (last || session->owed == 0 || world_.now() >= ending->since + parting_grace)) {
            delivery.messages.add(protocol::encode(protocol::TextMessage{
                .channel = protocol::Channel::system, .text = ending->text, .closing = ending->reason}));
            delivery.close = name_of(ending->reason);
        }
        const bool over = session->gone || delivery.close;
        if (!session->gone && !delivery.messages.empty()) {
            cut_long_messages(delivery); // While its session is still known.
            deliveries.push_back(std::move(delivery));
        }
        if (over) {
            release(*session);
            if (session->text) {
                std::erase(text_clients_, session);
            }
            by_connection_.erase(session->id);
            sessions_.erase(ConnectionId{session->id});
        } else if (!session->queue.empty() || session->character == EntityId::none) {
            activate(session);
        }
    }
    views_.take_deliveries(deliveries);
    for (protocol::Delivery& delivery : deliveries) {
        cut_long_messages(delivery);
    }
    return deliveries;
}

} // namespace wildkeep::host
