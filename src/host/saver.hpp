// Gets the world onto disk, one tick's state to a transaction, and holds replies back until it is there.
//
// One commit is under way at a time; changes made meanwhile wait as marks in the world, so a slow disk makes commits
// larger but queues nothing. A commit that fails is tried again, whole, before any later one.
#pragma once

#include "wildkeep/host/workers.hpp"
#include "wildkeep/storage/store.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <map>
#include <memory>
#include <optional>

namespace wildkeep::host {

class Saver {
public:
    Saver(Store& store, Workers& workers, World& world) : store_(store), workers_(workers), world_(world) {}

    /// Commits on this thread, for start-up.
    Result<> commit_now();

    /// Calls `then` once the state of `tick` is on disk: now, if it is.
    void after_commit(Tick tick, Completion then);

    /// Starts the next commit as soon as can be.
    void hurry() { hurried_ = true; }

    /// Has the next commit take every position and health too.
    void include_all_drift() { drift_ = Drift::all; }

    /// Holds on to a character that has left until its last state is on disk, so that a quick return finds it.
    void keep_departed(const Character& character);
    [[nodiscard]] std::shared_ptr<const Character> departed(AccountId account) const;
    void forget_departed(AccountId account) { departed_.erase(account); }

    /// At the end of each tick: starts a commit if one is due.
    void tick();

    /// In place of `tick` once the world stands still. Empty until all is saved or the attempt has failed.
    std::optional<Result<>> finish();

    /// Whether the disk has refused a commit, or has kept one waiting for seconds.
    [[nodiscard]] bool is_stalled() const;

private:
    struct Departed {
        std::shared_ptr<const Character> character;
        bool in_pending = false;
    };

    void take_snapshot();
    void write_pending();
    void on_written(const Result<>& result);

    Store& store_;
    Workers& workers_;
    World& world_;
    std::shared_ptr<const Snapshot> pending_; ///< Taken, and not yet on disk.
    bool writing_ = false;
    bool hurried_ = false;
    std::optional<Failure> failure_;
    Tick written_at_;
    Tick committed_;
    Drift drift_ = Drift::when_due;
    std::map<AccountId, Departed> departed_;
    std::multimap<Tick, Completion> held_;
    Ticks finishing_for_{};
    int final_attempts_ = 0;
    bool took_final_ = false;
};

} // namespace wildkeep::host
