// The parts of a host that its request handlers work with.
#pragma once

#include "host/input_queue.hpp"
#include "host/off_tick.hpp"
#include "host/saver.hpp"
#include "host/sessions.hpp"
#include "wildkeep/world/queries.hpp"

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

    /// Runs `work` with the store on its queue, and then passes the result to `then` on the tick's thread.
    void with_store(auto work, auto then) const {
        off_tick(
            executor, JobQueue::storage, [&store = store, work = std::move(work)]() mutable { return work(store); },
            std::move(then));
    }

    /// An account's character as it is in the world, or as it last left, or else as it was loaded. Null if it has never
    /// entered.
    [[nodiscard]] const Character* newest_character(const LoadedAccount& loaded) const {
        const Character* present = character_in_world(world, loaded.account.id);
        const Character* unsaved = saver.departed(loaded.account.id).get();
        return present != nullptr ? present : unsaved != nullptr ? unsaved : loaded.character.get();
    }
};

} // namespace wildkeep::host
