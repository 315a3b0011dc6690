// What must hold of effects, resources, stores, claims and schedules. It is about the scripts in rule_content.cpp, and
// each check throws Broken.
#pragma once

#include "simulation/checks.hpp"
#include "simulation/simulation.hpp"

#include <set>

namespace wildkeep::test {

/// Follows the schedule by the clock alone: a run is owed whenever the clock is in a later period than ever before.
class ExpectedRuns {
public:
    void observe(const World& world, std::int64_t real_time, Counts& counts);

    /// Forgets the ticks that a crash has lost.
    void go_back_to(std::int64_t tick);

private:
    struct State {
        std::int64_t latest_period = 0;
        std::int64_t period = 0;
        std::int64_t runs = 0;
        bool is_owed = false;
    };

    std::map<std::int64_t, State> by_tick_;
    bool has_been_down_ = false;
};

class RuleChecks {
public:
    explicit RuleChecks(Counts& counts) : counts_(counts) {}

    /// After a start, which runs no scripts.
    void observe_start(const World& world, const std::map<AccountId, Character>& away);

    /// `away` has the last state of each character that has left.
    void observe_tick(const World& world, const std::map<AccountId, Character>& away, std::int64_t real_time);

    /// After a stop or a crash.
    void check_stored(const Snapshot& stored, const std::map<AccountId, Character>& characters);

private:
    void check_transfers(const World& world);
    void check_bounds(const World& world);
    void check_arrival(const World& world, const Character& character, const Character& as_it_left);
    void note_conditions(const World& world, const std::map<AccountId, Character>& away);

    Counts& counts_;
    ExpectedRuns expected_runs_;
    std::int64_t tokens_made_ = 0;
    std::int64_t tokens_moved_ = 0;
    std::set<AccountId> present_;
    std::set<EntityId> overdue_; ///< Who had an effect past its end at the last tick.
    /// By tick, a digest of each character's effects and resources.
    std::map<std::int64_t, std::map<AccountId, std::uint64_t>> conditions_;
};

} // namespace wildkeep::test
