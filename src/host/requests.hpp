// Takes each connection's requests in order, and sees that each gets one reply at the right time.
#pragma once

#include "host/gate.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

class Requests {
public:
    Requests(const Services& services, Gate& gate, const commands::Table& table)
        : services_(services), gate_(gate), table_(table) {}

    /// Queues a request, or refuses it if the connection asks too fast.
    void receive(Session& session, protocol::Request request) const;

    /// Before the step: starts on as many of a session's requests as can be done this tick without reordering them.
    void serve(Session& session);

    /// Runs a typed command, logs it if it is for staff, and answers once its effects are saved.
    void run_command(const commands::Caller& caller, const std::string& text, Answer answer);

private:
    void start(Session& session, protocol::Request request);
    void act(Session& session, const Asker& asker, Action action);
    void command(Session& session, const Asker& asker, const std::string& text);
    void reply_when_saved(const Asker& asker, Result<protocol::ReplyBody> result);

    const Services& services_;
    Gate& gate_;
    const commands::Table& table_;
};

} // namespace wildkeep::host
