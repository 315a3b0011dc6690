// The parts of a host that its request handlers work with.
#pragma once

#include "host/input_queue.hpp"
#include "host/saver.hpp"
#include "host/sessions.hpp"

namespace wildkeep::host {

/// The world is read-only here: a handler changes it by submitting an input.
struct Services {
    const HostOptions& options;
    const World& world;
    Store& store; ///< Only for jobs on JobQueue::storage.
    Executor& executor;
    InputQueue& inputs;
    Saver& saver;
    Sessions& sessions;
    Views& views;
    WorkShares& shares;
};

} // namespace wildkeep::host
