#include "host/sessions.hpp"

#include "host/log.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

/// How long a connection that is being ended waits for the replies that it is owed.
constexpr Ticks parting_grace = std::chrono::seconds{3};

void move_all(std::vector<std::string>& from, std::vector<std::string>& to) {
    std::ranges::move(from, std::back_inserter(to));
    from.clear();
}

} // namespace

Session& Sessions::open(ConnectionId connection, Peer peer) {
    return sessions_[connection] = {.id = connection, .peer = std::move(peer), .connected_at = world_.now()};
}

Session* Sessions::live(ConnectionId connection) {
    const auto found = sessions_.find(connection);
    return found != sessions_.end() && !found->second.ending && !found->second.gone ? &found->second : nullptr;
}

Session* Sessions::of_account(AccountId account) {
    const auto found = by_account_.find(account);
    return found != by_account_.end() ? found->second : nullptr;
}

Session* Sessions::of_character(EntityId character) {
    const auto* found = world_.entities.find<Character>(character);
    return found != nullptr ? of_account(found->account) : nullptr;
}

Session* Sessions::named(std::string_view name) {
    const std::string wanted = lower_case(name);
    const auto found =
        std::ranges::find_if(by_account_, [&](const auto& entry) { return lower_case(entry.second->name) == wanted; });
    return found != by_account_.end() ? found->second : nullptr;
}

void Sessions::claim(Session& session, const Account& account) {
    if (Session* older = of_account(account.id)) {
        end(*older, protocol::Closing::replaced, phrase(*world_.catalog, "replaced"));
    }
    session.account = account.id;
    session.name = account.name;
    session.role = account.role;
    by_account_[account.id] = &session;
}

void Sessions::release(Session& session) {
    if (session.account == AccountId::none) {
        return;
    }
    log(Severity::info, "{} left", session.name);
    views_.close(std::exchange(session.character, EntityId::none));
    by_account_.erase(session.account);
    released_.push_back(std::exchange(session.account, AccountId::none));
}

std::vector<AccountId> Sessions::take_departures() {
    std::erase_if(released_, [&](AccountId account) { return by_account_.contains(account); });
    return std::exchange(released_, {});
}

void Sessions::end(Session& session, protocol::Closing reason, std::string text) {
    if (session.ending) {
        return;
    }
    for (const protocol::Request& request : std::exchange(session.queue, {})) {
        refuse(session, request, fail(Code::unavailable, "{}", text));
    }
    release(session);
    session.ending = {reason, std::move(text), world_.now()};
}

void Sessions::reply(const Asker& asker, const Result<protocol::ReplyBody>& result) {
    const auto found = sessions_.find(asker.connection);
    if (found == sessions_.end()) {
        return;
    }
    --found->second.owed;
    if (asker.request || !result) {
        found->second.replies.push_back(protocol::encode_reply(asker.request, result));
    }
}

void Sessions::refuse(Session& session, const protocol::Request& request, const std::unexpected<Failure>& failure) {
    session.replies.push_back(protocol::encode_reply(request.id, failure));
}

void Sessions::tell(Role role, protocol::Channel channel, std::string_view text) {
    const std::string message = protocol::encode_message(channel, text);
    for (const auto& [account, session] : by_account_) {
        if (session->role >= role) {
            session->messages.push_back(message);
        }
    }
}

std::vector<protocol::Delivery> Sessions::deliver(bool last) {
    std::vector<protocol::Delivery> deliveries;
    for (auto entry = sessions_.begin(); entry != sessions_.end();) {
        Session& session = entry->second;
        protocol::Delivery delivery{.connection = session.id};
        views_.take_messages(session.character, delivery.messages);
        move_all(session.messages, delivery.messages);
        move_all(session.replies, delivery.messages);
        if (session.ending && (last || session.owed == 0 || world_.now() >= session.ending->since + parting_grace)) {
            delivery.messages.push_back(protocol::encode_closing(session.ending->reason, session.ending->text));
            delivery.close = name_of(session.ending->reason);
        }
        const bool over = session.gone || delivery.close;
        if (!session.gone && !delivery.messages.empty()) {
            deliveries.push_back(std::move(delivery));
        }
        if (over) {
            release(session);
        }
        entry = over ? sessions_.erase(entry) : std::next(entry);
    }
    return deliveries;
}

} // namespace wildkeep::host
