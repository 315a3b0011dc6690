// The connections, who is behind each, and what is waiting to be sent to them.
#pragma once

#include "host/text/text_client.hpp"
#include "host/work_shares.hpp"
#include "wildkeep/catalog/language.hpp"
#include "wildkeep/commands/rank.hpp"
#include "wildkeep/host/host.hpp"
#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/views/views.hpp"
#include "wildkeep/world/input.hpp"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::host {

/// The end of a sentence: a full stop, or a colon and the reason.
inline std::string ending_with(std::string_view reason) {
    return reason.empty() ? "." : fmt::format(": {}", reason);
}

/// Where a reply goes.
struct ReplyAddress {
    ConnectionId connection{};
    std::optional<protocol::RequestId> request;
};

struct Session {
    struct Ending {
        protocol::Closing reason{};
        std::string text;
        Tick since;
    };

    ConnectionId id{};
    Peer peer;
    Tick connected_at;

    bool entering = false; ///< A login is under way, and later requests wait for it.
    protocol::EntryOptions options;
    AccountId account{};
    std::string name;
    Role role = Role::player;
    std::string token_hash;
    std::string external_id;
    bool is_guest = false;
    EntityId character{};

    std::deque<protocol::Request> queue;
    std::int64_t debt = 0; ///< Recent requests, in thirtieths. Time pays it off, and past the burst it is refused.
    Tick debt_at;
    WorkAccount work;
    int owed = 0; ///< Requests taken from the queue and not yet answered.
    Tick pack_changed_at;

    std::vector<std::string> messages;
    std::vector<std::string> replies;
    std::unique_ptr<TextClient> text; ///< Only for a text client, which gets its replies through this.
    std::optional<Ending> ending;
    bool gone = false;   ///< The client has hung up.
    bool active = false; ///< Is among those that the next tick looks at.
};

/// Null unless the account's character is in the world.
const Character* character_in_world(const World& world, AccountId account);

/// Clients time their pings, so one does not wait behind a request that is held back. Returns whether there is any.
bool put_ping_first(std::deque<protocol::Request>& queue);

commands::Caller caller_of(const World& world, const Session& session);

class Sessions {
public:
    Sessions(const World& world, Views& views) : world_(world), views_(views) {}

    Session& open(ConnectionId connection, Peer peer);

    /// Null for a connection that has gone or is being ended.
    Session* live(ConnectionId connection);
    Session* of_account(AccountId account);
    Session* of_character(EntityId character);
    Session* named(std::string_view name);

    [[nodiscard]] std::map<ConnectionId, Session>& all();

    /// The same for looking only, which activates none of them.
    [[nodiscard]] const std::map<ConnectionId, Session>& listed() const { return sessions_; }
    [[nodiscard]] const std::map<AccountId, Session*>& by_account() const { return by_account_; }

    /// Those that may have something to do, oldest first: any that a member here has handed out since the last
    /// delivery, and any with work left from before. Most players do nothing in most ticks.
    std::vector<Session*> active();

    /// Oldest first. Unlike the rest, this activates none of them.
    [[nodiscard]] const std::vector<Session*>& of_text_clients() const { return text_clients_; }
    Session* activate(Session* session);

    void hang_up(ConnectionId connection);

    /// Makes this the account's one session, and ends any other.
    void claim(Session& session, const Account& account);

    /// Lets go of the account. Unless another session claims it within the tick, its character leaves the world.
    void release(Session& session, bool at_once = false);
    std::vector<order::Leave> take_departures();

    /// Tells the client why, and closes once it has had the replies that it is owed.
    void end(Session& session, protocol::Closing reason, std::string text);

    /// Answers a request that counts as owed.
    void reply(const ReplyAddress& reply_to, const Result<protocol::ReplyBody>& result);

    /// Refuses one that never did.
    void refuse(Session& session, const protocol::Request& request, const std::unexpected<Failure>& failure);

    /// To all in the world who have at least that role.
    void tell(Role role, protocol::Channel channel, std::string_view text);

    /// Frames first, then messages, then replies. Forgets the sessions that are over, or with `last` all of them.
    std::vector<protocol::Delivery> deliver(bool last);

    [[nodiscard]] const std::map<Code, std::uint64_t>& refusals() const { return refusals_; }

private:
    Session* find(ConnectionId connection);
    void cut_long_messages(protocol::Delivery& delivery) const;

    const World& world_;
    Views& views_;
    std::map<ConnectionId, Session> sessions_;
    boost::unordered_flat_map<ConnectionId, Session*> by_connection_;
    std::vector<Session*> active_;
    std::vector<Session*> text_clients_;
    std::map<AccountId, Session*> by_account_;
    std::vector<order::Leave> released_;
    std::map<Code, std::uint64_t> refusals_;
};

} // namespace wildkeep::host
