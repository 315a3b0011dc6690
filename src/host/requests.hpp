// Takes each connection's requests in order, and sees that each gets one reply at the right time.
#pragma once

#include "host/auth/authenticator.hpp"
#include "host/commands/command_queue.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

class Requests {
public:
    Requests(const Services& services, Authenticator& authenticator, const commands::Table& table)
        : services_(services), authenticator_(authenticator), table_(table) {}

    /// Queues a request, or refuses it if the connection asks too fast.
    void receive(Session& session, protocol::Request request) const;

    /// Before the step: starts on as many of a session's requests as can be done this tick, in order and within its
    /// share of the work.
    void serve(Session& session);

    /// Starts on one request now.
    void start(Session& session, protocol::Request request);

    /// Runs a typed command, logs it if it is for staff, and answers once its effects are saved.
    /// `spans` gets the styles of an output that has them, before the answer is called. Returns what it cost.
    Work run_command(const commands::Caller& caller, const std::string& text, Answer answer,
                     std::vector<Span>* spans = nullptr);

    CommandQueue& command_queue() { return command_queue_; }

private:
    Result<> check_rate(const std::string& name, const Action& action);
    Work submit(const std::string& name, Input input, InputQueue::Listener listener);
    void act(Session& session, const ReplyAddress& reply_to, Action action);
    void command(Session& session, const ReplyAddress& reply_to, const std::string& text);
    void reply_when_saved(const ReplyAddress& reply_to, Result<protocol::ReplyBody> result);

    const Services& services_;
    Authenticator& authenticator_;
    const commands::Table& table_;
    Throttle calls_;
    Throttle speeches_;
    CommandQueue command_queue_{services_, table_};
};

} // namespace wildkeep::host
