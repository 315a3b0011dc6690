// Who sees what. Reads the world's changes after each tick and writes each player's frame.
//
// A viewer subscribes to the sectors around it. A change within a sector is encoded once and copied to its subscribers;
// only what crosses the edge of a view, or is for one player alone, is worked out viewer by viewer.
#pragma once

#include "wildkeep/protocol/messages.hpp"
#include "wildkeep/world/world.hpp"

#include <memory>
#include <string>
#include <vector>

namespace wildkeep {

/// A pack or a container as clients see it, which is without its dormant stacks.
std::vector<protocol::PackItem> pack_items(const Catalog& catalog, const std::vector<Stack>& stacks);

class Views {
public:
    Views();
    Views(const Views&) = delete;
    Views& operator=(const Views&) = delete;
    ~Views();

    /// Starts a character's view from nothing, in place of any that it had.
    void open(EntityId character);
    void close(EntityId character);

    void acknowledge(EntityId character, protocol::RequestId request);

    /// Once a tick, after the step. Every open view's character must be in the world.
    void update(const World& world);

    /// Moves this tick's messages for a character to the end of `out`.
    void take_messages(EntityId character, std::vector<std::string>& out);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace wildkeep
