// Who sees what. Reads the world's changes after each tick and writes each player's frame.
//
// A viewer subscribes to the sectors around it. A change is encoded once for each encoding in use, and copied to the
// subscribers of its sector. Below 30 frames a second viewers take turns, and each gets the net change since its last.
#pragma once

#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/views/shedding.hpp"
#include "wildkeep/world/storages.hpp"
#include "wildkeep/world/world.hpp"

#include <memory>
#include <vector>

namespace wildkeep {

class Views {
public:
    /// `frame_rate` is one of `frame_rates`.
    explicit Views(int frame_rate = ticks_per_second);
    Views(const Views&) = delete;
    Views& operator=(const Views&) = delete;
    ~Views();

    /// Starts a character's view from nothing, in place of any that it had. A client that predicts needs its `motion`.
    void open(EntityId character, ConnectionId connection, protocol::Encoding encoding, bool with_motion = false);
    void close(EntityId character);

    void acknowledge(EntityId character, protocol::RequestId request);

    /// Has the next `update` bring this view up to date, whether or not it is its turn.
    void flush(EntityId character);

    /// Once a tick, after the step. Every open view's character must be in the world.
    void update(const World& world, Shedding shedding = Shedding::none);

    /// Those who have a view.
    [[nodiscard]] std::vector<EntityId> characters() const;

    /// Adds a message to this tick's, which costs less than handing it to a session. False if there is no such view.
    bool send(EntityId character, std::string_view message);

    /// Moves this tick's messages for a character to the end of `out`.
    void take_messages(EntityId character, protocol::Messages& out);

    /// Adds all that have not been taken to `out`.
    void take_deliveries(std::vector<protocol::Delivery>& out);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace wildkeep
