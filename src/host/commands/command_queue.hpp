// Typed commands that take time: it carries out their plans, and holds back what is typed meanwhile.
#pragma once

#include "host/services.hpp"
#include "wildkeep/commands/table.hpp"

#include <map>

namespace wildkeep::host {

class CommandQueue {
public:
    CommandQueue(const Services& services, const commands::Table& table) : services_(services), table_(table) {}

    /// `spans` may be null, and lasts as long as `answer`. It is given the styles of an answer that is one step's
    /// alone.
    void begin(const commands::Caller& caller, commands::Plan plan, commands::Answer answer, std::vector<Span>* spans);

    /// Before each step: takes the next steps of every plan whose walk is over.
    void advance();

    /// For when no more ticks will run.
    void abandon_all();

    /// Whether the first of a session's requests may start. During a typed walk a ping is put first, and a request that
    /// ends the walk has those before it refused.
    bool admits_next(Session& session);

private:
    struct PendingCommand {
        commands::Caller caller;
        commands::Plan plan;
        commands::Answer answer;
        std::vector<Span>* spans = nullptr;
        std::size_t next = 0;
        int pending = 0; ///< Steps whose outcomes are yet to come.
        std::vector<std::string> lines;
        std::optional<Failure> failure; ///< The first.
        bool has_worked = false;
    };

    bool take_steps(PendingCommand& pending);
    void note(PendingCommand& pending, const Outcome& outcome, bool is_approach);
    void call_off(PendingCommand& pending) const;
    void finish(PendingCommand& pending);

    const Services& services_;
    const commands::Table& table_;
    std::map<EntityId, PendingCommand> queued_;
};

} // namespace wildkeep::host
