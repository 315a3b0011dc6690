// Gets the world onto disk, one tick's state to a transaction, and holds replies back until it is there.
//
// One commit is under way at a time; changes made meanwhile wait as marks in the world, so a slow disk makes commits
// larger but queues nothing. A commit that fails is tried again, whole, before any later one.
#pragma once

#include "wildkeep/host/executor.hpp"
#include "wildkeep/storage/store.hpp"
#include "wildkeep/world/snapshot.hpp"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace wildkeep::host {

class Saver {
public:
    struct Progress {
        std::uint64_t commits = 0;
        Tick committed;
        Ticks last_took{};
        std::int64_t events = 0;         ///< Added to the outbox.
        std::int64_t events_dropped = 0; ///< For lack of room while the disk stalled.
    };

    /// `wants_event` says which emitted events go to the outbox, and may be empty for none.
    Saver(Store& store, Executor& executor, World& world, std::function<bool(std::string_view)> wants_event)
        : store_(store), executor_(executor), world_(world), wants_event_(std::move(wants_event)) {}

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

    /// For a request that this tick has carried out.
    void keep_receipt(Receipt receipt);

    /// From the first of these until the erasure is refused or on disk, the account counts as gone.
    void begin_erasure(AccountId account) { erasing_.insert(account); }
    void end_erasure(AccountId account, bool is_done);
    [[nodiscard]] bool is_erasing(AccountId account) const { return erasing_.contains(account); }

    /// Gives `then` an item as it was when it ended, or the reason that it cannot be reissued. Whoever gets one must
    /// call `release_lost` once the order to remake it has an outcome. Until that is on disk nobody else can claim
    /// it, and from then on the ledger says that it was reissued.
    void claim_lost(ItemId item, std::move_only_function<void(Result<Stack>)> then);
    void release_lost(ItemId item);

    /// At the end of each tick: starts a commit if one is due.
    void tick();

    /// In place of `tick` once the world stands still. Empty until all is saved or the attempt has failed.
    std::optional<Result<>> finish();

    /// Whether the disk has refused a commit, or has kept one waiting for seconds.
    [[nodiscard]] bool is_stalled() const;

    [[nodiscard]] const Progress& progress() const { return progress_; }

private:
    struct Departed {
        std::shared_ptr<const Character> character;
        bool in_pending = false;
    };

    struct Commit {
        Snapshot snapshot;
        std::vector<LedgerEntry> entries;
        BackendChanges backend;
    };

    void gather_entries();
    void gather_event(const event::Emitted& emitted, std::int64_t time);
    void take_snapshot();
    void write_pending();
    void on_written(const Result<>& result);

    Store& store_;
    Executor& executor_;
    World& world_;
    std::function<bool(std::string_view)> wants_event_;
    std::shared_ptr<Commit> pending_; ///< Taken, and not yet on disk. The job's alone while `writing_`.
    Tick pending_tick_;
    std::vector<LedgerEntry> entries_; ///< Since the last snapshot, as is `backend_`.
    BackendChanges backend_;
    std::size_t event_bytes_ = 0;
    std::int64_t events_in_pending_ = 0;
    std::set<AccountId> erasing_;
    std::set<ItemId> claimed_;
    bool writing_ = false;
    bool hurried_ = false;
    std::optional<Failure> failure_;
    Tick written_at_;
    Progress progress_;
    Drift drift_ = Drift::when_due;
    std::map<AccountId, Departed> departed_;
    std::multimap<Tick, Completion> held_;
    Ticks finishing_for_{};
    int final_attempts_ = 0;
    bool took_final_ = false;
};

} // namespace wildkeep::host
